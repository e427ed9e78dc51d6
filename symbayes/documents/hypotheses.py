"""Sums over all hypotheses, of which a solution shows only the first terms and the last."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING

from gmpy2 import mpq
from sympy import Expr

from symbayes.documents.amounts import amount
from symbayes.documents.chains import Side
from symbayes.inference.values import Undetermined
from symbayes.reading.latex.readings import term_of
from symbayes.terms.errors import SymbayesError
from symbayes.terms.events import SURE
from symbayes.terms.expressions import Constant, Plus, Probability, rebuilt, subterms
from symbayes.terms.numbers import rational, sympy_number
from symbayes.terms.printing import SKIPPED_TERMS
from symbayes.terms.priors import is_continuous, prior_weight, values_of
from symbayes.terms.trials import DATA

if TYPE_CHECKING:
    from symbayes.inference.updating.engine import Updating

_MOST_FILLINGS = 16


class Sums:
    """`value_of` gives the number that a term stands for."""

    def __init__(self, updating: Updating, value_of: Callable[[Expr], Expr | None]) -> None:
        self._updating, self._value_of = updating, value_of

    def fillings(self, side: Side) -> Iterator[Expr]:
        """The side with a total for each dotted sum whose terms are seen to be a run of some column."""
        sums = _dotted_sums(term := with_dots(side))
        for totals in islice(product(*map(self._totals, sums)), _MOST_FILLINGS) if sums else ():
            yield rebuilt(term, dict(zip(sums, totals, strict=True)).get)

    def stray_term(self, side: Side, subject: Expr | None) -> Expr | None:
        """A term of a dotted sum that is not in the column which has the others. A 0 is in most columns."""
        for total in (each for each in _dotted_sums(with_dots(side)) if not self._totals(each)):
            shown = {part: self._number(part) for part in total.args if part != SKIPPED_TERMS}
            for column in map(set, self._columns) if None not in shown.values() else ():
                strays = [part for part, value in shown.items() if value not in column]
                if len(strays) == 1 and len(shown) > 2 and (all(shown.values()) or subject == Probability(DATA)):
                    return strays[0]
        return None

    def _totals(self, total: Expr) -> list[Expr]:
        dots = total.args.index(SKIPPED_TERMS)
        head, tail = (list(map(self._number, parts)) for parts in (total.args[:dots], total.args[dots + 1 :]))
        totals = []
        for column in self._columns if head and tail else ():
            starts, ends = _places(head, column), _places(tail, column)
            runs = {(start, end + len(tail)) for start in starts[:1] for end in (*ends[:1], *ends[-1:]) if start < end}
            totals += [Constant(sympy_number(sum(column[start:end], mpq(0)))) for start, end in sorted(runs)]
        return totals

    def _number(self, term: Expr) -> mpq | None:
        value = self._value_of(term)
        return rational(value) if value is not None and value.is_Rational else None

    @cached_property
    def _columns(self) -> list[list[mpq]]:
        """For each value in turn: its weight or its prior, that times its likelihood, and that times the value."""
        parameters = list(self._updating.experiment.parameters.values())
        if len(parameters) != 1 or is_continuous(parameter := parameters[0]):
            return []
        try:
            likelihood, values = self._updating.likelihood(SURE), values_of(parameter)
        except (Undetermined, SymbayesError):
            return []
        rows = []
        for place, value in enumerate(values):
            chance = likelihood.xreplace({parameter.symbol: value.doit()})
            size, weight = amount(value), amount(prior_weight(parameter, place, value))
            if size is None or weight is None or not chance.is_Rational:
                return []
            rows.append((size, weight, rational(chance)))
        whole = sum(weight for _, weight, _ in rows)
        return [
            [weight / scale * chance ** min(power, 1) * value ** max(power - 1, 0) for value, weight, chance in rows]
            for scale in dict.fromkeys([whole, 1])
            for power in range(4)
        ]


def with_dots(side: Side) -> Expr:
    """The side with a symbol for its dots."""
    with suppress(SymbayesError):
        tokens = (each.turned("word", SKIPPED_TERMS.name) if each.kind == "dots" else each for each in side.abridged)
        return term_of(list(tokens), side.letters)
    return SKIPPED_TERMS


def _dotted_sums(term: Expr) -> list[Expr]:
    return list({part: None for part in subterms(term) if isinstance(part, Plus) and SKIPPED_TERMS in part.args})


def _places(run: Sequence[mpq | None], column: list[mpq]) -> list[int]:
    return [place for place, value in enumerate(column) if value == run[0] and column[place : place + len(run)] == run]
