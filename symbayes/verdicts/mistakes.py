"""The known wrong methods. Each is a formula, which the problem's own givens turn into the number it would give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.inference.values import is_zero
from symbayes.proofs.phrasing import fellow_cases, other_way
from symbayes.proofs.solution import Mistake, Phrase
from symbayes.terms.events import SURE, Disjunction, Event, conjuncts, opposite
from symbayes.terms.expressions import ONE, Over, Plus, Times, measures, sum_of
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation
from symbayes.terms.numbers import close_rational, decimal_term, last_place, round_half_up, rounded
from symbayes.verdicts.claims import judge_number

Slip = tuple[Expr, Phrase]
"""What the method computes, and how to explain it."""

EARLY_ROUNDING = "early rounding"
"""The right method, which is meant to come out close, and so is unlike the other mistakes."""
_MOST_CAUSES = 12


@dataclass(frozen=True)
class Asked:
    """A question as the wrong methods see it: P(event | given)."""

    inference: Inference
    term: Expr
    event: Event
    given: Event

    @property
    def rival(self) -> Event:
        return other_way(self.inference.theory.logic, self.event)

    def cases_of(self, event: Event) -> Sequence[Event]:
        """The event's fellow hypotheses, with itself."""
        cases = fellow_cases(self.inference.theory.logic, event)
        return cases if 0 < len(cases) <= _MOST_CAUSES else (event, opposite(event))

    @property
    def causes(self) -> Sequence[Event]:
        """The hypotheses under which the givens state the event's probability, if they do."""
        logic = self.inference.theory.logic
        regions = logic.region(self.event), logic.region(~self.event)
        for given in self.inference.theory.active:
            stated = given.left if isinstance(given, Relation) else None
            if isinstance(stated, P) and stated.is_conditional and logic.region(stated.event) in regions:
                return self.cases_of(stated.given)
        return ()


Method = Callable[[Asked], Iterator[Slip]]
METHODS: dict[str, Method] = {}


def _method(name: str) -> Callable[[Method], Method]:
    return lambda method: METHODS.setdefault(name, method)


@_method("swapped conditional")
def _swapped(q: Asked) -> Iterator[Slip]:
    if q.given != SURE:
        yield P(q.given, q.event), ("That is ", P(q.given, q.event), ", with the event and the condition swapped.")


@_method("base rate ignored")
def _base_rate(q: Asked) -> Iterator[Slip]:
    if q.given != SURE:
        term = Over(P(q.given, q.event), sum_of(*(P(q.given, case) for case in q.cases_of(q.event))))
        yield term, ("That is ", term, ", which leaves out the prior ", P(q.event), ".")
    elif q.causes:
        total = sum_of(*(P(q.event, cause) for cause in q.causes))
        for term in (Over(total, len(q.causes)), total):
            yield term, ("That is ", term, ", but each likelihood has to be weighted by its prior.")


@_method("joint for conditional")
def _joint(q: Asked) -> Iterator[Slip]:
    if q.given != SURE:
        yield P(q.event & q.given), ("That is ", P(q.event & q.given), ", not yet divided by ", P(q.given), ".")


@_method("conditional for joint")
def _conditional(q: Asked) -> Iterator[Slip]:
    parts = conjuncts(q.event)
    for first, second in (parts, parts[::-1]) if len(parts) == 2 and q.given == SURE else ():
        yield P(first, second), ("That is ", P(first, second), ", not yet multiplied by ", P(second), ".")


@_method("wrong denominator")
def _denominator(q: Asked) -> Iterator[Slip]:
    if q.given != SURE:
        joint, likelihoods = P(q.event & q.given), [P(q.given, case) for case in q.cases_of(q.event)]
        for wrong in (P(q.rival & q.given), P(opposite(q.given)), sum_of(*likelihoods), *likelihoods):
            yield Over(joint, wrong), ("That divides ", joint, " by ", wrong, " instead of ", P(q.given), ".")
        upside_down = Over(P(q.given, q.event) * P(q.given), P(q.event))
        yield upside_down, ("That is ", upside_down, ", with the prior and the evidence in each other's place.")


def _with_false_alarms(q: Asked, rate: Callable[[Event, Event, Event], Expr]) -> Iterator[Slip]:
    """Bayes' rule or total probability, with something else in the place of P(effect | rival)."""
    if q.given != SURE:
        cause, rival, effect = q.event, q.rival, q.given
    elif len(q.causes) == 2:
        (cause, rival), effect = q.causes, q.event
    else:
        return
    for kept, slipped in ((cause, rival), (rival, cause)):
        wrong = rate(effect, kept, slipped)
        paths = {kept: P(effect, kept) * P(kept), slipped: Times(wrong, P(slipped))}
        total = Plus(*paths.values())
        term = total if q.given == SURE else Over(paths[cause], total)
        yield term, ("That uses ", wrong, " where ", P(effect, slipped), " belongs.")


@_method("specificity for false-positive rate")
def _specificity(q: Asked) -> Iterator[Slip]:
    yield from _with_false_alarms(q, lambda effect, cause, rival: P(opposite(effect), rival))


