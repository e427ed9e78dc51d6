"""Bayes' rule in odds: the prior odds, times the likelihood ratio."""

from contextlib import suppress
from dataclasses import replace

from sympy import Expr

from symbayes.core.theory import Fact
from symbayes.proofs import rules
from symbayes.proofs.calculation import Calculation
from symbayes.proofs.methods.scenario import require_looking_back
from symbayes.proofs.moves.converting import from_equations
from symbayes.proofs.moves.goal import Goal
from symbayes.proofs.phrasing import other_way
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Inset, Unfit
from symbayes.proofs.telling import Telling
from symbayes.terms.errors import DerivationError
from symbayes.terms.events import Event, opposite
from symbayes.terms.expressions import ONE, Odds, Over, Times
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation


def tell(planner: Planner, telling: Telling, asked: Expr) -> tuple[Calculation, list[Inset]]:
    if not isinstance(asked, P | Odds) or not asked.is_conditional:
        raise Unfit("it updates one hypothesis on some evidence, and ", asked, " is not a question of that form")
    require_looking_back(planner, asked)
    sought, evidence = asked.event, asked.given
    rival = other_way(planner.theory.logic, sought)
    ratio = Over(P(evidence, sought), P(evidence, rival))
    for name, term in (("prior odds", Odds(sought)), ("likelihood ratio", ratio)):
        if not planner.inference.has_one_value(term):
            raise Unfit(f"it needs the {name}, ", term, ", for which the givens fix no finite value")

    are_fixed = all(map(planner.inference.has_one_value, ratio.args))
    needs = [] if Odds(sought) in telling.known else [P(sought), P(rival)]
    for need in (*needs, *(ratio.args if are_fixed else ())):
        if need not in telling.known:
            planner.reach(telling, need)
    prior = _prior_odds(telling, sought, rival)
    factor = _named(telling, telling.start(ratio), "likelihood ratio") if are_fixed else _stated(telling, ratio)
    stays_possible = _rival_stays_possible(telling, sought, evidence)
    posterior = _posterior_odds(telling, asked, prior, factor, stays_possible)
    if isinstance(asked, Odds):
        return posterior, []
    telling.evaluate(posterior)
    telling.steps += posterior.steps
    telling.known.learn(posterior.fact)
    return telling.start(asked).reach(_from_odds(telling, asked, stays_possible), "from odds"), []


def _rival_stays_possible(telling: Telling, sought: Event, evidence: Event) -> Fact:
    """Without this the posterior odds have no value. It holds where the rival's prior and likelihood are not 0."""
    theory, known, rival = telling.theory, telling.known, opposite(sought)

    def nonzero(equation: Fact) -> Fact:
        return theory.nonzero(theory.deduce(equation.statement.mirrored, [(-ONE, equation)]))

    values = [nonzero(known[each]) for each in (P(evidence, rival), P(rival)) if each in known]
    return theory.discharge(nonzero(rules.bayes.cite(theory, rival, evidence).fact), values)


def _from_odds(telling: Telling, asked: Expr, stays_possible: Fact) -> Fact:
    theory, sought, evidence = telling.theory, asked.event, asked.given
    odds, against = Odds(sought, evidence), P(opposite(sought), evidence)
    complement = rules.complement.cite(theory, sought, given=evidence).fact
    # 1 + the odds is the reciprocal of the rival's probability, so it can be divided by.
    weighted = [(-ONE, theory.odds(sought, evidence)), (-ONE / against, complement)]
    reciprocal = theory.deduce(Relation(ONE / against, "=", ONE + odds), weighted)
    next(from_equations(Goal(telling.known, asked))).tell(converted := telling.start(asked))
    return theory.discharge(theory.discharge(converted.fact, [theory.nonzero(reciprocal)]), [stays_possible])


def _prior_odds(telling: Telling, sought: Event, rival: Event) -> Fact:
    if Odds(sought) in telling.known:
        return telling.known[Odds(sought)]
    calculation = telling.start(Odds(sought))
    return _named(telling, calculation.to(Over(P(sought), P(rival)), "", [telling.theory.odds(sought)]), "prior odds")


def _stated(telling: Telling, ratio: Expr) -> Fact:
    """A ratio that is given as a whole, though neither likelihood is."""
    for equation in telling.known.equations:
        with suppress(DerivationError):
            return telling.theory.deduce(Relation(ratio, "=", equation.right), [(ONE, telling.theory.given(equation))])
    raise Unfit("it needs ", ratio, " to be given, or else each of the two")


def _named(telling: Telling, calculation: Calculation, name: str) -> Fact:
    """Tells a side calculation, with the name of what it finds as its reason."""
    telling.evaluate(calculation)
    calculation.steps[0] = replace(calculation.steps[0], why=(name,))
    telling.steps += calculation.in_brief(told=1)
    return calculation.fact


def _posterior_odds(telling: Telling, asked: Expr, prior: Fact, factor: Fact, stays_possible: Fact) -> Calculation:
    def product(odds: Expr, ratio: Expr) -> Expr:
        return Times(ratio, odds) if telling.known.style.order == "likelihood" else Times(odds, ratio)

    theory, odds, ratio = telling.theory, prior.statement, factor.statement
    rule = rules.bayes_odds.cite(theory, asked.event, asked.given)
    calculation = telling.start(Odds(asked.event, asked.given))
    calculation.to(product(odds.left, ratio.left), rule.why, [rule.fact])
    # The ratio is no single unknown that could be replaced, so its value comes in by a weighted sum.
    claim = Relation(calculation.start, "=", product(odds.right, ratio.right))
    weighted = [(ONE, calculation.fact), (odds.left, factor), *[(ratio.right, prior)] * (ratio.right.doit() != 0)]
    return calculation.reach(theory.discharge(theory.deduce(claim, weighted), [stays_possible]), "substitute")
