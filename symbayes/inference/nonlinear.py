"""A system in the hands of Z3, which decides polynomial constraints exactly, given time."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from fractions import Fraction
from functools import reduce
from itertools import chain
from math import ceil, floor
from traceback import clear_frames
from typing import Any, TypeVar

import sympy
import z3
from sympy import Expr

from symbayes.core.algebra import UNIT, Polynomial, is_numeric
from symbayes.inference.budget import searching
from symbayes.inference.linear import Linear
from symbayes.inference.span import CONSTANT, Span, Vector
from symbayes.inference.system import Ratio
from symbayes.terms.errors import SymbayesError, TooLargeError
from symbayes.terms.expressions import Call, Power, measures
from symbayes.terms.givens import HOLDS
from symbayes.terms.numbers import close_rational

_MOST_SEPARATE_VALUES = 12
_HALVINGS = 48
_FAR = 2**40
_SECONDS_BETWEEN_LOOKS = 0.05

Found = TypeVar("Found")


class Solver:
    """Z3 works in a thread of its own, which Ctrl-C doesn't reach. Its bindings would swallow one in a finaliser."""

    def __init__(self, linear: Linear, deadline: float) -> None:
        self.linear, self.deadline = linear, deadline
        self._context: Any = None
        self._is_stopped = False

    def point(self) -> dict[Hashable, Expr] | None:
        return self._run(lambda formulas: formulas.point())

    def simple_point(self, simple: Sequence[Ratio], denominators: Sequence[int]) -> dict[Hashable, Expr] | None:
        """A solution in which the ratios are fractions between 0 and 1, with the first denominator that allows it."""
        return self._run(lambda formulas: formulas.simple_point(simple, denominators))

    def separate_values(self, ratio: Ratio) -> list[Expr] | None:
        """All values of the ratio, if they are few."""
        return self._run(lambda formulas: formulas.separate_values(ratio))

    def end(self, ratio: Ratio, direction: int) -> tuple[Expr, bool]:
        """The ratio's least upper bound, or its greatest lower one for direction -1, and whether it is attained."""
        return self._run(lambda formulas: formulas.end(ratio, direction))

    def _run(self, work: Callable[[_Formulas], Found]) -> Found:
        self._is_stopped = False
        with ThreadPoolExecutor(1) as thread:
            try:
                job = thread.submit(copy_context().run, self._in_thread, work)
                while not wait([job], _SECONDS_BETWEEN_LOOKS).done:  # on Windows, Ctrl-C doesn't end a wait
                    pass
                return job.result()
            finally:
                self._is_stopped = True
                while (context := self._context) is not None:  # Z3 forgets an interrupt that comes between searches
                    context.interrupt()
                    time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _in_thread(self, work: Callable[[_Formulas], Found]) -> Found:
        try:
            self._context = z3.Context()
            return work(_Formulas(self.linear, self._context, self._model))
        except SymbayesError as error:
            clear_frames(error.__traceback__)  # so that Z3's objects end in this thread
            raise
        finally:
            self._context = None

    def _model(self, *formulas: Any, logic: str = "QF_NRA") -> Any:
        """None if there is none."""
        solver = z3.SolverFor(logic, ctx=self._context)
        solver.add(*formulas)
        with searching(self.deadline) as deadline:
            solver.set(timeout=max(1, ceil(1000 * (deadline - time.monotonic()))), ctrl_c=False)
            if self._is_stopped or (verdict := solver.check()) == z3.unknown:
                raise TooLargeError("the solver ran out of time")
        return solver.model() if verdict == z3.sat else None


