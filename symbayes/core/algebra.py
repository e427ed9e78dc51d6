"""Exact algebra on terms, with each probability as an unknown.

A term becomes a polynomial whose exponents may be negative. A sum that is multiplied or divided by is not expanded,
but becomes an unknown of its own, a *bracket*. Brackets are opened one at a time, and only until the two sides of a
step agree, so a product of 300 sums costs 300 operations and not 2^300.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from gmpy2 import mpq
from sympy import Expr

from symbayes.core.logic import Logic
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.expressions import Call, Measure, Minus, Over, Plus, Power, Times, plain_number, subterms
from symbayes.terms.limits import MOST_DIGITS, MOST_MONOMIALS
from symbayes.terms.numbers import rational, rational_result, sympy_number

Monomial = tuple[tuple[int, int], ...]
"""Unknowns, by number and ascending, each with its exponent."""
Polynomial = dict[Monomial, mpq]

UNIT: Polynomial = {(): mpq(1)}


def constant(polynomial: Polynomial) -> mpq | None:
    return mpq(0) if not polynomial else polynomial.get(()) if len(polynomial) == 1 else None


def weighted_sum(parts: Iterable[tuple[mpq | int, Polynomial]]) -> Polynomial:
    total: Polynomial = {}
    for weight, part in parts:
        for monomial, coefficient in part.items():
            total[monomial] = total.get(monomial, 0) + weight * coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _merged(powers: Iterable[tuple[int, int]]) -> Monomial:
    exponents: dict[int, int] = {}
    for unknown, exponent in powers:
        exponents[unknown] = exponents.get(unknown, 0) + exponent
    return tuple(sorted(power for power in exponents.items() if power[1]))


def expanded(first: Polynomial, second: Polynomial) -> Polynomial:
    """The product, multiplied out."""
    if len(first) * len(second) > MOST_MONOMIALS:
        raise TooLargeError("the algebra is too long to multiply out")
    return weighted_sum((a, {_merged(m + n): b for n, b in second.items()}) for m, a in first.items())


def up_to_scale(polynomial: Polynomial) -> frozenset[tuple[Monomial, mpq]]:
    """The same key for all multiples of a polynomial."""
    first = polynomial[min(polynomial)] if polynomial else 1
    return frozenset((monomial, coefficient / first) for monomial, coefficient in polynomial.items())


class Algebra:
    """The unknowns of one theory. Probabilities of equal events are the same unknown."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.terms: list[Expr | None] = []
        """What each unknown stands for, or None for a bracket."""
        self.brackets: dict[int, Polynomial] = {}
        self._numbers: dict[Hashable, int] = {}
        self._leaves: dict[Expr, int] = {}

    def _numbered(self, key: Hashable, term: Expr | None) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.terms)
            self.terms.append(term)
        return self._numbers[key]

    def unknown(self, leaf: Expr) -> int:
        number = self._leaves.get(leaf)
        if number is None:
            key = leaf
            if isinstance(leaf, Measure):
                key = type(leaf), *leaf.details, self.logic.joint(leaf.event, leaf.given), self.logic.region(leaf.given)
            number = self._leaves[leaf] = self._numbered(key, leaf)
        return number

    def value(self, term: Expr, rewriting: Rewriting | None = None) -> Polynomial:
        if (number := plain_number(term)) is not None:
            return {(): number} if number else {}
        kind = type(term)
        if not term.args:
            unknown = self.unknown(term)
            if rewriting and unknown in rewriting.equals and unknown not in rewriting.under_way:
                return rewriting.replacement(self, unknown)
            return {((unknown, 1),): UNIT[()]}
        parts = [self.value(part, rewriting) for part in term.args]
        if kind is Plus or kind is Minus:
            return weighted_sum((1 if kind is Plus else -1, part) for part in parts)
        if kind is Times:
            return self.product((part, 1) for part in parts)
        if kind is Over:
            return self.product(((parts[0], 1), (parts[1], -1)))
        return self._function(term, parts)

    def _function(self, term: Power | Call, parts: list[Polynomial]) -> Polynomial:
        numbers = [constant(part) for part in parts]
        if isinstance(term, Power) and numbers[1] is not None and numbers[1].denominator == 1:
            # A division must be visible in the term as written, since that is where conditions are collected.
            if numbers[1] >= 0 or numbers[0] is not None or term.args[1].doit().is_negative:
                return self.product([(parts[0], int(numbers[1]))])
        elif None not in numbers:
            value = rational_result(term.function, numbers)
            if value is None and (exact := term._evaluated(*map(sympy_number, numbers))).is_Rational:
                value = rational(exact)
            if value is not None:
                return {(): value} if value else {}
        key = term.function, tuple(frozenset(part.items()) for part in parts)
        return {((self._numbered(key, term), 1),): UNIT[()]}

    def product(self, powers: Iterable[tuple[Polynomial, int]]) -> Polynomial:
        coefficient = UNIT[()]
        unknowns: list[tuple[int, int]] = []
        for factor, exponent in powers:
            if not factor and exponent < 0:
                raise DerivationError("it divides by zero")
            first = min(factor, default=())
            size = factor.get(first, mpq(0))
            if (
                abs(exponent) > 1
                and abs(exponent) * (max(abs(size.numerator), size.denominator).bit_length() - 1) > 4 * MOST_DIGITS
            ):
                raise TooLargeError(f"a power has more than {MOST_DIGITS:,} digits")
            coefficient *= size**exponent
            if len(factor) > 1:
                key = up_to_scale(factor)
                first = ((self._numbered(key, None), 1),)
                self.brackets[first[0][0]] = dict(key)
            unknowns.extend((unknown, power * exponent) for unknown, power in first)
        return {_merged(unknowns): coefficient} if coefficient else {}

    def opened(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
        """Opens the outermost bracket, if there is one. Returns the result as a numerator and a denominator."""
        bracket = max((u for monomial in polynomial for u, _ in monomial if u in self.brackets), default=None)
        if bracket is None:
            return None
        by_exponent: dict[int, Polynomial] = {}
        for monomial, coefficient in polynomial.items():
            rest = tuple(power for power in monomial if power[0] != bracket)
            by_exponent.setdefault(dict(monomial).get(bracket, 0), {})[rest] = coefficient
        lowest = min(0, *by_exponent)
        result: Polynomial = {}
        for exponent in range(max(by_exponent), lowest - 1, -1):  # Horner's scheme
            result = weighted_sum(((1, expanded(result, self.brackets[bracket])), (1, by_exponent.get(exponent, {}))))
        return result, {_merged([(bracket, -lowest)]): UNIT[()]}

    def is_zero(self, polynomial: Polynomial) -> bool:
        while fraction := self.opened(polynomial):
            polynomial = fraction[0]
        return not polynomial

    def fraction(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial]:
        """The numerator and the denominator with every bracket opened."""
        bottom = UNIT
        while fraction := self.opened(polynomial):
            polynomial, bottom = fraction[0], expanded(bottom, fraction[1])
        if constant(bottom) is not None:
            return polynomial, bottom
        below, above = self.fraction(bottom)
        return expanded(polynomial, above), below


class Rewriting:
    """Cited equations, each replacing an unknown wherever it stands. `uses` counts the replacements."""

    def __init__(self, equals: Mapping[int, Expr]) -> None:
        self.equals = equals
        self.under_way: set[int] = set()
        self.uses: Counter[int] = Counter()
        self.side = 1

    def replacement(self, algebra: Algebra, unknown: int) -> Polynomial:
        self.uses[unknown] += self.side
        self.under_way.add(unknown)
        value = algebra.value(self.equals[unknown], self)
        self.under_way.remove(unknown)
        return value


def is_numeric(term: Expr) -> bool:
    """Whether the term has no probability and no symbol in it."""
    return not any(isinstance(part, Measure) or part.is_Symbol for part in subterms(term))
