"""Arithmetic as a teacher shows it: one kind of operation a line, in the kind of number that the problem uses."""

from collections.abc import Callable, Iterator
from functools import reduce
from math import prod
from typing import Any

import sympy
from gmpy2 import lcm, mpq, mpz
from sympy import Expr

from symbayes.inference.values import Value, as_rational, value_of
from symbayes.terms.conversion import as_term, fraction_term
from symbayes.terms.expressions import (
    ONE,
    Call,
    Minus,
    Number,
    Over,
    Plus,
    Power,
    Times,
    factors,
    is_fraction,
    product_of,
    rebuilt,
    subterms,
    sum_of,
)
from symbayes.terms.numbers import decimal_places, decimal_term

_MOST_DIGITS_BY_HAND = 30
_MOST_DEPTH_BY_HAND = 20
_LARGEST_COMMON_DENOMINATOR = 10**6


def without_percents(term: Expr) -> Expr:
    def as_decimal(part: Expr) -> Expr | None:
        return written(part.value, True) if isinstance(part, Number) and part.spelling.endswith("%") else None

    return rebuilt(term, as_decimal)


def has_decimals(term: Expr) -> bool:
    return any(isinstance(part, Number) and not part.is_whole for part in subterms(term))


def written(value: Value, as_decimal: bool) -> Expr:
    """An exact value as a term: a decimal if one is wanted and it has one."""
    if (number := as_rational(value)) is None:
        return as_term(value)
    places = decimal_places(number) if as_decimal else None
    return fraction_term(number) if places is None else decimal_term(number, places)


def with_every_digit(value: Expr) -> Expr:
    """A value as a term, with each numeric part of it written as a decimal."""
    if value.is_Float:
        return Minus(with_every_digit(-value)) if value < 0 else Number(str(value).replace("e+", "e"))
    marks = {number: sympy.Dummy() for number in value.atoms(sympy.Float)}
    return as_term(value.xreplace(marks)).xreplace({mark: with_every_digit(number) for number, mark in marks.items()})


def in_decimals(polynomial: Expr) -> Expr:
    """A SymPy polynomial as a term, with each coefficient that has a decimal written as one."""
    parts = []
    for summand in sympy.Add.make_args(polynomial):
        coefficient, rest = summand.as_coeff_Mul()
        number = [written(abs(coefficient), True)] * (abs(coefficient) != 1 or rest == 1)
        size = product_of(*number, *factors(as_term(rest)) * (rest != 1))
        parts.append(Minus(size) if coefficient < 0 else size)
    return sum_of(*sorted(parts, key=lambda part: isinstance(part, Minus)))


def with_commas(whole: Expr | int) -> Expr:
    return Number(f"{int(whole):,}")


def unsigned(term: Expr) -> Expr:
    return term.args[0] if isinstance(term, Minus) else term


def is_plain(term: Expr) -> bool:
    """Whether nothing is left to work out, except perhaps to reduce a fraction."""
    return isinstance(unsigned(term), Number) or is_fraction(unsigned(term))


def is_long(term: Expr) -> bool:
    """Whether it holds a number that no page would spell out, and that nobody would work with by hand."""
    return any(isinstance(part, Number) and len(part.spelling) > _MOST_DIGITS_BY_HAND for part in subterms(term))


def is_rational(term: Expr) -> bool:
    """Whether the term and all its parts are rational numbers."""
    return all(
        isinstance(part, Number | Plus | Minus | Times | Over)
        or (isinstance(part, Power | Call) and not part.free_symbols and part.doit().is_Rational)
        for part in subterms(term)
    )


def worked_out(term: Expr) -> Iterator[tuple[Expr, str]]:
    """The lines from a rational term down to one number, each with what was done."""
    fractions = (value_of(part) for part in subterms(term) if is_fraction(part))
    decimals = has_decimals(term) and all(decimal_places(fraction) is not None for fraction in fractions)
    if not is_plain(term) and (is_long(term) or _depth(term) > _MOST_DEPTH_BY_HAND):
        yield written(value_of(term), decimals), "work out"
        return
    while not is_plain(term):
        term, why = _next_line(term, decimals)
        yield term, why
    lowest = written(value_of(term), decimals)
    if (
        not isinstance(term, Number)
        and (top_and_bottom(lowest) != top_and_bottom(term) or not is_fraction(lowest))
        and lowest != term
    ):
        yield lowest, "reduce" if is_fraction(lowest) else "divide"


def _depth(term: Expr) -> int:
    return 1 + max([_depth(part) for part in term.args], default=0)


def _ready(term: Expr, kind: Any) -> list[Expr]:
    """The operations of a kind whose parts are all numbers."""

    def is_ready(operation: Expr) -> bool:
        is_sum = isinstance(operation, Plus)
        sizes = (part.args[0] if is_sum and isinstance(part, Minus) else part for part in operation.args)
        return not is_plain(operation) and all(map(is_plain, sizes))

    return [part for part in subterms(term) if isinstance(part, kind) and is_ready(part)]


