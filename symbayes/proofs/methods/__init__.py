"""Other ways to tell a Bayes problem than by its formula. Each line and each number is a step that the core checks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module

from sympy import Expr

from symbayes.proofs.calculation import Calculation, Stuck, is_unknown
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Inset, Phrase, Tabulation, Unfit, Working
from symbayes.proofs.telling import Telling
from symbayes.terms.givens import Check, Prove
from symbayes.terms.style import Style

Tell = Callable[[Planner, Telling, Expr], tuple[Calculation, list[Inset]]]
"""Each method is a module with a `tell`, which adds its steps, and gives its last calculation and its insets."""


def by_method(planner: Planner, decided: Working, asked: Expr) -> Working:
    """The steps to an exact value, in the style's method. Where that doesn't fit, the formula's steps and why."""
    style = planner.known.style
    if is_unknown(asked) and asked in planner.known:
        decided = replace(decided, method=style.method)  # there is nothing to tell, in any method
    elif style.method != "formula":
        try:
            return _told(planner, decided, asked)
        except Unfit as unfit:
            decided = _with_excuse(decided, style, unfit.why)
    told = planner.find(asked)
    return replace(decided, steps=told.steps, conditions=told.conditions)


def excused(workings: Sequence[Working], style: Style) -> tuple[Working, ...]:
    """Says why the questions that never came to `by_method` are not told in the style's method."""
    has_table = any(isinstance(inset, Tabulation) for working in workings for inset in working.insets)

    def with_reason(working: Working) -> Working:
        if style.method in ("formula", working.method) or working.excuse or isinstance(working.question, Check):
            return working
        if isinstance(working.question, Prove):
            return _with_excuse(working, style, ("it finds a probability, and proves nothing",))
        if not working.steps:
            return _with_excuse(working, style, ("it needs a question with one answer",))
        # Repeated trials have a telling of their own, which may be in tables already.
        if style.method == "table" and has_table:
            return working
        return _with_excuse(working, style, ("it is for one piece of evidence, and not for repeated trials",))

    return tuple(map(with_reason, workings))


def _with_excuse(working: Working, style: Style, why: Phrase) -> Working:
    return replace(working, excuse=(f"The {style.method} method does not fit here: ", *why, "."))


def _told(planner: Planner, decided: Working, asked: Expr) -> Working:
    method = planner.known.style.method
    tell: Tell = import_module(f"{__name__}.{method}").tell
    insets: list[Inset] = []

    def start(telling: Telling) -> Calculation:
        calculation, insets[:] = tell(planner, telling, asked)
        return calculation

    try:
        told = planner.find(asked, start)
    except Stuck:
        raise Unfit("its numbers don't follow from the givens one at a time") from None
    return replace(decided, steps=told.steps, conditions=told.conditions, insets=tuple(insets), method=method)
