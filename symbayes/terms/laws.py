"""The named distributions: their parameters, their values, and their formulas as a book prints them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import sympy
from sympy import Expr

from symbayes.terms.conversion import as_term
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import (
    ONE,
    ZERO,
    Call,
    Constant,
    Minus,
    Number,
    Over,
    Plus,
    Power,
    Special,
    Times,
    factors,
    is_fraction,
    product_of,
)
from symbayes.terms.givens import Distributed, Relation
from symbayes.terms.limits import MOST_BINOMIAL_TRIALS, MOST_NAMES

INFINITY = Constant(sympy.oo)
Ends = tuple[Expr, Expr]


@dataclass(frozen=True)
class Law:
    """The functions take the parameters, after the value where there is one."""

    parameters: tuple[str, ...]
    kind: Literal["finite", "count", "continuous", "automatic"]
    ends: Callable[..., Ends] = lambda *_: (Minus(INFINITY), INFINITY)
    formula: Callable[..., Expr] = lambda *_: ONE
    """The probability of a value between the ends, or the density there."""
    demands: Callable[..., list[Relation]] = lambda *_: []
    spread_names: tuple[str, ...] = ()
    """Books disagree on the last parameter, so it must be given under one of these names. Formulas take the first."""


def power(base: Expr, exponent: object) -> Expr:
    if (times := as_term(exponent)) == ZERO:
        return ONE
    return base if times == ONE else Power(base, times)


def times(*parts: Expr) -> Expr:
    return product_of(*(factor for part in parts for factor in factors(part) if factor != ONE))


def less(first: Expr, second: Expr) -> Expr:
    """The difference, worked out if both are whole numbers or it is an exponent such as 1/2 − 1."""
    if second == ZERO:
        return first
    are_plain = all(isinstance(each, Number) or is_fraction(each) for each in (first, second))
    return as_term(first.doit() - second.doit()) if are_plain else Plus(first, Minus(second))


def complement(chance: Expr) -> Expr:
    return Plus(ONE, Minus(chance))


def _square(sd: Expr) -> Expr:
    return sd.args[0] if isinstance(sd, Call) and sd.function == "sqrt" else Power(sd, 2)


def _one_over(term: Expr) -> Expr:
    return ONE if term == ONE else Over(ONE, term)


def _binomial(k: Expr, n: Expr, p: Expr) -> Expr:
    ways = ONE if k in (ZERO, n) else Call("binomial", n, k)
    return times(ways, power(p, k), power(complement(p), less(n, k)))


def _poisson(k: Expr, rate: Expr) -> Expr:
    top = times(Call("exp", Minus(rate)), power(rate, k))
    return top if k in (ZERO, ONE) else Over(top, Special("factorial", k))


def _beta(x: Expr, a: Expr, b: Expr) -> Expr:
    return Over(times(power(x, less(a, ONE)), power(complement(x), less(b, ONE))), Special("Beta", a, b))


def _gamma(x: Expr, shape: Expr, rate: Expr) -> Expr:
    decay = Call("exp", Minus(times(rate, x)))
    return Over(
        times(power(rate, shape) if rate != ONE else ONE, power(x, less(shape, ONE)), decay), Special("Gamma", shape)
    )


def _normal(x: Expr, mean: Expr, sd: Expr) -> Expr:
    variance = _square(sd)
    distance = x if mean == ZERO else Plus(x, Minus(mean))
    bell = Call("exp", Minus(Over(Power(distance, 2), Times(2, variance))))
    return Over(bell, Call("sqrt", Times(2, Constant(sympy.pi), variance)))


def _positive(*terms: Expr) -> list[Relation]:
    return [Relation(term, ">", ZERO) for term in terms]


def _chance(p: Expr) -> list[Relation]:
    return [Relation(p, "≥", ZERO), Relation(p, "≤", ONE)]


LAWS = {
    "DiscreteUniform": Law(
        ("a", "b"),
        "finite",
        lambda a, b: (a, b),
        lambda _, a, b: Over(ONE, less(b, less(a, ONE))),
        lambda a, b: [Relation(a, "≤", b)],
    ),
    "Binomial": Law(
        ("n", "p"), "finite", lambda n, _: (ZERO, n), _binomial, lambda n, p: [Relation(n, "≥", ZERO), *_chance(p)]
    ),
    "Poisson": Law(
        ("rate",),
        "count",
        lambda _: (ZERO, INFINITY),
        _poisson,
        lambda rate: [Relation(rate, "≥", ZERO)],
    ),
    "Geometric": Law(
        ("p",),
        "count",
        lambda _: (ONE, INFINITY),
        lambda k, p: times(power(complement(p), less(k, ONE)), p),
        _chance,
    ),
    "Uniform": Law(
        ("a", "b"),
        "continuous",
        lambda a, b: (a, b),
        lambda _, a, b: _one_over(less(b, a)),
        lambda a, b: [Relation(a, "<", b)],
    ),
    "Exponential": Law(
        ("rate",),
        "continuous",
        lambda _: (ZERO, INFINITY),
        lambda x, rate: times(rate, Call("exp", Minus(times(x, rate)))),
        _positive,
    ),
    "Beta": Law(("a", "b"), "continuous", lambda *_: (ZERO, ONE), _beta, _positive),
    "Gamma": Law(("shape", "rate"), "continuous", lambda *_: (ZERO, INFINITY), _gamma, _positive, ("rate", "scale")),
    "Normal": Law(
        ("mean", "sd"),
        "continuous",
        formula=_normal,
        demands=lambda _, sd: _positive(sd),
        spread_names=("sd", "variance"),
    ),
    "Flat": Law((), "automatic"),
    "Jeffreys": Law((), "automatic"),
}


def parameters_of(given: Distributed) -> tuple[Expr, ...]:
    """As the law's functions take them."""
    *others, last = given.parameters or (ONE,)
    if given.named == "variance":
        return (*others, Call("sqrt", last))
    return (*others, Over(ONE, last)) if given.named == "scale" else given.parameters


