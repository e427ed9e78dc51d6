"""A problem, and the answer to one question about it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from symbayes.inference.engine import Inference
from symbayes.inference.result import Result
from symbayes.proofs.methods import excused
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Counterexample, Mistake, Solution, Step, Working
from symbayes.rendering.renderable import Renderable
from symbayes.solving.answering import decide, explain
from symbayes.solving.builders import claim_of, statements, value_term
from symbayes.solving.vetting import require_meaning, variables_in, vetted
from symbayes.terms.conversion import sympy_relation
from symbayes.terms.errors import InputError
from symbayes.terms.experiment import has_trials
from symbayes.terms.expressions import ZERO, subterms
from symbayes.terms.givens import Check, Find, Prove, Question, Relation, Statement, terms_in
from symbayes.terms.stack import with_deep_stack
from symbayes.terms.style import Style


class Problem:
    """Givens, in any order: mappings from a probability to its value, SymPy relations, declarations, or notation."""

    def __init__(
        self,
        *givens: object,
        title: str | None = None,
        text: str | None = None,
        style: str | Style | None = None,
        method: str | None = None,
    ) -> None:
        stated = list(statements(givens))
        self.givens = (*stated, *_assumptions(stated))
        self.title, self.text, self.style = title, text, Style().amended(style, method)

    def find(self, term: object) -> Answer:
        """The value of a probability, or of any formula in probabilities, counts and symbols."""
        return self.ask(Find(value_term(term)))

    def check(self, claim: object) -> Answer:
        """A verdict on a claim. Write a rounded number as a string, "0.430", to keep its digits."""
        return self.ask(Check(claim_of(claim)))

    def prove(self, claim: object) -> Answer:
        """A proof from the givens, or a counterexample."""
        return self.ask(Prove(claim_of(claim)))

    def check_function(
        self, function: Callable[..., object], term: object, /, *values: object, **named: object
    ) -> Answer:
        """A proof that a Python function computes the term, or a counterexample.

        An argument stands for the value passed for it here, such as `prevalence=P(D)`, or else the symbol of its name.
        """
        from symbayes.solving.functions.checking import checked

        chosen = {name: value_term(value) for name, value in named.items()}
        return checked(self, function, value_term(term), list(map(value_term, values)), chosen)

    @with_deep_stack
    def ask(self, question: Question) -> Answer:
        require_meaning(question, variables_in(self.givens))
        try:
            return Answer(self, decide(self._inference_for([question]), question))
        except InputError as error:
            error.line = error.line or question.line
            raise

    @cached_property
    def inference(self) -> Inference | None:
        return vetted(self.givens, has_trials(self.givens))

    @cached_property
    def _with_summaries(self) -> Inference | None:
        return self.inference if has_trials(self.givens) else vetted(self.givens, with_trials=True)

    def _inference_for(self, questions: Sequence[Statement]) -> Inference | None:
        """A question such as mean(X) needs what repeated trials need, even if there are none."""
        return self._with_summaries if has_trials(questions) else self.inference

    @with_deep_stack
    def worked(self, decided: Sequence[Working], style: Style | None = None) -> Solution:
        """The solution to some questions in turn, the later building on the earlier."""
        style = style or self.style
        inference = self._inference_for([working.question for working in decided if working.question])
        planner = inference and Planner(inference, style)
        workings = tuple(explain(planner, working) if planner else working for working in decided)
        return Solution(excused(workings, style), self.givens, self.title, self.text, style)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not isinstance(value, Inference)}

    def __repr__(self) -> str:
        return f"Problem({'; '.join(map(str, self.givens))})"


def _assumptions(givens: Sequence[Statement]) -> Iterator[Relation]:
    """What `Symbol("p", positive=True)` states."""
    parts = (part for given in givens if given.number is None for term in terms_in(given) for part in subterms(term))
    for symbol in sorted({part for part in parts if part.is_Symbol}, key=lambda symbol: symbol.name):
        if symbol.is_positive or symbol.is_negative:
            yield Relation(symbol, ">" if symbol.is_positive else "<", ZERO)
        elif symbol.is_nonnegative or symbol.is_nonpositive:
            yield Relation(symbol, "≥" if symbol.is_nonnegative else "≤", ZERO)


class Answer(Renderable):
    """The value or the verdict is there at once. The steps are worked out when they are first asked for."""

    def __init__(self, problem: Problem, decided: Working) -> None:
        self.problem, self.decided = problem, decided
        result = decided.result or Result("unknown")
        self.status = decided.result and decided.result.status
        """For the quantity asked about: exact, several, bounds, undefined or unknown."""
        self.value: Any = result.value if result.rows is None else result.rows
        self.values, self.low, self.high, self.open = result.values, result.low, result.high, result.open
        self.verdict = decided.verdict
        self.counterexample: Counterexample | None = decided.counterexample

    @cached_property
    def solution(self) -> Solution:
        return self.problem.worked([self.decided])

    def solution_in(self, style: Style) -> Solution:
        return self.problem.worked([self.decided], style)

    @property
    def inference(self) -> Inference | None:
        """The one that gave this answer."""
        return self.problem._inference_for([self.decided.question] if self.decided.question else [])

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.solution.workings[0].steps

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the answer holds under, beyond the givens, as SymPy relations."""
        return tuple(map(sympy_relation, self.solution.workings[0].conditions))

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.solution.workings[0].mistakes

    def __repr__(self) -> str:
        return f"<Answer to `{self.decided.question}`: {self.verdict or self.status}>"
