import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sympy import Symbol

from symbayes.reading.notation import read_term
from symbayes.terms.escaping import escape_latex, visible
from symbayes.terms.events import Named, Negation, all_of, any_of, opposite
from symbayes.terms.expressions import Call, Minus, Number, Over, Plus, Power, Probability, Times, subterms
from symbayes.terms.printing import Printer, text
from symbayes.terms.style import Style
from symbayes.terms.typesetting import LatexPrinter, latex

names = st.sampled_from(["A", "B", "E_1", "T+", "+", "has flu", "or", "P"]).map(Named)
events = st.recursive(
    names,
    lambda inner: inner.map(opposite) | st.builds(all_of, inner, inner) | st.builds(any_of, inner, inner),
    max_leaves=4,
)
leaves = (
    st.sampled_from(["2", "13", "0.5", "0.50", "2%", "1e-4", "1,000", "1.250"]).map(Number)
    | st.sampled_from(["p", "e", "theta", "P"]).map(Symbol)
    | st.builds(Probability, events)
    | st.builds(Probability, events, events)
)
terms = st.recursive(
    leaves,
    lambda inner: st.one_of(
        *(st.builds(kind, inner, inner) for kind in (Plus, Times, Over)),
        st.builds(Power, inner, st.sampled_from([Number("2"), Symbol("p"), Minus(Symbol("p"))])),
        st.builds(Times, inner, inner, inner),
        inner.map(Minus),
        inner.map(lambda part: Call("exp", part)),
    ),
    max_leaves=6,
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(terms)
def test_text_reads_back_as_the_same_term(term):
    assume(all(part.args[1].doit() != 0 for part in subterms(term) if isinstance(part, Over)))
    assert read_term(text(term)) == term


styles = st.builds(
    Style,
    negation=st.sampled_from(["not", "not-", "'", "^c", "~", "¬"]),
    conjunction=...,
    disjunction=...,
    probability=st.sampled_from(["P", "Pr"]),
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(events, events, styles)
def test_events_read_back_in_every_style(event, condition, style):
    term = Probability(event, condition)
    assert read_term(Printer(style).show(term)) == term


@pytest.mark.parametrize(
    "written",
    ["(0.01)(0.99) / ((0.01)(0.99) + (0.99)(0.01))", "(1/2 × 1/2) / (1/4 + 1/3)", "p − (a + b)", "130/1,000"],
)
def test_the_way_of_writing_survives(written):
    assert text(read_term(written)) == written


@pytest.mark.parametrize(
    ("written", "typeset"),
    [
        ("P(E_1 | not A)", r"P(E_{1} \mid \text{not }A)"),
        ("1,000 + 2% + 1e-4", r"1{,}000 + 2\% + 1 \times 10^{-4}"),
        ("theta + θ1", r"{\theta} + {\theta}_{1}"),
        ("P(has_flu)", r"P(\text{has}{\_}\text{flu})"),
    ],
)
def test_latex_spelling(written, typeset):
    assert latex(read_term(written)) == typeset


def test_latex_follows_the_style():
    printer = LatexPrinter(Style(probability="Pr", negation="^c", decimal_comma=True))
    assert printer.show(Times(Number("0.5"), Probability(Negation(Named("A"))))) == r"0{,}5\,\text{Pr}(A^{c})"


def test_text_makes_no_ligature_and_no_command():
    assert escape_latex(r"a--b \x") == r"a-\/-b \textbackslash{}x"


def test_control_characters_are_spelled_out():
    assert visible("a\x1b[2J\tb\u202e") == "a<U+001B>[2J b<U+202E>"
