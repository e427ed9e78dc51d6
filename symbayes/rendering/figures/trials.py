"""The beliefs of a problem with repeated trials: about events, about a list of values, or about a continuum."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import isclose

import mpmath
import sympy
from gmpy2 import mpfr
from sympy import Expr, Symbol

from symbayes.inference.updating.columns import evaluated
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.engine import Updating
from symbayes.inference.updating.finite import Finite
from symbayes.inference.values import Value
from symbayes.proofs.arithmetic import written
from symbayes.proofs.solution import Solution, Unfit
from symbayes.rendering.figures.beliefs import MOST_LABELLED, Beliefs, Heights
from symbayes.rendering.figures.observing import Observing
from symbayes.rendering.figures.story import chosen_workings, colours_of
from symbayes.rendering.figures.values import Values
from symbayes.rendering.marks import COLOURS
from symbayes.terms.conversion import as_term
from symbayes.terms.events import SURE, Comparison, Event, all_of
from symbayes.terms.experiment import symbols_in
from symbayes.terms.expressions import Probability, measures
from symbayes.terms.givens import terms_in
from symbayes.terms.trials import DATA, Kind, Summary

_POINTS = 150
_SDS, _TAIL = 3.5, sympy.Rational(1, 100)
_WIDEST_VIEW = 4
"""How many widths of the posterior a plot reaches to each side, in following a vague prior."""
_LEAST_ON_AN_AXIS = 1e-4


def beliefs_over_trials(solution: Solution, question: int | None) -> Beliefs:
    observing = Observing(solution)
    values = observing.values(observing.rounds)
    if not values.is_possible(DATA):
        raise Unfit("the data are impossible under every hypothesis")
    questions = [working.question for working in chosen_workings(solution, question) if working.question]
    asked = [measure for each in questions for term in terms_in(each) for measure in measures(term)]
    named = [
        each.symbol if isinstance(each, Summary) else min(symbols_in(each.event), key=str, default=None)
        for each in asked
    ]
    parameters = observing.experiment.parameters
    symbol = next((symbol for symbol in (*named, *parameters) if symbol in parameters), None)
    space = _updating(values).space
    if isinstance(space, Continuum):
        beliefs = _Densities(observing, space).beliefs()
    elif isinstance(space, Finite):
        beliefs = _of_values(observing, space, symbol)
    else:
        beliefs = _of_events(observing, all_of(*(each.event for each in asked[:1])))
    mixed = "Only the totals are given, so the results are taken to come evenly mixed."
    return replace(beliefs, remark=mixed) if observing.is_mixed else beliefs


def _updating(values: Values) -> Updating:
    assert isinstance(values.inference, Updating)
    return values.inference


def _given(rounds: int) -> Event:
    return DATA if rounds else SURE


def _numbers(values: Sequence[Value]) -> list[mpfr]:
    """Floats with a wide exponent: Python's own would take the likelihood of a few thousand trials for 0."""
    _require_numbers({symbol for value in values if isinstance(value, Expr) for symbol in value.free_symbols})
    return [mpfr(str(value.evalf(20))) if isinstance(value, Expr) else mpfr(value) for value in values]


def _require_numbers(symbols: set[Symbol]) -> None:
    if symbols:
        raise Unfit(f"it is drawn to scale, and {min(map(str, symbols))} has no value")


def _posterior(values: Values, rounds: int, weights: Sequence[Value], event: Callable[[int], Event]) -> Heights:
    numbers = _numbers(weights)
    total = sum(numbers)
    return Heights([float(each / total) for each in numbers], lambda place: values.chance(event(place), _given(rounds)))


def _likelihood(chances: Sequence[Value], exact: Callable[[int], Expr] | None = None) -> Heights:
    numbers = _numbers(chances)
    highest = max(numbers)
    is_relative = highest < _LEAST_ON_AN_AXIS
    return Heights([float(each / highest if is_relative else each) for each in numbers], exact, is_relative)


def _of_events(observing: Observing, asked: Event) -> Beliefs:
    final = observing.values(observing.rounds)
    worlds = [world for world in _updating(final).worlds(SURE) if final.is_possible(world)]
    if worlds == [SURE]:
        raise Unfit("the trials depend on no hypothesis")

    def after(rounds: int) -> Heights:
        values = observing.values(rounds or observing.rounds)
        chances = [_updating(values).likelihood(world) if rounds else 1 for world in worlds]
        weights = [final.exact(Probability(world)).doit() * each for world, each in zip(worlds, chances, strict=True)]
        return _posterior(values, rounds, weights, worlds.__getitem__)

    def likelihood() -> Heights:
        chances = list(map(_updating(final).likelihood, worlds))
        return _likelihood(chances, lambda place: final.chance(DATA, worlds[place]))

    colours = colours_of(observing.solution, final.logic, tuple(worlds), asked)
    places = range(1, len(worlds) + 1)
    beliefs = Beliefs(final, places, worlds.__getitem__, observing.rounds, after, likelihood, observing.seen)
    return replace(beliefs, colours=dict(enumerate(colours.values())))


