"""Givens that run forward: each choice has a table of probabilities given its parents, as in a tree or a network."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from gmpy2 import mpq
from sympy import Expr

from symbayes.core.diagram import EVERYTHING
from symbayes.core.theory import Theory
from symbayes.inference import shapes
from symbayes.inference.shapes import World
from symbayes.inference.values import Value, is_zero, value_of
from symbayes.terms.events import Event, Sign, all_of, opposite
from symbayes.terms.expressions import ONE, ZERO, Probability, measures
from symbayes.terms.givens import Independent, Member, Relation, Statement
from symbayes.terms.premises import in_any_order

_ZERO, _ONE = mpq(0), mpq(1)


def demands_of(theory: Theory, premise: Statement) -> Iterator[Statement]:
    """A likelihood under a hypothesis that is ruled out need only lie in [0, 1]."""
    if not theory.ruled_out or premise in theory.active:
        yield premise
    elif isinstance(premise, Relation) and _states_a_value(premise):
        yield Relation(premise.right, "≥", ZERO, line=premise.line)
        yield Relation(premise.right, "≤", ONE, line=premise.line)


def relations_of(theory: Theory, premises: Iterable[Statement]) -> list[Relation]:
    if theory.ruled_out:
        premises = (demand for premise in premises for demand in demands_of(theory, premise))
    return [premise for premise in premises if isinstance(premise, Relation)]


def _states_a_value(relation: Relation) -> bool:
    return relation.sign == "=" and type(relation.left) is Probability and not measures(relation.right)


class NotForward(Exception):
    """The givens and declarations don't have the shape of tables."""


@dataclass(slots=True)
class Row:
    """The probabilities of one choice's cases, given one case of each parent."""

    size: int
    stated: dict[int, Value]
    givens: list[Relation]
    rest: Value = _ONE
    """What the stated cases leave for the others."""

    def chance(self, case: int) -> Value | None:
        """None where the givens leave it open."""
        if case in self.stated:
            return self.stated[case]
        return self.rest if len(self.stated) == self.size - 1 or (self.stated and self.rest == 0) else None

    def is_plain(self) -> bool:
        """Whether it has numbers only, which fit and leave every case possible."""
        if type(self.rest) is not mpq or (self.rest if len(self.stated) == self.size else self.rest <= _ZERO):
            return False
        return bool(self.rest < _ONE if len(self.stated) == 1 else min(self.stated.values()) > _ZERO)


