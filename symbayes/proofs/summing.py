"""Variable elimination, told: each probability is a sum over the parents of its last choice."""

from __future__ import annotations

from collections import deque
from itertools import product

from sympy import Expr

from symbayes.core.diagram import NOTHING
from symbayes.core.theory import Fact
from symbayes.inference import shapes
from symbayes.inference.elimination import elimination_order
from symbayes.inference.shapes import World
from symbayes.inference.tables import Tables
from symbayes.proofs import rules
from symbayes.proofs.calculation import Calculation, Stuck, deduce_from
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves.adding import complements, evident, part_of_nothing
from symbayes.proofs.moves.goal import Goal, Move
from symbayes.proofs.phrasing import assuming, first_to_last, tidy
from symbayes.proofs.search import Plan
from symbayes.proofs.solution import Phrase
from symbayes.terms.events import SURE, Comparison, Event, Negation, all_of
from symbayes.terms.expressions import Measure, product_of, sum_of
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation
from symbayes.terms.printing import Printable

Peel = tuple[Event, Event, Event]
"""A case, the cases of its parents, and the rest of the event, which is independent of it given the parents."""


class Summing:
    def __init__(self, known: Knowledge, tables: Tables, goal: Measure) -> None:
        self.known, self.theory, self.logic, self.tables = known, known.theory, known.logic, tables
        self.rank = {level: place for place, level in enumerate(elimination_order(tables, known.levels(goal.event)))}
        self.plan: Plan = {}
        self._sums: set[int] = set()
        waiting: deque[Expr] = deque([goal])
        seen = set()
        while waiting:
            need = waiting.popleft()
            if (key := known.key(need)) not in seen and need not in known:
                seen.add(key)
                if key not in self.plan:
                    self.plan[key] = self._move(need)
                waiting.extend(self.plan[key].needs)

    def _move(self, goal: Measure) -> Move:
        levels = self.known.levels(goal.event)
        if not levels:
            return next(evident(Goal(self.known, goal)))
        level = min(levels, key=self.rank.__getitem__)
        is_one_case = len(levels) == 1 and shapes.world(self.logic.diagram, self.logic.region(goal.event))
        if is_one_case and (not self.logic.is_sure(goal.given) or not self.tables.parents.get(level)):
            return self._rest_of_row(goal)
        return self._what_the_other_case_leaves(goal, level) or self._sum(goal, level)

    def _what_the_other_case_leaves(self, goal: Measure, level: int) -> Move | None:
        """Where both cases of a choice are needed, one sum will do."""
        cases = dict(shapes.world(self.logic.diagram, self.logic.region(goal.event)) or ())
        if level not in cases or self.tables.size(level) != 2:
            return None
        other = self.logic.choices[level].cases[1 - cases.pop(level)]
        whole = shapes.world_event(self.logic, tuple(cases.items()))
        if self.known.key(P(other & whole)) not in self._sums or (whole != SURE and P(whole) not in self.known):
            return None
        aim = Goal(self.known, goal)
        if whole == SURE:
            return next(complements(aim))
        return aim.by_law([P(whole), P(other & whole)], rules.difference, goal.event, other & whole)

    def _rest_of_row(self, goal: Measure) -> Move:
        """An entry of a table that is not stated is what the others leave."""
        for move in complements(Goal(self.known, goal)):
            if all(need in self.known for need in move.needs):
                return move
        raise Stuck(f"{goal} is 0 only because the other entries leave nothing for it")

    def _sum(self, goal: Measure, level: int) -> Move:
        logic, event = self.logic, tidy(self.logic, goal.event)
        allowed = shapes.box(logic.diagram, logic.region(event)) or {}

        def cases(of: int) -> list[tuple[int, int]]:
            return [(of, case) for case in allowed.get(of, range(self.tables.size(of)))]

        summed = [each for each in (level, *self.tables.parents.get(level, ())) if len(cases(each)) > 1]
        pieces: list[tuple[Event, list[Peel], Event]] = []
        for outcome, *context in product(*map(cases, (level, *self.tables.parents.get(level, ())))):
            first = self._peel(event, outcome, tuple(context))
            if logic.region(piece := all_of(*first)) != NOTHING:
                pieces.append((piece, *self._factorised(first)))
        if len(pieces) == 1 and not pieces[0][1]:
            return self.plan[self.known.key(goal)]
        self._sums.add(self.known.key(goal))
        terms = [self._factors(peels, rest) for _, peels, rest in pieces]

        def tell(calculation: Calculation) -> None:
            facts = [self._product_fact(peel) for _, peels, _ in pieces for peel in peels if peel[1:] != (SURE, SURE)]
            if len(pieces) > 1:
                facts.append(self.theory.additive(event, [piece for piece, _, _ in pieces]))
            used = any(peel[2] != SURE for _, peels, _ in pieces for peel in peels)
            why = self._reason(summed if len(pieces) > 1 else [], used)
            calculation.to(sum_of(*(product_of(*factors) for factors in terms)), why, facts)

        return Move([factor for factors in terms for factor in factors], tell)

    def _peel(self, event: Event, outcome: tuple[int, int], context: World) -> Peel:
        for level, case in (outcome, *context):
            event = assuming(self.logic, event, level, case)
        return shapes.world_event(self.logic, (outcome,)), shapes.world_event(self.logic, context), event

    def _factorised(self, peel: Peel) -> tuple[list[Peel], Event]:
        """Goes on peeling while that needs no sum. Returns the peels, and the event that is left."""
        if not self.known.is_possible(peel[1]):
            whole = P(all_of(*peel))
            self.plan.setdefault(self.known.key(whole), part_of_nothing(self.known, whole, P(peel[2] & peel[1])))
            return [], whole.event
        peels = [peel]
        while True:
            rest = peels[-1][2] & peels[-1][1]
            cases = dict(shapes.world(self.logic.diagram, self.logic.region(rest)) or ())
            if len(cases) < 2 or P(rest) in self.known:
                return peels, rest
            level = min(cases, key=self.rank.__getitem__)
            if not cases.keys() >= set(parents := self.tables.parents.get(level, ())):
                return peels, rest
            following = self._peel(rest, (level, cases[level]), tuple((parent, cases[parent]) for parent in parents))
            if not self.known.is_possible(following[1]):
                return peels, rest
            peels.append(following)

    def _factors(self, peels: list[Peel], rest: Event) -> list[Expr]:
        return [*(P(case, parents) for case, parents, _ in peels), *[P(rest)] * (rest != SURE)]

    def _product_fact(self, peel: Peel) -> Fact:
        """P(case, rest, parents) = P(case | parents) P(rest, parents)."""
        theory, (case, parents, rest) = self.theory, peel
        claim = Relation(P(all_of(*peel)), "=", P(case, parents) * P(rest & parents))
        if rest == SURE:
            return rules.product.cite(theory, case, parents).fact
        apart = theory.independent([case, rest], parents)
        if parents == SURE:
            return apart
        ratios = [theory.conditional(event, parents) for event in (case & rest, rest)]
        return deduce_from(theory, claim, [(P(parents), apart)], ratios)

    def _reason(self, summed: list[int], uses_independence: bool) -> Phrase:
        words: list[str | Printable] = []
        for level in summed:
            first, *others = self.logic.choices[level].cases
            named = (first,) if isinstance(others[0], Negation) else first_to_last([first, *others])
            words += [", " if words else "sum over ", *([first.left] if isinstance(first, Comparison) else named)]
        also = "network independence" if self.theory.network.members else "independence"
        if not words:
            return (f"product rule, {also}" if uses_independence else "product rule",)
        return (*words, f"; {also}") if uses_independence else tuple(words)
