"""The readable part of Markdown, R Markdown, Quarto and plain text."""

import re
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from symbayes.documents.markup import is_a_calculation, without_markup
from symbayes.documents.source import Region, Source, blanked, line_starts

_MATHS_FENCES = ("math", "{math}", "{=latex}", "{=tex}", "katex")
_NO_LANGUAGE = ("", "text", "txt", "plain", "plaintext", "none")
_PROSE_FENCE = re.compile(
    r"\{(?:prf:|theorem|lemma|corollary|proposition|definition|proof|example|exercise|solution|remark|note|tip"
    r"|admonition|dropdown|important|hint|warning|toggle|tab-item|asis|block|callout)|ad-\w"
)
"""Bookdown, MyST and Obsidian put theorems and solutions in fences."""
_CHUNK = re.compile(r"^[\t >]*(`{3,}) *\{(?:r|python)\b[^`\n]*$.*?(?:^[\t >]*\1`* *$|\Z)", re.DOTALL | re.MULTILINE)
"""Knitr ends one at the next fence however that is indented, where CommonMark would open another."""
_YAML_PASSAGE = re.compile(r": [|>][-+]?\n[^$]{0,2000}\$")
"""Some sites keep a page's text in its front matter."""
_HAS_MATHS = re.compile(r"\$|\\[a-zA-Z(\[\\]|^[ \t]*Pr?\([^()\n]+\) *=", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable(["inline", "lheading"]).use(front_matter_plugin)


def _has_maths(indented: str) -> bool:
    return bool(_HAS_MATHS.search(indented)) or is_a_calculation(indented)


def _holds_no_code(language: str, content: str) -> bool:
    return bool(_PROSE_FENCE.match(language)) or (language in _NO_LANGUAGE and is_a_calculation(content))


def markdown_source(text: str, indents_are_code: bool = True) -> Source:
    starts = [*line_starts(text), len(text)]
    code: list[Region] = [chunk.span() for chunk in _CHUNK.finditer(text)]
    tables: list[Region] = []
    fences: list[Region] = []
    preamble = ""
    for block in _parser().parse(blanked(text, code)):
        if block.map is None:
            continue
        start, end = starts[block.map[0]], starts[block.map[1]]
        if block.type == "fence" and block.info.strip() in _MATHS_FENCES:
            opening, closing = text.index(block.markup, start), text.rindex(block.markup, start, end)
            if closing >= starts[block.map[0] + 1]:
                fences += [(opening, starts[block.map[0] + 1]), (closing, end)]
        elif block.type == "fence" and _holds_no_code(block.info.strip(), block.content):
            code += [(start, starts[block.map[0] + 1]), (text.rindex(block.markup, start, end), end)]
        elif block.type == "front_matter" and _YAML_PASSAGE.search(block.content):
            preamble = block.content
        elif block.type in ("fence", "front_matter") or (
            block.type == "code_block" and indents_are_code and not _has_maths(block.content)
        ):
            code.append((start, end))
            preamble = block.content if block.type == "front_matter" else preamble
        elif block.type == "table_open":
            tables.append((start, end))
    readable = list(blanked(text, code + fences))
    for start, _ in fences:
        readable[start : start + 2] = "$$"
    return Source(text, without_markup("".join(readable)), tables=tables, preambles=[preamble])
