"""The results that only repeated trials have: a table of hypotheses, a density, and a credible interval."""

import math
from collections.abc import Iterator, Mapping
from functools import cache

import sympy
from gmpy2 import mpfr, mpq, mpz
from sympy import Expr

from symbayes.inference.result import Result
from symbayes.proofs.arithmetic import with_every_digit
from symbayes.proofs.solution import Phrase
from symbayes.rendering.abridging import abridged, abridged_phrase, ends, is_vast
from symbayes.rendering.blocks import Block, Boxed, Paragraph
from symbayes.rendering.wording import (
    condition_in_words,
    happening,
    is_described,
    listed,
    sentence,
    to_digits,
    value_in_brief,
)
from symbayes.terms.conversion import as_term
from symbayes.terms.events import Event
from symbayes.terms.expressions import Number
from symbayes.terms.givens import Chain, Relation
from symbayes.terms.numbers import as_percent, close_rational, rounded
from symbayes.terms.trials import Summary

_DIGITS_OF_AN_END = 3
_MOST_DIGITS_OF_AN_END = 15
_ROUGHLY_ALL = 1 - 1e-9
_TIED = 1 - mpq(10) ** -50

Rows = Mapping[Expr | Event, Expr]


def is_posterior(quantity: Expr | None, result: Result) -> bool:
    """Whether the result is a whole distribution or an interval of one, and so no single number."""
    is_whole = isinstance(quantity, Summary) and quantity.kind in ("distribution", "interval")
    return is_whole and result.status in ("exact", "numeric", "table", "interval")


def posterior_blocks(asked: Summary, result: Result, digits: int | None) -> Iterator[Block]:
    if result.rows is not None:
        yield from _most_probable(asked, result.rows)
    elif result.status == "interval":
        yield from _interval(asked, result.low, result.high, digits or _DIGITS_OF_AN_END)
    else:
        yield Boxed(abridged(Relation(asked, "=" if result.status == "exact" else "≈", with_every_digit(result.value))))
        opening = ("This is the density of ", asked.symbol, *condition_in_words(asked.given))
        yield Paragraph(abridged_phrase((*opening, *_support(asked.symbol, result.low, result.high))))
        if result.value is not None and (numeric := result.value.atoms(sympy.Float)):
            yield numeric_note(*sorted(numeric))


def numeric_note(*values: Expr) -> Paragraph:
    """Says that some Floats are no exact values, and spells out all their digits."""
    spelled = listed((str(value),) for value in values)
    return Paragraph(("No closed form was found. Computed numerically, with every digit right: ", *spelled, "."))


def _support(symbol: Expr, low: Expr | None, high: Expr | None) -> Phrase:
    first, last = (None if end is None or end.is_infinite else as_term(end) for end in (low, high))
    if first is None and last is None:
        return (" for every value of ", symbol, ".")
    if first is None or last is None:
        where: Relation | Chain = Relation(symbol, "≥", first) if last is None else Relation(symbol, "≤", last)
    else:
        where = Chain((first, symbol, last), ("≤", "≤"))
    return (" for ", where, ". Elsewhere it is 0.")


def _interval(asked: Summary, low: Expr, high: Expr, digits: int) -> Iterator[Block]:
    while digits < _MOST_DIGITS_OF_AN_END and _are_too_close(low, high, digits):
        digits += 1
    shown = [to_digits(end, digits) if end.is_Float or is_vast(end) else as_term(end) for end in (low, high)]
    yield Boxed(abridged(Chain((shown[0], asked.symbol, shown[1]), ("≤", "≤"))))
    level = as_percent(asked.level) if isinstance(asked.level, Number) and "%" not in str(asked.level) else asked.level
    name = ("the central ", level, " credible interval for ", asked.symbol, *condition_in_words(asked.given))
    span = (" runs from ", *value_in_brief(low, digits), " to ", *value_in_brief(high, digits))
    yield Paragraph(abridged_phrase(sentence((*name, *span))))
    if numeric := [end for end in (low, high) if end.is_Float]:
        yield numeric_note(*numeric)


def _are_too_close(low: Expr, high: Expr, digits: int) -> bool:
    """Whether rounding would hide how wide the interval is."""
    if not all(end.is_number and end.is_finite for end in (low, high)):
        return False
    first, last = close_rational(low), close_rational(high)
    error = max(abs(close_rational(rounded(end, digits).doit()) - end) for end in (first, last))
    return bool(0 < last - first < 20 * error)


def _most_probable(asked: Summary, rows: Rows) -> Iterator[Block]:
    leaders = _leaders(rows)
    if not leaders:
        return
    condition, share = condition_in_words(asked.given), value_in_brief(rows[leaders[0]])
    names = listed(ends([_hypothesis(asked.symbol, each) for each in leaders], ("…",)))
    if len(leaders) == 1:
        words = ("the most probable hypothesis", *condition, " is ", *names, ", with probability ", *share)
    elif len(leaders) == len(rows):
        words = (f"each of the {len(rows):,} hypotheses", *condition, " has probability ", *share)
    else:
        words = ("the most probable hypotheses", *condition, " are ", *names, ", each with probability ", *share)
    yield Paragraph(abridged_phrase(sentence(words)))


def _hypothesis(symbol: Expr, key: Expr | Event) -> Phrase:
    if not isinstance(key, Event):
        return (Relation(symbol, "=", as_term(key)),)
    return ("that ", *happening(key)) if is_described(key) else (key,)


def _leaders(rows: Rows) -> list[Expr | Event]:
    """The hypotheses of greatest probability, or none where that depends on a symbol.

    The values may have thousands of digits or of terms, so only those that a rough pass can't part are compared well.
    """

    @cache  # the rows share their denominator
    def rough(factor: Expr) -> mpfr:
        if factor.is_Rational:
            return mpfr(mpz(factor.p)) / mpfr(mpz(factor.q))
        return mpfr(close_rational(factor)) if factor.is_number else mpfr("nan")

    sizes = {key: math.prod(map(rough, sympy.Mul.make_args(share))) for key, share in rows.items()}
    if not sizes or any(map(math.isnan, sizes.values())):
        return []
    least = max(sizes.values()) * _ROUGHLY_ALL
    close = cache(close_rational)
    near = {key: close(rows[key]) for key, size in sizes.items() if size >= least}
    greatest = max(near.values())
    return [key for key, size in near.items() if size >= (greatest if rows[key].is_Rational else greatest * _TIED)]
