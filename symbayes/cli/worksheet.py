"""`symbayes worksheet`: numbered sheets for a class, and their key."""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from symbayes.cli import classroom, shared
from symbayes.cli.solve import status_of
from symbayes.rendering.files import write_together
from symbayes.rendering.formats import file_content, format_of, render
from symbayes.rendering.records import json_line
from symbayes.teaching.assignments import Assignment, assignments
from symbayes.teaching.worksheets import Worksheets, require_apart
from symbayes.terms.errors import InputError, SymbayesError
from symbayes.terms.numbers import exact_text

Outcome = list[Assignment] | SymbayesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    classroom.add_draw(parser)
    parser.add_argument("--key", type=Path, metavar="FILE", help="write the worked solutions there")
    task = parser.add_mutually_exclusive_group().add_argument
    task("--fade", metavar="STEPS", help="hand out the solution with steps blank: 2,4 or 3.. or substitute")
    task("--mistake", action="store_true", help="hand out a solution with one wrong line to find")
    shared.add_output(parser)


def run(wish: argparse.Namespace) -> int:
    sources = shared.inputs(wish, wish.output, wish.key)
    format, options = shared.chosen_format(wish), shared.chosen_options(wish)
    files = {path: kind for path, kind in ((wish.output, format), (wish.key, wish.key and format_of(wish.key))) if path}
    require_apart(wish.output, wish.key)
    if options.bare:
        raise InputError("a sheet needs its words, so it can't be bare")

    draw = classroom.chosen_draw(wish)

    def make(text: str, place: int) -> list[Assignment]:
        return assignments(text, place, draw, fade=wish.fade, mistake=wish.mistake)

    outcomes, status = classroom.from_each(sources, make)
    problems = [outcome for outcome in outcomes if isinstance(outcome, list)]
    records = "\n".join(_records(sources, outcomes)) if "json" in (format, *files.values()) else ""
    if status:
        # Sheets that lack a problem are of no use, and must not replace good ones.
        if format == "json" and not wish.output:
            shared.show(records, format)
        return status

    sheets = Worksheets(problems, wish.n, wish.title)
    in_files = replace(options, document=True)

    def content(path: Path, kind: str) -> str | bytes:
        return records if kind == "json" else file_content(sheets.pages(in_files, path == wish.key), kind, in_files)

    shown = None if wish.output else records if format == "json" else render(sheets.pages(options), format, options)
    write_together({path: content(path, kind) for path, kind in files.items()})
    if shown:
        shared.show(shown, format)
    return max(status_of(assignment.variant.solution) for problem in problems for assignment in problem)


def _records(sources: Sequence[shared.Input], outcomes: Sequence[Outcome]) -> Iterator[str]:
    for source, outcome in zip(sources, outcomes, strict=True):
        if isinstance(outcome, SymbayesError):
            yield json_line(outcome, source.path)
            continue
        for sheet, assignment in enumerate(outcome, 1):
            values = {name: exact_text(value) for name, value in assignment.variant.values.items()}
            record = json.loads(json_line(assignment.variant.solution, source.path))
            yield json.dumps({"sheet": sheet, "values": values} | record)
