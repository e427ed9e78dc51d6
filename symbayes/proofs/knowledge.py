"""What the planner may build on: the givens, and the results so far."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from gmpy2 import mpq
from sympy import Expr

from symbayes.core.conditions import divisors
from symbayes.core.diagram import Region
from symbayes.core.theory import Fact, Theory
from symbayes.inference import shapes
from symbayes.inference.values import value_of
from symbayes.proofs.arithmetic import has_decimals, is_rational
from symbayes.proofs.calculation import is_unknown
from symbayes.proofs.styling import works_in_decimals
from symbayes.terms.events import Event
from symbayes.terms.expressions import Count, Measure, Probability, measures, plain_number
from symbayes.terms.givens import Relation, terms_in
from symbayes.terms.style import Style

_MOST_EVENTS_TO_SCAN = 64


def states_a_value(relation: Relation) -> bool:
    """Whether the relation gives one probability its value, or one symbol a number."""
    is_number = isinstance(relation.left, Measure) or not relation.right.free_symbols
    return relation.sign == "=" and is_unknown(relation.left) and not measures(relation.right) and is_number


class Knowledge:
    def __init__(self, theory: Theory, style: Style | None = None) -> None:
        self.style = style or Style()
        self.theory, self.logic = theory, theory.logic
        self.key = theory.algebra.unknown
        self.values: dict[int, Fact] = {}
        self.equations: list[Relation] = []
        """The other givens that are equations."""
        self._about: dict[int, list[Measure]] = {}
        for given in theory.active:
            if not isinstance(given, Relation) or given.sign != "=":
                continue
            if states_a_value(given) and self.key(given.left) not in self.values:
                self.values[self.key(given.left)] = theory.given(given)
            elif states_a_value(given) and given.right.free_symbols:
                self.equations.append(self.values[self.key(given.left)].statement)
                self.values[self.key(given.left)] = theory.given(given)
            else:
                self.equations.append(given)
            for measure in (*measures(given.left), *measures(given.right)):
                for level in self.levels(measure.event):
                    self._about.setdefault(level, []).append(measure)
        self.has_counts = any(isinstance(fact.statement.left, Count) for fact in self.values.values())
        sides = [side for given in theory.premises for side in terms_in(given)]
        self.in_decimals = works_in_decimals(self.style, sides)
        self.has_decimals = any(map(has_decimals, sides)) if self.in_decimals is None else self.in_decimals
        self._possible: dict[Region, Event] = {}
        self._grant(theory.granted.values())

    def branch(self, asked: Iterable[Expr] = ()) -> Knowledge:
        """A copy to try something out on, which takes the asked terms to be defined."""
        other = copy(self)
        other.values, other.equations, other._possible = dict(self.values), list(self.equations), dict(self._possible)
        other._about = dict(self._about)
        other.grant(asked)
        return other

    def grant(self, asked: Iterable[Expr]) -> None:
        self._grant(divisor for term in asked for divisor in divisors(term))

    def _grant(self, nonzero: Iterable[Expr]) -> None:
        self._possible.update((self.logic.region(t.event), t.event) for t in nonzero if isinstance(t, Probability))

    def __contains__(self, term: Expr) -> bool:
        return self.key(term) in self.values

    def __getitem__(self, term: Expr) -> Fact:
        return self.values[self.key(term)]

    def spelling(self, term: Expr) -> Expr:
        """The term as it was written when it became known."""
        return self[term].statement.left if term in self else term

    def withhold(self, given: Relation) -> None:
        if given in self.equations:
            self.equations.remove(given)
        else:
            del self.values[self.key(given.left)]

    def learn(self, fact: Fact, as_given: bool = False) -> None:
        """What is learnt `as_given` also suggests how to split other events."""
        for level in self.levels(fact.statement.left.event) if as_given else ():
            self._about[level] = [*self._about.get(level, ()), fact.statement.left]
        self.values[self.key(fact.statement.left)] = fact

    def number(self, term: Expr) -> mpq | None:
        """The term's value, if that is known and rational."""
        if (fact := self.values.get(self.key(term))) is None:
            return None
        if (plain := plain_number(fact.statement.right)) is not None:
            return plain
        return value_of(fact.statement.right) if is_rational(fact.statement.right) else None

    def is_possible(self, event: Event) -> bool:
        """Whether the event is sure to have a probability above 0, so that one may condition on it."""
        region = self.logic.region(event)
        if region == self.logic.possible or region in self._possible or self.number(Probability(event)):
            return True
        few = len(self._possible) <= _MOST_EVENTS_TO_SCAN
        return few and any(self.logic.diagram.within(known, region) for known in self._possible)

    def levels(self, event: Event) -> set[int]:
        return shapes.levels(self.logic.diagram, self.logic.region(event))

    def about(self, event: Event) -> list[Measure]:
        """The probabilities and counts in the givens whose events turn on the same choices as this one."""
        found = (self._about.get(level, ()) for level in sorted(self.levels(event) or self._about))
        return list(dict.fromkeys(measure for some in found for measure in some))
