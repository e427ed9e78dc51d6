"""The exercises that a problem gives, for the terminal and for autograders."""

from collections.abc import Iterator

from symbayes.solving.problem import Answer
from symbayes.solving.solve import solve
from symbayes.solving.variants import variants
from symbayes.teaching.exercise import Exercise
from symbayes.teaching.proof_exercise import ProofExercise
from symbayes.teaching.value_exercise import ValueExercise
from symbayes.terms.errors import DerivationError, InputError
from symbayes.terms.givens import Check, Find, Prove
from symbayes.verdicts.claims import as_exact, relations_in


def practice(text: str, seed: int | str | None = None) -> list[Exercise]:
    """One exercise for each `find`, and for each equation to `prove`. A seed picks a variant of a template."""
    solved = solve(text) if seed is None else variants(text, 1, seed)[0]
    exercises = [exercise for answer in solved.answers for exercise in _exercises(answer)]
    if not exercises:
        raise InputError("there is nothing to practise in a `check`: ask with `find` or `prove`")
    return exercises


def _exercises(answer: Answer) -> Iterator[Exercise]:
    problem, question, inference = answer.problem, answer.decided.question, answer.inference
    assert question is not None
    try:
        if isinstance(question, Find) and inference and answer.status == "exact":
            yield ValueExercise(problem, inference, question)
        elif isinstance(question, Prove) and inference and answer.verdict == "proved":
            for claim in relations_in(question.claim, inference.theory.logic):
                yield ProofExercise(problem, inference, as_exact(claim))
        elif not isinstance(question, Check):
            lack = "one exact value" if isinstance(question, Find) else "a proof"
            raise InputError(f"`{question}` does not have {lack} to work towards: `solve` says why", question.line)
    except DerivationError:
        raise InputError(f"the steps of `{question}` are beyond what can be checked", question.line) from None
