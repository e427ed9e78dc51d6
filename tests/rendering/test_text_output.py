from dataclasses import replace

import pytest
from sample_solutions import (
    SAMPLES,
    Shown,
    calculation,
    chain,
    coins,
    count_table,
    derivation,
    exact,
    features,
    hypotheses,
    markup,
    solved,
    step,
    verdicts,
)
from sympy import Rational, Symbol, oo, sqrt

from symbayes import solve
from symbayes.inference.result import Result
from symbayes.rendering.breaking import formula_lines
from symbayes.rendering.conclusions import VERDICTS
from symbayes.rendering.text import columns

COINS = """\
P(R) = 1 − P(F) = 1 − 1/2 = 1/2                               F, R is a partition

P(F | H) = P(H, F) / P(H)                                     conditional probability
         = P(H, F) / (P(H, F) + P(H, R))                      total probability
         = P(H | F) P(F) / (P(H | F) P(F) + P(H | R) P(R))    product rule
"""


def test_steps_line_up_with_their_reasons():
    assert COINS in str(coins()).replace("\n    ", "\n")


def test_a_solution_ends_in_the_words_of_the_problem():
    ending = "The probability that the coin is fair, given that the flip shows heads, is 3/7, about 43%."
    assert str(coins()).endswith(f"Result  P(F | H) = 3/7 ≈ 0.43\n\n{ending}")


@pytest.mark.parametrize("name", SAMPLES)
def test_lines_keep_within_the_width(name):
    sample = SAMPLES[name]()
    for width in (40, 60, 100):
        assert max(map(columns, sample.render(width=width).splitlines())) <= width


@pytest.mark.parametrize("name", ["network", "long_names", "coins"])
def test_wrapping_loses_nothing(name):
    sample = SAMPLES[name]()
    narrow, wide = (sample.render(bare=True, width=width) for width in (40, 1000))
    assert "".join(narrow.split()) == "".join(wide.split())


def test_a_table_is_a_table():
    assert "    L      90     10\n    not L  45  1,855  1,900" in str(count_table())


def test_a_derivation_shows_all_that_its_steps_carry():
    page = str(derivation())
    for words in ("same event  (1)", "Order doesn't matter", "[checked by SymPy]", "P(H | F) the likelihood"):
        assert words in page
    assert page.endswith("provided that P(F) > 0 and P(H) > 0.")


def test_bare_equations_have_no_words():
    assert coins().render(bare=True).splitlines()[:3] == [
        "P(R) = 1 − P(F) = 1 − 1/2 = 1/2",
        "",
        "P(F | H) = P(H, F) / P(H)",
    ]


def test_a_row_reads_on_only_from_an_equation():
    steps = calculation("P(A)", ("≤ 1/2", ""), ("≤ 3/4", ""))
    assert solved("prove P(A) ≤ 3/4", {"steps": steps}).render(bare=True) == "P(A) ≤ 1/2\nP(A) ≤ 3/4"


def test_the_steps_of_a_check_come_on_request():
    assert "why" not in str(verdicts())
    assert "why" in verdicts().render(steps=True)


def test_the_true_value_has_as_many_digits_as_the_claim():
    assert "P(A) = 3/7 ≈ 0.4286." in str(solved("check P(A) = 0.4285", {"verdict": "near", "result": exact(3, 7)}))


@pytest.mark.parametrize("verdict", VERDICTS)
def test_each_verdict_is_said(verdict):
    assert VERDICTS[verdict][0] in str(solved("check P(A) = 1/2", {"verdict": verdict}))


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (Result("bounds", low=Rational(0), high=Rational(1, 3), open=("low",)), "more than 0 and at most 1/3 (about"),
        (Result("bounds", low=-oo, high=Rational(2), open=("low", "high")), "less than 2, with no lower bound."),
        (Result("bounds", low=-oo, high=oo), "set no bound on x."),
        (Result("bounds", low=Symbol("p"), high=Rational(1)), "x is at least p and at most 1."),
        (Result("several", values=(Rational(1, 2), Rational(3))), "2 values: x is 1/2 (0.5) or 3."),
        (Result("exact", sqrt(2)), "x = sqrt(2) ≈ 1.41"),
        (Result("exact", Rational(-1, 4)), "x = −1/4 = −0.25"),
        (Result("undefined"), "x is undefined"),
        (Result("unknown"), "was not found"),
    ],
)
def test_each_kind_of_result_is_said(result, words):
    assert words in str(solved("find x", {"result": result}))


def test_a_counterexample_is_a_table_with_both_sides():
    page = str(verdicts())
    assert "not A, not B          1/2" in page
    assert "Here P(A | B) = 1 and P(B | A) = 1/2." in page


def test_a_long_sum_shows_its_ends_and_forty_givens_stay():
    page = str(hypotheses(20))
    assert "(P(H, C1) + P(H, C2) + ⋯ + P(H, C20))" in page
    assert "partition C1, C2, …, C20" in page
    assert all(f"P(H | C{number}) = {number}/20" in page for number in range(1, 21))


def test_names_that_follow_no_pattern_are_all_given():
    assert "partition A, B, C, D, E, F, G, H, I, J" in str(solved("partition A, B, C, D, E, F, G, H, I, J; find x", {}))


def test_a_lone_declaration_survives_among_many_givens():
    givens = [f"P(A{number}) = 0.5" for number in range(100)]
    page = solved(";".join([*givens[:50], "exclusive B, C", *givens[50:], "find x"]), {}).render(width=300)
    assert "(44 more);  exclusive B, C;  (47 more)" in page


def test_a_long_working_shows_its_ends():
    page = str(chain(100))
    assert "⋮ 86 more lines, each checked" in page
    assert len(page.splitlines()) < 50


def test_a_huge_value_is_rounded_and_never_called_equal():
    page = str(features(30))
    assert "P(S | W1, W2, …, W30) ≈ 0.997" in page
    assert "= 0.997" not in page
    assert "The exact value has 104 digits" in page


def test_a_value_beyond_what_python_prints_is_no_trouble():
    assert "has 9,544 digits" in str(solved("find x", {"result": exact(3**10_000 - 1, 3**10_000)}))


def test_a_huge_number_in_a_given_shows_its_ends():
    assert "P(A) = 0.12121212…21212" in str(solved(f"P(A) = 0.{'12' * 50}; find x", {}))


def test_deep_nesting_is_cut_short():
    nested = "(1 + 2 " * 60 + "p" + ")" * 60
    assert "⋯" in str(solved(f"find {nested}", {"steps": (step(f"x = {nested}"),)}))


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in str(Shown(replace(markup().solution, title="\x1b[2J")))


def test_a_formula_breaks_outside_its_square_brackets():
    assert formula_lines("2 b × [b ≥ 1/2] + 1", 14, len) == ["2 b", "× [b ≥ 1/2]", "+ 1"]


def test_a_figure_in_characters_lines_up_wide_letters():
    page = solve("P(雨) = 1/2; P(B | 雨) = 1/2; P(B | not 雨) = 1/4; find P(雨 | B)").render(figures="matrix")
    rows = [line for line in page.splitlines() if "true " in line]
    assert len(rows) == 2 and len({columns(row) for row in rows}) == 1
