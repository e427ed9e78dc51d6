"""Events, quantities and givens in the words of their descriptions.

A description may be a clause ("the coin is fair"), or anything else ("carries the mutation", "rain", another
language). Clauses are built into the sentence. The rest are quoted, which is never ungrammatical.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sympy import Expr

from symbayes.proofs.arithmetic import with_every_digit
from symbayes.proofs.solution import Phrase, joined
from symbayes.rendering.abridging import is_vast
from symbayes.terms.conversion import as_term
from symbayes.terms.events import SURE, Conjunction, Disjunction, Event, Named, Negation, Sign, Tally, atoms
from symbayes.terms.expressions import Count, Measure, Odds, measures
from symbayes.terms.givens import Definition, Exclusive, Independent, Network, Partition, Relation, Statement
from symbayes.terms.numbers import (
    LEAST_SIGNIFICANT_DIGITS,
    decimal_places,
    decimal_term,
    rational,
    rounded,
    significant_digits,
)
from symbayes.terms.trials import DATA, Summary

_PRONOUN = "it|he|she|they|we|you|there|someone|somebody|nobody|everyone"
_DETERMINER = "the|a|an|this|that|our|your|my|his|her|their|its|both|all|no|some|every|each|at least|at most|exactly"
_AUXILIARY = "is|are|was|were|will|has|have|had|does|do|did|can"
_COMMON_VERBS = """arrive choose come contain detect fail find get give happen hold know land like live lose make occur
open own pick rain read report ring say show smoke sound take test win work"""
_PLAIN_FORMS = {f"{verb}s": verb for verb in _COMMON_VERBS.split()}
_PLAIN_FORMS |= {"carries": "carry", "goes": "go", "guesses": "guess", "passes": "pass", "has": "have"}
_VERB = "|".join((_AUXILIARY, *_PLAIN_FORMS, "came|got|won|went|rang|took|said|chose|drew"))
_PARTICIPLE = r"\w+(?:ed|en|wn|ght|ly)|already|just|come|done|found|gone|got|had|left|lost|made|rung|said|to|won"
_SUBJECT_WORD = rf"(?!(?:who|which|that|to|{_VERB}) )[\w'’-]+"

# These are patterns, not compiled ones: a problem without descriptions should not wait for them.
_CLAUSE = (
    rf"(?i:{_PRONOUN}) \w"
    rf"|(?i:{_DETERMINER}) [\w'’-]+ ({_SUBJECT_WORD} ){{0,3}}({_VERB})\b"
    rf"|({_SUBJECT_WORD} ){{1,2}}({_AUXILIARY})\b"
)
_OPENING = rf"(?i:{_PRONOUN}|{_DETERMINER})\b"
_SIMPLE_CLAUSE = rf"(it|he|she|they|we|you|the [\w'’-]+) (is|are|was|were|will|{'|'.join(_PLAIN_FORMS)})( .+)?"
# "Not" beside the verb would garble a clause with one of these, or change its meaning: "it is red or blue".
_SCOPE = (
    r"\b(and|or|but|nor|not|no|never|some\w*|all|both|every\w*|each|who|which|that|if|when|always|often|also|still"
    rf"|only|at least|at most|has (?:{_PARTICIPLE})|({_VERB}) (.* )?({_AUXILIARY}))\b|n['’]t|,"
)
_COMPARISONS: dict[Sign, str] = {
    "=": "",
    "≈": "about ",
    "≠": "not ",
    "<": "less than ",
    "≤": "at most ",
    ">": "more than ",
    "≥": "at least ",
}
_SUMMARIES = {"sd": "standard deviation", "interval": "central credible interval"}


def listed(phrases: Iterable[Phrase], word: str = "and") -> Phrase:
    return joined(phrases, ", ", f" {word} ")


def sentence(phrase: Phrase) -> Phrase:
    """The phrase with a capital and a full stop."""
    first = phrase[0][:1].upper() + phrase[0][1:] if isinstance(phrase[0], str) else phrase[0]
    return (first, *phrase[1:], ".")


def to_digits(value: Expr, digits: int) -> Expr:
    """The value rounded. A numeric one has only so many digits to give."""
    if not value.is_Float:
        return rounded(value, digits)
    return rounded(with_every_digit(value).doit(), min(digits, significant_digits(with_every_digit(abs(value)))))


def as_decimal(value: Expr, digits: int = LEAST_SIGNIFICANT_DIGITS) -> Expr:
    places = decimal_places(rational(value)) if value.is_Rational else None
    return decimal_term(rational(value), places) if places is not None and places <= 4 else to_digits(value, digits)


def value_in_brief(value: Expr, digits: int = LEAST_SIGNIFICANT_DIGITS) -> Phrase:
    """A value with its decimal beside it where that helps, or the decimal alone where the value is too long."""
    if value.is_Float or is_vast(value):
        return ("about ", to_digits(value, digits))
    term = as_term(value)
    if not value.is_number or value.is_Integer or value.is_infinite:
        return (term,)
    near = as_decimal(value, digits)
    return (term, " (" if near.doit() == value else " (about ", near, ")")


def description(event: Event) -> str | None:
    """What the author says of a named event, fit to stand inside a sentence."""
    if not isinstance(event, Named) or not event.description:
        return None
    words = event.description.strip().removesuffix(".")
    return words[0].lower() + words[1:] if re.match(_OPENING, words) and re.match(_CLAUSE, words) else words


def is_described(*events: Event) -> bool:
    return any(description(atom) for event in events for atom in atoms(event))


def _clause(event: Event) -> str | None:
    """The event as words that can follow "that", where there are such words and they have one reading."""
    if isinstance(event, Conjunction | Disjunction) and event.parts:
        clauses = [None if isinstance(part, Conjunction | Disjunction) else _clause(part) for part in event.parts]
        if not all(clause and not re.search(r"\b(and|or)\b", clause) for clause in clauses):
            return None
        return (" and " if isinstance(event, Conjunction) else " or ").join(map(str, clauses))
    words = description(event.event if isinstance(event, Negation) else event)
    if not words or not re.match(_CLAUSE, words):
        return None
    return _denial(words) if isinstance(event, Negation) else words


def _denial(clause: str) -> str:
    simple = re.fullmatch(_SIMPLE_CLAUSE, clause)
    if not simple or re.search(_SCOPE, clause):
        return f"“{clause}” is false"
    who, verb, rest = simple.groups("")
    return f"{who} does not {_PLAIN_FORMS[verb]}{rest}" if verb in _PLAIN_FORMS else f"{who} {verb} not{rest}"


def _noun(event: Event, nested: bool = False) -> Phrase:
    """The event as words that can follow "of". Any event has them, with symbols where descriptions are missing."""
    if event == DATA and not is_described(event):
        return ("the data",)
    if not is_described(event):
        return ("(", event, ")") if nested and isinstance(event, Conjunction | Disjunction) else (event,)
    if isinstance(event, Named):
        return (f"“{description(event)}”",)
    parts = [_noun(part, nested=True) for part in event.parts]
    if isinstance(event, Negation):
        return ("not ", *parts[0])
    if isinstance(event, Tally):
        words: Phrase = (f"{event.kind} {event.number} of ", *listed(parts))
    else:
        words = joined(parts, " and " if isinstance(event, Conjunction) else " or ")
    return ("(", *words, ")") if nested else words


def _after(event: Event, before_clause: str, before_noun: str) -> Phrase:
    clause = _clause(event)
    return (before_clause + clause,) if clause else (before_noun, *_noun(event))


def happening(event: Event) -> Phrase:
    """The event as a clause: "the coin is fair", or else "F holds"."""
    named = event.event if isinstance(event, Negation) else event
    if isinstance(named, Named) and " " in named.name and not named.description:
        named = replace(named, description=named.name)  # its words would run into ours
        event = Negation(named) if isinstance(event, Negation) else named
    if clause := _clause(event):
        return (clause,)
    if isinstance(event, Conjunction):
        return listed(happening(part) for part in event.parts)
    is_denied = isinstance(event, Negation) and isinstance(named, Named) and not named.name.endswith("+")
    return (*_noun(named), " does not hold") if is_denied else (*_noun(event), " holds")


def condition_in_words(given: Event) -> Phrase:
    """What follows the bar, between commas: ", given that the coin is fair,"."""
    return (", given ", *_after(given, "that ", ""), ",") if given != SURE else ()


def subject(term: Expr) -> Phrase | None:
    """A described quantity with its verb: "the probability that the coin is fair, given that …, is "."""
    if isinstance(term, Summary):
        level = () if term.level is None else (term.level, " ")
        name = _SUMMARIES.get(term.kind, term.kind)
        return ("the ", *level, f"{name} of ", term.symbol, *condition_in_words(term.given), " is ")
    if not isinstance(term, Measure) or not is_described(term.event, term.given):
        return None
    if isinstance(term, Count):
        return ("the number of cases ", *_after(term.event, "in which ", "of "), " is ")
    noun, verb = ("odds", "are") if isinstance(term, Odds) else ("probability", "is")
    return (f"the {noun} ", *_after(term.event, "that ", "of "), *condition_in_words(term.given), f" {verb} ")


def given_in_words(given: Statement) -> Phrase:
    """What a given says, or nothing where words would add nothing to the symbols."""
    match given:
        case Relation(left, sign, right) if not measures(right) and (opening := subject(left)):
            return (*opening, _COMPARISONS[sign], right)
        case Relation(left, sign, right) if (opening := subject(left)) and (other := subject(right)):
            closing = other[:-2] if other[-2] == "," else other[:-1]
            return (*opening, _COMPARISONS[sign] or "the same as ", *closing)
        case Partition(events, equally_likely):
            alike = ", and they are equally likely" if equally_likely else ""
            return ("exactly one of ", *_names(events), " happens" + alike)
        case Exclusive(events):
            return ("at most one of ", *_names(events), " happens")
        case Independent(members, conditions):
            cases = joined((_after(condition, "given that ", "given ") for condition in conditions), ", and ")
            return (*_names(members), " are independent", *((", ", *cases) if conditions else ()))
        case Network():
            return ("each depends directly only on those that point to it",)
        case Definition(name, event) if is_described(event):
            return (name, *_after(event, " means that ", " means "))
    return ()


def _names(members: Sequence[Event | Expr]) -> Phrase:
    return listed(_noun(member, nested=True) if isinstance(member, Event) else (member,) for member in members)
