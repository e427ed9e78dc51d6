"""A quiz as a QTI package for Canvas, made by text2qti, with a group for each question to draw a variant from.

Each text goes to text2qti as one line of finished HTML. Its Markdown leaves that alone, and no line of someone's
text can pass for a command, a code block or an image.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from symbayes.rendering.blocks import Page
from symbayes.teaching.items import Item, Pool
from symbayes.teaching.markup import Markup
from symbayes.terms.errors import InputError
from symbayes.terms.escaping import visible


def write_qti(pools: Sequence[Pool], title: str) -> bytes:
    markup = Markup(lambda latex, is_display: (r"$\displaystyle {}$" if is_display else "${}$").format(latex))
    lines = [f"Quiz title: {visible(title)}", "Shuffle answers: true"]
    for pool in pools:
        lines += ["GROUP", "pick: 1", *(line for item in pool.items for line in _question(item, markup)), "END_GROUP"]
    try:
        # A new Config has the defaults, under which no code runs, and reads nothing from the user's home.
        return bytes(QTI(Quiz("\n".join(lines), config=Config())).zip_bytes())
    except Text2qtiError as error:
        raise InputError(f"text2qti refused the quiz: {str(error).splitlines()[-1]}") from None


def _question(item: Item, markup: Markup) -> Iterator[str]:
    def html(*pages: Page) -> str:
        return f"<div>{''.join(map(markup.of, pages))}</div>"

    yield f"Title: {visible(item.name)}"
    yield f"1. {html(item.page(item.question))}"
    yield f"... {html(item.page(item.solution))}"
    if item.is_choice:
        for letter, response in zip(ascii_lowercase, item.responses, strict=False):
            yield f"{'' if response.mistake else '*'}{letter}) {item.number(response)}"
            yield f"... {html(item.feedback(response))}"
        return
    right, *wrong = item.responses
    if wrong:
        # A typed answer has one feedback for all that is wrong, so that lists the mistakes by their numbers.
        yield "- " + html(*(item.feedback(each, f"Did you get {item.number(each)}? ") for each in wrong))
    yield f"= {item.digits(right)} +- {float(item.rounding.tolerance)}"
