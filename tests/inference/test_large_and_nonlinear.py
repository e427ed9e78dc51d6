"""Problems that a table of all worlds could not hold, and those that are not linear."""

import pickle
import random
import re
import subprocess
from fractions import Fraction
from math import comb, prod

import pytest
from sympy import Rational, Symbol, oo, sqrt

from symbayes import solve, union


def answer(problem):
    return solve(problem).answers[0]


def chances(size):
    draw = random.Random(size)
    return [(Fraction(draw.randint(1, 9), 10), Fraction(draw.randint(1, 9), 11)) for _ in range(size)]


def features():
    pairs = chances(300)
    rows = (f"P(F{k} | C) = {yes}\nP(F{k} | not C) = {no}" for k, (yes, no) in enumerate(pairs, 1))
    problem = "\n".join(["P(C) = 1/3", "independent F1..F300 given each of C, not C", *rows, "find P(C | F1..F300)"])
    paths = prod(yes for yes, _ in pairs), 2 * prod(no for _, no in pairs)
    return problem, paths[0] / sum(paths)


def chain():
    pairs = chances(499)
    edges = "network " + " -> ".join(f"A{k}" for k in range(1, 501))
    rows = (f"P(A{k + 1} | A{k}) = {yes}\nP(A{k + 1} | not A{k}) = {no}" for k, (yes, no) in enumerate(pairs, 1))
    last = [Fraction(1), Fraction(0)]
    for yes, no in pairs:
        last = [each * yes + (1 - each) * no for each in last]
    return "\n".join([edges, "P(A1) = 1/3", *rows, "find P(A1 | A500)"]), last[0] / (last[0] + 2 * last[1])


@pytest.mark.parametrize("large", [features, chain])
def test_a_large_problem_is_exact_and_checked(large):
    problem, value = large()
    found = answer(problem)
    assert found.value == Rational(value)
    assert {step.checked_by for step in found.steps} == {"core"}


@pytest.mark.tex
@pytest.mark.parametrize("large", [features, chain])
def test_a_large_solution_fits_on_two_pages(large, tmp_path):
    solve(large()[0]).save(tmp_path / "large.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "large.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=True).stdout
    assert int(re.search(r"\((\d+) page", log)[1]) <= 2


def test_half_of_forty_independent_events():
    equal = " = ".join(f"P(A{k})" for k in range(1, 41))
    found = answer(f"independent A1..A40; {equal} = 1/2; find P(exactly 20 of (A1..A40))")
    assert found.value == Rational(comb(40, 20), 2**40)


def test_a_chain_needs_no_network_where_its_links_are_enough():
    assert (
        answer("P(A) = 1/2; P(B | A) = 1; P(B | not A) = 1/2; P(C | B) = 1/3; P(C | not B) = 0; find P(C)").value * 4
        == 1
    )
    assert (
        answer("P(A) = 1/2; P(B | A) = 1; P(B | not A) = 1/2; P(C | B) = 1/3; P(C | not B) = 0; find P(A, C)").status
        == "bounds"
    )


def test_several_solutions_are_all_given():
    found = answer("independent A, B; P(A) = P(B); P(exactly 1 of (A, B)) = 4/9; find P(A)")
    assert (found.status, found.values) == ("several", (Rational(1, 3), Rational(2, 3)))


def test_an_irrational_end_of_a_range():
    found = answer("independent A, B; P(A, B) = 1/5; find P(A) + P(B)")
    assert (found.low, found.high, found.open) == (2 * sqrt(5) / 5, Rational(6, 5), ())


def test_a_range_with_no_upper_end():
    found = answer("count(A) = 25; count(B) = 30; count(A, B) = 10; find count(all)")
    assert (found.low, found.high, found.open) == (45, oo, ("high",))


def test_a_free_symbol_gives_a_formula_and_has_a_range():
    solved = solve("P(D) = p; P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) > 0.5; find P(T); find p")
    formula, span = solved.answers
    assert formula.value.equals((8 * Symbol("p") + 1) / 10)
    assert (span.low, span.high, span.open) == (Rational(1, 10), 1, ("low", "high"))


@pytest.mark.parametrize(
    "problem",
    [
        "partition C1..C{0} equally likely; find P(C3 or C7)",
        "independent A1..A{0}; P(A1) = 1/2; P(A2) = 1/3; find P(A1, A2)",
        "X ~ DiscreteUniform(1, {0}); find P(X = 1 or X = 3)",
    ],
)
def test_the_diagram_grows_no_faster_than_the_cases(problem):
    def bytes_for(size):
        theory = answer(problem.format(size)).inference.theory
        cases = [case for choice in theory.logic.choices for case in choice.cases]
        assert theory.logic.is_sure(union(cases))
        return len(pickle.dumps(theory.logic.diagram))

    assert bytes_for(4000) < 5 * bytes_for(1000)
