"""Events, kept as they were written. Whether two of them are equal is for the core to decide."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from symbayes.terms.errors import InputError, NoTruthValueError

if TYPE_CHECKING:
    from sympy import Expr

Sign = Literal["=", "≠", "<", "≤", ">", "≥", "≈"]


class Event:
    """Something that happens or doesn't. `~A` is not, `A & B` is and, and `A | B` is the bar of `P(A | B)`."""

    __slots__ = ()

    def __invert__(self) -> Event:
        return Negation(self)

    def __and__(self, other: object) -> Event:
        from symbayes.terms.conversion import as_event

        return all_of(self, as_event(other))

    def __or__(self, other: object) -> Bar:
        if isinstance(other, Event):
            return Bar(self, other)
        from symbayes.terms.conversion import as_condition

        return Bar(self, as_condition(other))

    def __rand__(self, other: object) -> Event:
        from symbayes.terms.conversion import as_event

        return all_of(as_event(other), self)

    def __ror__(self, other: object) -> Bar:
        from symbayes.terms.conversion import as_event

        return Bar(as_event(other), self)

    def __bool__(self) -> NoReturn:
        raise NoTruthValueError("an event is neither true nor false: write A & B, union(A, B) and ~A for and, or, not")

    def __repr__(self) -> str:
        from symbayes.terms.printing import text

        return text(self)

    def _latex(self, printer: object = None) -> str:
        from symbayes.terms.typesetting import latex

        return latex(self)

    def _sympyrepr(self: Any, printer: Any) -> str:
        values = (getattr(self, each.name) for each in fields(self) if each.compare)
        parts = (repr(value) if isinstance(value, str) else printer._print(value) for value in values)
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"

    @property
    def parts(self) -> tuple[Event, ...]:
        """The events that this one is built from."""
        return ()


@dataclass(frozen=True, slots=True, repr=False)
class Named(Event):
    """An event with a name. The name alone identifies it."""

    name: str
    description: str | None = field(default=None, compare=False)
    latex: str | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True, repr=False)
class Comparison(Event):
    """A comparison on variables, such as `X + Y > 9`."""

    left: Expr
    sign: Sign
    right: Expr


class Composite(Event):
    """An event with events inside it. It keeps its hash, since one with 300 parts is looked up again and again."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:
        try:
            return self._hash
        except AttributeError:
            object.__setattr__(self, "_hash", hash(self.parts))
            return self._hash


@dataclass(frozen=True, slots=True, repr=False)
class Negation(Composite):
    event: Event

    def __hash__(self) -> int:
        return ~hash(self.event.name) if type(self.event) is Named else Composite.__hash__(self)

    @property
    def parts(self) -> tuple[Event, ...]:
        return (self.event,)


@dataclass(frozen=True, slots=True, repr=False)
class Compound(Composite):
    """An event made of several others."""

    events: tuple[Event, ...]
    __hash__ = Composite.__hash__

    @property
    def parts(self) -> tuple[Event, ...]:
        return self.events


class Conjunction(Compound):
    """All of the events happen."""

    __slots__ = ()


class Disjunction(Compound):
    """At least one of the events happens."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, repr=False)
class Tally(Compound):
    """Exactly, at least or at most `number` of the events happen."""

    kind: Literal["exactly", "at least", "at most"]
    number: int

    def allows(self, happened: int) -> bool:
        if self.kind == "exactly":
            return happened == self.number
        return happened >= self.number if self.kind == "at least" else happened <= self.number


_ATOMS = (Named, Comparison)

SURE = Conjunction(())
"""The event that always happens: the `all` of `count(all)`, and the condition of a plain `P(A)`."""

IMPOSSIBLE = Disjunction(())


@dataclass(eq=False, slots=True)
class Bar:
    """What Python makes of `A | B`, on its way into `P(…)`."""

    before: Event
    after: Event

    def __or__(self, other: object) -> NoReturn:
        raise InputError("a probability has one bar: write P(A | B, C) for two conditions, union(B, C) for or")


def all_of(*events: Event) -> Event:
    """The conjunction, flattened. One event stands for itself, and none for the sure event."""
    if len(events) == 1 and not isinstance(events[0], Conjunction):
        return events[0]
    is_flat = Conjunction not in map(type, events)
    flat = events if is_flat else tuple([part for event in events for part in conjuncts(event)])
    return flat[0] if len(flat) == 1 else Conjunction(flat) if flat else SURE


def any_of(*events: Event) -> Event:
    flat = tuple(part for event in events for part in (event.events if isinstance(event, Disjunction) else (event,)))
    return flat[0] if len(flat) == 1 else Disjunction(flat)


def conjuncts(event: Event) -> tuple[Event, ...]:
    return event.events if isinstance(event, Conjunction) else (event,)


def opposite(event: Event) -> Event:
    """The complement, without a double negation."""
    return event.event if isinstance(event, Negation) else Negation(event)


def distinct_names(events: Iterable[Event]) -> list[Named]:
    """The names in some events, each once and in no particular order."""
    waiting, found = list(events), {}
    for event in waiting:
        if type(event) is Named:
            found[event.name] = event
        elif event is not SURE:
            waiting += event.parts
    return list(found.values())


def atoms(event: Event) -> Iterator[Named | Comparison]:
    """The names and comparisons in an event, in reading order."""
    waiting = [event]
    while waiting:
        event = waiting.pop()
        if isinstance(event, _ATOMS):
            yield event
        else:
            waiting += event.parts[::-1]
