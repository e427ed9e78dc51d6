"""A solution as one HTML file, with MathML and no scripts, in which a step unfolds to what lies behind it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from importlib.resources import files

from math_core import LatexError, LatexToMathML

from symbayes.proofs.backing import Backing, backing
from symbayes.proofs.solution import Phrase, Step
from symbayes.rendering.blocks import (
    Block,
    Boxed,
    Calculation,
    Equations,
    Folded,
    Gap,
    Glossary,
    Grid,
    Masthead,
    Page,
    Paragraph,
    Picture,
    Section,
    Space,
    Title,
)
from symbayes.rendering.breaking import formula_lines
from symbayes.rendering.equations import equations_of
from symbayes.rendering.marks import COLOURS, marked
from symbayes.rendering.maths import MathsPrinter
from symbayes.rendering.options import Options
from symbayes.rendering.widths import width
from symbayes.terms.escaping import visible
from symbayes.terms.printing import Printable

# In ems. A browser can't break MathML, so a formula comes in pieces that fit a phone, which it sets side by side.
_PHONE, _SCREEN = 19.0, 36.0
_SHORT = 5.0
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PUNCTUATED = re.compile(r"<math>(?:(?!</math>).)*</math>[,.:;)]+")
_CONVERTER = LatexToMathML()


def write_html(pages: Sequence[Page], options: Options) -> str:
    titles = (block.words for page in pages for block in page.blocks if isinstance(block, Masthead | Title))
    body = "\n".join(_HtmlWriter(page).article() for page in pages)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{_prose(next(titles, "Worked solution"))}</title>
<style>
{files(__package__).joinpath("html.css").read_text(encoding="utf-8")}</style>
</head>
<body>
{body}
</body>
</html>"""


def _prose(words: str) -> str:
    return escape(visible(words))


def _tag(selector: str, *contents: str) -> str:
    """An element around some HTML. As in CSS, its classes follow its name, each after a dot."""
    name, *classes = selector.split(".")
    opening = f'<{name} class="{" ".join(classes)}">' if classes else f"<{name}>"
    return ("\n" if len(contents) > 1 else "").join((opening, *contents, f"</{name}>"))


def _mathml(latex: str, display: bool) -> str:
    try:
        mathml: str = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError:  # an event's own LaTeX can be anything
        return f"<code>{_prose(latex)}</code>"
    return mathml.replace('<math display="block"', '<math displaystyle="true"', 1)


class _WebPrinter(MathsPrinter):
    def colour_command(self, colour: str) -> str:
        return rf"\color[HTML]{{{COLOURS[colour]}}}"

    def marked(self, inside: str, mark: str) -> str:
        """A font's prime is raised already, and a browser would raise it again."""
        return rf"{inside}\text{{′}}" if mark == "'" else super().marked(inside, mark)


