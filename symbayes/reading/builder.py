"""What each rule of `notation.lark` means. The parser calls these methods as it goes, and builds no tree."""

from functools import partial
from itertools import pairwise, product
from typing import Any, cast

from lark import Token
from sympy import Expr, Symbol

from symbayes.reading.hints import COMMA_ADVICE
from symbayes.reading.laws import WrittenLaw, read_law
from symbayes.reading.numerals import doubt_about_count
from symbayes.reading.phrases import Phrase, compound, depth_around, events_of, joint, operation, terms_of
from symbayes.reading.products import read_product
from symbayes.reading.templates import plain_value, read_steps
from symbayes.reading.trials import PriorLine, read_grid, read_results, read_summary
from symbayes.terms import givens
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Comparison, Compound, Event, Named, Negation, Tally, all_of, any_of
from symbayes.terms.expressions import Call, Count, Minus, Plus, Power, measures
from symbayes.terms.limits import MOST_NAMES
from symbayes.terms.templates import Require, Steps, Vary
from symbayes.terms.trials import Grid, Hypotheses, Observe, Outcomes

Items = list[Phrase]
Edge = tuple[Named, Named]

_ARGUMENTS = {"sqrt": 1, "exp": 1, "log": 1, "abs": 1, "binomial": 2}
_COMPLEMENT_MARKS = (Named("c"), Named("C"))


