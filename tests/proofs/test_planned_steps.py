"""The planner takes the way that a textbook takes."""

from math import comb

import pytest
from sympy import Rational, sqrt

from symbayes import solve


def steps(problem, question=0):
    return solve(problem).solution.workings[question].steps


def texts(problem, question=0):
    return [step.text for step in steps(problem, question)]


def reasons(problem):
    return [step.reason for step in steps(problem)]


def test_a_missing_last_prior_is_one_side_calculation():
    lines = texts("partition F, R; P(F) = 1/2; P(H | F) = 1/2; P(H | R) = 2/3; find P(F | H)")
    assert lines[0] == "P(R) = 1 − P(F) = 1 − 1/2 = 1/2"


def test_percentages_are_worked_as_decimals():
    assert "P(not A) = 1 − 0.025" in texts("P(A) = 2.5%; find P(not A)")


def test_a_later_question_uses_an_earlier_result():
    problem = (
        "partition A, B, C equally likely; P(E | A) = 1/2; P(E | B) = 1/3; P(E | C) = 1/7; find P(E); find P(B | E)"
    )
    assert texts(problem, 1)[0] == "P(B | E) = P(E | B) P(B) / P(E)"


def test_none_of_three_is_the_complement_of_the_addition_rule():
    givens = "P(A) = .3; P(B) = .3; P(C) = .2; P(A, B) = .1; P(A, C) = .1; P(B, C) = .1; P(A, B, C) = .05"
    found = reasons(f"{givens}; find P(not (A or B or C))")
    assert found[0] == "addition rule"
    assert found[-3] == "complement"
    assert len(found) <= 6


def test_at_least_one_of_independent_events_goes_by_de_morgan():
    found = reasons("independent A1..A5; P(A1) = P(A2) = P(A3) = P(A4) = P(A5) = 1/6; find P(at least 1 of (A1..A5))")
    assert "independence" in found
    assert "addition rule" not in found


def test_a_prior_is_recovered_by_naming_it():
    lines = texts("P(D | T) = 0.5; P(T | D) = 0.8; P(T | not D) = 0.2; find P(D)")
    assert lines[0] == "P(D) = x"
    assert "x = 0.2" in lines


def test_a_hypothesis_of_prior_0_is_never_a_condition():
    lines = texts("partition A, B, C; P(A) = 0; P(B) = 1/4; P(E | A) = 1; P(E | B) = 1/2; P(E | C) = 1/3; find P(E)")
    assert not any("| A" in line for line in lines)
    assert "P(E) = 3/8" in lines


def test_both_ends_of_a_linear_range_are_derived():
    lines = texts("P(A) = 0.6; P(B) = 0.7; find P(A, B)")
    assert lines[-2:] == ["P(A, B) ≥ 0.3", "P(A, B) ≤ 0.6"]


def test_a_range_of_counts_is_derived_in_counts():
    lines = texts("count(all) = 40; count(A) = 25; count(B) = 30; find count(A, B)")
    assert lines[-2:] == ["count(A, B) ≥ 15", "count(A, B) ≤ 25"]


def test_only_the_root_of_a_quadratic_is_vouched_for():
    solved = solve("independent A, B; P(A) = P(B); P(A, B) = 1/2; find P(A)")
    assert solved.answers[0].value == sqrt(2) / 2
    assert [step.checked_by for step in solved.answers[0].steps if step.checked_by != "core"] == ["Z3"]


