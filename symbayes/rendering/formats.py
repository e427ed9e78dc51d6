"""The output formats, by name and by file extension."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from symbayes.proofs.solution import Solution
from symbayes.rendering.blocks import Page
from symbayes.rendering.files import write_whole
from symbayes.rendering.layout import page_of
from symbayes.rendering.options import Options
from symbayes.rendering.records import json_line
from symbayes.terms.errors import InputError
from symbayes.terms.stack import with_deep_stack


def _on_use(module: str, function: str) -> Callable[..., Any]:
    """A function of this room that is imported when it is called, so that no format waits for the others."""
    return lambda *arguments: resolve_name(f"{__package__}.{module}:{function}")(*arguments)


@dataclass(frozen=True)
class Format:
    write: Callable[[Sequence[Page], Options], str] | None
    """JSON has no writer, since it has no pages."""
    extensions: tuple[str, ...]
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """The options that it leaves no choice about."""
    finish: Callable[[str], bytes] | None = None
    """What turns the writer's text into a file that is not text."""


_LATEX, _MARKDOWN = _on_use("latex", "write_latex"), _on_use("markdown", "write_markdown")
_FOR_PANDOC = {"dollars": True, "color": False}
FORMATS = {
    "text": Format(_on_use("text", "write_text"), (".txt",)),
    "latex": Format(_LATEX, (".tex",)),
    "markdown": Format(_MARKDOWN, (".md", ".markdown")),
    "quarto": Format(_MARKDOWN, (".qmd",), _FOR_PANDOC),
    "html": Format(_on_use("html", "write_html"), (".html", ".htm")),
    "pdf": Format(_LATEX, (".pdf",), {"document": True}, _on_use("programs", "as_pdf")),
    "docx": Format(_MARKDOWN, (".docx",), _FOR_PANDOC | {"document": True}, _on_use("programs", "as_docx")),
    "json": Format(None, (".json", ".jsonl")),
}
_EXTENSIONS = {name: format.extensions for name, format in FORMATS.items()}


def render(contents: Sequence[Solution | Page], format: str, options: Options) -> str:
    """Solutions, or pages that were laid out elsewhere, as one text."""
    if _named(format).finish:
        raise InputError(f"{format} is not text: write it to a file, with -o or `save`")
    return _written(contents, _named(format), options)


def save(contents: Sequence[Solution | Page], path: Path, options: Options, format: str | None = None) -> None:
    """Writes one file, in the format of its extension unless another is named."""
    write_whole(path, file_content(contents, format or format_of(path), options))


def file_content(contents: Sequence[Solution | Page], format: str, options: Options) -> str | bytes:
    chosen = _named(format)
    source = _written(contents, chosen, options)
    return chosen.finish(source) if chosen.finish else source


def format_of(path: Path, extensions: Mapping[str, Sequence[str]] = _EXTENSIONS) -> str:
    """Figures have formats and extensions of their own."""
    for name, its in extensions.items():
        if path.suffix.lower() in its:
            return name
    *others, last = (its[0] for its in extensions.values() if its)
    usual = f"{', '.join(others)} or {last}"
    raise InputError(f"the name {path} does not tell the format: end it in {usual}")


def _named(format: str) -> Format:
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
    return FORMATS[format]


@with_deep_stack
def _written(contents: Sequence[Solution | Page], format: Format, options: Options) -> str:
    if format.write is None:
        solutions = [each for each in contents if isinstance(each, Solution)]
        if len(solutions) < len(contents):
            raise InputError("JSON holds solutions, and not pages: choose another format")
        return "\n".join(map(json_line, solutions))
    options = replace(options, **format.fixed)
    return format.write([each if isinstance(each, Page) else page_of(each, options) for each in contents], options)
