"""Parameters with finitely many values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate, compress, repeat
from math import gcd, prod
from operator import mul

import sympy
from gmpy2 import mpq, mpz
from sympy import Expr, Symbol

from symbayes.inference.updating.columns import Column, column_of, compared, evaluated, shares, total
from symbayes.inference.values import Value, is_zero, value_of
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Comparison, Conjunction, Event, Negation, Sign, Tally
from symbayes.terms.experiment import Parameter
from symbayes.terms.givens import HOLDS
from symbayes.terms.limits import MOST_NAMES
from symbayes.terms.numbers import in_lowest_terms, sympy_number
from symbayes.terms.priors import is_listed, prior_formula, values_of
from symbayes.terms.trials import Grid, Hypotheses


class Finite:
    """A point is one value of each parameter. Columns have an entry for each point."""

    def __init__(self, parameters: Mapping[Symbol, Parameter]) -> None:
        self.parameters = parameters
        self.own = {symbol: _values(parameter) for symbol, parameter in parameters.items()}
        self.size = prod(len(column.entries) for column in self.own.values())
        if self.size > MOST_NAMES:
            line = max(each.line or 0 for each in parameters.values()) or None
            raise InputError(f"there can be at most {MOST_NAMES:,} hypotheses", line)
        self.places: dict[Symbol, Sequence[int]] = {}
        """For each point, which of its own values the parameter has there."""
        run = self.size
        for symbol, column in self.own.items():
            run //= (many := len(column.entries))
            self.places[symbol] = (
                range(many) if many == self.size else [point // run % many for point in range(self.size)]
            )
        self.columns = {symbol: self._spread(symbol, column) for symbol, column in self.own.items()}
        self.prior = reduce(mul, (self._spread(symbol, self._weights(each)) for symbol, each in parameters.items()))
        self._weighed: dict[Expr, Column] = {}

    def _spread(self, symbol: Symbol, column: Column) -> Column:
        return column if len(column.entries) == self.size else column.take(self.places[symbol])

    def _weights(self, parameter: Parameter) -> Column:
        own = {parameter.symbol: self.own[parameter.symbol]}
        try:
            weights = evaluated(prior_formula(parameter).doit(), own)
        except ZeroDivisionError:
            raise InputError(f"the prior is not finite at every value of {parameter.symbol}", parameter.line) from None
        if isinstance(parameter.prior, tuple) and is_listed(parameter.prior):
            if len(parameter.prior) != len(weights.entries):
                raise InputError(
                    f"the prior has {len(parameter.prior)} weights for {len(weights.entries)} values", parameter.line
                )
            weights *= column_of([value_of(weight) for weight in parameter.prior])
        if (parameter.prior is not None and _first_failure(weights, "≥") is not None) or not any(weights.entries):
            raise InputError("the weights of a prior can't be negative, or all 0", parameter.line)
        return weights

    @cached_property
    def _whole(self) -> Value:
        return self.prior.total()

    def weighed(self, formula: Expr) -> Column:
        """The formula times the prior's weight."""
        if formula not in self._weighed:
            values = evaluated(formula, self.columns)
            is_even = all(
                parameter.prior is None and isinstance(parameter, Hypotheses) for parameter in self.parameters.values()
            )
            self._weighed[formula] = values if is_even else values * self.prior
        return self._weighed[formula]

    def total(self, formula: Expr, where: Event = SURE, times: Expr = sympy.S.One) -> Value:
        """The prior mean of the formula times `times`, counting only the points that are `where`."""
        column = self.weighed(formula)
        column = column if times == 1 else column * evaluated(times, self.columns)
        if where != SURE:
            column = column.take(list(compress(range(self.size), self.holds(where))))
        return mpq(1) * column.total() / self._whole

    def holds(self, event: Event) -> list[bool]:
        if isinstance(event, Comparison):
            gap = event.left.doit() - event.right.doit()
            truths = compared(gap, event.sign, self.columns)
            return truths or [bool(HOLDS[event.sign](value, 0)) for value in evaluated(gap, self.columns).values]
        rows = zip(*map(self.holds, event.parts), strict=True) if event.parts else [()] * self.size
        if isinstance(event, Tally):
            return [event.allows(sum(row)) for row in rows]
        if isinstance(event, Negation):
            return [not row[0] for row in rows]
        return list(map(all if isinstance(event, Conjunction) else any, rows))

    def failure(self, formula: Expr, sign: Sign) -> dict[Symbol, Expr] | None:
        """A point at which the formula doesn't stand in the relation to 0, or has no value."""
        try:
            if all(compared(formula, sign, self.columns) or [False]):
                return None
            point = _first_failure(evaluated(formula, self.columns), sign)
        except ZeroDivisionError:
            point = next(point for point in range(self.size) if not formula.xreplace(self.at(point)).is_real)
        return None if point is None else self.at(point)

    def at(self, point: int) -> dict[Symbol, Expr]:
        return {symbol: sympy_number(column.scale * column.entries[point]) for symbol, column in self.columns.items()}

    def marginal(self, symbol: Symbol, parts: Sequence[tuple[Expr, Event]]) -> list[Value]:
        """Weights for one parameter's values, in proportion to a sum of formulas that each count only somewhere."""
        if len(parts) == 1 and parts[0][1] == SURE and len(self.own) == 1:
            column = self.weighed(parts[0][0])
            if column.scale == 0 or sympy_number(column.scale).is_negative:
                return [entry * (-1 if column.scale else 0) for entry in column.entries]
            return list(column.entries)
        weights: list[list[Value]] = [[] for _ in self.own[symbol].entries]
        for formula, where in parts:
            for place, value, holds in zip(
                self.places[symbol], self.weighed(formula).values, self.holds(where), strict=True
            ):
                weights[place] += [value] * holds
        return [total(some) for some in weights]

    def table(self, symbol: Symbol, parts: Sequence[tuple[Expr, Event]]) -> dict[Expr, Expr]:
        weights = self.marginal(symbol, parts)
        is_one_product = len(parts) == len(self.own) == 1 and parts[0][1] == SURE
        multiple = self._primes(parts[0][0]) if is_one_product else None
        return dict(zip(self.values(symbol), shares(weights, multiple), strict=True))

    def _primes(self, formula: Expr) -> mpz | None:
        """A number that every prime in the weights divides, from the short numbers that are raised to powers."""
        bases = [
            factor.base if factor.is_Pow and factor.exp.is_Integer else factor
            for factor in sympy.Mul.make_args(formula)
        ]
        if any(base.has(sympy.Heaviside) for base in bases):
            return None
        entries = {
            entry
            for column in (self.prior, *(evaluated(base, self.columns) for base in bases))
            for entry in column.entries
        }
        are_short = all(isinstance(entry, mpz) and entry.bit_length() < 64 for entry in entries)
        return prod(filter(None, entries), start=mpz(1)) if are_short else None

    def values(self, symbol: Symbol) -> list[Expr]:
        column = self.own[symbol]
        if isinstance(column.scale, Expr) or not all(isinstance(entry, mpz) for entry in column.entries):
            return list(map(sympy_number, column.values))
        top, bottom = int(column.scale.numerator), int(column.scale.denominator)
        tops = (top * int(entry) for entry in column.entries)
        return [in_lowest_terms(each // (common := gcd(each, bottom)), bottom // common) for each in tops]


def _values(parameter: Parameter) -> Column:
    if isinstance(parameter, Hypotheses) and isinstance(grid := parameter.values, Grid):
        low, high = value_of(grid.low), value_of(grid.high)
        if not isinstance(low + high, Expr) and (low < high or grid.size == 1):
            ends = column_of([low, (high - low) / max(1, grid.size - 1)])
            first, step = ends.entries
            return Column(list(accumulate(repeat(step, grid.size - 1), initial=first)), ends.scale)
    values = [value_of(value) for value in values_of(parameter)]
    if len(set(values)) < len(values) or any(isinstance(value, Expr) and not value.is_comparable for value in values):
        raise InputError(f"the values of {parameter.symbol} must be numbers, and all different", parameter.line)
    return column_of(values)


def _first_failure(column: Column, sign: Sign) -> int | None:
    """An entry that still holds a free symbol can't be judged, and passes."""
    holds = HOLDS[sign]
    keeps_signs = not isinstance(column.scale, Expr) and column.scale > 0
    for point, value in enumerate(column.entries if keeps_signs else column.values):
        if isinstance(value, Expr) and value.free_symbols:
            continue
        if not holds(0 if isinstance(value, Expr) and is_zero(value) else value, 0):
            return point
    return None
