"""Breaking a printed formula or a sentence into lines that fit, in any format that can measure them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

Ruler = Callable[[str], float]

# A formula breaks at its outermost and loosest joint: before a sign, or after a comma.
_TOKEN = re.compile(
    r"""(?P<open>\\left\b.|\\begin\b|\{) | (?P<close>\\right\b.|\\end\b|\}) | (?P<bracket>[][()])
      | (?P<relation>\ (?=[=≠<≤>≥≈]\ |\\(?:ne|le|ge|approx)\ ))
      | (?P<sum>\ (?=[-+−]\ ))
      | (?P<quotient>\ (?=[/|]\ |\\mid\ ))
      | (?P<list>(?<=,)\ )
      | (?P<product>\ (?=[×·]\ |\\times\ |\\cdot\ )|\\,|(?<=\))(?=\()|(?<=\))\ )
      | (?P<space>(?<![-+−=≠<≤>≥≈/|×·])(?<!\\times)(?<!\\cdot)(?<!\\mid)\ )
      | \\.""",
    re.VERBOSE,
)
_LOOSEST_FIRST = ("relation", "sum", "quotient", "list", "product", "space")


@dataclass(frozen=True, order=True)
class _Joint:
    tightness: tuple[int, int]
    place: int


def _joints(formula: str) -> list[_Joint]:
    """Where the formula can break. Nothing breaks inside one of LaTeX's groups."""
    joints = []
    groups = brackets = 0
    for token in _TOKEN.finditer(formula):
        kind = token.lastgroup
        if kind in ("open", "close"):
            groups += 1 if kind == "open" else -1
        elif kind == "bracket" and not groups:
            brackets += 1 if token[0] in "([" else -1
        elif kind and not groups and token.start():
            joints.append(_Joint((brackets, _LOOSEST_FIRST.index(kind)), token.start()))
    return joints


def filled(pieces: Iterable[str], room: float, measure: Ruler) -> list[str]:
    """The pieces in order, with as many on each line as fit."""
    lines = [""]
    used = 0.0
    for piece in pieces:
        width = measure(piece)
        if lines[-1] and used + width > room:
            lines.append("")
            used = 0.0
        lines[-1] += piece
        used += width
    return lines


def formula_lines(formula: str, room: float, measure: Ruler) -> list[str]:
    """A formula in the notation or in LaTeX, as lines. What has no joint stays whole, however wide."""
    lines = [""]
    _add(formula, lines, room, measure)
    return [line.strip() for line in lines]


def _add(piece: str, lines: list[str], room: float, measure: Ruler) -> None:
    """Put a piece on the last line, or else on a new one, or else cut it at its loosest joints."""
    if measure(lines[-1] + piece) <= room:
        lines[-1] += piece
        return
    joints = _joints(piece) if measure(piece) > room else []
    if lines[-1] and (not joints or measure(lines[-1]) > room / 4):
        lines.append("")
    if not joints:
        lines[-1] += piece
        return
    loosest = min(joints).tightness
    places = [joint.place for joint in joints if joint.tightness == loosest]
    for start, end in pairwise([0, *places, len(piece)]):
        _add(piece[start:end], lines, room, measure)
