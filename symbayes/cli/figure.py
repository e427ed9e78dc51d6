"""`symbayes figure`: a picture of a problem."""

import argparse
from dataclasses import replace
from pathlib import Path

from symbayes.cli import shared
from symbayes.cli.failures import FINE, earned
from symbayes.cli.solve import solutions_of
from symbayes.proofs.solution import Solution
from symbayes.rendering.figures.kinds import KINDS
from symbayes.rendering.figures.standalone import FORMATS, content, standalone
from symbayes.rendering.files import write_whole
from symbayes.rendering.formats import format_of
from symbayes.terms.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_inputs(parser, "a .bayes file (bars and rounds set several side by side)")
    shared.add_style(parser)
    add = parser.add_argument
    add("--kind", choices=KINDS, default="tree", help="tree unless told otherwise")
    add("-o", "--output", type=Path, metavar="FILE", help="write the figure, in the format of its extension")
    add("--format", choices=FORMATS, help="text unless -o tells otherwise; latex is a fragment to \\input")
    add("--question", type=int, metavar="N", help="which question to draw, counting from 1")
    add("--vary", metavar="GIVEN", help='what a curve runs along, such as "P(+ | D)": the prior unless told otherwise')
    add("--no-title", dest="title", action="store_false", help="leave out the problem's title")
    add("--no-color", dest="color", action="store_false", help="draw in greys")


def run(wish: argparse.Namespace) -> int:
    sources = shared.inputs(wish, wish.output)
    format = wish.format or (format_of(wish.output, FORMATS) if wish.output else "text")
    outcomes = solutions_of(sources, wish)
    if status := earned(outcomes):
        return status
    solutions = [outcome for outcome in outcomes if isinstance(outcome, Solution)]
    if not wish.color:
        solutions = [replace(solution, style=replace(solution.style, color=False)) for solution in solutions]

    figure = standalone(solutions, wish.kind, wish.question, wish.vary, wish.title)
    written = content(figure, format, document=wish.output is not None and wish.format is None)
    if wish.output:
        write_whole(wish.output, written)
    elif isinstance(written, bytes):
        raise InputError(f"{format} is not text: write it to a file, with -o")
    else:
        shared.show(written, format)
    return FINE
