"""Prior, likelihood and posterior, as bars or as curves. Several problems stand side by side."""

from collections.abc import Sequence

from symbayes.proofs.solution import Phrase
from symbayes.rendering.figures.beliefs import Beliefs
from symbayes.rendering.figures.panels import Panel, PanelGrid, told
from symbayes.rendering.figures.parts import Figure

_ROOM_FOR_NAMES = 12.5


def bars(problems: Sequence[Beliefs], heads: Sequence[Phrase]) -> Figure:
    columns = [_panels(beliefs) for beliefs in problems]
    grid = PanelGrid(columns)
    if len(problems) > 1 or not (grid.is_labelled and _has_short_names(problems[0])):
        grid = PanelGrid(list(zip(*columns, strict=True)), heads)
    shape = "Bar charts" if problems[0].has_bars else "Curves"
    return Figure((grid.drawing(),), f"{shape} of the prior, the likelihood and the posterior. {told(columns, heads)}")


def _panels(beliefs: Beliefs) -> Sequence[Panel]:
    seen, posterior = beliefs.seen(beliefs.rounds), beliefs.after(beliefs.rounds)
    # On the scale of a narrow posterior, the prior's curve would lie flat on the axis.
    scales = ("belief", "belief") if beliefs.has_bars else ("prior", "posterior")
    return (
        Panel(beliefs, "prior", (), beliefs.after(0), "purple", pale=True, scale=scales[0]),
        Panel(beliefs, "likelihood", ("of ", *seen), beliefs.likelihood(), "ochre", pale=True),
        Panel(beliefs, "posterior", ("given ", *seen), posterior, "blue", scale=scales[1]),
    )


def _has_short_names(beliefs: Beliefs) -> bool:
    """Whether they fit under three panels side by side."""
    name, count = beliefs.name, len(beliefs.places)
    return bool(
        name and max(beliefs.spelling.pen(name(place)).width for place in range(count)) * count <= _ROOM_FOR_NAMES
    )
