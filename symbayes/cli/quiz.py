"""`symbayes quiz`: a file of questions for Moodle or Canvas to import."""

import argparse
import sys
from pathlib import Path

from symbayes.cli import classroom, shared
from symbayes.cli.failures import FINE
from symbayes.rendering.files import write_whole
from symbayes.teaching.items import Design, pools
from symbayes.teaching.quizzes import PLATFORMS, quiz_file
from symbayes.terms.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    classroom.add_draw(parser)
    add = parser.add_argument
    add("--to", choices=PLATFORMS, help="Moodle XML, or a QTI zip for Canvas; qti if the file ends in .zip")
    add("--choices", type=int, metavar="N", help="multiple choice, with a named mistake behind each wrong choice")
    add("-o", "--output", type=Path, metavar="FILE", help="the file to write")


def run(wish: argparse.Namespace) -> int:
    sources = shared.inputs(wish, wish.output)
    is_zip = wish.output is not None and wish.output.suffix.lower() == ".zip"
    platform = wish.to or ("qti" if is_zip else "moodle")
    if platform == "qti" and not wish.output:
        raise InputError("a QTI package is a zip file: name it, as in -o quiz.zip")
    draw = classroom.chosen_draw(wish)
    design = Design(PLATFORMS[platform].most_places, wish.choices)

    outcomes, status = classroom.from_each(sources, lambda text, place: pools(text, place, draw, design))
    if status:
        return status
    found = [pool for outcome in outcomes if isinstance(outcome, list) for pool in outcome]
    content = quiz_file(found, platform, wish.n, wish.title)
    if not wish.output:
        shared.show(content.decode().rstrip(), "xml")
        return FINE
    write_whole(wish.output, content)
    if platform == "qti" and not is_zip:
        print(f"symbayes: {wish.output} is a zip file, and Canvas expects its name to end in .zip", file=sys.stderr)
    return FINE
