"""A distribution that shows a claim to be false, in fractions as simple as can be found."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod

from symbayes.core.algebra import is_numeric
from symbayes.inference import shapes
from symbayes.inference.budget import OutOfTime
from symbayes.inference.engine import Attempt, Inference, Point
from symbayes.inference.result import Result
from symbayes.proofs.regions import Regions
from symbayes.proofs.solution import Counterexample, Verdict
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.events import Event
from symbayes.terms.expressions import TOTAL, Count, Probability, measures
from symbayes.terms.givens import Relation, events_in, terms_in
from symbayes.verdicts.claims import holds_with_gap

_MOST_ROWS = 64
_MOST_ROWS_WITH_ZEROS = 8
_DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 40, 100)
_SECONDS_TO_SIMPLIFY = 1


def counterexample(inference: Inference, claim: Relation, assuming: Sequence[Relation] = ()) -> Counterexample | None:
    """None if the claim holds wherever the givens and the assumptions do."""
    statements = [*inference.theory.premises, *assuming, claim]
    regions = _rows(inference, [event for each in statements for event in events_in(each)], list(events_in(claim)))
    sides = [side for each in statements for side in terms_in(each)]
    symbols = sorted({symbol for side in sides for symbol in side.free_symbols}, key=str)
    counted = [TOTAL for side in sides for measure in measures(side) if isinstance(measure, Count)]
    shown = list(dict.fromkeys([*symbols, *counted, *(side for side in terms_in(claim) if not is_numeric(side))]))
    # A claim that fails outright is more convincing than one whose sides are merely equal.
    outright = [Relation(claim.right, claim.sign, claim.left)] if claim.sign in "<>" else []
    for denial in (*outright, claim.denied):
        try:
            attempt = inference.attempt([*assuming, denial], [*map(Probability, regions), *shown])
        except DerivationError:
            return None
        if point := attempt.point():
            break
    else:
        return None
    values = (_simpler(attempt, len(regions)) or point).of_terms()
    rows = [row for row in zip(regions, values, strict=False) if row[1] != 0 or len(regions) <= _MOST_ROWS_WITH_ZEROS]
    stated = zip(shown, values[len(regions) :], strict=True)
    return Counterexample(tuple(rows), tuple(Relation(term, "=", as_term(value)) for term, value in stated))


def judge_by_values(inference: Inference, claim: Relation) -> tuple[Verdict, Counterexample | None]:
    """For repeated trials, whose worlds are too many to search: the claim is judged with each side's value put in."""
    sides = terms_in(claim)
    results = [inference.result(side) if measures(side) else Result("exact", side.doit()) for side in sides]
    values = [result.value for result in results if result.value is not None and result.status == "exact"]
    if len(values) < len(sides):
        return "undefined" if any(result.status == "undefined" for result in results) else "unknown", None
    left, right = values
    if (gap := left - right).is_number and holds_with_gap(claim, gap):
        return "proved", None
    symbols = sorted(left.free_symbols | right.free_symbols, key=str)
    if any(map(inference.is_about_trials, symbols)):
        return "unknown", None  # the search knows nothing of the values that a parameter may take
    point = {}
    if symbols:
        attempt = inference.attempt_on_cells([Relation(as_term(left), claim.sign, as_term(right)).denied], symbols)
        if not (found := _simpler(attempt, len(symbols)) or attempt.point()):
            return "unknown", None
        point = dict(zip(symbols, found.of_terms(), strict=True))
    there = {side: value.xreplace(point) for side, value in zip(sides, values, strict=True) if measures(side)}
    stated = (Relation(term, "=", as_term(value)) for term, value in (point | there).items())
    return "disproved", Counterexample((), tuple(stated))


def _rows(inference: Inference, events: Sequence[Event], claimed: Sequence[Event]) -> list[Event]:
    """Every possible world, or where those are many, the regions that the claim is about."""
    logic = inference.theory.logic
    levels = sorted(set().union(*(shapes.levels(logic.diagram, logic.region(event)) for event in events)))
    if prod(len(logic.choices[level].cases) for level in levels) > _MOST_ROWS:
        return Regions(inference.theory, claimed).pieces
    worlds = product(*([(level, case) for case in range(len(logic.choices[level].cases))] for level in levels))
    return [event for world in worlds if logic.region(event := shapes.world_event(logic, world))]


def _simpler(attempt: Attempt, rows: int) -> Point | None:
    solver = Attempt(attempt.system, _SECONDS_TO_SIMPLIFY).solver()
    with suppress(TooLargeError, OutOfTime):
        if (values := solver.simple_point(attempt.system.ratios[:rows], _DENOMINATORS)) is not None:
            return Point(attempt.system, values)
    return None
