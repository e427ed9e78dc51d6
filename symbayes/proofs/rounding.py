"""The last line of a calculation: its value rounded, or in the kind of number that the style asks for."""

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.core.theory import Fact
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import step
from symbayes.proofs.solution import Step
from symbayes.terms.expressions import ONE, Number, Probability
from symbayes.terms.givens import Relation
from symbayes.terms.numbers import LEAST_SIGNIFICANT_DIGITS, as_percent, rounded, significant_digits
from symbayes.terms.style import Style

_MOST_DIGITS_LEFT_UNROUNDED = 5
_MOST_DIGITS_TO_CONVERT = 3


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
