"""Leaving out what nobody would read: the middle of a long list, and the digits of a huge number."""

import operator
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import groupby, islice
from typing import Any, TypeVar

from sympy import Expr, Symbol, preorder_traversal

from symbayes.proofs.solution import Phrase
from symbayes.rendering.blocks import Gap, Row
from symbayes.terms.events import Compound, Event, Named, Negation, Sign
from symbayes.terms.expressions import Measure, Number, Operation, subterms
from symbayes.terms.givens import Chain, Network, Statement, Table
from symbayes.terms.printing import SKIPPED_EVENTS, SKIPPED_TERMS
from symbayes.terms.trials import Observe

MOST_PARTS = 8  # room for inclusion and exclusion of three events, and for a sum over three
MOST_LISTED = 40
MOST_ROWS = 60
MOST_DIGITS_SHOWN = 30
_MOST_DEPTH = 12
_MOST_SUBTERMS = 400
_MOST_PARTS_OF_A_VALUE = 80
_FIRST, _LAST = 6, 3
_FIRST_ROWS, _LAST_ROWS = 6, 8

Thing = TypeVar("Thing")


class _ShortenedNumber(Number):
    """The first and last digits of a number that has to appear, such as one in a given."""

    __slots__ = ()

    def __new__(cls, number: Number) -> Any:
        short = Expr.__new__(cls)
        digits, e, exponent = number.spelling.lower().partition("e")
        short.spelling, short.value = f"{digits[:10]}…{digits[-5:]}{e}{exponent}", number.value
        return short


def ends(things: Sequence[Thing], dots: Thing, most: int = MOST_PARTS) -> tuple[Thing, ...]:
    """All the things if they are few, and otherwise the first two, the dots and the last."""
    return tuple(things) if len(things) <= most else (things[0], things[1], dots, things[-1])


def abridged(thing: Any, most: int = MOST_LISTED, depth: int = 0) -> Any:
    """A term, event or statement with dots for the middle of each sum, product or list of over `most` parts.

    What is stated only once, such as a given or a result, gets more room than a line of working.
    """
    if isinstance(thing, Number):
        return _ShortenedNumber(thing) if len(thing.spelling) > MOST_DIGITS_SHOWN + 1 else thing
    if isinstance(thing, Named | Table):
        return thing
    if isinstance(thing, Measure):
        event, given = abridged(thing.event, most, depth), abridged(thing.given, most, depth)
        return thing if event is thing.event and given is thing.given else thing.about(event, given)
    if depth > _MOST_DEPTH and isinstance(thing, Operation | Compound | Negation):
        return SKIPPED_TERMS if isinstance(thing, Operation) else SKIPPED_EVENTS
    if isinstance(thing, Operation):
        parts = _abridged_parts(thing.args, most, depth)
        return thing if parts is thing.args else thing.func(*parts)
    if isinstance(thing, Compound):
        parts = _abridged_parts(thing.events, most, depth)
        return thing if parts is thing.events else replace(thing, events=parts)
    if isinstance(thing, Negation):
        event = abridged(thing.event, most, depth + 1)
        return thing if event is thing.event else Negation(event)
    if isinstance(thing, Network):
        return Network(ends(thing.edges, (SKIPPED_EVENTS, SKIPPED_EVENTS), most))
    if isinstance(thing, Observe):
        return Observe(ends(thing.results, (1, SKIPPED_EVENTS), most))
    if isinstance(thing, Chain):
        return Chain(*_abridged_chain(thing.terms, thing.signs, most))
    return _abridged_fields(thing, most, depth) if isinstance(thing, Event | Statement) else thing


def _abridged_fields(thing: Any, most: int, depth: int) -> Any:
    old = {field.name: getattr(thing, field.name) for field in fields(thing) if field.init}
    new = {
        name: (_abridged_parts if isinstance(value, tuple) else abridged)(value, most, depth)
        for name, value in old.items()
    }
    return thing if all(new[name] is old[name] for name in old) else replace(thing, **new)