def trials_of(given: Distributed) -> int:
    """The n of a Binomial, if it is a number, and otherwise 0."""
    trials = given.parameters[0].doit() if given.law == "Binomial" else sympy.S.Zero
    return int(trials) if trials.is_Integer else 0


def chances(given: Distributed) -> Iterator[tuple[Expr, Expr]]:
    """Each value of a finite law with its probability."""
    law = LAWS[given.law]
    low, high = (end.doit() for end in law.ends(*given.parameters))
    if not (low.is_Integer and high.is_Integer and low <= high):
        raise InputError(
            f"{given.symbol} would run from {low} to {high}: both must be whole numbers, in order", given.line
        )
    if high - low >= MOST_NAMES:
        raise InputError(f"a variable takes at most {MOST_NAMES:,} values", given.line)
    if trials_of(given) > MOST_BINOMIAL_TRIALS:
        complaint = f"a Binomial that other givens refer to has at most {MOST_BINOMIAL_TRIALS:,} trials"
        raise InputError(complaint, given.line)
    # An impossible chance of success is passed on as it is, to be reported like any other impossible probability.
    impossible = [each.left for each in law.demands(*given.parameters) if each.gap.doit().is_negative]
    for value in map(as_term, range(low, high + 1)):
        yield value, impossible[0] if impossible else law.formula(value, *given.parameters)


def within_ends(given: Distributed, value: Expr) -> Expr:
    """The law's formula at a value, and 0 outside its ends. Where that turns on a symbol, a bracket says so."""
    law, parameters = LAWS[given.law], parameters_of(given)
    low, high = law.ends(*parameters)
    brackets = []
    for greater, smaller in ((value, low), (high, value)):
        gap = greater.doit() - smaller.doit()
        is_open = gap.is_Add and gap.free_symbols  # SymPy is slow to say so, and also to sign a plain number
        is_within = None if is_open else gap.p >= 0 if gap.is_Rational else gap.is_extended_nonnegative
        if is_within is False:
            return ZERO
        if is_within is None and INFINITY not in (greater, *smaller.args):
            brackets.append(Special("at_least", greater, smaller))
    return times(*brackets, law.formula(value, *parameters))


def mean_and_variance(given: Distributed) -> tuple[Expr, Expr]:
    """As a book prints them."""
    match given.law, parameters_of(given):
        case ("DiscreteUniform", (a, b)):
            return Over(Plus(a, b), 2), Over(Plus(Power(less(b, less(a, ONE)), 2), Minus(ONE)), 12)
        case ("Binomial", (n, p)):
            return times(n, p), times(n, p, complement(p))
        case ("Poisson", (rate,)):
            return rate, rate
        case ("Geometric", (p,)):
            return Over(ONE, p), Over(complement(p), Power(p, 2))
        case ("Uniform", (a, b)):
            return Over(b if a == ZERO else Plus(a, b), 2), Over(Power(less(b, a), 2), 12)
        case ("Exponential", (rate,)):
            return Over(ONE, rate), Over(ONE, Power(rate, 2))
        case ("Beta", (a, b)):
            return Over(a, Plus(a, b)), Over(Times(a, b), Times(Power(Plus(a, b), 2), Plus(a, b, 1)))
        case ("Gamma", (shape, rate)):
            return Over(shape, rate), Over(shape, Power(rate, 2))
        case ("Normal", (mean, sd)):
            return mean, _square(sd)
    raise InputError(f"{given.law} is a prior for a parameter, and no law for a trial", given.line)


def summary_of(given: Distributed, kind: str) -> Expr | None:
    """The textbook formula for a summary of a conjugate posterior, where there is one."""
    if kind in ("mean", "variance"):
        return mean_and_variance(given)[kind == "variance"]
    a, b = parameters_of(given)
    if given.law == "Normal":
        return a if kind in ("mode", "median") else None
    if kind != "mode" or not (a.doit() - 1).is_positive:
        return None
    if given.law == "Gamma":
        return Over(Plus(a, Minus(1)), b)
    return Over(Plus(a, Minus(1)), Plus(a, b, Minus(2))) if (b.doit() - 1).is_positive else None
