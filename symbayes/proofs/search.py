"""The shortest way from what is known to a goal, in a textbook's moves."""

from collections.abc import Callable

from sympy import Expr

from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves import moves_for
from symbayes.proofs.moves.goal import Goal, Move
from symbayes.terms.events import conjuncts
from symbayes.terms.expressions import Measure, Probability

_MOVE = 4
_TRIFLE = 2
"""The complement of something known costs less than a move, and any number of them cost at most `_TRIFLES`."""
_TRIFLES = 6
_PARTS_PER_UNIT_OF_WORK = 4

Plan = dict[int, Move]
"""The move for each goal, by its key."""


class Search:
    """Iterative deepening. It gives up after a fixed amount of work, so its outcome never depends on the clock."""

    def __init__(
        self,
        known: Knowledge,
        most_moves: int,
        most_work: int = 1500,
        shortcut: Callable[[Expr], Move | None] = lambda goal: None,
    ) -> None:
        """Where a goal has a `shortcut`, that is its only move."""
        self._shortcut = shortcut
        self.known, self.most_cost = known, most_moves * _MOVE + _TRIFLES
        self.plan: Plan = {}
        self._work_left = most_work + 4 * len(known.values)
        self._options: dict[int, list[tuple[int, Move, list[Expr]]]] = {}
        self._costs: dict[int, int] = {}
        self._more_than: dict[int, int] = {}
        self._trifles: dict[int, bool] = {}

    def cost(self, goal: Expr) -> int | None:
        """Adds the way to the goal to the plan, if it finds one."""
        if goal in self.known:
            return 0
        if not isinstance(goal, Measure):
            return None
        if self._is_trifle(goal):
            return _TRIFLE
        for limit in range(_MOVE + 2, self.most_cost + 1, _MOVE):
            if (cost := self._cheapest(goal, limit)) is not None:
                return cost
        return None

    def _is_trifle(self, goal: Measure) -> bool:
        key = self.known.key(goal)
        if key not in self._trifles:
            known = self.known
            self._trifles[key] = isinstance(goal, Probability) and Probability(~goal.event, goal.given) in known
            if self._trifles[key]:
                self.plan[key] = next(moves_for(Goal(known, goal)))
        return self._trifles[key]

    def _cheapest(self, goal: Measure, limit: int) -> int | None:
        key = self.known.key(goal)
        if key in self._costs:
            return self._costs[key] if self._costs[key] <= limit else None
        if limit <= self._more_than.get(key, _MOVE - 1):
            return None
        best = None
        for cost, move, hard in self._options_for(key, goal):
            room = limit if best is None else best - 1
            for place, need in enumerate(hard):
                found = self._cheapest(need, room - cost - _MOVE * (len(hard) - place - 1))
                if found is None:
                    break
                cost += found
            else:
                if cost <= room and key not in self._costs:
                    best, chosen = cost, move
        if key in self._costs:  # it was reached, more cheaply, on the way round a circle
            return self._costs[key]
        if best is None:
            self._more_than[key] = limit
        else:
            self._costs[key], self.plan[key] = best, chosen
        return best

    def _options_for(self, key: int, goal: Measure) -> list[tuple[int, Move, list[Expr]]]:
        if key not in self._options:
            self._options[key] = []
            shortcut = self._shortcut(goal)
            for move in [shortcut] if shortcut else moves_for(Goal(self.known, goal)) if self._work_left > 0 else ():
                self._work_left -= len(move.needs) + len(conjuncts(goal.event)) // _PARTS_PER_UNIT_OF_WORK
                missing = {self.known.key(need): need for need in move.needs if need not in self.known}
                hard = [need for need in missing.values() if not self._is_trifle(need)]
                cost = _MOVE * move.effort + min(_TRIFLE * (len(missing) - len(hard)), _TRIFLES)
                if key not in missing:
                    self._options[key].append((cost, move, hard))
                if cost == _MOVE and not hard:
                    break
        return self._options[key]
