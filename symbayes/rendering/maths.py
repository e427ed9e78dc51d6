"""LaTeX maths that carries marks and fits a width, for documents and for the web alike."""

import re
from collections.abc import Callable

from sympy import Expr

from symbayes.proofs.solution import Phrase
from symbayes.rendering.blocks import Row
from symbayes.rendering.breaking import filled, formula_lines
from symbayes.rendering.marks import COLOURS, Marked, unmarked
from symbayes.rendering.preamble import colour_name
from symbayes.rendering.widths import width
from symbayes.terms.expressions import Over, is_fraction
from symbayes.terms.printing import Binding, Printable
from symbayes.terms.typesetting import LatexPrinter

NARROWEST_PAGE = 26.0
"""In ems: a beamer frame has 28, and an article 34."""

_BREAKABLE_WORD = re.compile(r"\s*\S{1,24}\s*")
_TALL = re.compile(r"\\frac\{[^{}]*\(")
_INSET = 3.0


class MathsPrinter(LatexPrinter):
    def colour_command(self, colour: str) -> str:
        """How the format calls for one of our colours. This is the way of MathJax and KaTeX."""
        return rf"\color{{#{COLOURS[colour]}}}"

    def tinted(self, maths: str, colour: str) -> str:
        # Both pairs of braces are needed for LaTeX and every MathJax to agree on where the colour ends.
        return f"{{{self.colour_command(colour)}{{{maths}}}}}"

    def braced(self, maths: str, role: str) -> str:
        if role in ("likelihood", "prior"):
            return rf"\overbrace{{{maths}}}^{{\text{{{role}}}}}"
        return rf"\underbrace{{{maths}}}_{{\text{{{role}}}}}"

    def bare_term(self, term: Expr) -> str:
        if not isinstance(term, Marked):
            return super().bare_term(term)
        return (self.tinted if term.mark in COLOURS else self.braced)(self.bare_term(term.args[0]), term.mark)

    def quotient(self, term: Over) -> str:
        """Between two fractions, the main bar has to be the longest."""
        if not all(is_fraction(unmarked(part) if isinstance(part, Marked) else part) for part in term.args):
            return super().quotient(term)
        top, bottom = map(self.term, term.args)
        return rf"\frac{{\;{top}\;}}{{\;{bottom}\;}}"

    def binding(self, term: Expr) -> Binding:
        return self.binding(term.args[0]) if isinstance(term, Marked) else super().binding(term)

    def joint(self, before: Expr, after: Expr) -> str | None:
        before, after = [part.args[0] if isinstance(part, Marked) else part for part in (before, after)]
        return super().joint(before, after)

    def lines(self, write: Callable[[LatexPrinter], str], room: float) -> list[str]:
        """What `write` makes with a printer, broken into lines if it is wider than the room."""
        whole = write(self)
        return [whole] if width(whole) <= room else _broken(write(_FittingPrinter(self, room - _INSET)), room - 2)

    def fitted(self, thing: Printable, room: float) -> list[str]:
        return self.lines(lambda printer: printer.show(thing), room)

    def links(self, row: Row, room: float) -> list[str]:
        """A row from its first sign on."""
        pairs = list(zip(row.signs, row.terms[1:], strict=True))
        return self.lines(lambda printer: " ".join(f"{printer.symbol(s)} {printer.term(t)}" for s, t in pairs), room)

    def inline(self, thing: Printable, room: float = NARROWEST_PAGE) -> list[str]:
        """Maths among words, in pieces that fit any page. A fraction of probabilities keeps its full size."""
        pieces = self.fitted(thing, room)
        return [r"\displaystyle " + piece if _TALL.search(piece) else piece for piece in pieces]

    def boxed(self, thing: Printable, room: float) -> str:
        return rf"\boxed{{{_stacked(self.fitted(thing, room - 1))}}}"

    def phrase_lines(self, phrase: Phrase, room: float) -> list[str]:
        """Words and maths, to be set inside a display."""
        whole = "".join(self.words(piece) if isinstance(piece, str) else self.show(piece) for piece in phrase)
        if width(whole) <= room:
            return [whole] if whole else []
        pieces: list[str] = []
        for piece in phrase:
            if isinstance(piece, str):
                pieces += map(self.words, _BREAKABLE_WORD.findall(piece) or [piece])
            else:
                pieces += self.fitted(piece, room)
        return [re.sub(r"(\\text\{[^{}]*) \}\\text\{", r"\1 ", line) for line in filled(pieces, room, width)]


class DocumentPrinter(MathsPrinter):
    """For LaTeX itself, where a colour goes by a name."""

    def colour_command(self, colour: str) -> str:
        return rf"\color{{{colour_name(colour)}}}"


class _FittingPrinter(MathsPrinter):
    """Opens up whatever is too wide for a line, since TeX's groups can't be broken from outside."""

    def __init__(self, plain: MathsPrinter, room: float) -> None:
        super().__init__(plain.style)
        self.plain, self.room = plain, room

    def colour_command(self, colour: str) -> str:
        return self.plain.colour_command(colour)

    def stacked(self, maths: str) -> str:
        return _stacked(_broken(maths, self.room))

    def quotient(self, term: Over) -> str:
        top, bottom = (self.stacked(self.term(part)) for part in term.args)
        return rf"\frac{{{top}}}{{{bottom}}}"

    def brackets(self, inside: str) -> str:
        closed = super().brackets(inside)
        return rf"\biggl({inside}\biggr)" if closed.startswith(r"\left") and width(inside) > self.room else closed

    def braced(self, maths: str, role: str) -> str:
        return super().braced(self.stacked(maths), role)

    def tinted(self, maths: str, colour: str) -> str:
        tinted = super().tinted
        return " ".join(tinted(f"{{}}{line}", colour) for line in _broken(maths, self.room))

    def words(self, words: str) -> str:
        written = super().words
        if width(whole := written(words)) <= self.room - _INSET:
            return f" {whole} " if words != words.strip() else whole  # a joint beside "and"
        return " ".join(map(written, _BREAKABLE_WORD.findall(words))) + " " * words.endswith(" ")


def _stacked(lines: list[str]) -> str:
    return lines[0] if len(lines) == 1 else r"\begin{gathered}" + r" \\ {} ".join(lines) + r"\end{gathered}"


def _broken(maths: str, room: float) -> list[str]:
    """Where a product breaks, the new line begins with a times sign."""
    lines = formula_lines(maths.replace(")(", r")\,("), room, width)
    return [r"\times " + line[2:] if line.startswith(r"\,") else line for line in lines]
