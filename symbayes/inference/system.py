"""The givens as polynomial constraints on unknowns: the probabilities of regions, or the gaps in the tables."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal

from gmpy2 import mpq
from sympy import Dummy, Expr

from symbayes.core.algebra import UNIT, Polynomial, expanded
from symbayes.core.conditions import as_relation, divisors
from symbayes.core.theory import Theory
from symbayes.inference import shapes
from symbayes.inference.elimination import mass
from symbayes.inference.shapes import World
from symbayes.inference.span import CONSTANT, Vector
from symbayes.inference.tables import Tables, relations_of
from symbayes.inference.values import Value
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import SURE, Event, all_of, opposite
from symbayes.terms.expressions import ONE, ZERO, Count, Measure, Odds, Over, Probability, measures, rebuilt
from symbayes.terms.givens import Member, Relation
from symbayes.terms.limits import MOST_REGIONS
from symbayes.terms.numbers import sympy_number

SHARE_OF_ONE = Dummy("u")
"""One over the total count. With it, count(A) = 20 is linear: P(A) = 20 u."""

Ratio = tuple[Polynomial, Polynomial]


@dataclass(frozen=True)
class Independence:
    """One equation of an `independent` or a `network`: the two events are independent given the third."""

    first: Event
    second: Event
    given: Event

    @property
    def relation(self) -> Relation:
        first, second, given = self.first, self.second, self.given
        together = Probability(all_of(first, second, given))
        apart = Probability(all_of(first, given)) * Probability(all_of(second, given))
        return Relation(together if given == SURE else together * Probability(given), "=", apart)


@dataclass(frozen=True, eq=False)
class Constraint:
    """The polynomial stands in this relation to 0."""

    polynomial: Polynomial
    sign: Literal["=", "≥", ">", "≠"]
    source: Relation | Independence
    scale: Polynomial
    """What the source's greater side less its smaller one was multiplied by."""


Made = dict[Relation | Independence, Constraint]