class _Formulas:
    """Its variables are the unknowns that get multiplied, and the columns that those and the equations leave free."""

    def __init__(self, linear: Linear, context: Any, model: Callable[..., Any]) -> None:
        self.linear, self.system, self.context, self._model = linear, linear.system, context, model
        self._axes = _axes(linear)
        self.variables: dict[Hashable, Any] = {}
        self.is_exact = True
        """False if a transcendental number had to be replaced by a narrow interval around it."""
        self._unknowns: dict[int, Any] = {}
        self._auxiliaries: list[Any] = []
        self.demands: list[Any] = []
        for cell in self.system.cells:
            self.demands.append(self._column(cell) >= 0)
        for constraint in self.system.constraints:
            self.demands.append(HOLDS[constraint.sign](self._polynomial(constraint.polynomial), 0))

    def _number(self, value: object) -> Any:
        return z3.RealVal(str(value), self.context)

    def _fresh(self) -> Any:
        self._auxiliaries.append(z3.FreshReal(ctx=self.context))
        return self._auxiliaries[-1]

    def _column(self, column: Hashable) -> Any:
        return self._vector(self.linear.span.reduced({column: 1})[0])

    def _vector(self, vector: Vector) -> Any:
        vector, _ = self._axes.reduced(vector)
        for column in vector:
            if column != CONSTANT and column not in self.variables:
                self.variables[column] = self._fresh()
        parts = [self._number(entry) * self.variables.get(column, 1) for column, entry in vector.items()]
        return z3.Sum(self._number(0), *parts)

    def _polynomial(self, polynomial: Polynomial) -> Any:
        parts = [
            z3.Product(
                self._number(coefficient), *(self._unknown(u) for u, exponent in monomial for _ in range(exponent))
            )
            for monomial, coefficient in polynomial.items()
        ]
        return z3.Sum(self._number(0), *parts)

    def _unknown(self, unknown: int) -> Any:
        if unknown not in self._unknowns:
            self._unknowns[unknown] = self._vector(self.linear.in_free_columns(unknown))
            term = self.system.term(unknown)
            if not term.is_Symbol and unknown not in self.system.columns:
                self.demands.append(self._meaning(self._unknowns[unknown], term))
        return self._unknowns[unknown]

    def _meaning(self, value: Any, term: Expr) -> Any:
        """What makes a variable the value of a root or another function."""
        function = term.function if isinstance(term, Call) else None
        exponent = term.args[1].doit() if isinstance(term, Power) else sympy.S.Half if function == "sqrt" else None
        if any(self.system.algebra.unknown(each) not in self.system.columns for each in measures(term)):
            raise TooLargeError(f"{term} is beyond the solver")
        if exponent is not None and exponent.is_Rational and exponent > 0:
            base = self.quotient(self.system.ratio(term.args[0]))
            return z3.And(value >= 0, z3.Product([value] * exponent.q) == z3.Product([base] * exponent.p))
        if function in ("abs", "min", "max"):
            parts = [self.quotient(self.system.ratio(part)) for part in term.args]
            larger = [*parts, -parts[0]] if function == "abs" else parts
            return value == reduce(lambda a, b: z3.If(a < b if function == "min" else a > b, a, b), larger)
        if not is_numeric(term):
            raise TooLargeError(f"{term} is beyond the solver")
        self.is_exact = False
        middle = close_rational(term.doit())
        margin = abs(middle) / 10**50
        return z3.And(value > self._number(middle - margin), value < self._number(middle + margin))

    def quotient(self, ratio: Ratio) -> Any:
        top, bottom = map(self._polynomial, ratio)
        if ratio[1] == UNIT:
            return top
        value = self._fresh()
        self.demands += [value * bottom == top, bottom != 0]
        return value

    def simple_point(self, simple: Sequence[Ratio], denominators: Sequence[int]) -> dict[Hashable, Expr] | None:
        values = list(map(self.quotient, simple))
        for denominator in denominators:
            fractions = [self._number(f"{top}/{denominator}") for top in range(denominator + 1)]
            if (found := self.point(*(z3.Or([value == each for each in fractions]) for value in values))) is not None:
                return found
        return None

    def point(self, *further: Any) -> dict[Hashable, Expr] | None:
        columns = [*self.system.cells, *(u for u in self.system.unknowns if u not in self.system.columns)]
        formulas = {column: self._column(column) for column in columns}
        model = self._model(*self.demands, *further)
        if model is None:
            return None
        return {column: _exact(model.eval(formula, model_completion=True)) for column, formula in formulas.items()}

    def separate_values(self, ratio: Ratio) -> list[Expr] | None:
        quantity = self.quotient(ratio)
        found: list[Any] = []
        while (model := self._model(*self.demands, *(quantity != value for value in found))) is not None:
            if len(found) == _MOST_SEPARATE_VALUES:
                return None
            found.append(model.eval(quantity, model_completion=True))
        return list(map(_exact, found))

    def end(self, ratio: Ratio, direction: int) -> tuple[Expr, bool]:
        quantity = direction * self.quotient(ratio)
        if not self.is_exact:
            raise TooLargeError("a range with transcendental numbers is beyond the solver")
        bound = self._rational_supremum(quantity)
        if bound is None:
            # The general way, which is far slower: let Z3 eliminate the quantifiers in the definition.
            candidate = z3.FreshReal(ctx=self.context)
            above = z3.ForAll(self._auxiliaries, z3.Implies(z3.And(self.demands), quantity <= candidate))
            model = self._model(above, z3.Not(self._falls_short(quantity, candidate)), logic="NRA")
            if model is None:
                return direction * sympy.oo, False
            bound = model.eval(candidate, model_completion=True)
        return direction * _exact(bound), self._model(*self.demands, quantity == bound) is not None

    def _falls_short(self, quantity: Any, bound: Any) -> Any:
        lower = z3.FreshReal(ctx=self.context)
        below = z3.ForAll(self._auxiliaries, z3.Implies(z3.And(self.demands), quantity <= lower))
        return z3.Exists([lower], z3.And(lower < bound, below))

    def _rational_supremum(self, quantity: Any) -> Any:
        """Closes in by halving, then proves that the simplest fraction in the interval is the bound, if it is."""

        def exceeds(value: Fraction) -> bool:
            return self._model(*self.demands, quantity > self._number(value)) is not None

        if exceeds(Fraction(_FAR)) or not exceeds(Fraction(-_FAR)):
            return None
        low, high = Fraction(-1), Fraction(1)
        while exceeds(high):
            low, high = high, 2 * high
        while not exceeds(low):
            low, high = 2 * low, low
        tried = set()
        for _ in range(_HALVINGS):
            if (guess := _simplest_between(low, high)) not in tried:
                tried.add(guess)
                if not exceeds(guess) and self._model(*self.demands, quantity == self._number(guess)) is not None:
                    return self._number(guess)
            middle = (low + high) / 2
            low, high = (middle, high) if exceeds(middle) else (low, middle)
        if guess.denominator**2 > 2 ** (_HALVINGS - 8) or exceeds(guess):
            return None
        falls_short = self._model(self._falls_short(quantity, self._number(guess)), logic="NRA") is not None
        return None if falls_short else self._number(guess)


