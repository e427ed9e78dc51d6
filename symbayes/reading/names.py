"""Names, and the runs that stand for many of them: `A1..A10`."""

import re
import unicodedata
from dataclasses import dataclass, field

from symbayes.terms.errors import InputError
from symbayes.terms.events import Named
from symbayes.terms.limits import MOST_NAMES

# `\w` leaves out the vowel signs of many scripts, so a name takes in all that is no operator, and is checked later.
_FOREIGN = r"[^\x00-\x7f×·¬∩∪≤≥≠≈→]"
NAME = rf"(?:[A-Za-z_]|{_FOREIGN})(?:[A-Za-z0-9_]|{_FOREIGN})*+"
DOTS = r"\s*\.{2,3}\s*"

_NUMBERED = re.compile(r"(.*\D)(\d+)")
_MOST_INDEX_DIGITS = 100
_OVERBARS = ("\N{COMBINING MACRON}", "\N{COMBINING OVERLINE}")


@dataclass
class Vocabulary:
    """Makes the named events of one file, and counts what its runs stand for."""

    descriptions: dict[str, str] = field(default_factory=dict)
    is_of_template: bool = False
    used: set[str] = field(default_factory=set)
    _run_total: int = 0

    def event(self, name: str) -> Named:
        self.used.add(name)
        return Named(name, self.descriptions.get(name))

    def run(self, first: str, last: str) -> tuple[Named, ...]:
        low, high = _NUMBERED.fullmatch(checked_name(first)), _NUMBERED.fullmatch(checked_name(last))
        if not (low and high and low[1] == high[1]):
            raise InputError("the ends of a run are the same name with different numbers, as in A1..A10")
        stem, width = low[1], len(low[2])  # A01..A12 keeps its zeros
        names = [stem + str(index).zfill(width) for index in self.indices(low[2], high[2])]
        if names[-1] != last:
            raise InputError(f"a run from {first} ends in {names[-1]}, not in {last}")
        return tuple(map(Named, names, map(self.descriptions.get, names)))

    def indices(self, first: str, last: str) -> range:
        """The whole numbers of a run, both ends included."""
        too_many = InputError(f"the runs of a problem may stand for at most {MOST_NAMES:,} names or values")
        if max(len(first), len(last)) > _MOST_INDEX_DIGITS:
            raise too_many
        low, high = int(first), int(last)
        if high < low:
            raise InputError(f"a run counts upwards: put {high} before {low}")
        self._run_total += high - low + 1
        if self._run_total > MOST_NAMES:
            raise too_many
        return range(low, high + 1)


def checked_name(name: str) -> str:
    """The name, if it is made of letters, digits and underscores."""
    if name.isascii():
        return name
    stem = unicodedata.normalize("NFD", name.rstrip("0123456789_"))
    if (letter := stem[0]).isupper() and stem[1:] in _OVERBARS:
        raise InputError(f'a bar over a letter is not read as a complement: write not {letter}, or "{name}" for a name')
    if not name.isidentifier():
        stray = next((character for character in name if not f"_{character}".isidentifier()), name[0])
        raise InputError(stray_character(stray))
    return name


_INSTEAD = {
    '"': "this quotation mark is never closed",
    ":": 'a colon follows `title`, `text` or the one name that it describes, as in D: … or "has flu": …',
    ".": "this full stop is no part of a number: write 0.5 with no space, and a run as A1..A10",
    "%": "a percent sign follows a number, as in 5%",
    "?": "to ask for a value, write `find` and no question mark, as in find P(A | B)",
    "√": "write a square root as sqrt(…)",
    **dict.fromkeys("[]{}", "only round brackets are read: write ( and )"),
    **dict.fromkeys("\\$", "this is not LaTeX: write P(A | B), A and B, A or B, not A, 1/2"),
    **dict.fromkeys("\0\ufffd", "this file doesn't look like UTF-8 text: save it again as UTF-8"),
}


def stray_character(character: str) -> str:
    shown = f"`{character}`" if character.isprintable() else f"the character U+{ord(character):04X}"
    return _INSTEAD.get(character, f"{shown} has no meaning here; a name may contain it inside double quotes")
