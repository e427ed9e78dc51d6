"""What a solution with repeated trials says in words."""

from collections.abc import Iterator
from contextlib import suppress

from sympy import Expr

from symbayes.inference.engine import Inference
from symbayes.inference.updating.continuum import Continuum
from symbayes.inference.updating.engine import Missing, Updating
from symbayes.inference.updating.integrals import Diverges
from symbayes.proofs.solution import Phrase
from symbayes.terms.errors import SymbayesError, TooLargeError
from symbayes.terms.events import Comparison, conjuncts
from symbayes.terms.experiment import Experiment, symbols_in
from symbayes.terms.expressions import Probability, measures
from symbayes.terms.laws import LAWS
from symbayes.terms.trials import DATA, Summary


def remarks(inference: Updating, asked: Expr, is_first: bool) -> tuple[Phrase, ...]:
    return (*(_posterior_law(inference) if is_first else ()), *_densities(inference, asked))


def _posterior_law(inference: Updating) -> Iterator[Phrase]:
    if isinstance(space := inference.space, Continuum):
        with suppress(SymbayesError, ZeroDivisionError):
            if law := inference.summaries.law(Summary("distribution", space.symbol, DATA)):
                yield ("Given the data, ", law, ".")
        if not space.is_proper:
            yield ("The prior is improper, so ", Probability(DATA), " is fixed only up to a factor, which cancels.")


def observes_a_continuum(experiment: Experiment) -> bool:
    """Then a likelihood is a density."""
    observed = {symbol for event in experiment.tally for symbol in symbols_in(event)} & experiment.observables.keys()
    return any(LAWS[experiment.observables[symbol].law].kind == "continuous" for symbol in observed)


def _densities(inference: Updating, asked: Expr) -> Iterator[Phrase]:
    is_measured = observes_a_continuum(inference.experiment)
    if is_measured and any(type(each) is Probability and each.event == DATA for each in measures(asked)):
        yield ("The data are points of a continuum, so ", Probability(DATA), " is a density, not a probability.")


def why_unanswered(inference: Inference, asked: Expr) -> Iterator[Phrase]:
    assert isinstance(inference, Updating)
    obstacle = inference.obstacles.get(asked)
    if independence := inference.experiment.unstated_independence():
        yield ("Nothing says how the priors go together. To settle it, state ", independence, ", if that is so.")
    elif isinstance(obstacle, ZeroDivisionError):
        yield from _why_undefined(inference, asked, obstacle)
    elif isinstance(obstacle, Missing):
        missing = obstacle.measure
        yield ("To settle it, state ", Probability(missing.event, missing.given & inference.experiment.held), ".")
    elif isinstance(obstacle, TooLargeError):
        yield (f"What stands in the way: {obstacle}.",)


def _why_undefined(inference: Updating, asked: Expr, obstacle: Exception) -> Iterator[Phrase]:
    space = inference.space
    conditions = [part for each in measures(asked) for part in conjuncts(each.given)]
    points = [part for part in conditions if isinstance(part, Comparison) and part.sign == "="]
    if isinstance(obstacle, Diverges):
        yield ("An integral that it rests on is infinite.",)
    elif inference.experiment.tally and inference.result(Probability(DATA)).value == 0:
        yield ("The data are impossible under every hypothesis.",)
    elif isinstance(space, Continuum) and any(point.left == space.symbol for point in points):
        formula = Probability(
            DATA if inference.experiment.tally else measures(asked)[0].event, inference.experiment.held
        )
        yield ("On a continuum, each single value has probability 0. For a formula, ask for ", formula, ".")
    elif inference.is_improper:
        yield ("The prior is improper, so only questions given the data have answers.",)
