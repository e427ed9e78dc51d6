"""From steps to the rows of a display, in as much detail as the style asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.core.algebra import is_numeric
from symbayes.proofs.solution import Step, signs_in
from symbayes.rendering.abridging import abridged_rows
from symbayes.rendering.blocks import Calculation, Equations, Gap, Row
from symbayes.terms.givens import Relation, terms_in


def equations_of(steps: Sequence[Step], detail: str = "normal", bare: bool = False) -> Equations:
    shown = _unfolded(steps) if detail == "full" else _folded(steps) if detail == "brief" else steps
    parts: list[Calculation | Gap] = []
    for row in abridged_rows([_row(step, bare) for step in shown]):
        above = parts[-1] if parts else None
        # Without its left side, a row reads on from the end of the row above, so that has to be an equation.
        if isinstance(row, Row) and row.continues and isinstance(above, list) and set(above[-1].signs) == {"="}:
            above.append(row)
        else:
            parts.append(row if isinstance(row, Gap) else [row])
    return Equations(tuple(parts))


def _unfolded(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        # A later step may cite this one by its label, which its parts don't have.
        yield from _unfolded(step.parts) if step.parts and step.label is None else [step]


def _folded(steps: Sequence[Step]) -> list[Step]:
    """The arithmetic that follows a line of numbers, as one step."""
    folded: list[Step] = []
    run: list[Step] = []
    for above, step in zip((None, *steps), steps, strict=False):
        if above and step.continues and _ends_in_numbers(above) and _ends_in_numbers(step):
            run.append(step)
            if len(run) > 1:
                folded[-1] = replace(step, why=("work out",), parts=tuple(run))
                continue
        else:
            run = []
        folded.append(step)
    return folded


def _ends_in_numbers(step: Step) -> bool:
    line = step.statement
    is_plain = step.checked_by == "core" and step.label is None and step.remark is None
    return is_plain and isinstance(line, Relation) and line.sign == "=" and is_numeric(line.right)


def _row(step: Step, bare: bool) -> Row:
    statement = step.statement
    terms, signs = terms_in(statement), signs_in(statement)
    voucher = () if step.checked_by == "core" else (f" [checked by {step.checked_by}]",)
    if bare:
        return Row(terms, signs, step.continues, voucher)
    return Row(terms, signs, step.continues, (*step.why, *voucher), step.roles, step.label, step.remark, step)
