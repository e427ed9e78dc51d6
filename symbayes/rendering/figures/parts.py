"""A figure as data. Lengths are in ems, from the top left corner, and a colour is "blue" or a tint, "blue!20"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import Literal

from symbayes.rendering.figures.labels import Label
from symbayes.rendering.marks import COLOURS, PALETTE

Point = tuple[float, float]
Side = Literal["left", "center", "right"]
Dash = Literal["solid", "dashed", "dotted", "dashdotted"]

GREYS = PALETTE | dict.fromkeys(COLOURS, "333333")
THIN, THICK = 0.05, 0.13
TICK_GAP = 0.55
"""Below an axis, enough for its first label to clear the lowest one at the side."""


@dataclass(frozen=True)
class Text:
    """A label, with the middle of its left edge, of its right edge or of itself at a point."""

    at: Point
    label: Label
    side: Side = "center"


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    colour: str = "grey"
    weight: float = THIN
    dash: Dash = "solid"


@dataclass(frozen=True)
class Box:
    corner: Point
    opposite: Point
    fill: str


@dataclass(frozen=True)
class Dots:
    """A row of equal discs, the first one centred on a point."""

    at: Point
    count: int
    pitch: float
    diameter: float
    colour: str


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[tuple[float, Label], ...] = ()
    logarithmic: bool = False

    def share(self, value: float) -> float:
        """How far along the axis a value is, from 0 to 1."""
        if self.logarithmic:
            return log(value / self.low) / log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Series:
    """Points in the units of a plot's axes."""

    points: tuple[Point, ...]
    look: Literal["bars", "curve", "area", "marks"]
    colour: str
    dash: Dash = "solid"
    breadth: float = 0.7
    """Of a bar."""


@dataclass(frozen=True)
class Plot:
    corner: Point
    width: float
    height: float
    x: Axis
    y: Axis
    series: tuple[Series, ...]

    def place(self, x: float, y: float) -> Point:
        """Where in the drawing a point of the plot lies."""
        return self.corner[0] + self.width * self.x.share(x), self.corner[1] + self.height * (1 - self.y.share(y))

    def tick_labels(self) -> Iterator[Text]:
        for value, label in self.x.ticks:
            x, y = self.place(value, self.y.low)
            yield Text((x, y + TICK_GAP + label.height / 2), label)
        for value, label in self.y.ticks:
            x, y = self.place(self.x.low, value)
            yield Text((x - 0.4, y), label, "right")


Shape = Text | Stroke | Box | Dots | Plot


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Branch:
    """A branch with the event at its end. One without a chance stands for branches that are left out."""

    event: Label
    chance: Label
    colour: str
    lit: bool
    branches: tuple[Branch, ...] = ()
    product: Label | None = None

    def leaves(self) -> list[Branch]:
        return [leaf for branch in self.branches for leaf in branch.leaves()] or [self]


@dataclass(frozen=True)
class Tree:
    branches: tuple[Branch, ...]

    def levels(self) -> Iterator[list[Branch]]:
        level = list(self.branches)
        while level:
            yield level
            level = [branch for parent in level for branch in parent.branches]

    def leaves(self) -> list[Branch]:
        return [leaf for branch in self.branches for leaf in branch.leaves()]


@dataclass(frozen=True)
class Cell:
    label: Label
    fill: str | None = None


@dataclass(frozen=True)
class Table:
    """A ruled table has lines that set off its first and last rows and columns: the heads and the totals."""

    rows: tuple[tuple[Cell, ...], ...]
    sides: tuple[Side, ...]
    ruled: bool = False


Part = Tree | Table | Drawing | Label


@dataclass(frozen=True)
class Figure:
    """Parts that stand one under another, and what to say to someone who can't see them."""

    parts: tuple[Part, ...]
    alt: str
    sums: int = 0
    """How many of the last parts work out the answer."""
