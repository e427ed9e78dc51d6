"""Taking apart a formula in one parameter: where it has kinks, and which familiar factors it has."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol

from symbayes.terms.ranges import crossings, inside

_KINKED = (sympy.Heaviside, sympy.Abs, sympy.Min, sympy.Max)


class Piece(NamedTuple):
    """A formula, with the ends between which it holds."""

    body: Expr
    low: Expr
    high: Expr


def smooth_pieces(body: Expr, x: Symbol, low: Expr, high: Expr) -> list[Piece]:
    """The range cut at each kink or jump, with the plain formula that holds on each piece."""
    kink = next((part for part in sympy.postorder_traversal(body) if isinstance(part, _KINKED) and part.has(x)), None)
    if kink is None:
        return [Piece(body, low, high)]
    options = kink.args if isinstance(kink, sympy.Min | sympy.Max) else (kink.args[0], S.Zero)
    cuts = {cut for first in options for second in options for cut in crossings(first - second, x) if low < cut < high}
    pieces = []
    for start, end in pairwise([low, *sorted(cuts), high]):
        plain = _without_kink(kink, {x: inside(start, end)})
        pieces += smooth_pieces(body.xreplace({kink: plain}), x, start, end)
    return pieces


def _without_kink(kink: Expr, point: dict[Symbol, Expr]) -> Expr:
    if isinstance(kink, sympy.Heaviside):
        return kink.xreplace(point)
    if isinstance(kink, sympy.Abs):
        return sympy.sign(kink.args[0].xreplace(point)) * kink.args[0]
    return next(option for option in kink.args if option.xreplace(point) == kink.xreplace(point))


@dataclass(frozen=True)
class Shape:
    """constant × x^a (1 − x)^b exp(exponent) × the rest."""

    x: Symbol
    constant: Expr
    a: Expr
    b: Expr
    exponent: Expr
    rest: Expr

    @property
    def coefficients(self) -> list[Expr]:
        """Those of the exponent from the constant up, or none if it is no polynomial."""
        if self.exponent.is_Number:
            return [self.exponent]
        return self.exponent.as_poly(self.x).all_coeffs()[::-1] if self.exponent.is_polynomial(self.x) else []

    @property
    def bell(self) -> tuple[Expr, Expr]:
        """The mean and the variance, where the exponent is a quadratic."""
        _, linear, square = self.coefficients
        return -linear / (2 * square), -1 / (2 * square)


def shape_of(body: Expr, x: Symbol) -> Shape:
    constant, a, b, exponent, rest = S.One, S.Zero, S.Zero, S.Zero, S.One
    for factor in sympy.Mul.make_args(body):
        base, times = factor.as_base_exp()
        if not factor.has(x):
            constant *= factor
        elif not base.has(x) and base.is_positive:
            exponent += times * sympy.log(base)
        elif (scale := _scale(factor, x, x)) is not None:
            constant, a = constant * scale, a + times
        elif (scale := _scale(factor, 1 - x, x)) is not None:
            constant, b = constant * scale, b + times
        else:
            rest *= factor
    return Shape(x, constant, a, b, exponent if exponent.is_Number else sympy.expand(exponent), rest)


def _scale(factor: Expr, line: Expr, x: Symbol) -> Expr | None:
    """The number by which the factor differs from a power of the line, if there is one."""
    base, times = factor.as_base_exp()
    if times.has(x):
        return None
    if base == line:
        return S.One
    if base in (x, 1 - x):
        return None
    ratio = 2 * base.xreplace({x: S.Half})
    has_a_real_power = ratio.is_comparable and ratio != 0 and (ratio > 0 or times.is_integer)
    return ratio**times if has_a_real_power and sympy.expand(base - ratio * line) == 0 else None
