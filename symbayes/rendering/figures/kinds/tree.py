"""The probability tree: a level for each stage, with the paths that fit the evidence in colour."""

from math import prod

from symbayes.core.diagram import NOTHING
from symbayes.proofs.solution import Unfit
from symbayes.rendering.figures.labels import Label
from symbayes.rendering.figures.parts import Branch, Figure, Tree
from symbayes.rendering.figures.story import Path, Story, some_of
from symbayes.terms.events import all_of

_MOST_STAGES = 6
_MOST_LEAVES_IN_FULL, _MOST_LEAVES = 16, 32
_MOST_SIBLINGS = 20
_NAME_ROOM = 11.0


def tree(story: Story) -> Figure:
    if len(story.stages) > _MOST_STAGES:
        raise Unfit(f"it would have {len(story.stages)} levels, and {_MOST_STAGES} are the most that fit a page")
    grower = _Grower(story)
    grown = Tree(grower.branches(()))
    sought = story.asked.event if story.asked.is_conditional else None
    conclusion = story.conclusion(grower.evidence, grower.ways, grower.colours, sought)
    remarks = [] if grower.in_full else [story.pen.remark("Only paths that lead to ", grower.evidence, " are drawn.")]
    paths = "; ".join(str(story.pen(story.product(way))) if way else "and more" for way in grower.ways)
    alt = f"A probability tree. The marked paths are: {paths}. " + " ".join(f"{line}." for line in conclusion)
    return Figure((grown, *remarks, *conclusion), alt, sums=len(conclusion))


class _Grower:
    """Grows the branches, and keeps a list of the ways to the evidence."""

    def __init__(self, story: Story) -> None:
        self.story, self.values, self.pen = story, story.values, story.pen
        self.evidence = story.asked.given if story.asked.is_conditional else story.asked.event
        self.colours = story.colours(story.stages[0])
        self.in_full = prod(map(len, story.stages)) <= _MOST_LEAVES_IN_FULL
        self.ways: list[Path | None] = []

    def fits(self, path: Path) -> bool:
        return self.story.logic.joint(all_of(*path), self.evidence) != NOTHING

    def branches(self, path: Path) -> tuple[Branch, ...]:
        stages, logic = self.story.stages, self.story.logic
        # Nothing follows a path that can't happen, since no probability is conditional on it.
        if len(path) == len(stages) or (path and not self.values.is_possible(all_of(*path))):
            return ()
        cases = [case for case in stages[len(path)] if self.in_full or self.fits((*path, case))]
        asked = (case for case in cases if logic.implies(case, self.story.asked.event))
        return tuple(
            self.gap() if case is None else self.branch((*path, case)) for case in some_of(cases, asked, _MOST_SIBLINGS)
        )

    def gap(self) -> Branch:
        self.ways.append(None)
        return Branch(self.pen("⋮", colour="grey"), Label(), "grey", lit=False)

    def branch(self, path: Path) -> Branch:
        branches = self.branches(path)
        lit = self.fits(path) and (bool(branches) or len(path) == len(self.story.stages))
        colour = self.colours[path[0]] if lit else "grey"
        chance = self.pen(*self.values.shown(self.values.chance(path[-1], all_of(*path[:-1]))), colour=colour)
        name = self.pen(path[-1], colour=colour, room=_NAME_ROOM)
        if branches:
            return Branch(name, chance, colour, lit, branches)
        self.ways += [path] * lit
        if len(self.ways) > _MOST_LEAVES:
            raise Unfit(f"more than {_MOST_LEAVES} paths lead to {self.evidence}, which is too many for a page")
        product = self.story.product(path, named=len(self.story.stages) <= 2)
        return Branch(name, chance, colour, lit, product=self.pen(product, colour=colour))
