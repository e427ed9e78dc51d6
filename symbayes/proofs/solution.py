"""The one model of a solution, which every output format prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sympy import Expr

from symbayes.inference.result import Result as Result
from symbayes.terms.errors import InputError
from symbayes.terms.events import Event, Sign
from symbayes.terms.givens import Chain, Question, Relation, Statement
from symbayes.terms.printing import Printable, text
from symbayes.terms.style import Method, Style
from symbayes.terms.typesetting import latex

Phrase = tuple[str | Printable, ...]
"""Words with maths among them. The strings are plain text, and carry the spaces."""

Role = Literal["posterior", "likelihood", "prior", "evidence"]


def joined(phrases: Iterable[Phrase], link: str, last_link: str | None = None) -> Phrase:
    *others, last = list(phrases) or [()]
    pieces = [piece for phrase in others for piece in (*phrase, link)]
    return (*pieces[:-1], last_link or link, *last) if others else last


def plain(phrase: Phrase) -> str:
    return "".join(piece if isinstance(piece, str) else text(piece) for piece in phrase)


class Unfit(InputError):
    """A method or a figure does not suit the problem. The words say why."""

    def __init__(self, *why: str | Printable) -> None:
        super().__init__(plain(why))
        self.why: Phrase = why


def signs_in(line: Relation | Chain) -> tuple[Sign, ...]:
    return line.signs if isinstance(line, Chain) else (line.sign,)


@dataclass(frozen=True)
class Step:
    """One checked row. A short side calculation is a chain: P(R) = 1 − P(F) = 1 − 1/2 = 1/2."""

    statement: Relation | Chain
    why: Phrase
    checked_by: str = "core"
    continues: bool = False
    """Whether the left side is that of the step above, so that a display leaves it out."""
    roles: tuple[tuple[Expr, Role], ...] = ()
    """The parts of Bayes' rule, where this step states it."""
    label: int | None = None
    """The number by which a later step refers to this one."""
    remark: str | None = None
    parts: tuple[Step, ...] = field(default=(), compare=False)
    """The smaller steps that this one stands for."""

    @property
    def outcome(self) -> Relation:
        """What it says, without the middle of its chain."""
        said = self.statement
        return Relation(said.terms[0], said.signs[-1], said.terms[-1]) if isinstance(said, Chain) else said

    @property
    def text(self) -> str:
        return text(self.statement)

    @property
    def latex(self) -> str:
        return latex(self.statement)

    @property
    def reason(self) -> str:
        return plain(self.why)

    def __repr__(self) -> str:
        return f"{self.text}   [{self.reason}]"


def merged(steps: Sequence[Step]) -> Step:
    """The last of some steps, standing for them all."""
    libraries = sorted({each.checked_by for each in steps} - {"core"})
    return replace(
        steps[-1],
        why=joined(dict.fromkeys(each.why for each in steps), "; "),
        checked_by=", ".join(libraries) or "core",
        continues=all(each.continues for each in steps),
        parts=tuple(steps) if len(steps) > 1 else steps[0].parts,
    )


@dataclass(frozen=True, kw_only=True)
class Inset:
    """Something for the reader that stands among the steps, and shows only values that were checked."""

    place: int | None = None
    """How many steps come before it. None puts it after them all."""
    covers: int = 0
    """How many of the steps that follow it stands for. A page leaves those out, or folds them away."""


@dataclass(frozen=True)
class Tabulation(Inset):
    caption: Phrase
    heads: tuple[Phrase, ...]
    rows: Sequence[tuple[Phrase, ...]]
    """Of a long table, only the rows that are printed are looked at."""
    totals: tuple[Phrase, ...] | None = None
    stressed: frozenset[int] = frozenset()
    """The places of the rows that matter most, which stand out, and which a long table keeps."""


@dataclass(frozen=True)
class Illustration(Inset):
    """A figure of this working's question."""

    kind: str


@dataclass(frozen=True)
class Frequencies(Inset):
    """A problem retold in whole numbers of cases."""

    population: Expr
    evidence: Event
    groups: tuple[tuple[Event, Expr, Expr], ...]
    """Each hypothesis, its number of cases, and how many of those show the evidence."""
    matching: Expr
    """How many cases show the evidence in all."""
    wanted: tuple[Event, Expr] | None = None
    """The event asked about, and how many of the matching cases it has."""


Verdict = Literal["holds", "rounded", "near", "wrong", "undetermined", "proved", "disproved", "undefined", "unknown"]


@dataclass(frozen=True)
class Mistake:
    """A known wrong method that gives the claimed number."""

    name: str
    explanation: Phrase
    formula: Expr | None = None
    """What the method works out instead."""


@dataclass(frozen=True)
class Counterexample:
    """A distribution that satisfies the givens and not the claim."""

    regions: tuple[tuple[Event, Expr], ...]
    """Events that form a partition, each with its probability."""
    values: tuple[Relation, ...]
    """The symbols, then the sides of the claim, each with its value in this distribution."""


@dataclass(frozen=True)
class Working:
    """One question with all that is said in answer, or a derivation by hand, which has no question."""

    question: Question | None
    steps: tuple[Step, ...] = ()
    conditions: tuple[Relation, ...] = ()
    """What the result holds under, beyond the givens."""
    result: Result | None = None
    """For `find`, and for the quantity that a `check` is about."""
    verdict: Verdict | None = None
    mistakes: tuple[Mistake, ...] = ()
    counterexample: Counterexample | None = None
    notes: tuple[Phrase, ...] = ()
    """Whole sentences to print after the result, such as the given that would settle it."""
    insets: tuple[Inset, ...] = ()
    method: Method = "formula"
    excuse: Phrase = ()
    """Why it is not told by the method that was asked for."""
    deciding: Relation | None = None
    """The part of a checked claim that its verdict comes from."""
    solver_seconds: float = field(default=0.0, compare=False)
    """What finding the result or the verdict has used of the question's time."""

    @property
    def items(self) -> list[Step | Inset]:
        """The steps with each inset in its place."""
        items: list[Step | Inset] = list(self.steps)
        end = len(items)
        for inset in sorted(self.insets, key=lambda each: end if each.place is None else each.place)[::-1]:
            items.insert(end if inset.place is None else min(inset.place, end), inset)
        return items


@dataclass(frozen=True)
class Solution:
    workings: tuple[Working, ...]
    givens: tuple[Statement, ...] = ()
    """As the author wrote them."""
    title: str | None = None
    text: str | None = None
    style: Style = field(default_factory=Style)
