"""Reading a line as a student types it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sympy import Expr

from symbayes.proofs.phrasing import names_in
from symbayes.proofs.solution import signs_in
from symbayes.reading.notation import read_script
from symbayes.solving.vetting import require_meaning, variables_in
from symbayes.terms.errors import InputError
from symbayes.terms.events import Sign
from symbayes.terms.givens import Chain, Relation, Statement, terms_in

_MOST_LISTED = 12
_SIGNS = "=<>≤≥≠≈"
_BRACKETS = re.compile(r"\([^()]*\)")
_LET = re.compile(r"^let\s+", re.IGNORECASE)
_REASON = re.compile(r"\s+by\s+(?=\w)")


class Typed(NamedTuple):
    left: Expr | None
    """None where the line goes on from the one above."""
    links: tuple[tuple[Sign, Expr], ...]
    reason: str


def read_line(line: str, problem: Sequence[Statement]) -> Typed:
    """`a = b`, `= b` or just `b`, perhaps with `by` and a reason. It may use only the names of the problem."""
    maths, *reason = _REASON.split(_LET.sub("", line.strip()).replace("~=", "≈"), maxsplit=1)
    opening = "0 " if maths.startswith(tuple(_SIGNS)) else "" if _has_sign(maths) else "0 = "
    try:
        givens = read_script(opening + maths).givens
    except InputError as error:
        raise InputError(error.message) from None
    if len(givens) != 1 or not isinstance(statement := givens[0], Relation | Chain):
        raise InputError("write one equation, such as P(A | B) = P(A, B) / P(B), or go on with = …")
    _refuse_strangers(statement, problem)
    require_meaning(statement, variables_in(problem))
    left, *others = terms_in(statement)
    signs = signs_in(statement)
    return Typed(None if opening else left, tuple(zip(signs, others, strict=True)), "".join(reason))


def _has_sign(maths: str) -> bool:
    """Outside brackets, since the sign in P(X = 1) makes no equation."""
    while (outside := _BRACKETS.sub("", maths)) != maths:
        maths = outside
    return any(sign in maths for sign in _SIGNS)


def _refuse_strangers(statement: Statement, problem: Sequence[Statement]) -> None:
    known = dict.fromkeys(names_in(*problem))
    for name in (name for name in names_in(statement) if name not in known):
        others = ", ".join(map(str, list(known)[:_MOST_LISTED])) or "no named event"
        raise InputError(f"there is no {name} in this problem, which has {others}")
