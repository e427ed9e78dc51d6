"""Errors as a terminal shows them."""

from symbayes.rendering.text import columns
from symbayes.terms.errors import InputError, SymbayesError
from symbayes.terms.escaping import visible

_REACH = 60
"""How much of a long line shows on each side of the caret."""


def error_message(error: SymbayesError, path: str) -> str:
    """The place as editors read it, then the message, then the line with a caret under the fault."""
    if not isinstance(error, InputError):
        return "\n".join(map(visible, f"{path}: {error}".split("\n")))
    place = ":".join(str(part) for part in (path, error.line, error.line and error.column) if part)
    lines = list(map(visible, f"{place}: {error.message}".split("\n")))
    if error.source:
        caret = (error.column or 1) - 1
        before, after = visible(error.source[:caret]), visible(error.source[caret:])
        before = "…" + before[-_REACH:] if len(before) > _REACH else before
        after = after[:_REACH] + "…" if len(after) > _REACH else after
        lines.append(f"    {before}{after}".rstrip())
        if error.column:
            lines.append(f"    {' ' * columns(before)}^")
    return "\n".join(lines)
