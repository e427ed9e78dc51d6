"""The one door to inference. It tries the fast exact methods first: tables, linear algebra, a linear program, Z3."""

from __future__ import annotations

import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING

import sympy
from sympy import Dummy, Expr, Symbol

from symbayes.core.algebra import UNIT, Polynomial, is_numeric
from symbayes.core.conditions import divisors
from symbayes.core.theory import Theory
from symbayes.inference import shapes
from symbayes.inference.elimination import Elimination
from symbayes.inference.forward import Forward
from symbayes.inference.linear import Linear
from symbayes.inference.program import NotLinear, Program
from symbayes.inference.result import Result, between, one_of
from symbayes.inference.system import Made, Ratio, System
from symbayes.inference.tables import NotForward, Tables
from symbayes.inference.values import Undetermined, as_rational, is_zero, tidied, value_of
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.events import Event, Named, distinct_names
from symbayes.terms.expressions import Measure, Probability, measures
from symbayes.terms.givens import Member, Relation, Statement, Variable, events_in, terms_in
from symbayes.terms.limits import SOLVER_SECONDS
from symbayes.terms.numbers import sympy_number
from symbayes.terms.premises import in_any_order

if TYPE_CHECKING:
    from symbayes.inference.nonlinear import Solver


@dataclass(frozen=True)
class Point:
    """One solution of a system: a value for each of its columns that is not 0."""

    system: System
    values: dict[Hashable, Expr]

    def of_terms(self) -> list[Expr]:
        """The values there of the terms that the system was made for."""

        def unknown(number: int) -> Expr:
            return sympy.Add(*(self.values.get(column, 0) for column in self.system.columns.get(number, (number,))))

        def at(polynomial: Polynomial) -> Expr:
            return sympy.Add(*(sympy_number(c) * prod(unknown(u) ** k for u, k in m) for m, c in polynomial.items()))

        return [tidied(at(top) / at(bottom)) for top, bottom in self.system.ratios]


class Inference:
    """Questions about one set of premises. Whatever outgrows a limit raises TooLargeError, except in `result`."""

    def __init__(self, premises: Sequence[Statement], seconds: float = SOLVER_SECONDS) -> None:
        self.seconds = seconds
        self.premises = premises
        self._can_hold = False
        self._constraints: Made = {}
        self._results: dict[Expr, Result] = {}
        self._forward_results: dict[Expr, Result | None] = {}

    @cached_property
    def theory(self) -> Theory:
        return Theory(self.premises, diagram_order(self.premises))

    @cached_property
    def tables(self) -> Tables | None:
        with suppress(NotForward):
            return Tables(self.theory)
        self.theory.network.in_order()  # if a cycle is to blame, that is an error
        return None

    @cached_property
    def forward(self) -> Forward | None:
        return forward if self.tables and (forward := Forward(self.tables)).is_consistent() else None

    def is_consistent(self) -> bool:
        if self.forward is not None:
            return True
        self._can_hold = not (self.tables and self.tables.broken_row()) and self.point() is not None
        return self._can_hold

    def point(self, further: Sequence[Relation] = (), defined: Sequence[Expr] = ()) -> Point | None:
        """A distribution that satisfies the givens and the further relations, and in which the terms have values."""
        try:
            return self.attempt(further, defined).point()
        except DerivationError:
            return None  # something divides by zero whatever the distribution

    def confirms(self, claim: Relation) -> bool:
        """Whether Z3 finds no distribution in which the givens hold and the claim fails."""
        return self.attempt([claim.denied]).solver().point() is None

    def attempt(self, further: Sequence[Relation] = (), terms: Sequence[Expr] = ()) -> Attempt:
        """Tables need fewer unknowns than cells do, and serve where declared independence forces their product."""
        theory, logic = self.theory, self.theory.logic
        if self.tables and (theory.independences or theory.network.members):
            sides = [*terms, *(side for each in (*theory.premises, *further) for side in terms_in(each))]
            events = {event for side in sides for measure in measures(side) for event in (measure.event, measure.given)}
            asked = set().union(*(shapes.levels(logic.diagram, logic.region(event)) for event in events))
            if Elimination(self.tables, asked.union(self.tables.downstream)).is_forced():
                return Attempt(System(theory, self.tables, further, terms, {}), self.seconds)
        return self.attempt_on_cells(further, terms)

    def attempt_on_cells(self, further: Sequence[Relation] = (), terms: Sequence[Expr] = ()) -> Attempt:
        return Attempt(System(self.theory, None, further, terms, self._constraints), self.seconds)

    def is_about_trials(self, term: Expr) -> bool:
        return False

    def is_forward(self, term: Expr) -> bool:
        """Whether the tables alone give the term its value."""
        return self._from_tables(term) is not None

    def result(self, term: Expr) -> Result:
        if term not in self._results:
            try:
                self._results[term] = self._from_tables(term) or self.attempt(terms=[term]).result(term, self._can_hold)
            except TooLargeError:
                self._results[term] = Result("unknown")
            except DerivationError:
                self._results[term] = Result("undefined")
        return self._results[term]

    def has_one_value(self, term: Expr) -> bool:
        """Quicker than `result` where the answer is no, since it seeks no range."""
        if found := self._results.get(term) or self._from_tables(term):
            return found.status == "exact"
        with suppress(TooLargeError, DerivationError):
            found = self.attempt(terms=[term]).result(term, self._can_hold, seek_range=False)
            if found.status == "exact":
                self._results[term] = found
        return term in self._results

    def exact_value(self, term: Expr) -> Expr | None:
        """The value of a formula in probabilities that each have one."""

        def measured(measure: Measure) -> Expr:
            if not self.has_one_value(measure):
                raise Undetermined
            return self.result(measure).value

        with suppress(Undetermined, ZeroDivisionError):
            return sympy_number(value_of(term, measured))
        return None

    def _from_tables(self, term: Expr) -> Result | None:
        if self.forward is None or (not measures(term) and term.free_symbols):
            return None
        if term not in self._forward_results:
            try:
                self._forward_results[term] = Result("exact", tidied(self.forward.value(term)))
            except ZeroDivisionError:
                self._forward_results[term] = Result("undefined")
            except (Undetermined, TooLargeError):
                self._forward_results[term] = None
        return self._forward_results[term]


