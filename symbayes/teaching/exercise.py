"""One question that a student works line by line. What is asked for, a value or a proof, is left to a subclass."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sympy import Expr

from symbayes.core.algebra import is_numeric
from symbayes.inference.engine import Inference
from symbayes.inference.values import is_zero
from symbayes.proofs.solution import Phrase, Solution, Step, Working, joined
from symbayes.rendering.renderable import Renderable
from symbayes.solving import rulebook
from symbayes.solving.problem import Problem
from symbayes.teaching.changes import changes
from symbayes.teaching.diagnosis import Diagnosis, diagnose
from symbayes.teaching.letters import Letters
from symbayes.teaching.typed import read_line
from symbayes.terms.errors import DerivationError, InputError, TooLargeError
from symbayes.terms.events import Sign
from symbayes.terms.expressions import Over
from symbayes.terms.givens import Question, Relation
from symbayes.terms.printing import Printable, Printer
from symbayes.verdicts.lines import first_line

Verdict = Literal["solved", "follows", "restated", "wrong", "unreadable"]

_MOST_PARTS_IN_A_HINT = 4
_LABELS = re.compile(r"(?:,| and)? \(\d+\)")


@dataclass(frozen=True)
class Feedback:
    verdict: Verdict
    message: str
    mistake: str | None = None
    """The name of the known mistake behind a wrong line."""

    @property
    def accepted(self) -> bool:
        return self.verdict in ("solved", "follows")


class Exercise(Renderable, ABC):
    """It prints as the question, with the lines that have been accepted so far."""

    def __init__(self, problem: Problem, inference: Inference, question: Question, model: Sequence[Step]) -> None:
        self.problem, self.inference, self.question = problem, inference, question
        self.letters = Letters((*problem.givens, question))
        self._model = [Step(step.outcome, _without_labels(step.why), continues=step.continues) for step in model]
        self.steps: list[Step] = []
        self.solved = False
        self._hints_for_this_line = 0

    def submit(self, line: str) -> Feedback:
        """Judges the next line, and keeps it if it follows. Of a chain, it keeps the links up to a wrong one."""
        if self.solved:
            return Feedback("restated", "This is solved already.")
        try:
            left, links, reason = read_line(line, (*self.problem.givens, self.question))
            if left is not None and self._carries_on(left):
                left, links = None, (("=", left), *links)
            quantity = self._continued(links[0][1]) if left is None else left
            said: list[Feedback] = []
            for sign, term in links:
                said.append(self._naming(Relation(quantity, sign, term)) or self._judge(quantity, sign, term, reason))
                if said[-1].verdict in ("solved", "wrong"):
                    break
        except InputError as error:
            return Feedback("unreadable", f"I can't read that: {error.message}")
        except TooLargeError:
            return Feedback("unreadable", "That line is too large to check: try a smaller step.")
        feedback = next((each for each in reversed(said) if each.verdict != "restated"), said[-1])
        self.solved = feedback.verdict == "solved"
        return feedback

    def hint(self) -> str:
        """First the name of a rule that leads on, then where to use it, and then the line itself."""
        if self.solved:
            return "This is solved already."
        step = self._next_step()
        self._hints_for_this_line += 1
        if self._hints_for_this_line == 1:
            return self._say("Try this: ", *step.why, ".")
        if self._hints_for_this_line == 2:
            return self._say(*self._where(step), *_general_form(step.reason))
        return self._say("Write: ", *self._to_type(step))

    @property
    def solution(self) -> Solution:
        return replace(self.problem.worked([]), workings=(Working(self.question, tuple(self.steps)),))

    @property
    def model(self) -> list[Step]:
        """Our own route, one relation to a step."""
        return self.letters.spelt(self._model)

    @property
    def lines(self) -> list[Relation]:
        return [step.outcome for step in self.steps]

    # What a subclass decides.

    @abstractmethod
    def _continued(self, term: Expr) -> Expr:
        """The left side of a line that has none of its own, and has this term on the right."""

    @abstractmethod
    def _judge(self, quantity: Expr, sign: Sign, term: Expr, reason: str) -> Feedback: ...

    @abstractmethod
    def _next_step(self) -> Step: ...

    def _to_type(self, step: Step) -> Phrase:
        return (step.statement,)

    # What they share.

    def _value(self, term: Expr) -> Expr | None:
        """With a number for each symbol that the givens pin down."""
        value = self.inference.exact_value(self.letters.meant(term))
        if value is None:
            return None
        solved = {symbol: self.inference.result(symbol).value for symbol in value.free_symbols}
        return value.subs({symbol: number for symbol, number in solved.items() if number is not None})

    def _carries_on(self, left: Expr) -> bool:
        """Whether a line that begins with arithmetic is working out the quantity in hand."""
        return bool(left.args) and is_numeric(left) and self._value(left) == self._value(self._continued(left))

    def _naming(self, line: Relation) -> Feedback | None:
        return self._keep(line, ("name the unknown",), solves=False) if self.letters.define(line) else None

    def _latest_form(self, quantity: Expr) -> Expr:
        return next(
            (line.right for line in reversed(self.lines) if line.left == quantity and line.sign == "="), quantity
        )

    def _repeats(self, line: Relation) -> Feedback | None:
        if line.left == line.right or line in self.lines:
            return Feedback("restated", "That is true, but says nothing new. Rewrite some part of it.")
        return None

    def _reason(self, line: Relation) -> Phrase | Feedback:
        """Why the line is true, or else the feedback that it is not."""
        old = self._latest_form(line.left)
        for above, step in zip([None, *self.model], self.model, strict=False):
            if step.statement == line and old == (above.outcome.right if above and step.continues else line.left):
                return step.why
        values = [self._value(side) for side in (line.left, line.right)]
        gap = values[0] - values[1] if line.sign == "=" and values[0] is not None and values[1] is not None else None
        if gap is not None and not is_zero(gap):
            return self._wrong(line, ())
        try:
            why = first_line(self.inference, self._meant(Relation(old, line.sign, line.right)))[1].why
        except DerivationError as error:
            if gap is None:
                return self._wrong(line, (str(error).partition("\n")[2],))
            why = ("the two sides have the same value",)
        return self._plain_reason(old, line.right) or why

    def _plain_reason(self, old: Expr, new: Expr) -> Phrase:
        """What a student would call a true step, where the prover goes a longer way round."""
        if is_numeric(old) and is_numeric(new):
            return ("arithmetic",)
        if old != new and all(path and is_numeric(after) for _, after, path in changes(old, new)):
            return ("substitute",)
        fitted = rulebook.bayes.fitted(self.inference.theory, old, (), reverse=False, loosely=False)
        return (rulebook.bayes.name,) if fitted and fitted.statement.right.doit() == new.doit() else ()

    def _wrong(self, line: Relation, otherwise: Phrase) -> Feedback:
        words, mistake = self._diagnosis(line) or Diagnosis(otherwise)
        lead = f"That does not follow. Possible mistake: {mistake}. " if mistake else "That does not follow. "
        return Feedback("wrong", self._say(lead, *words).strip(), mistake)

    def _diagnosis(self, line: Relation) -> Diagnosis | None:
        if line.sign != "=":
            return None
        return diagnose(self.inference, *map(self.letters.meant, (line.left, self._latest_form(line.left), line.right)))

    def _meant(self, line: Relation) -> Relation:
        return Relation(self.letters.meant(line.left), line.sign, self.letters.meant(line.right))

    def _keep(self, line: Relation, why: Phrase, solves: bool) -> Feedback:
        continues = bool(self.steps) and self.lines[-1].left == line.left
        self.steps.append(Step(line, why, continues=continues))
        self._hints_for_this_line = 0
        if solves:
            return Feedback("solved", self._say("Right (", *why, "), and that solves it."))
        return Feedback("follows", self._say("Right (", *why, ")."))

    def _after_the_written(self, route: Sequence[Step]) -> Step:
        """The step of a route that comes after the furthest one which the student has written."""
        lines = {*self.lines, *(line.mirrored for line in self.lines)}
        furthest = max((place for place, step in enumerate(route[:-1]) if step.outcome in lines), default=-1)
        return route[furthest + 1]

    def _where(self, step: Step) -> Phrase:
        line = step.outcome
        old = self._latest_form(line.left)
        parts = list(dict.fromkeys(change.before for change in changes(old, line.right)))
        if isinstance(old, Over) and parts == list(old.args):
            parts = [old]
        listed = joined(((part,) for part in parts[:_MOST_PARTS_IN_A_HINT] or [old]), " and ")
        return ("Work on ", *listed, " and the rest." if len(parts) > _MOST_PARTS_IN_A_HINT else ".")

    def _say(self, *pieces: str | Printable) -> str:
        """In the spellings of the problem's author."""
        printer = Printer(self.problem.style)
        return "".join(piece if isinstance(piece, str) else printer.show(piece) for piece in pieces)


def _without_labels(why: Phrase) -> Phrase:
    """A student's lines have no numbers for "solve (1)" to point to."""
    return tuple(_LABELS.sub("", piece) if isinstance(piece, str) else piece for piece in why)


def _general_form(reason: str) -> Phrase:
    rule = next((rule for rule in rulebook.BOOK.values() if rule.name == reason), None)
    return (" In general, ", rule.form().fact.statement, ".") if rule else ()
