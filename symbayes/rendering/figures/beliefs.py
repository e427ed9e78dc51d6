"""How belief in some hypotheses moves with the evidence: what bars and rounds are drawn from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from sympy import Expr

from symbayes.proofs.solution import Phrase, Unfit
from symbayes.rendering.figures.crossing import Crossing
from symbayes.rendering.figures.spelling import Spelling
from symbayes.rendering.figures.story import Story
from symbayes.terms.events import Event, all_of, conjuncts
from symbayes.terms.printing import Printable

MOST_LABELLED = 12
"""More bars than these have no room for their exact values."""
_MOST_BARS = 40


@dataclass(frozen=True)
class Heights:
    """A number for each hypothesis, to draw. `exact` gives the one at a place, to print."""

    drawn: Sequence[float]
    exact: Callable[[int], Expr] | None = None
    is_relative: bool = False
    """Whether only their proportions are shown."""


@dataclass(frozen=True)
class Beliefs:
    spelling: Spelling
    places: Sequence[float]
    """Where each hypothesis stands along the axis."""
    name: Callable[[int], Printable] | None
    """Of the hypothesis at a place. A continuous parameter has none: its places are only points on a curve."""
    rounds: int
    after: Callable[[int], Heights]
    """The probabilities after so many rounds."""
    likelihood: Callable[[], Heights]
    seen: Callable[[int], Phrase]
    """The evidence of so many rounds."""
    parameter: Expr | None = None
    colours: Mapping[int, str] = field(default_factory=dict)
    """For the hypotheses that have a colour of their own."""
    remark: str | None = None
    """What to know about the order of the rounds."""

    @property
    def has_bars(self) -> bool:
        """Too many for bars make a curve."""
        return self.name is not None and len(self.places) <= _MOST_BARS


def beliefs_in(story: Story) -> Beliefs:
    """Each part of the evidence, as in P(D | T1, T2), is a round."""
    crossing, values = Crossing(story), story.values
    hypotheses, parts = crossing.possible, conjuncts(crossing.evidence)

    def likelihood(evidence: Event) -> Heights:
        drawn = [values.size(evidence, hypothesis) for hypothesis in hypotheses]
        return Heights(drawn, lambda place: values.chance(evidence, hypotheses[place]))

    def after(rounds: int) -> Heights:
        """Only a height that is printed needs a derivation of its own."""
        evidence = all_of(*parts[:rounds])
        if not values.is_possible(evidence):
            raise Unfit(f"{evidence} can't happen")
        weights = [values.size(each) * (values.size(evidence, each) if rounds else 1) for each in hypotheses]
        total = sum(weights)
        return Heights([each / total for each in weights], lambda place: values.chance(hypotheses[place], evidence))

    return Beliefs(
        values,
        places=range(1, len(hypotheses) + 1),
        name=hypotheses.__getitem__,
        rounds=len(parts),
        after=after,
        likelihood=lambda: likelihood(crossing.evidence),
        seen=lambda rounds: (all_of(*parts[:rounds]),),
        colours={place: crossing.colours[each] for place, each in enumerate(hypotheses)},
    )
