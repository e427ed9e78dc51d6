"""Exact values: GMP's rationals while they last, and SymPy's expressions where there are symbols or roots."""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Any, TypeAlias

import sympy
from gmpy2 import mpq
from sympy import Expr

from symbayes.terms.expressions import Measure, Minus, Over, Plus, Times, plain_number
from symbayes.terms.numbers import rational, rational_result, sympy_number

Value: TypeAlias = Any

_MOST_SYMBOLS_TO_EXPAND = 10
_MOST_OPERATIONS_TO_EXPAND = 400
_HIGHEST_DEGREE_TO_EXPAND = 40


class Undetermined(Exception):
    """This way of computing the value needs something that isn't given."""


def _unmeasured(measure: Measure) -> Value:
    raise Undetermined


def value_of(term: Expr, measured: Callable[[Measure], Value] = _unmeasured) -> Value:
    """Raises ZeroDivisionError where the term has no value."""
    if (number := plain_number(term)) is not None:
        return number
    kind = type(term)
    if isinstance(term, Measure):
        return measured(term)
    if not term.args:
        return term.doit()
    parts = [value_of(part, measured) for part in term.args]
    if kind is Plus or kind is Times:
        return reduce(add if kind is Plus else mul, parts)
    if kind is Minus:
        return -parts[0]
    if kind is Over:
        return quotient(*parts)
    are_rational = not any(isinstance(part, Expr) for part in parts)
    if are_rational and (number := rational_result(term.function, parts)) is not None:
        return number
    value = term._evaluated(*map(sympy_number, parts))
    if value.has(sympy.zoo, sympy.nan) or value.is_real is False:
        raise ZeroDivisionError
    return rational(value) if value.is_Rational else value


def quotient(top: Value, bottom: Value) -> Value:
    if is_zero(bottom):
        raise ZeroDivisionError
    return top / bottom


def is_zero(value: Value) -> bool:
    if not isinstance(value, Expr):
        return not value
    # Nearly everything that isn't zero shows it at one point, without being multiplied out.
    point = {
        symbol: sympy.Rational(7 + 4 * k, 97 + 6 * k) for k, symbol in enumerate(sorted(value.free_symbols, key=str))
    }
    return not value.xreplace(point).is_nonzero and bool(sympy.simplify(value) == 0)


def is_small(value: Expr) -> bool:
    """Whether it is quick to multiply out."""
    degrees = [abs(power.exp) for power in value.atoms(sympy.Pow) if power.exp.is_Number and not power.base.is_Atom]
    # To SymPy's polynomials, exp(3000 x) is exp(x) to the power 3000.
    degrees += [abs(n.p) for power in value.atoms(sympy.exp) if power.free_symbols for n in power.atoms(sympy.Rational)]
    is_short = len(value.free_symbols) <= _MOST_SYMBOLS_TO_EXPAND and value.count_ops() <= _MOST_OPERATIONS_TO_EXPAND
    return is_short and sum(degrees) <= _HIGHEST_DEGREE_TO_EXPAND and not value.has(sympy.Heaviside, sympy.Integral)


def tidied(value: Value) -> Expr:
    """The value in SymPy, in the shortest of the usual forms."""
    value = sympy_number(value)
    if value.is_Atom or not is_small(value):
        return value
    if value.is_number:
        return min(sympy.expand(sympy.radsimp(value)), value, key=sympy.count_ops)
    top, bottom = sympy.fraction(sympy.cancel(value))
    if bottom.xreplace(dict.fromkeys(bottom.free_symbols, sympy.S.Half)).is_negative:
        top, bottom = -top, -bottom
    forms = [top / bottom, sympy.factor(top) / bottom, sympy.factor(value)]
    above, below = sympy.fraction(value)
    if above.as_numer_denom()[1] == below.as_numer_denom()[1] == 1 and sympy.cancel(below / bottom).is_number:
        forms.insert(0, above / below)  # in lowest terms already, and it shows where it came from
    return min(forms, key=sympy.count_ops)


def as_rational(value: Value) -> mpq | None:
    return value if not isinstance(value, Expr) else rational(value) if value.is_Rational else None
