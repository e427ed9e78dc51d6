"""Answers from tables alone, where the givens say nothing else."""

import random

import sympy
from sympy import Expr

from symbayes.inference import shapes
from symbayes.inference.elimination import Elimination, Sought, mass
from symbayes.inference.shapes import World
from symbayes.inference.tables import Tables
from symbayes.inference.values import Undetermined, Value, is_zero, quotient, value_of
from symbayes.terms.events import Event, all_of, opposite
from symbayes.terms.expressions import Measure, Odds, Probability
from symbayes.terms.givens import HOLDS

_TRIAL_POINTS = 60


class Forward:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._masses: dict[Event, Value] = {}

    def is_consistent(self) -> bool:
        """True shows that the givens can hold, and that they pin down none of their symbols. False shows nothing."""
        return _has_room(self.tables) and self._conditions_can_hold()

    def _conditions_can_hold(self) -> bool:
        tables = self.tables
        chances = [
            (level, case, row.chance(case)) for (level, _), row in tables.doubtful.items() for case in range(row.size)
        ]
        impossible = {(level, case) for level, case, chance in chances if chance is not None and is_zero(chance)}
        if not (impossible or tables.others or any(isinstance(chance, Expr) for *_, chance in chances)):
            return True
        for term in tables.theory.granted.values():
            if not isinstance(term, Probability):
                if is_zero(value_of(term)):
                    return False
            elif impossible:
                doubtful = impossible.intersection(shapes.world_of(tables.logic, term.event) or ())
                if doubtful and is_zero(mass(tables, term.event, self._evenly_filled)):
                    return False
        return True

    def _evenly_filled(self, level: int, context: World, case: int) -> Value:
        row = self.tables.row(level, context)
        chance = row.chance(case)
        return row.rest / (row.size - len(row.stated)) if chance is None else chance

    def measured(self, measure: Measure) -> Value:
        if not isinstance(measure, Probability | Odds):
            raise Undetermined
        whole = all_of(opposite(measure.event), measure.given) if isinstance(measure, Odds) else measure.given
        events = all_of(measure.event, measure.given), whole
        sought = {event: Sought(self.tables.logic, event) for event in events if event not in self._masses}
        if sought:
            way = Elimination(self.tables, set().union(*(each.levels for each in sought.values())))
            if not way.is_forced():
                raise Undetermined
            self._masses.update(zip(sought, way.masses(list(sought.values()), self.tables.chance), strict=True))
        return quotient(*map(self._masses.__getitem__, events))

    def value(self, term: Expr) -> Value:
        """Raises Undetermined where the tables don't fix it, and ZeroDivisionError where it is undefined."""
        return value_of(term, self.measured)


def _has_room(tables: Tables) -> bool:
    """Whether values of the symbols turn up at which the tables are distributions, with room to move every way."""
    if not tables.is_all_tables:
        return False
    demands = [(value, sign) for value, sign, _ in tables.demands()]
    if not all(HOLDS[sign](value, 0) for value, sign in demands if not isinstance(value, Expr)):
        return False
    symbolic = {
        (value, sign) for value, sign in demands if isinstance(value, Expr) and not (sign in "=≤≥" and is_zero(value))
    }
    if not symbolic:
        return True
    symbols = sorted(set().union(*(value.free_symbols for value, _ in symbolic)), key=str)
    chance = random.Random(0)
    for attempt in range(_TRIAL_POINTS):
        scale = (sympy.Rational(1, 101), sympy.Rational(1, 101 * len(symbols) + 1), 1)
        point = {s: chance.randint(2, 99) * (scale[attempt] if attempt < 3 else chance.choice(scale)) for s in symbols}
        if all(_holds_with_room(value.xreplace(point), sign) for value, sign in symbolic):
            return True
    return False


def _holds_with_room(value: Value, sign: str) -> bool:
    value = sympy.sympify(value, strict=True)
    return bool((value.is_positive and sign in "≥>≠") or (value.is_negative and sign in "≤<≠"))
