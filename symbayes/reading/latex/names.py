"""Names as LaTeX sets them: `E_{1}`, `\\text{has flu}`, `T^{+}`."""

import re
from collections.abc import Sequence

from sympy import Symbol

from symbayes.reading.latex.tokens import Token, Unreadable, closing, spelled, token_at

_NUMBERED = re.compile(r"([^\W\d_]+)(\d+)")
_COUNT = re.compile(r"\d+|[kn]|st|nd|rd|th")
"""The superscript of `H^{10}` and `2^{nd}`."""
_MARKS = ("+", "-", "×")
"""A superscript that is part of the name, as in `T^+` and `\\theta^*`."""


def script_at(tokens: Sequence[Token], place: int, kind: str) -> tuple[Sequence[Token], int]:
    """The subscript or superscript that starts at this place, if one does, and the place after it."""
    if token_at(tokens, place).kind != kind or token_at(tokens, place + 1).kind != "{":
        return (), place
    end = closing(tokens, place + 1)
    return tokens[place + 2 : end], end + 1


def name_at(tokens: Sequence[Token], start: int, in_arithmetic: bool = False) -> tuple[str, int]:
    """The name that starts here, and the place after it. `B1` and `B_1` print alike, so they are one name."""
    end = start + 1
    if tokens[start].kind not in ("word", "number", "+", "-"):
        raise Unreadable(f"{tokens[start].text} is not read in an event")
    while _goes_on(tokens, end, in_arithmetic):
        end += 1
    if in_arithmetic and tokens[start].text.isupper() and (digits := token_at(tokens, end)).kind == "number":
        end += digits.text.isdigit() and not digits.spaced
    name = spelled(tokens[start:end])
    name = f"{found[1]}_{found[2]}" if (found := _NUMBERED.fullmatch(name)) else name
    while True:
        index, after = script_at(tokens, end, "_")
        if not index:
            index, after = script_at(tokens, end, "^")
            is_counted = not in_arithmetic and _COUNT.fullmatch(spelled(index))
            if spelled(index) not in _MARKS and not is_counted:
                break
        if not index:
            break
        written = spelled(index).replace(" ", "")
        name, end = name + (written if written in _MARKS else tokens[end].kind + written), after
    if not in_arithmetic and end == len(tokens) - 1 and tokens[end].kind in ("+", "-"):
        return name + tokens[end].kind, end + 1
    return name, end


def opaque_name(tokens: Sequence[Token]) -> str:
    """The name of a quantity that we know nothing about, such as `E[X]` or `f(x)`. It alone has a bracket."""
    return "".join(token.kind if token.kind in "()" else token.text for token in tokens if token.kind not in "{}")


def is_opaque(symbol: Symbol) -> bool:
    return "(" in symbol.name


def _goes_on(tokens: Sequence[Token], place: int, in_arithmetic: bool) -> bool:
    before, token, after = token_at(tokens, place - 1), token_at(tokens, place), token_at(tokens, place + 1)
    if in_arithmetic:  # only the words of one \text go together
        return (
            token.kind == "word"
            and token.mode == before.mode == "text"
            and token.at <= before.at + len(before.text) + 1
        )
    if token.kind in ("-", "'"):  # non-smoker, doesn't
        return after.kind == "word" and (token.kind == "-" or (after.text.islower() and len(before.text) > 1))
    return (token.kind in ("word", "number", "%") and token.text.lower() != "not") or (
        token.kind == "word" and len(before.text) > 1
    )
