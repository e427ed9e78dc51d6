"""A solution as LaTeX: a fragment to input, or a complete document."""

import re
from collections.abc import Sequence
from itertools import pairwise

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
from symbayes.rendering.marks import PALETTE
from symbayes.rendering.maths import NARROWEST_PAGE, DocumentPrinter
from symbayes.rendering.options import Options
from symbayes.rendering.preamble import DOCUMENT_WIDTH, FRAGMENT_WIDTH, colour_definitions, document, fragment
from symbayes.rendering.widths import width
from symbayes.terms.escaping import escape_latex
from symbayes.terms.printing import Printable

_LONG_WORD = re.compile(r"(?<=\S{20})(?=\S{5})")
_WIDEST_HEAD = 0.45
_MOST_KEPT_LINES = 12
# The group keeps our settings and colours out of the document around it. The line skip parts stacked fractions.
_OPENING = r"\par\begingroup\raggedright \parskip=1.2ex \lineskip=3pt \lineskiplimit=3pt \relax"
_CLOSING = r"\par\endgroup"


def write_latex(pages: Sequence[Page], options: Options) -> str:
    body = ""
    for page in pages:
        if body:
            body += "\n\\newpage\n\n" if page.new_sheet else "\n\\bigskip\n\n"
        body += _LatexWriter(page, options).page()
    if options.document and any(page.new_sheet for page in pages):
        body = "\\pagestyle{myheadings}\n" + body
    figures = (block.figure for page in pages for block in page.blocks if isinstance(block, Picture))
    packages = [package for figure in figures for package in figure.latex_packages]
    return (document if options.document else fragment)(body, packages)


def _prose(words: str) -> str:
    return r"\allowbreak{}".join(map(escape_latex, _LONG_WORD.split(words)))


def _heading(words: str) -> str:
    return rf"\medskip\textbf{{{words}}}"


def _space(above: Printed | None, block: Printed) -> str:
    """What parts two blocks. A page doesn't break between a display, a table or a figure and what leads to it."""
    if isinstance(block, Equations | Boxed):
        return "\n"
    leads = isinstance(above, Section) or (isinstance(above, Paragraph) and above.introduces)
    follows = isinstance(block, Grid | Picture) or (isinstance(block, Paragraph) and block.introduces)
    return "\\par\\nopagebreak\n" if leads and follows else "\n\n"


def _shrunk(content: str) -> str:
    """The safety net, for a page that is narrower than we thought or a name that can't be broken."""
    return rf"\adjustbox{{max width=\linewidth}}{{{content}}}"


def _centred(content: str) -> str:
    """A table, which can't be broken, and so is shrunk where it would not fit a page or a slide."""
    fit = r"raise=\depth, max width=\linewidth, max totalheight=0.65\textheight"
    return f"{{\\centering\\adjustbox{{{fit}}}{{%\n{content}}}\\par}}"


def _display(maths: str, has_margin: bool = False, label: str | None = None, ending: str = "") -> str:
    """What fits any page goes without the safety net, so that it is plain to read and to paste."""
    if has_margin or width(maths) > NARROWEST_PAGE or "gathered" in maths:
        # Beamer overlooks what hangs below the baseline when it breaks a frame, so the box stands on it.
        fit = r"max width=0.92\linewidth" if label else r"raise=\depth, max width=\linewidth"
        maths = f"\\adjustbox{{{fit}, max totalheight=0.75\\textheight}}{{$\\displaystyle\n{maths}$}}"
    return f"\\begin{{equation}}\\label{{{label}}}\n{maths}\n\\end{{equation}}" if label else f"\\[ {maths}{ending} \\]"


