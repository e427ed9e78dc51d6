"""A second value for a probability starts a new problem, unless it is plainly a result of this one said again."""

from sympy import Expr

from symbayes.documents import boundaries
from symbayes.documents.amounts import amount, meets, mistypings
from symbayes.documents.chains import Chain
from symbayes.documents.comparing import Outcome, compare
from symbayes.documents.corrections import plainly
from symbayes.documents.links import Ruling
from symbayes.documents.progress import FAR, NEAR, Progress
from symbayes.terms.expressions import Number, Probability
from symbayes.terms.numbers import significant_digits, sympy_number


def is_said_again(now: Progress, subject: Expr | None, written: Expr, outcome: Outcome) -> bool:
    """Whether a bare number is meant as the value that was worked out above."""
    at, value, stance = now.scene.worked_out_at[subject], outcome.value, now.stance
    if value is None or amount(written) in (0, 1) or now.is_listing_givens or now.chain.at - at > 4 * FAR:
        return False
    if boundaries.heads_a_problem(now.text[at : now.chain.at]) or stance.changes_the_data:
        return False
    if is_garbled(now, written, outcome):
        return True
    is_in_a_summary = any(_repeats_a_result(now, each) for each in (now.chain_before, *now.following[:1]))
    is_next = subject == now.last_subject and not now.is_far
    return (is_in_a_summary and not stance.supposes) or stance.restates or (is_next and outcome.verdict == "near")


def is_garbled(now: Progress, written: Expr, outcome: Outcome) -> bool:
    """Whether a long number is the right one mistyped, or the right one follows it in the prose."""
    value, end = outcome.value, now.chain.sides[-1].end
    if value is None:
        return False
    is_long = isinstance(written, Number) and significant_digits(written) > 2
    if is_long and any(meets(each, value) for each in mistypings(written)):
        return True
    told = boundaries.chances_in(now.text[end : min(end + NEAR, now.following_at)])
    return any(significant_digits(each) > 2 and meets(each, value) for each in told)


def _repeats_a_result(now: Progress, chain: object) -> bool:
    if not isinstance(chain, Chain) or not chain.stated:
        return False
    subject, value = now.term(chain.sides[0].term), now.term(chain.stated.term)
    if subject not in now.scene.worked_out_at or value is None:
        return False
    return compare(now.scene, subject, value, set()).agrees


def on_the_converse(subject: Expr | None, written: Expr, outcome: Outcome) -> Ruling | None:
    """The finding on numbers that come to a conditional probability the other way round, which they don't by chance."""
    if type(subject) is not Probability or not subject.is_conditional or outcome.value is None:
        return None
    converse = Probability(subject.given, subject.event)
    value = outcome.knowledge.value(converse)
    if value is None or (20 * value).denominator == 1 or amount(written) is None:
        return None
    if isinstance(written, Number) and significant_digits(written) < 3:
        return None
    if not meets(written, value):
        return None
    note = f"this is {plainly(converse)}, and not {plainly(subject)}"
    return Ruling("wrong", note, sympy_number(outcome.value), "swapped conditional")
