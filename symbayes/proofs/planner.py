"""The steps for a value that inference has found, told in the plainest way that gets there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sympy import Dummy, Expr

from symbayes.core.theory import Fact
from symbayes.inference.engine import Inference
from symbayes.inference.values import is_zero
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, Stuck, is_unknown, step
from symbayes.proofs.combining import bounded, combined
from symbayes.proofs.knowledge import Knowledge, states_a_value
from symbayes.proofs.moves.goal import Goal
from symbayes.proofs.moves.multiplying import definition
from symbayes.proofs.provisos import settled, worth_stating
from symbayes.proofs.rounding import rounding
from symbayes.proofs.simplifying import is_simpler, simplify_to
from symbayes.proofs.solution import Step
from symbayes.proofs.telling import Telling
from symbayes.proofs.unknowns import Unknowns, choices_of_unknowns
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.events import Sign
from symbayes.terms.expressions import Probability, measures
from symbayes.terms.givens import Relation, terms_in
from symbayes.terms.style import Style

_STEPS_TO_SOLVE_IN_ONES_HEAD = 2
_MOST_REGIONS_TO_SHOW = 16

Way = Callable[[Telling], Fact]
"""Adds steps to a telling and returns the fact that they end in, or raises."""


@dataclass(frozen=True)
class Told:
    steps: tuple[Step, ...]
    conditions: tuple[Relation, ...]
    fact: Fact


class Planner:
    """One planner serves a problem's questions in turn, so that a later one can use an earlier result."""

    def __init__(self, inference: Inference, style: Style | None = None) -> None:
        self.inference, self.theory = inference, inference.theory
        self.known = Knowledge(self.theory, style)
        self.has_shown_data = False
        self.said: tuple[Step, ...] = ()
        """The steps so far for the question at hand."""

    def aside(self) -> Planner:
        """A planner for steps that may not be printed, and that later questions therefore can't refer to."""
        other = copy(self)
        other.known = self.known.branch()
        return other

    def find(self, asked: Expr, start: Callable[[Telling], Calculation] | None = None) -> Told:
        """The steps to the exact value of a term, and on to its rounding. `start` prescribes the way there."""
        told = self.tell([[partial(self._ending_in_the_value, asked, start)]], [asked]) if start else self.exact(asked)
        return replace(told, steps=(*told.steps, *rounding(told.fact, self.known.style)))

    def exact(self, asked: Expr) -> Told:
        return self.tell(self._ways_to(asked), [asked])

    def bounds(self, asked: Expr) -> tuple[Step, ...]:
        """The steps to both ends of a range, where the givens are linear and the steps are few."""
        found = self.inference.result(asked)
        is_probability = type(asked) is Probability
        ends: tuple[tuple[Any, Sign, int], ...] = (
            (found.low, ">" if "low" in found.open else "≥", 0),
            (found.high, "<" if "high" in found.open else "≤", 1),
        )
        claims = [
            Relation(asked, sign, arithmetic.written(end, self.known.has_decimals))
            for end, sign, obvious in ends
            if end.is_Rational and not (is_probability and end == obvious and sign in "≤≥")
        ]
        telling = Telling(self.known.branch([asked]), self.inference)
        with suppress(DerivationError, TooLargeError):
            attempt = self.inference.attempt_on_cells(terms=[asked])
            if claims and len(attempt.system.cells) <= _MOST_REGIONS_TO_SHOW:
                for fact in bounded(telling, attempt, claims, partial(self.reach, telling)):
                    settled(fact, telling, [asked])
                return tuple(telling.steps)
        return ()

    def tell(self, rounds: Iterable[Sequence[Way]], asked: Sequence[Expr]) -> Told:
        """The shortest telling of the first round of ways in which any works."""
        for ways in rounds:
            finished: list[tuple[Telling, Fact]] = []
            for way in ways:
                telling = Telling(self.known.branch(asked), self.inference)
                telling.earlier = self.said
                with suppress(DerivationError, TooLargeError):
                    finished.append((telling, settled(way(telling), telling, asked)))
            if finished:
                telling, fact = min(finished, key=lambda each: _length(each[0].steps))
                self._keep(telling, fact)
                self.said += tuple(telling.steps)
                return Told(tuple(telling.steps), worth_stating(fact, self.inference), fact)
        raise Stuck("no way of telling reaches the result")

    def _ways_to(self, asked: Expr) -> Iterator[list[Way]]:
        def way(start: Callable[[Telling], Calculation]) -> Way:
            return partial(self._ending_in_the_value, asked, start)

        def backwards(missing: Sequence[Expr], may_vouch: bool) -> Way:
            return way(lambda telling: Unknowns(telling, asked, missing, may_vouch).solve())

        yield [way(lambda telling: telling.calculate(asked))]
        unknowns = list(choices_of_unknowns(self.known.branch([asked]), self.inference, asked))
        linear: list[Way] = [way(partial(self._piece_by_piece, asked)), partial(self._by_regions, asked)]
        yield [*(backwards(missing, False) for missing in unknowns), *linear]
        yield [backwards(missing, True) for missing in unknowns]
        yield [lambda telling: self.vouched(telling, self.claim(asked))]

    def _piece_by_piece(self, asked: Expr, telling: Telling) -> Calculation:
        """A quotient or another formula whose parts each have one value."""
        calculation = Calculation(self.theory, asked)
        if isinstance(asked, Probability) and not self.theory.logic.is_sure(asked.given):
            definition(Goal(telling.known, asked)).tell(calculation)
        elif is_unknown(asked):
            raise Stuck(f"{asked} has no parts")
        for part in measures(calculation.term):
            self.reach(telling, part)
        return calculation

    def reach(self, telling: Telling, term: Expr) -> None:
        """Makes a probability or a symbol known, by the moves or else by regions."""
        if not self.inference.has_one_value(term):
            raise Stuck(f"{term} has no one value")
        value = self.claim(term).right
        with suppress(Stuck):
            telling.reach(term)
        if term not in telling.known or telling.known[term].statement.right.free_symbols - value.free_symbols:
            telling.known.learn(self._by_regions(term, telling))

    def _by_regions(self, asked: Expr, telling: Telling) -> Fact:
        return self.by_regions(self.claim(asked), telling)

    def by_regions(self, claim: Relation, telling: Telling) -> Fact:
        return combined(
            telling, self.inference.attempt_on_cells(terms=terms_in(claim)), claim, partial(self.reach, telling)
        )

    def vouched(self, telling: Telling, claim: Relation) -> Fact:
        """The last resort. Z3 has to agree that the givens allow nothing else."""
        if not self.inference.confirms(claim):
            raise Stuck(f"Z3 does not confirm {claim}")
        telling.steps.append(step(fact := self.theory.vouch(claim, "Z3"), "the givens allow nothing else"))
        return fact

    def claim(self, asked: Expr) -> Relation:
        """That the term has the value which inference found."""
        return Relation(asked, "=", arithmetic.written(self.inference.result(asked).value, self.known.has_decimals))

    def _ending_in_the_value(self, asked: Expr, start: Callable[[Telling], Calculation], telling: Telling) -> Fact:
        calculation = start(telling)
        telling.evaluate(calculation)
        value = as_term(self.inference.result(asked).value)
        if arithmetic.is_rational(calculation.term):
            self.theory.deduce(Relation(calculation.term, "=", value))
        elif is_simpler(value, calculation.term) or calculation.term.free_symbols != value.free_symbols:
            simplify_to(calculation, value)
        elif not is_zero(calculation.term.doit() - value.doit()):
            raise Stuck("the steps don't end in the value")
        if not calculation.steps:
            calculation.reach(calculation.fact, "nothing to work out")
        just_said = (
            telling.steps and len(calculation.steps) == 1 and telling.steps[-1].outcome == calculation.steps[0].outcome
        )
        telling.steps += [] if just_said else calculation.steps
        return calculation.fact

    def _keep(self, telling: Telling, fact: Fact) -> None:
        """Results serve later questions too, unless they are in terms of this one's unknowns."""
        new = [result for key, result in telling.known.values.items() if self.known.values.get(key) is not result]
        for result in (*new, fact):
            line = result.statement
            if not states_a_value(line) or any(isinstance(symbol, Dummy) for symbol in line.gap.free_symbols):
                continue
            if (
                line.left not in self.known
                or self.known[line.left].statement.right.free_symbols > line.right.free_symbols
            ):
                self.known.learn(result)


def _length(steps: Sequence[Step]) -> int:
    """Each equation that has to be solved along with others is work that the steps don't show."""
    return len(steps) + _STEPS_TO_SOLVE_IN_ONES_HEAD * sum(each.label is not None for each in steps)
