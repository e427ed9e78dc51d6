import pytest
import z3

from symbayes import InconsistentError, P, Problem, events, solve, table
from symbayes.inference.budget import OutOfTime
from symbayes.proofs.solution import plain
from symbayes.reading.notation import read_script
from symbayes.solving import answering
from symbayes.verdicts.conflicts import fewest


def notes(text):
    return " ".join(map(plain, solve(text).solution.workings[0].notes))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("P(D) = 2%; P(T | D) = 90%; find P(D | T)", "state P(T | not D)."),
        ("P(A) = 0.5; P(B) = 0.3; find P(A or B)", "state P(A, B)."),
        (
            "P(D) = 0.1; P(S | D) = P(T | D) = 0.9; P(S | not D) = P(T | not D) = 0.2; find P(D | S, T)",
            "S, T are independent given D and given not D",
        ),
        ("P(A) = 0.4; P(B) = 0.6; P(E | A) = 0.5; P(E | B) = 0.1; find P(E)", "A, B form a partition"),
        ("P(A) = 0.4; P(E | A) = 0.5; P(E | B) = 0.1; find P(E)", "A, B form a partition"),
        ("P(Rain) = 0.5; find P(not rain)", "Did you mean Rain?"),
        ("P(Rain) = 0.5; P(Wet | Rain) = 0.9; P(Wet | not Rian) = 0.1; find P(Wet)", "Rian. Did you mean Rain?"),
        ("P(Rain) = 0.5; prove P(not Rian) = 0.5", "Rian, so it is probably a typo. Did you mean Rain?"),
        ("P(Fair) = 1/2; P(H | Fair) = 1/2; P(H | not Fair) = 1; observe H; find P(Fiar | data)", "Did you mean Fair?"),
        ("P(A) = 0; P(B) = 0.5; find P(B | A)", "the givens make P(A) = 0"),
    ],
)
def test_a_question_without_one_answer_gets_advice(text, advice):
    assert advice in notes(text)


def test_priors_that_miss_1_suggest_no_partition():
    assert "partition" not in notes("P(A) = 0.4; P(B) = 0.3; P(E | A) = 0.5; P(E | B) = 0.1; find P(E)")


@pytest.mark.parametrize(
    ("givens", "lines", "reason"),
    [
        (["P(B) = 0.5", "P(A | B) = 90"], (2,), "Did you mean 90%?"),
        (["P(A) = 0.3", "P(C) = 0.2", "P(A, B) = 0.4"], (1, 3), "at most 0.3"),
        (["P(A) = 0.8", "P(B) = 0.7", "exclusive A, B"], (1, 2, 3), "at most 0.2"),
        (["P(A) = 0", "P(B | A) = 0.7"], (1, 2), "P(A) is 0, so P(B | A) has no value"),
        (["P(A) = P(B) = 0.5", "P(A, B) = 0.1", "independent A, B"], (1, 2, 3), "P(A, B) is 0.25"),
        (["partition A, B", "P(A) = 0.495", "P(B) = 0.5"], (1, 2, 3), "0.995, not 1.\nIf they are rounded"),
        (["| count | A | not A | total |", "| B | 1 | 5 | 7 |", "| not B | 3 | 4 | |"], (2,), "count(B) is 6"),
        (["| P | A | not A |", "| B | 0.1 | 0.5 |", "| not B | 0.3 | 0.2 |"], (2, 3), "add up to 1.1"),
        (["| P | A | not A |", "| B | 10 | |", "| not B | | |"], (2,), "`count` in its corner"),
    ],
)
def test_a_conflict_has_its_lines_and_its_reason(givens, lines, reason):
    with pytest.raises(InconsistentError) as refusal:
        solve("\n".join([*givens, "find P(A)"]))
    assert refusal.value.lines == lines
    assert reason in str(refusal.value)


def test_a_conflict_from_python_holds_the_givens():
    A, B = events("A B")
    counts = table([A, ~A, "total"], {B: [1, 5, 7], ~B: [3, 4, None]})
    with pytest.raises(InconsistentError, match=r"\n  \| B \| 1 \| 5 \| 7 \|") as refusal:
        Problem(counts, P(A) > 0).find(P(A))
    assert refusal.value.conflict == (counts,)


def test_a_theorem_may_bring_in_events_of_its_own():
    assert notes("P(Rain) = 0.5; prove P(Rain | Cold) = 0.5") == ""


HARD = "independent A, B, C; P(A or B) = 0.7; P(B or C) = 0.6; P(A or C) = 0.5"


@pytest.fixture
def timeouts(monkeypatch):
    """The milliseconds that Z3 is given for each search, with a fifth of a second for a question."""
    given, set_option = [], z3.Solver.set
    monkeypatch.setattr(answering, "SOLVER_SECONDS", 0.2)
    monkeypatch.setattr(answering, "_SECONDS_FOR_A_TYPO", 0.1)
    monkeypatch.setattr(
        z3.Solver, "set", lambda self, **wish: given.append(wish["timeout"]) or set_option(self, **wish)
    )
    return given


@pytest.mark.parametrize("question", ["find P(A | Z)", "check P(A | Z) = 0.3", "check independent A, B, Z"])
@pytest.mark.parametrize(("mention", "most"), [("P(Z) < 1", 200), ("", 100)])
def test_a_question_has_one_budget_for_all_its_searches(timeouts, question, mention, most):
    problem = Problem(HARD, mention)
    assert problem.inference
    timeouts.clear()
    answer = problem.ask(read_script(question).questions[0])
    assert ("typo" in answer.render()) != bool(mention)
    assert timeouts == sorted(timeouts, reverse=True) and timeouts[0] <= most + 1


def test_a_question_that_runs_out_of_time_spoils_no_other(monkeypatch):
    problem = Problem("independent A, B; P(A) = P(B); P(A or B) = 3/4")
    with monkeypatch.context() as patch:
        patch.setattr(answering, "SOLVER_SECONDS", 0)
        assert problem.find("P(A)").status == "unknown"
    assert problem.find("P(A)").value * 2 == 1


def test_a_search_for_a_conflict_that_runs_out_of_time_keeps_what_it_has_found():
    tried = []

    def clash(some):
        tried.append(some)
        if len(tried) > 2:
            raise OutOfTime
        return {1, 2} <= set(some)

    assert fewest(list(range(16)), clash) == [0, 1, 2, 3] and len(tried) == 3
