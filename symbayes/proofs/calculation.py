"""A chain of equal terms, each link checked by the core before it is kept."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sympy import Expr

from symbayes.core.theory import Fact, Theory
from symbayes.proofs.solution import Phrase, Role, Step, joined
from symbayes.proofs.styling import in_order
from symbayes.terms.errors import DerivationError, UnusedCitationError
from symbayes.terms.expressions import ONE, Measure, rebuilt, subterms
from symbayes.terms.givens import Chain, Relation
from symbayes.terms.printing import text
from symbayes.terms.style import Style

_WIDEST_ROW = 70


class Stuck(DerivationError):
    """This way of telling does not get there."""


@dataclass(frozen=True)
class Citation:
    """A fact, with the words by which a step that uses it says so."""

    why: Phrase
    fact: Fact


def step(fact: Fact, why: Phrase | str, above: Fact | None = None) -> Step:
    """Every printed step is made here, from a fact. `above` is the fact of the step before."""
    continues = above is not None and above.statement.left == fact.statement.left
    return Step(fact.statement, (why,) if isinstance(why, str) else why, fact.checked_by, continues)


def is_unknown(term: Expr) -> bool:
    return isinstance(term, Measure) or bool(term.is_Symbol)


def by_unknown(theory: Theory, equations: Iterable[Fact]) -> dict[int, Fact]:
    """The first equation for each probability or symbol."""
    found: dict[int, Fact] = {}
    for equation in equations:
        found.setdefault(theory.algebra.unknown(equation.statement.left), equation)
    return found


def rewritten(theory: Theory, term: Expr, equations: Iterable[Fact]) -> Expr:
    """The term with the left side of each equation replaced by its right side, once."""
    known = by_unknown(theory, equations)

    def replacement(part: Expr) -> Expr | None:
        equation = known.get(theory.algebra.unknown(part)) if is_unknown(part) else None
        return equation.statement.right if equation else None

    return rebuilt(term, replacement)


def deduce_from(
    theory: Theory, claim: Relation, weighted: Sequence[tuple[Expr, Fact]], offered: Iterable[Fact]
) -> Fact:
    """Like `Theory.deduce`, but cites only those of the offered equations that the step needs."""
    unused = by_unknown(theory, offered)
    using: list[Fact] = []
    waiting = [claim.left, claim.right]
    waiting += [term for weight, fact in weighted for term in (weight, fact.statement.left, fact.statement.right)]
    while waiting and unused:
        for part in subterms(waiting.pop()):
            if is_unknown(part) and (equation := unused.pop(theory.algebra.unknown(part), None)):
                using.append(equation)
                waiting.append(equation.statement.right)
    while True:
        try:
            return theory.deduce(claim, weighted, using)
        except UnusedCitationError as error:
            del using[error.place]


class Calculation:
    def __init__(self, theory: Theory, start: Expr, style: Style | None = None) -> None:
        self.theory, self.style = theory, style
        self.start = self.term = start
        self.steps: list[Step] = []
        self._fact: Fact | None = None

    @property
    def fact(self) -> Fact:
        return self._fact or self.theory.suppose_defined(self.start)

    def to(self, term: Expr, why: Phrase | str, using: Iterable[Fact] = ()) -> Calculation:
        """Goes on to the term, which the equations make equal to the last one."""
        term = in_order(term, self.style) if self.style else term
        if term != self.term:
            so_far = [(ONE, self.fact)] if self._fact or self.start.args else []  # a start has its divisors too
            self.reach(deduce_from(self.theory, Relation(self.start, "=", term), so_far, using), why)
        return self

    def apply(self, *citations: Citation) -> Calculation:
        """Rewrites by the cited equations, which share one reason."""
        facts = [citation.fact for citation in citations]
        return self.to(rewritten(self.theory, self.term, facts), citations[0].why, facts) if facts else self

    def reach(self, fact: Fact, why: Phrase | str) -> Calculation:
        """Goes on by a fact about the start that was made elsewhere."""
        assert fact.statement.left == self.start
        self.steps.append(step(fact, why, self._fact))
        if fact.statement.sign == "=":
            self._fact, self.term = fact, fact.statement.right
        return self

    def label(self, *roles: tuple[Expr, Role]) -> None:
        self.steps[-1] = replace(self.steps[-1], roles=roles)

    def in_brief(self, told: int) -> list[Step]:
        """As a side calculation: the first `told` steps keep their reasons, and the arithmetic runs on after them."""
        steps = [replace(each, roles=()) if each.roles else each for each in self.steps]
        if any(each.checked_by != "core" for each in steps) or len(steps) <= told:
            return steps
        *reasoned, last = steps[:told]
        arithmetic = steps[told:]
        if len(text((one_row := _joined([last, *arithmetic], last.why)).statement)) <= _WIDEST_ROW:
            return [*reasoned, one_row]
        second_row = _joined(arithmetic, (*arithmetic[0].why, ", work out"))
        if len(arithmetic) == 1 or len(text(second_row.statement)) <= _WIDEST_ROW + len(text(self.start)):
            return [*reasoned, last, second_row]
        return [*reasoned, last, arithmetic[0], _joined(arithmetic[1:], ("work out",))]


class Stride(Calculation):
    """Gathers some moves unchecked, for the core to check as one step."""

    def __init__(self, theory: Theory, start: Expr) -> None:
        super().__init__(theory, start)
        self._using: list[Fact] = []
        self._reasons: list[Phrase] = []

    def to(self, term: Expr, why: Phrase | str, using: Iterable[Fact] = ()) -> Calculation:
        self.term = term
        self._using += using
        self._reasons.append((why,) if isinstance(why, str) else why)
        return self

    def reach(self, fact: Fact, why: Phrase | str) -> Calculation:
        raise Stuck("a fact that was made elsewhere is no rewriting")

    def label(self, *roles: tuple[Expr, Role]) -> None:
        """The line that they belong to is not kept."""

    def ending_in(self, value: Expr, known: Iterable[Fact]) -> tuple[Step, Fact]:
        fact = deduce_from(self.theory, Relation(self.start, "=", value), (), [*known, *self._using])
        return step(fact, joined([*self._reasons, ("work out",)], "; ")), fact


def _joined(steps: Sequence[Step], why: Phrase) -> Step:
    """Steps with one left side as one row. Each right side equals that left side, and so they equal each other."""
    relations = [each.statement for each in steps if isinstance(each.statement, Relation)]
    if len(relations) == 1:
        return steps[0]
    terms = (relations[0].left, *(relation.right for relation in relations))
    chain = Chain(terms, tuple(relation.sign for relation in relations))
    return replace(steps[0], statement=chain, why=why, parts=tuple(steps))
