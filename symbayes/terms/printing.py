"""The one printer of events, terms and statements. It adds brackets and never simplifies.

`Printer` writes the problem notation, which reads back as the same term. `typesetting.py` changes only the spelling.
"""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from typing import TypeAlias, TypeGuard, get_args

import sympy
from sympy import Expr, Symbol

from symbayes.terms import givens, trials
from symbayes.terms.events import SURE, Comparison, Compound, Conjunction, Disjunction, Event, Named, Negation, Tally
from symbayes.terms.expressions import (
    FUNCTIONS,
    Call,
    Constant,
    Count,
    Measure,
    Minus,
    Number,
    Odds,
    Over,
    Plus,
    Power,
    Special,
    Times,
    is_fraction,
)
from symbayes.terms.stack import with_deep_stack
from symbayes.terms.style import Style

Printable: TypeAlias = Expr | Event | givens.Statement

EVENT_KEYWORDS = frozenset({"not", "and", "or", "given", "exactly", "at", "of", "all", "each", "equally"})
PLAIN_NAME = re.compile(r"[^\W\d]\w*\+?|\+")
_CALLABLE_NAMES = frozenset({"pr", "count", "odds", "grid", *FUNCTIONS, *get_args(trials.Kind)})

_CONSTANTS = {sympy.oo: "∞", -sympy.oo: "−∞", sympy.pi: "π"}

# What stands for the parts that a display leaves out.
SKIPPED_TERMS = Symbol("⋯")
SKIPPED_EVENTS = Named("…", latex=r"\dots")


def _is_below(event: Event) -> TypeGuard[Comparison]:
    return isinstance(event, Comparison) and event.sign in "<≤"


class Binding(IntEnum):
    """How tightly a term holds together. A part that binds more loosely than its place needs gets brackets."""

    SUM = 1
    QUOTIENT = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


def _is_monomial(term: Expr) -> bool:
    """Whether it is a symbol or its power, which stands beside a coefficient in every style."""
    base = term.args[0] if isinstance(term, Power) else term
    return isinstance(base, Symbol) and base is not SKIPPED_TERMS


