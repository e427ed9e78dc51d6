"""The verdict on a claim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from math import prod

import sympy
from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.core.logic import Logic
from symbayes.inference.engine import Inference
from symbayes.inference.values import is_zero
from symbayes.proofs.arithmetic import unsigned, with_every_digit
from symbayes.proofs.solution import Verdict
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import SURE, all_of, any_of
from symbayes.terms.expressions import ONE, ZERO, Call, Minus, Number, Plus, Probability, product_of
from symbayes.terms.givens import HOLDS, Chain, Claim, Independent, Partition, Relation, terms_in
from symbayes.terms.numbers import close_rational, last_place, significant_digits, sympy_number

_MOST_EQUATIONS = 5000
_WORST_FIRST: tuple[Verdict, ...] = ("wrong", "near", "undefined", "unknown", "undetermined", "rounded", "holds")


def relations_in(claim: Claim, logic: Logic) -> Iterator[Relation]:
    """The equations and inequalities that a claim comes down to."""
    if isinstance(claim, Relation):
        yield claim
    elif isinstance(claim, Chain):
        yield from claim.links
    elif isinstance(claim, Independent):
        options = [(*logic.cases(member)[:-1], SURE) for member in claim.members]
        if prod(map(len, options)) > _MOST_EQUATIONS:
            raise TooLargeError("the claim stands for too many equations")
        sets = sorted(([case for case in cases if case != SURE] for cases in product(*options)), key=len)
        for given, some in product(claim.conditions or (SURE,), (some for some in sets if len(some) > 1)):
            yield Relation(
                Probability(all_of(*some), given), "=", product_of(*(Probability(each, given) for each in some))
            )
    else:
        yield from (Relation(Probability(all_of(*pair)), "=", ZERO) for pair in combinations(claim.events, 2))
        if isinstance(claim, Partition):
            yield Relation(Probability(any_of(*claim.events)), "=", ONE)
            share = ONE / len(claim.events)
            yield from (Relation(Probability(event), "=", share) for event in claim.events if claim.equally_likely)


def as_exact(relation: Relation) -> Relation:
    """`=` and `≈` are judged alike."""
    return replace(relation, sign="=") if relation.sign == "≈" else relation


def relations_to_prove(claim: Claim, logic: Logic) -> Iterator[Relation]:
    for relation in relations_in(claim, logic):
        yield from _one_by_one(as_exact(relation))


def _one_by_one(relation: Relation) -> Iterator[Relation]:
    """To be below a minimum is to be below each of its parts, and likewise above a maximum or an absolute value."""
    if relation.sign in "<≤>≥":
        smaller, greater = ("left", "right") if relation.sign in "<≤" else ("right", "left")
        for side, functions in ((smaller, ("max", "abs")), (greater, ("min",))):
            term = getattr(relation, side)
            if isinstance(term, Call) and term.function in functions:
                for part in (term.args[0], Minus(term.args[0])) if term.function == "abs" else term.args:
                    yield from _one_by_one(replace(relation, **{side: part}))
                return
    yield relation


def judge(inference: Inference, claim: Claim) -> tuple[Verdict, Relation | None]:
    """The verdict, and the relation that decided it, turned so that what is claimed about stands on the left."""
    theory = inference.theory
    if isinstance(claim, Independent) and _is_declared(inference, claim) and len(claim.members) > 2:
        return "holds", None
    try:
        relations = [_turned(relation) for relation in relations_in(claim, theory.logic)]
        verdicts = [_judge_relation(inference, relation) for relation in relations]
        undetermined = (each for each, verdict in zip(relations, verdicts, strict=True) if verdict == "undetermined")
        open_ones = [relation for relation in undetermined if not _may_be_rounded(relation)]
        verdict: Verdict = next((each for each in _WORST_FIRST if each in verdicts), "holds")
        if verdict == "undetermined" and len(open_ones) > 1 and inference.point(open_ones) is None:
            return "wrong", None  # each is possible, but not all of them together
    except TooLargeError:
        return "unknown", None
    return verdict, relations[verdicts.index(verdict)] if relations else None


def _is_declared(inference: Inference, claim: Independent) -> bool:
    schemas = inference.theory.independences
    return all(
        any(schema.condition == given and set(claim.members) <= set(schema.members) for schema in schemas)
        for given in claim.conditions or (SURE,)
    )


def _turned(relation: Relation) -> Relation:
    left, right = terms_in(relation)
    if (is_numeric(left) and not is_numeric(right)) or (_digits(left) is not None and _digits(right) is None):
        relation = relation.mirrored
    return as_exact(relation)


def _digits(term: Expr) -> Number | None:
    """The number, if the term is one that could be a rounding: not a fraction, a bare 0 or 1, or all zeros."""
    number = unsigned(term)
    return number if isinstance(number, Number) and number != ONE and significant_digits(number) else None


def _may_be_rounded(relation: Relation) -> bool:
    return relation.sign == "=" and _digits(relation.right) is not None


def judge_number(value: Expr, claimed: Expr) -> Verdict:
    """The verdict on a number as written, for a known value."""
    if value.is_Float:
        return _judge_by_digits(value, claimed)
    if is_zero(value - claimed.doit()):
        return "holds"
    if (digits := _digits(claimed)) is None:
        return "wrong"
    units_off = abs(close_rational(value - claimed.doit())) / last_place(digits)
    if 2 * units_off <= 1:
        return "rounded"
    return "near" if 2 * units_off <= 3 and significant_digits(digits) >= 2 else "wrong"


def _judge_by_digits(value: Expr, claimed: Expr) -> Verdict:
    """A numeric value is itself rounded, so a verdict has to be right for every number that rounds to it."""
    middle, half = with_every_digit(value).doit(), sympy_number(last_place(with_every_digit(abs(value))) / 2)
    possible = [middle - half, middle + half]
    if abs(close_rational(middle - claimed.doit())) <= close_rational(half):
        possible.append(claimed.doit())
    verdicts = {judge_number(each, claimed) for each in possible}
    if verdicts == {"holds", "rounded"}:
        return "rounded"
    return verdicts.pop() if len(verdicts) == 1 else "unknown"


def holds_with_gap(relation: Relation, gap: Expr) -> bool:
    """Whether the relation holds when its left side less its right is this number."""
    return bool(HOLDS[relation.sign](0 if is_zero(gap) else sympy.sign(gap), 0))


def _is_beyond_values(inference: Inference, relation: Relation) -> bool:
    """Between two open quantities, a point on either side of the claim is far quicker to find than their range."""
    sides = terms_in(relation)
    if any(map(is_numeric, sides)) or any(map(inference.is_about_trials, sides)):
        return False
    return not inference.is_forward(relation.gap) and inference.exact_value(relation.gap) is None


def _judge_relation(inference: Inference, relation: Relation) -> Verdict:
    left, right = terms_in(relation)
    is_against_a_number = is_numeric(right) and relation.sign == "="
    subject = left if is_against_a_number else Plus(left, Minus(right))
    if _is_beyond_values(inference, relation):
        value, is_defined = None, inference.point(defined=[subject]) is not None
    else:
        value, is_defined = inference.result(subject).value, inference.result(subject).status != "undefined"
    if not is_defined:
        return "undefined"
    if value is not None and value.is_number:
        if is_against_a_number:
            return judge_number(value, right)
        return "holds" if holds_with_gap(relation, value) else "wrong"
    if inference.point([relation.denied]) is None:
        return "holds"
    allowed = [relation]
    if relation.sign == "=" and (digits := _digits(right)) is not None:
        half = as_term(last_place(digits) / 2)
        allowed = [Relation(left, "≥", Plus(right, Minus(half))), Relation(left, "≤", Plus(right, half))]
    return "wrong" if inference.point(allowed) is None else "undetermined"
