"""Bayes tables: hypothesis, prior, likelihood, product, posterior. The core checks the arithmetic of every row."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import sympy
from gmpy2 import mpq
from sympy import Expr

from symbayes.core.parameters import summands_over
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.finite import Finite
from symbayes.inference.values import Undetermined, Value
from symbayes.proofs import rules
from symbayes.proofs.calculation import Stuck
from symbayes.proofs.rounding import in_style
from symbayes.proofs.solution import Phrase, Tabulation
from symbayes.proofs.updating.remarks import observes_a_continuum
from symbayes.proofs.updating.steps import MOST_TERMS_TO_CHECK, TrialSteps
from symbayes.terms.conversion import as_term
from symbayes.terms.events import SURE, Comparison, Event, all_of
from symbayes.terms.expressions import ONE, Over, Times, sum_of
from symbayes.terms.expressions import Probability as P
from symbayes.terms.givens import Relation
from symbayes.terms.numbers import rounded
from symbayes.terms.priors import at, decided
from symbayes.terms.trials import DATA, Summary

_MOST_ROUNDS = 5
_MOST_HYPOTHESES_IN_ROUNDS = 12
_DIGITS_IN_A_TABLE = 3
_HEADS: tuple[Phrase, ...] = (("hypothesis",), ("prior",), ("likelihood",), ("product",), ("posterior",))

Row = tuple[Phrase, ...]


class _Hypothesis(NamedTuple):
    whole: Event
    world: Event
    """What it says of events."""
    values: dict[Expr, Expr]
    """What it says of parameters."""


class _Rows(Sequence[Row]):
    """Each is written when it is looked at, since a page shows few of a million."""

    def __init__(self, size: int, row: Callable[[int], Row]) -> None:
        self._places, self._row = range(size), row

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        chosen = self._places[place]
        return list(map(self._row, chosen)) if isinstance(chosen, range) else self._row(chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def bayes_tables(teller: TrialSteps, asked: Expr, in_rounds: bool) -> tuple[Tabulation, ...]:
    tables = tuple(_rounds(teller)) if in_rounds else ()
    rows = teller.inference.result(asked).rows
    if rows is None:
        return tables
    is_drawn = asked.symbol in teller.experiment.observables
    if tables and asked.given == DATA and len(rows) == len(tables[-1].rows) and not is_drawn:
        return tables  # the last round shows it
    return (*tables, _distribution(teller, asked))


def _hypotheses(teller: TrialSteps) -> list[_Hypothesis]:
    """There are none unless they are few."""
    space, worlds = teller.space, teller.inference.worlds(SURE)
    if isinstance(space, Continuum):
        return []
    if not 1 < len(worlds) * (space.size if space else 1) <= _MOST_HYPOTHESES_IN_ROUNDS:
        return []
    points = [space.at(point) for point in range(space.size)] if space else [{}]
    written = {symbol: teller.concluding.all_written([point[symbol] for point in points]) for symbol in points[0]}
    return [
        _Hypothesis(all_of(world, *(Comparison(symbol, "=", written[symbol][place]) for symbol in point)), world, point)
        for world in worlds
        for place, point in enumerate(points)
    ]


def _rounds(teller: TrialSteps) -> Iterator[Tabulation]:
    """Each posterior is the next prior. That this gives what one step gives is a rule, and is checked here too."""
    inference, experiment = teller.inference, teller.experiment
    hypotheses = _hypotheses(teller) if 0 < experiment.tally.total() <= _MOST_ROUNDS else []
    beliefs = [inference.result(P(each.whole)).value for each in hypotheses]
    if not hypotheses or not all(belief is not None and belief.is_Rational for belief in beliefs):
        return
    if inference.result(P(DATA)).value in (None, 0):
        return
    results = [event for times, event in experiment.results for _ in range(times)]
    tables = []
    for number, result in enumerate(results, 1):
        chances = [_chance(teller, result, each) for each in hypotheses]
        if any(chance is None and belief != 0 for chance, belief in zip(chances, beliefs, strict=True)):
            return
        caption: Phrase = (f"Round {number}: " if len(results) > 1 else "Observed: ", result)
        table, beliefs = _table(teller, caption, [each.whole for each in hypotheses], beliefs, chances)
        tables.append(table)
    rules.proof_of(rules.updating, 0, False)
    for each, belief in zip(hypotheses, beliefs, strict=True):
        teller.theory.deduce(Relation(as_term(belief), "=", as_term(inference.result(P(each.whole, DATA)).value)))
    yield from tables


def _chance(teller: TrialSteps, result: Event, hypothesis: _Hypothesis) -> Expr | None:
    """None unless it is rational. Under an event that is ruled out from the start, it has no value."""
    with suppress(ZeroDivisionError, Undetermined):
        formula = as_term(teller.inference.chance_of_result(result, hypothesis.world))
        chance = decided(at(formula, {symbol: as_term(value) for symbol, value in hypothesis.values.items()})).doit()
        return chance if chance.is_Rational else None
    return None


def _table(
    teller: TrialSteps, caption: Phrase, events: Sequence[Event], priors: list[Expr], chances: list[Expr | None]
) -> tuple[Tabulation, list[Expr]]:
    known = [sympy.S.Zero if chance is None else chance for chance in chances]
    products = [prior * chance for prior, chance in zip(priors, known, strict=True)]
    evidence = sympy.Add(*products)
    posteriors = [each / evidence for each in products]
    write = teller.concluding.all_written
    *shown_products, total = write([*products, evidence])
    teller.theory.deduce(Relation(sum_of(*shown_products), "=", total))
    rows = []
    cell = partial(_cell, teller, is_probability=not observes_a_continuum(teller.experiment))
    cells = zip(write(priors), write(known), shown_products, write(posteriors), strict=True)
    for event, stated, (prior, chance, product, posterior) in zip(events, chances, cells, strict=True):
        teller.theory.deduce(Relation(Times(prior, chance), "=", product))
        teller.theory.deduce(Relation(Over(product, total), "=", posterior))
        rows.append(((event,), cell(prior), () if stated is None else cell(chance), cell(product), cell(posterior)))
    return Tabulation(caption, _HEADS, rows, (("total",), cell(ONE), (), cell(total), cell(ONE)), place=0), posteriors


def _cell(teller: TrialSteps, term: Expr, is_probability: bool = True) -> Phrase:
    """Where the style asks for decimals or percentages, a table has nothing else."""
    style = teller.known.style
    if style.numbers in (None, "fractions") or term.free_symbols:
        return (term,)
    number = in_style(term.doit(), replace(style, digits=style.digits or _DIGITS_IN_A_TABLE), is_probability)
    return (number,) if number.doit() == term.doit() else ("≈ ", number)


def _distribution(teller: TrialSteps, asked: Summary) -> Tabulation:
    found, write = teller.inference.result(asked).rows, teller.concluding.written
    assert found is not None
    values, shares = list(found), list(found.values())
    is_a_parameter, is_exact = asked.symbol in teller.experiment.parameters, all(each.is_Rational for each in shares)
    if is_a_parameter and is_exact:
        _check_against_the_sum(teller, asked, shares)
    has_symbols = not is_exact and any(
        getattr(each, "free_symbols", None) for each in teller.inference.summaries.weights(asked)[1]
    )
    sizes = [] if has_symbols else [size for _, size in teller.inference.summaries.in_numbers(asked)[0]]
    whole, digits = sum(sizes), teller.known.style.digits or _DIGITS_IN_A_TABLE

    def row(place: int) -> Row:
        value, share = values[place], shares[place]
        event = value if isinstance(value, Event) else Comparison(asked.symbol, "=", write(value))
        if share.is_Rational or has_symbols:
            return (event,), _cell(teller, write(share))
        return (event,), ("≈ ", _cell(teller, rounded(mpq(sizes[place]) / whole, digits))[-1])

    caption, *heads = _titles(teller, asked)
    likeliest = frozenset([sizes.index(max(sizes))] if sizes else [])
    return Tabulation(caption, tuple(heads), _Rows(len(values), row), (("total",), _cell(teller, ONE)), likeliest)


def _titles(teller: TrialSteps, asked: Summary) -> tuple[Phrase, Phrase, Phrase]:
    """The caption, and the heads of the two columns."""
    if asked.symbol in teller.experiment.observables:
        return ("The next trial",), ("result",), ("probability",)
    if not asked.is_conditional:
        return ("The prior",), ("hypothesis",), ("prior",)
    return ("Likelihood times prior, divided by ", P(asked.given)), ("hypothesis",), ("posterior",)


def _check_against_the_sum(teller: TrialSteps, asked: Summary, shares: Sequence[Expr]) -> None:
    """Each share is its hypothesis's term of the sum that the core added up, over that sum."""
    space, theory = teller.space, teller.theory
    assert isinstance(space, Finite)
    if space.size > MOST_TERMS_TO_CHECK or not teller.inference.mass(asked.given).is_Rational:
        return
    where, rest = teller.split(asked.given)

    def number(term: Expr) -> Value:
        return theory.algebra.value(term).get((), 0)

    terms, _ = summands_over(teller.experiment, teller.likelihoods.formula(rest).statement.right, where)
    by_value: dict[Expr, Value] = {}
    for point, term in terms:
        by_value[point[asked.symbol]] = by_value.get(point[asked.symbol], 0) + number(term)
    whole = sum(by_value.values())
    for part, share in zip(by_value.values(), shares, strict=True):
        if part.numerator * whole.denominator * share.q != share.p * whole.numerator * part.denominator:
            raise Stuck("the table is not the terms of the sum")
