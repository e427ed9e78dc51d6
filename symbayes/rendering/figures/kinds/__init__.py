"""The kinds of figure. Each describes its picture once, as data."""

from collections.abc import Sequence

from symbayes.proofs.solution import Solution, Unfit
from symbayes.rendering.figures.beliefs import Beliefs, beliefs_in
from symbayes.rendering.figures.kinds.bars import bars
from symbayes.rendering.figures.kinds.curve import curve
from symbayes.rendering.figures.kinds.icons import icons
from symbayes.rendering.figures.kinds.matrix import matrix
from symbayes.rendering.figures.kinds.rounds import rounds
from symbayes.rendering.figures.kinds.tree import tree
from symbayes.rendering.figures.kinds.wall import wall
from symbayes.rendering.figures.parts import Figure
from symbayes.rendering.figures.story import Story
from symbayes.rendering.figures.trials import beliefs_over_trials
from symbayes.terms.errors import InputError
from symbayes.terms.experiment import has_trials

_OF_A_STORY = {"tree": tree, "wall": wall, "matrix": matrix, "icons": icons}
_OF_BELIEFS = {"bars": bars, "rounds": rounds}
KINDS = (*_OF_A_STORY, *_OF_BELIEFS, "curve")
_MOST_SIDE_BY_SIDE = 4


def describe(solutions: Sequence[Solution], kind: str, question: int | None = None, vary: object = None) -> Figure:
    """`question` counts from 1, and `vary` is the given that a curve runs along."""
    if kind not in KINDS:
        raise InputError(f"there is no figure {kind!r}: choose from {', '.join(KINDS)}")
    if vary is not None and kind != "curve":
        raise InputError("only a curve has a given to vary")
    if len(solutions) > (_MOST_SIDE_BY_SIDE if kind in _OF_BELIEFS else 1):
        raise InputError(f"only bars and rounds set problems side by side, and at most {_MOST_SIDE_BY_SIDE}")
    try:
        if kind in _OF_BELIEFS:
            heads = [(each.title or f"Problem {number}",) for number, each in enumerate(solutions, 1)]
            return _OF_BELIEFS[kind]([_beliefs(each, question) for each in solutions], heads * (len(heads) > 1))
        story = Story(solutions[0], question)
        return curve(story, vary) if kind == "curve" else _OF_A_STORY[kind](story)
    except Unfit as reason:
        raise Unfit(f"`{kind}` does not fit this problem: {reason.message}") from None


def _beliefs(solution: Solution, question: int | None) -> Beliefs:
    if has_trials(solution.givens):
        return beliefs_over_trials(solution, question)
    return beliefs_in(Story(solution, question))
