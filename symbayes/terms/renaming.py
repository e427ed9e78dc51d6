"""Putting other events in the place of named ones, which is how a rule is applied."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from sympy import Expr

from symbayes.terms.events import Conjunction, Event, Negation, Tally, all_of, any_of, opposite
from symbayes.terms.expressions import Measure, rebuilt
from symbayes.terms.givens import Statement

Thing = TypeVar("Thing")


def renamed(thing: Thing, meanings: Mapping[Event, Event]) -> Thing:
    """An event, a term or a statement, with each atom replaced by its meaning where it has one."""

    def measure(term: Expr) -> Expr | None:
        return term.about(event(term.event), event(term.given)) if isinstance(term, Measure) else None

    def event(old: Event) -> Event:
        if not old.parts:
            return meanings.get(old, old)
        parts = tuple(map(event, old.parts))
        if isinstance(old, Negation):
            return opposite(parts[0])
        if isinstance(old, Tally):
            return replace(old, events=parts)
        return all_of(*parts) if isinstance(old, Conjunction) else any_of(*parts)

    def anything(old: Any) -> Any:
        if isinstance(old, Expr):
            return rebuilt(old, measure)
        if isinstance(old, Event):
            return event(old)
        if isinstance(old, Statement):
            return replace(old, **{part.name: anything(getattr(old, part.name)) for part in fields(old) if part.init})
        return tuple(map(anything, old)) if isinstance(old, tuple) else old

    result: Thing = anything(thing) if meanings else thing
    return result