class Attempt:
    """The work on one system, within one time limit."""

    def __init__(self, system: System, seconds: float) -> None:
        self.system = system
        self.deadline = time.monotonic() + seconds
        self.linear = Linear(system)

    @cached_property
    def program(self) -> Program:
        return Program(self.linear, self.deadline)

    def solver(self) -> Solver:
        from symbayes.inference.nonlinear import Solver  # Z3 is slow to load, and most problems don't need it

        return Solver(self.linear, self.deadline)

    def point(self) -> Point | None:
        values = self.program.point()
        if values is not None and not self.program.is_whole:
            values = self.solver().point()
        return None if values is None or self._rests_on_a_disguised_zero() else Point(self.system, values)

    def _rests_on_a_disguised_zero(self) -> bool:
        """The solvers know log(4) and log(2) only roughly, and would take log(4) − 2 log(2) to be above 0."""
        system = self.system
        if not any(is_numeric(system.term(unknown)) for unknown in system.unknowns) or not self.parametric:
            return False
        strict = (each.polynomial for each in system.constraints if each.sign in ">≠")
        formulas = (self.parametric.proportion((polynomial, UNIT)) for polynomial in strict)
        return any(formula is not None and is_zero(self.parametric.expression(formula)) for formula in formulas)

    def result(self, term: Expr, givens_can_hold: bool, seek_range: bool = True) -> Result:
        is_defined = givens_can_hold and all(self._is_pinned_above_zero(divisor) for divisor in divisors(term))
        if not is_defined and self.point() is None:
            return Result("undefined")
        (ratio,) = self.system.ratios
        found = self._few_values(ratio)
        if found is not None and found.status != "bounds":
            return found
        if measures(term) and self.parametric and (formula := self.parametric.proportion(ratio)) is not None:
            return Result("exact", tidied(self.parametric.expression(formula)))
        if found or not seek_range:
            return found or Result("unknown")
        return between(self.solver().end(ratio, -1), self.solver().end(ratio, 1))

    def _is_pinned_above_zero(self, divisor: Expr) -> bool:
        unknown = self.system.algebra.unknown(divisor) if type(divisor) is Probability else None
        return unknown in self.system.columns and (self.linear.pinned(unknown) or 0) > 0

    def _few_values(self, ratio: Ratio) -> Result | None:
        """The ratio's values if they are few, or their range if that comes at no extra cost."""
        with suppress(TooLargeError):
            if (value := self.linear.proportion(ratio)) is not None:
                return Result("exact", tidied(value))
        with suppress(NotLinear):
            return self.program.range(ratio)
        values = self.solver().separate_values(ratio)
        return one_of(values) if values else None

    @cached_property
    def parametric(self) -> Linear | None:
        """The equations solved in terms of the symbols that they leave free, if there are such."""
        parameters, fixed = [], {}
        for unknown in self.system.unknowns:
            term = self.system.term(unknown)
            if not measures(term) and not isinstance(term, Dummy):
                found = self._few_values(({((unknown, 1),): UNIT[()]}, UNIT)) if term.is_Symbol else None
                if found and found.value is not None and (value := as_rational(found.value)) is not None:
                    fixed[unknown] = value
                else:
                    parameters.append(unknown)
        return Linear(self.system, parameters, fixed) if parameters else None


def diagram_order(premises: Sequence[Statement]) -> list[Member]:
    """By number and then by name. A1, B1, A2, B2 keeps a diagram small where parts with one number go together."""
    events: list[Event] = []
    variables: set[Symbol] = set()
    for premise in in_any_order(premises):
        events += events_in(premise)
        if isinstance(premise, Variable):
            variables.update(premise.symbols)

    def place(member: Named | Symbol) -> tuple[int, str, str]:
        stem = member.name.rstrip("0123456789")
        return len(member.name) - len(stem), member.name[len(stem) :], stem

    ordered: list[Member] = sorted([*variables, *distinct_names(events)], key=place)
    return ordered
