"""The one layout of a solution: which blocks it has, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from symbayes.proofs.phrasing import names_in
from symbayes.proofs.solution import Inset, Phrase, Solution, Step, Working, joined
from symbayes.rendering.abridging import MOST_LISTED, abridged, abridged_list, ends
from symbayes.rendering.blocks import Block, Folded, Gap, Glossary, Grid, Page, Paragraph, Picture, Section, Title
from symbayes.rendering.conclusions import conclusion
from symbayes.rendering.equations import equations_of
from symbayes.rendering.insets import inset_blocks, picture
from symbayes.rendering.options import Options
from symbayes.rendering.trials import in_words
from symbayes.terms.events import SURE, Event, Named
from symbayes.terms.expressions import Count
from symbayes.terms.givens import Check, Find, Statement, Table, TableRow
from symbayes.terms.printing import SKIPPED_EVENTS, SKIPPED_TERMS
from symbayes.terms.trials import Observe


def page_of(solution: Solution, options: Options) -> Page:
    if not options.color:
        solution = replace(solution, style=replace(solution.style, color=False))
    return Page(list(layout(solution, options)), solution.style)


def layout(solution: Solution, options: Options) -> Iterator[Block]:
    if options.bare:
        if steps := [step for working in solution.workings for step in working.steps]:
            yield equations_of(steps, solution.style.detail, bare=True)
        return
    yield from problem_blocks(solution, options)
    for number, working in enumerate(solution.workings, 1):
        yield from working_blocks(working, f"{number}. " if len(solution.workings) > 1 else "", solution, options)


def problem_blocks(solution: Solution, options: Options) -> Iterator[Block]:
    """All that comes before the first question."""
    if solution.title:
        yield Title(solution.title)
    for paragraph in (solution.text or "").splitlines():
        if paragraph.strip():
            yield Paragraph((paragraph,))
    described = _described_events(solution)
    if described:
        entries = abridged_list([(event, (event.description or "",)) for event in described])
        yield Glossary("Events", tuple(_left_out(entry) if isinstance(entry, Gap) else entry for entry in entries))
    yield from _givens(solution.givens, described=bool(described))
    if listings := _listings(solution):
        yield Glossary("From Python", tuple((listing, ()) for listing in listings))
    yield from (picture(solution, kind) for kind in options.figures)


def _described_events(solution: Solution) -> list[Named]:
    statements = list(solution.givens)
    for working in solution.workings:
        statements += [working.question] if working.question else [step.statement for step in working.steps]
    return list(dict.fromkeys(name for name in names_in(*statements) if name.description))


def _listings(solution: Solution) -> list[Statement]:
    questions = (working.question for working in solution.workings if working.question)
    return list(dict.fromkeys(line for statement in (*solution.givens, *questions) for line in statement.listings))


def _left_out(gap: Gap) -> tuple[Event, Phrase]:
    return SKIPPED_EVENTS, (f"({gap.size:,} more)",)


def _givens(givens: Sequence[Statement], described: bool) -> Iterator[Block]:
    tables = [given for given in givens if isinstance(given, Table)]
    shown = abridged_list([given for given in givens if not isinstance(given, Table)])
    if shown and (described or any(isinstance(given, Observe) for given in givens)):
        entries = (
            _left_out(given) if isinstance(given, Gap) else (abridged(given), in_words(given)) for given in shown
        )
        yield Glossary("Given", tuple(entries))
    elif givens:
        phrases = ((f"({given.size:,} more)",) if isinstance(given, Gap) else (abridged(given),) for given in shown)
        yield Section("Given", joined(phrases, ";  "))
    yield from map(_grid, tables)


def _grid(table: Table) -> Grid:
    def head(event: Event) -> Phrase:
        return ("total",) if event == SURE else (abridged(event),)

    dots = TableRow(SKIPPED_EVENTS, (SKIPPED_TERMS,) * len(table.columns))
    corner = "count" if table.measure is Count else "probability"
    body = (
        (head(row.event), *(() if cell is None else (abridged(cell),) for cell in ends(row.cells, SKIPPED_TERMS, 12)))
        for row in ends(table.rows, dots, MOST_LISTED)
    )
    return Grid((((corner,), *map(head, ends(table.columns, SKIPPED_EVENTS, 12))), *body))


def working_blocks(working: Working, number: str, solution: Solution, options: Options) -> Iterator[Block]:
    if question := working.question:
        asked = question.term if isinstance(question, Find) else question.claim
        yield Section(number + type(question).__name__, (abridged(asked),))
    if solution.style.detail != "answer" and (options.steps or not isinstance(question, Check)):
        yield from _steps_and_insets(working, replace(solution, workings=(working,)))
    elif working.steps:
        yield Folded("The working", working.steps)
    yield from conclusion(working, solution.style)


def _steps_and_insets(working: Working, solution: Solution) -> Iterator[Block]:
    detail = solution.style.detail
    covered = 0
    for are_steps, group in groupby(working.items, key=lambda item: isinstance(item, Step)):
        items = list(group)
        for inset in (item for item in items if isinstance(item, Inset)):
            yield from (blocks := list(inset_blocks(inset, solution)))
            # A figure that can't be drawn stands for nothing.
            if detail != "full" and any(isinstance(block, Grid | Picture) for block in blocks):
                covered = max(covered, inset.covers)
        if are_steps:
            steps = tuple(item for item in items if isinstance(item, Step))
            if covered:
                yield Folded("The working behind these numbers", steps[:covered])
            if steps[covered:]:
                yield equations_of(steps[covered:], detail)
            covered = 0
