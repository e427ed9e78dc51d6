"""Before any question is answered, the statements must mean something, and the givens must be able to hold."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

from sympy import Expr, Symbol

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.inference.values import value_of
from symbayes.terms.errors import InputError, TooLargeError
from symbayes.terms.events import Event, Named
from symbayes.terms.experiment import Experiment, symbols_in
from symbayes.terms.expressions import Over, Power, measures, subterms
from symbayes.terms.givens import Declaration, Distributed, Find, Relation, Statement, Variable, members_of, terms_in
from symbayes.terms.premises import of_kind, premises_of
from symbayes.terms.trials import Grid, Hypotheses
from symbayes.verdicts.conflicts import inconsistency


def vetted(givens: Sequence[Statement], with_trials: bool = False) -> Inference | None:
    """Raises InputError or InconsistentError. Returns None if it can't be decided whether the givens can hold."""
    variables = variables_in(givens)
    for given in filterfalse(_is_plain, givens):
        require_meaning(given, variables)
    try:
        if with_trials:
            return _vetted_trials(Experiment(givens))
        inference = Inference(premises_of(givens))
        _require_consistent(inference, givens)
    except TooLargeError:
        return None
    return inference


def _is_plain(given: Statement) -> bool:
    """A number for the probability of a name, given names, can't lack a meaning."""
    if not isinstance(given, Relation) or given.number is None or type(given.left.event) is not Named:
        return False
    return type(given.left.given) is Named or not symbols_in(given.left.given)


def _require_consistent(inference: Inference, givens: Sequence[Statement]) -> None:
    """Likelihoods under a hypothesis with a prior of 0 decide nothing, but must still fit each other."""
    if not inference.is_consistent():
        raise inconsistency(inference, givens)
    theory = inference.theory
    if theory.ruled_out:
        idle = [each for each in theory.premises if each not in theory.active]
        likelihoods = [*of_kind(theory.premises, Declaration), *idle]
        if idle and not (apart := Inference(likelihoods)).is_consistent():
            raise inconsistency(apart, likelihoods)


def _vetted_trials(experiment: Experiment) -> Inference:
    from symbayes.inference.updating.engine import Updating  # only now, so that other problems start sooner
    from symbayes.verdicts.hypotheses import require_probabilities

    updating = Updating(experiment)
    if not experiment.parameters:
        _require_consistent(updating.trial, experiment.others)
    require_probabilities(updating)
    return updating


def vetted_or_raise(givens: Sequence[Statement]) -> Inference:
    inference = vetted(givens)
    if inference is None:
        raise TooLargeError("it could not be decided whether these givens can hold together")
    return inference


def variables_in(givens: Sequence[Statement]) -> dict[Expr, bool]:
    """Each variable, with whether it may stand in a formula, as a parameter does."""
    givens = [given for given in givens if given.number is None]
    declared = {symbol: False for given in givens if isinstance(given, Variable) for symbol in given.symbols}
    return declared | {given.symbol: True for given in givens if isinstance(given, Distributed | Hypotheses)}


def require_meaning(statement: Statement, variables: Mapping[Expr, bool]) -> None:
    """Raises InputError, with the statement's line."""
    _require_values(statement, variables)
    used = _variables_used(statement)
    if undeclared := used - variables.keys():
        symbol = min(undeclared, key=str)
        raise InputError(f"{symbol} has no values yet: list them, as in `variable {symbol} in 0, 1`", statement.line)


def _variables_used(statement: Statement) -> set[Symbol]:
    others = (member for member in members_of(statement) if type(member) is not Named)
    return {symbol for member in others for symbol in (symbols_in(member) if isinstance(member, Event) else [member])}


def _numbers_of(parameter: Hypotheses | Distributed) -> Iterator[Expr]:
    if isinstance(parameter, Hypotheses):
        values = parameter.values
        yield from (values.low, values.high) if isinstance(values, Grid) else values
    yield from parameter.prior.parameters if isinstance(parameter.prior, Distributed) else parameter.prior or ()


def _require_values(statement: Statement, variables: Mapping[Expr, bool]) -> None:
    if isinstance(statement, Hypotheses | Distributed) and any(map(measures, _numbers_of(statement))):
        message = f"the values of {statement.symbol} and their weights are numbers, and not probabilities of events"
        raise InputError(message, statement.line)
    for term in terms_in(statement):
        for part in subterms(term):
            if part.is_Symbol and part in variables and (isinstance(statement, Find) or not variables[part]):
                message = f"{part} is a variable, and has no one value: ask about an event, such as P({part} = 1)"
                raise InputError(message, statement.line)
            if isinstance(part, Over | Power) and is_numeric(part) and not _has_a_value(part):
                raise InputError(f"{part} has no value: it divides by zero, or is not real", statement.line)


def _has_a_value(term: Expr) -> bool:
    try:
        value_of(term)
    except ZeroDivisionError:
        return False
    return True
