"""Events put the way a reader would expect to meet them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.core.diagram import EVERYTHING, NOTHING, complement
from symbayes.core.logic import Logic
from symbayes.inference import shapes
from symbayes.proofs.solution import Phrase, joined
from symbayes.terms.events import (
    IMPOSSIBLE,
    SURE,
    Comparison,
    Conjunction,
    Event,
    Named,
    Negation,
    Tally,
    all_of,
    any_of,
    atoms,
    conjuncts,
    opposite,
)
from symbayes.terms.expressions import rebuilt
from symbayes.terms.givens import Statement, events_in


def tidy(logic: Logic, event: Event) -> Event:
    """An event that is a plain list of cases, written as one: `not (A or B)` becomes `not A, not B`."""
    event = logic.definitions.get(event, event)
    allowed = shapes.box(logic.diagram, logic.region(event))
    if allowed is None or logic.possible != EVERYTHING:
        return all_of(*dict.fromkeys(conjuncts(event)))
    parts = conjuncts(event)
    if len(parts) == len(allowed) and all(
        len(shapes.box(logic.diagram, logic.region(part)) or ()) == 1 for part in parts
    ):
        return event
    return shapes.box_event(logic, allowed)


def is_plain(logic: Logic, event: Event) -> bool:
    """Whether the event restricts each choice on its own."""
    return shapes.box(logic.diagram, logic.region(event)) is not None


def fellow_cases(logic: Logic, event: Event) -> tuple[Event, ...]:
    """All the cases of a choice, if the event is one of them."""
    one = shapes.world(logic.diagram, logic.region(event)) or ()
    return logic.choices[one[0][0]].cases if len(one) == 1 else ()


def other_way(logic: Logic, event: Event) -> Event:
    """The complement, by its own name where it has one."""
    cases = None if isinstance(event, Negation) else shapes.world(logic.diagram, complement(logic.region(event)))
    return shapes.world_event(logic, cases) if cases else opposite(event)


def names_in(*statements: Statement) -> Iterator[Named]:
    """In reading order, as often as each is mentioned."""
    events = (event for statement in statements for event in events_in(statement))
    return (atom for event in events for atom in atoms(event) if isinstance(atom, Named))


def first_to_last(events: Sequence[Event]) -> Phrase:
    shown: Sequence[Event | str] = events if len(events) <= 4 else (events[0], "…", events[-1])
    return joined([(event,) for event in shown], ", ")


def assuming(logic: Logic, event: Event, level: int, case: int) -> Event:
    """What remains of an event once one choice has come out."""
    before = logic.region(event)
    after = shapes.restricted(logic.diagram, before, level, case)
    if after == before:
        return event
    if after == NOTHING:
        return IMPOSSIBLE
    if not isinstance(event, Conjunction) and (allowed := shapes.box(logic.diagram, after)) is not None:
        return shapes.box_event(logic, allowed)
    if event in logic.definitions:
        return assuming(logic, logic.definitions[event], level, case)
    if isinstance(event, Comparison):
        outcome = logic.choices[level].cases[case]
        assert isinstance(outcome, Comparison)
        value = {outcome.left: outcome.right}
        return Comparison(rebuilt(event.left, value.get), event.sign, rebuilt(event.right, value.get))
    parts = [assuming(logic, part, level, case) for part in event.parts]
    open_parts = tuple(part for part in parts if part not in (SURE, IMPOSSIBLE))
    if isinstance(event, Negation):
        return opposite(parts[0])
    if isinstance(event, Tally):
        return replace(event, events=open_parts, number=event.number - parts.count(SURE))
    return all_of(*open_parts) if isinstance(event, Conjunction) else any_of(*open_parts)
