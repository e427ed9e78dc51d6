import pytest

from symbayes import solve


def answer(text):
    return solve(text).answers[0]


@pytest.mark.parametrize(
    ("text", "most_steps"),
    [
        ("prove P(A) <= 1", 3),
        ("prove P(A, B) >= P(A) + P(B) - 1", 3),
        ("prove P(A, B | C) >= P(A | C) + P(B | C) - 1", 5),
        ("prove P(A, B, C) >= P(A) + P(B) + P(C) - 2", 3),
        ("prove P(A or B) <= P(A) + P(B)", 3),
        ("prove P(A, B | C) <= P(A | C)", 5),
        ("prove P(A | B) >= P(A, B)", 5),
        ("prove P(A | B, C) >= P(A, B | C)", 5),
        ("prove P(A | A or B) >= P(A | B)", 5),
        ("prove P(A) P(not A) <= 1/4", 3),
        ("prove P(A, B) <= min(P(A), P(B))", 6),
        ("prove abs(P(A) - P(B)) <= P(A or B) - P(A, B)", 6),
        ("P(A | B) > P(A); prove P(B | A) > P(B)", 4),
        ("P(A | B) > P(A); prove P(A | not B) < P(A)", 4),
        ("P(A | B) = P(A | not B); prove independent A, B", 3),
        ("P(A, B) = P(A) P(B); prove independent not A, not B", 3),
        ("P(A) = 1; prove independent A, B", 6),
        ("independent A, B, C; prove independent A, B or C", 5),
        ("independent A, B given C; prove P(A | B, C) = P(A | C)", 4),
        ("network A -> B, B -> C; prove P(C | A, B) = P(C | B)", 4),
        ("network A -> B, B -> C; prove P(A, B, C) = P(A) P(B | A) P(C | A, B)", 2),
        ("partition A, B; prove P(A | C) = P(A) P(C | A) / (P(A) P(C | A) + P(B) P(C | B))", 3),
    ],
)
def test_the_core_proves_what_textbooks_ask(text, most_steps):
    proof = answer(text)
    assert proof.verdict == "proved"
    assert {step.checked_by for step in proof.steps} == {"core"}
    assert len(proof.steps) <= most_steps


def test_a_chain_of_equations_is_shown_as_one():
    steps = answer("prove P(A, B) = P(A | B) P(B) = P(B | A) P(A)").steps
    assert [step.continues for step in steps] == [False, True, True]


def test_a_condition_is_stated_once():
    proof = answer("exclusive A, B; prove P(A | A or B) = P(A) / (P(A) + P(B))")
    assert list(map(str, proof.conditions)) == ["P(A or B) > 0"]


@pytest.mark.parametrize(
    "text",
    [
        "prove P(A | B) = P(B | A)",
        "prove P(A | B) <= P(A)",
        "prove P(A) > P(A, B)",
        "prove P(A) <= min(P(A or B), P(B))",
        "P(A | B) = P(B | A); prove P(A) = P(B)",
        "independent A, B; prove independent A, B given C",
        "independent A, B given C; prove independent A, B",
    ],
)
def test_a_counterexample_is_simple_and_refutes_the_claim(text):
    refuted = answer(text)
    regions = refuted.counterexample.regions
    assert refuted.verdict == "disproved"
    assert all(share.q <= 12 for _, share in regions)
    distribution = "; ".join(f"P({event}) = {share}" for event, share in regions)
    assert answer(f"{distribution}; {text.replace('prove', 'check')}").verdict == "wrong"


def test_a_claim_that_never_has_a_value_is_not_proved():
    assert answer("exclusive A, B; prove P(C | A, B) = 1").verdict == "undefined"


LOGISTIC = "a ~ Normal(0, sd=1); P(H | a) = 1/(1 + exp(-a)); observe 5 H, 5 not H"
TWO_TESTS = "P(D) = 1/3; P(T | D) = 1/2; P(T | not D) = 1/5; observe T, T; prove "
TWO_TESTS_IN_SYMBOLS = "P(D) = p; P(T | D) = s; P(T | not D) = f; observe T, T; prove "


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (TWO_TESTS + "P(D | data) = 25/33", "proved"),
        (TWO_TESTS + "P(D | data) > P(D) > 1/4", "proved"),
        (TWO_TESTS + "P(D | data) = 1/2", "disproved"),
        (TWO_TESTS + "P(D | data) < P(D)", "disproved"),
        (TWO_TESTS_IN_SYMBOLS + "P(D | data) = s^2 p / (s^2 p + f^2 (1 - p))", "proved"),
        (TWO_TESTS_IN_SYMBOLS + "P(D | data) = s p / (s p + f (1 - p))", "disproved"),
    ],
)
def test_a_claim_about_trials_is_decided_by_its_values(text, verdict):
    solved = solve(text)
    assert solved.answers[0].verdict == verdict
    assert f"{verdict.capitalize()}. The claim" in solved.render()


def test_a_counterexample_about_trials_refutes_the_claim():
    refuted = answer(TWO_TESTS_IN_SYMBOLS + "P(D | data) = s p / (s p + f (1 - p))")
    f, p, s, posterior = (each.right.doit() for each in refuted.counterexample.values)
    assert posterior == s**2 * p / (s**2 * p + f**2 * (1 - p)) != s * p / (s * p + f * (1 - p))


def test_a_check_says_each_value_once():
    page = solve("P(A) = 1/3; P(B) = 1/4; check P(A) < P(B)").render().partition("Wrong.")[2]
    assert (page.count("P(A) = 1/3"), page.count("P(B) = 1/4")) == (1, 1)


@pytest.mark.parametrize("claim", ["P(a > 1 | data) = 0.034167130108178427", "P(a > 0 | data) / 3 = 1/6"])
def test_a_numeric_value_neither_proves_nor_disproves(claim):
    assert answer(f"{LOGISTIC}; prove {claim}").verdict == "unknown"


def test_all_the_digits_of_a_numeric_value_are_still_a_rounding():
    assert answer(f"{LOGISTIC}; check P(a > 1 | data) = 0.034167130108178427").verdict == "rounded"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("P(a > 0 | data) = 1/2", "unknown"),
        ("P(a > 0 | data) >= 1/2", "unknown"),
        ("P(a > 0 | data) = 0.50", "rounded"),
        ("P(a > 1 | data) = 34167130108178427/10^18", "unknown"),
        ("P(a > 1 | data) = 0.03416713010817842700001", "unknown"),
        ("P(a > 1 | data) < 0.034167130108178427", "unknown"),
        ("P(a > 1 | data) = 0.03416713010817850000001", "wrong"),
        ("P(a > 1 | data) = 1/30", "wrong"),
        ("P(a > 1 | data) < 1/20", "holds"),
    ],
)
def test_a_numeric_value_decides_only_what_its_digits_can(claim, verdict):
    assert answer(f"{LOGISTIC}; check {claim}").verdict == verdict


def test_a_numeric_value_is_never_shown_with_more_digits_than_it_has():
    page = solve(f"{LOGISTIC}; check P(a > 1 | data) = 0.03416713010817842700001").render()
    assert "≈ 0.034167130108178427." in page
