"""The conditions of a result: discharging those that an answer may not assume, and stating the rest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import sympy
from sympy import Dummy, Expr

from symbayes.core.conditions import as_relation, divisors
from symbayes.core.theory import Fact
from symbayes.inference.budget import OutOfTime
from symbayes.inference.engine import Inference
from symbayes.proofs.calculation import Stuck, by_unknown
from symbayes.proofs.telling import Telling
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError, TooLargeError
from symbayes.terms.expressions import measures
from symbayes.terms.givens import Relation
from symbayes.terms.premises import natural_order


def settled(fact: Fact, telling: Telling, asked: Sequence[Expr]) -> Fact:
    """The fact on no condition but that what was asked is defined. A formula may keep conditions on its symbols."""
    theory = telling.theory
    supposed = [theory.suppose_defined(term) for term in asked]
    allowed = {key for each in supposed for key in each.conditions}

    def extra() -> list[Expr]:
        return [term for key, term in fact.conditions.items() if key not in allowed]

    if extra():
        fact = theory.discharge(by_values(fact, telling, extra()), supposed)
    if extra():
        fact = theory.discharge(fact, [*_factorised(telling, asked), *supposed])
    for term in extra():
        if measures(term) or any(isinstance(symbol, Dummy) for symbol in term.free_symbols):
            raise Stuck(f"nothing shows that {term} is not zero")
    return fact


def by_values(fact: Fact, telling: Telling, conditions: Iterable[Expr]) -> Fact:
    """The fact without those of the conditions that the givens' values meet. These steps are checked, not printed."""
    aside = Telling(telling.known.branch(), telling.inference)
    conditions = list(conditions)
    for measure in (measure for term in conditions for measure in measures(term)):
        with suppress(Stuck):
            aside.reach(measure)
    values = [value for term in conditions for value in aside.values_in(term)]
    values += [inner for value in values for inner in aside.values_in(value.statement.right)]
    numbers = (value for value in values if not value.conditions)
    return fact.theory.discharge(fact, list(by_unknown(fact.theory, numbers).values()))


def _factorised(telling: Telling, asked: Sequence[Expr]) -> Iterator[Fact]:
    """That no factor of a divisor of the question is zero."""
    for divisor in (divisor for term in asked for divisor in divisors(term)):
        with suppress(DerivationError):
            aside = Telling(telling.known.branch(), telling.inference)
            aside.substitute(calculation := aside.calculate(divisor))
            if calculation.term.free_symbols:
                yield aside.theory.nonzero(
                    calculation.to(as_term(sympy.factor(calculation.term.doit())), "factor").fact
                )


def worth_stating(fact: Fact, inference: Inference) -> tuple[Relation, ...]:
    """The conditions that the givens don't settle by themselves."""

    def is_settled(term: Expr) -> bool:
        value = inference.result(term).value if inference.is_forward(term) else None
        if value is not None and value.is_number:
            return bool(value != 0)
        with suppress(TooLargeError, OutOfTime):
            return inference.point([as_relation(term).denied]) is None
        return False

    return as_relations(term for term in fact.conditions.values() if not is_settled(term))


def require_possible(fact: Fact, inference: Inference) -> None:
    """Conditions that can't hold would prove anything."""
    conditions = as_relations(fact.conditions.values())
    values = (inference.result(each.left).value if inference.is_forward(each.left) else None for each in conditions)
    plainly = all(value is not None and value != 0 for value in values) and all(each.sign != "≥" for each in conditions)
    if not plainly and inference.point(conditions) is None:
        alone = [each for each in conditions if inference.point([each]) is None]
        needs = " and ".join(map(str, alone[:1] or conditions))
        raise DerivationError(f"{fact.statement} needs {needs}, which can't hold")


def as_relations(nonzero: Iterable[Expr]) -> tuple[Relation, ...]:
    return tuple(map(as_relation, sorted(nonzero, key=lambda term: natural_order(str(term)))))
