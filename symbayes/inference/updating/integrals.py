"""Exact integrals of the shapes that priors and likelihoods have."""

from __future__ import annotations

from collections.abc import Callable

import sympy
from gmpy2 import comb, mpq, mpz
from sympy import Expr, S, Symbol, oo

from symbayes.inference.updating.forms import Shape, shape_of, smooth_pieces
from symbayes.inference.updating.quadrature import numeric_integral
from symbayes.inference.values import is_small, is_zero
from symbayes.terms.errors import TooLargeError
from symbayes.terms.limits import MOST_DIGITS
from symbayes.terms.numbers import DIGITS_IN_A_BIT, is_real_number, rational, sympy_number
from symbayes.terms.ranges import crossings, inside

_HIGHEST_DEGREE = 5000
_HIGHEST_DEGREE_TERM_BY_TERM = 60
_HIGHEST_RATIONAL_DEGREE = 6
_HIGHEST_ORDER_OF_A_NAMED_FUNCTION = 400  # beyond it, mpmath's series for them don't converge
_FAR_TAIL = 4


class Diverges(ZeroDivisionError):
    """An integral is infinite, and so what rests on it is undefined."""


def integral(body: Expr, x: Symbol, low: Expr, high: Expr) -> Expr:
    """Exact where it can be, and otherwise with a Float in it."""
    parts = []
    for piece, start, end in smooth_pieces(body, x, low, high):
        exact = _exact(piece, x, start, end)
        parts.append(_numeric(piece, x, start, end) if exact is None else exact)
    if not (total := sympy.Add(*parts)).is_Rational and total.has(oo, -oo, sympy.zoo, sympy.nan):
        raise Diverges
    return total


def _numeric(body: Expr, x: Symbol, low: Expr, high: Expr) -> Expr:
    try:
        return numeric_integral(body, x, low, high)
    except TooLargeError:
        # No number of digits shows that an area is 0, but symmetry does, if each half is finite.
        if low == -high and is_small(body) and is_zero(body + body.xreplace({x: -x})):
            numeric_integral(body, x, S.Zero, high)
            return S.Zero
        raise


def _exact(body: Expr, x: Symbol, low: Expr, high: Expr) -> Expr | None:
    if body == 0:
        return S.Zero
    shape = shape_of(body, x)
    if (value := _kernel(shape, low, high)) is not None:
        return shape.constant * value
    if body.is_polynomial(x) and low.is_finite and high.is_finite and _degree(body, x) <= _HIGHEST_DEGREE:
        primitive = sympy.poly(body / shape.constant, x).integrate()
        return shape.constant * (primitive.eval(high) - primitive.eval(low))
    if (value := _term_by_term(body, shape, low, high)) is not None:
        return value
    return _rational(body, x, low, high)


def _degree(body: Expr, x: Symbol) -> int:
    return int(sum(abs(power.exp) for power in body.atoms(sympy.Pow) if power.exp.is_Integer and power.has(x)))


def _term_by_term(body: Expr, shape: Shape, low: Expr, high: Expr) -> Expr | None:
    x, rest = shape.x, shape.rest
    terms = rest if rest.is_Add else _multiplied_out(rest, x)
    if not terms.is_Add:
        return None
    values = []
    for term in terms.args:
        value = _exact(body / rest * term, x, low, high)
        if value is None or value.has(oo, -oo, sympy.zoo):  # infinite terms may still add up to a finite whole
            return None
        values.append(value)
    return sympy.Add(*values)


def _multiplied_out(factors: Expr, x: Symbol) -> Expr:
    """Unless they divide by a sum, or raise one to a high power."""
    powers = [power.exp for power in factors.atoms(sympy.Pow) if power.base.is_Add and power.has(x)]
    if all(power.is_Integer and power > 0 for power in powers) and sum(powers) <= _HIGHEST_DEGREE_TERM_BY_TERM:
        return sympy.expand(factors, power_exp=False, power_base=False)
    return factors


def _kernel(shape: Shape, low: Expr, high: Expr) -> Expr | None:
    """Without the shape's constant."""
    a, b, coefficients = shape.a + 1, shape.b + 1, shape.coefficients
    is_a_bell = len(coefficients) == 3 and coefficients[2].is_negative and b == 1
    if is_a_bell and isinstance(shape.rest, sympy.erf) and (low, high, a) == (-oo, oo, 1):
        return _bell_times_erf(shape)
    if shape.rest != 1 or not (is_real_number(a) and is_real_number(b)):
        return None
    if is_a_bell and a.is_Integer and 0 < a <= _HIGHEST_DEGREE_TERM_BY_TERM:
        return _bell(shape, low, high)
    if len(coefficients) == 1 and b == 1:
        return _scaled(_power(a, low, high), coefficients[0])
    if len(coefficients) == 1 and low >= 0 and high <= 1:
        return _scaled(_beta(a, b, low, high), coefficients[0])
    if len(coefficients) == 2 and b == 1 and coefficients[1].is_comparable:
        return _scaled(_gamma(a, -coefficients[1], low, high), coefficients[0])
    return None


def _scaled(value: Expr | None, logarithm: Expr) -> Expr | None:
    return None if value is None else sympy.exp(logarithm) * value


def _power(a: Expr, low: Expr, high: Expr) -> Expr:
    """Of x^(a − 1)."""
    if a <= 0 and low <= 0 <= high:
        return oo
    return sympy.log(high / low) if a == 0 else (high**a - low**a) / a