def _abridged_parts(parts: tuple[Any, ...], most: int, depth: int) -> tuple[Any, ...]:
    """The very same tuple where nothing changes, which saves building most terms again."""
    shown = parts
    if len(parts) > MOST_PARTS:
        dots = SKIPPED_EVENTS if isinstance(parts[0], Event) else SKIPPED_TERMS
        shown = ends(parts, dots, MOST_PARTS if _is_numbered_run(parts) else most)
    shown = tuple([abridged(part, most, depth + 1) for part in shown])
    return parts if all(map(operator.is_, shown, parts)) else shown


def _is_numbered_run(parts: tuple[Any, ...]) -> bool:
    """Whether these are names such as C1 to C20, whose middle goes without saying."""
    names = [part.name if isinstance(part, Named | Symbol) else "" for part in parts]
    first = re.fullmatch(r"(.*?)([0-9]{1,9})", names[0])
    return first is not None and names == [f"{first[1]}{int(first[2]) + place}" for place in range(len(names))]


def _abridged_chain(
    terms: tuple[Expr, ...], signs: tuple[Sign, ...], most: int
) -> tuple[tuple[Expr, ...], tuple[Sign, ...]]:
    """Only a chain of one sign throughout stays true with its middle left out."""
    if len(set(signs)) == 1:
        terms = ends(terms, SKIPPED_TERMS, most)
    return tuple([abridged(term, most) for term in terms]), signs[: len(terms) - 1]


def abridged_phrase(phrase: Phrase) -> Phrase:
    return tuple([piece if isinstance(piece, str) else abridged(piece, MOST_PARTS) for piece in phrase])


def is_unwieldy(term: Expr) -> bool:
    """Whether an abridged term still holds a huge number, or would fill a page."""
    return any(size > _MOST_SUBTERMS or type(part) is _ShortenedNumber for size, part in enumerate(subterms(term)))


def is_vast(value: Expr) -> bool:
    """The same of a number in ordinary SymPy, told without writing out a digit or a term of it."""
    parts = list(islice(preorder_traversal(value), _MOST_PARTS_OF_A_VALUE + 1))
    has_huge_number = any(part.is_Rational and max(abs(part.p), part.q) > 10**MOST_DIGITS_SHOWN for part in parts)
    return bool(value.is_number) and (has_huge_number or len(parts) > _MOST_PARTS_OF_A_VALUE)


def abridged_list(things: Sequence[Thing]) -> list[Thing | Gap]:
    """A long list cut down to its first and last few, and to any of a rare kind, such as a lone declaration."""
    hidden = range(_FIRST, len(things) - _LAST) if len(things) > MOST_LISTED else range(0)
    kinds = Counter(map(type, things))
    return _with_gaps(
        [None if place in hidden and kinds[type(each)] > _FIRST else each for place, each in enumerate(things)]
    )


def abridged_rows(rows: Sequence[Row]) -> list[Row | Gap]:
    """The rows without those that are unwieldy, and without the middle of a very long working."""
    hidden = range(_FIRST_ROWS, len(rows) - _LAST_ROWS) if len(rows) > MOST_ROWS else range(0)
    return _with_gaps([None if place in hidden else _abridged_row(row) for place, row in enumerate(rows)])


def _abridged_row(row: Row) -> Row | None:
    terms, signs = _abridged_chain(row.terms, row.signs, MOST_PARTS)
    # A chain is true as far as it goes, so it is shown up to its first unwieldy term.
    length = next((place for place, term in enumerate(terms) if is_unwieldy(term)), len(terms))
    if length < 2:
        return None
    roles = tuple((abridged(term, MOST_PARTS), role) for term, role in row.roles)
    reason = abridged_phrase(row.reason)
    return Row(terms[:length], signs[: length - 1], row.continues, reason, roles, row.label, row.remark, row.step)


def _with_gaps(things: Sequence[Thing | None]) -> list[Thing | Gap]:
    shown: list[Thing | Gap] = []
    for _, group in groupby(things, key=lambda thing: thing is None):
        run = list(group)
        shown += [thing for thing in run if thing is not None] or [Gap(len(run))]
    return shown