def _of_values(observing: Observing, space: Finite, symbol: Symbol) -> Beliefs:
    final, numbers = observing.values(observing.rounds), space.values(symbol)
    listed = getattr(observing.experiment.parameters[symbol], "values", None)

    def value(place: int) -> Expr:
        return listed[place] if isinstance(listed, tuple) else written(numbers[place], as_decimal=True)

    def event(place: int) -> Event:
        return Comparison(symbol, "=", value(place))

    def weights(rounds: int) -> Sequence[Value]:
        inference = _updating(observing.values(rounds or observing.rounds))
        return inference.summaries.weights(Summary("distribution", symbol, _given(rounds)))[1]

    def after(rounds: int) -> Heights:
        return _posterior(observing.values(rounds or observing.rounds), rounds, weights(rounds), event)

    def likelihood() -> Heights:
        if len(space.parameters) > 1:  # averaged over the other parameters, it is the posterior over the prior
            pairs = zip(_numbers(weights(observing.rounds)), _numbers(weights(0)), strict=True)
            return replace(_likelihood([top / bottom if bottom else 0 for top, bottom in pairs]), is_relative=True)
        column = evaluated(_formula(final), space.columns)
        scale, *entries = _numbers([column.scale, *column.entries])
        chances = [scale * entry for entry in entries]
        can_be_given = len(numbers) <= MOST_LABELLED and all(weight != 0 for weight in weights(0))
        return _likelihood(chances, (lambda place: final.chance(DATA, event(place))) if can_be_given else None)

    places = list(map(float, numbers))
    gaps = [after - before for before, after in pairwise(sorted(places))]
    beliefs = Beliefs(final, places, value, observing.rounds, after, likelihood, observing.seen, symbol)
    if space.size <= len(COLOURS):  # as the terms of the sum have them
        beliefs = replace(beliefs, colours=dict(enumerate(COLOURS)))
    if len(places) <= MOST_LABELLED and not all(isclose(gap, gaps[0]) for gap in gaps):
        # To scale, close neighbours would make every bar thin.
        return replace(beliefs, places=range(len(places)), name=event, parameter=None)
    return beliefs


def _formula(values: Values) -> Expr:
    """The likelihood, in the parameter. It is left untidied, since factoring one can take a minute."""
    return sympy.Add(*(part[0] for part in _updating(values).parts(DATA)))


class _Densities:
    def __init__(self, observing: Observing, space: Continuum) -> None:
        self.observing, self.space, self.final = observing, space, observing.values(observing.rounds)
        bulk = self._bulk(DATA)
        if bulk is None:
            raise Unfit(f"the posterior of {space.symbol} could not be worked out in numbers")
        self.view = self._view(*bulk)
        # A narrow posterior could slip between even points, so it gets points of its own.
        ends = (self.view, bulk)
        self.places = sorted({low + (high - low) * k / _POINTS for low, high in ends for k in range(_POINTS + 1)})

    def beliefs(self) -> Beliefs:
        observing = self.observing
        return Beliefs(
            self.final,
            self.places,
            None,
            observing.rounds,
            self.after,
            self.likelihood,
            observing.seen,
            self.space.symbol,
        )

    def _bulk(self, given: Event) -> tuple[float, float] | None:
        """Where all of a distribution lies but its far tails. Quantiles are slow, but exist where moments don't."""

        def summary(kind: Kind, level: Expr | None = None) -> float | None:
            value = self.final.inference.result(Summary(kind, self.space.symbol, given, level)).value
            return None if value is None or value.free_symbols or not value.is_finite else float(value)

        if (mean := summary("mean")) is not None and (sd := summary("sd")):
            return max(mean - _SDS * sd, float(self.space.low)), min(mean + _SDS * sd, float(self.space.high))
        low, high = (summary("quantile", as_term(level)) for level in (_TAIL, 1 - _TAIL))
        return None if low is None or high is None else (low, high)

    def _view(self, low: float, high: float) -> tuple[float, float]:
        """All of the parameter's range, or where that has no end, the posterior and what is near of the prior."""
        width = high - low
        first, last = (self._bulk(SURE) if self.space.is_proper else None) or (low, high)
        left = min(low - width / 8, max(first, low - _WIDEST_VIEW * width))
        right = max(high + width / 8, min(last, high + _WIDEST_VIEW * width))
        start, end = float(self.space.low), float(self.space.high)
        if self.space.low.is_finite and self.space.high.is_finite:
            return start, end
        return start if left - start < width else left, min(right, end)

    def after(self, rounds: int) -> Heights:
        inference = self.observing.values(rounds or self.observing.rounds).inference
        found = inference.result(Summary("distribution", self.space.symbol, _given(rounds)))
        if found.value is not None and found.low is not None and found.high is not None:
            return Heights(list(map(float, self._along(found.value, float(found.low), float(found.high)))))
        # An improper prior has a shape and no scale, and so may the posterior of too few trials.
        shape = self.space.density * (_formula(self.observing.values(rounds)) if rounds else 1)
        return replace(_likelihood(self._along(shape)), is_relative=True)

    def likelihood(self) -> Heights:
        return _likelihood(self._along(_formula(self.final)))

    def _along(self, formula: Expr, low: float = -mpmath.inf, high: float = mpmath.inf) -> list[Expr]:
        _require_numbers(formula.free_symbols - {self.space.symbol})
        function = sympy.lambdify(self.space.symbol, formula, "mpmath")

        def height(x: float, neighbour: float) -> Expr:
            """A density may be infinite at an end, which then takes the height just inside."""
            with suppress(ZeroDivisionError):
                if mpmath.isfinite(value := function(mpmath.mpf(x)) if low <= x <= high else 0):
                    return sympy.Float(value)
            return sympy.Float(function(mpmath.mpf(x + neighbour) / 2))

        return list(map(height, self.places, (self.places[1], *self.places)))
