"""A solution as Markdown, with its maths in GitHub's fences or between a notebook's dollar signs."""

import re
from collections.abc import Sequence

from symbayes.proofs.solution import Phrase
from symbayes.rendering.blocks import (
    Boxed,
    Equations,
    Glossary,
    Grid,
    Masthead,
    Page,
    Paragraph,
    Picture,
    Printed,
    Section,
    Space,
    Title,
)
from symbayes.rendering.displays import Displays
from symbayes.rendering.maths import MathsPrinter
from symbayes.rendering.options import Options
from symbayes.terms.escaping import visible
from symbayes.terms.printing import Printable

_ROOM = 39.0  # in ems, the text of a page in Word; GitHub and Jupyter have more
# Backslash and bracket would open maths in a notebook, so those are entities. Only a tag hides a dollar sign there.
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "`*_#|~^"}
    | {character: f"&#{ord(character)};" for character in "\\[]@"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "<span>\\$</span>"}
)
_STARTS_A_BLOCK = re.compile(r"^(?=[-+=])|(?<=^\d)\d*(?=[.)])")


def write_markdown(pages: Sequence[Page], options: Options) -> str:
    return "\n\n---\n\n".join(_MarkdownWriter(page, options).page() for page in pages)


def _prose(words: str) -> str:
    return visible(words).translate(_ESCAPES)


class _MarkdownWriter:
    def __init__(self, page: Page, options: Options) -> None:
        self.blocks = page.printed
        self.options = options
        self.printer = MathsPrinter(page.style.self_contained() if options.document else page.style)

    def page(self) -> str:
        return "\n\n".join(map(self.block, self.blocks))

    def block(self, block: Printed) -> str:
        match block:
            case Masthead(words, asks_for_name):
                return f"# {_prose(words)}" + f"\n\nName {_prose('_' * 30)}" * asks_for_name
            case Space():
                return "\n\n".join(["&nbsp;"] * 3)
            case Title(words):
                return f"## {_prose(words)}"
            case Paragraph(words, lead) | Section(lead, words) if lead:
                return f"**{_prose(lead)}** {self.phrase(words)}".rstrip()
            case Paragraph(words) | Section(_, words):
                return _STARTS_A_BLOCK.sub(r"\g<0>\\", self.phrase(words).lstrip())
            case Glossary(heading, entries):
                items = (f"- {self.phrase((head, ': ', *words) if words else (head,))}" for head, words in entries)
                return "\n".join((f"**{heading}**", "", *items))
            case Grid(rows):
                # A bare bar would end the cell, even inside maths.
                cells = ([re.sub(r"(?<!\\)\|", r"\\vert ", self.phrase(cell)) for cell in row] for row in rows)
                head, *body = (f"| {' | '.join(row)} |" for row in cells)
                return "\n".join((head, "|:--" + "|--:" * (len(rows[0]) - 1) + "|", *body))
            case Picture(figure) if figure.text and not self.options.dollars:
                # GitHub shows no image that is part of the page. No line can end a block that is set in.
                return "\n".join(("<!-- figure -->", "", *(f"    {line}" for line in figure.text.splitlines())))
            case Picture(figure):
                # With nothing beside it, pandoc would print the alt text as a caption.
                return f"![{_prose(figure.alt)}]({block.address})&nbsp;"
            case Equations():
                return "\n\n".join(map(self.display, Displays(self.printer, _ROOM, for_tex=False).of(block)))
            case Boxed(statement):
                return self.display(self.printer.boxed(statement, _ROOM))

    def phrase(self, phrase: Phrase) -> str:
        return "".join(_prose(piece) if isinstance(piece, str) else self.inline(piece) for piece in phrase)

    def inline(self, thing: Printable) -> str:
        # A space before the closing dollar sign would keep it from closing.
        pieces = (piece.strip() for piece in self.printer.inline(thing))
        return " ".join(f"${piece}$" if self.options.dollars else f"$`{piece}`$" for piece in pieces)

    def display(self, maths: str) -> str:
        return f"$$\n{maths}\n$$" if self.options.dollars else f"```math\n{maths}\n```"
