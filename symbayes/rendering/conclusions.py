"""What a working comes to: its boxed result, and the sentences that say it."""

from collections.abc import Iterator
from typing import cast

from gmpy2 import mpq, mpz
from sympy import Expr, Rational

from symbayes.inference.result import Result
from symbayes.proofs.arithmetic import unsigned
from symbayes.proofs.solution import Counterexample, Phrase, Step, Verdict, Working, signs_in
from symbayes.rendering.abridging import (
    MOST_PARTS,
    abridged,
    abridged_list,
    abridged_phrase,
    ends,
    is_unwieldy,
    is_vast,
)
from symbayes.rendering.blocks import Block, Boxed, Gap, Grid, Paragraph
from symbayes.rendering.posteriors import is_posterior, numeric_note, posterior_blocks
from symbayes.rendering.wording import as_decimal, listed, sentence, subject, value_in_brief
from symbayes.terms.conversion import as_term
from symbayes.terms.events import Sign
from symbayes.terms.expressions import Number, Probability, measures
from symbayes.terms.givens import Chain, Check, Find, Prove, Relation, terms_in
from symbayes.terms.numbers import (
    LEAST_SIGNIFICANT_DIGITS,
    as_percent,
    significant_digits,
)
from symbayes.terms.printing import SKIPPED_EVENTS, SKIPPED_TERMS
from symbayes.terms.style import Style
from symbayes.terms.trials import Summary

VERDICTS: dict[Verdict, tuple[str, str]] = {
    "holds": ("Correct.", "The claim is exactly true."),
    "rounded": ("Correct as rounded.", "The claim is the exact value, rounded to the digits written."),
    "near": ("Nearly.", "The last digit is one away from the correctly rounded value."),
    "wrong": ("Wrong.", "The givens rule the claim out."),
    "undetermined": ("Undetermined.", "The givens allow the claim, but do not force it."),
    "proved": ("Proved.", "The claim holds."),
    "disproved": ("Disproved.", "The claim does not always hold."),
    "undefined": ("Undefined.", "The claim is neither true nor false, since a quantity in it has no value."),
    "unknown": ("Not decided.", "The claim was neither confirmed nor ruled out within the limits of time and size."),
}
_MOST_COMPARED_DIGITS = 20
_LEAST_PERCENTAGE = mpq(1, 10**6)


def conclusion(working: Working, style: Style | None = None) -> Iterator[Block]:
    style = style or Style()
    question, result = working.question, working.result
    quantity = _quantity(working)
    if result and is_posterior(quantity, result):
        yield from posterior_blocks(cast(Summary, quantity), result, style.digits)
        result = None
    exact = result.value if result and result.status in ("exact", "numeric") else None
    value = None if quantity is None or exact is None else _value_of(quantity, exact, working, style)

    if value and not isinstance(question, Check):
        yield Boxed(abridged(value))
    elif isinstance(question, Prove) and working.verdict == "proved":
        yield Boxed(abridged(question.claim))
    elif question is None and working.steps:
        yield Boxed(abridged(_outcome(working.steps[-1])))
    if working.conditions:
        conditions = ends([(abridged(condition),) for condition in working.conditions], ("…",))
        yield Paragraph(("provided that ", *listed(conditions), "."))

    if working.verdict:
        lead, meaning = VERDICTS[working.verdict]
        yield Paragraph((meaning,), lead)
    if value and exact is not None:
        yield from _value_in_words(abridged(value), exact, style, boxed=not isinstance(question, Check))
    elif result and quantity is not None:
        yield Paragraph(abridged_phrase(_no_one_value(abridged(quantity), result, bool(working.notes))))
    if working.counterexample:
        yield from _counterexample(working.counterexample)
    for mistake in working.mistakes:
        instead = None if mistake.formula is None else subject(mistake.formula)
        in_words = (" ", *sentence((*instead, "the answer to another question"))) if instead else ()
        yield Paragraph(abridged_phrase((*mistake.explanation, *in_words)), f"Possible mistake: {mistake.name}.")
    for note in filter(None, (*working.notes, working.excuse)):
        yield Paragraph(abridged_phrase(note))


def _quantity(working: Working) -> Expr | None:
    """The term that the result is about."""
    if isinstance(working.question, Find):
        return working.question.term
    if isinstance(working.question, Check):
        sides = terms_in(working.question)
        return next((side for side in sides if measures(side) or side.free_symbols), sides[0] if sides else None)
    return terms_in(working.steps[-1].statement)[0] if working.question is None and working.steps else None


def _outcome(step: Step) -> Relation | Chain:
    """Only a chain of equations says the same without its middle."""
    return step.outcome if set(signs_in(step.statement)[:-1]) <= {"="} else step.statement


