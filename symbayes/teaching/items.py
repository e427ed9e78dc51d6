"""Quiz questions, whatever the platform: what is asked, how to round, the right answer and the known wrong ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmpy2 import mpq

from symbayes.proofs.solution import Mistake, Phrase, Working
from symbayes.rendering.blocks import Block, Page, Paragraph
from symbayes.rendering.layout import problem_blocks, working_blocks
from symbayes.rendering.options import Options
from symbayes.solving.dice import Dice
from symbayes.solving.problem import Answer
from symbayes.teaching.drawing import Draw
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import Probability
from symbayes.terms.givens import Find
from symbayes.terms.numbers import close_rational, decimal_term, magnitude, round_half_up
from symbayes.terms.printing import Printer
from symbayes.terms.style import Style
from symbayes.verdicts.mistakes import EARLY_ROUNDING, wrong_answers

MOST_CHOICES = 26
_LEAST_PLACES = 3
_MOST_EXTRA_PLACES = 2


@dataclass(frozen=True)
class Rounding:
    """The answer is multiplied by 10 to the `shift`, and then rounded to so many places."""

    places: int
    shift: int = 0

    @property
    def tolerance(self) -> mpq:
        return mpq(10) ** -self.places / 2

    def of(self, value: mpq) -> mpq:
        return round_half_up(value * mpq(10) ** self.shift, 2 * self.tolerance)


@dataclass(frozen=True)
class Response:
    value: mpq
    """Shifted and rounded."""
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Item:
    name: str
    question: Sequence[Block]
    solution: Sequence[Block]
    style: Style
    rounding: Rounding
    responses: Sequence[Response]
    """The choices in their order. Where the answer is typed, the right one comes first."""
    is_choice: bool

    def page(self, blocks: Sequence[Block]) -> Page:
        return Page(blocks, self.style)

    def number(self, response: Response) -> str:
        """As a student reads it."""
        return Printer(self.style).show(decimal_term(response.value, self.rounding.places))

    def digits(self, response: Response) -> str:
        """As a program reads it."""
        return str(decimal_term(response.value, self.rounding.places)).replace("−", "-")

    def feedback(self, response: Response, opening: str = "") -> Page:
        if response.mistake is None:
            return self.page([Paragraph((), "Right.")])
        words = (opening, *response.mistake.explanation)
        return self.page([Paragraph(words, f"Possible mistake: {response.mistake.name}.")])


@dataclass(frozen=True)
class Pool:
    """The variants of one question, of which a student gets one."""

    name: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Design:
    most_places: int
    """That the platform can grade."""
    choices: int | None = None

    def __post_init__(self) -> None:
        if self.choices is not None and not 2 <= self.choices <= MOST_CHOICES:
            raise InputError(f"a question has between 2 and {MOST_CHOICES} choices, not {self.choices}")


def pools(text: str, place: int, draw: Draw, design: Design) -> list[Pool]:
    """One for each question of the problem that has this place in the quiz."""
    variants, dice = draw.variants(text, place), draw.dice("choices", place)
    problem = f"{place + 1}. {variants[0].problem.title or 'Problem'}"
    found = []
    for part, answers in enumerate(zip(*(variant.answers for variant in variants), strict=True), 1):
        name = f"{problem}, part {part}" if len(variants[0].answers) > 1 else problem
        # Moodle sorts names as text, so the numbers are of one width.
        names = (f"{name}, variant {number:0{len(str(draw.n))}}" for number in range(1, draw.n + 1))
        found.append(
            Pool(name, [_item(name, answer, draw, design, dice) for name, answer in zip(names, answers, strict=False)])
        )
    return found


def _item(name: str, answer: Answer, draw: Draw, design: Design, dice: Dice) -> Item:
    question, inference, solution = answer.decided.question, answer.inference, answer.solution
    assert question is not None
    (working,) = solution.workings
    value = working.result.value if working.result else None
    if not isinstance(question, Find) or inference is None or value is None or not value.is_number:
        raise InputError(f"a quiz asks for one number, and `{question}` has none: put it on a worksheet", question.line)

    right = close_rational(value)
    found = ((mistake, wrong) for mistake, wrong in wrong_answers(inference, question.term) if wrong.is_number)
    mistakes = _usual_first([(mistake, close_rational(wrong)) for mistake, wrong in found])
    rounding = _rounding(right, [wrong for mistake, wrong in mistakes if mistake.name != EARLY_ROUNDING], design)
    by_value = {rounding.of(right): Response(rounding.of(right))}
    for mistake, wrong in mistakes:
        by_value.setdefault(rounding.of(wrong), Response(rounding.of(wrong), mistake))
    responses = list(by_value.values())
    if design.choices:
        responses = dice.shuffled(_choices(responses, design.choices, rounding, question))

    options = Options()
    stem = list(problem_blocks(replace(draw.posed(solution), title=None), options))
    stem += working_blocks(Working(question), "", solution, options)
    stem.append(Paragraph(_how_to_round(rounding, isinstance(question.term, Probability), bool(design.choices))))
    _, *worked = working_blocks(working, "", solution, options)
    shown = decimal_term(rounding.of(right), rounding.places)
    worked.append(Paragraph(("In the form asked for, the answer is ", shown, ".")))
    return Item(name, stem, worked, replace(solution.style, color=False), rounding, responses, bool(design.choices))


def _usual_first(mistakes: Sequence[tuple[Mistake, mpq]]) -> list[tuple[Mistake, mpq]]:
    """The first form of each mistake, and then the rarer forms."""
    first = {mistake.name: place for place, (mistake, _) in reversed(list(enumerate(mistakes)))}
    return [each for place, each in sorted(enumerate(mistakes), key=lambda pair: pair[0] not in first.values())]


def _rounding(right: mpq, wrong: Sequence[mpq], design: Design) -> Rounding:
    """Two significant digits at least, and more where a tie or a known mistake would make the answer unclear."""
    least = max([_LEAST_PLACES, *(1 - magnitude(abs(small)) for small in (right, 1 - right) if small)])

    def is_clear(rounding: Rounding) -> bool:
        is_tie = abs(rounding.of(right) - right) == rounding.tolerance
        return not is_tie and all(abs(value - rounding.of(right)) > rounding.tolerance for value in wrong)

    tried = range(least, least + _MOST_EXTRA_PLACES + 1)
    places = next((places for places in tried if is_clear(Rounding(places))), least)
    if places <= design.most_places:
        return Rounding(places)
    shift = max(2, places - design.most_places)  # a percentage reads better than a factor of 10
    return Rounding(places - shift, shift)


def _how_to_round(rounding: Rounding, is_probability: bool, is_choice: bool) -> Phrase:
    places = f"{rounding.places} decimal places"
    factor = f"{10**rounding.shift:,}" if rounding.shift <= 9 else f"10 to the power {rounding.shift}"
    if rounding.shift == 2 and is_probability:
        form = "a percentage, without the % sign,"
    else:
        form = f"a decimal, multiplied by {factor} and then" if rounding.shift else "a decimal,"
    return (f"{'Each choice is' if is_choice else 'Give your answer as'} {form} rounded to {places}.",)


def _choices(responses: Sequence[Response], count: int, rounding: Rounding, question: Find) -> list[Response]:
    """Nobody picks a probability over 1, and an answer rounded early is too near to be fair, so those come last."""

    def is_poor(response: Response) -> bool:
        mistake = response.mistake
        return mistake is not None and (mistake.name == EARLY_ROUNDING or not 0 < response.value < 10**rounding.shift)

    if len(responses) < count:
        advice = f"ask for {len(responses)} choices, or " * (len(responses) > 1) + "let students type the number"
        known = f"known mistakes give {len(responses) - 1 or 'no'} wrong answers to `{question}`"
        raise InputError(f"{known}: {advice}", question.line)
    return sorted(responses, key=is_poor)[:count]
