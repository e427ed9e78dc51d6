"""A figure in every form that a solution may need."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from symbayes.proofs.solution import Solution
from symbayes.rendering.figures.kinds import describe
from symbayes.rendering.figures.parts import GREYS, Figure
from symbayes.rendering.figures.plain import in_characters
from symbayes.rendering.figures.typesetting import PACKAGES, typeset
from symbayes.rendering.marks import PALETTE
from symbayes.rendering.preamble import packages_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from symbayes.rendering.figures.painting import Sheet


@dataclass(frozen=True)
class Embedded:
    """Each form is made when it is first asked for, and only an image loads matplotlib."""

    figure: Figure
    palette: Mapping[str, str]

    @property
    def alt(self) -> str:
        return self.figure.alt

    @cached_property
    def latex(self) -> str:
        """A centred block that defines its own colours, and shrinks to fit the page."""
        return typeset(self.figure, self.palette)

    @property
    def latex_packages(self) -> tuple[str, ...]:
        return packages_for(self.latex, PACKAGES)

    @cached_property
    def text(self) -> str | None:
        return in_characters(self.figure)

    @cached_property
    def svg(self) -> str:
        """One `<svg>` element, which needs no fonts and has the alt text as its title."""
        source = self.sheet().image("svg").decode()
        return source[source.index("<svg") :].strip()

    def sheet(self) -> Sheet:
        from symbayes.rendering.figures.painting import sheet_of

        return sheet_of(self.figure, self.palette)

    def draw(self, ax: Axes) -> Axes:
        from symbayes.rendering.figures.painting import paint

        return paint(self.figure, self.palette, ax)


def embed(solution: Solution, kind: str, question: int | None = None) -> Embedded:
    """Raises InputError, with the reason, if the problem has no such figure."""
    return Embedded(describe([solution], kind, question), palette_for(solution))


def palette_for(solution: Solution) -> Mapping[str, str]:
    return PALETTE if solution.style.color else GREYS
