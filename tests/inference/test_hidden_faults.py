"""Contradictions and cycles that the quick ways to a value could pass over."""

import pytest
from sympy import exp

from symbayes import InconsistentError, InputError, solve


def answer(problem):
    return solve(problem).answers[0]


@pytest.mark.parametrize(
    "givens",
    [
        "P(A) = log(4) - 2 log(2); P(B | A) = 1/2",
        "P(A) = exp(1) exp(-1) - 1; P(B | A) = 1/2",
        "P(A) = log(4) / 4; P(A, B) = log(2) / 2; P(C | A, not B) = 1/2",
        "partition A, B; P(A) = 0; P(E | A) = 0.2; P(E | A) = 0.3",
        "partition A, B; P(A) = 0; P(E | A) = 0.2; P(E, F | A) = 0.3",
        "partition A, B; P(A) = 0; P(E | A) = 0.2; P(not E | A) = 0.3; P(E | B) = 1/2; observe E",
    ],
)
def test_a_zero_hides_no_contradiction(givens):
    with pytest.raises(InconsistentError):
        solve(f"{givens}; find P(A)")


@pytest.mark.parametrize(
    "others", ["P(A | B) = 1/2", "exclusive A, B; exclusive B, C", "P(A) = 2", "b in 0, 1; P(H | b) = b; observe H"]
)
def test_a_cycle_is_an_error_whatever_else_is_given(others):
    with pytest.raises(InputError, match="cycle") as caught:
        solve(f"{others}\nnetwork A -> B, B -> A\nfind P(A)")
    assert caught.value.line == 2


def test_a_tiny_transcendental_probability_is_no_zero():
    assert answer("P(A) = exp(-300); P(A or B) = 1/2; P(C | A) = 1/2; find P(A, C)").value == exp(-300) / 2
