"""Where the numbers of a problem hide a mistake: a wrong method comes out right, or two of them come out alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from sympy import Expr

from symbayes.inference.engine import Inference
from symbayes.inference.values import value_of
from symbayes.terms.errors import TooLargeError
from symbayes.terms.expressions import measures
from symbayes.terms.numbers import rational
from symbayes.verdicts.mistakes import EARLY_ROUNDING, wrong_methods

Method = tuple[str, int]
"""The name of a mistake, and which of its formulas is meant."""

_RIGHT: Method = ("", 0)
_USUAL_FORM = 1


class Coincidence(NamedTuple):
    question: int
    first: Method
    second: Method

    def __str__(self) -> str:
        if self.first == _RIGHT:
            return f"“{self.second[0]}” gives the right answer"
        return f"“{self.first[0]}” and “{self.second[0]}” give the same answer"


def coincidences(
    inference: Inference, term: Expr, question: int, matters: Callable[[Coincidence], bool]
) -> Iterator[Coincidence]:
    """Those that matter, with the right answer's first. `question` only labels them."""
    formulas = {_RIGHT: term}
    counted: Counter[str] = Counter()
    for mistake, formula in wrong_methods(inference, term, but=EARLY_ROUNDING):
        counted[mistake.name] += 1
        formulas[mistake.name, counted[mistake.name]] = formula
    if not counted:
        return
    quick_value = _quick_values(inference, formulas.values())
    by_value: dict[object, list[Method]] = defaultdict(list)
    for method, formula in formulas.items():
        with suppress(ZeroDivisionError):
            by_value[quick_value(formula)].append(method)
    for first, second in (pair for methods in by_value.values() for pair in combinations(methods, 2)):
        # Among all their rarer forms some two mistakes often agree, so only the usual forms are compared.
        coincidence = Coincidence(question, first, second)
        if (first == _RIGHT or first[1] == second[1] == _USUAL_FORM) and matters(coincidence):
            value = inference.exact_value(formulas[first])
            if value is not None and value == inference.exact_value(formulas[second]):
                yield coincidence


def _quick_values(inference: Inference, formulas: Collection[Expr]) -> Callable[[Expr], object]:
    """Equal formulas agree in any one distribution, and finding one is far cheaper than solving for each part."""
    parts = list(dict.fromkeys(part for formula in formulas for part in measures(formula)))
    if inference.forward is None and not any(map(inference.is_about_trials, parts)):
        with suppress(TooLargeError):
            point = inference.point(defined=parts)
            values = point.of_terms() if point else []
            if values and all(value.is_Rational for value in values):
                there = dict(zip(parts, map(rational, values), strict=True))
                return lambda formula: value_of(formula, there.__getitem__)
    return inference.exact_value