class System:
    """Constraints for the givens, for some further relations, and for some terms to be defined.

    With `tables`, whose product must be forced, the unknowns are their missing entries. Otherwise they are cells,
    and `made` keeps the constraints for the next system on the same givens.
    """

    def __init__(
        self, theory: Theory, tables: Tables | None, further: Sequence[Relation], terms: Sequence[Expr], made: Made
    ) -> None:
        self._made = {} if tables else made
        self.theory, self.algebra, self.tables = theory, theory.algebra, tables
        self.gaps: dict[tuple[int, World], list[Value]] = {}
        """For each row of a table that is used, its entries, with a new symbol for each that is missing."""
        self._bounds: list[Relation] = []
        self._share = self.algebra.unknown(SHARE_OF_ONE)
        sides = [*terms, *(side for relation in further for side in (relation.left, relation.right))]
        nonzero = [*theory.granted.values(), *(divisor for side in sides for divisor in divisors(side))]
        relations = [
            Relation(Probability(SURE), "=", ONE),
            *relations_of(theory, theory.premises),
            *further,
            *(as_relation(term) for term in dict.fromkeys(nonzero)),
        ]
        self.constraints = [self._constraint(relation) for relation in relations]
        self.ratios = [self.ratio(term) for term in terms]
        if tables:
            for level, context in sorted(tables.rows):
                self.chance(level, context, 0)
            self.constraints += [self._constraint(bound) for bound in self._bounds]
        else:
            self.constraints += [self._constraint(each) for each in _independences(theory)]
        polynomials = [*(each.polynomial for each in self.constraints), *(p for ratio in self.ratios for p in ratio)]
        outer = {u for polynomial in polynomials for monomial in polynomial for u, _ in monomial}
        inside_functions = (each for u in outer if self.term(u).args for each in measures(self.term(u)))
        self.unknowns = sorted(outer.union(map(self.algebra.unknown, inside_functions)))
        if self._share in self.unknowns:
            self.constraints.append(self._constraint(Relation(SHARE_OF_ONE, ">", ZERO)))
        self._cut_into_cells([u for u in self.unknowns if isinstance(self.algebra.terms[u], Probability)])

    def _cut_into_cells(self, masses: list[int]) -> None:
        logic = self.theory.logic
        found = shapes.cells(logic, [logic.region(self.term(unknown).event) for unknown in masses]) if masses else {}
        self.cells: dict[Hashable, World] = {("cell", place): example for place, example in enumerate(found.values())}
        self.columns: dict[int, Vector] = {unknown: {} for unknown in masses}
        """Each probability as the cells that it adds up. Any other unknown is a column of its own."""
        for cell, places in zip(self.cells, found, strict=True):
            for place in places:
                self.columns[masses[place]][cell] = UNIT[()]

    def term(self, unknown: int) -> Expr:
        return self.algebra.terms[unknown]

    def vector(self, linear: Polynomial) -> Vector:
        entries: Vector = {}
        for monomial, coefficient in linear.items():
            unknown = monomial[0][0] if monomial else None
            for column in self.columns.get(unknown, (unknown,)) if unknown is not None else (CONSTANT,):
                entries[column] = entries.get(column, 0) + coefficient
        return {column: entry for column, entry in entries.items() if entry}

    def ratio(self, term: Expr) -> Ratio:
        """The term as a quotient of two polynomials with no negative exponent."""
        top, bottom = self.algebra.fraction(self.algebra.value(rebuilt(term, self._in_unknowns)))
        lowest: dict[int, int] = {}
        for unknown, exponent in (power for monomial in (*top, *bottom) for power in monomial):
            lowest[unknown] = min(exponent, lowest.get(unknown, 0))
        clearing = {tuple(sorted((unknown, -exponent) for unknown, exponent in lowest.items() if exponent)): mpq(1)}
        return expanded(top, clearing), expanded(bottom, clearing)

    def _in_unknowns(self, term: Expr) -> Expr | None:
        if not isinstance(term, Measure):
            return None
        if not isinstance(term, Probability | Odds | Count):
            raise TooLargeError(f"{term} is no probability, and a system has no unknown for it")
        both = self._mass(all_of(term.event, term.given))
        if isinstance(term, Count):
            return Over(ONE if self.theory.logic.is_sure(term.event) else both, SHARE_OF_ONE)
        if isinstance(term, Odds):
            return Over(both, self._mass(all_of(opposite(term.event), term.given)))
        return both if self.theory.logic.is_sure(term.given) else Over(both, self._mass(term.given))

    def _mass(self, event: Event) -> Expr:
        if self.tables is None:
            return Probability(event)
        return as_term(sympy_number(mass(self.tables, event, self.chance)).expand())

    def chance(self, level: int, context: World, case: int) -> Value:
        if (level, context) not in self.gaps:
            assert self.tables
            row = self.tables.row(level, context)
            entries: list[Value] = [row.chance(each) for each in range(row.size)]
            missing = [each for each, entry in enumerate(entries) if entry is None]
            for each in missing[:-1]:
                entries[each] = Dummy("x")
            for last in missing[-1:]:
                entries[last] = 1 - sum(entry for entry in entries if entry is not None)
            self.gaps[level, context] = entries
            self._bounds += [Relation(as_term(entry), "≥", ZERO) for entry in entries]
            self._bounds.append(Relation(as_term(sum(entries)), "=", ONE))
        return self.gaps[level, context][case]

    def _constraint(self, source: Relation | Independence) -> Constraint:
        if source not in self._made:
            self._made[source] = self._cleared(source if isinstance(source, Relation) else source.relation, source)
        return self._made[source]

    def _cleared(self, relation: Relation, source: Relation | Independence) -> Constraint:
        facing = relation.mirrored if relation.sign in "<≤" else relation
        assert facing.sign in ("=", "≥", ">", "≠")
        top, bottom = self.ratio(relation.gap)
        if not bottom:
            return Constraint(UNIT, "=", source, bottom)
        if facing.sign in "≥>":
            sign = self.evident_sign(bottom)
            top, bottom = (expanded(part, {(): mpq(sign)} if sign else bottom) for part in (top, bottom))
        return Constraint(top, facing.sign, source, bottom)

    def evident_sign(self, polynomial: Polynomial) -> int:
        """1 if the polynomial's form shows that it is never negative, -1 if never positive, and otherwise 0."""
        for unknown, exponent in (power for monomial in polynomial for power in monomial):
            if exponent % 2 and unknown != self._share and not isinstance(self.term(unknown), Probability):
                return 0
        signs = {1 if coefficient > 0 else -1 for coefficient in polynomial.values()}
        return signs.pop() if len(signs) == 1 else 0


def _independences(theory: Theory) -> Iterator[Independence]:
    """Each member is independent of those before it, and each node of the earlier ones given its parents."""
    for schema in theory.independences:
        for place, member in enumerate(schema.members if schema.declaration in theory.active else ()):
            yield from _separations(theory, member, schema.members[:place], [schema.condition])
    network = theory.network
    for place, node in enumerate(network.members):
        parents = network.parents[node]
        others = [other for other in network.members[:place] if other not in parents]
        contexts = (all_of(*cases) for cases in product(*map(theory.logic.cases, parents)))
        yield from _separations(theory, node, others, contexts)


def _separations(
    theory: Theory, member: Member, others: Sequence[Member], contexts: Iterable[Event]
) -> Iterator[Independence]:
    options = [(SURE, *theory.logic.cases(other)[:-1]) for other in others]
    if prod(map(len, options)) > MOST_REGIONS // 100:
        raise TooLargeError("the independence statements make too many equations")
    for context, case, cases in product(contexts, theory.logic.cases(member)[:-1], product(*options)):
        if (earlier := all_of(*cases)) != SURE:
            yield Independence(earlier, case, context)
