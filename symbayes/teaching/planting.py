"""A worked solution with one wrong step. The steps after it are checked, and follow from it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.proofs.arithmetic import has_decimals, written
from symbayes.proofs.solution import Mistake, Step
from symbayes.solving.dice import Dice
from symbayes.teaching.changes import Change, changes, with_part
from symbayes.teaching.steps import restated_for, steps_to
from symbayes.terms.errors import DerivationError
from symbayes.terms.expressions import Probability, subterms
from symbayes.terms.givens import Relation
from symbayes.verdicts.mistakes import wrong_methods
from symbayes.verdicts.slips import arithmetic_slips, is_mix_up

_MOST_STEPS = 20
"""Nobody hunts through more."""


@dataclass(frozen=True)
class Planted:
    steps: tuple[Step, ...]
    """Each has its number as its label."""
    wrong: Step
    mistake: Mistake
    change: Change
    """The part of the line above, and what the wrong line makes of it."""


def plant(inference: Inference, asked: Expr, dice: Dice) -> Planted | None:
    """The dice pick a line first and then its mistake, so that the line's place is no clue."""
    try:
        steps = steps_to(inference, asked, rounding=True)
    except DerivationError:
        return None
    if len(steps) > _MOST_STEPS or any(step.label is not None for step in steps):
        return None
    main = [place for place, step in enumerate(steps) if (line := step.outcome).left == asked and line.sign == "="]
    for place in dice.shuffled(main):
        old = asked if place == main[0] else steps[place - 1].outcome.right
        new = steps[place].outcome.right
        for mistake, change in dice.shuffled(list(_slips(inference, old, new))):
            term = with_part(new, change.path, change.after)
            if _is_believably_wrong(inference, asked, term):
                wrong = Step(Relation(asked, "=", term), steps[place].why, continues=steps[place].continues)
                with suppress(DerivationError):
                    told = _carried_on(inference, steps[:place], wrong)
                    numbered = tuple(replace(step, label=number) for number, step in enumerate(told, 1))
                    return Planted(numbered, numbered[told.index(wrong)], mistake, change)
    return None


def _slips(inference: Inference, old: Expr, new: Expr) -> Iterator[tuple[Mistake, Change]]:
    """What a known mistake would make of a part that the step rewrites, where that looks much like the real thing."""
    for change in changes(old, new):
        before, right, _ = change
        for mistake, formula in (*wrong_methods(inference, before), *arithmetic_slips(before)):
            if is_numeric(right):
                wrong = formula if is_numeric(before) else _substituted(inference, formula, right)
            else:
                wrong = _rewritten(inference, formula, right)
            if wrong is not None:
                yield mistake, change._replace(after=wrong)


def _substituted(inference: Inference, formula: Expr, right: Expr) -> Expr | None:
    """The formula's value, where it is another probability that is easily taken for the right one."""
    value = inference.exact_value(formula) if is_mix_up(formula) else None
    if value is None or not value.is_Rational or not 0 < value < 1:
        return None
    number = written(value, has_decimals(right))
    return number if type(number) is type(right) and len(str(number)) <= len(str(right)) else None


def _rewritten(inference: Inference, formula: Expr, right: Expr) -> Expr | None:
    """The formula, if it has the shape of the right one. A lone probability gets the first step that it would take."""
    if isinstance(formula, Probability):
        with suppress(DerivationError):
            lines = (step.outcome for step in steps_to(inference, formula))
            formula = next((line.right for line in lines if line.left == formula), formula)
    shapes = [[type(part) for part in subterms(term)] for term in (formula, right)]
    is_shorter = type(formula) is type(right) and len(shapes[0]) < len(shapes[1]) and not is_numeric(formula)
    return formula if formula.args and (shapes[0] == shapes[1] or is_shorter) else None


def _is_believably_wrong(inference: Inference, asked: Expr, term: Expr) -> bool:
    value = inference.exact_value(term)
    if value is None or not value.is_Rational or value == inference.result(asked).value:
        return False
    return not isinstance(asked, Probability) or bool(0 < value < 1)


def _carried_on(inference: Inference, before: Sequence[Step], wrong: Step) -> list[Step]:
    """The whole solution, with its side calculations first. Raises DerivationError if they would give it away."""
    asked, term = wrong.outcome.left, wrong.outcome.right
    after = restated_for(asked, term, steps_to(inference, term, rounding=True))
    right_asides, new_asides = ([step for step in steps if step.outcome.left != asked] for steps in (before, after))
    if len(new_asides) > len(right_asides) or any(step.label is not None for step in after):
        raise DerivationError("the wrong turn leads too far")
    main = [step for step in before if step not in right_asides]
    rest = [step for step in after if step not in new_asides and step.statement != wrong.statement]
    return [*(right_asides if is_numeric(term) else new_asides), *main, wrong, *rest]
