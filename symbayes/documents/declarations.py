"""What is particular to solutions as symbayes prints them: the givens, declarations among them, and the questions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from symbayes.documents.source import Region
from symbayes.reading.latex.ellipses import written_out
from symbayes.reading.latex.tokens import Token, token_at
from symbayes.reading.notation import read_script
from symbayes.terms.errors import SymbayesError
from symbayes.terms.experiment import has_trials
from symbayes.terms.givens import Distributed, Statement, Variable, terms_in
from symbayes.terms.laws import LAWS
from symbayes.terms.premises import premises_of

_OPENINGS = ("partition", "exclusive", "independent", "network", "variable", "let", "observe", "outcomes")
_KEYWORD = rf"\b(?:{'|'.join(_OPENINGS)}|given|each of|equally likely|not|and|or|in|prior|exactly \d+ of)\b"
_PHRASE = re.compile(rf"({_KEYWORD})|[^\W\d]\w*(?: (?!{_KEYWORD})\w+)+")
_AS_NOTATION = {"so": " -> ", "∼": " ~ ", "span": "", "gap": " ", "line": " ", "frac": ""}
_LONGEST = 2000
_TOO_MANY_VALUES = re.compile(r"~.*(?<![.\d])\d{3}")
_CLAIM = re.compile(r"\\textbf\{(?:\d+\. )?(?:Check|Prove)\}\\enspace.*")
_PART = re.compile(r"\\medskip\\textbf\{(?:(Given)|(?:\d+\. )?(?:Find|Check|Prove))\}|\\par\\endgroup")


class Solution(NamedTuple):
    start: int
    questions: list[int]
    end: int


def solutions_in(text: str) -> Iterator[Solution]:
    marks: list[int] = []
    for found in _PART.finditer(text):
        if found[1]:
            marks = []
        if marks or found[1]:
            marks.append(found.start())
        if found[0].endswith("endgroup"):
            yield from [Solution(marks[0], marks[1:-1], marks[-1])] if len(marks) > 2 else []
            marks = []


def claims_in(text: str) -> list[Region]:
    """Where a claim is put that the lines below it go on to judge."""
    return [found.span() for found in _CLAIM.finditer(text)]


def declarations_in(tokens: Sequence[Token]) -> Iterator[tuple[range, Statement | None]]:
    """Each with the places of its tokens. None for one that can't be read."""
    variables: dict[object, str] = {}  # the notation needs these to tell `independent X, Y` from events
    done = 0
    for start in range(len(tokens)):
        if start >= done and _opens_one(tokens, start):
            done = _end(tokens, start)
            text = _notation(written_out(tokens[start:done]))
            named = (each for symbol, each in variables.items() if re.search(rf"\b{re.escape(str(symbol))}\b", text))
            statement = _read([*(() if text.startswith("observe") or "~" in text else named), text])
            symbols = statement.symbols if isinstance(statement, Variable) else ()
            symbols = (statement.symbol,) if isinstance(statement, Distributed) else symbols
            variables |= {symbol: f"variable {symbol} in 0, 1" for symbol in symbols}
            yield range(start, done), statement


def _read(lines: Sequence[str]) -> Statement | None:
    with suppress(SymbayesError):
        if len(stated := read_script("\n".join(lines)).givens) >= len(lines) and not terms_in(stated[-1]):
            return stated[-1]
    return None


def is_of_one_trial(statement: Statement) -> bool:
    """Whether it is about events and finite variables, and has few enough values to be listed."""
    if has_trials([statement]) or _TOO_MANY_VALUES.search(str(statement)):
        return False
    try:
        premises_of([statement])
    except (SymbayesError, TypeError):  # SymPy's, where an end is a symbol
        return False
    return True


def _opens_one(tokens: Sequence[Token], start: int) -> bool:
    if token_at(tokens, start - 1).kind not in ("span", "gap", "row") or (first := tokens[start]).mode == "prose":
        return False
    if first.mode == "text" and first.text in _OPENINGS:
        return True
    ahead = takewhile(lambda each: each.kind not in ("(", "=", "span"), tokens[start + 1 : start + 7])
    return any(each.text in LAWS or (each.text, each.mode) == ("in", "text") for each in ahead)


def _end(tokens: Sequence[Token], start: int) -> int:
    def is_the_end(at: int) -> bool:
        token, after = tokens[at], token_at(tokens, at + 1)
        goes_on = after.text == "prior" or (token.kind == "." and after.text.startswith("."))
        if token.kind == after.kind == "span":  # a long list is broken after a comma, or before a keyword
            following = token_at(tokens, at + 2)
            return tokens[at - 1].kind != "," and following.kind in ("word", "number") and following.mode == "maths"
        return token.mode == "prose" or (token.kind in (";", "row", ".") and not goes_on)

    limit = min(len(tokens), start + _LONGEST)
    return next(filter(is_the_end, range(start, limit)), limit)


def _notation(tokens: Sequence[Token]) -> str:
    parts, closers = [], []
    for place, token in enumerate(tokens):
        text, before = _AS_NOTATION.get(token.kind, token.text), token_at(tokens, place - 1)
        if token.kind == "{":
            is_bare = before.kind == "_" or token_at(tokens, place + 2).kind == "}"
            closers.append("" if is_bare else ")")
            text = "/" * (before.kind == "}") + "(" * (not is_bare)
        elif token.kind == "}":
            text = closers.pop() if closers else ""
        elif token.kind == "^" and token_at(tokens, place + 2).kind in ("+", "-"):
            text = ""  # T^+
        parts.append(" " * token.spaced + text)
    return _PHRASE.sub(lambda found: found[1] or f'"{found[0]}"', " ".join("".join(parts).split()))
