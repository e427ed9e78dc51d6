"""Givens that contradict each other: the fewest that do, and why."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import indent
from typing import TypeVar

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.core.conditions import divisors
from symbayes.inference.budget import Budget, OutOfTime
from symbayes.inference.engine import Inference
from symbayes.inference.result import Result
from symbayes.inference.tables import demands_of
from symbayes.proofs.arithmetic import has_decimals, written
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import InconsistentError, InputError, TooLargeError
from symbayes.terms.expressions import Minus, Number, Plus, Probability, sum_of
from symbayes.terms.givens import Partition, Relation, Statement, Table, terms_in
from symbayes.terms.limits import SOLVER_SECONDS
from symbayes.terms.numbers import rational
from symbayes.terms.premises import spelled_out
from symbayes.terms.printing import text

Item = TypeVar("Item")
Source = tuple[Statement, int | None]
"""A given, with the line of it that is meant: a table has several."""

_MOST_LINES_LISTED = 12
_MOST_LOST_BY_ROUNDING = 0.03


def inconsistency(inference: Inference, givens: Sequence[Statement]) -> InconsistentError:
    """If the solver's time runs out, the conflict may have givens to spare."""
    with Budget(lambda: SOLVER_SECONDS):
        return _inconsistency(inference, givens)


def _inconsistency(inference: Inference, givens: Sequence[Statement]) -> InconsistentError:
    theory = inference.theory
    sources: dict[Source, list[Statement]] = {}
    for given in givens:
        for premise in spelled_out(given):
            sources.setdefault((given, premise.line), []).extend(demands_of(theory, premise))

    def clash(premises: Sequence[Statement]) -> bool:
        try:
            return not Inference(premises).is_consistent()
        except (InputError, TooLargeError):  # without its declaration a variable means nothing, so that has to stay
            return False

    def together(some: Sequence[Source]) -> list[Statement]:
        return [premise for source in some for premise in sources[source]]

    suspects = list(sources)
    if broken := inference.tables and inference.tables.broken_row():
        near = [s for s in suspects if any(p in broken or not isinstance(p, Relation) for p in sources[s])]
        with suppress(OutOfTime):
            suspects = near if clash(together(near)) else suspects
    conflict = fewest(suspects, lambda some: clash(together(some)))
    premises = fewest(together(conflict), clash)
    listed = [indent(_quoted(given, line), "  ") for given, line in conflict]
    if len(listed) > _MOST_LINES_LISTED:
        listed[3:-2] = [f"  … and {len(listed) - 5} more"]
    heading = "this given is impossible:" if len(conflict) == 1 else "these givens contradict each other:"
    reasons = []
    with suppress(OutOfTime):
        reasons = list(_reasons(premises, len(conflict)))
    message = "\n".join([heading, *listed, *reasons, *_hints(premises, conflict)])
    return InconsistentError(message, [given for given, _ in conflict], sorted({line for _, line in conflict if line}))


def fewest(items: list[Item], clash: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """A set of the items that clashes, and has none to spare. It halves its way there, as QuickXplain does.

    If the solver's time runs out, it is the smallest set that has clashed so far.
    """
    clashing = [items]

    def needed(kept: list[Item], candidates: list[Item], kept_is_new: bool) -> list[Item]:
        if kept_is_new and clash(kept):
            clashing.append(kept)
            return []
        if len(candidates) <= 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_second = needed(kept + first, second, True)
        return needed(kept + from_second, first, bool(from_second)) + from_second

    try:
        return needed([], items, False)
    except OutOfTime:
        return sorted(min(clashing, key=len), key=items.index)


def _quoted(given: Statement, line: int | None) -> str:
    """A given as its author will know it: of a table in a file, the one row."""
    if line is None:
        return text(given)
    if isinstance(given, Table):
        rows = tuple(row for row in given.rows if row.line == line)
        return f"line {line}: {text(replace(given, rows=rows)).splitlines()[-1]}"
    return f"line {line}: {text(given)}"


def _reasons(premises: list[Statement], lines: int) -> Iterator[str]:
    """What the other givens make of the last one's subject."""
    relations = [premise for premise in premises if isinstance(premise, Relation)]
    if not relations:
        yield "No outcome fits all of them."
        return
    last = relations[-1]
    others = Inference([premise for premise in premises if premise is not last])
    decimals = any(has_decimals(side) for relation in relations for side in terms_in(relation))
    subject = last.left if is_numeric(last.right) else Plus(last.left, Minus(last.right))
    found = others.result(subject)
    by = "By the others, " if lines > 1 else "By the rest of it, "
    if len(premises) == 1:
        by = "Whatever else holds, "
    if found.status == "undefined":
        zeros = (each for each in divisors(subject) if others.result(each).value == 0)
        yield f"{by}{next(zeros, 'what it divides by')} is 0, so {last.left} has no value."
    elif found.status != "unknown" and not is_numeric(subject):
        claimed = last if is_numeric(last.right) else Relation(subject, last.sign, sum_of())
        yield f"{by}{subject} {_range_in_words(found, decimals)}, so {claimed} can't hold."


def _range_in_words(found: Result, decimals: bool) -> str:
    def shown(value: Expr) -> str:
        return text(written(rational(value), decimals) if value.is_Rational else as_term(value))

    if found.status != "bounds":
        return "is " + " or ".join(map(shown, found.values or [found.value]))
    limits = []
    for end, at, weakly, strictly in (
        ("low", found.low, "at least", "above"),
        ("high", found.high, "at most", "below"),
    ):
        if at is not None and at.is_finite:
            limits.append(f"{strictly if end in found.open else weakly} {shown(at)}")
    return "is " + " and ".join(limits or ["never that"])


def _hints(premises: list[Statement], conflict: Sequence[Source]) -> Iterator[str]:
    stated = [p for p in premises if isinstance(p, Relation) and type(p.left) is Probability and is_numeric(p.right)]
    if percentage := next((str(given.right) for given in stated if _lacks_a_percent_sign(given.right)), None):
        is_a_table = any(isinstance(given, Table) for given, _ in conflict)
        yield f"Did you mean {percentage}%" + (", or a table with `count` in its corner?" if is_a_table else "?")
    elif len(stated) > 1 and all(premise in stated or isinstance(premise, Partition) for premise in premises):
        yield from _wrong_total(stated, Inference(premises))


def _lacks_a_percent_sign(value: Expr) -> bool:
    return isinstance(value, Number) and 1 < value.value <= 100 and not value.spelling.endswith("%")


def _wrong_total(stated: Sequence[Relation], inference: Inference) -> Iterator[str]:
    total = sum_of(*(given.right for given in stated)).doit()
    share_a_condition = len({given.left.given for given in stated}) == 1
    are_disjoint = inference.theory.logic.are_disjoint([given.left.event for given in stated])
    if share_a_condition and are_disjoint and total.is_Rational and total != 1:
        shown = written(rational(total), any(has_decimals(given.right) for given in stated))
        yield f"These probabilities add up to {shown}, not 1."
        if abs(total - 1) < _MOST_LOST_BY_ROUNDING:
            yield "If they are rounded, leave one out, and it will be worked out."
