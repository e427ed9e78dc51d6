"""A figure on its own, with the title and the key that a solution would otherwise give it."""

from collections.abc import Sequence
from dataclasses import replace

from symbayes.proofs.phrasing import names_in
from symbayes.proofs.solution import Solution, joined
from symbayes.rendering import preamble
from symbayes.rendering.figures.embedded import Embedded, palette_for
from symbayes.rendering.figures.kinds import describe
from symbayes.rendering.figures.labels import Label, Pen
from symbayes.terms.errors import InputError

FORMATS = {"svg": [".svg"], "png": [".png"], "pdf": [".pdf"], "latex": [".tex"], "text": [".txt"], "alt": []}
"""Each with its extensions."""
_MOST_IN_A_KEY = 8


def standalone(
    solutions: Sequence[Solution], kind: str, question: int | None = None, vary: object = None, title: bool = True
) -> Embedded:
    figure, first = describe(solutions, kind, question, vary), solutions[0]
    pen = Pen(first.style)
    heading = pen(first.title, bold=True) if title and first.title and len(solutions) == 1 else Label()
    described = list(dict.fromkeys(name for name in names_in(*first.givens) if name.description))
    if 0 < len(described) <= _MOST_IN_A_KEY:
        entries = [(event, f": {event.description}") for event in described]
        key = pen.remark(*joined(entries, ";   "))
        heading += key if len(key.lines) == 1 else sum((pen.remark(*entry) for entry in entries), Label())
    if heading.lines:
        figure = replace(figure, parts=(heading, *figure.parts))
    return Embedded(figure, palette_for(first))


def content(figure: Embedded, format: str, document: bool = False) -> str | bytes:
    """`document` makes LaTeX complete, and not a fragment to input."""
    if format in ("png", "pdf"):
        return figure.sheet().image(format)
    if format == "latex":
        return (preamble.document if document else preamble.fragment)(figure.latex, figure.latex_packages)
    if format == "text":
        if figure.text is None:
            raise InputError("this figure has no plain-text form: write it to a file, as with -o figure.svg")
        return figure.text
    return figure.svg if format == "svg" else figure.alt
