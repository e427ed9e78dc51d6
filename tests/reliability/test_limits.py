import sys
from pathlib import Path

import pytest

from symbayes import InputError, TooLargeError, solve
from symbayes.reading.files import read_text
from symbayes.reading.notation import read_term
from symbayes.terms import limits
from symbayes.terms.stack import with_deep_stack
from symbayes.terms.typesetting import latex

DEEP = limits.MOST_NESTING - 1


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("(1 - " * DEEP + "P(A)" + ")" * DEEP, "2/3"),
        ("P(" + "not (" * DEEP + "A" + ")" * DEEP + ")", "2/3"),
        ("P(" + "not " * 790 + "A)", "1/3"),
        ("P(" + "A and (A or (" * (DEEP // 2) + "A" + "))" * (DEEP // 2) + ")", "1/3"),
        ("P(" + "at least 1 of (A, " * DEEP + "A" + ")" * DEEP + ")", "1/3"),
        ("P(A)" + " * (1" * DEEP + ")" * DEEP, "1/3"),
    ],
    ids=["differences", "complements", "nots", "connectives", "tallies", "products"],
)
def test_the_deepest_terms_are_solved_and_printed_and_leave_the_stack_as_it_was(question, value):
    before = sys.getrecursionlimit()
    solved = solve(f"P(A) = 1/3; find {question}", style="juxtaposition")
    assert str(solved.answers[0].value) == value
    assert value in solved.render("text") and value in solved.render("json") and solved.render("latex")
    assert sys.getrecursionlimit() == before


def test_nested_calls_are_printed_once_each():
    assert latex(read_term("max(1, " * DEEP + "p" + ")" * DEEP)).count("max") == DEEP


def test_running_out_of_stack_is_an_error_of_ours():
    @with_deep_stack
    def endless():
        endless()

    before = sys.getrecursionlimit()
    with pytest.raises(TooLargeError, match="nested too deeply"):
        endless()
    assert sys.getrecursionlimit() == before


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("P(A) = 1\nvariable X1..X900 in 1..9000\nfind P(X1 = 3)", 2),
        ("P(A) = 1\nX ~ Binomial(100000, 1/2)\nindependent A, X\nfind P(X = 3)", 2),
        ("P(A) = 1\nX ~ Binomial(10^9, 1/2)\nfind P(X = 3)", 2),
        ("P(A) = 1\nX ~ Binomial(10^6, 0.12345)\nfind P(X = 3)", 2),
        ("l in 1, 2; X ~ Poisson(l)\nobserve X = 10^9\nfind P(l = 1 | data)", 2),
        ("P(H | b) = b\nb ~ Beta(10^9, 2)\nobserve H; find P(b > 1/2 | data)", 2),
        ("vary h in 2000000; b in 0, 1; P(H | b) = b\nobserve h H\nfind P(data)", 2),
    ],
)
def test_a_size_over_a_limit_is_refused_at_its_line(text, line):
    with pytest.raises(InputError, match=r"limit|at most") as caught:
        solve(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "parameter", ["b in P(A), 1", "b in grid(0, P(A), 3)", "b in 0, 1; prior P(A), 1", "b ~ Uniform(0, 1); prior P(A)"]
)
def test_a_probability_among_the_numbers_of_a_parameter_is_refused(parameter):
    with pytest.raises(InputError, match="are numbers") as caught:
        solve(f"P(H | b) = b\n{parameter}\nobserve H; find P(data)")
    assert caught.value.line == 2


def test_a_file_has_a_limit(tmp_path):
    path = tmp_path / "large.bayes"
    path.write_bytes(b"#" * 10**6)
    assert len(read_text(path, most_megabytes=1)) == 10**6
    path.write_bytes(b"#" * (10**6 + 1))
    with pytest.raises(InputError, match="over 1 MB"):
        read_text(path, most_megabytes=1)


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_the_manual_states_each_limit(name):
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    assert f" {getattr(limits, name):,} " in page