class _HtmlWriter:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.explained: dict[Backing, str] = {}
        self.printer = _WebPrinter(page.style.self_contained())

    def article(self) -> str:
        return _tag("article.new-sheet" if self.page.new_sheet else "article", *map(self.block, self.page.blocks))

    def block(self, block: Block) -> str:
        match block:
            case Masthead(words, asks_for_name):
                return _tag("header", _tag("strong", _prose(words)) + _tag("span.name", "Name") * asks_for_name)
            case Space():
                return _tag("div.space")
            case Title(words):
                return _tag("h1", _prose(words))
            case Paragraph(words, lead):
                return _tag("p", (_tag("strong", _prose(lead)) + " " if lead else "") + self.phrase(words))
            case Section(heading, words):
                return _tag("div.section", _tag("h2", _prose(heading)), self.phrase(words))
            case Glossary(heading, entries):
                items = (_tag("dt", self.inline(head)) + _tag("dd", self.phrase(words)) for head, words in entries)
                are_short = all(width(self.printer.show(head)) < _SHORT for head, _ in entries)
                return _tag("h2", _prose(heading)) + _tag("dl.names" if are_short else "dl", *items)
            case Grid():
                return _tag("div.scroll", self.grid(block))
            case Equations():
                return self.equations(block, unfolds=True)
            case Folded(words, steps):
                inside = self.equations(equations_of(steps), unfolds=True)
                return _tag("details", _tag("summary.more", _prose(words)), _tag("div.inside", inside))
            case Boxed(statement):
                return _tag("div.result", self.formula(partial(self.printer.fitted, statement)))
            case Picture(figure):
                return _tag("figure", f'<img src="{block.address}" alt="{_prose(figure.alt)}">')

    def phrase(self, phrase: Phrase) -> str:
        pieces = (
            _prose(piece).replace("  ", "&ensp; ") if isinstance(piece, str) else self.inline(piece) for piece in phrase
        )
        return _PUNCTUATED.sub(_tag("span.tied", r"\g<0>"), "".join(pieces))

    def inline(self, thing: Printable) -> str:
        pieces = self.printer.inline(thing, _PHONE)
        return "".join(_mathml("{}" * bool(place) + piece, display=False) for place, piece in enumerate(pieces))

    def formula(self, lines: Callable[[float], list[str]], kind: str = "") -> str:
        """`lines` breaks it for a width. What a phone can't hold in pieces is there twice, and CSS shows one."""

        def in_pieces(room: float) -> list[str]:
            return [piece for line in lines(room) for piece in formula_lines(line, _PHONE, width)]

        def element(pieces: list[str], selector: str) -> str:
            # The empty group keeps the space before a sign that opens a piece.
            return _tag(f"span.formula{kind}{selector}", "".join(_mathml("{}" + piece, True) for piece in pieces))

        pieces = in_pieces(_SCREEN)
        if max(map(width, pieces)) <= _PHONE:
            return element(pieces, "")
        return element(pieces, ".roomy") + element(in_pieces(_PHONE), ".narrow")

    def grid(self, grid: Grid) -> str:
        def line(place: int) -> str:
            head, *others = map(self.phrase, grid.rows[place])
            cells = "".join(_tag("td" if place else "th", cell) for cell in others)
            return _tag("tr.stressed" if place in grid.stressed else "tr", _tag("th", head) + cells)

        head, *body = map(line, range(len(grid.rows)))
        foot = [_tag("tfoot", body.pop())] if grid.has_totals else []
        return _tag("table", _tag("thead", head), _tag("tbody", *body), *foot)

    def equations(self, equations: Equations, unfolds: bool = False) -> str:
        return "\n".join(
            _tag("p.gap", f"⋮ {part.words}")
            if isinstance(part, Gap)
            else _tag("div.calculation", *self.calculation(part, unfolds))
            for part in equations.parts
        )

    def calculation(self, calculation: Calculation, unfolds: bool) -> Iterator[str]:
        rows = marked(calculation, self.page.style.color)
        left = partial(self.printer.fitted, rows[0].terms[0])
        kind = "row" if len(rows) == 1 else "row.long"
        # An unseen copy of the left side lines a later row up with the first, whatever the reader's fonts are.
        echo = self.formula(left, ".echo")
        if width(self.printer.term(rows[0].terms[0])) > _SCREEN / 3:
            kind, echo = "row.wide", ""
        for place, row in enumerate(rows):
            label = "" if row.label is None else f"&emsp;({row.label})"
            line = echo if place else self.formula(left, ".left")
            line += self.formula(partial(self.printer.links, row), ".right")
            line += _tag("span.reason", self.phrase(row.reason) + label)
            if unfolds and row.step and (inside := list(self.behind(row.step))):
                yield _tag("details", _tag(f"summary.{kind}", line), _tag("div.inside", *inside))
            else:
                yield _tag(f"div.{kind}", line)
            if row.remark:
                yield _tag("p.remark", _prose(row.remark))

    def behind(self, step: Step) -> Iterator[str]:
        """The smaller steps that a step stands for, and the rule that it cites with its proof."""
        if step.parts:
            yield self.equations(equations_of(step.parts))
        for rule in backing(step):
            if rule not in self.explained:
                proof = self.equations(equations_of(rule.proof))
                self.explained[rule] = self.block(Paragraph(rule.words, rule.title + ".")) + proof
            yield self.explained[rule]
