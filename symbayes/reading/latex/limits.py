"""The limits of a sum, a product, a union and an integral."""

from collections.abc import Sequence
from typing import NamedTuple

from symbayes.reading.latex.ellipses import USUAL_INDICES
from symbayes.reading.latex.names import name_at, script_at
from symbayes.reading.latex.tokens import Token, Unreadable, outermost, spelled, token_at

Tokens = Sequence[Token]

_MOST_TERMS = 50
_MOST_INNER_INTEGRALS = 5
_OPERATORS = {r"\prod": "×", "∏": "×", "∪": "∪", "∩": "∩"}


def _scripts(tokens: Tokens, place: int) -> tuple[Tokens, Tokens, int]:
    below, place = script_at(tokens, place, "_")
    above, place = script_at(tokens, place, "^")
    if not below:
        below, place = script_at(tokens, place, "_")
    return below, above, place


def series_at(tokens: Tokens, start: int) -> tuple[str, int]:
    """Its operator, its index and the values of that, and then the place after its limits.

    One of any length is tried on a few values, among them those that stand free in such formulas.
    """
    below, above, place = _scripts(tokens, start + 1)
    if not below:  # the index is the first that stands on what is summed
        indices = (at for at in range(place, len(tokens)) if token_at(tokens, at - 2).kind == "_")
        below = [tokens[at] for at in indices if tokens[at].text in ("i", "j", "k")][:1]
    if [token.kind for token in below[:3]] == ["number", "≤", "word"]:
        below = below[2:]
    index, end = name_at(below, 0, in_arithmetic=True) if token_at(below, 0).kind == "word" else ("", 0)
    if not index or " " in index or token_at(below, end).kind in (",", "≠", "'"):
        raise Unreadable("this sum has no simple index")
    head = f"{_OPERATORS.get(tokens[start].text, '+')} {index}"
    if not is_bounded(tokens, start):
        letter = [each for each in [_upper(above)] if len(each) == 1 and each.isalpha()]
        usual = USUAL_INDICES if letter or index in USUAL_INDICES else USUAL_INDICES[:2]
        return " ".join([head, *dict.fromkeys([index, *usual, *letter])]), place
    first, last = spelled(below[end + 1 :]), _upper(above)
    if len(first + last) > 9 or not 0 <= int(last) - int(first) < _MOST_TERMS:
        raise Unreadable(f"a sum may have at most {_MOST_TERMS} terms")
    return " ".join([head, *map(str, range(int(first), int(last) + 1))]), place


def is_bounded(tokens: Tokens, start: int) -> bool:
    """Whether the series that starts here runs from one number to another."""
    below, above, _ = _scripts(tokens, start + 1)
    limits = (spelled(below[2:]), _upper(above))
    return token_at(below, 1).kind == "=" and all(limit.isascii() and limit.isdigit() for limit in limits)


def _upper(above: Tokens) -> str:
    return spelled(above).rpartition("=")[2].strip()


class Integral(NamedTuple):
    low: Tokens
    high: Tokens
    body: Tokens
    variable: str
    after: int


def integral_at(tokens: Tokens, start: int) -> Integral:
    low, high, place = _scripts(tokens, start + 1)
    rest = tokens[place:]
    inner = 0
    for at in outermost(rest, ["word", "integral"]):
        word = rest[at]
        if (inner := inner + (word.kind == "integral")) > _MOST_INNER_INTEGRALS:
            raise Unreadable("these integrals are nested too deeply")
        name = rest[at + 1 :] if word.text == "d" else [word.turned("word", word.text[1:]), *rest[at + 1 :]]
        if word.text[0] == "d" and token_at(name, 0).kind == "word" and len(name[0].text) == 1:
            if inner:
                inner -= 1
                continue
            variable, length = name_at(name, 0, in_arithmetic=True)
            return Integral(low, high, rest[:at], variable, len(tokens) - len(name) + length)
    raise Unreadable("this integral has no dx")
