import pytest

from symbayes import InputError, Style, bayes, events, solve
from symbayes.reading.notation import read_term
from symbayes.terms.expressions import Call
from symbayes.terms.printing import Printer, text
from symbayes.terms.typesetting import LatexPrinter

MEDICAL = "P(D) = 1%; P(+ | D) = 99%; P(+ | not D) = 5%; find P(D | +)"
COINS = "partition F, R; P(F) = 1/2; P(H | F) = 1/2; P(H | R) = 2/3; find P(F | H)"


@pytest.mark.parametrize(
    ("style", "format", "shown"),
    [
        ("Pr", "text", "Pr(D | +)"),
        (r"\Prob", "latex", r"\Prob(D \mid {+})"),
        (r"\prob{}", "latex", r"\prob{D \mid {+}}"),
        (r"\mathbb{P}", "latex", "amssymb"),
        ("prior first", "text", "P(D) P(+ | D) + P(not D) P(+ | not D)"),
        ("prior first", "text", "= (0.01)(0.99) /"),
        ("table, likelihood first, full", "text", "P(+ | D) P(D)"),
        ("∩", "text", "P(+ ∩ D)"),
        ("A′", "text", "P(D')"),
        ("Aᶜ", "latex", "P(D^{c})"),
        ("Ā", "latex", r"P(\overline{D})"),
        ("¬A", "text", "P(¬D)"),
        ("×", "text", "P(+ | D) × P(D)"),
        ("·", "latex", r"0.99 \cdot 0.01"),
        ("juxtaposition, fractions", "text", "(99/100)(1/100)"),
        ("fractions", "text", "Result  P(D | +) = 1/6\n"),
        ("percent, 3 digits", "text", "Result  P(D | +) = 1/6 ≈ 16.7%"),
        ("decimals, 5 digits", "text", "≈ 0.16667"),
        ("decimal comma", "latex", "0{,}0099"),
    ],
)
def test_a_style_is_the_same_from_a_file_and_from_python(style, format, shown):
    page = solve(MEDICAL, style=style).render(format)
    assert shown in page + "\n"
    assert (
        page == solve(f"style: {style}  # ours\n{MEDICAL}").render(format) == solve(MEDICAL).render(format, style=style)
    )


def test_the_default_follows_the_problem():
    page = solve("Pr(D ∩ E) = 2 · Pr(D^c ∩ E); Pr(E) = 0,3; find Pr(D^c ∩ E)").render()
    assert "Pr(D^c ∩ E) = 0,1" in page
    assert "×" not in page


def test_words_change_only_what_they_name_and_a_style_replaces_all():
    problem = "style: Pr, ¬A\n" + MEDICAL
    assert "Pr(D')" in solve(problem, style="A'").render()
    assert "P(D')" in solve(problem, style=Style(negation="'")).render()


def test_decimals_are_used_only_where_every_given_has_one():
    assert "(0.25)(0.5)" in solve(COINS.replace("2/3", "1/4"), style="decimals").render()
    assert "2/3 × 1/2" in solve(COINS, style="decimals").render()


def test_detail_shortens_the_page_and_never_the_steps():
    solved = [solve(MEDICAL, style=detail) for detail in ("answer only", "brief", "normal", "full")]
    lengths = [each.render().count("\n") for each in solved]
    assert lengths == sorted(set(lengths))
    assert len({each.render("json") for each in solved}) == 1


def test_colour_can_be_off():
    assert "color{" not in solve(COINS, style="no colour").render("latex")


def test_the_parts_of_bayes_rule_keep_their_names_in_either_order():
    source = solve("P(A) = 1/2; P(B) = 1/2; P(B | A) = 1/3; find P(A | B)", style="prior first").render("latex")
    assert r"\overbrace{P(A)}^{\text{prior}}\,\overbrace{P(B \mid A)}^{\text{likelihood}}" in source


def test_a_derivation_takes_a_spelling():
    cause, effect = events("A B")
    assert "Pr(A | B)" in bayes(cause, given=effect).render(style="Pr")


def test_a_complete_document_does_without_the_authors_macro():
    solved = solve(COINS, style=r"\Prob")
    assert r"\Prob" not in solved.render("latex", document=True) + solved.render("html")


@pytest.mark.parametrize("words", ["purple", "1 digit", r"\input", r"\Prob\input{x}", r"\mathbb{Q}"])
def test_a_slip_is_reported_at_its_line(words):
    with pytest.raises(InputError) as error:
        solve(f"{COINS}\nstyle: {words}")
    assert error.value.line == 2


def test_a_field_takes_only_its_own_values():
    with pytest.raises(InputError, match="juxtaposition"):
        Style(times="*")


@pytest.mark.parametrize(("written", "printed"), [("1 p", "1 × p"), ("x x", "x × x"), ("2 p q", "2 p q")])
def test_a_product_that_could_be_misread_gets_a_sign(written, printed):
    assert text(read_term(written)) == printed


def test_no_number_in_a_list_has_a_comma():
    term = Call("max", read_term("0.5"), read_term("1,000")) + read_term("0.5")
    assert Printer(Style(decimal_comma=True)).show(term) == "max(0.5, 1000) + 0,5"
    assert LatexPrinter(Style(decimal_comma=True)).show(term) == r"\max(0.5, 1000) + 0{,}5"
