"""What a problem states and what it asks, as plain data."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from gmpy2 import mpq
from sympy import Expr, Symbol

from symbayes.terms.events import Event, Named, Sign
from symbayes.terms.expressions import ZERO, Count, Minus, Plus, Probability, measures, plain_number

HOLDS: dict[Sign, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
MIRRORED: dict[Sign, Sign] = {"=": "=", "≈": "≈", "≠": "≠", "<": ">", "≤": "≥", ">": "<", "≥": "≤"}
_DENIED: dict[Sign, Sign] = {"=": "≠", "≈": "≠", "≠": "=", "<": "≥", "≤": ">", ">": "≤", "≥": "<"}

Member: TypeAlias = Event | Symbol
"""What can be independent, or a node of a network: an event or a finite variable."""


@dataclass(frozen=True, slots=True, repr=False)
class Statement:
    """A given or a question. `line` is where a problem file has it."""

    line: int | None = field(default=None, compare=False, kw_only=True)
    listings: tuple[Listing, ...] = field(default=(), compare=False, kw_only=True)
    """The Python function that a formula in it came from, if any."""

    @property
    def number(self) -> mpq | None:
        """The commonest statement gives a probability a plain number, as `P(A | B) = 2/3` does. This is the number."""
        return None

    def __repr__(self) -> str:
        from symbayes.terms.printing import text

        return text(self)


@dataclass(frozen=True, slots=True, repr=False)
class Listing(Statement):
    """A line of someone's Python function, ready to print. It is shown, and nothing is derived from it."""

    plain: str
    latex: str


@dataclass(frozen=True, slots=True, repr=False)
class Relation(Statement):
    """An equation or an inequality between two terms."""

    left: Expr
    sign: Sign
    right: Expr
    number: mpq | None = field(init=False, compare=False)

    def __post_init__(self) -> None:
        states_one = self.sign == "=" and type(self.left) is Probability
        object.__setattr__(self, "number", plain_number(self.right) if states_one else None)

    @property
    def mirrored(self) -> Relation:
        return Relation(self.right, MIRRORED[self.sign], self.left, line=self.line)

    @property
    def gap(self) -> Expr:
        """The greater side less the smaller one. For an equation, the left less the right."""
        greater, smaller = (self.right, self.left) if self.sign in "<≤" else (self.left, self.right)
        return greater if smaller == ZERO else Plus(greater, Minus(smaller))

    @property
    def denied(self) -> Relation:
        return Relation(self.left, _DENIED[self.sign], self.right, line=self.line)


@dataclass(frozen=True, slots=True, repr=False)
class Chain(Statement):
    """Several relations written as one: `0 < p < 1`, `P(A) = P(B) = p`."""

    terms: tuple[Expr, ...]
    signs: tuple[Sign, ...]

    @property
    def links(self) -> tuple[Relation, ...]:
        sides = zip(self.terms, self.signs, self.terms[1:], strict=False)
        return tuple(Relation(left, sign, right, line=self.line) for left, sign, right in sides)


@dataclass(frozen=True, slots=True, repr=False)
class Exclusive(Statement):
    """No two of the events happen together."""

    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Partition(Statement):
    """Exactly one of the events happens."""

    events: tuple[Event, ...]
    equally_likely: bool = False
    prior: Prior | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Independent(Statement):
    """The members are mutually independent given each of the conditions, or outright if there are none."""

    members: tuple[Member, ...]
    conditions: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Network(Statement):
    """Edges from parent to child. Given its parents, a node is independent of all but its descendants.

    All the edges of a problem make one network, however many statements they are spread over.
    """

    edges: tuple[tuple[Member, Member], ...]


@dataclass(frozen=True, slots=True, repr=False)
class Variable(Statement):
    """Each of the variables takes one of these values."""

    symbols: tuple[Symbol, ...]
    values: tuple[Expr, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Distributed(Statement):
    """`X ~ Binomial(4, 1/2)`: a variable, the name of its law in `laws.LAWS`, and the law's parameters."""

    symbol: Symbol
    law: str
    parameters: tuple[Expr, ...]
    named: str | None = None
    """The name under which the last parameter was given, where the law demands one: sd, variance, rate or scale."""
    prior: Prior | None = None


Prior: TypeAlias = tuple[Expr, ...] | Distributed
"""A `prior` line: a weight for each hypothesis, one formula for them all, or a law that weighs by its density."""


@dataclass(frozen=True, slots=True, repr=False)
class Definition(Statement):
    """`let Either = A or B`."""

    name: Named
    event: Event


@dataclass(frozen=True, slots=True)
class TableRow:
    """The `event` of a row of totals is the sure event, and an empty cell is None."""

    event: Event
    cells: tuple[Expr | None, ...]
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, repr=False)
class Table(Statement):
    """A two-way table of counts or joint probabilities. A column of totals is headed by the sure event."""

    measure: type[Count] | type[Probability]
    columns: tuple[Event, ...]
    rows: tuple[TableRow, ...]


Declaration = Definition | Exclusive | Partition | Variable
"""What says which events there are, and nothing of their probabilities."""

Claim = Relation | Chain | Independent | Exclusive | Partition


@dataclass(frozen=True, slots=True, repr=False)
class Find(Statement):
    term: Expr


@dataclass(frozen=True, slots=True, repr=False)
class Check(Statement):
    claim: Claim


@dataclass(frozen=True, slots=True, repr=False)
class Prove(Statement):
    claim: Claim


Question = Find | Check | Prove


def terms_in(statement: Statement) -> tuple[Expr, ...]:
    """The sides of a relation, or what a question asks about."""
    match statement:
        case Relation():
            return statement.left, statement.right
        case Chain():
            return statement.terms
        case Find():
            return (statement.term,)
        case Check() | Prove():
            return terms_in(statement.claim)
    return ()


def members_of(statement: Statement) -> Iterable[Member]:
    """The events that a statement mentions, and the variables that it declares independent, in reading order."""
    match statement:
        case Relation() | Chain() | Find():
            found = (measure for term in terms_in(statement) for measure in measures(term))
            return (event for measure in found for event in (measure.event, measure.given))
        case Exclusive() | Partition():
            return statement.events
        case Independent():
            return (*statement.members, *statement.conditions)
        case Network():
            return chain(*statement.edges)
        case Definition():
            return (statement.name, statement.event)
        case Table():
            return (*(row.event for row in statement.rows), *statement.columns)
        case Check() | Prove():
            return members_of(statement.claim)
    return ()


def events_in(statement: Statement) -> Sequence[Event]:
    if type(statement) is Relation and statement.number is not None:
        return statement.left.event, statement.left.given
    return [member for member in members_of(statement) if isinstance(member, Event)]
