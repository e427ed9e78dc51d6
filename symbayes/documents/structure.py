"""The structure of LaTeX: its comments and verbatim text, its tables, and where its maths starts and ends."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from symbayes.documents.source import Region, Source, blanked
from symbayes.reading.latex.macros import Macro

_SPECIAL = re.compile(r"\\(?:[^a-zA-Z]|begin|end|verb|iffalse|fi\b)|[$%{}]")
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_DISPLAYS = re.compile(
    r"(equation|align|aligned|alignat|flalign|gather|multline|(?:IEEE)?eqnarray|displaymath|math|split|dmath)\*?"
)
_VERBATIM = re.compile(
    r"[vV]erbatim|lstlisting|minted|comment|alltt|tikzpicture|forest|[sp]\w*(?:code|block)|S(?:in|out)put"
)
_KNITR_CHUNK = re.compile(r"^<<[^\n]*>>=.*?(?:^@|\Z)", re.DOTALL | re.MULTILINE)
_OVERLAY = re.compile(r"\\(?:only|uncover|visible|onslide|alert|action|item|color|textcolor|textbf)(<[^<>\n]{1,20}>)")
_HOLDS_TEXT = re.compile(r"(?:\\text\w*|box(?:\{[^{}]*\})*)\s*$")
_BARE_HEAD = re.compile(r"\bP(?:r|rob)?\($")
"""Of `Pr($A | B$)`, in which only the events are maths."""
_PARTED_CHANCE = re.compile(
    r"(?<![a-zA-Z])Pr?\}?(?:\\left)?\((?!\$[^$\n]{0,200}\$\))(?:[^()$\n]{0,60}\$[^()$\n]{1,60}\$){1,3}[^()$\n]{0,60}\)"
)
"""As in `$P($ late $|$ rain $)$`."""
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_NO_MACROS = LatexContextDb()
_WINDOW = 60


class Mark(NamedTuple):
    kind: str
    """One of pylatexenc's kinds of token, or `paragraph` for a blank line."""
    text: str
    start: int
    end: int


class Span(NamedTuple):
    kind: Literal["prose", "inline", "display"]
    start: int
    end: int


def _marks(text: str) -> Iterator[Mark]:
    """Token by token, since a tree would let one unclosed brace swallow the rest of the document."""
    offset = 0
    for line in text.split("\n"):
        if not line.strip():
            yield Mark("paragraph", "", offset, offset)
        for special in _SPECIAL.finditer(line):
            start = offset + special.start()
            if special[0] in "{}%":
                yield Mark(special[0], special[0], start, offset + len(line) if special[0] == "%" else start + 1)
                continue
            reach = _WINDOW if len(special[0]) > 2 else 2
            if mark := _first_mark(line[special.start() : special.start() + reach]):
                yield Mark(mark.kind, mark.text, start, start + mark.end)
        offset += len(line) + 1


@lru_cache(maxsize=1024)
def _first_mark(text: str) -> Mark | None:
    try:
        token = LatexWalker(text, _NO_MACROS).get_token(0)
    except LatexWalkerEndOfStream:
        return None
    return Mark(token.tok, token.arg, 0, token.len - len(token.post_space))


def latex_source(text: str) -> Source:
    hidden: list[Region] = [chunk.span() for chunk in _KNITR_CHUNK.finditer(text)]
    hidden += [overlay.span(1) for overlay in _OVERLAY.finditer(text)]
    tables: list[Region] = []
    table_start = None
    done = 0
    for mark in _marks(text):
        if mark.start < done:
            continue
        if (end := _hidden_until(text, mark)) is not None:
            hidden.append((mark.start, done := end))
        elif mark.kind == "begin_environment" and "tabular" in mark.text:
            table_start = mark.start
        elif mark.kind == "end_environment" and "tabular" in mark.text and table_start is not None:
            tables.append((table_start, mark.end))
            table_start = None
    return Source(text, blanked(text, hidden), is_latex=True, tables=tables)


