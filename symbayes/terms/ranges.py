"""Where on the number line an event about one variable holds, and the probability that a law gives to that."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

import sympy
from sympy import Expr, Symbol

from symbayes.terms.conversion import as_term
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import SURE, Comparison, Conjunction, Event, Negation, Tally, atoms
from symbayes.terms.expressions import ONE, ZERO, Call, Minus, Over, Plus, Special, sum_of, summands
from symbayes.terms.givens import HOLDS, Distributed
from symbayes.terms.laws import LAWS, complement, less, parameters_of, power, times, within_ends

_MOST_TERMS = 20_000


def holds(event: Event, values: Mapping[Symbol, Expr]) -> bool:
    """For an event made of comparisons on variables that all have values."""
    if isinstance(event, Comparison):
        return bool(HOLDS[event.sign](event.left.doit().xreplace(values) - event.right.doit().xreplace(values), 0))
    happened = [holds(part, values) for part in event.parts]
    if isinstance(event, Tally):
        return event.allows(sum(happened))
    if isinstance(event, Negation):
        return not happened[0]
    return all(happened) if isinstance(event, Conjunction) else any(happened)


def crossings(expression: Expr, symbol: Symbol) -> list[Expr]:
    """Where the expression may change its sign."""
    constant, rest = expression.as_coeff_Add(rational=True)
    slope, variable = rest.as_coeff_Mul(rational=True)
    if variable == symbol:
        return [-constant / slope]
    found: list[Expr] = []
    for part in expression.as_numer_denom():
        if (
            part.is_polynomial(symbol)
            and part.free_symbols == {symbol}
            and (poly := part.as_poly(symbol)).domain.is_Exact
            and poly.domain.is_Numerical
        ):
            found += [-poly.TC() / poly.LC()] if poly.degree() == 1 else poly.real_roots()
        elif part.has(symbol):
            roots = sympy.solveset(part, symbol, sympy.S.Reals)
            if not roots.is_finite_set or not all(root.is_comparable for root in roots):
                raise TooLargeError(f"it can't be told where {part} is 0")
            found += roots
    return found


def inside(low: Expr, high: Expr) -> Expr:
    """A point strictly between two ends."""
    if low.is_finite and high.is_finite:
        return (low + high) / 2
    if low.is_finite:
        return low + 1
    return high - 1 if high.is_finite else sympy.S.Zero


def _cuts(event: Event, symbol: Symbol) -> set[Expr]:
    compared = (atom for atom in atoms(event) if isinstance(atom, Comparison))
    return {cut for atom in compared for cut in crossings(atom.left.doit() - atom.right.doit(), symbol)}


def stretches(event: Event, symbol: Symbol, low: Expr, high: Expr) -> list[tuple[Expr, Expr]]:
    """The intervals between two ends on which the event holds. Single points don't count."""
    if event == SURE:
        return [(low, high)]
    found: list[tuple[Expr, Expr]] = []
    for start, end in pairwise([low, *sorted(cut for cut in _cuts(event, symbol) if low < cut < high), high]):
        if holds(event, {symbol: inside(start, end)}):
            found.append((found.pop()[0] if found and found[-1][1] == start else start, end))
    return found


def _whole_stretches(event: Event, symbol: Symbol) -> Iterator[tuple[Expr, Expr]]:
    """The runs of whole numbers on which the event holds, each as the number before it and its last."""
    cuts = sorted({end for cut in _cuts(event, symbol) for end in (sympy.ceiling(cut) - 1, sympy.floor(cut))})
    run = None
    for before, last in pairwise([-sympy.oo, *cuts, sympy.oo]):
        if holds(event, {symbol: last if last.is_finite else inside(before, last)}):
            run = (run[0] if run else before, last)
        elif run:
            yield run
            run = None
    if run:
        yield run


def chance_of(event: Event, variable: Distributed, as_observed: bool = False) -> Expr:
    """The event's probability, in terms of the law's parameters. An observed point of a continuum has its density."""
    symbol, is_continuous = variable.symbol, LAWS[variable.law].kind == "continuous"
    if isinstance(event, Comparison) and event.sign == "=" and event.left == symbol and not event.right.free_symbols:
        is_possible = as_observed if is_continuous else event.right.doit().is_integer
        return within_ends(variable, event.right) if is_possible else ZERO
    runs = stretches(event, symbol, -sympy.oo, sympy.oo) if is_continuous else _whole_stretches(event, symbol)
    return sum_of(*(part for start, end in runs for part in summands(_between(variable, start, end))))


def _between(variable: Distributed, start: Expr, end: Expr) -> Expr:
    """The probability of a value above `start` and up to `end`."""
    if variable.law in ("Binomial", "Poisson"):
        return _added_up(variable, start, end)
    if variable.law in ("Geometric", "Exponential"):
        above_start = _surviving(variable, start)
        return less(above_start, _surviving(variable, end)) if end.is_finite else above_start
    up_to_end = _up_to(variable, end) if end.is_finite else ONE
    return Plus(up_to_end, Minus(_up_to(variable, start))) if start.is_finite else up_to_end


def _added_up(variable: Distributed, start: Expr, end: Expr) -> Expr:
    """Value by value, or by the complement where that is shorter."""
    last = LAWS[variable.law].ends(*parameters_of(variable))[1].doit()
    start = max(start, -1)
    if last.is_Integer and (end.is_finite or last - start <= start + 1):
        end = min(end, last)
    if not end.is_finite:
        return less(ONE, _added_up(variable, -sympy.oo, start))
    if end - start > _MOST_TERMS:
        raise TooLargeError("the sum has too many terms")
    return sum_of(*(within_ends(variable, as_term(value)) for value in range(start + 1, end + 1)))


def _surviving(variable: Distributed, value: Expr) -> Expr:
    """The probability that a wait is longer."""
    (parameter,) = variable.parameters
    if value <= 0:
        return ONE
    if variable.law == "Geometric":
        return power(complement(parameter), value)
    return Call("exp", Minus(times(as_term(value), parameter)))


def _up_to(variable: Distributed, value: Expr) -> Expr:
    x = as_term(value)
    match variable.law, parameters_of(variable):
        case ("Uniform", (a, b)):
            return Call("max", 0, Call("min", 1, Over(less(x, a), less(b, a))))
        case ("DiscreteUniform", (a, b)):
            before = less(a, ONE)
            return Call("max", 0, Call("min", 1, Over(less(x, before), less(b, before))))
        case ("Normal", (mean, sd)):
            return Over(Plus(ONE, Special("erf", Over(Plus(x, Minus(mean)), sd * Call("sqrt", 2)))), 2)
    raise TooLargeError(f"ranges of a {variable.law} variable are known only for a parameter")