@pytest.mark.parametrize(
    ("problem", "value"),
    [
        (
            "independent A, B given each of D, not D; P(A | D) = 1/3; P(A | not D) = 70%; P(B | D) = 1/6;"
            "P(B | not D) = 3/5; P(B) = 203/360; find P(not A)",
            Rational(119, 360),
        ),
        (
            "network A -> B, B -> C, A -> C; P(A) = 1/4; P(B | A) = 1/2; P(B | not A) = 0; P(C | B, A) = 3/4;"
            "P(C | not B, A) = 1/4; P(C | not B, not A) = 1/6; find P(C)",
            Rational(1, 4),
        ),
        (
            "network A -> B, B -> C; P(A) = 1; P(B | A) = 1/4; P(C | B) = 1/2; P(C | not B) = 1; find P(not C)",
            Rational(1, 8),
        ),
        ("count(A) = 10; count(A, B, C) = 10; count(all) = 30; find count(A, B)", 10),
        ("P(A) = 0.4; P(A, B) >= P(A); find P(B | A)", 1),
        ("P(A, B) = 0.2; P(A) = 2 P(B); P(A or B) = 0.7; find P(B | A or not A)", Rational(3, 10)),
        ("odds(A) = 3; P(B | A) = 0.2; P(B | not A) = 0.4; find odds(A | B)", Rational(3, 2)),
    ],
)
def test_awkward_problems_are_checked_by_the_core_throughout(problem, value):
    (answer,) = solve(problem).answers
    assert answer.value == value
    assert {step.checked_by for step in answer.steps} == {"core"}


def alike(size, value, given=""):
    return " = ".join(f"P(A{k}{given})" for k in range(1, size + 1)) + f" = {value}"


@pytest.mark.parametrize(
    ("kind", "counts"), [("exactly 7", [7]), ("at most 2", range(3)), ("at least 3", range(3, 21))]
)
def test_equal_independent_events_are_counted_by_the_binomial_formula(kind, counts):
    (found,) = solve(f"independent A1..A20; {alike(20, '1/3')}; find P({kind} of (A1..A20))").answers
    assert found.value * 3**20 == sum(comb(20, k) * 2 ** (20 - k) for k in counts)
    assert "binomial formula" in found.steps[0].reason and len(found.steps) <= 7
    assert {step.checked_by for step in found.steps} == {"core"}


def test_the_binomial_formula_gives_the_likelihoods_of_a_posterior():
    givens = f"independent A1..A12 given each of C, not C; {alike(12, 0.9, ' | C')}; {alike(12, 0.5, ' | not C')}"
    (found,) = solve(f"{givens}; P(C) = 0.5; find P(C | exactly 9 of (A1..A12))").answers
    assert [step.reason for step in found.steps].count("binomial formula") == 2 and len(found.steps) < 20


@pytest.mark.parametrize(
    "givens", [f"independent A1..A4; {alike(3, '1/3')}; P(A4) = 1/2", "partition A1..A4 equally likely"]
)
def test_the_binomial_formula_is_not_named_where_it_does_not_apply(givens):
    (found,) = solve(f"{givens}; find P(exactly 1 of (A1..A4))").answers
    assert found.steps and not any("binomial" in step.reason for step in found.steps)


@pytest.mark.parametrize(
    ("problem", "most_steps"),
    [
        ("prove P(A or B or C or D or E) <= P(A) + P(B) + P(C) + P(D) + P(E)", 2),
        ("prove P(A, B, not C, D) >= P(A) + P(B) + P(not C) + P(D) - 3", 3),
        ("P(A) = 1; prove independent A, B", 5),
    ],
)
def test_a_textbook_theorem_gets_its_textbook_proof(problem, most_steps):
    (found,) = solve(problem).answers
    assert found.verdict == "proved" and 0 < len(found.steps) <= most_steps
    assert all(step.checked_by == "core" and "region" not in step.reason for step in found.steps)


def test_a_count_of_unequal_events_under_a_condition_is_summed_by_the_core():
    rows = "; ".join(f"P(A{k} | C) = {k}/10; P(A{k} | not C) = 1/{k + 1}" for k in range(1, 8))
    text = f"independent A1..A7 given each of C, not C; {rows}; P(C) = 0.5; find P(C | exactly 4 of (A1..A7))"
    assert {step.checked_by for step in solve(text).answers[0].steps} == {"core"}
