"""A worked solution with chosen steps left blank."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sympy import Symbol

from symbayes.proofs.solution import Step
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import Constant

_NUMBERS = re.compile(r"([0-9]{1,9})(\s*\.\.\s*([0-9]{0,9}))?")


class _LineToWriteOn(Symbol):
    def _latex(self, printer: object) -> str:
        """High enough for a fraction in handwriting."""
        return r"\underline{\phantom{\frac{\frac{0}{0}}{\frac{0}{0}}" + r"\quad" * 18 + "}}"


BLANK = Constant(_LineToWriteOn("_" * 32))


class Fading:
    """Which steps are blank: `3`, `3..5`, `4..` to the end, or a word of their reason, with commas between."""

    def __init__(self, choices: str) -> None:
        self.choices = [choice.strip().casefold() for choice in choices.split(",")]
        if not all(self.choices):
            raise InputError("name the steps to leave blank, as in 2,4 or 3.. or substitute")

    def of(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        faded: list[Step] = []
        is_blank = False
        for number, step in enumerate(steps, 1):
            line = step.outcome
            # A rounded value would give away the blank above it.
            is_blank = (is_blank and line.sign == "≈") or any(_picks(each, number, step) for each in self.choices)
            blank = Step(replace(line, right=BLANK), step.why, continues=step.continues, label=step.label)
            faded.append(blank if is_blank else step)
        return tuple(faded)

    def idle(self, workings: Sequence[Sequence[Step]]) -> list[str]:
        """The choices that pick no step of any of the workings."""
        numbered = [pair for steps in workings for pair in enumerate(steps, 1)]
        return [choice for choice in self.choices if not any(_picks(choice, *pair) for pair in numbered)]


def _picks(choice: str, number: int, step: Step) -> bool:
    if numbers := _NUMBERS.fullmatch(choice):
        first, dots, last = numbers.groups()
        return int(first) <= number <= int(last or (number if dots else first))
    return bool(re.search(rf"\b{re.escape(choice)}\b", step.reason.casefold()))
