"""Carrying out a plan: side calculations first, each ending in a value that the next can use."""

from __future__ import annotations

from collections.abc import Sequence

from sympy import Expr

from symbayes.core.theory import Fact
from symbayes.inference.engine import Inference
from symbayes.inference.values import value_of
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, Stride, Stuck, is_unknown, rewritten
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves import converting, multiplying
from symbayes.proofs.moves.counting import binomial_formula
from symbayes.proofs.moves.goal import Goal, Move
from symbayes.proofs.rounding import rounding_if_long
from symbayes.proofs.search import Plan, Search
from symbayes.proofs.simplifying import work_out
from symbayes.proofs.solution import Step
from symbayes.proofs.styling import in_numbers
from symbayes.proofs.summing import Summing
from symbayes.terms.errors import DerivationError
from symbayes.terms.expressions import Odds, Probability, measures, subterms

_MOST_MOVES = 9
_MOST_MOVES_IN_A_NETWORK = 2
_MOST_READ, _READ_AT_EACH_END = 60, 8
"""Of more side calculations than these, a page shows only the first few and the last."""


class Telling:
    """The steps of one answer, as they pile up."""

    def __init__(self, known: Knowledge, inference: Inference, takes_shortcuts: bool = True) -> None:
        self.known, self.theory, self.inference = known, known.theory, inference
        self.takes_shortcuts = takes_shortcuts
        self.steps: list[Step] = []
        self.earlier: Sequence[Step] = ()
        """Other steps of the same answer, whose letters and labels are taken."""

    def next_label(self) -> int:
        return 1 + max((each.label or 0 for each in (*self.earlier, *self.steps)), default=0)

    def start(self, term: Expr) -> Calculation:
        return Calculation(self.theory, term, self.known.style)

    def calculate(self, term: Expr) -> Calculation:
        """The main calculation for a term, up to where values are put in. Raises Stuck if the moves don't get there."""
        calculation = self.start(term)
        if not is_unknown(term):
            for measure in measures(term):
                self.reach(measure)
        elif term not in self.known:
            plan = self._plan(term)
            move = plan[self.known.key(term)]
            self._follow(plan, move.needs)
            move.tell(calculation)
        return calculation

    def reach(self, goal: Expr) -> None:
        """Makes the goal known by side calculations. Raises Stuck if the moves don't get there."""
        if goal not in self.known:
            self._follow(self._plan(goal), [goal])

    def _shortcut(self, goal: Expr) -> Move | None:
        def the_long_way() -> Fact:
            aside = Telling(self.known.branch(), self.inference, takes_shortcuts=False)
            aside.reach(goal)
            return aside.known[goal]

        return binomial_formula(self.known, goal, the_long_way) if self.takes_shortcuts else None

    def _plan(self, goal: Expr) -> Plan:
        """The textbook's way if there is a short one, and otherwise a sum over the tables, where they fix the goal."""
        tables = self.inference.tables if self.inference.is_forward(goal) else None
        sums_well = tables and (self.theory.network.members or any(each.values for each in self.theory.logic.choices))
        search = Search(self.known, _MOST_MOVES_IN_A_NETWORK if sums_well else _MOST_MOVES, shortcut=self._shortcut)
        if search.cost(goal) is not None:
            return search.plan
        if tables is None or not isinstance(goal, Probability | Odds):
            raise Stuck(f"{goal} is out of reach")
        if isinstance(goal, Probability) and self.theory.logic.is_sure(goal.given):
            return Summing(self.known, tables, goal).plan
        move = (converting.odds if isinstance(goal, Odds) else multiplying.definition)(Goal(self.known, goal))
        for need in move.needs:  # one after the other, so that the later can use the earlier
            self.reach(need)
        return {self.known.key(goal): move}

    def _follow(self, plan: Plan, goals: Sequence[Expr]) -> None:
        known = self.known
        order: dict[int, Expr] = {}
        started = set()
        waiting = list(goals)[::-1]
        while waiting:
            if (goal := waiting[-1]) in known or known.key(goal) in order:
                waiting.pop()
            elif missing := [n for n in plan[known.key(goal)].needs if n not in known and known.key(n) not in order]:
                if known.key(goal) in started:
                    raise Stuck(f"the way to {goal} runs in a circle")
                started.add(known.key(goal))
                waiting.extend(reversed(missing))
            else:
                order[known.key(goal)] = waiting.pop()

        def needs_work(key: int) -> bool:
            """Complements of givens come first, where they don't interrupt the argument."""
            return len(plan[key].needs) > 1 or not all(need in known for need in plan[key].needs)

        unread = range(_READ_AT_EACH_END, len(order) - _READ_AT_EACH_END) if len(order) > _MOST_READ else ()
        wanted = set(goals)
        for place, key in enumerate(sorted(order, key=needs_work)):
            if not (place in unread and self._in_one_step(order[key], plan[key])):
                self._side_calculation(order[key], plan[key], is_wanted=order[key] in wanted)

    def _in_one_step(self, goal: Expr, move: Move) -> bool:
        """Tells a side calculation without its working, if it comes to a number."""
        known, stride = self.known, Stride(self.theory, goal)
        numbers = [known.number(need) for need in move.needs]
        if None in numbers:
            return False
        try:
            move.tell(stride)
            by_key = dict(zip(map(known.key, move.needs), numbers, strict=True))
            value = value_of(stride.term, lambda measure: by_key[known.key(measure)])
            told, fact = stride.ending_in(
                arithmetic.written(value, known.has_decimals), map(known.__getitem__, move.needs)
            )
        except (DerivationError, ZeroDivisionError):
            return False
        self.steps.append(told)
        known.learn(fact)
        return True

    def _side_calculation(self, goal: Expr, move: Move, is_wanted: bool) -> None:
        calculation = self.start(goal)
        move.tell(calculation)
        told = len(calculation.steps)
        self.substitute(calculation)
        if measures(calculation.term):
            raise Stuck(f"{goal} does not come out")
        work_out(calculation, in_lowest_terms=len(move.needs) > 1)
        self.steps += calculation.in_brief(told)
        self.steps += rounding_if_long(calculation.fact, self.known.style) if is_wanted else []
        self.known.learn(calculation.fact)

    def substitute(self, calculation: Calculation) -> None:
        """Puts in every known value. A value may hold symbols that are known in their turn."""
        while facts := self.values_in(calculation.term):
            term = rewritten(self.theory, calculation.term, facts)
            if is_unknown(calculation.term) and not calculation.steps:
                calculation.to(term, "given" if facts[0].statement in self.theory.active else "found above", facts)
            else:
                calculation.to(
                    in_numbers(arithmetic.without_percents(term), self.known.in_decimals), "substitute", facts
                )

    def values_in(self, term: Expr) -> list[Fact]:
        return [self.known[part] for part in subterms(term) if is_unknown(part) and part in self.known]

    def evaluate(self, calculation: Calculation) -> None:
        self.substitute(calculation)
        work_out(calculation)