class Builder:
    """Each method takes the parts of its rule, without the punctuation. Statements get their lines later."""

    def scanned(self, tokens: list[Token]) -> Any:
        return tokens[0].value

    def pair(self, parts: list[Any]) -> tuple[Any, ...]:
        return tuple(parts)

    # Givens and questions.

    def relation(self, parts: list[Any]) -> givens.Statement:
        sides = tuple(side.as_term() for side in parts[::2])
        signs = tuple(sign.value for sign in parts[1::2])
        for side in parts[::2] if "≈" not in signs and any(type(each) is Count for each in sides) else ():
            if complaint := doubt_about_count(side.term):
                raise side.error(complaint)
        return givens.Relation(sides[0], signs[0], sides[1]) if len(signs) == 1 else givens.Chain(sides, signs)

    def partition(self, parts: list[Any]) -> givens.Partition:
        items, equally_likely = parts
        lone = len(items) == 1 and not isinstance(items[0].event, Compound)
        return givens.Partition(events_of(items) if lone else _several("partition", items), equally_likely is not None)

    def exclusive(self, parts: list[Items]) -> givens.Exclusive:
        return givens.Exclusive(_several("exclusive", parts[0]))

    def independent(self, parts: list[Any]) -> givens.Independent:
        items, conditions = parts
        return givens.Independent(_several("independent", items), conditions or ())

    def condition(self, parts: list[Any]) -> tuple[Event, ...]:
        each_of, items = parts
        return events_of(items) if each_of else (joint(items),)

    def network(self, paths: list[list[Edge]]) -> givens.Network:
        return givens.Network(tuple(edge for path in paths for edge in path))

    def path(self, stops: Items) -> list[Edge]:
        layers = list(pairwise(_names([stop]) for stop in stops))
        if sum(len(parents) * len(children) for parents, children in layers) > MOST_NAMES:
            raise stops[0].error(f"these runs stand for over {MOST_NAMES:,} arrows, which is the limit")
        return [edge for parents, children in layers for edge in product(parents, children)]

    def variable(self, parts: list[Items]) -> givens.Variable:
        names, values = parts
        return givens.Variable(tuple(Symbol(name.name) for name in _names(names)), terms_of(values))

    def distributed(self, parts: list[Any]) -> givens.Distributed:
        name, law = parts
        return givens.Distributed(_symbol(name), *law)

    def law(self, parts: list[Any]) -> WrittenLaw:
        return read_law(parts[0], parts[1:])

    def definition(self, parts: list[Any]) -> givens.Definition:
        name, sign, items = parts
        if sign.value != "=":
            raise InputError("a definition is written with =, as in let Either = A or B", column=sign.column)
        if items[0].event is None and items[0].term is not None:
            raise name.error("`let` names an event; to give a number a name, leave it out, as in p = 1/2")
        return givens.Definition(_names([name])[0], joint(items))

    def find(self, parts: Items) -> givens.Find:
        return givens.Find(parts[0].as_term())

    def check(self, parts: list[givens.Claim]) -> givens.Check:
        return givens.Check(parts[0])

    def prove(self, parts: list[givens.Claim]) -> givens.Prove:
        return givens.Prove(parts[0])

    # Repeated trials.

    def hypotheses(self, parts: list[Any]) -> Hypotheses:
        name, values = parts
        return Hypotheses(_symbol(name), values if isinstance(values, Grid) else terms_of(values))

    def grid(self, parts: list[Any]) -> Grid:
        return read_grid(*parts)

    def prior(self, parts: list[Any]) -> PriorLine:
        (weights,) = parts
        return PriorLine(weights if isinstance(weights, WrittenLaw) else terms_of(weights))

    def varied(self, parts: Items) -> Token:
        count = Token("REPEATS", "")
        count.value = parts[0].as_term()
        return count

    def observe(self, results: list[Any]) -> Observe:
        return Observe(tuple(read_results(results)))

    def outcomes(self, parts: list[Items]) -> Outcomes:
        return Outcomes(_several("outcomes", parts[0]))

    def summary(self, parts: list[Any]) -> Phrase:
        head, items, conditions = parts
        return read_summary(head, items, conditions or [])

    # Templates.

    def vary(self, parts: list[Any]) -> Vary:
        names, *choices = parts
        return Vary(tuple(Symbol(name.name) for name in _names(names)), tuple(choices))

    def choice(self, parts: list[Any]) -> Expr | Steps:
        low, high, step = parts
        plain_value(low)
        return low.term if high is None else read_steps(low, high, step)

    def require(self, parts: list[givens.Claim]) -> Require:
        return Require(parts[0])

    # Events.

    def items(self, items: Items) -> Items:
        return items

    def disjunction(self, parts: Items) -> Phrase:
        return compound(any_of(*events_of(parts)), parts)

    def conjunction(self, parts: Items) -> Phrase:
        return compound(joint(parts), parts)

    def complement(self, parts: Items) -> Phrase:
        return compound(Negation(parts[0].as_event()), parts)

    def comparison(self, parts: list[Any]) -> Phrase:
        sides, signs = parts[::2], parts[1::2]
        for side in sides:
            if measures(side.as_term()):
                raise side.error("an event compares variables, not probabilities: is a `)` or a `;` missing?")
        for sign in signs:
            if sign.value == "≈":
                raise InputError("an event is exact: write = here", column=sign.column)
        links = zip(pairwise(sides), signs, strict=True)
        return compound(
            all_of(*(Comparison(left.term, sign.value, right.term) for (left, right), sign in links)), sides
        )

    def tally(self, parts: list[Any]) -> Phrase:
        head, items = parts
        return compound(Tally(events_of(items), *head.value), items)._replace(column=head.column)

    # Numbers.

    def sum(self, parts: list[Any]) -> Phrase:
        return operation(Plus, parts[0], *(self.sign(parts[at : at + 2]) for at in range(1, len(parts), 2)))

    def sign(self, parts: list[Any]) -> Phrase:
        sign, phrase = parts
        return operation(Minus, phrase) if sign == "-" else phrase._replace(term=phrase.as_term(), event=None)

    def product(self, parts: list[Phrase | Token]) -> Phrase:
        return read_product(parts)

    def power(self, parts: Items) -> Phrase:
        """`A^c` is a complement where an event is needed, and a power where a number is."""
        base, exponent = parts
        complement = _complemented(base.event, exponent.event)
        if complement is not None and (base.term is None or exponent.term is None):
            return compound(complement, parts)
        return operation(Power, base, exponent)._replace(event=complement)

    def brackets(self, parts: list[Items]) -> Phrase:
        (items,) = parts
        if len(items) == 1 and not items[0].members:
            return items[0]._replace(bracketed=True)
        return compound(joint(items), items)._replace(bracketed=True)

    def measure(self, parts: list[Any]) -> Phrase:
        head, items, conditions = parts
        if conditions and head.value is Count:
            raise conditions[0].error("a count has no condition: write count(A and B)")
        term = head.value(joint(items), joint(conditions) if conditions else SURE)
        return Phrase(head.column, term, depth=depth_around(items + (conditions or [])))

    def call(self, parts: list[Any]) -> Phrase:
        head, items = parts
        expected = _ARGUMENTS.get(head.value, len(items))
        if len(items) != expected:
            takes = "one number" if expected == 1 else f"{expected} numbers; {COMMA_ADVICE}"
            raise InputError(f"{head.value}(…) takes {takes}", column=head.column)
        return operation(partial(Call, head.value), *items)._replace(column=head.column)


def _several(keyword: str, items: Items) -> tuple[Event, ...]:
    events = events_of(items)
    if len(events) < 2:
        raise items[0].error(f"`{keyword}` takes two or more events with commas between them: {keyword} A, B")
    return events


def _names(items: Items) -> tuple[Named, ...]:
    for item in items:
        if not isinstance(item.members[0] if item.members else item.event, Named):
            raise item.error("a plain name is needed here")
    return cast(tuple[Named, ...], events_of(items))


def _symbol(name: Phrase) -> Symbol:
    return Symbol(_names([name])[0].name)


def _complemented(event: Event | None, exponent: Event | None) -> Event | None:
    """The event under a raised c. More marks land on the c itself, as in A^c' and A^c^c."""
    if event is None:
        return None
    while isinstance(exponent, Negation):
        event, exponent = Negation(event), exponent.event
    return Negation(event) if exponent in _COMPLEMENT_MARKS else None
