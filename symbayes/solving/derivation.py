"""Derivations by hand. Each call checks one step, and returns a longer derivation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.core.theory import Fact, Theory
from symbayes.inference.engine import Inference
from symbayes.inference.result import Result
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation, deduce_from, rewritten, step
from symbayes.proofs.cancelling import cancelled
from symbayes.proofs.knowledge import Knowledge
from symbayes.proofs.matching import replaced
from symbayes.proofs.planner import Planner
from symbayes.proofs.provisos import as_relations, by_values, require_possible
from symbayes.proofs.rounding import rounding
from symbayes.proofs.rules import roles_in
from symbayes.proofs.solution import Phrase, Solution, Step, Working, merged
from symbayes.proofs.telling import Telling
from symbayes.rendering.renderable import Renderable
from symbayes.solving import rulebook
from symbayes.solving.builders import events_of, line_of, statements, value_term
from symbayes.solving.rulebook import BookRule, Rule
from symbayes.solving.vetting import require_meaning, variables_in, vetted_or_raise
from symbayes.terms.conversion import sympy_relation
from symbayes.terms.errors import DerivationError, InputError
from symbayes.terms.events import SURE, Event
from symbayes.terms.expressions import (
    ONE,
    Measure,
    Minus,
    Over,
    Plus,
    Times,
    factors,
    measures,
    rebuilt,
    subterms,
    summands,
)
from symbayes.terms.givens import MIRRORED, Partition, Relation, Statement
from symbayes.terms.premises import spelled_out
from symbayes.terms.style import Style
from symbayes.verdicts.lines import next_line

_SIDES = ("left", "right")


@dataclass(frozen=True, repr=False, eq=False)
class Derivation(Renderable):
    """Start one with `derive`. A chain, which starts from a term, keeps it on the left and works on the right."""

    givens: tuple[Statement, ...]
    inference: Inference
    fact: Fact
    steps: tuple[Step, ...]
    is_chain: bool
    title: str | None = None
    text: str | None = None
    style: Style = field(default_factory=Style)

    @property
    def result(self) -> Any:
        """The last line, as a SymPy relation."""
        return sympy_relation(self._line)

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the result holds under, beyond the givens."""
        return tuple(map(sympy_relation, as_relations(self.fact.conditions.values())))

    @property
    def value(self) -> Expr:
        """The right side in ordinary SymPy, once no probability is left in it."""
        if missing := measures(self._line.right):
            raise DerivationError(f"{missing[0]} has no value yet: give it one with .substitute({{…}})")
        return self._line.right.doit()

    def apply(
        self, rule: Rule | BookRule, *, to: object = None, over: Iterable[object] | None = None, reverse: bool = False
    ) -> Derivation:
        """Applies a rule wherever it fits, or only `to` one term, or to the "left" or the "right" side.

        `over` is the partition for total probability. With `reverse`, the rule is read from right to left.
        """
        if not isinstance(rule, Rule | BookRule):
            raise InputError(f"{rule!r} is not a rule: take one from `rules`, or make one with .as_rule(name)")
        cases = self._first_partition if over is None else events_of(over, "`over`", least=2)
        if cases and not self._theory.logic.splits(SURE, cases):
            return self._knowing(Partition(cases)).apply(rule, to=to, over=cases, reverse=reverse)
        if isinstance(to, str) and to in _SIDES:
            sides, target = [to], None
        else:
            sides, target = self._open_sides, None if to is None else value_term(to)
        fact = replaced(self.fact, self._instances(rule, sides, target, cases, reverse), sides)
        on_both = fact.statement.left != self._line.left and fact.statement.right != self._line.right
        longer = self._with(fact, (f"{rule.name}, both sides" if on_both else rule.name,))
        return longer._amended(roles=roles_in(fact.statement)) if rule.name == rulebook.bayes.name else longer

    def then(self, line: object, remark: str | None = None) -> Derivation:
        """States the next line, or just its right side, and has it checked."""
        new = line_of(line)
        claim = new if isinstance(new, Relation) else replace(self._line, right=new)
        require_meaning(claim, variables_in(self.givens))
        fact, why = next_line(self.inference, self.fact, claim)
        new_conditions = [term for key, term in fact.conditions.items() if key not in self.fact.conditions]
        return self._with(by_values(fact, self._telling(), new_conditions), why)._amended(remark=remark)

    def divide(self, term: object) -> Derivation:
        """Divides both sides. That the term is not zero becomes a condition."""
        by = value_term(term)
        condition = by if is_numeric(by) else as_relations([by])[0]
        return self._scaled(lambda side: Over(side, by), Over(ONE, by), ("divide by ", condition))

    def multiply(self, term: object) -> Derivation:
        by = value_term(term)
        return self._scaled(lambda side: Times(*factors(side), by), by, ("multiply by ", by))

    def add(self, term: object) -> Derivation:
        more = value_term(term)
        return self._on_both_sides(lambda side: Plus(*summands(side), more), ("add ", more))

    def subtract(self, term: object) -> Derivation:
        less = value_term(term)
        return self._on_both_sides(lambda side: Plus(*summands(side), Minus(less)), ("subtract ", less))

    def cancel(self) -> Derivation:
        """Cancels what stands above and below, and what is added and taken away."""
        return self._rewritten(lambda side: cancelled(self._theory.algebra, side), "cancel")

    def swap(self) -> Derivation:
        """Exchanges the two sides."""
        weight = Minus(ONE) if self._line.sign == "=" else ONE
        return self._checked(self._line.mirrored, ("exchange the sides",), weight)

    def substitute(self, *values: object) -> Derivation:
        """Takes the values as further givens, and puts in all the values that are given."""
        wider = self._knowing(*statements(values))
        telling, line = wider._telling(), wider._line
        facts = telling.values_in(line.right if self.is_chain else line.gap)
        return wider._rewritten(
            lambda side: arithmetic.without_percents(rewritten(wider._theory, side, facts)), "substitute", facts
        )

    def evaluate(self) -> Derivation:
        """Works the right side out to one number, or with symbols to one formula."""
        if self._line.sign != "=":
            raise DerivationError(f"{self._line} is not an equation, and has no one value")
        right, planner = self._line.right, Planner(self.inference)
        if missing := [measure for measure in measures(right) if not self.inference.has_one_value(measure)]:
            raise DerivationError(f"nothing gives {missing[0]} a value: add it with .substitute({{…}})")
        if not self.steps and isinstance(right, Measure):
            told = planner.find(right)
            return replace(self, fact=told.fact, steps=told.steps)
        telling = self._telling()
        for measure in measures(right):
            planner.reach(telling, measure)
        calculation = Calculation(self._theory, self._line.left).reach(self.fact, "so far")
        telling.evaluate(calculation)
        steps = [*calculation.steps[1:], *rounding(calculation.fact)]
        if not steps or (self.steps and steps[0].statement == self.steps[-1].statement):
            steps = []
        else:
            steps[0] = replace(steps[0], continues=bool(self.steps) and not telling.steps)
        fact = by_values(calculation.fact, telling, calculation.fact.conditions.values())
        return replace(self, fact=fact, steps=(*self.steps, *telling.steps, *steps))

    def remark(self, words: str) -> Derivation:
        """Adds your own words to the last step."""
        if not self.steps:
            raise DerivationError("there is no step to remark on yet")
        return self._amended(remark=words)

    def only(self, *places: int) -> Derivation:
        """Prints just these steps, counted as in a list. One that follows a gap also names what was left out."""
        if not places or not all(place in range(-len(self.steps), len(self.steps)) for place in places):
            raise InputError(f"name the steps to keep by their places in .steps, whose length is {len(self.steps)}")
        ends = sorted({place % len(self.steps) + 1 for place in places})
        steps = tuple(merged(self.steps[start:end]) for start, end in zip([0, *ends], ends, strict=False))
        return replace(self, steps=steps)

    def titled(self, title: str, text: str | None = None, style: Style | None = None) -> Derivation:
        return replace(self, title=title, text=text, style=style or self.style)

    def as_rule(self, name: str) -> Rule:
        """The result as a rule to apply elsewhere, to any events that meet the same givens."""
        if self._line.sign != "=":
            raise DerivationError("only an equation can be a rule")
        return Rule(name, self.fact, self.steps)

    @property
    def solution(self) -> Solution:
        line = self._line
        has_value = line.sign == "=" and arithmetic.is_plain(line.right) and not is_numeric(line.left)
        result = Result("exact", self.value) if has_value else None
        working = Working(None, self.steps, as_relations(self.fact.conditions.values()), result)
        return Solution((working,), self.givens, self.title, self.text, self.style)

    def __repr__(self) -> str:
        return f"<Derivation of {self._line} in {len(self.steps)} steps>"

    @property
    def _line(self) -> Relation:
        return self.fact.statement

    @property
    def _theory(self) -> Theory:
        return self.inference.theory

    @property
    def _open_sides(self) -> list[str]:
        return ["right"] if self.is_chain else list(_SIDES)

    @property
    def _at_hand(self) -> Expr | Relation:
        return self._line.right if self.is_chain else self._line

    @property
    def _first_partition(self) -> tuple[Event, ...]:
        spelled = (premise for given in self.givens for premise in spelled_out(given))
        return next((premise.events for premise in spelled if isinstance(premise, Partition)), ())

    def _instances(
        self, rule: Rule | BookRule, sides: Sequence[str], target: Expr | None, cases: Sequence[Event], reverse: bool
    ) -> dict[Expr, Fact]:
        """The rule for each outermost part that it fits."""
        instances: dict[Expr, Fact] = {}
        refusals: list[DerivationError] = []
        is_respelled = all(part != target for side in sides for part in subterms(getattr(self._line, side)))

        def fit(part: Expr) -> Expr | None:
            try:
                is_meant = target is None or part == target or (is_respelled and part.doit() == target.doit())
                if is_meant and (found := rule.fitted(self._theory, part, cases, reverse, target is not None)):
                    instances[part] = found
            except DerivationError as refusal:
                refusals.append(refusal)
            return part if part in instances else None

        for side in sides:
            rebuilt(getattr(self._line, side), fit)
        if instances:
            return instances
        place = self._at_hand if target is None else f"{target}, as a part of {self._at_hand}"
        if refusals:
            raise DerivationError(f"`{rule.name}` does not apply to {place}: {refusals[0]}")
        hint = ": say which partition, with over=[…]" if rule.needs_partition and not cases and not reverse else ""
        raise DerivationError(f"`{rule.name}` fits nothing in {place}{hint}")

    def _telling(self) -> Telling:
        return Telling(Knowledge(self._theory), self.inference)

    def _knowing(self, *more: Statement) -> Derivation:
        givens = tuple(dict.fromkeys((*self.givens, *more)))
        inference = self.inference if givens == self.givens else vetted_or_raise(givens)
        require_possible(fact := inference.theory.adopt(self.fact, {}), inference)
        return replace(self, givens=givens, inference=inference, fact=fact)

    def _with(self, fact: Fact, why: Phrase) -> Derivation:
        if fact.conditions.keys() - self.fact.conditions.keys():
            require_possible(fact, self.inference)
        steps = (*self.steps, step(fact, why, self.fact if self.steps else None))
        return replace(self, fact=fact, steps=steps, is_chain=self.is_chain and fact.statement.left == self._line.left)

    def _amended(self, **changes: Any) -> Derivation:
        return replace(self, steps=(*self.steps[:-1], replace(self.steps[-1], **changes)))

    def _checked(self, claim: Relation, why: Phrase, weight: Expr = ONE, using: Sequence[Fact] = ()) -> Derivation:
        try:
            return self._with(deduce_from(self._theory, claim, [(weight, self.fact)], using), why)
        except DerivationError as error:
            raise DerivationError(f"this step does not follow, since {error}:\n  {self._line}\n  {claim}") from None

    def _rewritten(self, change: Callable[[Expr], Expr], action: str, using: Sequence[Fact] = ()) -> Derivation:
        line = self._line
        claim = Relation(line.left if self.is_chain else change(line.left), line.sign, change(line.right))
        if claim == line:
            raise DerivationError(f"there is nothing to {action} in {self._at_hand}")
        return self._checked(claim, (action,), using=using)

    def _on_both_sides(self, change: Callable[[Expr], Expr], why: Phrase) -> Derivation:
        return self._checked(Relation(change(self._line.left), self._line.sign, change(self._line.right)), why)

    def _scaled(self, change: Callable[[Expr], Expr], weight: Expr, why: Phrase) -> Derivation:
        line = self._line
        turns = line.sign != "=" and is_numeric(weight) and weight.doit().is_negative
        claim = Relation(change(line.left), MIRRORED[line.sign] if turns else line.sign, change(line.right))
        return self._checked(claim, why, value_term(-weight.doit()) if turns else weight)
