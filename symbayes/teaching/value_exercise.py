"""Practising `find`: any true line is a step, and the exercise ends in a value with nothing left to work out."""

from collections.abc import Sequence
from contextlib import suppress

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.proofs.arithmetic import unsigned
from symbayes.proofs.simplifying import is_simpler
from symbayes.proofs.solution import Step
from symbayes.solving.problem import Problem
from symbayes.teaching.exercise import Exercise, Feedback
from symbayes.teaching.steps import restated_for, steps_to
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError
from symbayes.terms.events import Sign
from symbayes.terms.expressions import Number, measures
from symbayes.terms.givens import Find, Relation
from symbayes.terms.numbers import LEAST_SIGNIFICANT_DIGITS, significant_digits
from symbayes.verdicts.claims import as_exact, judge_number


class ValueExercise(Exercise):
    def __init__(self, problem: Problem, inference: Inference, question: Find) -> None:
        super().__init__(problem, inference, question, steps_to(inference, question.term))
        self.asked = question.term

    def _continued(self, term: Expr) -> Expr:
        """A side calculation goes on until it has reached its value, or the student goes back to the question."""
        last = self.lines[-1] if self.steps else None
        if last is None or self._is_value(last.left, last.right):
            return self.asked
        goes_back = self._value(term) == self._value(self.asked)
        return self.asked if goes_back else last.left

    def _judge(self, quantity: Expr, sign: Sign, term: Expr, reason: str) -> Feedback:
        if is_numeric(quantity) and not is_numeric(term) and sign in "=≈":
            quantity, term = term, quantity
        line = as_exact(Relation(quantity, sign, term))
        if feedback := self._repeats(line) or self._as_rounded(line):
            return feedback
        why = self._reason(line)
        if isinstance(why, Feedback):
            return why
        return self._keep(line, why, line.sign == "=" and self._is_asked(quantity) and self._is_value(quantity, term))

    def _as_rounded(self, line: Relation) -> Feedback | None:
        value = self._value(line.left)
        if line.sign != "=" or value is None or not value.is_number or not is_numeric(line.right):
            return None
        if judge_number(value, line.right) != "rounded":
            return None
        if not self._is_asked(line.left):
            return Feedback("follows", "Right as rounded, but go on with the exact value.")
        if significant_digits(unsigned(line.right)) < LEAST_SIGNIFICANT_DIGITS:
            return Feedback("follows", "Right as far as it goes: give two significant digits, or the exact value.")
        return self._keep(Relation(line.left, "≈", line.right), ("rounded",), solves=True)

    def _is_asked(self, quantity: Expr) -> bool:
        return bool(self.letters.meant(quantity).doit() == self.asked.doit())

    def _is_value(self, quantity: Expr, term: Expr) -> bool:
        """A number, a fraction in lowest terms, or a formula no longer than ours."""
        value = self.inference.result(self.letters.meant(quantity)).value
        if value is None or measures(term) or not term.free_symbols <= value.free_symbols:
            return False
        if value.is_Rational:
            return isinstance(unsigned(term), Number) or unsigned(term) == as_term(abs(value))
        ours = self.model[-1].statement if self._is_asked(quantity) else None
        return not is_simpler(ours.right if isinstance(ours, Relation) else as_term(value), term)

    def _next_step(self) -> Step:
        """From where the student is, even if that is off our own route."""
        written = self._latest_form(self.asked)
        latest = self.letters.meant(written)
        if latest != self.asked and all(step.statement != Relation(self.asked, "=", written) for step in self.model):
            with suppress(DerivationError):
                route = restated_for(self.asked, latest, self.letters.spelt(steps_to(self.inference, latest)))
                if route[-1].statement not in self.lines:
                    return self._along(route)
        return self._along(self.model)

    def _along(self, route: Sequence[Step]) -> Step:
        """A solution has its side calculations at the top. A student meets each when the main line needs its value."""
        if any(step.outcome.left.free_symbols for step in route):
            return self._after_the_written(route)  # an equation is being set up, and that goes in order
        main = [step for step in route if step.outcome.left == self.asked]
        endings = {step.outcome.left: step.outcome for step in route}.values()
        known = {self.asked, *(line.left for line in self.lines if is_numeric(line.right) or line in endings)}
        asides = [step for step in route if step.outcome.left not in known]
        step = self._after_the_written(main)
        needed = set(measures(self._latest_form(self.asked))) - set(measures(step.outcome.right))
        return self._after_the_written(asides) if any(each.outcome.left in needed for each in asides) else step
