"""The pieces that some events cut the outcomes into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from symbayes.core.theory import Theory
from symbayes.inference import shapes
from symbayes.terms.events import Event, all_of, conjuncts, opposite


class Regions:
    """The pieces that some events cut the outcomes into, and each of the events as a sum of pieces."""

    def __init__(self, theory: Theory, events: Iterable[Event]) -> None:
        logic = theory.logic
        by_region = {logic.region(event): event for event in events}
        cutting = list(by_region.values())
        self.pieces: list[Event] = []
        inside: list[list[Event]] = [[] for _ in cutting]
        for places, _ in sorted(shapes.cells(logic, list(by_region)).items(), key=lambda cell: cell[1]):
            self.pieces.append(self._described(theory, cutting, places))
            for place in places:
                inside[place].append(self.pieces[-1])
        self.sums = [
            theory.additive(event, parts) for event, parts in zip(cutting, inside, strict=True) if len(parts) != 1
        ]

    @staticmethod
    def _described(theory: Theory, cutting: Sequence[Event], places: frozenset[int]) -> Event:
        logic = theory.logic
        sides = [event if place in places else opposite(event) for place, event in enumerate(cutting)]
        region = logic.diagram.all(map(logic.region, sides))
        if (allowed := shapes.box(logic.diagram, region)) is not None:
            return shapes.box_event(logic, allowed)
        for side in list(sides):
            if (
                logic.diagram.all(logic.region(other) for other in sides if other is not side) == region
                and len(sides) > 1
            ):
                sides = [other for other in sides if other is not side]
        return all_of(*dict.fromkeys(part for side in sides for part in conjuncts(side)))
