"""Solutions that name unknowns."""

from fractions import Fraction

from symbayes import solve


def answer(problem):
    return solve(problem).answers[0]


def test_a_given_that_is_worked_out_again_is_no_second_equation():
    solved = solve(
        "independent A, B given each of D, not D; P(D) = 5/12; P(A | D) = 1/10; P(B | D) = 0.3; P(B | not D) = 3/5;"
        "P(not B and D | at least 2 of (not A, B, D)) = 35/89; find odds(not D); find P(not A)"
    )
    # Of the outcomes with at least two, D has 0.93 of its own, and not D those with B and not A.
    without_a = (
        Fraction(5, 12) * Fraction(63, 100) * Fraction(89, 35) - Fraction(5, 12) * Fraction(93, 100)
    ) / Fraction(3, 5)
    assert solved.solution.workings[1].result.value == Fraction(5, 12) * Fraction(9, 10) + without_a


def test_a_letter_or_a_label_has_one_meaning_in_an_answer():
    steps = answer("P(A, B | A or not B) = 0; P(B) = 3/5 P(not B); prove P(A, B) >= P(B) + P(A, B) - 1").steps
    letters = [str(step.statement.right) for step in steps if step.reason == "name the unknown"]
    labels = [step.label for step in steps if step.label]
    assert len(set(letters)) == len(letters) > 1
    assert len(set(labels)) == len(labels) > 1
