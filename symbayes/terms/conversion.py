"""From Python and SymPy values to terms, events and relations, exactly or not at all."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Integral, Rational
from typing import Any

import sympy
from gmpy2 import mpq, mpz
from sympy import Expr, Symbol
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom

from symbayes.terms.errors import InputError
from symbayes.terms.events import Bar, Comparison, Compound, Event, Named, Negation, Sign, all_of
from symbayes.terms.expressions import (
    FUNCTIONS,
    Call,
    Constant,
    Measure,
    Minus,
    Number,
    Over,
    Plus,
    Power,
    Special,
    Term,
    product_of,
)
from symbayes.terms.givens import Relation
from symbayes.terms.limits import MOST_DIGITS, MOST_FLOAT_DIGITS

_SMALL = 10_000
_SIGNS: dict[str, Sign] = {"==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_SYMPY_SIGNS = {sign: name for name, sign in _SIGNS.items()}
_FUNCTION_NAMES = {function: name for name, function in FUNCTIONS.items()}
_SPECIAL_NAMES = {sympy.factorial: "factorial", sympy.gamma: "Gamma", sympy.erf: "erf"}
_BARE_BOOL = "Python has already turned a comparison into {}: write Eq(X, 3) for X == 3, and Eq(P(A), p) for P(A) == p"


class MeasureSymbol(Symbol):
    """A probability, odds or count as an ordinary SymPy symbol. `P(A, B)` and `P(B, A)` become the same one."""

    __slots__ = ("measure",)
    measure: Measure

    def __new__(cls, measure: Measure) -> Any:
        in_order = measure.about(_in_order(measure.event), _in_order(measure.given))
        symbol = Symbol.__xnew__(cls, str(in_order))
        symbol.measure = measure
        return symbol

    def __getnewargs_ex__(self) -> tuple[tuple[Measure], dict[str, object]]:
        return (self.measure,), {}

    def _eval_subs(self, old: Expr, new: Expr) -> Expr | None:
        return new if self._is_spelled(old) else None

    def _xreplace(self, rule: Any) -> tuple[Expr, bool]:
        """`diff` and `lambdify` look for their variable with this, and it may be the term that we came from."""
        if self in rule:
            return rule[self], True
        olds = rule if isinstance(rule, dict) else ()  # SymPy also passes rules that can't be listed
        return next(((rule[old], True) for old in olds if self._is_spelled(old)), (self, False))

    def _is_spelled(self, other: object) -> bool:
        return isinstance(other, Measure | MeasureSymbol) and other.doit() == self

    def _latex(self, printer: object, exp: str | None = None) -> str:
        return self.measure._latex(printer) + (f"^{{{exp}}}" if exp else "")


def _in_order(event: Event) -> Event:
    if isinstance(event, Compound):
        return replace(event, events=tuple(sorted(map(_in_order, event.events), key=repr)))
    return Negation(_in_order(event.event)) if isinstance(event, Negation) else event


def as_term(value: object) -> Expr:
    """The term for a number or a SymPy expression. A float means the decimal that Python prints for it."""
    if type(value) is mpq or type(value) is Fraction:
        return fraction_term(value)
    if isinstance(value, Term):
        return value
    if isinstance(value, Symbol):
        return value.measure if isinstance(value, MeasureSymbol) else value
    if isinstance(value, bool | BooleanAtom):
        raise InputError(_BARE_BOOL.format(value))
    if isinstance(value, float | sympy.Float):
        return _from_float(value)
    if isinstance(value, Decimal):
        return _from_decimal(value)
    if isinstance(value, Integral):
        return fraction_term(mpq(int(value)))
    if isinstance(value, Rational):
        return fraction_term(mpq(int(value.numerator), int(value.denominator)))
    if isinstance(value, Expr):
        return _from_sympy(value)
    if isinstance(value, Event | Bar):
        raise InputError("an event is not a number: put it inside P(…)")
    raise InputError(f"{value!r} is not a number or an expression")


def fraction_term(value: mpq) -> Expr:
    """A whole number, or a fraction in lowest terms."""
    top, bottom = value.numerator, value.denominator
    if top < 0:
        return Minus(fraction_term(-value))
    number = _small_number if top < _SMALL and bottom < _SMALL else _whole_number
    return number(top) if bottom == 1 else Expr.__new__(Over, number(top), number(bottom))


def _whole_number(value: mpz) -> Expr:
    return Number(mpz(value).digits())


_small_number = cache(_whole_number)


def _from_float(value: Any) -> Expr:
    wider_than_a_float = isinstance(value, sympy.Float) and value._prec > 53
    written = str(value).rstrip("0") if wider_than_a_float and "e" not in str(value) else None
    decimal = Decimal(written or (str(value) if wider_than_a_float else repr(float(value))))
    if decimal.is_finite() and len("".join(map(str, decimal.as_tuple().digits)).strip("0")) > MOST_FLOAT_DIGITS:
        near = sympy.Rational(str(decimal)).limit_denominator(10**6)
        is_that_fraction = near != 0 and abs(sympy.Rational(str(decimal)) / near - 1) < 1e-13
        spelling = f'"{near}" or Fraction({near.p}, {near.q})' if is_that_fraction else '"1/3" or "sqrt(2)/2"'
        raise InputError(f"the float {decimal} has already been rounded: write the number exactly, such as {spelling}")
    return _from_decimal(decimal.normalize())


def _from_decimal(value: Decimal) -> Expr:
    if not value.is_finite() or abs(value.adjusted()) > MOST_DIGITS:
        raise InputError(f"{value} is not a finite number of at most {MOST_DIGITS:,} digits")
    number = Number(format(value.copy_abs(), "e" if value.adjusted() < -6 else "f"))
    return Minus(number) if value < 0 else number


def _from_sympy(expression: Expr) -> Expr:
    if expression.is_Add:
        terms = [as_term(term) for term in expression.as_ordered_terms()]
        terms.sort(key=lambda term: isinstance(term, Minus))  # 1 − p, not −p + 1
        return Plus(*terms)
    if expression.is_Mul and expression.as_coeff_Mul()[0].is_negative:
        coefficient, rest = expression.as_coeff_Mul()
        return Minus(sympy.Mul(-coefficient, rest, evaluate=False) if coefficient != -1 else rest)
    if expression.is_Mul or (expression.is_Pow and expression.exp.is_negative):
        return _from_product(expression)
    if expression.is_Pow:
        return Call("sqrt", expression.base) if expression.exp == sympy.S.Half else Power(*expression.args)
    if expression is sympy.E:
        return Call("exp", 1)
    if expression.func in _FUNCTION_NAMES:
        return Call(_FUNCTION_NAMES[expression.func], *expression.args)
    if expression.func in _SPECIAL_NAMES:
        return Special(_SPECIAL_NAMES[expression.func], *expression.args)
    if isinstance(expression, sympy.Heaviside) and expression.args[1] == 1:
        number, rest = expression.args[0].as_coeff_Add()
        return Special("at_least", rest, -number)
    if (
        expression.is_number
        and expression.is_real is not False
        and expression is not sympy.nan
        and not expression.has(sympy.Float)
    ):
        return Constant(expression)
    raise InputError(f"{expression} is not an exact real number, or arithmetic with {', '.join(FUNCTIONS)}")


def _from_product(product: Expr) -> Expr:
    above: list[Expr] = []
    below: list[Expr] = []
    for factor in (part for outer in product.as_ordered_factors() for part in sympy.Mul.make_args(outer)):
        if factor.is_Rational:
            above.append(sympy.Integer(factor.p))
            below.append(sympy.Integer(factor.q))
        elif factor.is_Pow and factor.exp.is_negative:
            below.append(factor.base if factor.exp == -1 else sympy.Pow(factor.base, -factor.exp))
        else:
            above.append(factor)
    top, bottom = ([as_term(part) for part in parts if part is not sympy.S.One] for parts in (above, below))
    return Over(product_of(*top), product_of(*bottom)) if bottom else product_of(*top)


def as_event(value: object) -> Event:
    """The event for one of ours, or for SymPy comparisons joined by `&` and `~`."""
    if isinstance(value, Event):
        return value
    if isinstance(value, Relational):
        return Comparison(as_term(value.lhs), _SIGNS[value.rel_op], as_term(value.rhs))
    if isinstance(value, sympy.And):
        return all_of(*map(as_event, value.args))
    if isinstance(value, sympy.Not):
        return Negation(as_event(value.args[0]))
    if isinstance(value, sympy.Or):
        # SymPy has sorted the two sides, so nothing tells a bar from an "or" any more.
        raise InputError("between two comparisons, | has two readings: write P(A, given=B), or union(A, B)")
    if isinstance(value, bool | BooleanAtom):
        raise InputError(_BARE_BOOL.format(value))
    if isinstance(value, Bar):
        raise InputError("the bar stands once, directly inside P(…); for or, write union(A, B)")
    raise InputError(f'{value!r} is not an event: make events with events("A B")')


def as_condition(value: object) -> Event:
    """After the bar, a symbol stands for a parameter's having that value: P(H | b)."""
    return Named(value.name) if isinstance(value, Symbol) else as_event(value)


def as_relation(value: object) -> Relation:
    if isinstance(value, Relation):
        return value
    if isinstance(value, Relational):
        return Relation(as_term(value.lhs), _SIGNS[value.rel_op], as_term(value.rhs))
    if isinstance(value, bool | BooleanAtom):
        raise InputError(_BARE_BOOL.format(value))
    raise InputError(f"{value!r} is not an equation or an inequality")


def sympy_relation(relation: Relation) -> Relational:
    """The relation as SymPy's `Eq`, `Lt` and so on, with our terms for its sides."""
    kind = Relational.ValidRelationOperator[_SYMPY_SIGNS[relation.sign]]
    return kind(relation.left, relation.right, evaluate=False)
