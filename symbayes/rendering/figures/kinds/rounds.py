"""The posterior round by round, each the prior of the next. Several problems stand side by side."""

from collections.abc import Sequence

from symbayes.proofs.solution import Phrase, Unfit
from symbayes.rendering.figures.beliefs import Beliefs
from symbayes.rendering.figures.panels import Panel, PanelGrid, told
from symbayes.rendering.figures.parts import Figure

_MOST_PANELS, _MOST_ROWS = 6, 5
_MILESTONES = (1, 2, 3, 5)


def rounds(problems: Sequence[Beliefs], heads: Sequence[Phrase]) -> Figure:
    if len({beliefs.rounds for beliefs in problems}) > 1:
        raise Unfit("problems that stand side by side need the same number of observations")
    shown = _shown(problems[0].rounds, _MOST_PANELS if len(problems) == 1 else _MOST_ROWS)
    columns = [[_panel(beliefs, done) for done in shown] for beliefs in problems]
    grid = _wrapped(columns[0]) if len(problems) == 1 else PanelGrid(list(zip(*columns, strict=True)), heads)
    remarks = [problems[0].spelling.pen.remark(each) for each in {beliefs.remark for beliefs in problems} if each]
    return Figure((grid.drawing(), *remarks), f"The posterior, round by round. {told(columns, heads)}")


def _wrapped(panels: Sequence[Panel]) -> PanelGrid:
    """Three to a row, unless two fill the rows better or give bars the room that they need."""
    two, three = (
        PanelGrid([panels[start : start + across] for start in range(0, len(panels), across)]) for across in (2, 3)
    )
    return two if len(panels) in (2, 4) or (panels[0].beliefs.has_bars and not three.is_labelled) else three


def _shown(total: int, most: int) -> list[int]:
    """The start, the first round and the last, and round numbers between that grow by about equal factors."""
    if total < most:
        return list(range(total + 1))
    candidates = [lead * 10**zeros for zeros in range(len(str(total))) for lead in _MILESTONES]
    shown = [0, 1]
    for step in range(1, most - 2):
        wish = total ** (step / (most - 2))
        later = [each for each in candidates if shown[-1] < each < total]
        shown += sorted(later, key=lambda each: max(each / wish, wish / each))[:1]
    return [*shown, total]


def _panel(beliefs: Beliefs, done: int) -> Panel:
    # Bars keep one scale throughout. Curves grow too tall for that, and share one only within a round.
    scale = "all" if beliefs.has_bars else f"round {done}"
    if not done:
        return Panel(beliefs, "prior", (), beliefs.after(0), "purple", pale=True, scale=scale)
    seen = beliefs.seen(done)
    if all(isinstance(piece, str) for piece in seen):  # a mere count of the observations would repeat the round's
        return Panel(beliefs, f"round {done:,}", (), beliefs.after(done), "blue", scale=scale)
    return Panel(beliefs, f"round {done:,}:", seen, beliefs.after(done), "blue", scale=scale)
