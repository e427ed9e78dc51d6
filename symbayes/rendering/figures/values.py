"""The numbers in a figure. Each is checked by the core before it is drawn."""

from collections.abc import Sequence

from sympy import Expr

from symbayes.inference.engine import Inference
from symbayes.inference.updating.engine import Updating
from symbayes.proofs.arithmetic import is_plain
from symbayes.proofs.calculation import Stuck
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Unfit
from symbayes.proofs.updating.steps import TrialSteps
from symbayes.rendering.figures.spelling import Spelling
from symbayes.terms.events import SURE, Event, all_of
from symbayes.terms.experiment import Experiment, has_trials
from symbayes.terms.expressions import TOTAL, Count, Over, Probability
from symbayes.terms.givens import Statement
from symbayes.terms.premises import premises_of
from symbayes.terms.style import Style


class Values(Spelling):
    def __init__(self, givens: Sequence[Statement], style: Style) -> None:
        self.experiment = Experiment(givens) if has_trials(givens) else None
        self.inference = Updating(self.experiment) if self.experiment else Inference(premises_of(givens))
        super().__init__(self.inference.theory.premises, style)
        self.logic = self.inference.theory.logic
        self._planner = Planner(self.inference)
        self._checked: dict[Expr, Expr] = {}
        self.counts_all = self._planner.known.has_counts and self.inference.has_one_value(TOTAL)
        """Whether the problem is one of so many cases in all."""

    def exact(self, term: Expr) -> Expr:
        """A given's value as it was written, or else the end of a checked derivation."""
        if term not in self._checked:
            known = self._planner.known
            is_known = term in known and is_plain(known[term].statement.right)
            self._checked[term] = known[term].statement.right if is_known else self._derived(term)
        return self._checked[term]

    def _derived(self, term: Expr) -> Expr:
        if not self.inference.has_one_value(term):
            raise Unfit(f"it needs {term}, and the givens fix no one value for that")
        try:
            if not self.inference.is_about_trials(term):
                return self._planner.exact(term).fact.statement.right
            steps = TrialSteps(self._planner)
            steps.answer(term)  # raises unless the core accepts the steps to the value
            return steps.concluding.written(self.inference.result(term).value)
        except Stuck:
            raise Unfit(f"it needs {term}, which is beyond what symbayes can derive and check") from None

    def chance(self, event: Event, given: Event = SURE) -> Expr:
        """Where the problem counts, a probability is one count over another, unreduced."""
        if self.counts_all:
            return Over(self.exact(Count(all_of(event, given))), self.exact(Count(given)))
        return self.spelled(self.exact(Probability(event, given)))

    def size(self, event: Event, given: Event = SURE) -> float:
        """A probability as a length to draw."""
        value = self.exact(Probability(event, given))
        if value.free_symbols:
            raise Unfit(f"it is drawn to scale, and {Probability(event, given)} = {value} is not a number")
        return float(value)

    def is_possible(self, event: Event) -> bool:
        if self.inference.is_about_trials(chance := Probability(event)):
            return self.inference.result(chance).value != 0  # its derivation is long, and may not be needed
        return bool(self.exact(chance).doit() != 0)

    def answer(self, term: Expr) -> Expr:
        """The value as a solution ends on it, in lowest terms."""
        return self.spelled(self.exact(term))