class Printer:
    def __init__(self, style: Style | None = None) -> None:
        self.style = style or Style()
        self.in_list = False
        """Whether commas part numbers here, so that no number may have one."""

    def show(self, thing: Printable) -> str:
        if isinstance(thing, Event):
            return self.event(thing, outermost=True)
        return self.statement(thing) if isinstance(thing, givens.Statement) else self.term(thing)

    # Spelling, which LatexPrinter overrides.

    drawn_from = "~"
    """A relation, unlike the ~ of a complement, and so spaced like one."""

    def symbol(self, sign: str) -> str:
        return sign

    def words(self, words: str) -> str:
        return words

    def brackets(self, inside: str) -> str:
        return f"({inside})"

    def name(self, event: Named) -> str:
        plain = PLAIN_NAME.fullmatch(event.name) and event.name.lower() not in EVENT_KEYWORDS
        return event.name if plain or event is SKIPPED_EVENTS else f'"{event.name}"'

    def variable(self, symbol: Symbol) -> str:
        return str(symbol.name)

    def number(self, number: Number) -> str:
        if self.in_list:
            return number.spelling.replace(",", "")
        if not self.style.decimal_comma:
            return number.spelling
        spelling = number.spelling.replace(",", "")
        if spelling.startswith("."):
            spelling = "0" + spelling
        # 1,250 would read back as a thousand and more, so it keeps its point.
        return spelling if re.match(r"[1-9]\d*\.\d{3}(?!\d)", spelling) else spelling.replace(".", ",")

    def constant(self, constant: Constant) -> str:
        return _CONSTANTS.get(constant.expression) or str(constant.expression)

    def quotient(self, term: Over) -> str:
        top, bottom = term.args
        if is_fraction(term):
            return f"{self.term(top)}/{self.term(bottom)}"
        above = self.term(top, Binding.PRODUCT)
        if isinstance(top, Times) and ("×" in above or "·" in above):
            above = self.brackets(above)  # or the bar would seem to belong to the last factor
        return f"{above} / {self.term(bottom, Binding.POWER)}"

    def probability(self, inside: str) -> str:
        return f"{'Pr' if self.style.probability.endswith('Pr') else 'P'}({inside})"

    def overlined(self, inside: str) -> str:
        return "".join(character + "\N{COMBINING OVERLINE}" for character in inside)

    def power(self, term: Power) -> str:
        return f"{self.base(term.args[0])}^{self.term(term.args[1], Binding.POWER)}"

    def call(self, term: Call) -> str:
        return term.function + self.brackets(self.values(term.args) if len(term.args) > 1 else self.listed(term.args))

    def special(self, term: Special) -> str:
        first = term.args[0]
        match term.function:
            case "factorial":
                return self.base(first) + "!"
            case "at_least":
                return f"[{self.term(first)} {self.symbol('≥')} {self.term(term.args[1])}]"
            case "integral":
                return self.integral(*term.args)
        name = {"Gamma": "Γ", "Beta": "B"}.get(term.function, term.function)
        return self.words(name) + self.brackets(self.values(term.args))

    def integral(self, body: Expr, symbol: Expr, low: Expr, high: Expr) -> str:
        return f"∫[{self.values([low, high])}] {self.term(body, Binding.QUOTIENT)} d{self.term(symbol)}"

    def summary_name(self, kind: trials.Kind) -> str:
        return self.words(kind)

    def listing(self, listing: givens.Listing) -> str:
        return listing.plain

    # Terms.

    def binding(self, term: Expr) -> Binding:
        if isinstance(term, Plus | Minus):
            return Binding.SUM
        if isinstance(term, Over) or (isinstance(term, Special) and term.function == "integral"):
            return Binding.QUOTIENT
        return (
            Binding.PRODUCT if isinstance(term, Times) else Binding.POWER if isinstance(term, Power) else Binding.ATOM
        )

    def term(self, term: Expr, at_least: Binding = Binding.SUM) -> str:
        written = self.bare_term(term)
        return self.brackets(written) if at_least > Binding.SUM and self.binding(term) < at_least else written

    def bare_term(self, term: Expr) -> str:
        match term:
            case Measure():
                return self.measure(term)
            case Number():
                return self.number(term)
            case Plus():
                return " ".join(self.signed_parts(term))
            case Minus():
                return self.symbol("−") + self.term(term.args[0], Binding.QUOTIENT)
            case Times():
                return "".join(self.joined_factors(term))
            case Over():
                return self.quotient(term)
            case Power():
                return self.power(term)
            case Special():
                return self.special(term)
            case Call():
                return self.call(term)
            case Constant():
                return self.constant(term)
        return self.variable(term)

    def base(self, term: Expr) -> str:
        loose = isinstance(term, Over) or (isinstance(term, Number) and not term.spelling.replace(".", "").isdigit())
        return self.brackets(self.term(term)) if loose else self.term(term, Binding.ATOM)

    def signed_parts(self, term: Plus) -> list[str]:
        """The parts of a sum, each after its sign. A long line can break between them."""
        first, *others = term.args
        parts = [self.term(first, Binding.SUM if isinstance(first, Minus) else Binding.QUOTIENT)]
        for part in others:
            sign, size = ("−", part.args[0]) if isinstance(part, Minus) else ("+", part)
            parts.append(f"{self.symbol(sign)} {self.term(size, Binding.QUOTIENT)}")
        return parts

    def joined_factors(self, term: Times) -> list[str]:
        """The factors of a product, each after what joins it to the one before."""
        shown = [part for part in term.args if part is not SKIPPED_TERMS]
        if self.brackets_each(shown):
            return [self.term(part) if part is SKIPPED_TERMS else self.brackets(self.term(part)) for part in term.args]
        joined = []
        for before, part in zip((None, *term.args), term.args, strict=False):
            joint = "" if before is None else self.joint(before, part)
            at_least = Binding.QUOTIENT if is_fraction(part) else Binding.POWER
            joined.append(self.brackets(self.term(part)) if joint is None else joint + self.term(part, at_least))
        return joined

    def brackets_each(self, factors: Sequence[Expr]) -> bool:
        """Whether numbers are set side by side, as in (0.01)(0.99)."""
        if self.style.times == "juxtaposition":
            return all(isinstance(part, Number) or is_fraction(part) for part in factors)
        are_numbers = self.style.times is None and all(isinstance(part, Number) for part in factors)
        return are_numbers and not all(part.is_whole for part in factors)

    def joint(self, before: Expr, after: Expr) -> str | None:
        """What stands between two factors, or None where the second takes brackets in place of a sign."""
        if self.style.times in ("×", "·") and not (isinstance(before, Number | Symbol) and _is_monomial(after)):
            return f" {self.symbol(self.style.times)} "
        repeats = before == after and isinstance(after, Symbol)
        while isinstance(after, Power) and not isinstance(after.args[0], Plus):
            after = after.args[0]
        looks_like_a_call = isinstance(before, Symbol) and (
            before.name == "P" or before.name.lower() in _CALLABLE_NAMES
        )
        needs_a_sign = isinstance(after, Number | Over | Minus) or isinstance(before, Over) or looks_like_a_call
        needs_a_sign |= isinstance(after, Special) and isinstance(before, Number) and after.function == "factorial"
        needs_a_sign |= after is SKIPPED_TERMS and isinstance(before, Number)
        if not (needs_a_sign or repeats or (isinstance(before, Number) and before.spelling == "1")):
            return self.symbol(" ")
        if self.style.times == "juxtaposition" and not looks_like_a_call and not isinstance(before, Over):
            return None
        return f" {self.symbol('·' if self.style.times == '·' else '×')} "

    def measure(self, term: Measure) -> str:
        if isinstance(term, trials.Summary):
            inside = self.values([term.symbol] if term.level is None else [term.symbol, term.level])
        else:
            inside = self.event(term.event, outermost=True)
        if term.is_conditional:
            inside += f" {self.symbol('|')} {self.event(term.given, outermost=True)}"
        if isinstance(term, trials.Summary):
            return f"{self.summary_name(term.kind)}({inside})"
        if isinstance(term, Count | Odds):
            return f"{self.words(type(term).__name__.lower())}({inside})"
        return self.probability(inside)

    # Events.

    def event(self, event: Event, outermost: bool = False) -> str:
        """Only an outermost conjunction is written with commas."""
        match event:
            case Named():
                return self.name(event)
            case Negation():
                return self.negation(event.event)
            case Comparison():
                return f"{self.term(event.left)} {self.symbol(event.sign)} {self.term(event.right)}"
            case Tally():
                return f"{self.words(f'{event.kind} {event.number} of ')}({self.listed(event.events)})"
        if not event.parts:
            return self.words("all" if event == SURE else "not all")
        word: str = self.style.conjunction if isinstance(event, Conjunction) else self.style.disjunction
        if word == "," and outermost:
            # An "or" binds more tightly than a comma, but no reader would think so.
            return ", ".join(self.operands(event, Disjunction))
        if word == ",":
            word = "∩" if self.style.disjunction == "∪" else "and"
        link = self.words(f" {word} ") if word.isalpha() else f" {self.symbol(word)} "
        return link.join(self.operands(event, Compound))

    def operands(self, event: Event, bracketed: type) -> list[str]:
        """Two bounds on one quantity run together, as in 0.4 < b < 0.6."""
        written: list[str] = []
        for before, part in pairwise((SURE, *event.parts)):
            if isinstance(event, Conjunction) and _is_below(before) and _is_below(part) and before.right == part.left:
                written[-1] += f" {self.symbol(part.sign)} {self.term(part.right)}"
            else:
                written.append(self.operand(part, bracketed))
        return written

    def operand(self, event: Event, bracketed: type | tuple[type, ...]) -> str:
        written = self.event(event)
        return f"({written})" if isinstance(event, bracketed) and not isinstance(event, Tally) else written

    def negation(self, event: Event) -> str:
        if isinstance(event, Named) and event.name.endswith("+") and PLAIN_NAME.fullmatch(event.name):
            return self.negative_result(event)
        mark = self.style.negation
        if mark == "bar":
            return self.overlined(self.event(event))
        if mark in ("'", "^c"):
            inside = self.event(event) if isinstance(event, Named) else f"({self.event(event)})"
            return self.marked(inside, mark)
        prefix = self.words("not ") if mark == "not" else self.words(mark) if mark == "not-" else self.symbol(mark)
        return prefix + self.operand(event, (Compound, Comparison, Negation))

    def marked(self, inside: str, mark: str) -> str:
        return inside + mark

    def negative_result(self, positive: Named) -> str:
        return positive.name[:-1] + "-"

    def listed(self, things: Sequence[Event | Expr]) -> str:
        return ", ".join([self.event(thing) if isinstance(thing, Event) else self.term(thing) for thing in things])

    def values(self, terms: Sequence[Expr]) -> str:
        printer = copy(self)
        printer.in_list = True
        return printer.listed(terms)

    # Statements.

    def statement(self, statement: givens.Statement) -> str:
        words = self.words
        match statement:
            case givens.Relation(left, sign, right):
                return f"{self.term(left)} {self.symbol(sign)} {self.term(right)}"
            case givens.Chain(terms, signs):
                links = (f"{self.symbol(sign)} {self.term(term)}" for sign, term in zip(signs, terms[1:], strict=True))
                return " ".join((self.term(terms[0]), *links))
            case givens.Partition() | givens.Distributed() | trials.Hypotheses() if statement.prior is not None:
                prior = statement.prior
                weights = self.values(prior) if isinstance(prior, tuple) else self.law(prior)
                return self.statement(replace(statement, prior=None)) + words("; prior ") + weights
            case givens.Partition(events, equally_likely):
                return words("partition ") + self.listed(events) + (words(" equally likely") if equally_likely else "")
            case givens.Exclusive(events):
                return words("exclusive ") + self.listed(events)
            case givens.Independent(members, conditions):
                lead = words(" given each of " if len(conditions) > 1 else " given ") if conditions else ""
                return words("independent ") + self.listed(members) + lead + self.listed(conditions)
            case givens.Network(edges):
                arrows = (f"{self.show(parent)} {self.symbol('->')} {self.show(child)}" for parent, child in edges)
                return words("network ") + ", ".join(arrows)
            case givens.Variable(symbols, values):
                return words("variable ") + self.listed(symbols) + words(" in ") + self.values(values)
            case givens.Distributed(symbol):
                return f"{self.term(symbol)} {self.drawn_from} {self.law(statement)}"
            case trials.Hypotheses(symbol, listed):
                return self.term(symbol) + words(" in ") + self.hypotheses(listed)
            case trials.Observe():
                return words("observe ") + self.results(statement)
            case trials.Outcomes(events):
                return words("outcomes ") + self.listed(events)
            case givens.Definition(name, event):
                return f"{words('let ')}{self.event(name)} = {self.event(event)}"
            case givens.Listing():
                return self.listing(statement)
            case givens.Table():
                return "\n".join("| " + " | ".join(row) + " |" for row in self.table_cells(statement))
            case givens.Find(term):
                return words("find ") + self.term(term)
            case givens.Check(claim) | givens.Prove(claim):
                return words(type(statement).__name__.lower() + " ") + self.statement(claim)
        raise TypeError(f"no way to print a {type(statement).__name__}")

    def law(self, given: givens.Distributed) -> str:
        numbers = [self.values([parameter]) for parameter in given.parameters]
        if given.named:
            numbers[-1] = f"{self.words(given.named)}={numbers[-1]}"
        return self.words(given.law) + (self.brackets(", ".join(numbers)) if numbers else "")

    def hypotheses(self, listed: tuple[Expr, ...] | trials.Grid) -> str:
        if not isinstance(listed, trials.Grid):
            return self.values(listed)
        if listed.is_run:
            return f"{self.values([listed.low])}..{self.values([listed.high])}"
        return self.words("grid") + self.brackets(self.values([listed.low, listed.high, Number(str(listed.size))]))

    def results(self, observed: trials.Observe) -> str:
        """A variable is named once for a row of its values: X = 3, 5, 2."""
        printer = copy(self)
        printer.in_list = True
        shown: list[str] = []
        named = None
        for count, event in observed.results:
            written = printer.event(event)
            is_value = isinstance(event, Comparison) and event.sign == "=" and not event.right.free_symbols
            if isinstance(event, Comparison) and is_value and count == 1 and event.left == named:
                written = printer.term(event.right)
                written = self.brackets(written) if re.match(r"[\d.]+ [^-+−×·/]", written) else written
            elif written[0].isdigit():
                written = self.brackets(written)  # or its first number would be read as the count
            times = str(count) if isinstance(count, int) else printer.term(count, Binding.ATOM)
            shown.append(written if count == 1 else f"{times}{self.symbol(' ')}{written}")
            named = event.left if isinstance(event, Comparison) and is_value else None
        return ", ".join(shown)

    def table_cells(self, table: givens.Table) -> list[list[str]]:
        def head(event: Event) -> str:
            return self.words("total") if event == SURE else self.event(event)

        corner = self.words("count") if table.measure is Count else "P"
        body = [
            [head(row.event), *("" if cell is None else self.term(cell) for cell in row.cells)] for row in table.rows
        ]
        return [[corner, *map(head, table.columns)], *body]


text = with_deep_stack(Printer().show)
