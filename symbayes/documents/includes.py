"""The files that a document takes in. They are read for their macros, and for nothing else."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from symbayes.documents.structure import latex_source
from symbayes.reading.files import read_text
from symbayes.terms.errors import InputError

_INCLUDE = re.compile(
    r"\\(?:input|include|usepackage)(?:\[[^\]\n]{0,200}\])?\s*\{([^{}\n]{1,200})\}"
    r"|(?:\{\{<\s*include|in[-_]header:|file:)[\s\"'-]{1,40}([\w./-]{1,200})"
)
_SUFFIXES = (".tex", ".sty", ".qmd", ".md", ".html")
_MOST_FILES = 30
_MOST_NAMES = 300
_MOST_MEGABYTES = 1


def included_texts(text: str, folder: Path) -> list[str]:
    """The texts that it names, and those that they name. A file that is missing or can't be read is left out."""
    found: dict[Path, str] = {}

    def gather(text: str) -> None:
        for path in _paths_in(text, folder):
            if path not in found and len(found) < _MOST_FILES:
                with suppress(InputError):
                    found[path] = read_text(path, _MOST_MEGABYTES)
                    if path.suffix in (".tex", ".sty"):
                        found[path] = latex_source(found[path]).readable
                    gather(found[path])

    gather(text)
    return list(found.values())


def _paths_in(text: str, folder: Path) -> Iterator[Path]:
    names = (name.strip() for found in _INCLUDE.findall(text) for name in "".join(found).split(","))
    for name in list(dict.fromkeys(names))[:_MOST_NAMES]:
        for path in (folder / f"{name}{suffix}" for suffix in ("", ".tex", ".sty")):
            with suppress(OSError, ValueError):
                if path.suffix in _SUFFIXES and path.is_file():
                    yield path.resolve()
