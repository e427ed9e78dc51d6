"""What follows from some givens, as far as the quick methods of inference can tell."""

from functools import cached_property, lru_cache
from itertools import chain
from math import prod

from gmpy2 import mpq
from sympy import Expr

from symbayes.documents.amounts import amount, digits_in, is_combinatorial, is_short
from symbayes.inference.engine import Inference
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import SymbayesError
from symbayes.terms.events import Comparison, Event, Named, atoms
from symbayes.terms.expressions import Call, Measure, Minus, Over, Plus, Power, is_fraction, measures, subterms
from symbayes.terms.givens import Independent, Member, Network, Relation, Statement, events_in
from symbayes.terms.numbers import sympy_number
from symbayes.terms.premises import premises_of

_SECONDS = 0.5
_MOST_WORLDS = 300
_MOST_TIED_WORLDS = 32
"""Independence makes the equations non-linear, and far slower to solve."""
_MOST_ALGEBRA = 3000
_HIGHEST_POWER = 4
_MOST_REMEMBERED = 1024


def atoms_in(*terms: Expr) -> list[Event]:
    return list(dict.fromkeys(chain.from_iterable(map(_atoms_of, terms))))


@lru_cache(maxsize=_MOST_REMEMBERED)
def _atoms_of(term: Expr) -> tuple[Event, ...]:
    return tuple(atom for each in measures(term) for event in (each.event, each.given) for atom in atoms(event))


@lru_cache(maxsize=_MOST_REMEMBERED)
def is_easy(term: Expr) -> bool:
    """Whether it is defined, and can be multiplied out in no time."""
    for part in (each for each in subterms(term) if isinstance(each, Call | Power | Over) and not is_fraction(each)):
        is_open = bool(part.free_symbols or measures(part))
        if is_combinatorial(part) if is_open else not is_short(part) or amount(part) is None:
            return False
    powers = (part.args[1] for part in subterms(term) if isinstance(part, Power) and measures(part))
    return digits_in(term) <= _MOST_ALGEBRA and all(abs(amount(each) or 0) <= _HIGHEST_POWER for each in powers)


class Knowledge:
    """A document has thousands of links, so a question that would take a search is left open."""

    def __init__(self, givens: tuple[Statement, ...]) -> None:
        self.givens = givens
        self._values: dict[Expr, mpq | None] = {
            given.left: value
            for given in givens
            if isinstance(given, Relation) and given.sign == "=" and (value := amount(given.right)) is not None
        }

    @cached_property
    def inference(self) -> Inference:
        return Inference(premises_of(self.givens), _SECONDS)

    def is_forward(self, *terms: Expr) -> bool:
        """Whether the givens are tables, from which the terms have their values at next to no cost."""
        try:
            has_values = any(isinstance(given, Relation) for given in self.givens)
            return has_values and all(map(is_easy, terms)) and all(map(self.inference.is_forward, terms))
        except (SymbayesError, ZeroDivisionError):
            return False

    @cached_property
    def is_consistent(self) -> bool:
        """Givens that are too many to try are taken to be."""
        try:
            return not self._is_small() or self.inference.is_consistent()
        except (SymbayesError, ZeroDivisionError):
            return True

    def value(self, term: Expr) -> mpq | None:
        if term not in self._values:
            found = None if isinstance(term, Measure) else amount(term, self.value)
            self._values[term] = found if found is not None else self.inferred(term)
        return self._values[term]

    def formula(self, measure: Measure) -> Expr | None:
        """What it is in the symbols of the givens, if they are tables."""
        value = self.inference.result(measure).value if self.is_forward(measure) else None
        return None if value is None else as_term(value)

    def equates(self, left: Expr, right: Expr) -> bool:
        """Whether the two are equal wherever they are defined, even if neither has a value."""
        return self.value(Plus(left, Minus(right))) == 0

    def inferred(self, term: Expr) -> mpq | None:
        """Its value as a whole, without asking for those of its parts."""
        if not (measures(term) or term.free_symbols) or self._is_about_a_stranger(term) or not is_easy(term):
            return None
        try:
            if self.is_forward(term):
                value = self.inference.result(term).value
            elif self._is_small(term):
                attempt = self.inference.attempt(terms=[term])
                value = attempt.linear.proportion(attempt.system.ratios[0])
            else:
                return None
            return None if value is None else amount(as_term(sympy_number(value)))
        except (SymbayesError, ZeroDivisionError):
            return None

    @cached_property
    def _atoms(self) -> set[Event]:
        return {atom for given in self.givens for event in events_in(given) for atom in atoms(event)}

    def _is_about_a_stranger(self, term: Expr) -> bool:
        """Whether it is the chance of an event that comes once in it, and in no given."""
        if not isinstance(term, Measure):
            return False
        named = [*atoms(term.event), *atoms(term.given)]
        strangers = (atom for atom in atoms(term.event) if isinstance(atom, Named) and atom not in self._atoms)
        return any(named.count(atom) == 1 for atom in strangers)

    def _is_small(self, *terms: Expr) -> bool:
        logic = self.inference.theory.logic
        members: set[Member] = set()
        for atom in (*self._atoms, *atoms_in(*terms)):
            members |= atom.left.free_symbols | atom.right.free_symbols if isinstance(atom, Comparison) else {atom}
        choices = {logic.choice(member) for member in members if member not in logic.definitions}
        worlds: int = prod([len(choice.cases) for choice in choices])
        is_linear = not any(isinstance(given, Independent | Network) for given in self.givens)
        return worlds <= (_MOST_WORLDS if is_linear else _MOST_TIED_WORLDS)


@lru_cache(maxsize=256)
def knowledge_of(*givens: Statement) -> Knowledge:
    return Knowledge(givens)
