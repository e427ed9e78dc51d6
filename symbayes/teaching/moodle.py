"""A quiz as Moodle XML, with a category for each question to draw a variant from."""

from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from symbayes.teaching.items import Item, Pool
from symbayes.teaching.markup import Markup
from symbayes.terms.escaping import visible
from symbayes.terms.numbers import decimal_term


def write_moodle(pools: Sequence[Pool], title: str) -> bytes:
    markup = Markup(lambda latex, is_display: (r"\[{}\]" if is_display else r"\({}\)").format(escape(latex)))
    quiz = Element("quiz")
    for pool in pools:
        # A slash parts the levels of a category, unless it is doubled.
        path = "/".join(visible(name).strip("/").replace("/", "//") for name in ("top", title, pool.name))
        _text(SubElement(quiz, "question", type="category"), "category", path)
        quiz.extend(_question(item, markup) for item in pool.items)
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True)) + b"\n"


def _question(item: Item, markup: Markup) -> Element:
    question = Element("question", type="multichoice" if item.is_choice else "numerical")
    _text(question, "name", visible(item.name))
    _text(question, "questiontext", markup.of(item.page(item.question)), format="html")
    _text(question, "generalfeedback", markup.of(item.page(item.solution)), format="html")
    for setting in ("single", "shuffleanswers") if item.is_choice else ():
        SubElement(question, setting).text = "true"
    # Of the typed answers, Moodle takes the first that matches, which is why the right one comes first.
    for response in item.responses:
        fraction = "0" if response.mistake else "100"
        if item.is_choice:
            answer = _text(question, "answer", item.number(response), fraction=fraction, format="html")
        else:
            answer = _text(question, "answer", item.digits(response), fraction=fraction)
            SubElement(answer, "tolerance").text = str(decimal_term(item.rounding.tolerance, item.rounding.places + 1))
        _text(answer, "feedback", markup.of(item.feedback(response)), format="html")
    return question


def _text(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = words
    return element
