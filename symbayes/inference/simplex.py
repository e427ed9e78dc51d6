"""The revised simplex method in exact arithmetic: unknowns x ≥ 0 with A x = b, where b ≥ 0."""

import random
import time
from collections.abc import Hashable, Mapping, Sequence

from gmpy2 import mpq

from symbayes.inference.budget import searching
from symbayes.inference.span import Vector, add_multiple
from symbayes.terms.errors import TooLargeError

_COLUMNS_PRICED_AT_ONCE = 300


class Simplex:
    """Making one searches for a solution. It starts from an artificial unknown for each row that needs one, and drives
    them to 0.
    """

    def __init__(self, rows: Sequence[Vector], sides: Sequence[int], deadline: float) -> None:
        self.deadline = deadline
        self.columns: dict[Hashable, list[tuple[int, mpq]]] = {}
        for place, row in enumerate(rows):
            for column, entry in row.items():
                self.columns.setdefault(column, []).append((place, entry))
        self.basis: list[Hashable | None] = [None] * len(rows)
        self.inverse: list[Vector] = [{place: mpq(1)} for place in range(len(rows))]
        self.values = [mpq(side) for side in sides]
        for column, ((place, entry), *others) in self.columns.items():
            if not others and self.basis[place] is None and entry * sides[place] >= 0:
                self.basis[place], self.inverse[place] = column, {place: 1 / mpq(entry)}
                self.values[place] /= entry
        # An infinitely small random shift of b breaks the ties that could make the method cycle.
        chance = random.Random(0)
        self.shifts = [mpq(chance.getrandbits(40) + 1) for _ in rows]
        self.prices: Vector = {place: mpq(1) for place, column in enumerate(self.basis) if column is None}
        """Where there is no solution, these weights y on the rows show it: y A ≤ 0 and y b > 0."""
        self._descend(list(self.columns), {}, self.prices)
        self.is_feasible = not any(
            value for column, value in zip(self.basis, self.values, strict=True) if column is None
        )

    @property
    def solution(self) -> Vector:
        return {column: value for column, value in zip(self.basis, self.values, strict=True) if column is not None}

    def minimum(self, costs: Mapping[Hashable, mpq]) -> mpq | None:
        """The least cost of a solution, or None if there is no least."""
        if any(cost < 0 and column not in self.columns for column, cost in costs.items()):
            return None
        prices: Vector = {}
        for column, row in zip(self.basis, self.inverse, strict=True):
            add_multiple(prices, costs.get(column, 0), row)
        # Any other column would bring an artificial unknown back.
        usable = [column for column in self.columns if not self._priced(column, self.prices)]
        if not self._descend(usable, costs, prices):
            return None
        return sum((costs.get(column, 0) * value for column, value in self.solution.items()), mpq(0))

    def _priced(self, column: Hashable, prices: Vector) -> mpq:
        return sum([prices[place] * entry for place, entry in self.columns[column] if place in prices])

    def _descend(self, usable: list[Hashable], costs: Mapping[Hashable, mpq], prices: Vector) -> bool:
        """Pivots while a column lowers the cost. Returns False if one lowers it without end."""
        random.Random(0).shuffle(usable)  # neighbouring columns are alike, and a block should be varied
        blocks = [usable[at : at + _COLUMNS_PRICED_AT_ONCE] for at in range(0, len(usable), _COLUMNS_PRICED_AT_ONCE)]
        turn = fruitless = 0
        with searching(self.deadline) as deadline:
            while fruitless < len(blocks):
                if time.monotonic() > deadline:
                    raise TooLargeError("the linear program ran out of time")
                turn = (turn + 1) % len(blocks)
                gains = {column: self._priced(column, prices) - costs.get(column, 0) for column in blocks[turn]}
                entering = max(gains, key=gains.__getitem__)
                fruitless = 0 if gains[entering] > 0 else fruitless + 1
                if not fruitless:
                    if (place := self._pivot(entering)) is None:
                        return False
                    add_multiple(prices, -gains[entering], self.inverse[place])
        return True

    def _pivot(self, entering: Hashable) -> int | None:
        rates = {place: rate for place, row in enumerate(self.inverse) if (rate := self._priced(entering, row))}
        falling = [place for place, rate in rates.items() if rate > 0]
        if not falling:
            return None
        leaving = min(falling, key=lambda place: (self.values[place] / rates[place], self.shifts[place] / rates[place]))
        scale = 1 / rates.pop(leaving)
        self.basis[leaving] = entering
        self.inverse[leaving] = {place: entry * scale for place, entry in self.inverse[leaving].items()}
        self.values[leaving] *= scale
        self.shifts[leaving] *= scale
        for place, rate in rates.items():
            add_multiple(self.inverse[place], -rate, self.inverse[leaving])
            self.values[place] -= rate * self.values[leaving]
            self.shifts[place] -= rate * self.shifts[leaving]
        return leaving
