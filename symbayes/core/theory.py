"""The axioms, and the only ways to get from them to a fact."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from itertools import chain
from types import MappingProxyType

from sympy import Dummy, Expr

from symbayes.core import parameters, trials
from symbayes.core.algebra import Algebra, Rewriting, constant, is_numeric, up_to_scale, weighted_sum
from symbayes.core.checker import check_rounding, check_sum, gap, rewriting_by
from symbayes.core.conditions import divisors, vanishing_factors
from symbayes.core.diagram import NOTHING, Region
from symbayes.core.independence import MutualIndependence, NetworkIndependence
from symbayes.core.logic import Logic
from symbayes.terms.errors import DerivationError, UnusedCitationError
from symbayes.terms.events import SURE, Event, Named, all_of, opposite
from symbayes.terms.experiment import Experiment
from symbayes.terms.expressions import (
    ONE,
    TOTAL,
    ZERO,
    Count,
    Odds,
    Over,
    Probability,
    Times,
    plain_number,
    product_of,
    subterms,
    sum_of,
)
from symbayes.terms.givens import (
    Declaration,
    Exclusive,
    Independent,
    Member,
    Network,
    Partition,
    Relation,
    Statement,
    Variable,
)
from symbayes.terms.premises import Premises, in_any_order, of_kind
from symbayes.terms.renaming import renamed
from symbayes.terms.trials import Summary

Conditions = Mapping[Hashable, Expr]
"""Terms that are not zero, each under a key that equal terms share."""

_SEAL = object()
_NO_EXPERIMENT = Experiment(())


@dataclass(frozen=True, eq=False)
class Fact:
    """In every distribution that meets the theory's premises and the conditions, the statement is defined and true."""

    seal: InitVar[object]
    theory: Theory
    statement: Relation
    _conditions: Conditions
    checked_by: str = "core"
    """Or the library whose word was taken for the last step."""

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise DerivationError("only a theory makes facts")

    @property
    def conditions(self) -> Conditions:
        return MappingProxyType(self._conditions)


