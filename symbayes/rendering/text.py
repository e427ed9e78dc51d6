"""A solution as aligned text for a terminal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from symbayes.proofs.solution import Phrase
from symbayes.rendering.blocks import (
    Boxed,
    Calculation,
    Equations,
    Gap,
    Glossary,
    Grid,
    Masthead,
    Page,
    Paragraph,
    Picture,
    Printed,
    Row,
    Section,
    Space,
    Title,
)
from symbayes.rendering.breaking import filled, formula_lines
from symbayes.rendering.options import Options
from symbayes.rendering.wording import listed
from symbayes.terms.escaping import visible
from symbayes.terms.printing import Printable, Printer

_INDENT = "    "
_GUTTER = 4
_LABEL = 6
_NARROWEST_CELL = 4
_LEAST_MARGIN = 24


def write_text(pages: Sequence[Page], options: Options) -> str:
    return "\n\n\n".join(_TextWriter(page, options).page() for page in pages)


def columns(words: str) -> int:
    """How wide a terminal draws the words."""
    if words.isascii():
        return len(words)
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in words)


def padded(words: str, width: int) -> str:
    return words + " " * (width - columns(words))


def _hanging(opening: str, lines: Sequence[str]) -> list[str]:
    return [(" " * columns(opening) if place else opening) + line for place, line in enumerate(lines)]


class _TextWriter:
    def __init__(self, page: Page, options: Options) -> None:
        self.blocks = page.printed
        self.printer = Printer(page.style)
        self.indent = "" if options.bare else _INDENT
        self.width = options.width

    def page(self) -> str:
        return "\n\n".join("\n".join(line.rstrip() for line in self.block(block)) for block in self.blocks)

    def block(self, block: Printed) -> list[str]:
        match block:
            case Masthead(words, asks_for_name):
                name = ("Name " + "_" * (self.width // 3)) * asks_for_name
                *lines, last = self.wrapped((words,), self.width - len(name) - _GUTTER)
                return [*lines, padded(last, self.width - len(name)) + name, "-" * self.width]
            case Space():
                return [""] * 4
            case Title(words):
                lines = self.wrapped((words,), self.width)
                return [*lines, "=" * max(map(columns, lines))]
            case Section(heading, words):
                return _hanging(heading + "  ", self.wrapped(words, self.width - len(heading) - 2))
            case Paragraph(words, lead):
                return self.wrapped((lead + " ", *words), self.width)
            case Glossary(heading, entries):
                return [heading, *(self.indent + line for line in self.glossary(entries))]
            case Grid():
                return [self.indent + line for line in self.grid(block)]
            case Picture(figure) if figure.text:
                return [self.indent + line for line in figure.text.splitlines()]
            case Picture(figure):
                return self.wrapped(("Figure: ", figure.alt), self.width)
            case Equations(parts):
                return [self.indent + line for line in self.equations(parts)]
            case Boxed(statement):
                return self.block(Section("Result", (statement,)))

    @property
    def room(self) -> int:
        return self.width - len(self.indent)

    def maths(self, thing: Printable) -> str:
        return visible(self.printer.show(thing))

    def wrapped(self, phrase: Phrase, room: int) -> list[str]:
        """Lines that break between words, and inside maths only where it is wider than a line."""
        words = [""]
        for piece in phrase:
            if isinstance(piece, str):
                first, *others = re.split(r"(?<=\S)(?= )", visible(piece))
            else:
                first, *lines = formula_lines(self.maths(piece), room - 2, columns)
                others = [" " + line for line in lines]
            if first.startswith(" ") or words[-1].endswith(" "):
                words.append("")
            words[-1] += first
            words += others
        pieces = (piece for word in words for piece in (word if columns(word) > room else [word]))
        return [line.strip() for line in filled(pieces, room, columns)]

    def glossary(self, entries: Sequence[tuple[Printable, Phrase]]) -> Iterator[str]:
        heads = [self.maths(head) for head, _ in entries]
        column = max((width for head in heads if (width := columns(head)) <= self.room * 0.4), default=0) + _GUTTER
        for head, (thing, words) in zip(heads, entries, strict=True):
            if columns(head) + _GUTTER > column:
                yield from self.wrapped((thing,), self.room)
                head = ""
            if head or words:
                yield from _hanging(padded(head, column), self.wrapped(words, self.room - column))

    def grid(self, grid: Grid) -> Iterator[str]:
        rows = grid.rows
        count = len(rows[0])
        natural = [
            max(columns(line) for row in rows for line in self.wrapped(row[at], self.room)) for at in range(count)
        ]
        # The widest columns give way, until the table fits.
        limit = max(natural)
        while limit > _NARROWEST_CELL and sum(min(each, limit) + 2 for each in natural) - 2 > self.room:
            limit -= 1
        rooms = [self.room if each <= limit else limit for each in natural]
        cells = [list(map(self.wrapped, row, rooms)) for row in rows]
        widths = [max(columns(line) for row in cells for line in row[place]) for place in range(count)]
        for place, row in enumerate(cells):
            for head, *others in zip_longest(*row, fillvalue=""):
                values = (" " * (width - columns(cell)) + cell for cell, width in zip(others, widths[1:], strict=True))
                yield "  ".join((padded(head, widths[0]), *values))
            if place == 0 or (grid.has_totals and place == len(rows) - 2):
                yield "  ".join("-" * width for width in widths)

    def equations(self, parts: Sequence[Calculation | Gap]) -> Iterator[str]:
        printed = [part if isinstance(part, Gap) else list(self.calculation(part)) for part in parts]
        rows = [each for part in printed if not isinstance(part, Gap) for each in part]
        # The margin starts to the right of every line that leaves room for it.
        reasons = (columns(self.wrapped(row.reason, self.room)[0]) + _LABEL * bool(row.label) for row, _ in rows)
        widest = self.room - min(max(reasons, default=0), _LEAST_MARGIN)
        widths = (columns(lines[-1]) + _GUTTER for row, lines in rows if row.reason or row.label)
        column = max((width for width in widths if width <= widest), default=widest)
        for above, part in zip([None, *printed], printed, strict=False):
            if above and any(isinstance(each, Gap) or len(each) > 1 for each in (above, part)):
                yield ""
            if isinstance(part, Gap):
                yield f"⋮ {part.words}"
            else:
                for row, lines in part:
                    yield from self.annotated(row, lines, column)
                if roles := [(term, f" the {role}") for row, _ in part for term, role in row.roles]:
                    yield from self.aside(("with ", *listed(roles)))

    def calculation(self, rows: Calculation) -> Iterator[tuple[Row, list[str]]]:
        left = self.maths(rows[0].terms[0])
        for place, row in enumerate(rows):
            links = zip(row.signs, row.terms[1:], strict=True)
            right = " ".join(f"{sign} {self.maths(term)}" for sign, term in links)
            whole = len(rows) == 1 and columns(f"{left} {right}") <= self.room
            if whole or columns(left) <= self.room * 0.4:
                above, opening = [], " " * (columns(left) + 1) if place else left + " "
            else:
                above, opening = [] if place else self.wrapped((row.terms[0],), self.room), _INDENT
            first, *others = formula_lines(right, self.room - columns(opening) - 2 * (not whole), columns)
            lines = [first, *(line if line[0] in "".join(row.signs) else "  " + line for line in others)]
            yield row, above + _hanging(opening, lines)

    def annotated(self, row: Row, lines: list[str], column: int) -> Iterator[str]:
        label = f"  ({row.label})" if row.label is not None else ""
        margin = self.wrapped(row.reason, self.room - column - len(label))
        margin[0] += label
        beside = columns(lines[-1]) + _GUTTER <= column
        yield from lines[:-1] if beside else lines
        if beside or row.reason or label:
            yield from _hanging(padded(lines[-1] if beside else "", column), margin)
        if row.remark:
            yield from self.aside((row.remark,))

    def aside(self, words: Phrase) -> list[str]:
        return _hanging(_INDENT, self.wrapped(words, self.room - len(_INDENT)))