def _beta(a: Expr, b: Expr, low: Expr, high: Expr) -> Expr | None:
    """Of x^(a − 1) (1 − x)^(b − 1)."""
    if (a <= 0 and low == 0) or (b <= 0 and high == 1):
        return oo
    if a <= 0 or b <= 0:
        return None
    if high == 1 and low != 0:
        return _beta_up_to(b, a, 1 - low)  # a thin tail is then no difference of near numbers
    upper, lower = _beta_up_to(a, b, high), _beta_up_to(a, b, low)
    return None if upper is None or lower is None else upper - lower


def _beta_up_to(a: Expr, b: Expr, end: Expr) -> Expr | None:
    """For whole a and b it is a tail of a binomial law."""
    if end == 0:
        return S.Zero
    if a.is_Integer and b.is_Integer and end.is_Rational:
        k, n, top, bottom = int(a), int(a + b) - 1, mpz(end.p), mpz(end.q)
        ways = comb(n, k)
        if end == 1:
            return sympy_number(mpq(1, k * ways))
        if n * (bottom.bit_length() - 1) * DIGITS_IN_A_BIT <= MOST_DIGITS:
            first = mpq(top**k * (bottom - top) ** (n - k), k * bottom**n)
            return sympy_number(first * _series(lambda j: ((n - j) * top, (j + 1) * (bottom - top)), k, n))
    if end == 1:
        return sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b)
    return sympy.betainc(a, b, 0, end) if a + b <= _HIGHEST_ORDER_OF_A_NAMED_FUNCTION else None


def _gamma(a: Expr, rate: Expr, low: Expr, high: Expr) -> Expr | None:
    """Of x^(a − 1) exp(−rate x)."""
    is_whole = a.is_Integer and a > 0
    if not is_whole and (low < 0 or rate < 0):
        return None
    if (a <= 0 and low == 0) or (high if rate < 0 else low).is_infinite:
        return oo
    start, end = _gamma_from(a, rate * low), _gamma_from(a, rate * high)
    return None if start is None or end is None else (start - end) / rate**a


def _gamma_from(a: Expr, start: Expr) -> Expr | None:
    """For a whole a it is the head of a Poisson law."""
    if start == 0 or start.is_infinite:
        return sympy.gamma(a) if start == 0 else S.Zero
    if a.is_Integer and 0 < a <= 10 * _HIGHEST_DEGREE and start.is_Rational:
        top, bottom = rational(start).numerator, rational(start).denominator
        head = _series(lambda j: (top, (j + 1) * bottom), 0, int(a) - 1)
        return sympy.gamma(a) * sympy_number(head) * sympy.exp(-start)
    return sympy.uppergamma(a, start) if abs(a) <= _HIGHEST_ORDER_OF_A_NAMED_FUNCTION else None


def _series(ratio: Callable[[int], tuple[mpz, mpz]], first: int, last: int) -> mpq:
    """1 + r(first) + r(first) r(first + 1) + ⋯, up to r(last − 1). By halves, so that long numbers meet seldom."""

    def run(start: int, end: int) -> tuple[mpz, mpz, mpz]:
        """The product of the tops, that of the bottoms, and the sum times the latter."""
        if end - start == 1:
            top, bottom = ratio(start)
            return top, bottom, top
        middle = (start + end) // 2
        (top, bottom, total), (later_top, later_bottom, later_total) = run(start, middle), run(middle, end)
        return top * later_top, bottom * later_bottom, total * later_bottom + top * later_total

    if first == last:
        return mpq(1)
    _, bottom, total = run(first, last)
    return mpq(bottom + total, bottom)


def _bell(shape: Shape, low: Expr, high: Expr) -> Expr:
    """Of x^a times the exponential of a quadratic, by parts."""
    mean, variance = shape.bell

    def edge(end: Expr, power: int) -> Expr:
        return end**power * sympy.exp(-((end - mean) ** 2) / (2 * variance)) if end.is_finite else S.Zero

    start, end = (each if each.is_infinite else (each - mean) / sympy.sqrt(2 * variance) for each in (low, high))
    moments = [S.Zero, sympy.sqrt(sympy.pi * variance / 2) * (_erf(end) - _erf(start))]
    for power in range(shape.a):
        moments.append(mean * moments[-1] + variance * (power * moments[-2] - edge(high, power) + edge(low, power)))
    return sympy.exp(shape.coefficients[0] + mean**2 / (2 * variance)) * moments[-1]


def _erf(point: Expr) -> Expr:
    """Far out it is told by erfc, so that the 1 cancels exactly and a thin tail keeps its digits."""
    if point.is_comparable and abs(point) > _FAR_TAIL:
        return sympy.sign(point) * (1 - sympy.erfc(abs(point)))
    return sympy.erf(point)


def _bell_times_erf(shape: Shape) -> Expr | None:
    line = shape.rest.args[0]
    if (slope := line.diff(shape.x)).has(shape.x):
        return None
    mean, variance = shape.bell
    widened = sympy.simplify(line.subs(shape.x, mean) / sympy.sqrt(1 + 2 * slope**2 * variance))
    return _bell(shape, -oo, oo) * _erf(widened)


def _rational(body: Expr, x: Symbol, low: Expr, high: Expr) -> Expr | None:
    if not body.is_rational_function(x) or _degree(body, x) > _HIGHEST_RATIONAL_DEGREE or body.free_symbols != {x}:
        return None
    if any(low <= pole <= high for pole in crossings(sympy.denom(sympy.cancel(body)), x)):
        return oo
    primitive = sympy.integrate(sympy.apart(body, x), x)
    if primitive.has(sympy.RootSum, sympy.Integral) or sympy.cancel(primitive.diff(x) - body) != 0:
        return None
    point = inside(low, high)
    primitive = primitive.replace(sympy.log, lambda inner: sympy.log(sympy.sign(inner.subs(x, point)) * inner))
    return sympy.limit(primitive, x, high, "-") - sympy.limit(primitive, x, low, "+")