class Theory:
    """Everything that follows from some premises, which are givens as `premises_of` spells them out."""

    def __init__(
        self, premises: Sequence[Statement] = (), order: Iterable[Member] = (), experiment: Experiment | None = None
    ) -> None:
        self.premises = premises if isinstance(premises, Premises) else tuple(premises)
        self.experiment, self.has_trials = experiment or _NO_EXPERIMENT, experiment is not None
        unlisted = {*self.experiment.parameters, *self.experiment.observables}
        self.logic = Logic(of_kind(premises, Declaration), order, unlisted)
        self.algebra = Algebra(self.logic)
        self._keys: dict[Expr, Hashable] = {}
        self.network = NetworkIndependence(self.logic, of_kind(premises, Network))

    @cached_property
    def independences(self) -> list[MutualIndependence]:
        return [MutualIndependence(self.logic, each) for each in of_kind(self.premises, Independent)]

    @cached_property
    def ruled_out(self) -> Region:
        """The hypotheses with a stated prior of 0."""
        zeros = [
            each.left.event
            for each in in_any_order(self.premises)
            if not each.number and isinstance(each, Relation) and each.sign == "="
            if type(each.left) in (Probability, Count) and not each.left.is_conditional
            if is_numeric(each.right) and not all(map(self.algebra.value, vanishing_factors(each.right)))
        ]
        hypotheses: set[Region] = set()
        for premise in of_kind(self.premises, Partition | Variable) if zeros else ():
            cases = [premise.events] if isinstance(premise, Partition) else map(self.logic.cases, premise.symbols)
            hypotheses.update(map(self.logic.region, chain(*cases)))
        return self.logic.diagram.any(hypotheses.intersection(map(self.logic.region, zeros)))

    @cached_property
    def active(self) -> dict[Statement, None]:
        """The premises, but for those about a hypothesis that is ruled out: they say nothing."""

        def is_idle(divisor: Expr) -> bool:
            region = self.logic.region(divisor.event) if isinstance(divisor, Probability) else NOTHING
            return region != NOTHING and self.logic.diagram.within(region, self.ruled_out)

        return {each: None for each in self.premises if not (self.ruled_out and any(map(is_idle, _conditioned(each))))}

    @cached_property
    def granted(self) -> Conditions:
        """What the premises say by being defined: P(A | B) = 1/2 says that P(B) > 0."""
        held = [Probability(self.experiment.held)] if self.experiment.parameters else []
        return self._keyed([*held, *(divisor for premise in self.active for divisor in _divisors_of(premise))])

    # The premises and the axioms. That equal events have equal probabilities is built into the algebra.

    def given(self, relation: Relation) -> Fact:
        if relation not in self.active:
            raise DerivationError(f"{relation} is not a given")
        return self._fact(relation, ())

    def nonnegative(self, event: Event) -> Fact:
        return self._axiom(Relation(Probability(event), "≥", ZERO))

    def certain(self) -> Fact:
        return self._axiom(Relation(Probability(SURE), "=", ONE))

    def additive(self, whole: Event, parts: Sequence[Event]) -> Fact:
        if not self.logic.splits(whole, parts):
            raise DerivationError(f"{whole} is not made up of the disjoint events {list(parts)}")
        return self._axiom(Relation(Probability(whole), "=", sum_of(*map(Probability, parts))))

    def conditional(self, event: Event, given: Event) -> Fact:
        ratio = Over(Probability(all_of(event, given)), Probability(given))
        return self._axiom(Relation(Probability(event, given), "=", ratio))

    def independent(self, parts: Sequence[Event], given: Event = SURE) -> Fact:
        if not self.declares_independent(parts, given):
            raise DerivationError(f"nothing says that {list(parts)} are independent")
        product = product_of(*(Probability(part, given) for part in parts))
        return self._axiom(Relation(Probability(all_of(*parts), given), "=", product))

    def declares_independent(self, parts: Sequence[Event], given: Event = SURE) -> bool:
        schemas: list[MutualIndependence | NetworkIndependence] = [*self.independences, self.network]
        return len(parts) > 1 and any(schema.separates(parts, given) for schema in schemas)

    # Repeated trials.

    def likelihood(self, hypothesis: Event) -> Fact:
        return self._axiom(trials.likelihood(self.experiment, self.logic, hypothesis))

    def next_trial(self, event: Event, hypothesis: Event) -> Fact:
        return self._axiom(trials.next_trial(self.experiment, self.logic, event, hypothesis))

    def law(self, event: Event, hypothesis: Event) -> Fact:
        """The formula has a value wherever the law is one, which inference sees to for each hypothesis."""
        return self._fact(trials.law(self.experiment, self.logic, event, hypothesis), ())

    def over_parameters(self, wanted: Expr, where: Event, formula: Fact) -> Fact:
        self._fact(formula.statement, [formula])
        statement = parameters.over_parameters(self.experiment, wanted, where, formula.statement)
        provisos = parameters.provisos_left(self.experiment, formula.conditions.values(), formula.statement.right)
        return self._fact(statement, (), self._unsettled(self._keyed([*provisos, *divisors(wanted)])))

    # Definitions.

    def moment(self, summary: Summary) -> Fact:
        statement = parameters.moment(self.experiment, self.logic, self.premises, summary)
        return self._fact(statement, (), self._unsettled(self._keyed(divisors(summary))))

    def odds(self, event: Event, given: Event = SURE) -> Fact:
        ratio = Over(Probability(event, given), Probability(opposite(event), given))
        return self._axiom(Relation(Odds(event, given), "=", ratio))

    def count(self, event: Event) -> Fact:
        return self._axiom(Relation(Count(event), "=", Times(TOTAL, Probability(event))))

    def name(self, letter: str, term: Expr) -> Fact:
        """Says that the term equals a new symbol."""
        return self._axiom(Relation(term, "=", Dummy(letter)))

    # Steps.

    def deduce(self, claim: Relation, weighted: Sequence[tuple[Expr, Fact]] = (), using: Sequence[Fact] = ()) -> Fact:
        """The claim, if it is the weighted sum of some facts once the equations in `using` are put in everywhere.

        With no weighted facts, its two sides must agree. Every fact that is cited must be needed.
        """
        cited = [*(fact for _, fact in weighted), *using]
        lines, equations = [(weight, fact.statement) for weight, fact in weighted], [fact.statement for fact in using]
        rewriting = rewriting_by(self.algebra, equations)
        needed = check_sum(self.algebra, claim, lines, rewriting)
        # Where a replacement was made equally often on both sides, see whether the step does without it.
        for place in (place for place, unknown in enumerate(rewriting.equals) if not rewriting.uses[unknown]):
            try:
                check_sum(
                    self.algebra, claim, lines, rewriting_by(self.algebra, equations[:place] + equations[place + 1 :])
                )
            except DerivationError:
                continue
            raise UnusedCitationError(f"it does not use {equations[place]}", place)
        needed += [*_divisors_of(claim), *(divisor for weight, _ in weighted for divisor in divisors(weight))]
        return self._fact(claim, cited, self._unsettled(self._keyed(needed), cited, rewriting))

    def pinch(self, bound: Fact, opposite_bound: Fact) -> Fact:
        """From a ≤ b and b ≤ a, that a = b."""
        lines = bound.statement, opposite_bound.statement
        total = weighted_sum((1, gap(self.algebra, line, Rewriting({}))) for line in lines)
        if any(line.sign not in "≤≥" for line in lines) or not self.algebra.is_zero(total):
            raise DerivationError("the two bounds do not meet")
        return self._fact(Relation(lines[0].left, "=", lines[0].right), [bound, opposite_bound])

    def approximate(self, fact: Fact, shown: Expr) -> Fact:
        """That the fact's value rounds to `shown`."""
        if fact.statement.sign != "=":
            raise DerivationError(f"{fact.statement} gives no value to round")
        check_rounding(fact.statement.right, shown)
        return self._fact(Relation(fact.statement.left, "≈", shown), [fact])

    def vouch(self, claim: Relation, library: str, cited: Sequence[Fact] = ()) -> Fact:
        """The claim, on the word of a library. The fact says so, and so does its printed step."""
        return self._fact(claim, cited, self._unsettled(self._keyed(_divisors_of(claim)), cited), library)

    def adopt(self, fact: Fact, meanings: Mapping[Event, Event]) -> Fact:
        """A fact of another theory, about other events, if that theory's premises hold for them here."""
        if type(fact) is not Fact or not all(isinstance(name, Named) for name in meanings):
            raise DerivationError("only a fact can be adopted, and only its names can take other meanings")
        terms = (fact.statement.left, fact.statement.right, *fact.conditions.values())
        if meanings and any(isinstance(part, Dummy) for term in terms for part in subterms(term)):
            raise DerivationError("a fact with named unknowns holds for its own events only")
        source = fact.theory
        if source.has_trials and (meanings or source.experiment is not self.experiment):
            raise DerivationError("a fact about trials holds for its own experiment only")
        for premise in source.premises:
            if not self._holds(meant := renamed(premise, meanings), premise in source.active):
                raise DerivationError(f"it needs `{meant}`, which is not given")
        for node, parents in source.network.parents.items():  # one more edge can undo an independence
            if set(self.network.parents[renamed(node, meanings)]) != set(renamed(tuple(parents), meanings)):
                raise DerivationError(f"it needs a network in which {node} has no other parents")
        conditions = self._unsettled(self._keyed(renamed(term, meanings) for term in fact.conditions.values()))
        return self._fact(renamed(fact.statement, meanings), (), conditions, fact.checked_by)

    def _holds(self, premise: Statement, must_be_active: bool) -> bool:
        if isinstance(premise, Partition):
            return self.logic.splits(SURE, premise.events)
        if isinstance(premise, Exclusive):
            return self.logic.are_disjoint(premise.events)
        return premise in (self.active if must_be_active else self.premises)

    # Conditions.

    def suppose_defined(self, term: Expr) -> Fact:
        """That the term equals itself, on condition that it has a value."""
        return self._axiom(Relation(term, "=", term))

    def nonzero(self, equation: Fact) -> Fact:
        """That the equation's right side is not zero, on condition that its left side isn't."""
        if equation.statement.sign != "=":
            raise DerivationError(f"{equation.statement} is not an equation")
        needed = self._unsettled(self._keyed(vanishing_factors(equation.statement.left)))
        return self._fact(Relation(equation.statement.right, "≠", ZERO), [equation], needed)

    def discharge(self, fact: Fact, proofs: Sequence[Fact]) -> Fact:
        """The fact without those conditions that the proofs meet, and with the proofs' own conditions instead."""
        lines = (proof.statement for proof in proofs)
        equations = [line for line in lines if line.sign == "=" and line.left != line.right]
        left = self._unsettled(fact.conditions, proofs, rewriting_by(self.algebra, equations))
        known = [term for term in (*self.granted.values(), *self._nonzero(proofs)) if isinstance(term, Probability)]

        def contains_a_known_event(term: Expr) -> bool:
            return isinstance(term, Probability) and any(self.logic.implies(each.event, term.event) for each in known)

        left = {key: term for key, term in left.items() if not contains_a_known_event(term)}
        return self._fact(
            fact.statement, [Fact(_SEAL, fact.theory, fact.statement, left), *proofs], None, fact.checked_by
        )

    def _keyed(self, terms: Iterable[Expr]) -> Conditions:
        """A plain number that isn't 0 is no condition."""
        return {self._key(term): term for term in terms if not plain_number(term)}

    def _key(self, term: Expr) -> Hashable:
        if (key := self._keys.get(term)) is None:
            key = self._keys[term] = up_to_scale(self.algebra.value(term))
        return key

    def _nonzero(self, facts: Iterable[Fact]) -> Iterable[Expr]:
        """The terms that the facts show not to be zero."""
        for statement in (fact.statement for fact in facts):
            yield from _divisors_of(statement)
            for side in (statement, statement.mirrored):
                bound = constant(self.algebra.value(side.right)) if is_numeric(side.right) else None
                if bound is not None and side.sign in ("=≥>" if bound > 0 else "=≤<" if bound < 0 else "<>≠"):
                    yield from vanishing_factors(side.left)

    def _unsettled(
        self, needed: Conditions, cited: Sequence[Fact] = (), rewriting: Rewriting | None = None
    ) -> Conditions:
        """Those of the conditions that neither the premises nor the cited facts already meet."""
        left = {key: term for key, term in needed.items() if key not in self.granted}
        if not left:
            return left
        nonzero = self._keyed(self._nonzero(cited))
        left = {key: term for key, term in left.items() if key not in nonzero}
        known = [*nonzero.values(), *(term for fact in cited for term in fact.conditions.values())] if left else []
        rewritten = {up_to_scale(self.algebra.value(term, rewriting)) for term in known}
        for key, term in list(left.items()):
            value = self.algebra.value(term, rewriting)
            region = self.logic.region(term.event) if isinstance(term, Probability) else None
            if not value or region == NOTHING:
                raise DerivationError(f"it divides by {term}, which is zero")
            is_a_number = constant(value) is not None or (is_numeric(term) and term.doit().is_nonzero)
            if is_a_number or region == self.logic.possible or up_to_scale(value) in rewritten:
                del left[key]
        return left

    # The making of facts.

    def _axiom(self, statement: Relation) -> Fact:
        return self._fact(statement, (), self._unsettled(self._keyed(_divisors_of(statement))))

    def _fact(
        self, statement: Relation, cited: Sequence[Fact], new: Conditions | None = None, checked_by: str = "core"
    ) -> Fact:
        if any(type(fact) is not Fact or fact.theory is not self for fact in cited):
            raise DerivationError("it cites a fact that rests on other givens")
        conditions = {key: term for fact in cited for key, term in fact._conditions.items()} | dict(new or {})
        return Fact(_SEAL, self, statement, conditions, checked_by)


def _divisors_of(statement: Statement) -> Iterable[Expr]:
    if isinstance(statement, Relation):
        return (*divisors(statement.left), *divisors(statement.right))
    return _conditioned(statement)


def _conditioned(statement: Statement) -> Iterable[Expr]:
    """The probabilities of the events that a premise is conditional on."""
    if isinstance(statement, Independent):
        return map(Probability, statement.conditions)
    sides = (statement.left, statement.right) if isinstance(statement, Relation) else ()
    return (
        Probability(part.given) for side in sides for part in subterms(side) if isinstance(part, Probability | Odds)
    )