def _next_line(term: Expr, decimals: bool) -> tuple[Expr, str]:
    def done(operations: list[Expr], result: Callable[[Expr], Expr]) -> Expr:
        results = {operation: result(operation) for operation in operations}
        return rebuilt(term, results.get)

    def evaluated(operation: Expr) -> Expr:
        return written(value_of(operation), decimals)

    sums = _ready(term, Plus)
    multiplied = (
        {factor for part in subterms(term) if isinstance(part, Times | Power) for factor in part.args} if sums else ()
    )
    if bracketed := [each for each in sums if each in multiplied]:
        return done(bracketed, evaluated), "work out the brackets"
    if functions := _ready(term, (Power, Call)):
        return done(functions, evaluated), "work out the powers" if isinstance(functions[0], Power) else "evaluate"
    if products := _ready(term, Times):
        alike = len(products) > 1 and len({prod(top_and_bottom(f)[1] for f in each.args) for each in products}) == 1
        return done(
            products, evaluated if has_decimals(term) else lambda each: _multiplied(each, cancel=not alike)
        ), "multiply"
    if quotients := [each for each in _ready(term, Over) if each is not term]:
        return done(quotients, evaluated), "divide"
    if not has_decimals(term) and (line := _over_one_denominator(term, sums)):
        return line
    if sums:
        adds = any(not isinstance(part, Minus) for each in sums for part in each.args[1:])
        return done(sums, evaluated if has_decimals(term) else _added), "add" if adds else "subtract"
    return done(_ready(term, (Over, Minus)), evaluated), "divide" if isinstance(term, Over) else "simplify"


def top_and_bottom(term: Expr) -> tuple[mpz, mpz]:
    """A plain number's numerator and denominator, as written."""
    if isinstance(term, Minus):
        top, bottom = top_and_bottom(term.args[0])
        return -top, bottom
    top, bottom = (part.value for part in term.args) if isinstance(term, Over) else (term.value, mpq(1))
    return top.numerator * bottom.denominator, bottom.numerator * top.denominator


def _unreduced(top: mpz, bottom: mpz, source: Expr) -> Expr:
    """A denominator that the source has is spelled as it is there, so that 1,000 stays 1,000."""
    if top < 0:
        return Minus(_unreduced(-top, bottom, source))
    if not top or bottom == 1 or bottom > _LARGEST_COMMON_DENOMINATOR:
        return fraction_term(mpq(top, bottom))
    spelled = (part for part in subterms(source) if isinstance(part, Number) and part.value == bottom)
    return Over(Number(top.digits()), next(spelled, Number(bottom.digits())))


def _multiplied(product: Expr, cancel: bool) -> Expr:
    """Only a number that stands both above and below is cancelled: 2/3 × 1/2 is 1/3, and 3/4 × 2/5 is 6/20."""
    tops, bottoms = map(list, zip(*map(top_and_bottom, product.args), strict=True))
    for number in list(tops) if cancel else ():
        if number in bottoms:
            tops.remove(number)
            bottoms.remove(number)
    return _unreduced(prod(tops, start=mpz(1)), prod(bottoms, start=mpz(1)), product)


def _added(total: Expr) -> Expr:
    bottom = reduce(lcm, (top_and_bottom(part)[1] for part in total.args))
    return _unreduced((value_of(total) * bottom).numerator, bottom, total)


def _over_one_denominator(term: Expr, sums: list[Expr]) -> tuple[Expr, str] | None:
    """Fractions that are to be added get one denominator. In a quotient, that denominator then cancels."""
    is_quotient = isinstance(term, Over) and all(is_plain(side) or side in sums for side in term.args)
    places = list(term.args) if is_quotient else sums
    fractions = [part for place in places for part in subterms(place) if is_fraction(part)]
    bottoms = {top_and_bottom(part)[1] for part in fractions}
    wholes = [
        part for place in places for part in (place.args if place in sums else [place]) if isinstance(part, Number)
    ]
    if len(bottoms) == 1 and is_quotient and not any(whole.value for whole in wholes):
        top, bottom = (value_of(side) * max(bottoms) for side in term.args)
        if top and bottom > 0 and top.denominator == bottom.denominator == 1:
            return _unreduced(top.numerator, bottom.numerator, ONE), "cancel"
    if len(bottoms) < 2 or not sums:
        return None
    common = reduce(lcm, bottoms)
    if common not in bottoms:
        common = reduce(lcm, (value_of(part).denominator for part in fractions))
    if not 1 < common <= _LARGEST_COMMON_DENOMINATOR:
        return None
    widened = {part: _unreduced((value_of(part) * common).numerator, common, term) for part in fractions}
    return rebuilt(term, widened.get), "common denominator"
