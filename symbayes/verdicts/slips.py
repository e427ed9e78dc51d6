"""The known wrong ways to do arithmetic. Those to do probability are in `mistakes.py`."""

from collections.abc import Iterator

from sympy import Expr

from symbayes.proofs.solution import Mistake
from symbayes.terms.expressions import Number, Over, Plus, Times, is_fraction, measures
from symbayes.terms.numbers import decimal_places, decimal_term, rational


def arithmetic_slips(term: Expr) -> Iterator[tuple[Mistake, Expr]]:
    """Each with the number that it makes of the term."""
    if isinstance(term, Plus) and all(map(is_fraction, term.args)):
        top, bottom = (sum(int(part.args[place].value) for part in term.args) for place in (0, 1))
        words = "That adds the denominators too, but fractions are added over a common denominator."
        yield Mistake("denominators added", (words,)), Over(top, bottom)
    if isinstance(term, Times) and all(isinstance(part, Number) for part in term.args):
        product = rational(term.doit())
        for factor, size in ((product * 10, "large"), (product / 10, "small")) if product.denominator > 1 else ():
            mistake = Mistake("misplaced decimal point", (f"That is ten times too {size}.",))
            yield mistake, decimal_term(factor, decimal_places(factor) or 0)


def is_mix_up(formula: Expr) -> bool:
    """Whether a wrong method only takes one probability for another, as can happen when a number is copied."""
    return len(measures(formula)) == 1
