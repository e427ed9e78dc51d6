"""The steps and tables for a problem with repeated trials."""

from dataclasses import replace

from sympy import Expr

from symbayes.inference.updating.engine import Updating
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Working
from symbayes.proofs.updating.bayes_tables import bayes_tables
from symbayes.proofs.updating.remarks import remarks
from symbayes.proofs.updating.steps import TrialSteps


def told_with_trials(planner: Planner, decided: Working, asked: Expr) -> Working:
    """The first question about the data shows it round by round, if that is short."""
    assert isinstance(planner.inference, Updating)
    is_first = not planner.has_shown_data
    teller = TrialSteps(planner)
    teller.answer(asked)
    planner.has_shown_data |= teller.used_data
    insets = bayes_tables(teller, asked, in_rounds=is_first and teller.used_data)
    notes = remarks(planner.inference, asked, is_first and teller.used_data)
    return replace(decided, steps=tuple(teller.telling.steps), insets=insets, notes=notes)
