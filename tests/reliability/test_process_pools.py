"""What users hold can go to another process and come back."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import methodcaller

import pytest

from symbayes import InconsistentError, InputError, Problem, practice, solve, variants, worksheets

SCREENING = "P(D) = 1%; P(T | D) = 90%; P(T | not D) = 5%"
TEMPLATE = "vary p in 1%..9%; P(D) = p; P(T | D) = 90%; P(T | not D) = 5%; find P(D | T)"
TEXTS = [
    f"{SCREENING}; find P(D | T); check P(D | T) = 0.9; prove P(D | T) > P(D); prove independent D, T",
    f"style: tree\n{SCREENING}; find P(D | T)",
    "independent A, B; P(A, B) = 1/5; find P(A)",
    "b in grid(0, 1, 51); P(H | b) = b; observe 3 H, not H; find distribution(b | data)",
    "b ~ Beta(2, 2); P(H | b) = b; observe H, H; find median(b | data)",
    TEMPLATE,
]


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, get_context("spawn")) as started:
        yield started


def test_answers_come_back_from_a_pool_and_go_out_again(pool):
    pages = [solve(text).render() for text in TEXTS]
    solved = list(pool.map(solve, TEXTS))
    assert [each.render() for each in solved] == pages
    assert list(pool.map(methodcaller("render"), solved)) == pages


def test_problems_go_out_to_a_pool(pool):
    problems = [Problem(f"P(A) = 1/{k}") for k in (2, 3, 4)]
    assert [str(each.value) for each in pool.map(methodcaller("find", "P(not A)"), problems)] == ["1/2", "2/3", "3/4"]


def test_errors_come_back_with_their_lines(pool):
    unread = pool.submit(solve, "P(A) = 1/2\nfind P(A").exception()
    clash = pool.submit(solve, "P(A) = 1/2\nP(A) = 1/3\nfind P(A)").exception()
    assert (type(unread), unread.line, type(clash), tuple(clash.lines)) == (InputError, 2, InconsistentError, (1, 2))


@pytest.mark.parametrize(
    "make",
    [
        lambda: variants(TEMPLATE, 2)[1],
        lambda: worksheets(TEMPLATE, n=2, fade="substitute"),
        lambda: practice(TEMPLATE)[0],
    ],
    ids=["variant", "worksheets", "exercise"],
)
def test_what_teaching_makes_pickles(make):
    made = make()
    assert pickle.loads(pickle.dumps(made)).render() == made.render()
