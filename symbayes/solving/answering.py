"""From a question to all that is said in answer."""

from contextlib import suppress
from dataclasses import replace

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.budget import Budget, OutOfTime
from symbayes.inference.engine import Inference
from symbayes.inference.result import Result
from symbayes.proofs.calculation import Stuck
from symbayes.proofs.methods import by_method
from symbayes.proofs.planner import Planner
from symbayes.proofs.proving import as_one_chain, prove
from symbayes.proofs.solution import Phrase, Step, Working, joined
from symbayes.terms.errors import TooLargeError
from symbayes.terms.expressions import measures
from symbayes.terms.givens import Check, Find, Prove, Question, Relation, terms_in
from symbayes.terms.limits import SOLVER_SECONDS
from symbayes.verdicts import advice
from symbayes.verdicts.claims import judge, relations_to_prove
from symbayes.verdicts.counterexamples import counterexample, judge_by_values
from symbayes.verdicts.mistakes import mistakes_behind

_SECONDS_FOR_A_TYPO = 1
_WITHOUT_A_VALUE = ("several", "bounds", "undefined", "unknown")
_UNTOLD: Phrase = ("This is beyond what symbayes can derive and check step by step, so it gives no answer.",)


def decide(inference: Inference | None, question: Question) -> Working:
    """The result or the verdict alone, which is quick. Without an inference, the givens are too hard to vet."""
    if inference is None:
        return _undecided(question)
    with _budget(inference, question) as budget:
        try:
            if isinstance(question, Find):
                decided = Working(question, result=inference.result(question.term))
            elif isinstance(question, Prove):
                decided = _decide_proof(inference, question)
            else:
                decided = _decide_check(inference, question)
        except OutOfTime:
            decided = _undecided(question)
    return replace(decided, solver_seconds=budget.spent) if budget.spent else decided


def _budget(inference: Inference, question: Question, spent: float = 0.0) -> Budget:
    """Whoever has mistyped an event is waiting to be told so, and not for the range of what they didn't mean."""
    return Budget(lambda: _SECONDS_FOR_A_TYPO if advice.strangers(inference, question) else SOLVER_SECONDS, spent)


def _undecided(question: Question) -> Working:
    if isinstance(question, Find):
        return Working(question, result=Result("unknown"))
    return Working(question, verdict="unknown")


def _result_in_time(inference: Inference, term: Expr) -> Result:
    with suppress(OutOfTime):
        return inference.result(term)
    return Result("unknown")


def _decide_check(inference: Inference, question: Check) -> Working:
    verdict, relation = judge(inference, question.claim)
    result = _result_in_time(inference, relation.left) if relation and isinstance(question.claim, Relation) else None
    return Working(question, verdict=verdict, result=result, deciding=relation)


def _decide_proof(inference: Inference, question: Prove) -> Working:
    try:
        for relation in relations_to_prove(question.claim, inference.theory.logic):
            is_about_trials = inference.is_about_trials(relation.gap)
            has_a_value = is_about_trials or inference.is_forward(relation.gap)
            gap = inference.result(relation.gap) if relation.sign == "=" and has_a_value else None
            if gap and gap.status == "exact" and gap.value == 0:
                continue
            if is_about_trials:
                verdict, found = judge_by_values(inference, relation)
                if verdict == "proved":
                    continue
                return Working(question, verdict=verdict, counterexample=found)
            if inference.point(defined=(relation.left, relation.right)) is None:
                return Working(question, verdict="undefined")
            if found := counterexample(inference, relation):
                return Working(question, verdict="disproved", counterexample=found)
    except TooLargeError:
        return Working(question, verdict="unknown")
    return Working(question, verdict="proved")


def explain(planner: Planner, decided: Working) -> Working:
    """Adds the steps, the mistakes and the advice, in the solver's time that deciding has left."""
    question = decided.question
    assert question
    planner.said = ()
    try:
        with _budget(planner.inference, question, decided.solver_seconds):
            if isinstance(question, Find):
                return _explain_value(planner, decided, question.term)
            if isinstance(question, Check):
                return _explain_check(planner.aside(), decided, question)
            assert isinstance(question, Prove)
            return _explain_proof(planner, decided, question)
    except Stuck:
        # Inference is not trusted, so what the core can't confirm is not printed.
        return replace(_undecided(question), notes=(_UNTOLD,))
    except OutOfTime:
        return _undecided(question)


