"""A document as text in which code and comments are blanked out, so that every offset stays where it was."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

Region = tuple[int, int]

_STYLED = re.compile("[\U0001d400-\U0001d7ff０-９Ａ-Ｚａ-ｚ]|(?<=[０-９])．")
_ARABIC_FIGURES = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٪", "01234567890123456789.%")


@dataclass
class Source:
    written: str
    readable: str
    """As long as `written`, with the same line breaks."""
    is_latex: bool = False
    is_all_maths: bool = False
    tables: list[Region] = field(default_factory=list)
    preambles: list[str] = field(default_factory=list)
    """Texts that count only for the macros that they define."""
    cells: list[tuple[int, int]] = field(default_factory=list)
    """For each Markdown cell of a notebook, its first line in `written` and its number."""

    @cached_property
    def lines(self) -> list[str]:
        return self.written.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return line_starts(self.written)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def column_at(self, offset: int) -> int:
        return offset - self._starts[self.line_at(offset) - 1] + 1

    def place_of(self, line: int) -> tuple[int | None, int]:
        """The notebook's cell, if this is one, and the line as its author counts."""
        if not self.cells:
            return None, line
        first, cell = self.cells[bisect_right(self.cells, line, key=lambda cell: cell[0]) - 1]
        return cell, line - first + 1


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer("\n", text))]


def in_plain_letters(text: str) -> str:
    """Text that is pasted from a PDF, or typed on another keyboard, has letters and digits of its own."""
    return _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).translate(_ARABIC_FIGURES)


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blanked(text: str, regions: list[Region]) -> str:
    parts, done = [], 0
    for start, end in sorted(regions):
        if end > done:
            parts += [text[done:start], blank(text[max(start, done) : end])]
            done = end
    return "".join([*parts, text[done:]])
