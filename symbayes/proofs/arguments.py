"""Short arguments that every textbook has, for claims whose proof by regions would fill a page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from symbayes.core.theory import Fact
from symbayes.proofs import rules
from symbayes.proofs.calculation import Calculation, deduce_from, step
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves.adding import part_of_nothing
from symbayes.proofs.telling import Telling
from symbayes.terms.events import Disjunction, Event, all_of, any_of, conjuncts, opposite
from symbayes.terms.expressions import ONE, Minus, measures, sum_of
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation

_FEWEST_EVENTS_TO_BOUND = 3


def textbook_ways(known: Knowledge, claim: Relation) -> Iterator[Callable[[Telling], Fact]]:
    """Those that the claim's events suggest. The core says whether one gets there."""
    for event in (each.event for each in measures(claim.gap) if type(each) is P and not each.is_conditional):
        parts = conjuncts(event)
        if claim.sign == "=" and len(parts) > 1:
            sure = (part for part in parts if known.number(P(part)) == 1)
            yield from (partial(_without_a_sure_event, claim, event, part) for part in sure)
        elif claim.sign != "=" and len(event.parts) >= _FEWEST_EVENTS_TO_BOUND:
            yield partial(_by_the_union_bound, claim, event)


def _union_bound(telling: Telling, events: Sequence[Event]) -> Fact:
    """Each event adds only what the earlier ones leave of it."""
    theory = telling.theory
    pieces = [all_of(event, *map(opposite, events[:place])) for place, event in enumerate(events)]
    calculation = Calculation(theory, P(any_of(*events))).apply(rules.disjoint.cite(theory, *pieces))
    weighted = [(Minus(ONE), calculation.fact)]
    for place in range(1, len(events)):
        shared = events[place] & any_of(*events[:place])
        weighted += [(ONE, theory.additive(events[place], [pieces[place], shared])), (ONE, theory.nonnegative(shared))]
    bound = theory.deduce(Relation(calculation.start, "≤", sum_of(*map(P, events))), weighted)
    telling.steps += calculation.reach(bound, "a part is at most its whole").steps
    return bound


def _by_the_union_bound(claim: Relation, event: Event, telling: Telling) -> Fact:
    """That some events all happen is the complement of a union."""
    theory, is_union = telling.theory, isinstance(event, Disjunction)
    bound = _union_bound(telling, event.parts if is_union else [opposite(part) for part in event.parts])
    if bound.statement == claim:
        return bound
    complements = [rules.complement.cite(theory, each).fact for each in (event, *event.parts) if not is_union]
    fact = deduce_from(theory, claim, [(ONE, bound)], complements)
    telling.steps.append(step(fact, "rearrange" if is_union else "De Morgan, complement; rearrange"))
    return fact


def _without_a_sure_event(claim: Relation, event: Event, sure: Event, telling: Telling) -> Fact:
    """An event of probability 1 takes nothing from the others."""
    theory, known = telling.theory, telling.known
    rest = all_of(*(part for part in conjuncts(event) if part != sure))
    telling.reach(P(opposite(sure)))
    lost = Calculation(theory, P(opposite(sure) & rest))
    part_of_nothing(known, lost.start, P(opposite(sure))).tell(lost)
    cited = rules.difference.cite(theory, event, lost.start.event)
    whole = Calculation(theory, P(event)).to(P(rest) - lost.start, cited.why, [cited.fact])
    whole.to(P(rest), "substitute", [lost.fact])
    fact = deduce_from(theory, claim, (), [whole.fact, known[P(sure)]])
    telling.steps += [*lost.steps, *whole.steps]
    if claim != whole.fact.statement:
        telling.steps.append(step(fact, ("given ", known[P(sure)].statement), whole.fact))
    return fact