def _hidden_until(text: str, mark: Mark) -> int | None:
    def after(closer: str, start: int, limit: int = len(text)) -> int:
        found = text.find(closer, start, limit)
        return found + len(closer) if found >= 0 else limit

    if mark.kind == "%":
        return mark.end
    if mark.kind == "begin_environment" and _VERBATIM.match(mark.text):
        return after(rf"\end{{{mark.text}}}", mark.end)
    if mark.kind == "macro" and mark.text == "iffalse":
        return after(r"\fi", mark.end)
    if mark.kind == "macro" and mark.text == "verb":
        return after(text[mark.end : mark.end + 1], mark.end + 1, after("\n", mark.end))
    return len(text) if (mark.kind, mark.text) == ("end_environment", "document") else None


def with_plain_delimiters(text: str, macros: Mapping[str, Macro]) -> str:
    """With `\\[` and `\\]` for the macros that only begin or end a display, and no `$` inside a probability."""
    text = _PARTED_CHANCE.sub(lambda found: found[0].replace("$", " "), text)
    delimiters = {}
    for name, macro in macros.items():
        found = re.fullmatch(r"\\(begin|end)\{(.*)\}", "".join(token.text for token in macro.body))
        if found and _DISPLAYS.fullmatch(found[2]):
            delimiters[name] = (r"\[" if found[1] == "begin" else r"\]").ljust(len(name))
    return _COMMAND.sub(lambda found: delimiters.get(found[0], found[0]), text) if delimiters else text


def spans_of(text: str, is_latex: bool) -> Iterator[Span]:
    """All of the text, in order. A delimiter that is never closed is left in the prose."""
    marks = [mark for mark in _marks(text) if mark.kind not in ("%", "macro", "char")]
    searched: dict[str, int] = {}  # how far each closer has been sought in vain
    done = 0
    for place, mark in enumerate(marks):
        mark = mark._replace(text="$", start=done) if mark.text == "$$" and mark.start == done - 1 else mark
        closer = _CLOSERS.get(mark.text) or (
            mark.kind == "begin_environment" and _DISPLAYS.fullmatch(mark.text) and mark.text
        )
        if not closer or mark.start < done or place < searched.get(closer, 0):
            continue
        last, is_closed = _closing(text, marks, place, closer)
        if not is_closed:
            searched[closer] = last
        elif is_latex or closer != "$" or not _is_money(text, mark, marks[last]):
            before, end = mark.start, marks[last].start
            start = before if mark.kind == "begin_environment" else mark.end
            after = end + 1 if closer == "$" else marks[last].end
            head = _BARE_HEAD.search(text, max(done, before - len(" Prob(")), before)
            if head and closer == "$" and text[after : after + 1] == ")":
                before, start, end, after = head.start(), head.start(), after + 1, after + 1
            yield Span("prose", done, before)
            yield Span("inline" if closer in ("$", r"\)") else "display", start, end)
            done = after
    yield Span("prose", done, len(text))


def _closing(text: str, marks: list[Mark], opening: int, closer: str) -> tuple[int, bool]:
    """The mark that closes the maths, or else the one at which the search ended."""
    closers = ("$", "$$") if closer == "$" else (closer,)  # $a$$b$ is two formulas
    holds_text = [False]  # for each open brace; a dollar inside \text{…} opens maths of its own
    for place in range(opening + 1, len(marks)):
        mark = marks[place]
        if mark.kind == "{":
            holds_text.append(
                holds_text[-1] or bool(_HOLDS_TEXT.search(text, max(0, mark.start - _WINDOW), mark.start))
            )
        elif mark.kind == "}" and len(holds_text) > 1:
            holds_text.pop()
        elif mark.kind == "paragraph" and (closer in ("$", r"\)") or _ends_a_display(text, mark)):
            return place, False
        elif mark.text in closers and mark.kind != "begin_environment" and not (holds_text[-1] and "$" in closer):
            return place, True
    return len(marks), False


def _ends_a_display(text: str, blank_line: Mark) -> bool:
    """Displays do have blank lines in them, but a sentence after one shows that the delimiter was a slip."""
    return bool(re.match(r"\s*[^\W\d]{2,} \w+ \w+", text[blank_line.start : blank_line.start + _WINDOW]))


def _is_money(text: str, opening: Mark, closing: Mark) -> bool:
    inside = text[opening.end : closing.start]
    return inside[:1].isdigit() and (
        text[closing.end : closing.end + 1].isdigit() or bool(re.search(r"[a-z]{2} $", inside))
    )
