"""The end of a calculation: the arithmetic, or where there are symbols, the algebra."""

import sympy
from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.core.theory import Fact
from symbayes.inference.values import is_small, is_zero, tidied
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, step
from symbayes.proofs.solution import Step
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError
from symbayes.terms.expressions import ONE, Call, Number, Plus, Probability, is_fraction, rebuilt, subterms
from symbayes.terms.givens import Relation
from symbayes.terms.numbers import LEAST_SIGNIFICANT_DIGITS, as_percent, rounded, significant_digits
from symbayes.terms.style import Style

_MOST_DIGITS_LEFT_UNROUNDED = 5
_MOST_DIGITS_TO_CONVERT = 3


def work_out(calculation: Calculation, in_lowest_terms: bool = True) -> None:
    if arithmetic.is_rational(calculation.term):
        for line, why in arithmetic.worked_out(calculation.term):
            if in_lowest_terms or why != "reduce" or not is_fraction(line):
                calculation.to(line, why)
    elif is_simpler(simpler := _simplified(calculation.term), calculation.term):
        simplify_to(calculation, simpler)


def is_simpler(new: Expr, old: Expr) -> bool:
    """Shorter, or as short and with fewer repeats. The same terms in another order don't count."""

    def weight(term: Expr) -> tuple[int, int]:
        parts = list(subterms(term))
        return len(parts), sum(bool(part.is_Symbol) for part in parts)

    return weight(new) < weight(old)


def _simplified(term: Expr) -> Expr:
    """In SymPy's shortest form, with decimals where the term has them."""
    value = tidied(term.doit())
    if arithmetic.has_decimals(term) and value.is_polynomial() and is_small(value):
        return arithmetic.in_decimals(sympy.expand(value) if len(value.free_symbols) <= 2 else value)
    return as_term(value)


def collect_powers(calculation: Calculation) -> None:
    """Gathers the powers in a long product. Factorials and the like stay as they are, and nothing is multiplied out."""
    kept: dict[Expr, Expr] = {}

    def keep(part: Expr) -> Expr | None:
        is_kept = isinstance(part, Plus) or (isinstance(part, Call) and part.function != "exp")
        return kept.setdefault(part, sympy.Dummy(positive=True)) if is_kept else None

    gathered = as_term(sympy.powsimp(rebuilt(calculation.term, keep).doit(), combine="exp"))
    gathered = rebuilt(gathered, {dummy: part for part, dummy in kept.items()}.get)
    if is_simpler(gathered, calculation.term):
        simplify_to(calculation, gathered, "collect the powers")


def simplify_to(calculation: Calculation, term: Expr, why: str = "simplify") -> None:
    """The core knows no laws of roots and logarithms, so there SymPy vouches for the step."""
    try:
        calculation.to(term, why)
    except DerivationError:
        if not is_zero(calculation.term.doit() - term.doit()):
            raise
        claim = Relation(calculation.start, "=", term)
        calculation.reach(calculation.theory.vouch(claim, "SymPy", [calculation.fact]), why)


def in_style(value: Expr, style: Style, is_probability: bool) -> Expr:
    """A value in the style's kind of number, rounded to its digits unless it is short."""
    exact = arithmetic.written(value, as_decimal=style.numbers != "fractions")
    is_short = isinstance(exact, Number) and significant_digits(exact) <= (style.digits or _MOST_DIGITS_LEFT_UNROUNDED)
    is_exact = is_short or (style.numbers == "fractions" and value.is_Rational)
    number = exact if is_exact else rounded(value, style.digits or LEAST_SIGNIFICANT_DIGITS)
    return (
        as_percent(number) if style.numbers == "percent" and is_probability and isinstance(number, Number) else number
    )


def _restyled(fact: Fact, style: Style) -> list[Step]:
    """The line that gives a result the style's kind of number and its digits, if it lacks them."""
    quantity, shown = fact.statement.left, fact.statement.right
    number = in_style(shown.doit(), style, isinstance(quantity, Probability))
    if number.doit() != shown.doit():
        return [step(fact.theory.approximate(fact, number), "round", fact)]
    if number == shown or style.numbers is None:
        return []
    restated = fact.theory.deduce(Relation(quantity, "=", number), [(ONE, fact)])
    return [step(restated, "the same number", fact)]


def rounding_if_long(fact: Fact, style: Style | None) -> list[Step]:
    """A page doesn't spell out a long number, so a side calculation that ends in one is rounded too."""
    return rounding(fact, style) if arithmetic.is_long(fact.statement.right) else []


def rounding(fact: Fact, style: Style | None = None) -> list[Step]:
    """The line with ≈, unless the value is a short decimal already."""
    shown = fact.statement.right
    if style and (style.numbers or style.digits) and is_numeric(shown):
        return _restyled(fact, style)
    is_short = isinstance(shown, Number) and significant_digits(shown) <= _MOST_DIGITS_LEFT_UNROUNDED
    if is_short or not is_numeric(shown):
        return []
    exact = arithmetic.written(shown.doit(), as_decimal=True)
    near = rounded(shown.doit())
    if near.doit() == shown.doit() or (
        isinstance(exact, Number) and significant_digits(exact) <= _MOST_DIGITS_TO_CONVERT
    ):
        return []
    return [step(fact.theory.approximate(fact, near), "round", fact)]
