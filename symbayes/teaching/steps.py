"""Getting, cutting and joining the steps of a solution."""

from collections.abc import Sequence
from dataclasses import replace

from sympy import Expr

from symbayes.inference.engine import Inference
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Step
from symbayes.solving.answering import decide, explain
from symbayes.terms.errors import DerivationError
from symbayes.terms.givens import Find


def steps_to(inference: Inference, term: Expr, rounding: bool = False) -> list[Step]:
    """The checked steps to a term's value, with no earlier question to lean on. Raises DerivationError."""
    steps = explain(Planner(inference), decide(inference, Find(term))).steps
    if not any(step.outcome.left == term for step in steps):
        raise DerivationError(f"no steps lead to {term}")
    return [step for step in steps if rounding or step.outcome.sign != "≈"]


def restated_for(quantity: Expr, start: Expr, steps: Sequence[Step]) -> list[Step]:
    """The steps that work on `start` become steps that carry on with a quantity which was last written that way."""
    return [
        Step(replace(line, left=quantity), step.why, step.checked_by, continues=True)
        if (line := step.outcome).left == start
        else step
        for step in steps
    ]