def _explain_value(planner: Planner, decided: Working, term: Expr) -> Working:
    inference = planner.inference
    assert decided.question
    status = _result_in_time(inference, term).status
    notes = list(advice.likely_typos(inference, decided.question)) if status in _WITHOUT_A_VALUE else []
    if inference.is_about_trials(term):
        # Only now, so that other problems start sooner.
        from symbayes.proofs.updating import told_with_trials
        from symbayes.proofs.updating.remarks import why_unanswered

        if status in _WITHOUT_A_VALUE:
            return replace(decided, notes=tuple(notes or why_unanswered(inference, term)))
        return told_with_trials(planner, decided, term)
    if status == "exact":
        return by_method(planner, decided, term)
    with suppress(OutOfTime):  # the result stands without these
        if status == "undefined":
            notes += advice.why_undefined(inference, term)
        elif status == "bounds" and not notes and measures(term):
            decided = replace(decided, steps=planner.bounds(term))
            notes += advice.what_would_settle(inference, term)
    return replace(decided, notes=tuple(notes))


def _explain_check(planner: Planner, decided: Working, question: Check) -> Working:
    if (relation := decided.deciding) is None:
        typos = advice.likely_typos(planner.inference, question) if decided.verdict != "holds" else ()
        return replace(decided, notes=tuple(typos))
    if decided.verdict == "holds" and _result_in_time(planner.inference, relation.left).value is None:
        told = prove(planner, relation)
        return replace(decided, steps=told.steps, conditions=told.conditions)
    decided = _explain_sides(planner, decided, relation)
    if decided.verdict in ("wrong", "near", "undetermined") and isinstance(question.claim, Relation):
        with suppress(OutOfTime):
            return replace(decided, mistakes=mistakes_behind(planner.inference, relation))
    return decided


def _explain_sides(planner: Planner, decided: Working, relation: Relation) -> Working:
    inference = planner.inference
    sides = [side for side in (relation.left, relation.right) if not is_numeric(side)] or [relation.left]
    parts = [_explain_value(planner, decided, side) for side in sides]
    is_left_said = decided.result is not None and decided.result.status == "exact"
    unsaid = [side for side in sides if not (is_left_said and side == relation.left)]
    values = [planner.claim(side) for side in unsaid if _result_in_time(inference, side).status == "exact"]
    notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    if values and (len(sides) > 1 or decided.result is None):
        opening = "The givens also make " if is_left_said else "Here "
        notes.insert(0, (opening, *joined(((value,) for value in values), " and "), "."))
    steps = tuple(step for part in parts for step in part.steps)
    decided = replace(decided, insets=parts[0].insets)
    return replace(
        decided, steps=steps, notes=tuple(notes), conditions=tuple(c for part in parts for c in part.conditions)
    )


def _explain_proof(planner: Planner, decided: Working, question: Prove) -> Working:
    sides = [side for side in dict.fromkeys(terms_in(question.claim)) if measures(side)]
    if decided.verdict in ("proved", "disproved") and any(map(planner.inference.is_about_trials, sides)):
        told_sides = [_explain_value(planner, decided, side) for side in sides]
        return replace(decided, steps=tuple(step for side in told_sides for step in side.steps))
    if decided.verdict != "proved":
        return replace(decided, notes=tuple(advice.likely_typos(planner.inference, question)))
    steps: list[Step] = []
    conditions: dict[Relation, None] = {}
    for relation in relations_to_prove(question.claim, planner.theory.logic):
        told = prove(planner, relation)
        steps = as_one_chain(steps, told.steps)
        conditions |= dict.fromkeys(told.conditions)
    return replace(decided, steps=tuple(steps), conditions=tuple(conditions))
