"""Two-way tables, with bars as in Markdown or with tabs as pasted from a spreadsheet."""

import re
from dataclasses import dataclass, field

from sympy import Expr

from symbayes.reading import keywords
from symbayes.reading.numerals import doubt_about_count
from symbayes.reading.parser import parse_event, parse_term
from symbayes.reading.passages import Passage
from symbayes.reading.scanner import Scanner
from symbayes.terms.events import SURE, Event
from symbayes.terms.expressions import Count, Probability
from symbayes.terms.givens import Table, TableRow

_CORNER = re.compile(r"\s*\|?[\s*]*(P|Pr|(?i:count))[ *]*(\||\t(?!\s*[(|=<>]))")
_CORNERLESS = re.compile(r"\s*\||\t[^\t(=<>]+\t[^(=<>]+$")
_EXPORTED = re.compile(r'\s*(?:"(?:P|(?i:count))"[,;\t]|(?:P|(?i:count))[,;])')
_NO_NUMBER = re.compile(r"(?i:nan|n/?a|null|none|-?inf(?:inity)?|[-?]+)")
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)(?=\s*(?:[\t|]|$))")
_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*(?:[|+]\s*:?-+:?\s*)+\|?\s*")
_LANDMARKS = re.compile(r'"[^"]*"|[()|\t]')
_CONTENT = re.compile(r"\s*(\*\*|)(.*?)\1\s*")
_NUMERIC = re.compile(r"[\d.]+[\d.,/%\s]*")
_SIGN = re.compile(r"[=<>≤≥≠≈]")
_NO_CORNER = "a table has `count` or `P` in its corner, and bars or tabs between its cells: | count | D | not D |"


@dataclass
class OpenTable:
    """A table whose rows are still being read."""

    scanner: Scanner
    header: Passage
    measure: type[Count] | type[Probability]
    separator: str
    columns: tuple[Event, ...]
    rows: list[TableRow] = field(default_factory=list)

    def take(self, passage: Passage) -> bool:
        """Adds the passage as a row, if it is one."""
        if _RULE.fullmatch(passage.text):
            return True
        cells = _cells(passage.text, self.separator)
        if not self._is_row(passage, [passage.text[cell] for cell in cells]):
            return False
        if error := _SPREADSHEET_ERROR.match(passage.source, passage.end):  # it would pass for a comment
            raise passage.error(_not_a_number(error[0]), len(passage.text) + 1)
        head, *cells = cells
        width = len(self.columns)
        while len(cells) > width and not passage.text[cells[-1]]:
            cells.pop()
        if self.separator == "\t":
            cells += [slice(0, 0)] * (width - len(cells))  # editors drop the tabs at the end of a line
        if len(cells) != width:
            raise passage.error(f"the table has {width} columns after the first, and this row has {len(cells)}")
        values = tuple(self._value(passage, cell) if passage.text[cell] else None for cell in cells)
        self.rows.append(TableRow(_heading(self.scanner, passage, head), values, passage.line))
        return True

    def _value(self, passage: Passage, cell: slice) -> Expr:
        written = passage.text[cell]
        if _NO_NUMBER.fullmatch(written):
            raise passage.error(_not_a_number(written), cell.start + 1)
        value = parse_term(self.scanner, passage, cell)
        if self.measure is Count and (complaint := doubt_about_count(value)):
            raise passage.error(complaint, cell.start + 1)
        return value

    def _is_row(self, passage: Passage, cells: list[str]) -> bool:
        head, *others = cells
        if _CORNER.match(passage.text) and any(others) and not any(map(_NUMERIC.fullmatch, others)):
            return False  # the header of the next table, and not the row of an event called P
        if passage.text.lstrip().startswith("|"):
            return self.separator == "|"
        fills_a_row = " " not in head and len(others) >= max(2, len(self.columns))
        if _starts_with_keyword(head) and not fills_a_row:
            return False
        # A tab may be mere spacing in an equation, but a row can have a sign only inside its heading: X = 1.
        is_equation = any(map(_SIGN.search, others)) or (
            _SIGN.search(head) and (_SIGN.match(head[-1]) or not any(others))
        )
        return bool(others) and not is_equation

    def finished(self) -> Table:
        if not self.rows:
            raise self.header.error("this table has no rows under its header")
        return Table(self.measure, self.columns, tuple(self.rows), line=self.header.line)


def _not_a_number(written: str) -> str:
    return f"`{written}` is not a number: leave the cell empty if its value is unknown"


def open_table(scanner: Scanner, passage: Passage) -> OpenTable | None:
    """The table that the passage is the header of, if it is one."""
    corner = _CORNER.match(passage.text)
    if corner is None:
        is_cornerless = _CORNERLESS.match(passage.text) and not _starts_with_keyword(passage.text)
        if is_cornerless or _EXPORTED.match(passage.source, passage.start):
            raise passage.error(_NO_CORNER)
        return None
    _, *cells = _cells(passage.text, corner[2])
    while cells and not passage.text[cells[-1]]:
        cells.pop()
    if not cells:
        raise passage.error(_NO_CORNER)
    columns = tuple(_heading(scanner, passage, cell) for cell in cells)
    return OpenTable(scanner, passage, Count if corner[1].lower() == "count" else Probability, corner[2], columns)


def _starts_with_keyword(text: str) -> bool:
    return any(word.lower() in keywords.STATEMENTS for word in text.split()[:1])


def _heading(scanner: Scanner, passage: Passage, cell: slice) -> Event:
    if not passage.text[cell]:
        raise passage.error("every row and column is headed by an event, or by `total`", cell.start + 1)
    return SURE if passage.text[cell].lower() == "total" else parse_event(scanner, passage, cell)


def _cells(text: str, separator: str) -> list[slice]:
    """Where the content of each cell is, without spaces or Markdown's bold. A bar in brackets ends no cell."""
    start = len(text) - len(text.lstrip())
    has_outer_bars = text.startswith("|", start)
    start += has_outer_bars
    spans, depth = [], 0
    for mark in _LANDMARKS.finditer(text, start):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == separator and depth <= 0:
            spans.append((start, mark.start()))
            start = mark.end()
    if not (has_outer_bars and spans) or text[start:].strip():
        spans.append((start, len(text)))
    return [slice(*content.span(2)) for span in spans if (content := _CONTENT.fullmatch(text, *span))]