class _LatexWriter:
    def __init__(self, page: Page, options: Options) -> None:
        self.blocks = page.printed
        self.options = options
        self.printer = DocumentPrinter(page.style.self_contained() if options.document else page.style)
        self.room = DOCUMENT_WIDTH if options.document else FRAGMENT_WIDTH

    def page(self) -> str:
        spaced = (_space(above, block) + self.block(block) for above, block in pairwise([None, *self.blocks]) if block)
        body = "".join(spaced).lstrip()
        colours = "".join(f"{line}\n" for line in colour_definitions(body, PALETTE))
        if self.options.bare:
            return colours + body
        return f"{_OPENING}\n{colours}\n{body}\n{_CLOSING}"

    def block(self, block: Printed) -> str:
        match block:
            case Masthead():
                return self.masthead(block)
            case Space():
                return r"\nopagebreak\vspace{3cm plus 1fill minus 1cm}\pagebreak[0]"
            case Title(words):
                return rf"{{\Large\bfseries\boldmath {_prose(words)}\par}}\nopagebreak"
            case Paragraph(words, introduces=True):
                return rf"{{\interlinepenalty=10000 {self.phrase(words)}\par}}"
            case Paragraph(words, lead):
                opening = rf"\textbf{{{_prose(lead)}}} " if lead else ""
                return opening + self.phrase(words)
            case Section(heading, words):
                return rf"{_heading(heading)}\enspace {self.phrase(words)}"
            case Glossary(heading, entries):
                return self.glossary(heading, entries)
            case Grid():
                return self.grid(block)
            case Picture(figure):
                return figure.latex
            case Equations():
                return self.equations(block)
            case Boxed(statement):
                return _display(self.printer.boxed(statement, self.room))

    def masthead(self, masthead: Masthead) -> str:
        """In a document of ours, each sheet counts its own pages, and the later ones say whose they are."""
        words = _prose(masthead.words)
        pages = rf"\setcounter{{page}}{{1}}\thispagestyle{{empty}}\markright{{{words}}}"
        name = r"\hfill \mbox{Name \rule[-0.4ex]{6cm}{0.4pt}}" * masthead.asks_for_name
        return pages * self.options.document + rf"\textbf{{{words}}}{name}\par\medskip\hrule\medskip"

    def phrase(self, phrase: Phrase) -> str:
        return "".join(
            _prose(piece).replace("  ", r"\quad ") if isinstance(piece, str) else self.inline(piece) for piece in phrase
        )

    def inline(self, thing: Printable) -> str:
        first, *others = self.printer.inline(thing)
        if not others and width(first) <= NARROWEST_PAGE:
            return rf"${{{first}}}$" if " " in first else f"${first}$"  # braces keep TeX from breaking it at a sign
        return r"\hspace{0.1em}".join(_shrunk(f"${piece}$") for piece in (first, *("{}" + piece for piece in others)))

    def glossary(self, heading: str, entries: Sequence[tuple[Printable, Phrase]]) -> str:
        """A list, since a table could not run over a page. A head too wide for the column has a line of its own."""
        widths = [width(self.printer.show(head)) for head, _ in entries]
        column = 1 + max((each for each in widths if each <= self.room * _WIDEST_HEAD), default=0.0)
        lengths = rf"\labelwidth={column:.1f}em \labelsep=1em \leftmargin={column + 2:.1f}em"
        spacing = r"\topsep=-0.6ex \partopsep=0pt \parsep=0pt \itemsep=0.3ex"
        unbroken = r"\csname @beginparpenalty\endcsname=10000"  # or a list invites a page break under its heading
        lines = [rf"{_heading(heading)}\nopagebreak", rf"\begin{{list}}{{}}{{{lengths} {spacing} {unbroken}}}"]
        for (head, words), size in zip(entries, widths, strict=True):
            if size < column:
                lines.append(rf"\item[{{{self.inline(head)}}}\hfill] {self.phrase(words)}")
            else:
                box = rf"\parbox[t]{{\dimexpr\linewidth+{column + 1:.1f}em}}{{\raggedright {self.inline(head)}\strut}}"
                lines.append(rf"\item[]\hspace*{{-{column + 1:.1f}em}}{box} {self.phrase(words)}")
        return "\n".join((*lines, r"\end{list}\smallskip"))

    def grid(self, grid: Grid) -> str:
        lines = []
        for place, row in enumerate(grid.rows):
            cells = [self.phrase(cell) for cell in row]
            if place in grid.stressed:
                cells = [rf"\bfseries\boldmath {cell}" for cell in cells]
            is_ruled = place == 0 or (grid.has_totals and place == len(grid.rows) - 2)
            lines.append("  " + " & ".join(cells) + r" \\" + r" \hline" * is_ruled)
        columns = "l|" + "r" * (len(grid.rows[0]) - 1)
        opening = rf"\renewcommand{{\arraystretch}}{{1.35}}\begin{{tabular}}{{{columns}}}"
        return _centred("\n".join((opening, *lines, r"\end{tabular}")))

    def equations(self, equations: Equations) -> str:
        *others, last = Displays(self.printer, self.room, "grey" if self.printer.style.color else None).of(equations)
        written = [_display(each, not self.options.bare) for each in others]
        # The result stays with the last line only where the two surely fit: on a page of ours, and not on a slide.
        together = self.options.document and not self.options.bare and last.count("\\\\") <= _MOST_KEPT_LINES
        stay_with_result = r" \postdisplaypenalty=10000" if together else ""
        return "\n".join([*written, _display(last, not self.options.bare, self.options.label, stay_with_result)])
