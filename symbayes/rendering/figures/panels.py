"""Small plots of a number for each hypothesis, in rows and columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, isclose

from symbayes.proofs.solution import Phrase, plain
from symbayes.rendering.figures import scales
from symbayes.rendering.figures.beliefs import MOST_LABELLED, Beliefs, Heights
from symbayes.rendering.figures.labels import PAGE, Label
from symbayes.rendering.figures.parts import TICK_GAP, Axis, Drawing, Plot, Point, Series, Shape, Text

_WIDEST, _HEIGHT = 34.0, 6.5
_TICK_COLUMN, _GUTTER, _VALUE_ROW = 3.2, 1.4, 1.3
_NARROWEST_NAME = 4.0
_LEAST_BAR = 0.01
"""As a share of the plot's height, so that a small chance doesn't look like none."""


@dataclass(frozen=True, eq=False)
class Panel:
    beliefs: Beliefs
    title: str
    seen: Phrase
    heights: Heights
    colour: str
    pale: bool = False
    scale: str | None = None
    """Panels that name the same scale have the same axis, so that their heights can be compared."""

    @cached_property
    def values(self) -> list[Label]:
        """The exact height of each bar, where they are few."""
        exact, spelling, count = self.heights.exact, self.beliefs.spelling, len(self.heights.drawn)
        if exact is None or count > MOST_LABELLED:
            return []
        return [spelling.pen(*spelling.shown(exact(place)), small=True) for place in range(count)]

    def heading(self, room: float, has_values: bool) -> Label:
        """On one line if it fits, and otherwise with the evidence in small type below."""
        pen = self.beliefs.spelling.pen
        seen = (*self.seen, " (relative)") if self.heights.is_relative and not has_values else self.seen
        whole = pen(self.title, " " * bool(self.seen), *seen, room=room)
        return whole if len(whole.lines) == 1 else pen(self.title.removesuffix(":")) + pen(*seen, small=True, room=room)

    def __str__(self) -> str:
        pen, name, drawn = self.beliefs.spelling.pen, self.beliefs.name, self.heights.drawn
        if name and self.values:
            said = ", ".join(f"{value} for {pen(name(place))}" for place, value in enumerate(self.values))
        elif isclose(max(drawn), min(drawn)):
            said = "level"
        else:
            top = drawn.index(max(drawn))
            said = f"highest at {pen(name(top)) if name else f'about {self.beliefs.places[top]:.2g}'}"
        return f"{self.heading(PAGE, has_values=True)}: {said}"


def told(columns: Sequence[Sequence[Panel]], heads: Sequence[Phrase]) -> str:
    """The panels in words, for the alt text."""
    leads = [f"{plain(head)}: " for head in heads] or [""]
    return " ".join(f"{lead}{'; '.join(map(str, column))}." for lead, column in zip(leads, columns, strict=True))


class PanelGrid:
    """`heads` go above the columns."""

    def __init__(self, rows: Sequence[Sequence[Panel]], heads: Sequence[Phrase] = ()) -> None:
        self.rows, self.heads = rows, heads
        self.panels = [panel for row in rows for panel in row]
        self.pen = self.panels[0].beliefs.spelling.pen
        self.slot = min(_WIDEST, PAGE / len(rows[0]))
        self.is_labelled = all(_values_fit(panel, self.slot - _GUTTER) for panel in self.panels)
        """Whether exact values stand over all the bars, which then need no axis to be read by."""
        self.inset = 0.0 if self.is_labelled else _TICK_COLUMN
        self.width = self.slot - _GUTTER - self.inset
        self.shapes: list[Shape] = []

    def drawing(self) -> Drawing:
        top = self._captions([self.pen(*head, bold=True, room=self.width) for head in self.heads], 0.0)
        for row in self.rows:
            top = self._captions([panel.heading(self.slot - _GUTTER, self.is_labelled) for panel in row], top)
            top += _VALUE_ROW if self.is_labelled else 0.4
            plots = [self._plot(panel, (column * self.slot + self.inset, top)) for column, panel in enumerate(row)]
            ticks = max((label.height for plot in plots for _, label in plot.x.ticks), default=0.0)
            top += _HEIGHT + TICK_GAP + ticks + (0.0 if row is self.rows[-1] else 0.9)
        parameters = (panel.beliefs.parameter for panel in self.rows[-1])
        top = self._captions([Label() if each is None else self.pen(each) for each in parameters], top)
        return Drawing(self.slot * len(self.rows[0]), top, tuple(self.shapes))

    def _captions(self, labels: Sequence[Label], top: float) -> float:
        """Adds a label for each column, and gives the place below them."""
        height = max((label.height for label in labels), default=0.0)
        for column, label in enumerate(labels):
            middle = column * self.slot + self.inset + self.width / 2
            self.shapes.append(Text((middle, top + height - label.height / 2), label))
        return top + (height and height + 0.2)

    def _plot(self, panel: Panel, corner: Point) -> Plot:
        beliefs, drawn = panel.beliefs, panel.heights.drawn
        shared = (each for each in self.panels if each.scale == panel.scale and not each.heights.is_relative)
        peers = [panel, *shared] if panel.scale and not panel.heights.is_relative else [panel]
        highest = max(max(each.heights.drawn) for each in peers) or 1
        if self.is_labelled or panel.heights.is_relative:
            y = Axis(0, highest)
        else:  # a density is no percentage
            y = scales.from_zero(highest, 4, self.pen, beliefs.spelling.spelled if beliefs.name else None)
        plot = Plot(corner, self.width, _HEIGHT, _x_axis(panel, self.width), y, tuple(_series(panel, y)))
        self.shapes.append(plot)
        for place, height, value in zip(beliefs.places, drawn, panel.values * self.is_labelled, strict=False):
            x, level = plot.place(place, height)
            self.shapes.append(Text((x, level - 0.15 - value.height / 2), value))
        return plot


def _spacing(places: Sequence[float]) -> float:
    return min((after - before for before, after in pairwise(sorted(places))), default=1.0) or 1.0


def _range(panel: Panel) -> tuple[float, float]:
    places = panel.beliefs.places
    margin = 0.6 * _spacing(places) if panel.beliefs.has_bars else 0.0
    return min(places) - margin, max(places) + margin


def _room_for_each(panel: Panel, width: float) -> float:
    low, high = _range(panel)
    return width * _spacing(panel.beliefs.places) / (high - low)


def _values_fit(panel: Panel, width: float) -> bool:
    return bool(panel.values) and max(value.width for value in panel.values) + 0.15 <= _room_for_each(panel, width)


def _x_axis(panel: Panel, width: float) -> Axis:
    """Every name if there is room, and otherwise round numbers, or every so many names."""
    beliefs, (low, high) = panel.beliefs, _range(panel)
    pen, room = beliefs.spelling.pen, _room_for_each(panel, width) - 0.25

    def name(place: int) -> Label:
        assert beliefs.name
        colour = beliefs.colours.get(place, "grey")
        return pen(beliefs.name(place), colour=colour, small=True, room=max(room, _NARROWEST_NAME))

    count = len(beliefs.places)
    widest = (
        max(name(place).width for place in (range(count) if panel.beliefs.has_bars else (0, -1))) if beliefs.name else 0
    )
    if beliefs.parameter is not None and (not panel.beliefs.has_bars or widest > room):
        return scales.linear(low, high, max(2, min(10, int(width / 2.4))), pen)
    every = 1 if widest <= room else scales.round_step(ceil((widest + 0.6) / (room + 0.25)))
    stressed = (place for place, colour in beliefs.colours.items() if colour != "grey" and beliefs.has_bars)
    first = next(stressed, min(every, count) - 1) % every
    return Axis(low, high, tuple((beliefs.places[place], name(place)) for place in range(first, count, every)))


def _series(panel: Panel, y: Axis) -> Iterator[Series]:
    points = sorted(zip(panel.beliefs.places, panel.heights.drawn, strict=True))
    if not panel.beliefs.has_bars:
        yield Series(_thinned(points), "area", f"{panel.colour}!18")
        yield Series(_thinned(points), "curve", panel.colour)
        return
    by_colour: dict[str, list[tuple[float, float]]] = {}
    for place, (x, height) in enumerate(zip(panel.beliefs.places, panel.heights.drawn, strict=True)):
        colour = panel.beliefs.colours.get(place, panel.colour)
        by_colour.setdefault(colour, []).append((x, height and max(height, _LEAST_BAR * y.high)))
    for colour, bars in by_colour.items():
        yield Series(tuple(bars), "bars", colour + "!45" * panel.pale, breadth=0.7 * _spacing(panel.beliefs.places))


def _thinned(points: Sequence[tuple[float, float]], stretches: int = 200) -> tuple[tuple[float, float], ...]:
    """Of each stretch of a long curve, the lowest point and the highest, so that no peak is lost."""
    size = ceil(len(points) / stretches)
    parts = (points[start : start + size] for start in range(0, len(points), size))
    kept = {pick(part, key=lambda point: point[1]) for part in parts for pick in (min, max)}
    return tuple(sorted(kept | {points[0], points[-1]}))
