"""Givens spelled out: a table, a chain or a named distribution stands for several plain statements."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from types import UnionType
from typing import Any

from symbayes.terms.conversion import as_term
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Comparison, all_of
from symbayes.terms.expressions import ONE, ZERO, Measure, Over, Probability, measures, sum_of
from symbayes.terms.givens import (
    Chain,
    Distributed,
    Independent,
    Partition,
    Relation,
    Statement,
    Table,
    Variable,
)
from symbayes.terms.laws import chances
from symbayes.terms.printing import text

_DIGITS = re.compile(r"\d+")


class Premises(Sequence[Statement]):
    """Plain statements, in an order that doesn't depend on that of the givens, so that the steps don't either.

    Putting them in order means printing them, which is put off until someone needs the order.
    """

    def __init__(self, unordered: list[Statement]) -> None:
        self.unordered = unordered

    @cached_property
    def _ordered(self) -> list[Statement]:
        return _in_order(self.unordered)

    def __getitem__(self, place: Any) -> Any:
        return self._ordered[place]

    def __iter__(self) -> Iterator[Statement]:
        return iter(self._ordered)

    def __len__(self) -> int:
        return len(self._ordered)


def premises_of(givens: Iterable[Statement]) -> Premises:
    """The plain statements behind the givens."""
    plain: list[Statement] = []
    for given in givens:
        if given.number is None:
            plain += spelled_out(given)
        else:
            plain.append(given)
    return Premises(plain)


def in_any_order(premises: Sequence[Statement]) -> Sequence[Statement]:
    return premises.unordered if isinstance(premises, Premises) else premises


def of_kind(premises: Sequence[Statement], kind: type | UnionType) -> list[Any]:
    """Some of the premises, in their order."""
    found = [each for each in in_any_order(premises) if isinstance(each, kind)]
    return _in_order(found) if isinstance(premises, Premises) and len(found) > 1 else found


def _in_order(premises: list[Statement]) -> list[Statement]:
    return sorted(dict.fromkeys(premises), key=lambda premise: natural_order(text(premise)))


def natural_order(words: str) -> tuple[str, str]:
    """A sort key that puts A2 before A10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), words), words


def spelled_out(given: Statement) -> Iterator[Statement]:
    line = given.line
    match given:
        case Relation(sign="≈"):
            raise InputError("a given is exact: write = here, or put `check` in front to test a rounded value", line)
        case Relation():
            turned = isinstance(given.right, Measure) and not measures(given.left)
            yield given.mirrored if turned else given
        case Chain():
            for link in _links(given):
                yield from spelled_out(link)
        case Partition(prior=prior) if prior is not None:
            yield from _weighted(given)
        case Partition(equally_likely=True):
            yield Partition(given.events, line=line)
            share = Over(ONE, len(given.events))
            yield from (Relation(Probability(event), "=", share, line=line) for event in given.events)
        case Independent(conditions=conditions) if len(conditions) > 1:
            yield from (Independent(given.members, (condition,), line=line) for condition in conditions)
        case Distributed():
            yield from _distribution(given)
        case Table():
            yield from _table(given)
        case _:
            yield given


def _links(chain: Chain) -> Iterable[Relation]:
    """`P(A) = P(B) = p` gives each probability the value p."""
    value = next((term for term in chain.terms if not measures(term)), None)
    if value is None or set(chain.signs) != {"="}:
        return chain.links
    return (Relation(term, "=", value, line=chain.line) for term in chain.terms if term is not value)


def _distribution(given: Distributed) -> Iterator[Statement]:
    listed = list(chances(given))
    yield Variable((given.symbol,), tuple(value for value, _ in listed), line=given.line)
    for value, chance in listed:
        yield Relation(Probability(Comparison(given.symbol, "=", value)), "=", chance, line=given.line)


def _weighted(partition: Partition) -> Iterator[Statement]:
    weights, line = partition.prior, partition.line
    if not isinstance(weights, tuple) or len(weights) != len(partition.events):
        raise InputError(f"the prior needs one weight for each of the {len(partition.events)} events", line)
    yield Partition(partition.events, line=line)
    total = as_term(sum_of(*weights).doit())
    if total == ZERO:
        raise InputError("the weights of a prior can't add up to 0", line)
    for event, weight in zip(partition.events, weights, strict=True):
        yield Relation(Probability(event), "=", weight if total == ONE else Over(weight, total), line=line)


def _table(table: Table) -> Iterator[Statement]:
    for heads in (tuple(row.event for row in table.rows), table.columns):
        if events := tuple(head for head in heads if head != SURE):
            yield Partition(events, line=table.line)
    for row in table.rows:
        for column, cell in zip(table.columns, row.cells, strict=True):
            if cell is not None:
                yield Relation(table.measure(all_of(row.event, column)), "=", cell, line=row.line)
