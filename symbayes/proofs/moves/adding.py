"""The moves that add and subtract. They serve counts as well as probabilities."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from sympy import Expr

from symbayes.core.diagram import NOTHING
from symbayes.inference import shapes
from symbayes.proofs import rules
from symbayes.proofs.calculation import Calculation
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves.goal import MOST_PARTS_TO_REARRANGE, Goal, Move
from symbayes.proofs.phrasing import fellow_cases, first_to_last, is_plain, other_way, tidy
from symbayes.proofs.solution import Phrase
from symbayes.terms.events import SURE, Disjunction, Event, Named, Negation, all_of, any_of, conjuncts, opposite
from symbayes.terms.expressions import ONE, TOTAL, ZERO, Measure, Minus, Plus
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation

_MOST_CHOICES_TO_SPLIT_BY = 6
_MOST_PIECES = 8
_MOST_EVENTS_TO_ADD = 4


def evident(goal: Goal) -> Iterator[Move]:
    """An event that can't happen, or must."""
    theory, event, given = goal.theory, goal.event, goal.given
    both = goal.logic.joint(event, given)

    def impossible(calculation: Calculation) -> None:
        defined = [theory.count(event)] if goal.is_count else [theory.conditional(event, given)] * (given != SURE)
        calculation.to(ZERO, "an impossible event", [*defined, theory.additive(event & given, [])])

    if both == NOTHING:
        yield Move((), impossible)
    elif not goal.is_count and both == goal.logic.region(given):
        yield goal.by((), lambda: goal.cite(rules.certain), restate=False)
    elif not goal.is_count and given == SURE:
        for other in goal.known.about(event):
            is_null = type(other) is P and not other.is_conditional and goal.known.number(other) == 0
            if is_null and goal.logic.implies(event, other.event):
                yield part_of_nothing(goal.known, goal.measure, other)


def part_of_nothing(known: Knowledge, part: Measure, whole: Measure) -> Move:
    """A part of an event of probability 0 has probability 0."""
    theory, rest = known.theory, whole.event & opposite(part.event)

    def tell(calculation: Calculation) -> None:
        parts = theory.additive(whole.event, [part.event, rest])
        at_most = theory.deduce(Relation(part, "≤", whole), [(ONE, theory.nonnegative(rest)), (ONE, parts)])
        nothing = theory.deduce(Relation(calculation.start, "≤", ZERO), [(ONE, at_most), (Minus(ONE), known[whole])])
        why = ("it is at most ", Relation(whole, "=", ZERO))
        calculation.reach(theory.pinch(nothing, theory.nonnegative(part.event)), why)

    return Move([whole], tell)


def complements(goal: Goal) -> Iterator[Move]:
    logic, written = goal.logic, goal.logic.definitions.get(goal.measure.event, goal.measure.event)
    if goal.event == SURE:
        return
    whole = [TOTAL] if goal.is_count else []
    other = other_way(logic, written)
    cases = fellow_cases(logic, goal.event)
    is_partition = bool(cases) and all(isinstance(case, Named) for case in cases)
    by_partition = (*first_to_last(cases), " is a partition") if is_partition else ()
    why: Phrase = by_partition if len(cases) == 2 else ()
    is_neither = len(goal.parts) > 1 and all(isinstance(part, Negation) for part in goal.parts)
    if is_neither and written == goal.event and (goal.given == SURE or goal.like(other) in goal.known):
        other, why = any_of(*map(opposite, goal.parts)), ("De Morgan, complement",)
    elif isinstance(written, Disjunction) and len(conjuncts(other)) > 1:
        why = ("complement, De Morgan",)
    if not isinstance(other, Negation) or is_plain(logic, other) or goal.like(other) in goal.known:
        yield goal.by([*whole, goal.like(other)], lambda: goal.cite(rules.complement, other), why, restate=False)
    if len(cases) > 2:
        others = [case for case in cases if logic.region(case) != logic.region(goal.event)]
        needs = [*whole, *map(goal.like, others)]
        yield goal.by_law(needs, rules.partition, goal.event, *others, why=by_partition or ("complement",))


def unions(goal: Goal) -> Iterator[Move]:
    event, logic = goal.event, goal.logic
    if isinstance(event, Disjunction) and logic.are_disjoint(event.events):
        yield _sum(goal, event.events)
    elif isinstance(event, Disjunction) and len(event.events) <= _MOST_EVENTS_TO_ADD:
        yield goal.by_law([term for _, term in _overlaps(goal, event.events)], rules.addition, *event.events)
    if 1 < len(goal.parts) <= _MOST_EVENTS_TO_ADD and goal.like(Disjunction(goal.parts)) in goal.known:
        yield _overlap_from_union(goal)
    pieces = [
        shapes.box_event(logic, piece)
        for piece in islice(shapes.boxes(logic.diagram, logic.region(event)), _MOST_PIECES + 1)
    ]
    if 1 < len(pieces) <= _MOST_PIECES:
        yield _sum(goal, pieces)


