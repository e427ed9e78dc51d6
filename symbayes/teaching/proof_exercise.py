"""Practising `prove`. The claim is true from the start, so what counts is to reach it by a step shorter than its proof.

A student may go down from one side to the other, work on both until they meet, or transform an equation.
"""

import math
from contextlib import suppress
from functools import cached_property

import sympy
from sympy import Expr

from symbayes.core.conditions import is_never_negative
from symbayes.inference.engine import Inference
from symbayes.proofs.planner import Planner
from symbayes.proofs.proving import prove
from symbayes.proofs.simplifying import is_simpler
from symbayes.proofs.solution import Phrase, Step
from symbayes.solving.problem import Problem
from symbayes.teaching.diagnosis import Diagnosis, diagnose
from symbayes.teaching.exercise import Exercise, Feedback
from symbayes.teaching.steps import restated_for
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.events import Sign
from symbayes.terms.givens import Prove, Relation, terms_in
from symbayes.verdicts.claims import as_exact
from symbayes.verdicts.lines import first_line, next_line

_NO_RULE = ("algebra", "same event", "the same on both sides")


class ProofExercise(Exercise):
    def __init__(self, problem: Problem, inference: Inference, claim: Relation) -> None:
        super().__init__(problem, inference, Prove(claim), prove(Planner(inference), claim).steps)
        self.claim = claim

    def _continued(self, term: Expr) -> Expr:
        return self.lines[-1].left if self.steps else self.claim.left

    def _judge(self, quantity: Expr, sign: Sign, term: Expr, reason: str) -> Feedback:
        line = as_exact(Relation(quantity, sign, term))
        if feedback := self._repeats(line):
            return feedback
        says_the_claim = self._says_the_claim(self._meant(line))
        if says_the_claim and not self._is_earned(reason):
            advice = "end the line with `by` and the rule's name" if self._only_rule else "get there in smaller steps"
            return Feedback("restated", f"That is what you are asked to prove: {advice}.")
        why = self._reason(line)
        if isinstance(why, Feedback):
            return why
        return self._keep(
            line, self._from_the_line_above(line) or why, says_the_claim and self._is_tidy(self._meant(line))
        )

    def _from_the_line_above(self, line: Relation) -> Phrase | None:
        """What was done to both sides, where the line has a left side of its own."""
        if self.steps and self.lines[-1].left != line.left:
            with suppress(DerivationError):
                above, _ = first_line(self.inference, self._meant(self.lines[-1]))
                return next_line(self.inference, above, self._meant(line))[1]
        return None

    def _diagnosis(self, line: Relation) -> Diagnosis | None:
        sides = zip(terms_in(self.lines[-1]), terms_in(line), strict=True) if self.steps else ()
        found = (diagnose(self.inference, old, old, new) for old, new in sides)
        return super()._diagnosis(line) or next((each for each in found if each and each.mistake), None)

    def _says_the_claim(self, line: Relation) -> bool:
        """Perhaps in disguise, with its terms moved about."""
        if (line.sign == "=") != (self.claim.sign == "=") or (line.sign in "<>") != (self.claim.sign in "<>"):
            return False
        if (gap := _gap(self.claim)) == 0:
            return line in (self.claim, self.claim.mirrored)
        return bool((ratio := sympy.cancel(_gap(line) / gap)).is_number and ratio != 0)

    def _is_tidy(self, line: Relation) -> bool:
        return any(
            all(_alike(ours, theirs) and not is_simpler(ours, theirs) for ours, theirs in pairs)
            for pairs in _pairings(self.claim, line)
        )

    def _is_earned(self, reason: str) -> bool:
        """Whether the claim is a short step from the lines so far."""
        if self._only_rule and reason and self._only_rule.casefold() in reason.casefold():
            return True
        lines = self.lines
        ours = [step.statement for step in self.model]
        if lines and len(ours) > 1 and ours[-2] in lines:
            return True
        left, right = (self._latest_form(side) for side in terms_in(self.claim))
        return (bool(lines) and _alike(left, right)) or any(map(self._is_close, reversed(lines)))

    def _is_close(self, line: Relation) -> bool:
        known, wanted = _gap(line), _gap(self.claim)
        if known != 0 and wanted != 0 and not sympy.cancel(sympy.numer(known) / sympy.numer(wanted)).has(sympy.Add):
            return True  # both sides are multiplied by something
        if self.claim.sign != "=" and known != 0:
            rests = (sympy.factor(wanted - weight * known) for weight in ((1, -1) if line.sign == "=" else (1,)))
            if any(is_never_negative(as_term(rest)) for rest in rests):
                return True
        whole = len(self._rules)
        return any(all(self._distance(*pair) < whole for pair in pairs) for pairs in _pairings(self.claim, line))

    def _distance(self, first: Expr, second: Expr) -> float:
        """How many rules it takes to turn one term into the other."""
        with suppress(DerivationError, TooLargeError):
            told = prove(Planner(self.inference), Relation(first, "=", second), may_vouch=False)
            return sum(step.reason not in _NO_RULE for step in told.steps)
        return math.inf

    @cached_property
    def _rules(self) -> list[str]:
        return [step.reason for step in self.model if step.reason not in _NO_RULE]

    @cached_property
    def _only_rule(self) -> str | None:
        """Where there is no step between, naming the rule is the proof."""
        first = self.model[0]
        return first.reason if self._says_the_claim(first.outcome) else None

    def _next_step(self) -> Step:
        last = self.lines[-1] if self.steps else None
        if last and all(step.statement != last for step in self.model):
            if self._says_the_claim(last):
                return Step(self.claim, ("tidy up",))
            for near, far in (terms_in(self.claim), terms_in(self.claim)[::-1]):
                with suppress(DerivationError):
                    if last.left == near and last.sign == self.claim.sign == "=":
                        told = prove(Planner(self.inference), Relation(last.right, "=", far), may_vouch=False)
                        return self._after_the_written(restated_for(near, last.right, told.steps))
            if self._is_close(last):
                return Step(self.claim, self._from_the_line_above(self.claim) or ("rearrange",))
        return self._after_the_written(self.model)

    def _to_type(self, step: Step) -> Phrase:
        needs_reason = self._only_rule and self._says_the_claim(step.outcome) and not self._is_earned("")
        return (step.statement, f" by {self._only_rule}" if needs_reason else "")


def _gap(relation: Relation) -> Expr:
    return sympy.cancel(relation.gap.doit())


def _alike(first: Expr, second: Expr) -> bool:
    return bool(sympy.cancel(first.doit() - second.doit()) == 0)


def _pairings(claim: Relation, line: Relation) -> list[list[tuple[Expr, Expr]]]:
    """The sides of the two, matched as written and crosswise."""
    return [list(zip(terms_in(claim), terms_in(each), strict=True)) for each in (line, line.mirrored)]
