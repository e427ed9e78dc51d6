"""From a sum or an integral that is written out, down to its value."""

from __future__ import annotations

from contextlib import suppress

import sympy
from sympy import Expr

from symbayes.core.theory import Fact
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.engine import Updating
from symbayes.inference.updating.finishing import has_a_long_sum
from symbayes.inference.updating.finite import Finite
from symbayes.inference.values import is_small
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, Stuck, rewritten
from symbayes.proofs.simplifying import work_out
from symbayes.proofs.solution import Phrase
from symbayes.proofs.telling import Telling
from symbayes.proofs.updating.vouching import is_refuted
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.expressions import Over, Plus, Special, measures, subterms
from symbayes.terms.givens import Relation
from symbayes.terms.numbers import decimal_places, rational, rounded

_MOST_NODES_TO_REPEAT = 45
_MOST_NODES_TO_WORK_THROUGH = 120
_DIGITS_OF_A_LONG_SUM = 6
_MOST_TERMS_TO_SHOW = 12
_LONGEST_DENOMINATOR_TO_SHOW = 10**12


class Concluding:
    def __init__(self, telling: Telling, inference: Updating) -> None:
        self.telling, self.theory, self.inference = telling, telling.theory, inference
        listed = (getattr(each, "values", None) for each in inference.experiment.parameters.values())
        values = (value for some in listed if isinstance(some, tuple) for value in some)
        self._likes_decimals = telling.known.has_decimals or (
            telling.known.style.numbers != "fractions" and any(map(arithmetic.has_decimals, values))
        )

    def written(self, value: Expr) -> Expr:
        return self.all_written([value])[0]

    def all_written(self, values: list[Expr]) -> list[Expr]:
        """In decimals if the problem is, and if each of them has a short one."""
        as_decimals = self._likes_decimals and all(
            value.is_Rational and value.q < _LONGEST_DENOMINATOR_TO_SHOW and decimal_places(rational(value)) is not None
            for value in values
        )
        return [arithmetic.written(value, as_decimals) for value in values]

    def work_through(self, calculation: Calculation, value: Expr, why: Phrase) -> None:
        """Line by line while the lines are short, and otherwise in one step."""
        if isinstance(self.inference.space, Finite) and value.is_Rational:
            self._multiply_out(calculation)
        if _size(calculation.term) <= _MOST_NODES_TO_REPEAT or not self.inference.experiment.parameters:
            if not _has_an_integral(calculation.term):
                self.telling.substitute(calculation)
            if arithmetic.is_rational(calculation.term) and _size(calculation.term) <= _MOST_NODES_TO_WORK_THROUGH:
                work_out(calculation)
                self.theory.deduce(Relation(calculation.term, "=", as_term(value)))
                return
        self.leap(calculation, value, why)

    def _multiply_out(self, calculation: Calculation) -> None:
        """Each term of a short sum over the hypotheses becomes one number."""
        total, divisors = calculation.term, list[Expr]()
        while isinstance(total, Over):
            total, divisors = total.args[0], [total.args[1], *divisors]
        if not isinstance(total, Plus) or len(total.args) > _MOST_TERMS_TO_SHOW or all(map(_is_simple, total.args)):
            return
        total, facts = self._filled(total)
        if not arithmetic.is_rational(total):
            return
        values = [part.doit() for part in total.args]
        if max(value.q for value in values) < _LONGEST_DENOMINATOR_TO_SHOW:
            shorter = Plus(*self.all_written(values))
            for divisor in divisors:
                shorter = Over(shorter, divisor)
            calculation.to(shorter, "substitute, multiply" if facts else "multiply", facts)
            self.telling.substitute(calculation)
            work_out(calculation)

    def leap(self, calculation: Calculation, value: Expr, why: Phrase) -> None:
        """Where the core has no way to the value, the library that found it vouches, after a check of its own."""
        filled, facts = self._filled(calculation.term)
        has_an_integral = _has_an_integral(filled)
        why = ("integrate",) if has_an_integral and why == ("work out",) else why
        why = ("substitute, ", *why) if facts and calculation.steps else why
        is_in_reach = value.is_number or is_small(value)  # high powers of sums would be multiplied out
        if is_in_reach and is_told_exactly(value) and not has_an_integral and not measures(filled):
            with suppress(DerivationError, TooLargeError):
                calculation.to(self.written(value), why, facts)
                return
        self.require_confirmed(calculation.start, filled, value)
        if is_told_exactly(value):
            claim = Relation(calculation.start, "=", self.written(value))
        else:
            claim = Relation(calculation.start, "≈", _rounded(value))
        calculation.reach(self.theory.vouch(claim, self._library(value)), why)

    def _library(self, value: Expr) -> str:
        if value.has(sympy.Float):
            return "mpmath"
        return "gmpy2" if value.is_Rational and not isinstance(self.inference.space, Continuum) else "SymPy"

    def require_confirmed(self, start: Expr, term: Expr, value: Expr) -> None:
        if is_refuted(self.inference, start, term, value):
            raise Stuck(f"a second way to {start} gives another value")

    def _filled(self, term: Expr) -> tuple[Expr, list[Fact]]:
        """With the known values put in, and the facts that give them."""
        facts: list[Fact] = []
        while new := [fact for fact in dict.fromkeys(self.telling.values_in(term)) if fact not in facts]:
            term, facts = rewritten(self.theory, term, new), [*facts, *new]
        return term, facts


def is_told_exactly(value: Expr) -> bool:
    """A sum of dozens of exponentials is exact in the result, but says nothing to a reader, so the steps round it."""
    return not value.has(sympy.Float) and not (has_a_long_sum(value) and value.is_number)


def _size(term: Expr) -> int:
    return sum(1 for _ in subterms(term))


def _is_simple(term: Expr) -> bool:
    return arithmetic.is_plain(term) or bool(measures(term) and _size(term) <= 2)


def _has_an_integral(term: Expr) -> bool:
    return any(isinstance(part, Special) and part.function == "integral" for part in subterms(term))


def _rounded(value: Expr) -> Expr:
    return arithmetic.with_every_digit(value) if value.has(sympy.Float) else rounded(value, _DIGITS_OF_A_LONG_SUM)
