"""Natural frequencies as an array of dots: a block for each hypothesis, dark where the evidence turns up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil

from gmpy2 import mpq

from symbayes.proofs.arithmetic import with_commas
from symbayes.proofs.methods.frequencies import round_population
from symbayes.proofs.solution import Phrase, Unfit
from symbayes.rendering.figures.crossing import Crossing
from symbayes.rendering.figures.labels import Label
from symbayes.rendering.figures.parts import Dots, Drawing, Figure, Shape, Text
from symbayes.rendering.figures.story import Story
from symbayes.terms.events import Event, all_of
from symbayes.terms.expressions import TOTAL, Over, Probability
from symbayes.terms.numbers import close_rational, round_half_up

_MOST_DOTS = 10_000
_MOST_BLOCKS = 20
_ROWS = ((100, 10), (400, 20), (2_000, 50), (_MOST_DOTS, 100))
"""Up to each population, the dots in a row."""
_WIDTH, _WIDEST_PITCH = 26.0, 1.5
_LABEL_ROOM = 17.0


@dataclass(frozen=True)
class _Block:
    hypothesis: Event
    population: int
    size: int
    lit: int


def icons(story: Story) -> Figure:
    crossing, pen = Crossing(story), story.pen
    if len(crossing.possible) > _MOST_BLOCKS:
        raise Unfit(f"{len(crossing.possible):,} hypotheses are too many to tell apart in dots: try `bars`")
    population, is_exact = _population(crossing)
    blocks = [_block(crossing, hypothesis, population) for hypothesis in crossing.possible]
    about = "" if is_exact else "about "
    lit = sum(block.lit for block in blocks)
    summary: Phrase = (
        "Among ",
        with_commas(population),
        f" cases: {about}",
        with_commas(lit),
        " with ",
        crossing.evidence,
    )
    sought = sum(block.lit for block in blocks if crossing.is_sought(block.hypothesis))
    if crossing.sought is not None:
        summary += (f", and {about}", with_commas(sought), " of those with ", crossing.sought)
    asked = Probability(crossing.evidence) if crossing.sought is None else story.asked
    share = Over(*map(with_commas, (lit, population) if crossing.sought is None else (sought, lit)))
    answer = story.values.equation(asked, *[share] * is_exact, story.values.answer(asked), and_rounded=True)
    labels = [_label(crossing, block) for block in blocks]
    remark = pen.remark("Each dot is one case, and the dark ones are those with ", crossing.evidence, ".")
    ending = (pen(*summary, "."), pen(answer, stacked=True))
    alt = f"An array of dots. {'; '.join(map(str, labels))}. {ending[0]} {ending[1]}."
    return Figure((_drawing(crossing, blocks, labels), remark, *ending), alt)


def _share(crossing: Crossing, *events: Event) -> mpq:
    crossing.values.size(all_of(*events))  # refuses a formula
    return close_rational(crossing.values.exact(Probability(all_of(*events))).doit())


def _population(crossing: Crossing) -> tuple[int, bool]:
    """The problem's own, or the roundest that gives whole numbers, or else the most that a page can show."""
    shares = [_share(crossing, each, *seen) for each in crossing.possible for seen in ((), (crossing.evidence,))]
    own = [int(crossing.values.exact(TOTAL).doit())] if crossing.values.counts_all else []
    for population in (*own, round_population(int(share.denominator) for share in shares)):
        if population <= _MOST_DOTS and all((share * population).denominator == 1 for share in shares):
            return population, True
    rarest = min(share for share in shares if share)
    if rarest * _MOST_DOTS < mpq(1, 2):
        raise Unfit(f"its rarest group is 1 case in {int(1 / rarest):,}, and a page holds {_MOST_DOTS:,} dots")
    return 1000 if rarest * 1000 >= 10 else _MOST_DOTS, False


def _block(crossing: Crossing, hypothesis: Event, population: int) -> _Block:
    """The running total is what is rounded, so that the blocks add up to the population."""
    earlier = sum(_share(crossing, each) for each in crossing.possible[: crossing.possible.index(hypothesis)])
    start, end, lit = (
        int(round_half_up(share * population, mpq(1)))
        for share in (earlier, earlier + _share(crossing, hypothesis), _share(crossing, hypothesis, crossing.evidence))
    )
    return _Block(hypothesis, population, end - start, min(lit, end - start))


def _label(crossing: Crossing, block: _Block) -> Label:
    """A number that had to be rounded says so."""

    def number(shown: int, *events: Event) -> Phrase:
        return ("" if _share(crossing, *events) * block.population == shown else "about ", with_commas(shown))

    hypothesis, evidence = block.hypothesis, crossing.evidence
    write = partial(crossing.pen, colour=crossing.colours[hypothesis], room=_LABEL_ROOM)
    size = (*number(block.size, hypothesis), " with ", hypothesis, ",")
    lit = (*number(block.lit, hypothesis, evidence), " of them with ", evidence)
    whole = write(*size, " ", *lit)
    return whole if len(whole.lines) == 1 else write(*size) + write(*lit)


def _drawing(crossing: Crossing, blocks: list[_Block], labels: list[Label]) -> Drawing:
    population = blocks[0].population
    across = next(across for most, across in _ROWS if population <= most)
    pitch = min(_WIDEST_PITCH, _WIDTH / across)
    left, top = max(label.width for label in labels) + 0.8, 0.0
    shapes: list[Shape] = []
    for block, label in zip(blocks, labels, strict=True):
        first_row = top + max(label.lines[0].height, pitch) / 2
        shapes.append(Text((left - 0.8, first_row + (label.height - label.lines[0].height) / 2), label, "right"))
        shapes += _dots(block, crossing.colours[block.hypothesis], (left + pitch / 2, first_row), across, pitch)
        top = max(top + label.height, first_row + (ceil(block.size / across) - 0.5) * pitch) + 0.4
    return Drawing(left + pitch * min(across, max(block.size for block in blocks)), top, tuple(shapes))


def _dots(block: _Block, colour: str, corner: tuple[float, float], across: int, pitch: float) -> Iterator[Dots]:
    """The others are smaller as well as paler, so that one dark dot in thousands is seen, in grey print too."""
    for row, start in enumerate(range(0, block.size, across)):
        count = min(across, block.size - start)
        lit = min(max(block.lit - start, 0), count)
        x, y = corner[0], corner[1] + row * pitch
        if lit:
            yield Dots((x, y), lit, pitch, 0.86 * pitch, colour)
        if lit < count:
            yield Dots((x + lit * pitch, y), count - lit, pitch, 0.62 * pitch, f"{colour}!28")
