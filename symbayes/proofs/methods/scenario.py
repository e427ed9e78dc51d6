"""A question seen as Bayes saw it: rival hypotheses, and evidence that each makes more or less likely."""

from collections.abc import Iterator
from dataclasses import dataclass

from sympy import Expr

from symbayes.proofs.phrasing import other_way
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Unfit
from symbayes.terms.events import Event, conjuncts
from symbayes.terms.expressions import Measure
from symbayes.terms.expressions import Probability as P


@dataclass(frozen=True)
class Scenario:
    hypotheses: tuple[Event, ...]
    """A partition."""
    evidence: Event
    sought: Event | None
    """Some of the hypotheses, or None where the question is how likely the evidence is."""


def scenario_of(planner: Planner, asked: Expr) -> Scenario:
    if not isinstance(asked, P):
        raise Unfit("it finds one probability, and the question is ", asked)
    require_looking_back(planner, asked)
    sought, evidence = (asked.event, asked.given) if asked.is_conditional else (None, asked.event)
    missing = []
    for hypotheses in _causes(planner, evidence) if sought is None else _rivals(planner, sought):
        if (term := _first_unfixed(planner, hypotheses, evidence)) is None:
            return Scenario(hypotheses, evidence, sought)
        missing.append(term)
    if missing:
        raise Unfit("it needs ", missing[0], ", which the givens don't fix")
    raise Unfit("it goes through the possible causes of an event, and the givens name none for ", evidence)


def require_looking_back(planner: Planner, asked: Measure) -> None:
    """A question with a condition must reason from evidence back to a cause."""
    known = planner.known
    if not asked.is_conditional:
        return
    sought, seen = known.levels(asked.event), known.levels(asked.given)
    if any(known.levels(part) <= sought for part in conjuncts(asked.given)):
        raise Unfit("it needs evidence that is apart from the hypothesis, and in ", asked, " they overlap")
    conditions = {level for each in known.about(asked.event) for level in known.levels(each.given)}
    if conditions & seen and not any(known.levels(each.given) & sought for each in known.about(asked.given)):
        raise Unfit("it reasons from evidence back to a cause, and ", asked, " goes from cause to effect")


def _rivals(planner: Planner, sought: Event) -> Iterator[tuple[Event, ...]]:
    logic, levels = planner.theory.logic, planner.known.levels(sought)
    if len(levels) == 1 and len(cases := logic.choices[min(levels)].cases) > 2:
        yield cases
    rival = other_way(logic, sought)
    first_case = logic.choices[min(levels)].cases[0] if levels else sought
    yield (rival, sought) if rival == first_case else (sought, rival)


def _causes(planner: Planner, evidence: Event) -> Iterator[tuple[Event, ...]]:
    """What the givens about the evidence are conditional on."""
    known = planner.known
    own = known.levels(evidence)
    levels = dict.fromkeys(level for each in known.about(evidence) for level in sorted(known.levels(each.given) - own))
    return (known.logic.choices[level].cases for level in levels)


def _first_unfixed(planner: Planner, hypotheses: tuple[Event, ...], evidence: Event) -> Expr | None:
    inference = planner.inference
    for hypothesis in hypotheses:
        if not inference.has_one_value(prior := P(hypothesis)):
            return prior
        if inference.result(prior).value != 0 and not inference.has_one_value(likelihood := P(evidence, hypothesis)):
            return likelihood
    return None
