"""The steps to the probability of the data, or of the next trial, under each hypothesis."""

from __future__ import annotations

from contextlib import suppress

from symbayes.core.theory import Fact
from symbayes.core.trials import trial_atoms
from symbayes.inference.updating.engine import Updating
from symbayes.proofs import arithmetic, rules
from symbayes.proofs.calculation import Calculation
from symbayes.proofs.rounding import rounding_if_long
from symbayes.proofs.simplifying import collect_powers, work_out
from symbayes.proofs.solution import Phrase
from symbayes.proofs.telling import Telling
from symbayes.terms.errors import DerivationError
from symbayes.terms.events import SURE, Event, all_of, atoms, conjuncts
from symbayes.terms.experiment import symbols_in
from symbayes.terms.expressions import Measure, measures
from symbayes.terms.expressions import Probability as P
from symbayes.terms.trials import DATA


class Likelihoods:
    def __init__(self, telling: Telling, inference: Updating) -> None:
        self.telling, self.theory, self.known = telling, telling.theory, telling.known
        self.inference, self.experiment = inference, inference.experiment

    def formula(self, event: Event) -> Fact:
        """P(event | b) as a formula in b."""
        held = self.experiment.held
        if event == SURE:
            return rules.certain.cite(self.theory, given=held).fact
        self.prepare(event)
        self.telling.reach(P(event, held))
        return self.known[P(event, held)]

    def prepare(self, event: Event) -> None:
        """Makes known, for each hypothesis, what the trials' independence and their laws say about the event."""
        coming = all_of(*filter(self._is_about_a_trial, conjuncts(event)))
        for world in (world & self.experiment.held for world in self.inference.worlds(SURE)):
            if not self.known.is_possible(world):
                continue
            if DATA in atoms(event):
                self.of_the_data(world)
            if coming != SURE and DATA in conjuncts(event) and P(coming & DATA, world) not in self.known:
                self._by_trials(self.theory.next_trial(coming, world), _why("the next trial is independent", world))
            elif self._has_a_law(coming):
                self._by_law(coming, world)

    def of_the_data(self, world: Event) -> None:
        if P(DATA, world) not in self.known:
            is_one = self.experiment.tally.total() == 1
            why = ("the data are one trial",) if is_one else _why("the trials are independent", world)
            self._by_trials(self.theory.likelihood(world), why)

    def stated_by_a_law(self, wanted: Measure) -> tuple[Fact, Phrase] | None:
        """The formula and its reason, where a law gives the probability outright."""
        with suppress(DerivationError):
            return self._law(wanted.event, wanted.given)
        return None

    def _law(self, event: Event, world: Event) -> tuple[Fact, Phrase]:
        return self.theory.law(event, world), (self.experiment.observables[symbols_in(event).pop()],)

    def _is_about_a_trial(self, event: Event) -> bool:
        logic = self.theory.logic
        return self._has_a_law(event) or bool(logic.levels_in(event) & trial_atoms(self.experiment, logic))

    def _has_a_law(self, event: Event) -> bool:
        return bool(symbols_in(event) & self.experiment.observables.keys())

    def _by_trials(self, fact: Fact, why: Phrase) -> None:
        for measure in measures(fact.statement.right):
            if self._has_a_law(measure.event):
                self._by_law(measure.event, measure.given)
            self.telling.reach(measure)
        self._aside(fact, why, gather=len(measures(fact.statement.right)) > 1)

    def _by_law(self, event: Event, world: Event) -> None:
        if P(event, world) not in self.known:
            self._aside(*self._law(event, world), gather=False)

    def _aside(self, fact: Fact, why: Phrase, gather: bool) -> None:
        calculation = Calculation(self.theory, fact.statement.left).reach(fact, why)
        self.telling.substitute(calculation)
        if arithmetic.is_rational(calculation.term):
            work_out(calculation)
        elif gather:
            collect_powers(calculation)
        self.telling.steps += [*calculation.in_brief(1), *rounding_if_long(calculation.fact, self.known.style)]
        self.known.learn(calculation.fact, as_given=True)


def _why(words: str, world: Event) -> Phrase:
    return (words,) if world == SURE else (f"{words} given ", world)
