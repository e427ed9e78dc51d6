"""Which line has the slip, and when a second value is a slip and no new problem."""

import pytest

from symbayes import check_text

GIVENS = "$P(K) = 0.3$, $P(L|K) = 0.8$, $P(L|K') = 0.1$.\n"
WORKED = GIVENS + "$P(L) = 0.8(0.3) + 0.1(0.7) = 0.31$, $P(K|L) = 0.24 / 0.31 = 0.774$\n"


def lines_found(text):
    return [link.line for link in check_text(text).findings]


@pytest.mark.parametrize(
    ("earlier", "later", "line"),
    [
        (r"0.35 \cdot 0.8 + 0.35 \cdot 0.2", "0.41", 1),
        (r"0.35 \cdot 0.8 + 0.65 \cdot 0.2", "0.14", 2),
        (r"0.03 \cdot 0.5 + 0.05 \cdot 0.1 + 0.07 \cdot 0.2", "0.044", 1),
        (r"2 \cdot 0.9 - 0.36", "0.84", 1),
        (r"\frac{5}{41}", r"\frac{1}{9}", 1),
        (r"\frac{1/9}{(1 + s)/3}", r"\frac{1}{1 + s}", 1),
        (r"\frac{s/2}{s/2 + 1/4}", r"\frac{2s}{3s + 1} + s", 2),
    ],
)
def test_the_likelier_slip_is_the_finding(earlier, later, line):
    assert lines_found(f"$$P(M) = {earlier}\n= {later}$$") == [line]


@pytest.mark.parametrize(
    "text",
    [
        GIVENS + "$$P(K|L) = 0.24 / 0.31$$\n\\item $$P(K'|L) = 1 - P(L|K)\n= 0.07 / 0.31$$",
        "$P(K) = 0.3$. Let $x = P(L|K')$ and $P(L|K) = 4x$. $$P(K|L)\n= \\frac{4x P(K)}{4x P(K) + x P(K')}\n"
        "= \\frac{4 P(K)}{5 P(K) + P(K')}\n= \\frac{1.2}{1.9}$$",
        "$P(M)\n= P(N)\n= 5/41\n= 1/9$",
        "$P(K) = 0.4$, $P(L|K) = 0.7$.\n$$P(K|L) = \\frac{P(L|K) P(K)}{P(L)}\n= \\frac{0.2 \\cdot 0.4}{P(L)}$$",
        "$P(K) = 1/4$, $P(L|K) = 1/2$.\n$$P(L) = P(L|K) P(K) + P(L|K') P(K')\n= 0.5(0.25) + 0.5(0.2)(0.6)$$",
        WORKED + "$P(L|K) = 0.8(0.3) / 0.31$",
    ],
)
def test_a_side_that_is_out_of_line_is_the_finding(text):
    assert lines_found(text) == [3]


@pytest.mark.parametrize(
    "summary",
    [
        "# Answers\n$P(K|L) = 0.62$",
        "# What we have\n$P(L) = 0.31$, $P(K|L) = 0.62$",
        "# What we have\n$P(K|L) = 0.747$",
        "\nSo the chance that a dull pot is cracked is $P(K|L) = 0.62$.",
    ],
)
def test_a_result_that_is_said_again_is_held_to_the_working(summary):
    assert lines_found(WORKED + summary) == [4]
    assert lines_found(WORKED + summary.replace("0.62", "0.77").replace("0.747", "0.774")) == []


@pytest.mark.parametrize(
    "sequel",
    [
        "# Another kiln\nSuppose $P(K|L) = 0.62$.",
        "# Exercise 2\nThe answer is $P(K|L) = 0.62$.",
        "# A bigger batch\nWith 40 pots, the result is $P(K|L) = 0.62$.",
    ],
)
def test_a_second_value_from_other_data_is_a_new_problem(sequel):
    assert lines_found(WORKED + sequel) == []


@pytest.mark.parametrize(
    "text",
    [
        "$P(M) = 0.015 + 0.0235 = 0.0385$, $P(K|M) = 0.015 / 0.0385 = {}$",
        r"$P(K) = 0.015 \times 2 = 0.03$, $P(M) = 0.077$, $P(K) / P(M) = {}$",
        r"$P(N) = 0.015 \times 0.333$, $P(K) = 0.15$, $P(M) = 0.385$, $P(K) / P(M) = {}$",
    ],
)
def test_only_a_given_that_may_hide_digits_widens_the_rounding(text):
    assert lines_found(text.replace("{}", "0.3896")) == []
    assert lines_found(text.replace("{}", "0.3986")) == [1]


def test_the_prose_tells_which_number_was_meant_though_the_next_side_is_rounded():
    prose = "It finds 83% of the faults, which 0.4% have, and flags 7% of the rest.\n"
    working = "$$P(K|L) = \\frac{0.004(0.83)}{0.004(0.83) + 0.996(0.93)}\n= \\frac{0.00332}{0.0730}$$"
    (finding,) = check_text(prose + working).findings
    assert finding.line == 2 and finding.note.startswith("0.93 should be 0.07")


def test_an_equation_to_solve_is_not_mended_with_a_trial_value():
    assert lines_found("$P(K) = 0.5 s = s^2$, so $s = 0.5$") == []


def test_no_negative_number_is_tried_for_a_count():
    assert len(check_text("$P(A) = 3 × 0.1 - 0.5\n= 0.4$").findings) == 1


def test_a_mistake_hushes_only_the_links_that_it_can_reach():
    mistake = "$P(U) = 0.5 \\cdot 0.5 = 0.52$\n"
    assert lines_found(mistake + "$P(L) = P(L|K) P(K) + P(L|K') P(K') = 0.8(0.3) + 0.1(0.6)$") == [1, 2]
