"""Inference for a problem with repeated trials: the probabilities of events, and what a question comes to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, product

import sympy
from sympy import Expr, S

from symbayes.core.conditions import divisors
from symbayes.core.diagram import NOTHING
from symbayes.core.theory import Theory
from symbayes.core.trials import hypothesis_levels, trial_atoms
from symbayes.inference.engine import Inference, Point, diagram_order
from symbayes.inference.forward import Forward
from symbayes.inference.result import Result
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.finishing import NUMERIC_DIGITS, finished, share
from symbayes.inference.updating.finite import Finite
from symbayes.inference.updating.quadrature import SURE_DIGITS
from symbayes.inference.updating.summaries import Several, Summaries
from symbayes.inference.values import Undetermined, Value, value_of
from symbayes.terms.errors import InputError, TooLargeError
from symbayes.terms.events import IMPOSSIBLE, SURE, Comparison, Event, all_of, atoms, conjuncts, opposite
from symbayes.terms.experiment import Experiment, symbols_in
from symbayes.terms.expressions import Count, Measure, Odds, Probability, Special, measures
from symbayes.terms.givens import Distributed, Relation
from symbayes.terms.laws import LAWS
from symbayes.terms.limits import MOST_DIGITS, MOST_DIGITS_IN_ALL, MOST_REGIONS
from symbayes.terms.numbers import DIGITS_IN_A_BIT, sympy_number
from symbayes.terms.priors import at, is_continuous
from symbayes.terms.ranges import chance_of
from symbayes.terms.renaming import renamed
from symbayes.terms.trials import DATA, Summary

_MOST_COMPARISONS = 10
_MOST_TRIALS_TO_BOUND = 10

Part = tuple[Expr, Event]
"""A probability as a formula in the parameters, and the values of theirs for which it counts."""


class Missing(Undetermined):
    """A probability within one trial is needed, and is not given."""

    def __init__(self, measure: Measure) -> None:
        self.measure = measure


class Updating(Inference):
    """Its `theory` has the likelihoods as P(H | b). `trial` knows the same as formulas in b, without the condition."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(())
        self.experiment = experiment
        self.trial = Inference(experiment.one_trial(held=False))
        self.logic = self.trial.theory.logic
        self.obstacles: dict[Expr, Exception] = {}
        """For each term that was found to have no one value, why."""
        self._likelihoods: dict[Event, Expr] = {}

    @cached_property
    def theory(self) -> Theory:
        premises = self.experiment.one_trial(held=True)
        return Theory(premises, diagram_order(premises), self.experiment)

    @cached_property
    def space(self) -> Finite | Continuum | None:
        parameters = self.experiment.parameters
        for parameter in parameters.values():
            if isinstance(parameter, Distributed) and LAWS[parameter.law].kind == "count":
                advice = (
                    f"list the values of {parameter.symbol} with `in`, and weigh them by `prior {parameter.law}(…)`"
                )
                raise InputError(advice, parameter.line)
            if is_continuous(parameter) and len(parameters) > 1:
                grid = f"{parameter.symbol} in grid(0, 1, 101)"
                raise InputError(
                    f"a continuous parameter must be the only one: use a grid, as in `{grid}`", parameter.line
                )
            if is_continuous(parameter):
                return Continuum(self.experiment)
        return Finite(parameters) if parameters else None

    @cached_property
    def summaries(self) -> Summaries:
        return Summaries(self)

    @property
    def is_improper(self) -> bool:
        return isinstance(self.space, Continuum) and not self.space.is_proper

    def is_about_trials(self, term: Expr) -> bool:
        """If not, the givens about one trial settle the term as they would in any other problem."""
        events = [each.event & each.given for each in measures(term)]
        return (
            bool(self.experiment.parameters)
            or any(isinstance(each, Summary) for each in measures(term))
            or any(map(self._special_atoms, events))
        )

    def point(self, further: Sequence[Relation] = (), defined: Sequence[Expr] = ()) -> Point | None:
        if any(map(self.is_about_trials, (*defined, *(each.gap for each in further)))):
            raise TooLargeError("only values can be worked out for repeated trials")
        return super().point(further, defined)

    def is_forward(self, term: Expr) -> bool:
        return not self.is_about_trials(term) and super().is_forward(term)

    def has_one_value(self, term: Expr) -> bool:
        return self.result(term).status == "exact" if self.is_about_trials(term) else super().has_one_value(term)

    def result(self, term: Expr) -> Result:
        if not self.is_about_trials(term):
            return super().result(term)
        if term not in self._results:
            try:
                self._results[term] = self._result(term)
            except OverflowError:
                limits = f"{MOST_DIGITS:,} digits each, or {MOST_DIGITS_IN_ALL:,} in all"
                line = max((given.line or 0 for given in self.experiment.observations), default=0) or None
                raise InputError(f"the exact probabilities would have more than {limits}", line) from None
            except (Several, ZeroDivisionError, Undetermined, TooLargeError) as obstacle:
                self.obstacles[term] = obstacle
                self._results[term] = self._without_one_value(term, obstacle)
        return self._results[term]

    def _result(self, term: Expr) -> Result:
        if self.experiment.unstated_independence():
            raise TooLargeError("the joint prior is not stated")
        if isinstance(term, Summary) and term.kind == "distribution":
            return self.summaries.distribution(term)
        if isinstance(term, Summary) and term.kind == "interval":
            return self.summaries.interval(term)
        measured = {measure: self._measured(measure) for measure in measures(term)}
        value = finished(value_of(at(term, self.experiment.constants), measured.__getitem__))
        if not value.has(sympy.Float) and not any(sympy_number(each).has(sympy.Float) for each in measured.values()):
            return Result("exact", value)
        _require_sure_digits(term, measured)
        return Result("numeric", value)

    def _without_one_value(self, term: Expr, obstacle: Exception) -> Result:
        if isinstance(obstacle, Several) and isinstance(term, Summary):
            return obstacle.result
        if isinstance(obstacle, ZeroDivisionError):
            return Result("undefined")
        return self._range(term) if isinstance(obstacle, Undetermined) else Result("unknown")

    def value_on_the_way(self, measure: Measure) -> Expr | None:
        """Under an improper prior, a probability such as P(data) has a value only as a step towards a ratio."""
        if self.is_improper and type(measure) is Probability and not measure.is_conditional:
            return finished(self.mass(measure.event))
        return self.result(measure).value

    def _range(self, term: Expr) -> Result:
        """With a likelihood missing, what the trials say is just one more equation for each hypothesis."""
        experiment = self.experiment
        is_about_hypotheses = all(
            type(each) in (Probability, Odds) and not self._is_about_a_trial(self._rest(each.event & each.given))
            for each in measures(term)
        )
        is_short = experiment.tally.total() <= _MOST_TRIALS_TO_BOUND
        if experiment.parameters or experiment.observables or not is_about_hypotheses or not is_short:
            return Result("unknown")
        worlds = dict.fromkeys(world for each in measures(term) for world in self.worlds(each.event & each.given))
        possible = (world for world in worlds if self.trial.result(Probability(world)).value != 0)
        likelihoods = [self.theory.likelihood(world).statement for world in possible]
        found = Inference([*self.trial.premises, *likelihoods]).result(term)
        return found if found.status == "bounds" else Result("unknown")

    def _measured(self, measure: Measure) -> Value:
        if isinstance(measure, Summary):
            return self.summaries.value(measure)
        if isinstance(measure, Count):
            return self._chance(measure)
        given = self.experiment.without_parameters(measure.given)
        if given != measure.given:
            mass = self._formula
        elif self._is_a_likelihood(measure):
            return self.likelihood(given)  # which needs no prior
        else:
            self.require_proper(given)
            mass = self.mass
        whole = opposite(measure.event) & given if isinstance(measure, Odds) else given
        return share(mass(measure.event & given), S.One if whole == SURE else mass(whole))

    def _is_a_likelihood(self, measure: Measure) -> bool:
        return (
            type(measure) is Probability
            and measure.event == DATA
            and bool(self.experiment.observations)
            and not self.experiment.parameters
            and measure.given in self.worlds(SURE)
            and self.trial.result(Probability(measure.given)).value != 0
        )

    def require_proper(self, given: Event) -> None:
        """An improper prior gives probabilities only together with the data."""
        if self.is_improper and DATA not in conjuncts(given):
            raise ZeroDivisionError

    def mass(self, event: Event, times: Expr = S.One) -> Expr:
        """The probability of an event, or with `times` the mean of that formula where the event happens."""
        if self.space is None:
            return sympy.Add(*(formula * times for formula, _ in self.parts(event)))
        return sympy.Add(*(sympy_number(self.space.total(*part, times)) for part in self.parts(event)))

    def _formula(self, event: Event) -> Expr:
        parts = self.parts(event)
        if any(where != SURE for _, where in parts):
            raise TooLargeError("a formula in a parameter can't be about a range of its values too")
        return sympy.Add(*(formula for formula, _ in parts))

    def parts(self, event: Event) -> list[Part]:
        """Splits the event by what the comparisons in it and the data do, and then by the hypothesis."""
        found = []
        for happen, rest in self._ways(event):
            with_data = happen.pop(DATA, None)
            if with_data is not None and not self.experiment.observations:
                raise InputError("`data` is what has been observed, and there is no `observe` line")
            sides = [atom if truth else opposite(atom) for atom, truth in happen.items()]
            where = all_of(*(side for side in sides if symbols_in(side) <= self.experiment.parameters.keys()))
            drawn = all_of(*(side for side in sides if side not in conjuncts(where)))
            if drawn != SURE and self._may_depend_on_a_law(rest):
                raise TooLargeError(f"nothing says how {drawn} and {rest} go together")
            by_law = self._drawn(drawn)
            for world in (SURE,) if with_data is None else self.worlds(rest):
                both = all_of(*dict.fromkeys((*conjuncts(world), *conjuncts(rest))))
                if (chance := sympy_number(self._chance(Probability(both)))) == 0:
                    continue
                if with_data is not None:
                    chance *= self.likelihood(world) if with_data else 1 - self.likelihood(world)
                found.append((chance * by_law, where))
        return found

    def _ways(self, event: Event) -> Iterator[tuple[dict[Event, bool], Event]]:
        """Each way for the comparisons and the data to turn out, with what is then left of the event."""
        special, required = self._special_atoms(event), set(conjuncts(event))
        if len(set(special) - required) > _MOST_COMPARISONS:
            raise TooLargeError("the event has too many comparisons")
        for truths in product(*((True,) if atom in required else (True, False) for atom in special)):
            happen = dict(zip(special, truths, strict=True))
            rest = renamed(event, {atom: SURE if truth else IMPOSSIBLE for atom, truth in happen.items()})
            if self.logic.region(rest) != NOTHING:
                yield happen, rest

    def _special_atoms(self, event: Event) -> list[Event]:
        unlisted = {*self.experiment.parameters, *self.experiment.observables}
        return list(dict.fromkeys(atom for atom in atoms(event) if atom == DATA or symbols_in(atom) & unlisted))

    def _rest(self, event: Event) -> Event:
        return renamed(event, dict.fromkeys(self._special_atoms(event), SURE))

    def _is_about_a_trial(self, event: Event) -> bool:
        return bool(self.logic.levels_in(event) & trial_atoms(self.experiment, self.logic))

    def leaves_laws_alone(self, given: Event) -> bool:
        """Whether, under each hypothesis, the next trial follows its laws given this too."""
        is_about_a_draw = symbols_in(given) & self.experiment.observables.keys()
        return not is_about_a_draw and not self._may_depend_on_a_law(self._rest(given))

    def _may_depend_on_a_law(self, event: Event) -> bool:
        """A law holds under each hypothesis, but says nothing of the other events of a trial."""
        is_sure = self.logic.region(event) == self.logic.possible
        return not is_sure and (self._is_about_a_trial(event) or not self.experiment.observations)

    def worlds(self, event: Event) -> list[Event]:
        """The hypotheses that are events: those that the trials depend on, and those that the event is about."""
        if event == SURE and not self._hypothesis_levels:
            return [SURE]
        asked = self.logic.levels_in(self._rest(event)) - trial_atoms(self.experiment, self.logic)
        choices = [self.logic.choices[level] for level in sorted(asked.union(self._hypothesis_levels))]
        if sympy.prod(len(choice.cases) for choice in choices) > MOST_REGIONS:
            raise TooLargeError("there are too many hypotheses")
        worlds = (all_of(*cases) for cases in product(*(choice.cases for choice in choices)))
        return [world for world in worlds if self.logic.region(world) != NOTHING]

    @cached_property
    def _hypothesis_levels(self) -> list[int]:
        return hypothesis_levels(self.experiment, self.logic)

    def likelihood(self, world: Event) -> Expr:
        if world not in self._likelihoods:
            powers = [(self.chance_of_result(event, world), times) for event, times in self.experiment.tally.items()]
            bits = sum(times * (chance.q.bit_length() - 1) for chance, times in powers if chance.is_Rational)
            if bits * DIGITS_IN_A_BIT > MOST_DIGITS:
                raise OverflowError
            self._likelihoods[world] = sympy.Mul(*(chance**times for chance, times in powers))
        return self._likelihoods[world]

    def chance_of_result(self, event: Event, world: Event) -> Expr:
        if symbols_in(event) & self.experiment.observables.keys():
            return self._drawn(event, as_observed=True)
        return sympy_number(self._chance(Probability(event, world)))

    def _drawn(self, event: Event, as_observed: bool = False) -> Expr:
        if event == SURE:
            return S.One
        symbols = symbols_in(event)
        if len(symbols) > 1 or not all(map(symbols_in, atoms(event))):
            raise TooLargeError(f"{event} is about more than one variable")
        variable = self.experiment.observables[symbols.pop()]
        sides = (side for atom in atoms(event) if isinstance(atom, Comparison) for side in (atom.left, atom.right))
        for condition in (each for side in sides for each in divisors(side) if each.free_symbols):
            if isinstance(condition, Special) or LAWS[variable.law].kind != "continuous":
                raise TooLargeError(f"{event} may have no meaning for some values of {variable.symbol}")
        chance = chance_of(event, variable, as_observed)
        return chance.doit() if chance.free_symbols else sympy_number(value_of(chance))

    def _chance(self, measure: Measure) -> Value:
        """Within one trial, and as a formula in the parameters."""
        if type(measure) is Probability and measure.event == measure.given == SURE:
            return S.One
        if self.experiment.parameters:
            try:
                return self._forward.measured(measure)
            except Undetermined:
                raise Missing(measure) from None
        if not self.trial.has_one_value(measure):
            raise Missing(measure)
        return self.trial.result(measure).value

    @cached_property
    def _forward(self) -> Forward:
        if not (self.trial.tables and self.trial.tables.is_all_tables):
            raise TooLargeError("with parameters, each given must state one likelihood or prior")
        return Forward(self.trial.tables)


def _require_sure_digits(term: Expr, measured: dict[Measure, Value]) -> None:
    """Numeric values that nearly cancel leave only their errors. That shows when each is nudged by its own."""
    nudged = dict(measured)
    for size, (measure, value) in zip(count(1), measured.items()):
        if sympy_number(value).has(sympy.Float):
            nudged[measure] = value * (1 + sympy.Rational(size**2, 10**SURE_DIGITS))
    first, second = (sympy_number(value_of(term, each.__getitem__)) for each in (measured, nudged))
    if first.is_number and not sympy.N(abs(first - second) * 10 ** (NUMERIC_DIGITS + 2) - abs(first), 50) < 0:
        raise TooLargeError("numeric values cancel here, and leave no digit that is sure")
