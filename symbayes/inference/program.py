"""A linear system as a linear program: a solution, the range of a ratio, or the weights that show there is none.

Every row is multiplied through by a positive scale, which stands in the constant column. Solutions then form a cone,
so "> 0" can be had as "≥ 1", and a ratio can be minimised with its denominator held at 1. The equations come solved,
each for a column of its own, so the simplex starts with them met.
"""

from collections.abc import Hashable, Sequence

import sympy
from gmpy2 import mpq
from sympy import Expr

from symbayes.core.algebra import weighted_sum
from symbayes.inference.linear import Linear, LinearRow, is_linear
from symbayes.inference.result import Result, between, one_of
from symbayes.inference.simplex import Simplex
from symbayes.inference.span import CONSTANT, Vector, add_multiple
from symbayes.inference.system import Ratio
from symbayes.terms.givens import HOLDS
from symbayes.terms.numbers import sympy_number

Demand = tuple[Vector, str]


class NotLinear(Exception):
    """The question needs the non-linear solver."""


class Program:
    def __init__(self, linear: Linear, deadline: float) -> None:
        self.linear, self.system, self.deadline = linear, linear.system, deadline
        self._is_refuted = False
        self._demands: list[Demand] = []
        self._origins: list[Vector] = []
        """For each demand, the weights of the linear rows that add up to it."""
        for pivot in linear.span.rows:
            rest, weights = linear.span.reduced({pivot: mpq(1)})
            self._demands.append(({pivot: mpq(1)} | {column: -entry for column, entry in rest.items()}, "="))
            self._origins.append(weights)
        for row in linear.rows:
            rest, weights = linear.span.reduced(self.system.vector(row.polynomial))
            if rest.keys() - {CONSTANT} or not HOLDS[row.constraint.sign](rest.get(CONSTANT, 0), 0):
                self._is_refuted |= not rest.keys() - {CONSTANT}
                self._demands.append((rest, row.constraint.sign))
                self._origins.append({row: mpq(1)})
                add_multiple(self._origins[-1], -1, weights)

    @property
    def is_whole(self) -> bool:
        """Whether the program says all that the system does."""
        plain = all(self.system.term(u).is_Symbol or u in self.system.columns for u in self.system.unknowns)
        return plain and not self.linear.nonlinear and all(sign != "≠" for _, sign in self._demands)

    def _signed(self, vector: Vector) -> Vector:
        """A symbol may be negative, so it is the difference of two columns."""
        return vector | {("minus", column): -entry for column, entry in vector.items() if isinstance(column, int)}

    def _solved(self, more: Sequence[Demand] = (), unit: Vector | None = None) -> Simplex:
        """With `unit`, that vector is held at 1 and the strict inequalities are relaxed."""
        rows, sides = [], []
        scale: Demand = {CONSTANT: mpq(1)}, ">"
        reduced = [(self.linear.span.reduced(vector)[0], sign) for vector, sign in more]
        for place, (vector, sign) in enumerate([*self._demands, *reduced, scale]):
            slack: Vector = {("slack", place): mpq(-1)} if sign in "≥>" else {}
            rows.append(self._signed(vector) | slack if sign != "≠" else {})
            sides.append(int(sign == ">" and unit is None))
        if unit is not None:
            rows.append(self._signed(self.linear.span.reduced(unit)[0]))
            sides.append(1)
        return Simplex(rows, sides, self.deadline)

    def point(self) -> dict[Hashable, Expr] | None:
        """A value for each column that is not 0, if the linear rows have a solution."""
        if self._is_refuted or not (simplex := self._solved()).is_feasible:
            return None
        found = simplex.solution
        columns = [*self.system.cells, *(u for u in self.system.unknowns if u not in self.system.columns)]
        values = {c: (found.get(c, 0) - found.get(("minus", c), 0)) / found[CONSTANT] for c in columns}
        return {column: sympy_number(value) for column, value in values.items() if value}

    def refutation(self, demand: Demand) -> tuple[dict[LinearRow, mpq], mpq] | None:
        """If the demand can't be met: weights on the rows and on the demand, whose sum no cells can make up for."""
        simplex = self._solved([demand])
        if simplex.is_feasible:
            return None
        weights: Vector = {}
        for place, ((_, sign), origins) in enumerate(zip(self._demands, self._origins, strict=True)):
            add_multiple(weights, 0 if sign == "≠" else simplex.prices.get(place, 0), origins)
        own = simplex.prices.get(len(self._origins), mpq(0))
        add_multiple(weights, -own, self.linear.span.reduced(demand[0])[1])
        return {row: weights[row] for row in self.linear.rows if row in weights}, own

    def range(self, ratio: Ratio) -> Result:
        top, bottom = (self.linear.linearised(part)[0] for part in ratio)
        if not (self.is_whole and is_linear(top) and is_linear(bottom)):
            raise NotLinear
        if self._solved([(self.system.vector(weighted_sum([(-1, bottom)])), ">")]).is_feasible:
            if self._solved([(self.system.vector(bottom), ">")]).is_feasible:
                raise NotLinear
            top, bottom = weighted_sum([(-1, top)]), weighted_sum([(-1, bottom)])
        simplex = self._solved(unit=self.system.vector(bottom))

        def end(direction: int) -> tuple[Expr, bool]:
            least = simplex.minimum(self._signed(self.system.vector(weighted_sum([(direction, top)]))))
            if least is None:
                return -direction * sympy.oo, False
            there = self.system.vector(weighted_sum([(1, top), (-direction * least, bottom)]))
            attained = self._solved([(there, "="), (self.system.vector(bottom), ">")]).is_feasible
            return sympy_number(direction * least), attained

        low, high = end(1), end(-1)
        return one_of([low[0]]) if low[0] == high[0] else between(low, high)
