"""Variable elimination over tables, children first. Each partial sum is the probability of an event."""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from itertools import product, takewhile
from operator import and_

from gmpy2 import mpq

from symbayes.core.diagram import EVERYTHING, NOTHING, Region
from symbayes.core.logic import Logic
from symbayes.inference import shapes
from symbayes.inference.shapes import Box, World
from symbayes.inference.tables import Tables
from symbayes.inference.values import Undetermined, Value
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import Event
from symbayes.terms.limits import MOST_REGIONS

Chance = Callable[[int, World, int], Value | None]
"""The probability of a level's case given its parents' cases, or None if it is open."""
States = dict[tuple[Region, World], Value | None]
"""The weight of what is left of a region, with the cases assumed for parents that have yet to be summed over."""


class Sought:
    """An event as the cases that it allows of each choice or, if it is not as simple as that, as a region."""

    def __init__(self, logic: Logic, event: Event) -> None:
        allowed: Box | None
        if (cases := shapes.world_of(logic, event)) is not None:
            allowed = {level: (case,) for level, case in cases}
        else:
            allowed = shapes.box(logic.diagram, logic.region(event))
        self.region = logic.region(event) if allowed is None else EVERYTHING
        self.allowed = allowed or {}
        self.levels = self.allowed.keys() | shapes.levels(logic.diagram, self.region)


def mass(tables: Tables, event: Event, chance: Chance) -> Value:
    """The event's probability under the product of the tables, whether or not the givens force that."""
    sought = Sought(tables.logic, event)
    return Elimination(tables, sought.levels).masses([sought], chance)[0]


def elimination_order(tables: Tables, asked: Collection[int]) -> list[int]:
    """The asked choices and their ancestors. It finishes one branch before the next, so few are open at a time."""
    height = tables.heights(asked)
    waiting = sorted(sorted(height), key=height.__getitem__)
    children: dict[int, list[int]] = {}
    for level in waiting:
        for parent in tables.parents.get(level, ()):
            children.setdefault(parent, []).append(level)
    order: dict[int, None] = {}
    while len(order) < len(height):
        below = children.get(waiting[-1])
        while below and below[-1] in order:
            below.pop()
        if below:
            waiting.append(below[-1])
        elif (level := waiting.pop()) not in order:
            order[level] = None
            parents = tables.parents.get(level, ())
            waiting += sorted(parents, key=height.__getitem__) if len(parents) > 1 else parents
    return list(order)


class Elimination:
    """The way to sum over some choices and their ancestors."""

    def __init__(self, tables: Tables, asked: Collection[int]) -> None:
        self.tables, self.asked = tables, asked
        self.order = elimination_order(tables, asked)

    def is_forced(self) -> bool:
        """Whether the joint distribution of the asked choices has to be the product of the tables.

        It is if each choice in turn is independent, given its parents, of the others that are still open.
        """
        tables, still_open = self.tables, set(self.asked)
        for level in self.order:
            if level in still_open:
                parents = tables.parents.get(level, ())
                others = still_open.difference((level, *parents))
                if level in tables.network and others <= tables.network:
                    return True
                if others and not tables.are_independent_siblings(level, others):
                    return False
                still_open = set(parents)  # what holds for this one holds for its siblings
        return True

    def masses(self, events: Sequence[Sought], chance: Chance) -> list[Value]:
        """Their probabilities under the product of the tables. The sums that they start with alike are done once."""
        first, common = events[0], dict(reduce(and_, (event.allowed.items() for event in events)))
        differing = {level for event in events for level in event.allowed.keys() - common.keys()}
        is_one_region = all(event.region == first.region for event in events)
        shared = list(takewhile(lambda level: level not in differing, self.order)) if is_one_region else []
        start = self._summed({(first.region, ()): mpq(1)}, shared, common, chance)
        totals = []
        for event in events:
            states: States = start if shared else {(event.region, ()): mpq(1)}
            total = self._summed(states, self.order[len(shared) :], event.allowed, chance).get((EVERYTHING, ()), mpq(0))
            if total is None:
                raise Undetermined
            totals.append(total)
        return totals

    def _summed(self, states: States, levels: Sequence[int], allowed: Box, chance: Chance) -> States:
        parents: tuple[int, ...] = ()
        ways: dict[World, list[tuple[World, World]]] = {}
        for level in levels:
            if parents != (parents := self.tables.parents.get(level, ())):
                ways = {}
            later: States = {}
            for (rest, assumed), weight in states.items():
                cases = allowed.get(level)
                if assumed and level in self.tables.causes and level in (known := dict(assumed)):
                    if cases and known[level] not in cases:
                        continue
                    cases, assumed = (known.pop(level),), tuple(known.items())
                outcomes: Sequence[tuple[int, Region]] | None
                if rest == EVERYTHING and cases and len(cases) == 1:  # as for all evidence
                    outcomes = ((cases[0], rest),)
                else:
                    outcomes = self._outcomes(rest, level, cases)
                if outcomes is None:
                    _add(later, (rest, assumed), weight)
                    continue
                if assumed not in ways:
                    ways[assumed] = self._ways(assumed, parents, allowed)
                for context, kept in ways[assumed]:
                    for case, left in outcomes:
                        if (factor := chance(level, context, case)) != 0:
                            _add(later, (left, kept), None if factor is None or weight is None else weight * factor)
                if len(later) > MOST_REGIONS:
                    raise TooLargeError("the network is too densely connected to sum over")
            states = later
        return states

    def _outcomes(self, rest: Region, level: int, cases: Sequence[int] | None) -> list[tuple[int, Region]] | None:
        """Each case with what it leaves of the region, or None if it doesn't matter how the choice comes out."""
        diagram = self.tables.logic.diagram
        if diagram.level[rest] < level:
            return None if cases is None else [(case, rest) for case in cases]
        every = range(self.tables.size(level))
        found = [(case, shapes.restricted(diagram, rest, level, case)) for case in cases or every]
        if cases is None and all(left == rest for _, left in found):
            return None
        return [(case, left) for case, left in found if left != NOTHING]

    def _ways(self, assumed: World, parents: Sequence[int], allowed: Box) -> list[tuple[World, World]]:
        """Each way for the parents to come out, with all that is assumed then."""
        known, options = dict(assumed), []
        for parent in parents:
            cases = (known[parent],) if parent in known else allowed.get(parent) or range(self.tables.size(parent))
            options.append([(parent, case) for case in cases])
        return [(each, tuple(sorted({*assumed, *each})) if assumed else each) for each in product(*options)]


def _add(states: States, state: tuple[Region, World], weight: Value | None) -> None:
    if state in states:
        before = states[state]
        weight = None if weight is None or before is None else before + weight
    states[state] = weight
