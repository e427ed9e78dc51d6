"""From the text of a document to its report."""

import re
from collections.abc import Sequence
from pathlib import Path

from symbayes.documents.chains import Chain, Side
from symbayes.documents.contents import contents_of
from symbayes.documents.corrections import plainly
from symbayes.documents.includes import included_texts
from symbayes.documents.judging import rulings
from symbayes.documents.knowledge import atoms_in
from symbayes.documents.links import FINDINGS, Link, Ruling
from symbayes.documents.report import Report
from symbayes.documents.silencing import silenced_lines
from symbayes.documents.source import Source, in_plain_letters
from symbayes.documents.structure import latex_source
from symbayes.reading.latex.tokens import spelled
from symbayes.terms.errors import InputError
from symbayes.terms.events import Event, atoms
from symbayes.terms.givens import Statement, events_in
from symbayes.terms.renaming import renamed
from symbayes.terms.typesetting import latex

_SILENCED = Ruling("unverified", "a comment silences it")


def review(text: str, format: str, path: str, givens: Sequence[Statement] | None, folder: Path | None) -> Report:
    """`folder` is where the files are that the document takes in."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("this has a NUL character, as UTF-16 and binary files do: save it as UTF-8 text", line)
    source = _source(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")), format)
    source.readable = in_plain_letters(source.readable)
    if folder is not None:
        source.preambles += included_texts("\n".join([*source.preambles, source.readable]), folder)
    items = contents_of(source)
    if givens is not None:
        _use_names_of(givens, [side for item in items if isinstance(item, Chain) for side in item.sides])
    silenced = silenced_lines(source.lines)
    links = []
    for left, right, ruling in sorted(rulings(source.readable, items, givens), key=lambda each: each[1].at):
        line = source.line_at(right.at)
        cell, own_line = source.place_of(line)
        links.append(
            Link(
                **vars(_SILENCED if line in silenced and ruling.verdict in FINDINGS else ruling),
                line=own_line,
                column=source.column_at(right.at),
                cell=cell,
                source=source.lines[line - 1],
                written=f"{_written(left)} {right.sign} {_written(right)}".strip(),
            )
        )
    return Report(path, tuple(links))


def _source(text: str, format: str) -> Source:
    """Each format's parser is loaded only for that format."""
    if format == "latex":
        return latex_source(text)
    if format == "maths":
        return Source(text, text, is_all_maths=True)
    if format == "notebook":
        from symbayes.documents.notebooks import notebook_source

        return notebook_source(text)
    from symbayes.documents.markdown import markdown_source

    return markdown_source(text, indents_are_code=format == "markdown")


def _use_names_of(givens: Sequence[Statement], sides: Sequence[Side]) -> None:
    """LaTeX has one spelling for `A1` and `A_1`, and the problem says which is meant."""
    theirs: dict[str, Event] = {
        latex(atom): atom for each in givens for event in events_in(each) for atom in atoms(event)
    }
    for side in sides:
        if side.term is not None:
            side.term = renamed(side.term, {atom: theirs.get(latex(atom), atom) for atom in atoms_in(side.term)})


def _written(side: Side) -> str:
    return spelled(side.tokens) if side.term is None else plainly(side.term if side.written is None else side.written)
