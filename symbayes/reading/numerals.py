"""From the digits that someone typed to a `Number`. The work is in telling what a comma means."""

import re

from sympy import Expr

from symbayes.reading.sizes import TOO_MANY_DIGITS
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import Number
from symbayes.terms.limits import MOST_DIGITS

_TAIL = r"(?:[eE][-+]?\d+)?(?:\s*%)?"
NUMERAL = rf"\.?\d+(?:\.\d+)*+{_TAIL}"
MORE_AFTER_COMMA = re.compile(rf"(?<=\d),\d+(?:[.,]\d+)*+{_TAIL}")
"""How a numeral goes on, where a comma doesn't separate."""

_PARTS = re.compile(r"([1-9]\d*+(?:,\d{3}(?!\d))*+|\d*+)(?:([.,])(\d+))?([eE][-+]?0*(\d+))?\s*(%?)")
_POINT_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MORE_THOUSANDS = re.compile(r"(?:,\d{3}(?!\d))+")


def read_numeral(written: str) -> tuple[Number, bool]:
    """The number, and whether it has a decimal comma."""
    parts = _PARTS.fullmatch(written)
    if parts is None:
        raise InputError(f"{written} has more than one decimal mark: write a number as 1234.5, 1,234.5 or 1234,5")
    whole, mark, places, exponent, shift, percent = parts.groups("")
    digits = len(whole.replace(",", "")) + len(places)
    # Decided from the spelling, since working out 1e999999999 is what would take the time.
    if digits > MOST_DIGITS or len(shift) > len(str(MOST_DIGITS)) or int(shift or 0) > MOST_DIGITS:
        raise InputError(TOO_MANY_DIGITS)
    return Number(f"{whole}{'.' if mark else ''}{places}{exponent}{percent}"), mark == ","


def doubt_about_count(count: Expr) -> str | None:
    """Where points group thousands, 1.200 people are 1200. Nobody means 1.2, but an expected count might be 1.234."""
    if isinstance(count, Number) and _POINT_FOR_THOUSANDS.fullmatch(written := count.spelling):
        return f"as a count, {written} has two readings: write {written.replace('.', '')}, or {written}0 for a decimal"
    return None


def refuse_thousands(text: str, start: int, end: int, is_run: bool = False) -> None:
    """In a list, `1,000` and `1..2,500` would be cut at the comma, which is hardly what their author meant."""
    first, rest = text[start:end], _MORE_THOUSANDS.match(text, end)
    if rest and (is_run or (first.isdigit() and first[0] != "0" and ",0" in rest[0])):
        joined, apart = first + rest[0].replace(",", ""), first + rest[0].replace(",", ", ")
        raise InputError(f"{first}{rest[0]} has two readings in a list: write {joined} or {apart}")
