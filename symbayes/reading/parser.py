"""Running lark's parser over the tokens of a passage."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken
from platformdirs import user_cache_path
from sympy import Expr

from symbayes.reading import hints
from symbayes.reading.builder import Builder
from symbayes.reading.passages import Passage
from symbayes.reading.phrases import Phrase, joint
from symbayes.reading.scanner import Place, Scanner
from symbayes.terms.errors import InputError
from symbayes.terms.events import Event
from symbayes.terms.givens import Statement

_GRAMMAR = Path(__file__).with_name("notation.lark")
_END = Token("$END", "")


def parse_statement(scanner: Scanner, passage: Passage) -> Statement:
    statement: Statement = _parse(scanner, passage, slice(0, None), None, lambda statement: statement)
    return statement


def parse_term(scanner: Scanner, passage: Passage, part: slice = slice(0, None)) -> Expr:
    return _parse(scanner, passage, part, Place.ARITHMETIC, _one_term)


def parse_event(scanner: Scanner, passage: Passage, part: slice) -> Event:
    event: Event = _parse(scanner, passage, part, Place.JOINT_EVENT, joint)
    return event


def _one_term(items: list[Phrase]) -> Expr:
    if len(items) > 1:
        raise items[1].error("one number is needed here, and a number has no space after its comma")
    return items[0].as_term()


def _parse(scanner: Scanner, passage: Passage, part: slice, place: Place | None, finish: Callable[[Any], Any]) -> Any:
    """Reads a part of the passage: as what stands in `place`, or with no place as a whole statement."""
    text, is_statement = passage.text[: part.stop], place is None
    try:
        tokens = scanner.tokens(text, part.start, place or Place.ARITHMETIC, is_statement)
        feed = _lark().parse_interactive(start="statement" if is_statement else "items").feed_token
        for at, token in enumerate([*tokens, _END]):
            try:
                result = feed(token)
            except UnexpectedToken as error:
                message = hints.unexpected(tokens, at, error.expected, is_statement)
                raise InputError(message, column=token.column or len(text.rstrip()) + 1) from None
        return finish(result)
    except InputError as error:
        raise passage.error(error.message, error.column) from None


@cache
def _lark() -> Lark:
    """The parse table takes longer to build than most problems take to solve, so it is kept in the user's cache."""
    table = user_cache_path("symbayes") / f"notation.{sys.implementation.cache_tag}.table"
    with suppress(OSError):  # lark does without, too, where it can't write
        table.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    options = {"parser": "lalr", "lexer": "basic", "start": ["statement", "items"], "transformer": Builder()}
    return Lark(_GRAMMAR.read_text(encoding="utf-8"), cache=str(table), **options)
