"""What can't be read is refused at its place, with its cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbayes.reading.notation import read_script, read_term
from symbayes.terms.errors import InputError
from symbayes.terms.printing import text
from symbayes.terms.stack import with_deep_stack
from symbayes.terms.typesetting import latex


def refusal(statement):
    with pytest.raises(InputError) as caught:
        read_script(f"# first line\n{statement}\nfind P(A)")
    return caught.value


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("independant A, B", "did you mean `independent`"),
        ("chek P(A) = 1/2", "did you mean `check`"),
        ("assume P(A) = 1/2", "leave out `assume`"),
        ("A and B are independent", "keyword comes first"),
        ("independent A and B", "two or more"),
        ("independent: A, B", "leave out the colon"),
        ("P(A | B)", "`find`"),
        ("P(A) = ?", "`find`"),
        ("find P(A) = 1/2", "`check`"),
        ("find P(A), P(B)", "semicolon"),
        ("P(A = 1/2", "never closed"),
        ("P(A)) = 1/2", "closes nothing"),
        ("P() = 1", "empty"),
        ("P(A | B | C) = 1", "one bar"),
        ("P((A | B), C) = 1", "directly inside"),
        ("p(A | B) = 1", "P(…) for p(…)"),
        ("p(A) = 1", "did you mean P(A)"),
        ("P[A] = 1", "round brackets"),
        ("P(A) == 1", "single ="),
        ("P(A) =", "missing after `=`"),
        ("P(A) = 1 - ", "missing after `-`"),
        ("P(A and) = 1", "missing between"),
        ("P(has flu) = 1", "double quotes"),
        ('P("has flu) = 1', "never closed"),
        ("P(Ā) = 1", "not A"),
        ("P(A1..A3 or B) = 1", "at least 1 of"),
        ("P(A) = not B", "P(not B)"),
        ("P(A) = 1 000", "side by side"),
        ("P(A) = 2½", "side by side"),
        ("P(A) = 0. 5", "no space"),
        ("P(A) = 0, 5", "no space"),
        ("P(A) = 1_000", "underscores"),
        ("P(A) = 1.000,5", "decimal mark"),
        ("P(A) = 0.5 x 0.2", "×"),
        ("P(A) = ln(2)", "log(…)"),
        ("P(A) = sqrt p", "sqrt(p)"),
        ("P(A) = 1/5!", "factorial"),
        ("P(A) = binomial(4)", "takes 2"),
        ("find P(A) / P(B) P(C)", "P(A) / (P(B) P(C))"),
        ("find 1/p q", "two readings"),
        ("find 1/2 / 1/3", "two readings"),
        ("variable X in 500, 1,000", "two readings"),
        ("variable X in 1..2,500", "two readings"),
        ("variable X in 0, 1; P(X) = 1", "X is a variable"),
        ("variable X in A, B'", "event"),
        ("X ~ Binomial(4, 0,5)", "comma separates"),
        ("X ~ Binomal(4, 1/2)", "Binomial"),
        ("let p = 1/2", "p = 1/2"),
        ("network A, B", "network A -> C"),
        ("A -> B", "network"),
        ("count(A | B) = 1", "no condition"),
        ("| | A | B |", "corner"),
        ("| count | A | B |", "no rows"),
        ("| count | A | B |; | C | 1 |", "this row has 1"),
        ("P(A) = 1/0", "division by zero"),
        ("P(A) = p/(1 - 1)", "division by zero"),
        ("P(A) = 0^-1", "division by zero"),
        ("P(A) = 1/log(1)", "division by zero"),
        ("P(A) = 1/(sqrt(2)^2 - 2)", "division by zero"),
        ("P(A) = sqrt(1 - sqrt(2))", "real"),
        ("P(A) = (-8)^(1/3)", "real"),
        ("P(A) = log(0)", "real"),
        ("P(A) = 5 percent", "5%"),
        ("title Two coins", "colon"),
        ("partition A1, ..., A5", "A1..A10"),
        ("find P(exactly two of (A, B))", "digits"),
        ("\tA\tnot A", "corner"),
        ("count,A,not A", "bars or tabs"),
        ("find E(X)", "not supported yet"),
    ],
)
def test_the_message_gives_the_cause(statement, advice):
    error = refusal(statement)
    assert advice in error.message
    assert error.line == 2


@pytest.mark.parametrize(
    ("statement", "rest"),
    [
        ("p = 1; P(A | B | C) = 1 # why", "| C) = 1 # why"),
        ("p = 2² + (1", "(1"),
        ("| P | A |; | B | 1 + 3/0 |", "3/0 |"),
    ],
)
def test_the_column_points_into_the_source(statement, rest):
    error = refusal(statement)
    assert error.source[error.column - 1 :] == rest


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param("p = " + "(" * 201 + "1" + ")" * 201, id="brackets"),
        pytest.param("find P(" + "not " * 5000 + "A)", id="nots"),
        pytest.param("find P(A" + "^c" * 5000 + ")", id="complements"),
        pytest.param("p = " + "q/" * 5000 + "q", id="quotients"),
        pytest.param("p = " + "-" * 5000 + "q", id="signs"),
        pytest.param("p = " + "7" * 1_000_001, id="digits"),
        pytest.param("p = 1e" + "9" * 5000, id="exponent"),
        "p = 9^9^9^9",
        "p = 1e999999999",
        "p = 1e-999999999",
        "p = 10^1000000",
        "p = 9^900000 × 9^900000",
        "p = q (9^900000) (9^900000)",
        "p = (1 - q)^1e12",
        "p = sqrt(2)^1e9",
        "p = exp(exp(exp(9)))",
        "p = binomial(1e9, 5e8)",
        "p = binomial(1/2, 1e9)",
        "partition A0..A1000000",
    ],
)
def test_limits_are_enforced_before_any_work(statement):
    error = refusal(statement)
    assert (error.line, "limit" in error.message or "at most" in error.message) == (2, True)


@pytest.mark.parametrize(("written", "value"), [("(-1)^(10^99 + 1)", -1), ("binomial(1e99, 1)", 10**99), ("0^0", 1)])
def test_large_parts_with_a_small_result(written, value):
    assert read_term(written).doit() == value


def test_numbers_up_to_the_limit_are_read():
    assert read_term("7" * 1_000_000).value.numerator.num_digits() >= 1_000_000
    assert text(read_term("10^999999")) == "10^999999"


@pytest.mark.parametrize("layer", ["(", "sqrt(", "1/(2 - ", "1 - p/(2 + "])
@with_deep_stack  # for the comparison, which SymPy makes
def test_the_deepest_terms_can_be_printed(layer):
    term = read_term(layer * 200 + "p" + ")" * 200)
    assert read_term(text(term)) == term
    assert "p" in latex(term)


PIECES = [
    *"(())|,;+-*/^'=<~!:\"%ABcp012²\t\n",
    *["P(", "->", "..", "0.5", "1,000", "A1..A3", "1..3", "T+"],
    *["not", "and", "or", "given", "each of", "all", "in", "exactly 1 of", "equally likely", "count", "total"],
    *["sqrt(", "log(", "exp(", "min(", "binomial(", "Binomial(", "| P | A |\n"],
]
OPENINGS = ["", "find", "check", "partition", "independent", "network", "variable", "let", "X ~"]


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_text_is_read_or_refused_at_a_place(opening, pieces):
    try:
        script = read_script(" ".join([opening, *pieces]))
    except InputError as error:
        assert error.line >= 1
        assert 1 <= error.column <= len(error.source) + 1
    else:
        assert all(statement.line for statement in (*script.givens, *script.questions))


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ("count\tD\tnot D\nL\t1.200\t15", "write 1200, or 1.2000 for a decimal"),
        ("count(D) = 12.500", "write 12500, or"),
        ("count\tD\tnot D\nL\t#DIV/0!\t15", "`#DIV/0!` is not a number"),
        ("count\tD\tnot D\nL\t12\t#N/A", "`#N/A` is not a number"),
        ("P\tD\tnot D\nL\tn/a\t0.1", "leave the cell empty"),
        ("| P | D | not D |\n| L | NaN | 0.1 |", "leave the cell empty"),
        ("count;D;not D\nL;12;15", "bars or tabs between its cells"),
        ("count,D,not D\nL,12,15", "bars or tabs between its cells"),
        ('"count"\t"D"\t"not D"\n"L"\t"12"\t"15"', "bars or tabs between its cells"),
    ],
)
def test_what_a_spreadsheet_leaves_is_not_misread(table, advice):
    assert advice in refusal(table).message
