"""Laws that are used through their formulas, and what they do and don't say."""

from fractions import Fraction
from math import comb

import pytest
from sympy import Rational

from symbayes import InconsistentError, InputError, solve


def answer(problem):
    return solve(problem).answers[0]


@pytest.mark.parametrize("law", ["Poisson(300)", "Binomial(30000, 1/2)"])
def test_a_law_is_applied_once(law):
    lines = [str(step.statement) for step in answer(f"X ~ {law}; find P(X <= 2)").steps]
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize("law", ["Poisson(p)", "Geometric(p)", "Binomial(30000, p)"])
def test_a_law_says_that_its_parameter_is_possible(law):
    assert answer(f"X ~ {law}; prove p >= 0").verdict == "proved"
    with pytest.raises(InconsistentError):
        solve(f"X ~ {law}; p < 0; find P(X = 1)")


@pytest.mark.parametrize("law", ["Poisson(2)", "Binomial(30000, 1/2)"])
def test_a_law_without_a_table_is_not_mixed_with_what_it_cannot_check(law):
    assert {answer(f"X ~ {law}; find P({event})").status for event in ("1/X > 1/2", "sqrt(X - 3) < 1")} == {"unknown"}
    with pytest.raises(InputError, match="declared twice"):
        solve(f"X ~ {law}; variable X in 0, 1; find P(X = 5)")


@pytest.mark.parametrize(
    ("other", "member", "event"),
    [("X ~ DiscreteUniform(1, 2)", "X", "X = 1"), ("partition A, B equally likely", "A", "A")],
)
def test_a_parameter_is_independent_of_nothing_unless_that_is_stated(other, member, event):
    problem = f"{other}; b in 1/4, 1/2; find P(b = 1/2 | {event})"
    assert answer(problem).status == "unknown"
    assert answer(f"independent b, {member}; {problem}").value == Rational(1, 2)


def test_a_long_binomial_needs_no_table():
    trials = 30_000
    chances = [Fraction(comb(trials, k) * 2 ** (trials - k), 3**trials) for k in range(3)]
    solved = solve(f"X ~ Binomial({trials}, 1/3); find P(X = 2); find P(X > 2); find mean(X)")
    assert [each.value for each in solved.answers] == [chances[2], 1 - sum(chances), trials // 3]
