"""Working backwards: name what is missing, write the givens in terms of it, and solve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

import sympy
from sympy import Expr

from symbayes.core.theory import Fact
from symbayes.inference import shapes
from symbayes.inference.engine import Inference
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, Stuck, deduce_from, rewritten, step
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.phrasing import tidy
from symbayes.proofs.search import Search
from symbayes.proofs.simplifying import work_out
from symbayes.proofs.solution import Phrase
from symbayes.proofs.telling import Telling
from symbayes.terms.conversion import as_term
from symbayes.terms.expressions import ONE, Probability, measures, subterms
from symbayes.terms.givens import Relation, terms_in

_MOST_GIVENS = 16
_MOST_CANDIDATES = 6
_MOST_UNKNOWNS = 4
_MOST_IDLE_EQUATIONS = 2
_MOST_MOVES_AN_EQUATION = 4


def choices_of_unknowns(known: Knowledge, inference: Inference, asked: Expr) -> Iterator[list[Expr]]:
    """Sets of probabilities worth naming. An empty one means that only the problem's own symbols are missing."""
    if len(known.values) + len(known.equations) > _MOST_GIVENS:
        return
    logic, tables = known.logic, inference.tables
    if own_symbols(known):
        yield []

    def all_but_one(entries: Iterator[Expr]) -> list[Expr]:
        return [entry for entry in entries if entry not in known and known.is_possible(entry.given)][:-1]

    margins = [margin for choice in logic.choices for margin in all_but_one(map(Probability, choice.cases))]
    gaps = [
        gap
        for level in (sorted(tables.parents) if tables else ())
        for context in islice(tables.contexts(level) if tables else (), _MOST_GIVENS)
        for gap in all_but_one(
            Probability(case, shapes.world_event(logic, context)) for case in logic.choices[level].cases
        )
    ]
    related = [measure for equation in known.equations for measure in measures(equation.right)]
    stated = [fact.statement.left for fact in known.values.values() if type(fact.statement.left) is Probability]
    joints = [Probability(tidy(logic, each.event & each.given)) for each in stated if each.is_conditional]
    itself = [asked] if type(asked) is Probability and not asked.is_conditional else []
    singles = {known.key(each): each for each in (*itself, *related, *gaps, *margins, *joints) if each not in known}
    yield from ([single] for single in islice(singles.values(), _MOST_CANDIDATES))
    if known.theory.independences or known.theory.network.members:
        yield from (
            list(several)
            for several in dict.fromkeys((tuple(gaps), tuple(margins)))
            if 1 < len(several) <= _MOST_UNKNOWNS
        )


def own_symbols(known: Knowledge) -> list[Expr]:
    symbols = {symbol for given in known.theory.premises for side in terms_in(given) for symbol in side.free_symbols}
    return sorted(symbols, key=str)


def fresh_letters(telling: Telling, asked: Expr, how_many: int) -> list[str]:
    steps = (*telling.earlier, *telling.steps)
    in_steps = (symbol for each in steps for term in terms_in(each.statement) for symbol in term.free_symbols)
    taken = {symbol.name for symbol in (*own_symbols(telling.known), *asked.free_symbols, *in_steps)}
    letters = iter("xyz") if how_many <= 3 and not taken & set("xyz") else (f"x{number}" for number in count(1))
    return list(islice((letter for letter in letters if letter not in taken), how_many))


def solving(labels: Sequence[int]) -> Phrase:
    if len(labels) > 2 and len(labels) == labels[-1] - labels[0] + 1:
        return (f"solve ({labels[0]}) to ({labels[-1]})",)
    return ("solve " + (", " if len(labels) > 2 else " and ").join(f"({label})" for label in labels),)


