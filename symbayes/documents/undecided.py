"""A link that the givens leave open is mostly one more of them."""

import re

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.documents import definitions, objections, slips, substitutions
from symbayes.documents.chains import Chain, Side
from symbayes.documents.links import GIVEN, Ruling
from symbayes.documents.progress import NEAR, Progress
from symbayes.terms.expressions import Measure, measures
from symbayes.terms.givens import Relation

_WORDS = re.compile(r"\s(?!and\b)[^\W\d_]{2}")
_OPEN = Ruling("unverified", "the givens don't decide it")


def on_an_open_link(now: Progress, before: Side, side: Side, left: Expr, right: Expr) -> Ruling:
    is_doubtful = before.is_doubtful or side.is_doubtful
    if is_numeric(left) and is_numeric(right):
        return Ruling("unverified", "a side has no value")
    if now.is_fixed:
        return _OPEN
    if is_numeric(right) and is_doubtful:
        is_stated = isinstance(left, Measure) and not side.is_doubtful
        return slips.slip_in(now, side, right) or (GIVEN if is_stated else _OPEN)
    if is_numeric(right):
        return _on_numbers(now, side, left, right)
    is_guessed = any(each.is_doubtful and not each.is_open for each in (before, side))
    if side.sign != "=" or is_guessed:
        return _OPEN
    is_bare = not before.has_symbols and not side.has_symbols
    return (objections.on_a_law(now, left, right, is_doubtful) if is_bare else None) or (
        _OPEN if is_doubtful else _on_a_formula(now, side, left, right)
    )


def _on_numbers(now: Progress, side: Side, left: Expr, right: Expr) -> Ruling:
    is_filled_in = side is not now.chain.sides[1] and not now.trail.ranges
    if not (measures(left) or is_filled_in):
        return _OPEN
    formula = left if now.is_far else now.scene.expansions.get(left, left)
    return (
        slips.slip_in(now, side, right)
        or substitutions.misfit(now, formula, right)
        or objections.on_an_excess(now, right)
        or now.give(left if isinstance(left, Measure) else now.trail.subject, right, side)
    )


def _on_a_formula(now: Progress, side: Side, left: Expr, right: Expr) -> Ruling:
    scene, sides = now.scene, now.chain.sides
    is_backwards = side is sides[-1] and sides[-2].is_a_value and (len(sides) == 2 or sides[-2] is now.chain.stated)
    if is_backwards and isinstance(right, Measure):  # 1/6 = P(B)
        return now.give(right, left, side)
    if not measures(left):
        return _OPEN
    is_alone = len(sides) == 2 or (side is now.chain.after_the_names and not side.measures)
    is_simple = is_alone and len(measures(left)) == 1 >= len(measures(right))
    # P(A) = 2 P(B) is a given, but P(A) = P(B) is as likely to be a question, or a fallacy that is quoted.
    is_a_value = isinstance(left, Measure) and not isinstance(right, Measure)
    if now.chain.is_declared or (is_simple and (is_a_value or _is_among_givens(now))):
        if scene.admits(relation := Relation(left, "=", right)):
            now.declare(relation)
        return GIVEN
    is_put_in = not measures(right) and any(each not in scene.formulas | scene.shown for each in measures(left))
    return GIVEN if is_put_in or definitions.defines_an_event(now, left, right) else _OPEN


def _is_among_givens(now: Progress) -> bool:
    """Whether only punctuation parts the chain from a stated value."""
    after = (each for each in now.following[:1] if isinstance(each, Chain) and each.stated)
    gaps = [now.text[now.chain.sides[-1].at : each.at] for each in after]
    gaps += [now.text[now.last_link_at : now.chain.at]] * (now.last_link_at == now.last_given_at > 0)
    return any(len(gap) < NEAR and not _WORDS.search(gap) for gap in gaps)