class Tables:
    def __init__(self, theory: Theory) -> None:
        self.theory, self.logic = theory, theory.logic
        if self.logic.possible != EVERYTHING:
            raise NotForward
        self.parents: dict[int, tuple[int, ...]] = {}
        self.network: set[int] = set()
        self.groups: dict[frozenset[int], set[World]] = {}
        """Levels that are declared independent, with the contexts in which they are."""
        self._read_declarations()
        declared = dict(self.parents)
        self._read_entries(in_any_order(theory.premises))
        if self.others:  # only now can the order matter: of two givens that clash, the first is the entry
            self.parents = declared
            self._read_entries(theory.premises)
        self.doubtful = {place: row for place, row in self.rows.items() if not row.is_plain()}
        """The rows with a symbol, a zero or a fault in them."""
        self.causes = set().union(*self.parents.values())
        if not self.causes <= self.heights(self.causes).keys():
            raise NotForward  # there is a cycle

    def _level(self, member: Member) -> int:
        """The choice that a member of a declaration stands for, whole."""
        if not isinstance(member, Event):
            return self.logic.choice(member).level
        outcome = self._outcome(member)
        if outcome is None or self.size(outcome[0]) != 2:
            raise NotForward
        return outcome[0]

    def _outcome(self, event: Event) -> tuple[int, int] | None:
        """The level and the case, if the event is one case of one choice."""
        if outcome := self.logic.outcome(event):
            return outcome
        cases = shapes.world_of(self.logic, event) or ()
        return cases[0] if len(cases) == 1 else None

    def _levels(self, members: Iterable[Member]) -> list[int]:
        found = list(map(self._level, members))
        if len(set(found)) < len(found):
            raise NotForward
        return found

    def _set_parents(self, levels: Iterable[int], parents: tuple[int, ...]) -> None:
        for level in levels:
            if self.parents.setdefault(level, parents) != parents:
                raise NotForward

    def _read_declarations(self) -> None:
        theory, network = self.theory, self.theory.network.parents
        level_of = dict(zip(network, self._levels(network), strict=True))
        self.network.update(level_of.values())
        for node, parents in network.items():
            self.parents[level_of[node]] = tuple(sorted(map(level_of.__getitem__, parents)))
        groups: dict[int, frozenset[int]] = {}
        for declaration in in_any_order(theory.premises):
            if isinstance(declaration, Independent) and (not theory.ruled_out or declaration in theory.active):
                context = shapes.world_of(self.logic, all_of(*declaration.conditions))
                if context is None:
                    raise NotForward
                if (members := id(declaration.members)) not in groups:  # `given each of` repeats its members
                    groups[members] = frozenset(self._levels(declaration.members))
                self._set_parents(groups[members], tuple(parent for parent, _ in context))
                self.groups.setdefault(groups[members], set()).add(context)

    def _read_entries(self, premises: Iterable[Statement]) -> None:
        self.rows: dict[tuple[int, World], Row] = {}
        self.others: list[Relation] = []
        """The givens that are no entry of a table."""
        by_condition: dict[Event, list[Relation]] = defaultdict(list)
        for relation in relations_of(self.theory, premises):
            is_a_value = relation.number is not None or _states_a_value(relation)
            (by_condition[relation.left.given] if is_a_value else self.others).append(relation)
        contexts = [(shapes.world_of(self.logic, given), relations) for given, relations in by_condition.items()]
        for context, relations in sorted(contexts, key=lambda each: -len(each[0] or ())):
            if context is None:
                self.others += relations
            else:
                parents = tuple([parent for parent, _ in context])
                self.others += [each for each in relations if not self._enter(each, context, parents)]

    def _enter(self, relation: Relation, context: World, parents: tuple[int, ...]) -> bool:
        """Puts the given into its row, if it is about one case and fits the table."""
        value = value_of(relation.right) if relation.number is None else relation.number
        outcome = self._outcome(relation.left.event)
        if outcome is None:
            outcome, value = self._outcome(opposite(relation.left.event)), 1 - value
        if outcome is None:
            return False
        level, case = outcome
        if level in parents or self.parents.setdefault(level, parents) != parents:
            return False
        if (row := self.rows.get((level, context))) is None:
            self.rows[level, context] = Row(self.size(level), {case: value}, [relation], _ONE - value)
            return True
        row.givens.append(relation)
        if case in row.stated:
            return is_zero(row.stated[case] - value)
        row.stated[case], row.rest = value, row.rest - value
        return True

    def row(self, level: int, context: World) -> Row:
        return self.rows.get((level, context)) or Row(self.size(level), {}, [])

    def contexts(self, level: int) -> Iterator[World]:
        return product(*([(up, case) for case in range(self.size(up))] for up in self.parents.get(level, ())))

    def size(self, level: int) -> int:
        return len(self.logic.choices[level].cases)

    def chance(self, level: int, context: World, case: int) -> Value | None:
        row = self.rows.get((level, context)) or self.row(level, context)
        return row.stated[case] if case in row.stated else row.chance(case)

    def heights(self, asked: Iterable[int]) -> dict[int, int]:
        """For the choices and their ancestors, the longest way down to one of them. In a cycle there is none."""
        children = dict.fromkeys(asked, 0)
        found = list(children)
        for level in found:
            for parent in self.parents.get(level, ()):
                if parent not in children:
                    found.append(parent)
                children[parent] = children.get(parent, 0) + 1
        ready = [level for level in found if not children[level]]
        height = dict.fromkeys(ready, 0)
        for level in ready:
            for parent in self.parents.get(level, ()):
                children[parent] -= 1
                if not children[parent]:
                    ready.append(parent)
                    height[parent] = height[level] + 1
        return height

    @cached_property
    def downstream(self) -> list[int]:
        """The choices that have a table or are a parent, each after its parents."""
        height = self.heights(self.parents)
        return sorted(height, key=lambda level: (-height[level], level))

    def are_independent_siblings(self, level: int, others: set[int]) -> bool:
        """Whether the choices are declared independent however the parents of the first come out."""
        declared = set().union(*(found for group, found in self.groups.items() if level in group and others <= group))
        if len(declared) == prod(map(self.size, self.parents.get(level, ()))):
            return True
        return bool(declared) and all(each in declared or self._is_ruled_out(each) for each in self.contexts(level))

    def _is_ruled_out(self, context: World) -> bool:
        return self.logic.diagram.within(
            self.logic.region(shapes.world_event(self.logic, context)), self.theory.ruled_out
        )

    def broken_row(self) -> list[Relation]:
        """The givens of a row whose numbers can't be probabilities, if there is one."""
        for _, row in sorted(self.doubtful.items()):
            is_off = not isinstance(row.rest, Expr) and min(row.rest, *row.stated.values()) < 0
            if is_off or (not isinstance(row.rest, Expr) and row.rest and len(row.stated) == row.size):
                return row.givens
        return []

    def demands(self) -> Iterator[tuple[Value, Sign, Sequence[Relation]]]:
        """What must stand in a relation to 0 for the tables to be distributions, and which givens demand it."""
        for other in self.others:
            yield value_of(other.left) - value_of(other.right), other.sign, [other]
        for _, row in sorted(self.doubtful.items()):
            yield from ((value, "≥", row.givens) for value in row.stated.values())
            yield row.rest, "=" if len(row.stated) == row.size else "≥", row.givens

    @property
    def is_all_tables(self) -> bool:
        """Whether every given about a probability is an entry."""
        return not any(measures(other.gap) for other in self.others)
