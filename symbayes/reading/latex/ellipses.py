"""Writing out a sum, product or list whose middle is left to the reader: `P(A_1) + P(A_2) + \\dots + P(A_9)`."""

import re
from collections.abc import Sequence
from decimal import Decimal

from symbayes.reading.latex.tokens import CLOSERS, OPENERS, Token, outermost, token_at

Tokens = Sequence[Token]

USUAL_INDICES = ("1", "2", "i", "j", "k", "n")
"""A run of any length is tried on these, among which are those that stand free in such formulas."""
_SEPARATORS = frozenset({"+", "×", ",", "∩", "∪", "and", "or"})
_PLAIN_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9})?")
_MOST_TERMS = 100
_LONGEST_TERM = 80
_MOST_RUNS = 6


def written_out(tokens: Tokens) -> Tokens:
    """The tokens, with terms in the place of each run of dots around which the numbers count on in step."""
    for dots in [place for place, token in enumerate(tokens) if token.kind == "dots"][_MOST_RUNS - 1 :: -1]:
        before, after = token_at(tokens, dots - 1), token_at(tokens, dots + 1)
        if before.kind == "+" and after.kind == "word":  # the sign after the dots is often forgotten
            tokens, after = [*tokens[: dots + 1], before, *tokens[dots + 1 :]], before
        separator = [before] if before.text == after.text and before.text in _SEPARATORS else []
        head, tail = tokens[: dots - len(separator)], tokens[dots + 1 + len(separator) :]
        if not separator and {before.text, after.text} & _SEPARATORS:
            continue
        for between in [separator] if separator else [[], [before.turned("×", "×")]]:
            if (between or before.kind == ")") and (middle := _middle(head, between, tail)):
                tokens = [*head, *(token for term in middle for token in (*between, *term)), *between, *tail]
                break
    return tokens


def _middle(head: Tokens, separator: Tokens, tail: Tokens) -> list[Tokens]:
    """The terms between the last of the head and the first of the tail, which are the longest that look alike."""
    lengths = range(min(len(head), len(tail), _LONGEST_TERM), 0, -1)
    length = next((n for n in lengths if _shape(head[-n:]) == _shape(tail[:n]) and _is_one(tail[:n], separator)), 0)
    if not length:
        return []
    latest, last = head[-length:], tail[:length]
    if any(ours.kind != theirs.kind for ours, theirs in zip(latest, last, strict=True)):
        return _up_to_a_letter(latest, last)
    earlier = head[-2 * length - len(separator) : -length]
    has_earlier = _shape(earlier) == _shape([*latest, *separator])
    steps, counts = {}, set()
    for place, (ours, theirs) in enumerate(zip(latest, last, strict=True)):
        alike = [earlier[place].text if has_earlier else ours.text, ours.text, theirs.text]
        if len(set(alike)) == 1:
            continue
        if not all(map(_PLAIN_NUMBER.fullmatch, alike)):
            return []
        first, second, final = map(Decimal, alike)
        # One term shows no step, but an index goes up by 1.
        steps[place] = second - first if has_earlier else Decimal(token_at(latest, place - 2).kind == "_")
        counts.add((final - second) / steps[place] if steps[place] else Decimal(0))
    if len(counts) != 1 or (count := counts.pop()) not in range(2, _MOST_TERMS):
        return []
    return [
        [
            token.turned("number", f"{Decimal(token.text) + times * steps[place]:f}") if place in steps else token
            for place, token in enumerate(latest)
        ]
        for times in range(1, int(count))
    ]


def _up_to_a_letter(latest: Tokens, last: Tokens) -> list[Tokens]:
    """Some of the terms between `P(A_2)` and `P(A_n)`."""
    changes = {
        place: (ours.text, last[place].text) for place, ours in enumerate(latest) if ours.text != last[place].text
    }
    if len(set(changes.values())) != 1:
        return []
    first, final = next(iter(changes.values()))
    return [
        [token.turned("word", index) if place in changes else token for place, token in enumerate(latest)]
        for index in USUAL_INDICES[1:]
        if first in ("1", "2") and index not in (first, final)
    ]


def _shape(tokens: Tokens) -> list[str]:
    """The term without its numbers and indices."""
    varies = (token.kind == "number" or token_at(tokens, place - 2).kind == "_" for place, token in enumerate(tokens))
    return ["0" if is_left_out else token.text for token, is_left_out in zip(tokens, varies, strict=True)]


def _is_one(term: Tokens, separator: Tokens) -> bool:
    depth = 0
    for token in term:
        if (depth := depth + (token.kind in OPENERS) - (token.kind in CLOSERS)) < 0:
            return False
    outer = (term[place].text for place in outermost(term, [each.kind for each in separator]))
    return depth == 0 and not any(text == each.text for text in outer for each in separator)
