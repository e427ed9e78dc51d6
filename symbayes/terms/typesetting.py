"""The printer of terms, with LaTeX's spellings."""

import re
from itertools import islice

import sympy
from sympy import Expr, Symbol

from symbayes.terms import givens, trials
from symbayes.terms.escaping import GREEK, SIGNS, words_in_maths
from symbayes.terms.events import Named
from symbayes.terms.expressions import (
    Call,
    Constant,
    Number,
    Over,
    Power,
    subterms,
)
from symbayes.terms.printing import PLAIN_NAME, SKIPPED_TERMS, Binding, Printer
from symbayes.terms.stack import with_deep_stack

_SPELLED_GREEK = {command[1:]: letter for letter, command in GREEK.items() if command[1:].isalpha()}
_LATEX_SYMBOLS = SIGNS | {" ": r"\,", "|": r"\mid", "¬": r"{\neg}", "~": r"{\sim}", "->": r"\to"}
_INDEXED_NAME = re.compile(r"([^\W\d_]+)_?([0-9]+)|([^\W\d_])_([a-zA-Z0-9])")
_MOST_EXPONENT_PARTS = 6


def _is_raised(term: Expr) -> bool:
    """Whether it is an `exp` of so little that it can be written as a power of e."""
    if not (isinstance(term, Call) and term.function == "exp"):
        return False
    parts = list(islice(subterms(term.args[0]), _MOST_EXPONENT_PARTS + 1))
    return len(parts) <= _MOST_EXPONENT_PARTS and not any(isinstance(part, Over | Call) for part in parts)


class LatexPrinter(Printer):
    drawn_from = r"\sim"

    def symbol(self, sign: str) -> str:
        return _LATEX_SYMBOLS.get(sign, sign)

    def words(self, words: str) -> str:
        return words_in_maths(words)

    def brackets(self, inside: str) -> str:
        return rf"\left({inside}\right)" if r"\frac" in inside or r"\binom" in inside else f"({inside})"

    def name(self, event: Named) -> str:
        if event.latex is not None:
            return event.latex
        if event.name.endswith("+") and PLAIN_NAME.fullmatch(event.name):
            return self.identifier(event.name[:-1]) + "^{+}" if event.name != "+" else "{+}"
        # The theta of P(H | theta) has to look like the symbol that it names.
        return self.variable(Symbol(event.name)) if event.name.islower() else self.identifier(event.name)

    def variable(self, symbol: Symbol) -> str:
        if symbol is SKIPPED_TERMS:
            return r"\cdots{}"
        letter = symbol.name.rstrip("0123456789_")
        return self.identifier(symbol.name.replace(letter, _SPELLED_GREEK.get(letter, letter), 1))

    def identifier(self, name: str) -> str:
        """One letter is italic, a word is upright, and a trailing number is a subscript."""
        if len(name) == 1 and name.isascii() and name.isalpha():
            return name
        if indexed := _INDEXED_NAME.fullmatch(name):
            return f"{self.identifier(indexed[1] or indexed[3])}_{{{indexed[2] or indexed[4]}}}"
        return self.words(name)

    def number(self, number: Number) -> str:
        if number.spelling.isdigit():
            return number.spelling
        digits, _, exponent = super().number(number).lower().removesuffix("%").partition("e")
        written = digits.replace(",", "{,}").replace("…", r"{\ldots}")
        written += rf" \times 10^{{{int(exponent)}}}" if exponent else ""
        return written + r"\%" * number.spelling.endswith("%")

    def constant(self, constant: Constant) -> str:
        return str(sympy.latex(constant.expression))

    def binding(self, term: Expr) -> Binding:
        return Binding.POWER if isinstance(term, Over) or _is_raised(term) else super().binding(term)

    def quotient(self, term: Over) -> str:
        return rf"\frac{{{self.term(term.args[0])}}}{{{self.term(term.args[1])}}}"

    def power(self, term: Power) -> str:
        return f"{self.base(term.args[0])}^{{{self.term(term.args[1])}}}"

    def call(self, term: Call) -> str:
        parts = map(self.term, term.args)  # lazily: printing an argument twice would double the work at each level
        match term.function:
            case "sqrt":
                return rf"\sqrt{{{next(parts)}}}"
            case "abs":
                return rf"\left|{next(parts)}\right|"
            case "binomial":
                return rf"\binom{{{next(parts)}}}{{{next(parts)}}}"
            case "exp" if _is_raised(term):
                return f"e^{{{next(parts)}}}"
        return "\\" + super().call(term)

    def integral(self, body: Expr, symbol: Expr, low: Expr, high: Expr) -> str:
        limits = f"_{{{self.term(low)}}}^{{{self.term(high)}}}"
        return rf"\int{limits} {self.term(body, Binding.QUOTIENT)}\,d{self.term(symbol)}"

    def summary_name(self, kind: trials.Kind) -> str:
        return "f" if kind == "distribution" else self.words(kind)

    def listing(self, listing: givens.Listing) -> str:
        return listing.latex

    def probability(self, inside: str) -> str:
        sign = self.style.probability
        if sign.endswith("{}"):
            return f"{sign[:-1]}{inside}}}"
        return f"{self.words(sign) if sign == 'Pr' else sign}({inside})"

    def overlined(self, inside: str) -> str:
        return rf"\overline{{{inside}}}"

    def marked(self, inside: str, mark: str) -> str:
        return (f"{{{inside}}}" if "^" in inside or "'" in inside else inside) + ("'" if mark == "'" else "^{c}")

    def negative_result(self, positive: Named) -> str:
        return self.identifier(positive.name[:-1]) + "^{-}" if positive.name != "+" else "{-}"


latex = with_deep_stack(LatexPrinter().show)
