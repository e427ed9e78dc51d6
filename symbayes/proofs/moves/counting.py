"""The binomial formula, for how many happen of some events that are independent and equally likely."""

from collections.abc import Callable

from sympy import Expr

from symbayes.core.theory import Fact
from symbayes.proofs.calculation import Calculation
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.moves.goal import Move
from symbayes.terms.conversion import as_term
from symbayes.terms.events import Tally
from symbayes.terms.expressions import ONE, Call, Minus, Plus, Power, product_of, sum_of
from symbayes.terms.expressions import Probability as P

_FEWEST_EVENTS = 3
_MOST_TERMS = 50


def binomial_formula(known: Knowledge, goal: Expr, the_long_way: Callable[[], Fact]) -> Move | None:
    """The core knows nothing of counting, so it holds the formula against the value that it gets the long way."""
    if type(goal) is not P or not isinstance(tally := goal.event, Tally) or len(tally.events) < _FEWEST_EVENTS:
        return None
    chances, size = [P(event, goal.given) for event in tally.events], len(tally.events)
    if not all(each in known for each in chances) or len({known[each].statement.right.doit() for each in chances}) > 1:
        return None
    inside, outside = ([k for k in range(size + 1) if tally.allows(k) == wanted] for wanted in (True, False))
    counts = min(inside, outside, key=len)
    is_worth_it = set(counts) - {0, size} and len(counts) <= _MOST_TERMS  # all and none are plain products
    if not is_worth_it or not known.theory.declares_independent(tally.events, goal.given):
        return None

    def tell(calculation: Calculation) -> None:
        terms = [_term(chances[0], size, count) for count in counts]
        formula = sum_of(*terms) if counts is inside else Plus(ONE, *map(Minus, terms))
        why = "binomial formula" if counts is inside else "complement, binomial formula"
        calculation.to(formula, why, [the_long_way(), known[chances[0]]])

    return Move(chances[:1], tell)


def _term(chance: Expr, size: int, count: int) -> Expr:
    ways = [Call("binomial", as_term(size), as_term(count))] * (0 < count < size)
    powers = ((chance, count), (Plus(ONE, Minus(chance)), size - count))
    return product_of(*ways, *(base if times == 1 else Power(base, as_term(times)) for base, times in powers if times))
