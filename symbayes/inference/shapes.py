"""Reading regions: which choices they turn on, and how they split into cases."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from symbayes.core.diagram import EVERYTHING, NOTHING, Diagram, Region
from symbayes.core.logic import Choice, Logic
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import Comparison, Conjunction, Event, Sign, all_of, any_of, opposite
from symbayes.terms.givens import HOLDS
from symbayes.terms.limits import MOST_REGIONS

Box = dict[int, Sequence[int]]
"""A region that restricts each choice on its own: for each level, the cases allowed, in order."""

World = tuple[tuple[int, int], ...]
"""Levels, each with the case that happens."""


def _runs(diagram: Diagram, node: Region) -> dict[Region, list[range]]:
    """The cases that lead to each child, if anything can happen after them."""
    runs: dict[Region, list[range]] = {}
    start = 0
    for end, child in zip(diagram.ends[node], diagram.children[node], strict=True):
        if child != NOTHING:
            runs.setdefault(child, []).append(range(start, end))
        start = end
    return runs


def _cases(runs: list[range]) -> Sequence[int]:
    return runs[0] if len(runs) == 1 else tuple(chain(*runs))


def box(diagram: Diagram, region: Region) -> Box | None:
    allowed = {}
    while region != EVERYTHING:
        if len(runs := _runs(diagram, region)) != 1:
            return None
        ((child, cases),) = runs.items()
        allowed[diagram.level[region]], region = _cases(cases), child
    return allowed


def world(diagram: Diagram, region: Region) -> World | None:
    """The region as one case for each of some choices, if it is that."""
    cases = []
    while region != EVERYTHING:
        children, ends = diagram.children[region], diagram.ends[region]
        if len(children) - children.count(NOTHING) != 1:
            return None
        run = int(children[0] == NOTHING)
        if ends[run] != run * ends[0] + 1:
            return None
        cases.append((diagram.level[region], ends[run] - 1))
        region = children[run]
    return tuple(reversed(cases))


def world_of(logic: Logic, event: Event) -> World | None:
    """`world` for an event. A list of names is read off as it stands, which spares building its region."""
    if logic.possible == EVERYTHING:
        if type(event) is not Conjunction:
            if outcome := logic.outcome(event):
                return (outcome,)
        elif len(cases := dict(filter(None, map(logic.outcome, event.events)))) == len(event.events):
            return tuple(sorted(cases.items()))
    return world(logic.diagram, logic.region(event))


def boxes(diagram: Diagram, region: Region) -> Iterator[Box]:
    """Disjoint boxes that make up the region."""
    waiting: list[tuple[Region, Box]] = [(region, {})]
    while waiting:
        region, allowed = waiting.pop()
        if region == EVERYTHING:
            yield allowed
        for child, cases in reversed(_runs(diagram, region).items()):
            waiting.append((child, allowed | {diagram.level[region]: _cases(cases)}))


def _nodes_above(diagram: Diagram, region: Region, level: int) -> list[Region]:
    """Children come before their parents."""
    found, waiting = set(), [region]
    while waiting:
        node = waiting.pop()
        if diagram.level[node] >= level and node not in found:
            found.add(node)
            waiting += diagram.children[node]
    return sorted(found)


def levels(diagram: Diagram, region: Region) -> set[int]:
    return {diagram.level[node] for node in _nodes_above(diagram, region, 0)}


def restricted(diagram: Diagram, region: Region, level: int, case: int) -> Region:
    """What the other choices must do for the region, once this one has come out as `case`."""
    new: dict[Region, Region] = {}
    for node in _nodes_above(diagram, region, level):
        ends, children = diagram.ends[node], diagram.children[node]
        if diagram.level[node] == level:
            new[node] = children[bisect_right(ends, case)]
        else:
            new[node] = diagram.node(diagram.level[node], zip(ends, map(new.get, children, children), strict=True))
    return new.get(region, region)


def cells(logic: Logic, regions: Sequence[Region]) -> dict[frozenset[int], World]:
    """The pieces that the regions cut the possible outcomes into.

    Each piece is given as the places of the regions that it lies in, with one world inside it.
    """
    diagram = logic.diagram
    start = tuple((place, region) for place, region in enumerate((*regions, logic.possible)) if region != NOTHING)
    pieces: dict[tuple[tuple[int, Region], ...], World] = {start: ()} if logic.possible != NOTHING else {}
    for level in sorted(set().union(*(levels(diagram, region) for _, region in start)), reverse=True):
        finer: dict[tuple[tuple[int, Region], ...], World] = {}
        for piece, example in pieces.items():
            by_case: list[list[tuple[int, Region]]] = [[] for _ in logic.choices[level].cases]
            for place, region in piece:
                runs = _runs(diagram, region) if diagram.level[region] == level else {region: [range(len(by_case))]}
                for child, cases in runs.items():
                    for case in chain(*cases):
                        by_case[case].append((place, child))
            for case, rest in enumerate(by_case):
                if rest and rest[-1][0] == len(regions):
                    finer.setdefault(tuple(rest), ((level, case), *example))
            if len(finer) > MOST_REGIONS:
                raise TooLargeError(f"the events cut the outcomes into more than {MOST_REGIONS:,} regions")
        pieces = finer
    return {frozenset(place for place, _ in piece[:-1]): example for piece, example in pieces.items()}


def world_event(logic: Logic, cases: World) -> Event:
    return all_of(*(logic.choices[level].cases[case] for level, case in cases))


def box_event(logic: Logic, allowed: Box) -> Event:
    return all_of(*(_some_cases(logic.choices[level], list(allowed[level])) for level in sorted(allowed)))


def _some_cases(choice: Choice, chosen: list[int]) -> Event:
    if len(chosen) == 1:
        return choice.cases[chosen[0]]  # without listing all the others
    others = sorted(set(range(len(choice.cases))).difference(chosen))
    if choice.values:
        values = list(choice.values)
        signs: tuple[Sign, ...] = ("≥", "≤", "≠")
        ends = min(chosen, key=values.__getitem__), max(chosen, key=values.__getitem__), *others[:1]
        for sign, end in zip(signs, ends, strict=False):
            outcome = choice.cases[end]
            if (
                isinstance(outcome, Comparison)
                and [k for k, value in enumerate(values) if HOLDS[sign](value, values[end])] == chosen
            ):
                return replace(outcome, sign=sign)
    if len(others) == 1:
        return opposite(choice.cases[others[0]])
    return any_of(*(choice.cases[case] for case in chosen))
