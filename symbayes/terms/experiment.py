"""The givens of a problem with repeated trials, sorted by their part in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import log10

from sympy import Expr, S, Symbol

from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Comparison, Event, Named, Negation, all_of, atoms, conjuncts
from symbayes.terms.expressions import ONE, Measure, measures, rebuilt
from symbayes.terms.givens import (
    Distributed,
    Independent,
    Partition,
    Relation,
    Statement,
    Variable,
    events_in,
    members_of,
    terms_in,
)
from symbayes.terms.laws import LAWS, parameters_of, trials_of
from symbayes.terms.limits import MOST_BINOMIAL_TRIALS, MOST_DIGITS, MOST_TRIALS
from symbayes.terms.premises import natural_order, premises_of
from symbayes.terms.priors import at, prior_weight, values_of
from symbayes.terms.trials import DATA, Hypotheses, Observe, Outcomes, Summary

Parameter = Hypotheses | Distributed


def has_trials(statements: Sequence[Statement]) -> bool:
    """Whether the statements go beyond events and finite variables."""
    statements = [each for each in statements if each.number is None]
    variables = {each.symbol for each in statements if isinstance(each, Distributed)}
    if variables and any(variables & term.free_symbols for each in statements for term in _formulas(each)):
        return True
    return any(
        isinstance(each, Observe | Outcomes | Hypotheses)
        or (isinstance(each, Distributed) and (_is_long(each) or not _is_plain(each)))
        or (not isinstance(each, Relation) and any(isinstance(m, Summary) for t in terms_in(each) for m in measures(t)))
        for each in statements
    )


def _formulas(given: Statement) -> tuple[Expr, ...]:
    return given.parameters if isinstance(given, Distributed) else terms_in(given)


def _is_plain(given: Distributed) -> bool:
    law = LAWS[given.law]
    return (
        law.kind == "finite"
        and given.prior is None
        and not any(end.free_symbols for end in law.ends(*given.parameters))
    )


def _is_long(given: Distributed) -> bool:
    """Whether a law has too many values for a table, and is used through its formula."""
    trials = trials_of(given)
    chance = given.parameters[-1].doit() if trials else S.One
    if trials > MOST_TRIALS or (chance.is_Rational and trials * log10(chance.q) > MOST_DIGITS):
        limits = f"{MOST_TRIALS:,} trials, and probabilities of at most {MOST_DIGITS:,} digits"
        raise InputError(f"a Binomial has at most {limits}", given.line)
    return LAWS[given.law].kind == "count" or trials > MOST_BINOMIAL_TRIALS


def symbols_in(event: Event) -> set[Symbol]:
    while type(event) is Negation:
        event = event.event
    if type(event) is Named or event is SURE:
        return set()
    compared = (atom for atom in atoms(event) if isinstance(atom, Comparison))
    return {symbol for atom in compared for symbol in atom.left.free_symbols | atom.right.free_symbols}


class Experiment:
    def __init__(self, givens: Sequence[Statement]) -> None:
        self.observations = [given for given in givens if isinstance(given, Observe)]
        self.outcomes = [given for given in givens if isinstance(given, Outcomes)]
        self.results = [result for given in self.observations for result in given.results if result[0]]
        self.tally: Counter[Event] = Counter()
        for times, event in self.results:
            self.tally[event] += times
        if self.tally.total() > MOST_TRIALS:
            raise InputError(f"there can be at most {MOST_TRIALS:,} trials", self.observations[-1].line)
        self.parameters: dict[Symbol, Parameter] = {}
        """What stays fixed from trial to trial, and is not known."""
        self.observables: dict[Symbol, Distributed] = {}
        """The variables that each trial draws afresh from a law."""
        self.others: list[Statement] = []
        """The givens about the events of one trial, and about hypotheses that are events."""
        self.constants = _constants(givens)
        """The symbols that a given such as `s = 10` sets. The laws and the likelihoods have them put in."""
        givens = [_with_values(given, self.constants) for given in givens] if self.constants else givens
        self._sort_the_variables(givens)
        self._keep_the_others(givens)
        self.held = all_of(*(Named(symbol.name) for symbol in self.parameters))
        """The condition of P(H | b): that the parameters have the values which their symbols stand for."""
        self.independences = [
            each for each in self.others if isinstance(each, Independent) and self._names_a_parameter(each)
        ]
        self.others = [each for each in self.others if each not in self.independences]

    def _sort_the_variables(self, givens: Sequence[Statement]) -> None:
        declared = [given for given in givens if isinstance(given, Hypotheses | Distributed)]
        used = {symbol for given in givens for term in _formulas(given) for symbol in term.free_symbols}
        compared = {symbol for given in givens for event in events_in(given) for symbol in symbols_in(event)}
        linked = {member for given in givens for member in members_of(given) if isinstance(member, Symbol)}
        observed = {symbol for event in self.tally for symbol in symbols_in(event)}
        listed = {symbol for given in givens if isinstance(given, Variable) for symbol in given.symbols}
        symbols = Counter(given.symbol for given in declared)
        for given in sorted(declared, key=lambda each: natural_order(each.symbol.name)):
            symbol = given.symbol
            law = given if isinstance(given, Distributed) else None
            depends = law is not None and any(each.free_symbols & symbols.keys() for each in law.parameters)
            is_used = symbol in used
            needs_a_table = law and _is_plain(law) and (symbol in compared or symbol in linked or not _is_long(law))
            if needs_a_table and not depends and not is_used:
                self.others.append(given)
            elif symbols[symbol] > 1 or symbol in listed:
                raise InputError(f"{symbol} is declared twice", given.line)
            elif symbol in compared and isinstance(given, Hypotheses) and not is_used:
                self.others += _as_variable(given)
            elif symbol in compared:
                complaint = f"{symbol} has a formula or a law, so no given can be about one of its values"
                raise InputError(complaint, given.line)
            elif law and is_used and (symbol in observed or depends):
                complaint = f"{symbol} is observed or depends on a parameter, so it can't stand in another formula"
                raise InputError(complaint, given.line)
            elif law and not is_used and (symbol in observed or depends or _is_long(law)):
                self.observables[symbol] = law
            elif symbol in observed:
                complaint = f"{symbol} is a parameter, which stays fixed: observe a variable that depends on it"
                raise InputError(complaint, given.line)
            else:
                self.parameters[symbol] = given

    def _keep_the_others(self, givens: Sequence[Statement]) -> None:
        for law in self.observables.values():  # X ~ Poisson(l) says of a free symbol that l ≥ 0
            for demand in LAWS[law.law].demands(*parameters_of(law)):
                if (free := demand.gap.free_symbols) and free.isdisjoint(self.parameters):
                    self.others.append(replace(demand, line=law.line))
        for given in givens:
            if isinstance(given, Outcomes):
                self.others.append(Partition(given.events, line=given.line))
            elif not isinstance(given, Observe | Hypotheses | Distributed):
                self.others.append(given)
            if DATA in (atom for event in events_in(given) for atom in atoms(event)):
                raise InputError("`data` means what `observe` lists, so no given can be about it", given.line)

    def _names_a_parameter(self, given: Independent) -> bool:
        return any(member in self.parameters for member in given.members)

    @cached_property
    def drawn(self) -> list[Distributed]:
        """The laws of a trial. An event whose chance is a parameter counts as one Binomial trial."""
        chances = (
            each.right for each in self._premises if isinstance(each, Relation) and isinstance(each.left, Measure)
        )
        events = [Distributed(chance, "Binomial", (ONE, chance)) for chance in chances if chance in self.parameters]
        return [*self.observables.values(), *events]

    def without_parameters(self, event: Event) -> Event:
        return all_of(*(part for part in conjuncts(event) if part not in conjuncts(self.held)))

    def one_trial(self, held: bool) -> tuple[Statement, ...]:
        """The premises about one trial, at any one value of the parameters. `held` writes that as a condition."""

        def conditioned(term: Expr) -> Expr | None:
            if not isinstance(term, Measure):
                return None
            return term.about(term.event, all_of(self.without_parameters(term.given), *[self.held] * held))

        def changed(premise: Statement) -> Statement:
            if not isinstance(premise, Relation):
                return premise
            return replace(premise, left=rebuilt(premise.left, conditioned), right=rebuilt(premise.right, conditioned))

        return tuple(map(changed, self._premises)) if self.parameters else self._premises

    @cached_property
    def _premises(self) -> tuple[Statement, ...]:
        return tuple(premises_of(self.others))

    def unstated_independence(self) -> Independent | None:
        """Several parameters, or a parameter and an event with a prior, have a joint prior only if that is stated."""
        fixed: dict[Event | Symbol, None] = dict.fromkeys(self.parameters)
        for given in (each for each in self._premises if self.parameters and isinstance(each, Relation)):
            terms = terms_in(given)
            priors = [each.event for term in terms for each in measures(term) if not each.is_conditional]
            if not any(term.free_symbols & self.parameters.keys() for term in terms):
                found = (atom for event in priors for atom in atoms(event))
                fixed.update((each, None) for atom in found for each in sorted(symbols_in(atom), key=str) or [atom])
        stated = {member for given in self.independences if not given.conditions for member in given.members}
        partitions = [set(each.events) for each in self.others if isinstance(each, Partition)]
        stated = stated.union(*(events for events in partitions if events & stated))
        return Independent(tuple(fixed)) if len(fixed) > 1 and not fixed.keys() <= stated else None


def _constants(givens: Sequence[Statement]) -> dict[Symbol, Expr]:
    """Without a parameter or a law there are none, since then symbols are solved for as in any other problem."""
    declared = {given.symbol for given in givens if isinstance(given, Hypotheses | Distributed)}
    equations = (each for each in givens if declared and isinstance(each, Relation) and each.sign == "=")
    return {
        each.left: each.right
        for each in equations
        if each.left.is_Symbol
        and each.left not in declared
        and not each.right.free_symbols
        and not measures(each.right)
    }


def _with_values(given: Statement, values: dict[Symbol, Expr]) -> Statement:
    def filled(terms: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(at(term, values) for term in terms)

    if isinstance(given, Relation) and values.get(given.left) != given.right:
        return replace(given, left=at(given.left, values), right=at(given.right, values))
    if isinstance(given, Distributed):
        given = replace(given, parameters=filled(given.parameters))
    if isinstance(given, Hypotheses | Distributed) and isinstance(given.prior, tuple):
        return replace(given, prior=filled(given.prior))
    return given


def _as_variable(given: Hypotheses) -> list[Statement]:
    """A parameter whose likelihoods are stated value by value is a finite variable like any other."""
    values = values_of(given)
    cases = tuple(Comparison(given.symbol, "=", value) for value in values)
    weights = tuple(prior_weight(given, place, value) for place, value in enumerate(values))
    return [Variable((given.symbol,), values, line=given.line), Partition(cases, prior=weights, line=given.line)]
