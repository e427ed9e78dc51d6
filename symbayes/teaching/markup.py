"""A page as HTML for a learning platform, which brings its own styles and typesets the maths itself.

It is the Markdown writer's page, so someone's text is text here for the same reasons as there.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from symbayes.rendering.blocks import Page, Picture
from symbayes.rendering.formats import render
from symbayes.rendering.options import Options

_OPENS_MATHS = re.compile(r"[$\\`]")


class Markup:
    """`maths` gives the platform's own spelling of some LaTeX, and is told whether that is a display."""

    def __init__(self, maths: Callable[[str, bool], str]) -> None:
        def inline(_: Any, tokens: Any, place: int, *rest: Any) -> str:
            return maths(tokens[place].content, False)

        def display(_: Any, tokens: Any, place: int, *rest: Any) -> str:
            return f"<p>{maths(' '.join(tokens[place].content.split()), True)}</p>"

        markdown = MarkdownIt().enable("table").use(dollarmath_plugin, allow_labels=False)
        for kind, rule in {"math_inline": inline, "math_block": display, "text": _text}.items():
            markdown.add_render_rule(kind, rule)
        self._as_html = cache(markdown.render)  # the variants of a question share most of their feedback

    def of(self, page: Page) -> str:
        """All on one line."""
        page = replace(page, blocks=[block for block in page.blocks if not isinstance(block, Picture)])
        source = render([page], "markdown", Options(dollars=True, document=True))
        return str(self._as_html(source)).replace("\n", " ").strip()


def _text(_: Any, tokens: Any, place: int, *rest: Any) -> str:
    """An entity hides a character from text2qti, and a tag round it keeps MathJax from seeing `$$` or `\\(`."""
    return _OPENS_MATHS.sub(lambda found: f"<span>&#{ord(found[0])};</span>", escape(tokens[place].content))
