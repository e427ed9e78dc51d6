"""Sets of outcomes as shared decision diagrams, so that equal sets are the same number."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import groupby, zip_longest

from symbayes.terms.errors import TooLargeError
from symbayes.terms.limits import MOST_DIAGRAM_NODES

Region = int
NOTHING: Region = 0
EVERYTHING: Region = 1


class Diagram:
    """A node makes one choice, such as which member of a partition happens, and leads to nodes of lower levels.

    Neighbouring cases that lead to the same child are one run, so a node for one case in a million stays small.
    """

    def __init__(self) -> None:
        self.level: list[int] = [-1, -1]
        self.ends: list[tuple[int, ...]] = [(), ()]
        """For each run of a node, the number of the first case after it."""
        self.children: list[tuple[Region, ...]] = [(), ()]
        self._nodes: dict[tuple[int, tuple[int, ...], tuple[Region, ...]], Region] = {}
        self._intersections: dict[tuple[Region, Region], Region] = {}

    def node(self, level: int, runs: Iterable[tuple[int, Region]]) -> Region:
        """The runs come in order, each as its end and its child."""
        ends: list[int] = []
        children: list[Region] = []
        for end, child in runs:
            if children and child == children[-1]:
                ends[-1] = end
            elif end > (ends[-1] if ends else 0):
                ends.append(end)
                children.append(child)
        return children[0] if len(children) == 1 else self._numbered(level, tuple(ends), tuple(children))

    def _numbered(self, level: int, ends: tuple[int, ...], children: tuple[Region, ...]) -> Region:
        """A region and its complement are made together, as an even number and the next."""
        if (level, ends, children) not in self._nodes:
            if len(self.level) > MOST_DIAGRAM_NODES:
                raise TooLargeError("the events are too intricate to compare")
            for version in (children, tuple(map(complement, children))):
                self._nodes[level, ends, version] = len(self.level)
                self.level.append(level)
                self.ends.append(ends)
                self.children.append(version)
        return self._nodes[level, ends, children]

    def both(self, first: Region, second: Region) -> Region:
        """The intersection. It keeps its own stack, since a diagram can be deeper than Python's."""
        found = self._found(first, second)
        if found is not None:
            return found
        waiting = [(first, second)]
        while waiting:
            a, b = waiting[-1]
            overlaps, runs = self._overlaps(a, b), []
            for end, left, right in overlaps:
                if (found := self._found(left, right)) is None:
                    waiting.append((left, right))
                else:
                    runs.append((end, found))
            if len(runs) == len(overlaps):
                self._intersections[waiting.pop()] = self.node(max(self.level[a], self.level[b]), runs)
        return self._intersections[first, second]

    def _overlaps(self, a: Region, b: Region) -> list[tuple[int, Region, Region]]:
        """The runs of the higher choice of two regions, each with what is then left of both."""
        if (self.level[a], -len(self.ends[a])) < (self.level[b], -len(self.ends[b])):
            a, b = b, a
        overlaps, start, other_ends = [], 0, self.ends[b]
        for end, child in zip(self.ends[a], self.children[a], strict=True):
            if child == NOTHING or self.level[b] < self.level[a]:
                overlaps.append((end, child, b))
            else:
                inside = range(bisect_right(other_ends, start), bisect_left(other_ends, end) + 1)
                overlaps += [(min(end, other_ends[run]), child, self.children[b][run]) for run in inside]
            start = end
        return overlaps

    def _found(self, a: Region, b: Region) -> Region | None:
        if a == b or b == EVERYTHING:
            return a
        if a == EVERYTHING:
            return b
        if a == NOTHING or b == NOTHING or a == complement(b):
            return NOTHING
        return self._intersections.get((a, b))

    def either(self, first: Region, second: Region) -> Region:
        return complement(self.both(complement(first), complement(second)))

    def all(self, regions: Iterable[Region]) -> Region:
        return self.folded(self.both, regions, EVERYTHING)

    def any(self, regions: Iterable[Region]) -> Region:
        return self.folded(self.either, regions, NOTHING)

    def folded(self, join: Callable[[Region, Region], Region], regions: Iterable[Region], neutral: Region) -> Region:
        """Joins the regions in a cheap order: levels from the bottom up, and those of one level two by two."""
        whole, level_of = neutral, self.level.__getitem__
        for _, group in groupby(sorted(regions, key=level_of), level_of):
            parts = list(group)
            while len(parts) > 1:
                parts = [join(*pair) for pair in zip_longest(parts[::2], parts[1::2], fillvalue=neutral)]
            whole = join(parts[0], whole)
        return whole

    def within(self, part: Region, whole: Region) -> bool:
        return self.both(part, complement(whole)) == NOTHING


def complement(region: Region) -> Region:
    return region ^ 1
