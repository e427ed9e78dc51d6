"""Exact numbers as digits: decimals, rounding, and strings of any length."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import sympy
from gmpy2 import comb, mpq, mpz, remove
from sympy import Expr
from sympy.printing.str import StrPrinter

from symbayes.terms.expressions import Minus, Number

LEAST_SIGNIFICANT_DIGITS = 2
DIGITS_IN_A_BIT = 0.302
_MOST_PLAIN_ZEROS = 6
_MOST_NINES = 12


def rational(value: Expr) -> mpq:
    """A SymPy rational as the faster kind."""
    return mpq(value.p, value.q)


def sympy_number(value: Any) -> Expr:
    """Either kind of exact value, in SymPy."""
    return value if isinstance(value, Expr) else in_lowest_terms(int(value.numerator), int(value.denominator))


def in_lowest_terms(top: int, bottom: int) -> Expr:
    """For numbers known to have no common factor, which SymPy would look for again."""
    return sympy.Rational.from_coprime_ints(top, bottom)


def is_real_number(value: Expr) -> bool:
    return bool(value.is_Rational or value.is_comparable)  # the second alone is a hundred times slower


def rational_result(function: str, arguments: Sequence[mpq]) -> mpq | None:
    """A function or a power of rationals, where that is plainly rational too. SymPy takes far longer to see it."""
    first, last = arguments[0], arguments[-1]
    if function in ("min", "max"):
        return mpq(min(arguments) if function == "min" else max(arguments))
    if function == "^" and last.denominator == 1:
        return mpq(first) ** int(last)
    if function == "binomial" and first.denominator == last.denominator == 1 and min(arguments) >= 0:
        return mpq(comb(first.numerator, int(last)))
    return None


def decimal_places(value: mpq) -> int | None:
    """How many places the value's decimal has, if it ends."""
    rest, twos = remove(value.denominator, 2)
    rest, fives = remove(rest, 5)
    return int(max(twos, fives)) if rest == 1 else None


def decimal_term(value: mpq, places: int) -> Expr:
    """The decimal with this many places. The value has no more than that."""
    if value < 0:
        return Minus(decimal_term(-value, places))
    digits = mpz(value * mpz(10) ** places).digits()
    if value and places - len(digits) >= _MOST_PLAIN_ZEROS:
        return Number(f"{digits[0]}.{digits[1:]}".rstrip(".") + f"e-{places - len(digits) + 1}")
    digits = digits.zfill(places + 1)
    return Number(f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def last_place(number: Number) -> mpq:
    """What one unit in the last written digit is worth: 1/100 for `0.43`, and for `43%` too."""
    digits, _, exponent = number.spelling.lower().removesuffix("%").partition("e")
    places = len(digits.partition(".")[2]) - int(exponent or 0) + 2 * number.spelling.endswith("%")
    return mpq(10) ** -places


def significant_digits(number: Number) -> int:
    return len("".join(filter(str.isdigit, number.spelling.lower().partition("e")[0])).lstrip("0"))


def magnitude(value: mpq) -> int:
    """The power of ten of the first digit of a positive value."""
    guess = int(value.numerator.num_digits() - value.denominator.num_digits()) + 1
    while mpq(10) ** guess > value:
        guess -= 1
    return guess


def close_rational(value: Any) -> mpq:
    """The value itself if it is rational, and otherwise its first 60 digits."""
    if not isinstance(value, Expr):
        return mpq(value)
    return rational(value if value.is_Rational else sympy.Rational(value.evalf(60, maxn=2000)))


def rounded(value: Any, digits: int = LEAST_SIGNIFICANT_DIGITS) -> Expr:
    """The value rounded half up, to at least `digits` significant digits and two places.

    It takes more digits rather than show a value near 1 as 1. One that is very near comes out as 1 − 3.2e-40.
    """
    exact = close_rational(value)
    if exact <= 0:
        return Minus(rounded(-exact, digits)) if exact else Number("0")
    if exact != 1 and isinstance(value, Expr) and abs(1 - exact) < mpq(10) ** -_MOST_NINES:
        exact = 1 - close_rational(1 - value)
    if 0 < 1 - exact < mpq(10) ** -_MOST_NINES:
        return 1 - rounded(1 - exact, digits)
    if magnitude(exact) >= _MOST_NINES:
        return Number(f"{rounded(exact / mpq(10) ** magnitude(exact), digits).spelling}e{magnitude(exact)}")
    places = max(2, digits - 1 - magnitude(exact))
    while (near := round_half_up(exact, mpq(10) ** -places)) == 1 and exact < 1:
        places += 1
    return decimal_term(near, places)


def round_half_up(value: mpq, unit: mpq) -> mpq:
    return (value / unit + mpq(1, 2)) // 1 * unit


def as_percent(number: Number) -> Expr:
    """The same digits as a percentage: 43% for 0.43."""
    places = max(0, -magnitude(last_place(number)) - 2)
    return Number(f"{decimal_term(number.value * 100, places).spelling}%")


class _LongNumberPrinter(StrPrinter):
    """Python refuses to print an int of over 4,300 digits, and GMP doesn't."""

    def _print_Add(self, total: Any, order: Any = None) -> str:
        return _sum_text(total)

    def _print_Integer(self, number: Any) -> str:
        return str(mpz(number.p))

    def _print_Rational(self, number: Any) -> str:
        return f"{mpz(number.p)}/{mpz(number.q)}"  # an mpq would look for common factors again


@lru_cache(maxsize=8)
def _sum_text(total: Expr) -> str:
    """The rows of a posterior share one long denominator, and putting its terms in order is slow."""
    return str(StrPrinter._print_Add(_LongNumberPrinter(), total))


def exact_text(value: Expr) -> str:
    """An exact value in SymPy's syntax, however long."""
    return str(_LongNumberPrinter().doprint(value))
