"""The way in: a file, a text, or some working for a problem. The parsers are loaded when one of these is called."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from symbayes.reading.files import read_text
from symbayes.terms.errors import InputError
from symbayes.terms.limits import MOST_DOCUMENT_MEGABYTES
from symbayes.terms.stack import with_deep_stack

if TYPE_CHECKING:
    from symbayes.documents.report import Report
    from symbayes.solving.problem import Problem
    from symbayes.terms.givens import Statement

FORMATS = {".tex": "latex", ".md": "markdown", ".markdown": "markdown", ".qmd": "markdown", ".rmd": "markdown"}
FORMATS |= {".ipynb": "notebook", ".txt": "text"}


def check_document(path: str | os.PathLike[str]) -> Report:
    """The verdict on each `=` and `≈` in a file. Its extension tells its format."""
    file = Path(path)
    if file.suffix.lower() not in FORMATS:
        raise InputError(f"can't tell what kind of document this is: give it one of the extensions {' '.join(FORMATS)}")
    text = read_text(file, MOST_DOCUMENT_MEGABYTES)
    return _checked(text, FORMATS[file.suffix.lower()], os.fspath(path), folder=file.parent)


def check_text(text: str, format: str = "markdown") -> Report:
    """The same for a document in a string: `markdown`, `latex`, `notebook` or `text`."""
    if format not in FORMATS.values():
        raise InputError(f"there is no format {format!r}: choose from {', '.join(dict.fromkeys(FORMATS.values()))}")
    return _checked(text, format, "text")


def check_working(working: str, problem: Problem) -> Report:
    """The verdicts on a chain of equations in LaTeX, with or without delimiters, under a problem's givens alone."""
    if problem.inference is None:
        raise InputError("it could not be decided whether the problem's givens can hold")
    is_delimited = any(opening in working for opening in ("$", r"\(", r"\["))
    return _checked(working, "text" if is_delimited else "maths", "working", problem.givens)


@with_deep_stack
def _checked(
    text: str, format: str, path: str, givens: Sequence[Statement] | None = None, folder: Path | None = None
) -> Report:
    from symbayes.documents.reviewing import review

    return review(text, format, path, givens, folder)
