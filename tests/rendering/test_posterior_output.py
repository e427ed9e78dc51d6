"""The results of repeated trials, in words and in JSON."""

import json

import pytest
from sample_solutions import solved
from sympy import Add, Float, Integer, Rational, Symbol, exp, oo, sqrt, sympify

from symbayes import solve
from symbayes.cli.solve import status_of
from symbayes.inference.result import Result
from symbayes.terms.conversion import as_term
from symbayes.terms.events import Named
from symbayes.terms.expressions import Call, Constant, Minus, Over, Power, Special, Times
from symbayes.terms.printing import text
from symbayes.terms.trials import DATA, Summary
from symbayes.terms.typesetting import latex

b = Symbol("b")
COIN = "b ~ Uniform(0, 1); P(H | b) = b; observe H, not H"
THIRD = Rational(1, 3)
LOW, HIGH = Float("0.0942993240502461", 15), Float("0.905700675949754", 15)
RESULTS = {
    "median(b | data)": Result("numeric", Float("0.28370000000000000001", 20)),
    "interval(b, 95% | data)": Result("interval", low=LOW, high=HIGH),
    "distribution(b | data)": Result("exact", 6 * b * (1 - b), low=Integer(0), high=Integer(1)),
    "distribution(b)": Result("table", rows={Integer(0): THIRD, Rational(1, 2): 2 * THIRD}),
}


def answered(question, result=None, givens=COIN):
    return solved(f"{givens}\nfind {question}", {"result": result or RESULTS[question]})


def words(shown):
    return " ".join(shown.render().split())


def record(shown):
    return json.loads(shown.render("json"))["answers"][0]


@pytest.mark.parametrize("question", RESULTS)
@pytest.mark.parametrize("format", ["text", "latex", "markdown", "html", "json"])
def test_every_result_is_an_answer_in_every_format(question, format):
    assert "data" in answered(question).render(format) or question == "distribution(b)"
    assert status_of(answered(question).solution) == 0


def test_a_numeric_value_says_so_and_keeps_its_digits():
    shown = answered("median(b | data)")
    assert "The median of b, given the data, is about 0.28." in words(shown)
    assert "numerically" in words(shown)
    assert (record(shown)["status"], record(shown)["value"]) == ("numeric", "0.28370000000000000001")


def test_an_interval_has_two_ends():
    shown = answered("interval(b, 95% | data)")
    assert "95% credible interval for b, given the data, runs from about 0.0943 to about 0.906." in words(shown)
    assert (record(shown)["low"], record(shown)["high"]) == ("0.0942993240502461", "0.905700675949754")


def test_a_narrow_interval_gets_digits_enough_to_show_its_width():
    narrow = Result("interval", low=Float("0.49990123", 15), high=Float("0.50009877", 15))
    assert "0.4999 ≤ b ≤ 0.5001" in words(answered("interval(b, 0.9)", narrow))


def test_an_interval_with_exact_ends_is_not_called_numeric():
    shown = words(answered("interval(b, 0.5)", Result("interval", low=Rational(1, 2), high=sqrt(3) / 2)))
    assert "50% credible interval for b runs from 1/2 (0.5) to sqrt(3) / 2 (about 0.866)." in shown
    assert "numerically" not in shown


@pytest.mark.parametrize(
    ("low", "high", "support"),
    [(0, 3, "for 0 ≤ b ≤ 3. Elsewhere it is 0."), (0, oo, "for b ≥ 0."), (-oo, oo, "for every value of b.")],
)
def test_a_density_comes_with_its_support(low, high, support):
    shown = answered("distribution(b | data)", Result("exact", THIRD, low=sympify(low), high=sympify(high)))
    assert support in words(shown)
    assert "≈" not in words(shown)
    assert [record(shown)[key] for key in ("value", "low", "high")] == ["1/3", str(low), str(high)]


def table(*shares):
    return answered("distribution(b | data)", Result("table", rows=dict(zip(map(Integer, range(9)), shares))))  # noqa: B905


def test_a_table_closes_with_the_most_probable_hypothesis():
    shown = table(THIRD, 2 * THIRD)
    assert "most probable hypothesis, given the data, is b = 1, with probability 2/3 (about 0.67)." in words(shown)
    assert record(shown)["rows"] == [["0", "1/3"], ["1", "2/3"]]