def _value_of(quantity: Expr, value: Expr, working: Working, style: Style) -> Relation | Chain:
    """The quantity with its value as the last steps write it, then rounded unless that is a plain number."""
    endings = (_outcome(step) for step in working.steps[-2:])
    written = {end.sign: end.right for end in endings if isinstance(end, Relation) and end.left == quantity}
    if value.is_Float or is_vast(value):
        last = written.get("=", quantity)
        is_brief = abridged(last, MOST_PARTS) is last and not measures(last)
        exact = last if is_brief and not _is_plain_number(last) else quantity
    else:
        exact = written["="] if "=" in written else as_term(value)
    unwieldy = is_unwieldy(abridged(exact))
    is_final = _is_plain_number(exact) and not ("≈" in written and (style.digits or style.numbers))
    is_final |= style.numbers == "fractions" and bool(value.is_Rational) and isinstance(working.question, Find | None)
    if not value.is_number or (is_final and not unwieldy):
        return Relation(quantity, "=", exact)
    if isinstance(working.question, Check):
        # With fewer digits than the claim has, the reader could not compare the two.
        claimed = [significant_digits(side) for side in terms_in(working.question) if isinstance(side, Number)]
        near = as_decimal(value, min(max([LEAST_SIGNIFICANT_DIGITS, *claimed]), _MOST_COMPARED_DIGITS))
    else:
        is_rounded = "≈" in written and not value.is_Float  # the last step of a numeric value has all its digits
        near = written["≈"] if is_rounded else as_decimal(value, style.digits or LEAST_SIGNIFICANT_DIGITS)
    if style.numbers == "percent" and isinstance(quantity, Probability):
        near = _percentage(near)
    sign: Sign = "=" if value.is_Rational and near.doit() == value else "≈"
    if unwieldy or exact == quantity:
        return Relation(quantity, sign, near)
    return Chain((quantity, exact, near), ("=", sign))


def _is_plain_number(term: Expr) -> bool:
    return isinstance(unsigned(term), Number)


def _value_in_words(value: Relation | Chain, exact: Expr, style: Style, boxed: bool) -> Iterator[Block]:
    quantity, first, *_ = terms = terms_in(value)
    signs = signs_in(value)
    if opening := subject(quantity):
        as_share = isinstance(quantity, Probability) and style.numbers in (None, "percent")
        last = _percentage(terms[-1]) if as_share else terms[-1]
        aside = () if last == first else (", about " if signs[-1] == "≈" else ", or ", last)
        yield Paragraph(sentence((*opening, "about " if signs[0] == "≈" else "", first, *aside)))
    elif not boxed:
        yield Paragraph(("The givens make ", value, "."))
    if signs[0] == "≈" and isinstance(exact, Rational):
        digits = sum(len(mpz(abs(part)).digits()) for part in (exact.p, exact.q) if part != 1)
        yield Paragraph((f"The exact value has {digits:,} digits, and is in the JSON output.",))
    elif exact.is_Float:
        yield numeric_note(exact)
    elif signs[0] == "≈" and is_vast(exact):
        yield Paragraph(("The exact value is too long to print here, and is in the JSON output.",))


def _percentage(term: Expr) -> Expr:
    suits = type(term) is Number and _LEAST_PERCENTAGE <= term.value < 1 and not term.spelling.endswith("%")
    return as_percent(term) if suits else term


def _no_one_value(quantity: Expr, result: Result, cause_follows: bool) -> Phrase:
    if result.status == "undefined" and cause_follows:
        return (quantity, " is undefined.")
    if result.status == "undefined":
        return (quantity, " is undefined: in every case that the givens allow, it conditions on or divides by zero.")
    if result.status == "unknown":
        return ("The value of ", quantity, " was not found within the limits of time and size.")
    opening = subject(quantity) or (quantity, " is ")
    if result.status == "several":
        values = listed(ends([value_in_brief(value) for value in result.values], ("…",)), "or")
        return (f"The givens allow {len(result.values):,} values: ", *opening, *values, ".")
    low = _bound(result.low, "more than " if "low" in result.open else "at least ")
    high = _bound(result.high, "less than " if "high" in result.open else "at most ")
    if not low and not high:
        return ("The givens fix no one value, and set no bound on ", quantity, ".")
    bounds = listed((low, high)) if low and high else (*low, *high, f", with no {'upper' if low else 'lower'} bound")
    return ("The givens fix no one value: ", *opening, *bounds, ".")


def _bound(end: Expr | None, words: str) -> Phrase:
    return () if end is None or end.is_infinite else (words, *value_in_brief(end))


def _counterexample(example: Counterexample) -> Iterator[Block]:
    if example.regions:
        yield Paragraph(("The claim fails under this distribution.",), "Counterexample.")
        regions = (
            (SKIPPED_EVENTS, SKIPPED_TERMS) if isinstance(region, Gap) else (region[0], as_term(region[1]))
            for region in abridged_list(example.regions)
        )
        body = (((abridged(event),), (abridged(share),)) for event, share in regions)
        yield Grid(((("event",), ("probability",)), *body))
    if example.values:
        yield Paragraph(("Here ", *listed((abridged(value),) for value in example.values), "."))