class Unknowns:
    """With `may_vouch`, Z3 may solve equations that aren't linear."""

    def __init__(self, telling: Telling, asked: Expr, missing: Sequence[Expr], may_vouch: bool) -> None:
        self.telling, self.known, self.theory = telling, telling.known, telling.theory
        self.inference, self.asked, self.may_vouch = telling.inference, asked, may_vouch
        self.meanings = {
            symbol: symbol
            for symbol in own_symbols(self.known)
            if symbol not in self.known and self.inference.result(symbol).status in ("exact", "several")
        }
        for letter, measure in zip(fresh_letters(telling, asked, len(missing)), missing, strict=True):
            name = self.theory.name(letter, measure)
            self.known.learn(name)
            self.meanings[name.statement.right] = measure
            telling.steps.append(step(name, "name the unknown"))
        self.equations: list[Fact] = []
        self._labels: list[int] = []
        self._stated = set(self.known.values)

    def solve(self) -> Calculation:
        """Raises Stuck if these unknowns don't lead to the asked value."""
        search = Search(self.known, 2 * _MOST_MOVES_AN_EQUATION)
        if not self.meanings or any(search.cost(measure) is None for measure in measures(self.asked)):
            raise Stuck("the question is not about these unknowns")
        before = self.known.branch()
        are_fixed = all(map(self.inference.has_one_value, self.meanings.values()))
        for given in self._spare_givens():
            self._write_out(given)
            if are_fixed and len(self.equations) >= len(self.meanings) and self._solved():
                self._start_afresh(before)
                break
        calculation = self.telling.calculate(self.asked)
        self.telling.evaluate(calculation)
        if any(part in self.meanings for part in subterms(calculation.term)):
            fact = self._vouched(Relation(self.asked, "=", as_term(self.inference.result(self.asked).value)))
            calculation.reach(fact, ("the same for every way to ", *self._solving))
        return calculation

    @property
    def _solving(self) -> Phrase:
        return solving(self._labels)

    def _spare_givens(self) -> Iterator[Relation]:
        """Those whose sides can be worked out from the others and the unknowns, and so are equations for them."""
        known = self.known
        for _ in range(len(self.meanings) + _MOST_IDLE_EQUATIONS):
            unused = (fact.statement for key, fact in known.values.items() if key in self._stated)
            stated = [statement for statement in unused if statement in self.theory.active]
            prices = {
                given: price for given in (*known.equations, *stated) if (price := self._price(given)) is not None
            }
            if prices:
                known.withhold(cheapest := min(prices, key=prices.__getitem__))
                self._stated &= known.values.keys()
                yield cheapest

    def _price(self, given: Relation) -> int | None:
        others = self.known.branch()
        others.values = {key: fact for key, fact in others.values.items() if key in self._stated}
        others.withhold(given)
        search = Search(others, _MOST_MOVES_AN_EQUATION, most_work=300)
        costs = [search.cost(measure) for measure in measures(given.gap)]
        return None if None in costs or not costs else sum(cost or 0 for cost in costs)

    def _write_out(self, given: Relation) -> None:
        """Adds the given as an equation for the unknowns, unless it turns out to say nothing about them."""
        telling, theory = self.telling, self.theory
        steps, values = list(telling.steps), dict(self.known.values)
        if isinstance(given.left, Probability) and given.left not in self.known and not measures(given.right):
            telling.substitute(calculation := telling.calculate(given.left))
            telling.steps += calculation.steps
            facts = [calculation.fact]
        else:
            telling.calculate(given.gap)
            facts = telling.values_in(given.gap)
        left, right = (arithmetic.without_percents(rewritten(theory, side, facts)) for side in terms_in(given))
        equation = deduce_from(theory, Relation(left, "=", right), [(ONE, theory.given(given))], facts)
        if sympy.cancel(equation.statement.gap.doit()).has(*self.meanings):
            self.equations.append(equation)
            self._labels.append(telling.next_label())
            telling.steps.append(replace(step(equation, ("given ", given)), label=self._labels[-1]))
        else:
            telling.steps, self.known.values = steps, values

    def _solved(self) -> bool:
        """Adds the unknowns' values, if the equations so far give them."""
        solutions = []
        for symbol, meaning in self.meanings.items():
            value = arithmetic.written(self.inference.result(meaning).value, self.known.has_decimals)
            claim = Relation(symbol, "=", value)
            try:
                solutions.append(self._linearly(claim) or self._vouched(claim))
            except Stuck:
                return False
        for fact in solutions:
            within = (", for probabilities between 0 and 1",) * (fact.checked_by != "core")
            self.telling.steps.append(step(fact, (*self._solving, *within)))
            self.known.learn(fact)
        return True

    def _linearly(self, claim: Relation) -> Fact | None:
        """The claim as a weighted sum of the equations, once their denominators are multiplied out."""
        symbols = list(self.meanings)
        fractions = [sympy.fraction(sympy.cancel(each.statement.gap.doit())) for each in self.equations]
        if not all(top.is_polynomial(*symbols) and sympy.total_degree(top, *symbols) <= 1 for top, _ in fractions):
            return None
        weights = sympy.symbols(f"w:{len(fractions)}", cls=sympy.Dummy)
        rest = sum(w * top for w, (top, _) in zip(weights, fractions, strict=True)) - claim.gap.doit()
        for solution in sympy.linsolve(sympy.Poly(rest, *symbols).coeffs(), weights):
            parts = zip(solution.subs(dict.fromkeys(weights, 0)), fractions, self.equations, strict=True)
            return self.theory.deduce(claim, [(as_term(w * bottom), fact) for w, (_, bottom), fact in parts if w != 0])
        return None

    def _vouched(self, claim: Relation) -> Fact:
        """Z3 is asked about the printed equations alone, so that the step says no more than they do."""
        if not (self.may_vouch and self.equations):
            raise Stuck("the equations don't give the unknowns")
        names = [Relation(meaning, "=", symbol) for symbol, meaning in self.meanings.items() if meaning != symbol]
        found = [fact.statement for fact in self.known.values.values() if fact.statement.right.has(*self.meanings)]
        declarations = [premise for premise in self.theory.premises if not isinstance(premise, Relation)]
        stated = [*declarations, *names, *found, *(equation.statement for equation in self.equations)]
        if not Inference(stated, self.inference.seconds).confirms(claim):
            raise Stuck("the equations allow other values")
        return self.theory.vouch(claim, "Z3", self.equations)

    def _start_afresh(self, before: Knowledge) -> None:
        """Back to all the givens, and the named probabilities with their values in place of formulas."""
        known, names = self.known, {symbol for symbol, meaning in self.meanings.items() if meaning != symbol}
        numbers = {key: fact for key, fact in known.values.items() if not fact.statement.right.free_symbols & names}
        known.values, known.equations = before.values | numbers, before.equations
        for meaning in map(self.meanings.__getitem__, names):
            self.telling.substitute(calculation := Calculation(self.theory, meaning))
            work_out(calculation)
            known.learn(calculation.fact)
