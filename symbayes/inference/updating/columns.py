"""A formula at many values at once, as whole numbers with one scale wherever that is possible."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress, repeat
from operator import add, mul, truediv

import sympy
from gmpy2 import gcd, lcm, mpq, mpz
from sympy import Expr, Symbol

from symbayes.inference.updating.progress import with_progress
from symbayes.inference.values import Value, as_rational
from symbayes.terms.events import Sign
from symbayes.terms.expressions import FUNCTIONS
from symbayes.terms.givens import HOLDS, MIRRORED
from symbayes.terms.limits import MOST_DIGITS, MOST_DIGITS_IN_ALL
from symbayes.terms.numbers import DIGITS_IN_A_BIT, in_lowest_terms, rational, rational_result, sympy_number

_ONE = mpq(1)
_TRUTHS = mpz(0), mpz(1)
_NAMES = {function: name for name, function in FUNCTIONS.items()} | {sympy.Pow: "^"}


@dataclass(frozen=True)
class Column:
    """The values are `scale` times the entries."""

    entries: Sequence[Value]
    scale: Value = _ONE

    @property
    def values(self) -> list[Value]:
        return [self.scale * entry for entry in self.entries]

    @cached_property
    def kinds(self) -> set[type]:
        return set(map(type, self.entries))

    @property
    def is_rational(self) -> bool:
        return self.kinds <= {mpz, mpq} and not isinstance(self.scale, Expr)

    def __mul__(self, other: Column) -> Column:
        return Column(list(map(mul, self.entries, other.entries)), self.scale * other.scale)

    def total(self) -> Value:
        return self.scale * total(self.entries)

    def take(self, places: Sequence[int]) -> Column:
        return Column(list(map(self.entries.__getitem__, places)), self.scale)


def column_of(values: Sequence[Value]) -> Column:
    numbers = [_fast(value) for value in values]
    if any(isinstance(number, Expr) for number in numbers):
        return Column(numbers)
    common = reduce(lcm, {number.denominator for number in numbers})
    return Column([(number * common).numerator for number in numbers], mpq(1, common))


def total(entries: Sequence[Value]) -> Value:
    kinds = set(map(type, entries))
    if kinds <= {mpz}:
        return sum(entries, mpz(0))
    if any(issubclass(kind, Expr) for kind in kinds):
        return sympy.Add(*map(sympy_number, entries))
    while len(entries) > 1:  # in pairs, so that the denominators grow evenly
        entries = [*map(add, entries[::2], entries[1::2]), *entries[len(entries) & ~1 :]]
    return entries[0]


def evaluated(formula: Expr, columns: Mapping[Symbol, Column]) -> Column:
    """Raises ZeroDivisionError if the formula has no value somewhere, and OverflowError if it has too many digits."""
    size = len(next(iter(columns.values())).entries)
    if formula in columns:
        return columns[formula]
    if formula.is_Number or not formula.has(*columns):
        return Column([mpz(1)] * size, _fast(formula))
    if formula.is_Mul:
        return _product(formula, columns, size)
    if formula.is_Pow and formula.exp.is_Integer:
        return _power(evaluated(formula.base, columns), int(formula.exp))
    if isinstance(formula, sympy.Heaviside) and (truths := compared(formula.args[0], "≥", columns)) is not None:
        return Column(list(map(_TRUTHS.__getitem__, truths)))
    parts = [evaluated(part, columns) for part in formula.args]
    if formula.is_Add and not any(isinstance(part.scale, Expr) for part in parts):
        scale = mpq(1, reduce(lcm, (part.scale.denominator for part in parts)))
        scaled = (_times((part.scale / scale).numerator, part.entries) for part in parts)
        return Column(reduce(lambda first, second: list(map(add, first, second)), scaled), scale)
    if isinstance(formula, sympy.floor) and parts[0].is_rational:
        entries, scale = parts[0].entries, parts[0].scale
        is_whole = scale.denominator == 1 and parts[0].kinds == {mpz}
        return parts[0] if is_whole else Column([scale.numerator * entry // scale.denominator for entry in entries])
    rows = with_progress(list(zip(*(part.values for part in parts), strict=True)), size * 300)
    return Column([_applied(formula, arguments) for arguments in rows])


def compared(formula: Expr, sign: Sign, columns: Mapping[Symbol, Column]) -> list[bool] | None:
    """Where the formula stands in the relation to 0, or None if its values are not all rational."""
    constant, varying = formula.as_coeff_Add(rational=True)
    column = evaluated(varying, columns)
    if not column.is_rational or not column.scale:
        return None
    bound = -rational(constant) / column.scale
    holds = HOLDS[sign if column.scale > 0 else MIRRORED[sign]]
    return list(map(holds, column.entries, repeat(bound.numerator if bound.denominator == 1 else bound)))


def _times(factor: mpz, entries: Sequence[Value]) -> Sequence[Value]:
    return entries if factor == 1 else list(map(mul, repeat(factor), entries))


def _product(formula: Expr, columns: Mapping[Symbol, Column], size: int) -> Column:
    """Where a bracket such as [n ≥ 5] is 0, the other factors need have no value."""
    factors, constants = sympy.sift(formula.args, lambda factor: factor.has(*columns), binary=True)
    brackets = [base for factor in factors if isinstance(base := factor.as_base_exp()[0], sympy.Heaviside)]
    if not brackets:
        product = reduce(mul, (evaluated(factor, columns) for factor in factors))
        return Column(product.entries, product.scale * _fast(sympy.Mul(*constants)))
    alive = list(compress(range(size), reduce(mul, (evaluated(each, columns) for each in brackets)).entries))
    entries: list[Value] = [mpz(0)] * size
    if not alive:
        return Column(entries)
    rest = evaluated(
        formula.xreplace(dict.fromkeys(brackets, sympy.S.One)), {s: c.take(alive) for s, c in columns.items()}
    )
    for place, entry in zip(alive, rest.entries, strict=True):
        entries[place] = entry
    return Column(entries, rest.scale)


def _power(base: Column, exponent: int) -> Column:
    digits = int(abs(exponent) * _bits(base) * DIGITS_IN_A_BIT) if abs(exponent) > 1 else 0
    if digits > MOST_DIGITS or digits * len(base.entries) > MOST_DIGITS_IN_ALL:
        raise OverflowError
    entries = base.entries
    if exponent < 0:
        entries = list(map(truediv, repeat(_ONE), entries) if base.is_rational else map(_inverse, entries))
    if abs(exponent) != 1:
        entries = list(map(pow, with_progress(entries, digits * len(entries)), repeat(abs(exponent))))
    return Column(entries, base.scale**exponent)


def _bits(column: Column) -> int:
    """About the length of the longest number in it."""
    entries = column.entries
    numbers = entries if column.is_rational else [entry for entry in entries if not isinstance(entry, Expr)] or [_ONE]
    extremes = [each for each in (max(numbers), min(numbers), column.scale) if not isinstance(each, Expr)]
    return int(max(max(abs(each.numerator), each.denominator) for each in extremes).bit_length()) - 1


def _inverse(entry: Value) -> Value:
    return _checked(1 / entry) if isinstance(entry, Expr) else _ONE / entry


def _applied(formula: Expr, arguments: Sequence[Value]) -> Value:
    are_rational = not any(isinstance(argument, Expr) for argument in arguments)
    if are_rational and (value := rational_result(_NAMES.get(formula.func, ""), arguments)) is not None:
        return value
    return _fast(_checked(formula.func(*map(sympy_number, arguments))))


def _checked(value: Expr) -> Expr:
    if value.has(sympy.zoo, sympy.nan, sympy.oo) or value.is_real is False:
        raise ZeroDivisionError
    return value


def _fast(value: Value) -> Value:
    number = as_rational(value)
    return value if number is None else number


def shares(weights: Sequence[Value], multiple: mpz | None = None) -> list[Expr]:
    """Each weight over their total, in lowest terms.

    Reducing is the cost. If every prime that divides a weight divides `multiple`, only that small part of the total
    can cancel, and the long divisions are saved.
    """
    whole = total(weights)
    if not isinstance(whole, Expr) and len(weights) * whole.numerator.num_digits() > MOST_DIGITS_IN_ALL:
        raise OverflowError
    if not isinstance(whole, mpz):
        return [sympy_number(weight / whole) for weight in with_progress(weights, len(weights) * 3000)]
    can_cancel = whole
    if multiple is not None:
        can_cancel, rest = mpz(1), whole
        while (multiple := gcd(rest, multiple)) > 1:
            can_cancel, rest = can_cancel * multiple, rest // multiple
    bottoms: dict[mpz, int] = {}
    found = []
    for weight in with_progress(weights, len(weights) * whole.num_digits()):
        common = gcd(weight, can_cancel) if weight else whole
        if common not in bottoms:
            bottoms[common] = int(whole // common)
        found.append(in_lowest_terms(int(weight // common if common != 1 else weight), bottoms[common]))
    return found
