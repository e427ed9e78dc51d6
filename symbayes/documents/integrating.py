"""Definite integrals, worked out before a side is compared."""

from contextlib import suppress

import sympy
from sympy import Expr, Symbol

from symbayes.documents.amounts import MOST_DIGITS, is_short
from symbayes.documents.corrections import plainly
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import SymbayesError
from symbayes.terms.expressions import Constant, Number, Special, measures, rebuilt, subterms
from symbayes.terms.priors import at

_MOST_PARTS = 250
_A_POINT = Number("0.7")
_PI = Symbol("π")


def integrated(term: Expr) -> Expr:
    """The term with a number for each integral, or else a symbol that stands for it."""
    return rebuilt(term, lambda part: _value(part) if _is_an_integral(part) else None)


def is_inexact(term: Expr | None) -> bool:
    """Whether an integral in it was found by quadrature."""
    parts = () if term is None else subterms(term)
    return any(isinstance(part, Constant) and part.expression.has(sympy.Float) for part in parts)


def _is_an_integral(term: Expr) -> bool:
    return isinstance(term, Special) and term.function == "integral"


def _without_exp(term: Expr) -> Expr:
    """A bell curve is next to nothing at most points, and its integral is no harder for that."""
    return rebuilt(term, lambda part: _without_exp(part.args[0]) if getattr(part, "function", "") == "exp" else None)


def _is_moderate(value: Expr) -> bool:
    size = abs(sympy.N(value))
    return bool(value.is_real and (size == 0 or abs(sympy.log(size)) < MOST_DIGITS))


def _value(term: Special) -> Expr:
    from symbayes.inference.updating.integrals import integral  # slow to load, and few documents need it
    from symbayes.inference.updating.quadrature import numeric_integral

    body, variable, low, high = term.args
    inner = [part for each in term.args for part in subterms(each)]
    is_plain = len(inner) <= _MOST_PARTS and not measures(term) and not any(map(_is_an_integral, inner))
    is_closed = body.free_symbols <= {variable, _PI} and not low.free_symbols | high.free_symbols
    if is_plain and is_closed and all(map(is_short, (_without_exp(at(body, {variable: _A_POINT})), low, high))):
        with suppress(SymbayesError, ArithmeticError, TypeError, ValueError):  # SymPy's, where a value isn't real
            x = sympy.Dummy(real=True)
            formula = body.doit().xreplace({_PI: sympy.pi, variable: x})
            sums = (each.base for each in formula.atoms(sympy.Pow) if each.exp.is_negative and each.base.is_Add)
            method = numeric_integral if any(each.diff(x).has(x) for each in sums) else integral  # roots take for ever
            if low.doit() < high.doit() and _is_moderate(value := method(formula, x, low.doit(), high.doit())):
                return as_term(value) if value.is_Rational else Constant(value)
    return Symbol(f"({plainly(term)})")
