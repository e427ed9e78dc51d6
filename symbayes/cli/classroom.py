"""What `worksheet` and `quiz` have in common: both set problems for a whole class."""

import argparse
from collections.abc import Callable, Sequence
from typing import TypeVar

from symbayes.cli import shared
from symbayes.cli.failures import attempt, earned
from symbayes.teaching.drawing import Draw
from symbayes.terms.errors import InputError, SymbayesError
from symbayes.terms.limits import MOST_VARIANTS

Made = TypeVar("Made")


def add_draw(parser: argparse.ArgumentParser) -> None:
    shared.add_inputs(parser, "a template or a plain problem")
    add = parser.add_argument
    add("-n", type=int, default=1, metavar="N", help="how many variants (1)")
    add("--seed", type=int, default=1, metavar="N", help="the same seed always gives the same variants (1)")
    add("--title", help="a name for the whole, such as 'Week 3'")
    add("--story-only", action="store_true", help="leave students to find the givens in the text")
    shared.add_style(parser)


def chosen_draw(wish: argparse.Namespace) -> Draw:
    if wish.n > MOST_VARIANTS:
        raise InputError(f"-n asks for over {MOST_VARIANTS:,} variants, which is the limit")
    return Draw(wish.n, wish.seed, wish.style, wish.method, wish.story_only)


def from_each(
    sources: Sequence[shared.Input], make: Callable[[str, int], Made]
) -> tuple[list[Made | SymbayesError], int]:
    """What `make` makes of each input's text and place, or the error, which is reported. Also the exit status."""

    def made(source: shared.Input, place: int) -> Made:
        return make(source.read(), place)

    outcomes = [attempt(source.path, made, source, place) for place, source in enumerate(sources)]
    return outcomes, earned(outcomes)
