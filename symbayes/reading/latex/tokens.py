"""The tokens of LaTeX, and the few ways in which a row of them is taken apart."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from symbayes.terms.errors import InputError

Mode = Literal["maths", "text", "prose"]
"""Text stands inside maths, as in `\\text{…}`. Prose stands outside it."""

OPENERS = frozenset({"(", "{", "abs("})
CLOSERS = frozenset({")", "}", "abs)"})
EQUALS = frozenset("=≈")
RELATIONS = EQUALS | frozenset("<>≤≥≠∝")
OPERATORS = frozenset("+-×/")
QUOTES = frozenset('"“”„«»‘`「」『』')

_UNSPACED = r"\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"  # Chinese, Japanese and Korean, which run on into maths
_LETTER = rf"[^\W\d_¹²³⁰-₟¼-¾⅐-⅞ᶜℙ{_UNSPACED}]"
_MARKS = r"\u0300-\u036f\u0900-\u0963\u0e31-\u0e4e"  # accents and vowel signs, which `\w` leaves out
_TOKEN = re.compile(
    rf"([^\S\n]*+)(?:(?P<command>\\(?:[a-zA-Z]+|.))|(?P<digits>[0-9]+)"
    rf"|(?P<word>[{_UNSPACED}]++|{_LETTER}(?:{_LETTER}|[{_MARKS}])*+)|(?P<line>\n)|(?P<parameter>#[1-9])"
    r"|[¹²³⁰⁴-⁹⁺⁻]+|[₀-₉]+|\.\.\.+|[-=<]+>|[<>!=]=|.)",
    re.DOTALL,
)


class Unreadable(InputError):
    """Maths that the grammar doesn't cover."""


class Token(NamedTuple):
    kind: str
    """`word`, `digits`, `command` and the like. A sign is its own kind."""
    text: str
    at: int
    """Its offset in the source. All that a macro expands to stands where the macro does."""
    spaced: bool = False
    mode: Mode = "maths"

    def turned(self, kind: str, text: str | None = None) -> "Token":
        return Token(kind, self.text if text is None else text, self.at, self.spaced, self.mode)


NOTHING = Token("", "", 0)


def tokens_of(source: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    end = len(source) if end is None else end
    while found := _TOKEN.match(source, start, end):
        text = source[found.end(1) : found.end()]
        text = text if text.isascii() else unicodedata.normalize("NFC", text)
        yield Token(found.lastgroup or text, text, found.end(1), bool(found[1]))
        start = found.end()


def token_at(tokens: Sequence[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


def closing(tokens: Sequence[Token], opening: int) -> int:
    """Where the bracket that opens at this place is closed."""
    depth = 0
    for place in range(opening, len(tokens)):
        depth += (tokens[place].kind in OPENERS) - (tokens[place].kind in CLOSERS)
        if depth == 0:
            return place
    raise Unreadable("a bracket is never closed")


def outermost(tokens: Sequence[Token], kinds: Collection[str]) -> list[int]:
    """The places, outside all brackets, of the tokens of these kinds."""
    places, depth = [], 0
    for place, token in enumerate(tokens):
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        if depth == 0 and token.kind in kinds:
            places.append(place)
    return places


def cut_at(tokens: Sequence[Token], places: Sequence[int]) -> list[Sequence[Token]]:
    """What stands between the places."""
    return [tokens[start + 1 : end] for start, end in zip((-1, *places), (*places, len(tokens)), strict=True)]


def in_braces(call: Token, inside: list[Token]) -> list[Token]:
    return [Token("{", "{", call.at), *inside, Token("}", "}", inside[-1].at if inside else call.at)]


def spelled(tokens: Sequence[Token]) -> str:
    """The tokens as plain text, spaced as they were."""
    return "".join(" " * token.spaced + token.text for token in tokens if token.kind not in "{}").strip()