def _overlaps(goal: Goal, events: Sequence[Event]) -> list[tuple[bool, Expr]]:
    """The terms of the addition rule, each with whether it is added."""
    sizes = range(1, len(events) + 1)
    return [(k % 2 == 1, goal.like(tidy(goal.logic, all_of(*some)))) for k in sizes for some in combinations(events, k)]


def _overlap_from_union(goal: Goal) -> Move:
    *others, (is_added, _) = _overlaps(goal, goal.parts)
    signed = [(is_added, goal.like(Disjunction(goal.parts))), *((adds != is_added, term) for adds, term in others)]
    terms = [term if adds else Minus(term) for adds, term in sorted(signed, key=lambda each: not each[0])]

    def tell(calculation: Calculation) -> None:
        cited = goal.cite(rules.addition, *goal.parts)
        calculation.to(Plus(*terms), cited.why, [cited.fact])

    return Move([term for _, term in signed], tell)


def _sum(goal: Goal, pieces: Sequence[Event], why: Phrase = ()) -> Move:
    return goal.by_law([goal.like(piece) for piece in pieces], rules.disjoint, *pieces, why=why)


def splits(goal: Goal) -> Iterator[Move]:
    """By the cases of each choice that the givens mention together with the goal's event."""
    logic, known, event, given = goal.logic, goal.known, goal.event, goal.given
    related = known.about(event)
    mentioned = dict.fromkeys(
        k for each in related for side in (each.given, each.event) for k in sorted(known.levels(side))
    )
    own = shapes.box(logic.diagram, logic.joint(event, given)) or {}
    for level in islice((k for k in mentioned if len(own.get(k, ())) != 1), _MOST_CHOICES_TO_SPLIT_BY):
        cases = logic.choices[level].cases
        pieces = [tidy(logic, event & case) for case in cases if logic.joint(event & case, given) != NOTHING]
        is_whole = len(pieces) == len(cases)
        if is_whole and not goal.is_count and level not in known.levels(event):
            yield from _total_probability(goal, cases)
        are_readable = all(is_plain(logic, piece) or goal.like(piece) in known for piece in pieces)
        if len(pieces) > 1 and (is_whole or given == SURE) and are_readable:
            yield _sum(goal, pieces, (rules.split.name,) if is_whole and not goal.is_count else ())
    for condition in dict.fromkeys(
        each.given for each in related if each.is_conditional and len(related) < _MOST_PIECES
    ):
        if len(fellow_cases(logic, condition)) != 2 and not goal.is_count:
            yield from _total_probability(goal, (condition, opposite(condition)))


def _total_probability(goal: Goal, cases: Sequence[Event]) -> Iterator[Move]:
    """A case of probability 0 keeps its joint probability, since nothing can be conditional on it."""
    event, given, known = goal.event, goal.given, goal.known
    usable = [case for case in cases if known.is_possible(case & given)]
    null = [case for case in cases if known.number(P(case)) == 0] if len(usable) < len(cases) else []
    needs = [need for case in usable for need in (P(event, case & given), P(case, given))]

    def tell(calculation: Calculation) -> None:
        calculation.apply(goal.cite(rules.split, event, *cases))
        calculation.apply(*(goal.cite(rules.product, event, case) for case in usable))

    if len(usable) == len(cases):
        yield goal.by_law(needs, rules.total_probability, event, *cases)
    elif len(usable) + len(null) == len(cases):
        yield Move([*needs, *(P(event & case, given) for case in null)], tell)


def differences(goal: Goal) -> Iterator[Move]:
    logic, event, parts = goal.logic, goal.event, goal.parts

    def rest_of(whole: Event, others: Sequence[Event]) -> Move:
        return goal.by_law([goal.like(whole), *map(goal.like, others)], rules.difference, event, *others)

    for part in (
        each for each in parts if 1 < len(parts) <= MOST_PARTS_TO_REARRANGE and not isinstance(each, Disjunction)
    ):
        others = [case for case in fellow_cases(logic, part) if not logic.implies(case, part)] or [opposite(part)]
        siblings = [all_of(*(other if each == part else each for each in parts)) for other in others]
        yield rest_of(all_of(*(each for each in parts if each != part)), siblings)
    related = goal.known.about(event) if len(parts) <= MOST_PARTS_TO_REARRANGE else []
    for whole in (each.event for each in related if each == goal.like(each.event)):
        if len(conjuncts(whole)) == 1 and whole not in parts and logic.implies(event, whole):
            rest = tidy(logic, whole & opposite(event))
            if logic.region(rest) != NOTHING and (is_plain(logic, rest) or goal.like(rest) in goal.known):
                yield rest_of(whole, [rest])
