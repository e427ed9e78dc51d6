"""Saying what is wrong with a student's line, without giving the right one away."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy
from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.inference.values import is_zero
from symbayes.proofs.solution import Mistake, Phrase
from symbayes.teaching.changes import Change, changes
from symbayes.terms.conversion import as_term
from symbayes.terms.givens import Relation
from symbayes.verdicts.claims import judge_number
from symbayes.verdicts.mistakes import EARLY_ROUNDING, mistakes_behind, wrong_methods
from symbayes.verdicts.slips import arithmetic_slips, is_mix_up


class Diagnosis(NamedTuple):
    words: Phrase
    mistake: str | None = None


def diagnose(inference: Inference, quantity: Expr, old: Expr, new: Expr) -> Diagnosis | None:
    """Why `new` is not the quantity, of which `old` was the last right form. It tries the whole, then the parts."""
    parts = [change for change in changes(old, new) if change.path and _may_differ(inference, change)]
    for change in (Change(quantity, new, ()), Change(old, new, ()), *parts):
        for mistake in _mistakes(inference, change):
            return Diagnosis(change.explained_by(mistake) if change.path else mistake.explanation, mistake.name)
    # Several parts may change and the whole stay the same, as in cancelling, so only a lone one is to blame.
    before, after, _ = parts[0] if len(parts) == 1 else (old, new, ())
    value = inference.exact_value(before)
    if value is None:
        return None
    verdict = judge_number(value, after) if value.is_number and is_numeric(after) else "wrong"
    if verdict == "rounded":
        return Diagnosis((after, " is only close to ", before, ". Round in the last line alone."), EARLY_ROUNDING)
    if verdict == "near" and after is new:
        return Diagnosis(("Nearly: look at the last digit again.",))
    return Diagnosis((before, " is not ", after, "."), "arithmetic slip" if is_numeric(before) else None)


def _may_differ(inference: Inference, change: Change) -> bool:
    was, now = inference.exact_value(change.before), inference.exact_value(change.after)
    return was is None or now is None or not is_zero(was - now)


def _mistakes(inference: Inference, change: Change) -> Iterator[Mistake]:
    """Those with the very formula that was written, and then those with its value."""
    right, written, path = change
    methods = [*wrong_methods(inference, right), *arithmetic_slips(right)]
    yield from (mistake for mistake, formula in methods if sympy.cancel(formula.doit() - written.doit()) == 0)
    if (value := inference.exact_value(written)) is None:
        return
    if path:
        # Some long formula may round to any short number, but nobody worked that out in the middle of a line.
        yield from (each for each, formula in methods if is_mix_up(formula) and inference.exact_value(formula) == value)
    else:
        yield from mistakes_behind(inference, Relation(right, "=", written if is_numeric(written) else as_term(value)))
