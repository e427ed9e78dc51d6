"""The rules that a derivation by hand can apply. Each prints itself with its proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sympy import Expr

from symbayes.core.theory import Fact, Theory
from symbayes.proofs import rules as laws
from symbayes.proofs.matching import Meanings, instance
from symbayes.proofs.provisos import as_relations
from symbayes.proofs.solution import Phrase, Solution, Step, Working, merged
from symbayes.rendering.renderable import Renderable
from symbayes.terms.conversion import sympy_relation
from symbayes.terms.errors import DerivationError, InputError
from symbayes.terms.events import Event, Named, atoms
from symbayes.terms.expressions import Measure, measures, subterms
from symbayes.terms.givens import Partition
from symbayes.terms.renaming import renamed

_SIZE_FOR_DOTS = 50
"""More than any format prints in full."""
_MOST_STEPS_WITH_DOTS = 3
_FEW_EVENTS = 4


@dataclass(frozen=True, repr=False)
class Rule(Renderable):
    """A proved equation. Its events are placeholders, which `Derivation.apply` matches with those at hand."""

    name: str
    fact: Fact
    steps: tuple[Step, ...]
    notes: tuple[Phrase, ...] = ()
    pattern_of: BookRule | None = None
    """The rule that this one shows with dots, and that is applied in its place."""

    @property
    def result(self) -> Any:
        return sympy_relation(self.fact.statement)

    @property
    def solution(self) -> Solution:
        conditions = as_relations(self.fact.conditions.values())
        working = Working(None, self.steps, conditions, notes=self.notes)
        return Solution((working,), tuple(self.fact.theory.premises), self.name[:1].upper() + self.name[1:])

    def fitted(self, theory: Theory, term: Expr, cases: Sequence[Event], reverse: bool, loosely: bool) -> Fact | None:
        if self.pattern_of:
            return self.pattern_of.fitted(theory, term, cases, reverse, loosely)
        settled = _numbered(cases) if self.needs_partition and not reverse else {}
        return instance(theory, self.fact, term, settled, reverse, loosely)

    @property
    def needs_partition(self) -> bool:
        """Whether the rule has numbered events that its left side doesn't show."""
        shown = {atom for each in measures(self.fact.statement.left) for atom in atoms(each.event & each.given)}
        partitions = (premise for premise in self.fact.theory.premises if isinstance(premise, Partition))
        return any(Named("E2") in partition.events and Named("E2") not in shown for partition in partitions)

    def __repr__(self) -> str:
        return f"<Rule {self.name}: {self.fact.statement}>"


class BookRule(Renderable):
    """A rule of the book, which has a form for each number of events, with and without a further condition."""

    def __init__(self, law: laws.Law, title: str | None = None, most_events: int | None = None) -> None:
        self.law, self.name, self.title, self.most_events = law, law.name, title or law.name, most_events

    def form(self, n: int | None = None, *, conditional: bool = False) -> Rule:
        """The rule for n events, or under a further condition C."""
        if n is not None and not self._has_form(n):
            raise InputError(f"`{self.title}` has no form for {n!r} events: it has {self._forms_in_words}")
        proof = laws.proof_of(self.law, n or self.law.usual_size, conditional)
        return Rule(self.title, proof.fact, tuple(proof.steps))

    def in_general(self, *, conditional: bool = False) -> Rule:
        """The rule for E_1, …, E_n, with dots."""
        if not self._has_form(_SIZE_FOR_DOTS):
            raise InputError(f"`{self.title}` has no general form: it has {self._forms_in_words}")
        rule = self.form(_SIZE_FOR_DOTS, conditional=conditional)
        last: Meanings = {
            Named(f"E{_SIZE_FOR_DOTS}"): Named("E_n"),
            Named(f"E{_SIZE_FOR_DOTS - 1}"): Named("E_m"),
        }
        theory = Theory(renamed(rule.fact.theory.premises, last))
        steps = tuple(replace(step, statement=renamed(step.statement, last)) for step in rule.steps)
        if len(steps) > _MOST_STEPS_WITH_DOTS:  # a step for each event would give away the size behind the dots
            whole = merged(steps)
            steps = (replace(whole, why=(*whole.why, ", m = n − 1 times"), parts=()),)
        note = ("This is the pattern for any n. It is proved and checked afresh for each n that is used.",)
        return Rule(self.title, theory.adopt(rule.fact, last), steps, (note,), pattern_of=self)

    def _has_form(self, n: object) -> bool:
        return isinstance(n, int) and self.law.usual_size > 0 and 2 <= n <= (self.most_events or n)

    @property
    def _forms_in_words(self) -> str:
        if not self.law.usual_size:
            return "only the one form"
        return f"forms for 2 to {self.most_events} events" if self.most_events else "forms for 2 or more events"

    @property
    def result(self) -> Any:
        return self.form().result

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.form().steps

    @property
    def solution(self) -> Solution:
        return self.form().solution

    @property
    def needs_partition(self) -> bool:
        return self.form().needs_partition

    def fitted(self, theory: Theory, term: Expr, cases: Sequence[Event], reverse: bool, loosely: bool) -> Fact | None:
        """The form that fits a term, if one does, with that term on its left."""
        if self is bayes_expanded and isinstance(term, Measure) and term.event in cases:
            cases = [term.event, *(case for case in cases if case != term.event)]
        elif self.needs_partition and isinstance(term, Measure) and not loosely and {term.event, term.given} & {*cases}:
            return None  # nothing is gained by splitting a hypothesis over the hypotheses
        refusal = None
        for form in self._forms_for(term, cases, reverse):
            try:
                if fact := form.fitted(theory, term, cases, reverse, loosely):
                    return fact
            except DerivationError as error:
                refusal = refusal or error
        if refusal:
            raise refusal
        return None

    def _forms_for(self, term: Expr, cases: Sequence[Event], reverse: bool) -> Iterator[Rule]:
        """Backwards, the rule may stand for all the parts of a sum or product in the term, or for a few of them."""
        if reverse:
            widest = max(len(part.args) for part in subterms(term))
            sizes = [widest, *range(min(widest - 1, _FEW_EVENTS), 1, -1)]
        elif isinstance(term, Measure):
            sizes = [len(cases if self.needs_partition else term.event.parts)]
        else:
            return
        for size in filter(self._has_form, sizes) if self.law.usual_size else [None]:
            yield from (self.form(size), self.form(size, conditional=True))

    def __reduce__(self) -> str:
        return next(name for name, rule in globals().items() if rule is self)

    def __repr__(self) -> str:
        return repr(self.form())


def _numbered(cases: Sequence[Event]) -> Meanings:
    return {Named(f"E{number}"): case for number, case in enumerate(cases, 1)}


order = BookRule(laws.order, "order in a joint probability")
conditional = BookRule(laws.conditional)
product = BookRule(laws.product)
complement = BookRule(laws.complement)
disjoint = BookRule(laws.disjoint)
addition = BookRule(laws.addition, most_events=6)  # each further event doubles its length
split = BookRule(laws.split, "total probability, in joint probabilities")
total_probability = BookRule(laws.total_probability)
chain = BookRule(laws.chain)
bayes = BookRule(laws.bayes)
bayes_expanded = BookRule(laws.bayes_expanded, "Bayes' rule, expanded")
bayes_odds = BookRule(laws.bayes_odds)

BOOK = {name: rule for name, rule in list(globals().items()) if isinstance(rule, BookRule)}
updating = BookRule(laws.updating)
