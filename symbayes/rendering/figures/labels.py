"""The words and maths in a figure, with the room that they take. Lengths are in ems."""

import re
import textwrap
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr

from symbayes.proofs.solution import Phrase, signs_in
from symbayes.rendering.marks import unmarked
from symbayes.rendering.maths import DocumentPrinter
from symbayes.rendering.widths import text_width, width
from symbayes.terms.escaping import visible
from symbayes.terms.events import Named
from symbayes.terms.expressions import Over
from symbayes.terms.givens import MIRRORED, Chain, Relation, terms_in
from symbayes.terms.printing import Binding, Printable, Printer
from symbayes.terms.style import Style

PAGE = 42.0
"""The width that a figure aims to stay within."""
_SMALL, _BOLD = 0.85, 1.15
_LINE_HEIGHT, _FRACTION_HEIGHT = 1.25, 2.4
_LONGEST_WORD = 24


class _Quoting(Printer):
    """A name of several words is quoted, so that it can follow "not" or stand in a sentence."""

    def name(self, event: Named) -> str:
        is_phrase = " " in event.name and event.latex is None
        return self.words(f"“{event.name}”") if is_phrase else super().name(event)


class LabelPrinter(_Quoting, DocumentPrinter):
    """Fractions have a slash, except the outermost ones of a line that has the height for them."""

    def __init__(self, style: Style, stacked: bool) -> None:
        super().__init__(style)
        self.stacked = stacked

    def quotient(self, term: Over) -> str:
        if self.stacked:
            top, bottom = map(LabelPrinter(self.style, stacked=False).term, term.args)
            return rf"\frac{{{top}}}{{{bottom}}}"
        top, bottom = term.args
        return f"{self.term(top, Binding.PRODUCT)}/{self.term(bottom, Binding.POWER)}"

    def binding(self, term: Expr) -> Binding:
        return Binding.QUOTIENT if isinstance(term, Over) and not self.stacked else super().binding(term)


class _WordsPrinter(_Quoting):
    def term(self, term: Expr, at_least: Binding = Binding.SUM) -> str:
        return super().term(unmarked(term), at_least)


@dataclass(frozen=True)
class Line:
    phrase: Phrase
    style: Style
    colour: str = "black"
    small: bool = False
    bold: bool = False
    stacked: bool = False
    """Whether fractions stand at full height."""

    def maths(self, piece: Printable) -> str:
        return LabelPrinter(self.style, self.stacked).show(piece)

    def words(self, piece: str | Printable) -> str:
        return visible(piece if isinstance(piece, str) else _WordsPrinter(self.style).show(piece))

    @property
    def scale(self) -> float:
        return _SMALL if self.small else 1.0

    @cached_property
    def width(self) -> float:
        sizes = (text_width(piece) if isinstance(piece, str) else width(self.maths(piece)) for piece in self.phrase)
        return self.scale * sum(sizes) * (_BOLD if self.bold else 1)

    @cached_property
    def height(self) -> float:
        tall = any(r"\frac" in self.maths(piece) for piece in self.phrase if not isinstance(piece, str))
        return self.scale * (_FRACTION_HEIGHT if tall else _LINE_HEIGHT)

    def __str__(self) -> str:
        return "".join(map(self.words, self.phrase))


@dataclass(frozen=True)
class Label:
    """Lines, one under another. `+` puts a second label under the first."""

    lines: tuple[Line, ...] = ()

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0.0)

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines)

    def __add__(self, other: "Label") -> "Label":
        return Label(self.lines + other.lines)

    def __str__(self) -> str:
        return " ".join(map(str, self.lines))


@dataclass(frozen=True)
class Pen:
    """Writes labels in a problem's notation."""

    style: Style

    def __call__(
        self,
        *phrase: str | Printable,
        colour: str = "black",
        small: bool = False,
        bold: bool = False,
        stacked: bool = False,
        room: float = PAGE,
    ) -> Label:
        """The phrase in as many lines as it needs. Maths that can't fit becomes words, which can be wrapped."""

        def line(*pieces: str | Printable) -> Line:
            return Line(pieces, self.style, colour, small, bold, stacked)

        if line(*phrase).width <= room:
            return Label((line(*phrase),))
        rows: list[Phrase] = [()]
        for part in (part for piece in phrase for part in _links(piece)):
            whole = not isinstance(part, str) and line(part).width <= room
            for piece in [part] if whole else _words(line().words(part)):
                is_stop = isinstance(piece, str) and piece.strip() in (",", ".")
                if rows[-1] and not is_stop and line(*rows[-1], piece).width > room:
                    *others, last = rows[-1]
                    is_sign = bool(others) and isinstance(last, str) and last.strip() in MIRRORED
                    rows[-1:] = [tuple(others), (last,)] if is_sign else [rows[-1], ()]
                rows[-1] += (piece,)
        return Label(tuple(line(*_rejoined(row)) for row in rows))

    def remark(self, *phrase: str | Printable) -> Label:
        return self(*phrase, colour="grey", small=True)


def _links(piece: str | Printable) -> Phrase:
    """An equation may break before any of its signs."""
    if not isinstance(piece, Relation | Chain):
        return (piece,)
    first, *others = terms_in(piece)
    signs = signs_in(piece)
    return (first, *(part for sign, term in zip(signs, others, strict=True) for part in (f" {sign} ", term)))


def _words(text: str) -> list[str]:
    words = re.findall(r"\s*\S+\s*|\s+", text)
    return [part for word in words for part in textwrap.wrap(word, _LONGEST_WORD, drop_whitespace=False)]


def _rejoined(row: Phrase) -> Phrase:
    """Neighbouring words as one piece, with no space at the ends of the line."""
    pieces: list[str | Printable] = []
    for piece in row:
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    if pieces and isinstance(pieces[0], str):
        pieces[0] = pieces[0].lstrip()
    if pieces and isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip()
    return tuple(pieces)
