"""First the likelihood of the data under each hypothesis, and then the sum or the integral over them."""

from __future__ import annotations

from contextlib import suppress

from sympy import Expr

from symbayes.core.parameters import named_point
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.engine import Updating
from symbayes.inference.updating.finite import Finite
from symbayes.inference.updating.summaries import level_of
from symbayes.proofs import arithmetic, rules
from symbayes.proofs.calculation import Calculation, Citation, Stuck, is_unknown
from symbayes.proofs.planner import Planner
from symbayes.proofs.rounding import rounding, rounding_if_long
from symbayes.proofs.solution import Phrase
from symbayes.proofs.telling import Telling
from symbayes.proofs.updating.concluding import Concluding, is_told_exactly
from symbayes.proofs.updating.conjugates import book_formula
from symbayes.proofs.updating.likelihoods import Likelihoods
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.events import SURE, Event, all_of, atoms, conjuncts
from symbayes.terms.experiment import symbols_in
from symbayes.terms.expressions import Measure, Odds, measures
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation
from symbayes.terms.trials import DATA, Summary

MOST_TERMS_TO_CHECK = 2000
_MOST_IRRATIONAL_TERMS_TO_WRITE = 12


class TrialSteps:
    def __init__(self, planner: Planner) -> None:
        assert isinstance(planner.inference, Updating)
        self.inference, self.theory, self.known = planner.inference, planner.theory, planner.known
        self.experiment, self.space = self.inference.experiment, self.inference.space
        self.telling = Telling(self.known, self.inference)
        self.likelihoods = Likelihoods(self.telling, self.inference)
        self.concluding = Concluding(self.telling, self.inference)
        self.used_data = False
        self._approximated: set[Expr] = set()

    def answer(self, asked: Expr) -> None:
        result = self.inference.result(asked)
        self.used_data = any(DATA in atoms(each.event & each.given) for each in measures(asked))
        self.known.grant([asked])
        if isinstance(asked, Summary) and asked.kind == "interval":
            tail = (1 - level_of(asked)) / 2
            for level in (tail, 1 - tail):
                self.answer(Summary("quantile", asked.symbol, asked.given, arithmetic.written(level, True)))
        elif isinstance(asked, Summary) and asked.kind == "distribution":
            self._distribution(asked)
        else:
            calculation = self._calculated(asked, result.value)
            self.telling.steps += calculation.steps
            if is_told_exactly(result.value):
                self.telling.steps += rounding(calculation.fact, self.known.style)

    def split(self, event: Event) -> tuple[Event, Event]:
        """What the event says about the parameters, and the rest."""
        about = [part for part in conjuncts(event) if symbols_in(part) & self.experiment.parameters.keys()]
        return all_of(*about), all_of(*(part for part in conjuncts(event) if part not in about))

    def _reach(self, measure: Expr) -> None:
        if measure in self.known or measure in self._approximated:
            return
        calculation = self._calculated(measure, self.inference.value_on_the_way(measure))
        if measure in self.known:
            self.telling.steps += [*calculation.in_brief(1), *rounding_if_long(calculation.fact, self.known.style)]
        else:
            self.telling.steps += calculation.steps
            self._approximated.add(measure)

    def _calculated(self, term: Expr, value: Expr | None) -> Calculation:
        if value is None:
            raise Stuck(f"{term} has no value")
        try:
            calculation = Calculation(self.theory, term) if term in self.known else self._begun(term)
        except (DerivationError, TooLargeError):
            calculation = Calculation(self.theory, term)
            self.concluding.leap(calculation, value, self._meaning(term))
        else:
            self.concluding.work_through(calculation, value, ("work out",))
        if not calculation.steps:
            calculation.reach(calculation.fact, "nothing to work out")
        if is_unknown(term) and is_told_exactly(value):
            self.known.learn(calculation.fact)
        return calculation

    def _begun(self, term: Expr) -> Calculation:
        """The first step, after the side calculations for all that it names."""
        calculation = Calculation(self.theory, term)
        if isinstance(term, Summary):
            self._summary(calculation, term)
        elif isinstance(term, Odds):
            calculation.apply(Citation(("definition of odds",), self.theory.odds(term.event, term.given)))
        elif isinstance(term, Measure) and self.space:
            self._probability(calculation, term)
        elif type(term) is P and (stated := self.likelihoods.stated_by_a_law(term)):
            calculation.reach(*stated)
        elif isinstance(term, Measure):
            if term.event == DATA and term.given in self.inference.worlds(SURE):
                self.likelihoods.of_the_data(term.given)
            else:
                self.likelihoods.prepare(term.event & term.given)
            return self.telling.calculate(term)
        for measure in sorted(measures(calculation.term), key=lambda each: len(conjuncts(each.event))):
            self._reach(measure)
        return calculation

    def _probability(self, calculation: Calculation, term: Measure) -> None:
        where, rest = self.split(term.event)
        if self.experiment.without_parameters(term.given) != term.given:
            self.likelihoods.formula(term.event)
        elif where == SURE and named_point(self.experiment, term.given):
            fact = self.theory.over_parameters(term, term.given, self.likelihoods.formula(rest))
            calculation.reach(fact, ("put in ", term.given))
        elif term.is_conditional:
            calculation.apply(Citation((rules.conditional.name,), self.theory.conditional(term.event, term.given)))
        elif rest == SURE:
            self._over_parameters(calculation, term.event, "the prior")
        else:
            is_one = named_point(self.experiment, where)
            self._over_parameters(calculation, term.event, "likelihood times prior" if is_one else rules.split.name)

    def _summary(self, calculation: Calculation, summary: Summary) -> None:
        why = f"definition of the {'standard deviation' if summary.kind == 'sd' else summary.kind}"
        law = self.inference.summaries.law(summary)
        if law and (found := book_formula(self.experiment, law, summary)):
            formula, by_the_book = found
            self._distribution(Summary("distribution", summary.symbol, summary.given))
            self.concluding.require_confirmed(summary, summary, formula.doit())
            fact = self.theory.vouch(Relation(summary, "=", formula), "SymPy")
            calculation.reach(fact, by_the_book)
        elif summary.kind in ("mean", "variance") and self.space and self.inference.summaries.size(summary):
            if summary.symbol in self.experiment.observables:
                why = "law of total expectation" if summary.kind == "mean" else "law of total variance"
            self._over_parameters(calculation, summary.given, why)
        elif summary.kind in ("mean", "variance", "sd"):
            variable = self.experiment.observables.get(summary.symbol) if summary.kind != "sd" else None
            reason = (f"the {summary.kind} of ", variable) if variable else (why,)
            calculation.apply(Citation(reason, self.theory.moment(summary)))
        else:
            self._distribution(Summary("distribution", summary.symbol, summary.given))
            raise Stuck(f"{summary} is found by comparing, and not by algebra")

    def _distribution(self, summary: Summary) -> None:
        """For a continuum, the density. Otherwise all that a table of the probabilities rests on."""
        if summary.symbol not in self.experiment.parameters:
            for _, case in self.inference.summaries.cases(summary):
                self._reach(P(case, summary.given))
        elif isinstance(self.space, Finite):
            if summary.is_conditional:
                self._reach(P(summary.given))
        elif summary not in self.known and summary not in self._approximated:
            self._density(summary)

    def _density(self, summary: Summary) -> None:
        assert isinstance(self.space, Continuum)
        calculation, found = Calculation(self.theory, summary), self.inference.result(summary)
        assert found.value is not None
        with suppress(DerivationError):
            why = rules.bayes.name if summary.is_conditional else "the prior"
            self._over_parameters(calculation, summary.given, why)
            for measure in measures(calculation.term):
                self._reach(measure)
        reason: Phrase = ("simplify",) if calculation.steps else (rules.bayes.name,)
        if (found.low, found.high) != (self.space.low, self.space.high):
            ends = (self.concluding.written(end) for end in (found.low, found.high))
            reason = (*reason, ", from ", next(ends), " to ", next(ends))
        self.concluding.leap(calculation, found.value, reason)
        self.telling.steps += calculation.steps
        if found.status == "exact":
            self.known.learn(calculation.fact)
        else:
            self._approximated.add(summary)

    def _over_parameters(self, calculation: Calculation, event: Event, why: str) -> None:
        where, rest = self.split(event)
        formula = self.likelihoods.formula(rest)
        if isinstance(self.space, Finite) and self.space.size > self._most_terms(event):
            raise Stuck("the sum is too long to write out")
        calculation.reach(self.theory.over_parameters(calculation.start, where, formula), why)

    def _most_terms(self, event: Event) -> int:
        """The core can't add up exponentials and roots, so a long sum of them would be written for nothing."""
        is_rational = self.inference.mass(event).is_Rational
        return MOST_TERMS_TO_CHECK if is_rational else _MOST_IRRATIONAL_TERMS_TO_WRITE

    def _meaning(self, term: Expr) -> Phrase:
        """The reason for a step that goes straight to the value."""
        if isinstance(term, Summary) and term.kind == "mode":
            return ("where the density is highest",) if self._has_density(term) else ("the most probable value",)
        if isinstance(term, Summary) and term.kind in ("median", "quantile"):
            level = as_term(level_of(term)) if term.level is None else term.level
            if self._has_density(term):
                return (level, " of the probability lies below")
            return ("where the running total reaches ", level)
        if isinstance(self.space, Finite):
            how = "average over" if isinstance(term, Summary) else "add up likelihood times prior for"
            return (f"{how} the {self.space.size:,} hypotheses",)
        return ("integrate",) if self.space else ("sum over the hypotheses",)

    def _has_density(self, summary: Summary) -> bool:
        return self.inference.summaries.density(summary) is not None
