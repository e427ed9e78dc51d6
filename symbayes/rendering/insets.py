"""The blocks for what stands among the steps: tables, figures, and natural frequencies in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.proofs.solution import Frequencies, Illustration, Inset, Phrase, Solution, Tabulation, Unfit
from symbayes.rendering.abridging import MOST_DIGITS_SHOWN, abridged_phrase
from symbayes.rendering.blocks import Block, Grid, Paragraph, Picture
from symbayes.rendering.wording import happening, listed, sentence
from symbayes.terms.expressions import Number, subterms
from symbayes.terms.givens import terms_in
from symbayes.terms.numbers import rounded
from symbayes.terms.printing import Printable
from symbayes.terms.style import Style

_MOST_ROWS = 24
_FIRST_ROWS, _LAST_ROWS = 4, 2
_DIGITS_IN_A_CELL = 3
_MOST_GROUPS_IN_WORDS = 4


def inset_blocks(inset: Inset, solution: Solution) -> Iterator[Block]:
    match inset:
        case Tabulation():
            if inset.caption:
                yield Paragraph(abridged_phrase(inset.caption), introduces=True)
            yield _grid(inset, solution.style)
        case Illustration(kind):
            yield _without_sums(picture(_in_the_numbers_of_the_steps(solution), kind))
        case Frequencies():
            yield Paragraph(abridged_phrase(_in_words(inset)))


def picture(solution: Solution, kind: str) -> Picture | Paragraph:
    from symbayes.rendering.figures.embedded import embed  # slow to import, and most solutions have no figure

    try:
        return Picture(embed(solution, kind))
    except Unfit as error:
        return Paragraph(sentence((re.sub(r"`(.*?)`", r"“\1”", error.message),)))


def _in_the_numbers_of_the_steps(solution: Solution) -> Solution:
    """A figure would keep percentages, which the steps that go on from it work with as decimals."""
    parts = (part for given in solution.givens for side in terms_in(given) for part in subterms(side))
    has_percent = any(isinstance(part, Number) and part.spelling.endswith("%") for part in parts)
    if solution.style.numbers == "percent" or (has_percent and solution.style.numbers is None):
        return replace(solution, style=replace(solution.style, numbers="decimals"))
    return solution


def _without_sums(block: Picture | Paragraph) -> Block:
    """A figure on its own ends in the sums that give the answer. Here the steps below it do those, with reasons."""
    if isinstance(block, Paragraph):
        return block
    figure = block.figure.figure
    kept = figure.parts[: len(figure.parts) - figure.sums]
    return Picture(replace(block.figure, figure=replace(figure, parts=kept, sums=0)))


def _grid(table: Tabulation, style: Style) -> Grid:
    def cells(row: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
        return tuple(_cell(cell, style.digits or _DIGITS_IN_A_CELL) for cell in row)

    rows, stressed = [cells(table.heads)], set()
    for above, place in pairwise([-1, *_shown_places(table)]):
        if place > above + 1:
            rows.append(((f"({place - above - 1:,} more)",), *[("⋮",)] * (len(table.heads) - 1)))
        if place in table.stressed:
            stressed.add(len(rows))
        rows.append(cells(table.rows[place]))
    totals = [cells(table.totals)] if table.totals else []
    return Grid((*rows, *totals), bool(totals), frozenset(stressed))


def _shown_places(table: Tabulation) -> list[int]:
    """A long table keeps its ends, and the stressed rows with their neighbours."""
    places = range(len(table.rows))
    if len(places) <= _MOST_ROWS:
        return list(places)
    near = (place + shift for place in sorted(table.stressed)[:_FIRST_ROWS] for shift in (-1, 0, 1))
    return sorted({*places[:_FIRST_ROWS], *places[-_LAST_ROWS:], *(place for place in near if place in places)})


def _cell(cell: Phrase, digits: int) -> Phrase:
    shown: list[str | Printable] = []
    for piece in cell:
        shown += _number(piece, digits) if isinstance(piece, Expr) and is_numeric(piece) else [piece]
    return abridged_phrase(tuple(shown))


def _number(term: Expr, digits: int) -> Phrase:
    length = sum(len(part.spelling) for part in subterms(term) if isinstance(part, Number))
    if length <= MOST_DIGITS_SHOWN:
        return (term,)
    near = rounded(term.doit(), digits)
    return (near,) if near.doit() == term.doit() else ("≈ ", near)


def _in_words(story: Frequencies) -> Phrase:
    words: list[Phrase] = [("Picture ", story.population, " cases. ")]
    for hypothesis, size, matching in story.groups if len(story.groups) <= _MOST_GROUPS_IN_WORDS else ():
        share = ("in ", matching, " of those ", *happening(story.evidence))
        words.append(("In ", size, " of them ", *listed([(*happening(hypothesis), ","), share]), ". "))
    words.append(("Altogether ", *happening(story.evidence), " in ", story.matching, " cases"))
    if story.wanted:
        words.append((", and in ", story.wanted[1], " of those ", *happening(story.wanted[0])))
    return (*(piece for phrase in words for piece in phrase), ".")