@_method("complement of the condition")
def _condition(q: Asked) -> Iterator[Slip]:
    if q.given != SURE:
        term = ONE - P(q.event, opposite(q.given))
        yield term, ("That is ", term, ", but probabilities under different conditions need not add up to 1.")
    for term, words in _with_false_alarms(q, lambda effect, cause, rival: ONE - P(effect, cause)):
        yield term, (*words, " Probabilities under different conditions need not add up to 1.")


@_method("complement for the event")
def _complement(q: Asked) -> Iterator[Slip]:
    yield P(q.rival, q.given), ("That is ", P(q.rival, q.given), ", the probability of the opposite.")


@_method("independence assumed")
def _independence(q: Asked) -> Iterator[Slip]:
    parts, signs = conjuncts(q.event), conjuncts(q.given)
    terms = []
    if len(parts) > 1:
        terms.append(Times(*(P(part, q.given) for part in parts)))
    if isinstance(q.event, Disjunction):
        terms.append(ONE - Times(*(P(opposite(part), q.given) for part in q.event.events)))
    if signs:
        terms.append(P(q.event))
    if len(signs) > 1:
        path, *others = (Times(*(P(sign, case) for sign in signs), P(case)) for case in (q.event, q.rival))
        terms.append(Over(path, Plus(path, *others)))
    for term in terms:
        yield term, ("That is ", term, ", which takes an independence that the givens don't state.")


@_method("exclusiveness assumed")
def _exclusiveness(q: Asked) -> Iterator[Slip]:
    if isinstance(q.event, Disjunction):
        term = Plus(*(P(part, q.given) for part in q.event.events))
        yield term, ("That is ", term, ", which counts the overlap more than once.")


@_method("percent slip")
def _percent(q: Asked) -> Iterator[Slip]:
    yield q.term * 100, ("That is 100 times too large: it is the percentage without its % sign.",)
    yield q.term / 100, ("That is 100 times too small: a probability was read as a percentage.",)
    for factor in (10, 100) if q.given != SURE else ():
        prior = factor * P(q.event)
        path = P(q.given, q.event) * prior
        term = Over(path, Plus(path, P(q.given, q.rival) * (ONE - prior)))
        example = f"as when 0.5% is read as {factor / 200:g}"
        yield term, ("That takes the prior ", P(q.event), f" {factor} times too large, {example}.")


@_method(EARLY_ROUNDING)
def _early_rounding(q: Asked) -> Iterator[Slip]:
    parts = [P(q.event & q.given), P(q.given)]
    values = [q.inference.result(part).value for part in parts] if q.given != SURE else [None]
    if not all(value is not None and value.is_Rational and value for value in values):
        return
    by_digits = [[rounded(value, digits) for value in values] for digits in (3, 2)]
    by_places = [[_to_places(value, places) for value in values] for places in (4, 3, 2)]
    for top, bottom in (*by_places, *by_digits):
        term = Over(top, bottom)
        yield term, ("That is ", term, ", with ", parts[0], " and ", parts[1], " rounded before dividing.")


def _to_places(value: Expr, places: int) -> Expr:
    return decimal_term(round_half_up(close_rational(value), last_place(ONE) / 10**places), places)


def wrong_methods(inference: Inference, term: Expr, but: str | None = None) -> Iterator[tuple[Mistake, Expr]]:
    """Each wrong method that applies to the term, with the formula that it takes the term for."""
    if type(term) is not P:
        return
    asked = Asked(inference, term, term.event, term.given)
    for name, method in METHODS.items():
        for formula, explanation in method(asked) if name != but else ():
            yield Mistake(name, explanation, formula), formula


def wrong_answers(inference: Inference, term: Expr) -> Iterator[tuple[Mistake, Expr]]:
    """Each wrong method that the givens let one carry out, with the value that it gives if that is wrong."""
    for mistake, formula in wrong_methods(inference, term):
        value, right = inference.exact_value(formula), inference.result(term).value
        if value is not None and (right is None or not is_zero(value - right)):
            yield mistake, value


def mistakes_behind(inference: Inference, claim: Relation) -> tuple[Mistake, ...]:
    """The methods that give what is claimed. Those that give it exactly rule out those that only round to it."""
    found: dict[str, dict[str, Mistake]] = {"holds": {}, "rounded": {}}
    if claim.sign != "=":
        return ()
    if measures(claim.right):  # a formula is matched as a formula, which needs no values
        same = (each for each, formula in wrong_methods(inference, claim.left) if formula.doit() == claim.right.doit())
        return tuple({mistake.name: mistake for mistake in same}.values())
    for mistake, value in wrong_answers(inference, claim.left):
        if is_numeric(claim.right) and value.is_number:
            verdict = judge_number(value, claim.right)
        else:
            verdict = "holds" if is_zero(value - claim.right.doit()) else "wrong"
        found.get(verdict, {}).setdefault(mistake.name, mistake)
    return tuple((found["holds"] or found["rounded"]).values())