def _axes(linear: Linear) -> Span:
    """Rows that trade a free column for each factor of a product. Z3 is far quicker on x y than on two long sums."""
    polynomials = [*(each.polynomial for each in linear.nonlinear), *chain(*linear.system.ratios)]
    factors = dict.fromkeys(unknown for each in polynomials for monomial in each for unknown, _ in monomial)
    axes, taken = Span(), set[Hashable]([CONSTANT])
    for unknown in factors:
        rest, _ = axes.reduced(linear.in_free_columns(unknown))
        if free := {column: entry for column, entry in rest.items() if column not in taken}:
            taken.add(axis := ("axis", unknown))
            axes.add(free | rest | {axis: -UNIT[()]}, axis)  # the first column becomes the pivot
    return axes


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    whole = floor(high)
    if whole >= low:
        return Fraction(whole)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))


def _exact(number: Any) -> Expr:
    """One of Z3's numbers in SymPy, with radicals where SymPy has them."""
    if z3.is_rational_value(number):
        return sympy.Rational(number.numerator_as_long(), number.denominator_as_long())
    polynomial = sympy.Poly([_exact(coefficient) for coefficient in reversed(number.poly())], sympy.Symbol("x"))
    near = _exact(number.approx(50))
    root = min(polynomial.real_roots(), key=lambda root: abs(root.evalf(60) - near))
    radicals = sympy.roots(polynomial, cubics=False, quartics=False) if root.has(sympy.CRootOf) else ()
    return next((each for each in radicals if each.is_real and abs((each - root).evalf(60)) < 10**-50), root)
