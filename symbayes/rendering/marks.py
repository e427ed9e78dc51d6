"""Colours that follow a term from line to line, and the labels on Bayes' rule.

A sum keeps its colours, part by part, for as long as each line has in its place what that part has become.
A numerator that is one of the parts shares its colour.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from sympy import Expr

from symbayes.inference.values import value_of
from symbayes.proofs.solution import Role
from symbayes.rendering.blocks import Calculation
from symbayes.terms.events import Event, conjuncts
from symbayes.terms.expressions import ONE, Measure, Minus, Operation, Over, Plus, factors, measures, rebuilt
from symbayes.terms.printing import SKIPPED_TERMS

COLOURS = {
    "blue": "0B5CAD",
    "red": "B3261E",
    "green": "1B7340",
    "purple": "7B3FA0",
    "ochre": "8A6100",
    "teal": "00707A",
}
"""Each has a contrast of over 4.5:1 against white."""
PALETTE = COLOURS | {"grey": "595959", "black": "000000", "white": "FFFFFF"}


class Marked(Operation):
    """A term to be printed in a colour, or with a brace that names its role."""

    __slots__ = ("mark",)
    mark: str

    def __new__(cls, mark: str, term: Expr) -> Any:
        marked = super().__new__(cls, term)
        marked.mark = mark
        return marked

    @property
    def func(self) -> Callable[..., Expr]:
        return partial(Marked, self.mark)

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.mark, *self.args)


def unmarked(term: Expr) -> Expr:
    return rebuilt(term, lambda part: unmarked(part.args[0]) if isinstance(part, Marked) else None)


def marked(calculation: Calculation, color: bool) -> Calculation:
    """The calculation with its colours and braces."""
    forms = [term for row in calculation for term in row.terms[1:]]
    waiting = iter(coloured(forms) if color else forms)
    return [
        replace(row, terms=tuple(with_roles([row.terms[0], *(next(waiting) for _ in row.signs)], row.roles)))
        for row in calculation
    ]


def with_roles(terms: Sequence[Expr], roles: Sequence[tuple[Expr, Role]]) -> list[Expr]:
    """The terms with a brace on each part of Bayes' rule, where it first appears."""
    waiting = list(roles)

    def braced(part: Expr) -> Expr | None:
        plain = unmarked(part)
        place = next((place for place, (term, _) in enumerate(waiting) if term == plain), None)
        return None if place is None else Marked(waiting.pop(place)[1], part)

    return [rebuilt(term, braced) for term in terms] if roles else list(terms)


def coloured(lines: Sequence[Expr]) -> list[Expr]:
    """The successive forms of one quantity, with colours on the sum that lasts longest."""
    sums = [_sum(line) for line in lines]
    runs = [[0]]
    for place, (old, new) in enumerate(pairwise(sums), 1):
        if _is_divisor(lines[place - 1]) != _is_divisor(lines[place]) or not _all_become(old, new):
            runs.append([])
        runs[-1].append(place)
    run = max(runs, key=len)
    first = sums[run[0]]
    # The parts of 1 − P(A) need no telling apart.
    if len(run) < 2 or len(first) > len(COLOURS) or ONE in first:
        return list(lines)

    tinted = [_with_colours(line) if place in run else line for place, line in enumerate(lines)]
    tops = [line.args[0] if isinstance(line, Over) else None for line in lines]
    if tops[run[0]] in first:
        share = first.index(tops[run[0]])
        # The numerator is there a line before the sum appears, and a line after it has been added up.
        for place in range(max(run[0] - 1, 0), min(run[-1] + 2, len(lines))):
            if tops[place] == sums[min(max(place, run[0]), run[-1])][share]:
                tinted[place] = Over(_tinted(tops[place], list(COLOURS)[share]), tinted[place].args[1])
    return tinted


def _with_colours(line: Expr) -> Expr:
    plain = _sum_node(line)
    total = Plus(*map(_tinted, _sum(line), COLOURS))
    return total if line is plain else Over(*(total if part is plain else part for part in line.args))


def _sum_node(line: Expr) -> Expr | None:
    """The line if it is a sum, or else its denominator or its numerator if that is."""
    places = reversed(line.args) if isinstance(line, Over) else (line,)
    return next((part for part in places if isinstance(part, Plus)), None)


def _is_divisor(line: Expr) -> bool:
    """Whether the line's sum is below the bar."""
    return isinstance(line, Over) and isinstance(line.args[1], Plus)


def _sum(line: Expr) -> tuple[Expr, ...]:
    total = _sum_node(line)
    return () if total is None else tuple(total.args)


def _tinted(part: Expr, colour: str) -> Expr:
    if isinstance(part, Minus):
        return Minus(Marked(colour, part.args[0]))
    return part if part is SKIPPED_TERMS else Marked(colour, part)


def _all_become(old: Sequence[Expr], new: Sequence[Expr]) -> bool:
    if not old or len(old) != len(new):
        return False
    changes = [(before, after) for before, after in zip(old, new, strict=True) if before != after]
    moved = {before for before, _ in changes} & {after for _, after in changes}
    return not moved and all(_becomes(before, after) for before, after in changes)


def _becomes(before: Expr, after: Expr) -> bool:
    """Whether one part can be the other rewritten: about the same events, or substituted, or of the same value."""
    if isinstance(before, Minus) != isinstance(after, Minus):
        return False
    was, now = _events(before), _events(after)
    if was and now:
        return was <= now or now <= was
    if was:
        return len(factors(after)) >= len(factors(before))
    return not now and bool(value_of(before, Measure.doit) == value_of(after, Measure.doit))


def _events(term: Expr) -> set[Event]:
    return {part for measure in measures(term) for side in (measure.event, measure.given) for part in conjuncts(side)}