def test_only_a_true_tie_is_called_one():
    hair = Rational(1, 10**80)
    assert "are b = 0 and b = 2, each with" in words(table(Rational(2, 5), Rational(1, 5), Rational(2, 5)))
    assert "Each of the 3 hypotheses" in words(table(THIRD, THIRD, THIRD))
    assert "is b = 2," in words(table(THIRD - hair, THIRD, THIRD + hair))
    assert "is b = 1," in words(table(1 / (1 + exp(1)), exp(1) / (1 + exp(1))))
    assert "most probable" not in words(table(Symbol("p"), 1 - Symbol("p")))


def test_hypotheses_that_are_events_go_by_their_names():
    rows = {Named("two heads", "the coin is rigged"): 2 * THIRD, Named("F"): THIRD}
    shown = answered("distribution(b | data)", Result("table", rows=rows))
    assert record(shown)["rows"] == [["two heads", "2/3"], ["F", "1/3"]]
    assert "is that the coin is rigged," in words(shown)


def test_a_vast_value_is_rounded_for_people_and_whole_for_programs():
    long_fraction = Rational(2**40_000, 3**25_238)
    long_sum = Add(*(exp(-Rational(k, 100)) * Rational(k**3000, 500**3000) for k in range(1, 501)))
    for value in (long_fraction, 1 / long_sum):
        shown = answered("mean(b | data)", Result("exact", value))
        assert "mean(b | data) ≈" in words(shown)
        assert len(words(shown)) < 400 < 10_000 < len(record(shown)["value"])


def test_trials_and_hypotheses_are_counted_in_words():
    flips = ", ".join(["H", "not H"] * 50)
    givens = f"H: the flip shows heads\nb in grid(0, 1, 11); P(H | b) = b; observe {flips}"
    shown = words(answered("distribution(b)", givens=givens))
    assert "observe H, not H, …, not H" in shown
    assert "100 trials, independent given the hypothesis: in 50 the flip shows heads and in 50 the flip" in shown
    assert "b is one of 11 evenly spaced values from 0 to 1, equally likely" in shown


@pytest.mark.parametrize(
    ("term", "plain", "typeset"),
    [
        (Times(2, Special("factorial", 5)), "2 × 5!", r"2 \times 5!"),
        (Special("factorial", as_term(b + 1)), "(b + 1)!", "(b + 1)!"),
        (Special("Gamma", b), "Γ(b)", r"{\Gamma}(b)"),
        (Special("Beta", 2, b), "B(2, b)", r"\text{B}(2, b)"),
        (Special("at_least", b, 5), "[b ≥ 5]", r"[b \ge 5]"),
        (
            Special("integral", as_term(1 - b), b, 0, Constant(oo)),
            "∫[0, ∞] (1 − b) db",
            r"\int_{0}^{\infty} (1 - b)\,db",
        ),
        (Power(Call("exp", Minus(b)), 2), "exp(−b)^2", "(e^{-b})^{2}"),
        (Call("exp", Over(b, 2)), "exp(b / 2)", r"\exp\left(\frac{b}{2}\right)"),
        (Summary("distribution", b, DATA), "distribution(b | data)", r"f(b \mid \text{data})"),
    ],
)
def test_special_functions_print_as_in_a_book(term, plain, typeset):
    assert (text(term), latex(term)) == (plain, typeset)


def test_a_numeric_density_is_boxed_as_a_formula_in_its_parameter():
    text = "a ~ Uniform(0, 1); P(H | a) = a^a; observe H; find distribution(a | data)"
    area = -sum(Rational(-n) ** -n for n in range(1, 30))  # the sophomore's dream
    assert f"Result  distribution(a | data) ≈ {(1 / area).evalf(17)} a^a" in solve(text).render()


def test_the_tables_of_a_percent_style_hold_only_percentages():
    text = "P(A) = 50%; P(H | A) = 0.9; P(H | not A) = 1/4; observe H, H; find P(A | data)"
    rows = [line.split() for line in solve(text, style="percent").render().splitlines() if line.startswith("    A ")]
    assert [" ".join(row) for row in rows] == ["A 50% 90% 45% ≈ 78.3%", "A ≈ 78.3% 90% ≈ 70.4% ≈ 92.8%"]
