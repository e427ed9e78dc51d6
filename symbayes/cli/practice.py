"""`symbayes practice`: a student works a problem, and is told of each line whether it follows."""

import argparse
import io
import sys
import textwrap
from contextlib import suppress
from importlib import import_module

from symbayes.cli import shared
from symbayes.cli.failures import FINDING, FINE, attempt, earned
from symbayes.rendering.blocks import Page
from symbayes.rendering.formats import render
from symbayes.rendering.layout import working_blocks
from symbayes.rendering.options import Options
from symbayes.teaching.exercise import Exercise
from symbayes.teaching.practice import practice
from symbayes.terms.errors import InputError, SymbayesError
from symbayes.terms.escaping import visible

_HELP = "Type the next line, such as `= P(A, B) / P(B)`, or any equation that helps. Or type hint, show, skip or quit."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_inputs(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="practise another variant of a template")


def run(wish: argparse.Namespace) -> int:
    sources = shared.inputs(wish)
    if any(source.path == shared.STANDARD_INPUT for source in sources):
        raise InputError("standard input is where you type your lines: name a FILE, or give -e TEXT")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # gives `input` the arrow keys and a history
    options, status = Options(width=shared.screen_width()), FINE
    for source in sources:
        exercises = attempt(source.path, lambda source: practice(source.read(), wish.seed), source)
        if isinstance(exercises, SymbayesError):
            status = max(status, earned([exercises]))
            continue
        print("", exercises[0].render(width=options.width), "", _wrapped(_HELP, options), sep="\n")
        for place, exercise in enumerate(exercises):
            if place:
                print("\n" + _working(exercise, options))
            try:
                _work(exercise, options)
            except EOFError:
                return max(status, FINDING)
            status = max(status, FINE if exercise.solved else FINDING)
    return status


def _work(exercise: Exercise, options: Options) -> None:
    """Raises EOFError when the student leaves."""
    while not exercise.solved:
        line = input("\n> ").strip()
        if not sys.stdin.isatty():
            print(visible(line))  # as a terminal would have echoed it
        match line.lower():
            case "quit" | "exit" | "q":
                raise EOFError
            case "skip":
                return
            case "show":
                print(_working(exercise, options))
            case "" | "help":
                print(_wrapped(_HELP, options))
            case "hint" | "?":
                print(visible(exercise.hint()))  # in one piece, since it may be a line to copy
            case _:
                print(_wrapped(exercise.submit(line).message, options))
    print("\n" + _working(exercise, options))


def _working(exercise: Exercise, options: Options) -> str:
    solution = exercise.solution
    blocks = list(working_blocks(solution.workings[0], "", solution, options))
    return render([Page(blocks, solution.style)], "text", options)


def _wrapped(words: str, options: Options) -> str:
    return textwrap.fill(visible(words), options.width, break_on_hyphens=False)
