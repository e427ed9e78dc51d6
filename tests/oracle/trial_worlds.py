"""Repeated trials by brute force: every hypothesis, times whether the data came, times the next trial's result."""

import operator
from itertools import pairwise
from math import prod

import mpmath
from mpmath import mpf
from mpmath.calculus.quadrature import GaussLegendre

DIGITS = 30
SIGNS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
FUNCTIONS = {
    "Plus": lambda *parts: mpmath.fsum(parts),
    "Minus": operator.neg,
    "Times": lambda *parts: prod(parts),
    "Over": operator.truediv,
    "^": operator.pow,
    "at_least": lambda left, right: mpf(left >= right),
    "Beta": mpmath.beta,
    "Gamma": mpmath.gamma,
    "min": min,
    "max": max,
    **{name: getattr(mpmath, name) for name in ("sqrt", "exp", "log", "binomial", "factorial", "erf")},
}


def nodes(*cuts):
    """Points and widths whose weighted sums integrate a smooth function between the cuts."""
    rule = GaussLegendre(mpmath.mp).calc_nodes(3, 120)
    cells = [(mpf(low), mpf(high)) for low, high in pairwise(cuts)]
    return [((a + b + x * (b - a)) / 2, width * (b - a) / 2) for a, b in cells for x, width in rule]


class Trials:
    """`hypotheses` pairs a dict of what is fixed with its weight, and `results(fixed)` does so for one trial."""

    def __init__(self, hypotheses, results, likelihood, cuts=None):
        self.cuts, self.is_continuous = cuts, cuts is not None
        whole = sum(weight for _, weight in hypotheses)
        self.hypotheses = [(fixed, mpf(weight) / whole) for fixed, weight in hypotheses]
        self.worlds = [
            (
                fixed,
                fixed | result | {"data": came},
                weight * chance * (likelihood(fixed) if came else 1 - likelihood(fixed)),
            )
            for fixed, weight in self.hypotheses
            for result, chance in results(fixed)
            for came in (True, False)
        ]
        self._masses = {}

    def happens(self, event, world, at):
        kind = type(event).__name__
        if kind == "Comparison":
            return SIGNS[event.sign](self.value(event.left, world), self.value(event.right, world))
        if kind == "Named":  # the name of a parameter is the condition that it has the value at hand
            value = world.get(event.name, False)
            return value if isinstance(value, bool) else value == at[event.name]
        parts = [self.happens(part, world, at) for part in event.parts]
        return {"Negation": lambda parts: not parts[0], "Conjunction": all, "Disjunction": any}[kind](parts)

    def mass(self, events, at, symbol=None, degree=0):
        is_held = any(str(part) in at for event in events for part in (event, *event.parts))
        key = events, symbol, degree, tuple(at.values()) if is_held else None
        if key not in self._masses:
            self._masses[key] = mpmath.fsum(
                weight * (world[symbol] ** degree if degree else 1)
                for _, world, weight in self.worlds
                if all(self.happens(event, world, at) for event in events)
            )
        return self._masses[key]

    def value(self, term, at):
        """Raises ZeroDivisionError where there is none."""
        kind = getattr(term, "function", type(term).__name__)
        if kind == "Number":
            return mpf(int(term.value.numerator)) / int(term.value.denominator)
        if kind == "Symbol":
            return at[term.name]
        if kind == "Constant":
            return mpf(term.expression.evalf(DIGITS))
        if kind == "Probability":
            return self.mass((term.event, term.given), at) / self.mass((term.given,), at)
        if kind == "Summary":
            return self.summary(term, at)
        if kind == "integral":
            body, symbol, *ends = term.args
            low, high = (self.value(end, at) for end in ends)
            cuts = [low, *(cut for cut in self.cuts if low < cut < high), high]
            return mpmath.fsum(width * self.value(body, at | {symbol.name: x}) for x, width in nodes(*cuts))
        parts = term.args
        if kind == "Times" and any(getattr(p, "function", "") == "at_least" and not self.value(p, at) for p in parts):
            return mpf(0)
        return FUNCTIONS[kind](*(self.value(part, at) for part in parts))

    def summary(self, term, at):
        name, whole = term.symbol.name, self.mass((term.given,), at)
        if term.kind == "distribution":
            here = (w for _, world, w in self.worlds if world[name] == at[name] and self.happens(term.given, world, at))
            return mpmath.fsum(here) / whole / dict(nodes(*self.cuts))[at[name]]
        mean, square = (self.mass((term.given,), at, name, degree) / whole for degree in (1, 2))
        return {"mean": mean, "variance": square - mean**2, "sd": mpmath.sqrt(square - mean**2)}[term.kind]

    def truths(self, statement, conditions=()):
        """Whether an equation holds, at each of some values of the parameters where it is defined and in force."""
        stride = max(1, len(self.hypotheses) // 3) if len(self.hypotheses) > 6 else 1
        points = [fixed for fixed, weight in self.hypotheses[stride // 2 :: stride] if weight]
        points = [{name: value for name, value in fixed.items() if not isinstance(value, bool)} for fixed in points]
        for at in points if points[0] else [{}]:
            try:
                if all(self.value(condition, at) for condition in conditions):
                    left, right = self.value(statement.left, at), self.value(statement.right, at)
                    yield bool(abs(left - right) <= 1e-12 * max(abs(left), abs(right)) + mpf(10) ** -200)
            except ZeroDivisionError:
                continue
