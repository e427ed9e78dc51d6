"""Numbers and formulas that no given decides: what counts as evidence against them, and what doesn't."""

import pytest

from symbayes import check_text

BAYES = r"P(C|D) = \frac{P(D|C)P(C)}{P(D|C)P(C) + P(D|C')P(C')}"
TOTAL = r"P(D) = P(D|A)P(A) + P(D|B)P(B) + P(D|C)P(C)"
KILN = "A pot cracks 10% of the time. It rings dull in 80% of cases if so, and in 30% if not.\n"


def findings(text):
    return [(link.line, link.note) for link in check_text(text).findings]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"$${BAYES}\n= " + r"\frac{0.8 \cdot 0.1}{0.8 \cdot 0.1 + 0.3 \cdot 0.1}$$", "add up to 1"),
        (f"$${BAYES}\n= " + r"\frac{0.8 \cdot 0.1}{0.6 \cdot 0.1 + 0.3 \cdot 0.9}$$", "is put in both as"),
        (f"$${TOTAL}\n= 0.01(0.5) + 0.02(0.4) + 0.06(0.3)$$", "is at most 1"),
        (
            f"${TOTAL} = 0.01(0.5) + 0.02(0.3) + 0.04(0.2) = 0.019$\n" + r"$P(A|D) = \frac{P(D|A)P(A)}{P(D)} = "
            r"\frac{0.04(0.5)}{0.019}$",
            "is put in for it",
        ),
        (KILN + r"$$P(D) = 0.8 \cdot 0.1 + 0.6 \cdot 0.9" + "\n= 0.35$$", "0.6 should be 0.3"),
        ("\n" + r"$$P(D) = 0.85 \cdot 0.12 + 0.37 \cdot 0.88" + "\n= 0.102 + 0.2728$$", "0.37 should be 0.31"),
        ("\n" + r"$P(A|B) = \frac{0.72}{0.41}$", "a probability is at most 1"),
        ("\n" + r"$P(A|B,C) = \frac{P(B|A,C)P(A|C)}{P(A|C)}$", "P(A | C) should be P(B | C)"),
        ("\n" + r"$P(A \cup B) = P(A) + P(B) + P(A \cap B)$", "has the wrong sign"),
        ("\n" + r"$P(B) = \sum_{i=1}^n P(A_i|B) P(A_i)$", "P(A_i | B) should be P(B | A_i)"),
        ("\n" + r"$P(A_j|B) = \frac{P(B|A_j)}{\sum_i P(B|A_i) P(A_i)}$", "a factor of P(A_j) is missing"),
        (r"$$P(K|R) = \frac{p}{p + (1 - p)/m}" + "\n" + r"= \frac{mp}{1 + (m + 1)p}$$", "is not"),
        ("$P(Ill) = 0.1$, $P(T|Ill) = 0.9$, $P(T|Well) = 0.2$\n$P(Ill|T) = 0.9/(0.9 + 0.2)$", "should be 1/3"),
        ("$P(H_i) = 1/3$, $P(E|H_1) = 1/2$, $P(E|H_2) = 1$, $P(E|H_3) = 0$\n$P(E) = 1/3(1/2 + 1/4 + 0)$", "should be"),
        (
            "$P(A) = x$, $P(B|A) = 0.8$, $P(B|A') = 0.3$, $P(B) = 0.5$: $$0.5 = 0.8x + 0.3(1 - x)$$\n"
            "$$0.5 = 0.3 + 1.1x$$",
            "does not follow",
        ),
        ("$P(K) = \\pi$, $P(T|K) = s$, $P(T|K') = f$\n$P(T) = s \\pi + f \\pi$", "is not"),
        ("Pr($A$) = .7, Pr($B$) = .6, Pr($A, B$) = .42\n$P(A | A \\cup B) = 0.42/0.88$", "0.42 should be 0.7"),
        (
            "$P(H) = 0.1$, $P(E|H) = 0.7$, $P(E|H') = 0.2$, so $P(H|E) = 0.28$. Now $P(H) = 0.28$:\n"
            r"$P(H|E) = \frac{0.7(0.28)}{0.7(0.28) + 0.2(0.9)}$",
            "0.9 should be 0.72",
        ),
        (
            "$P(D) = 0.1$, $P(T|D) = 0.9$, $P(T|D') = 0.2$, $PPV = P(D|T) = \\unknown\n"
            r"= \frac{0.9(0.1)}{0.9(0.1) + 0.8(0.9)}$",
            "0.8 should be 0.2",
        ),
    ],
)
def test_a_slip_is_found_at_its_line_for_a_reason(text, note):
    ((line, found),) = findings(text)
    assert line == 2 and note in found


@pytest.mark.parametrize(
    "text",
    [
        KILN + r"$$P(D) = 0.8 \cdot 0.1 + 0.3 \cdot 0.9" + "\n= 0.53$$",
        "\n" + r"$$P(D) = 0.85 \cdot 0.12 + 0.31 \cdot 0.88" + "\n= 0.102 + 0.2928$$",
    ],
)
def test_a_slip_in_the_arithmetic_is_not_blamed_on_the_numbers_before_it(text):
    assert [line for line, _ in findings(text)] == [3]


@pytest.mark.parametrize(
    "text",
    [
        f"${BAYES} = " + r"\frac{0.1 \cdot 0.8}{0.9 \cdot 0.3 + 0.8 \cdot 0.1}$",
        f"${BAYES} = " + r"\frac{99 \cdot 1}{99 \cdot 1 + 1 \cdot 9}$",
        f"${BAYES} = " + r"\frac{0.99 \cdot 0.001}{0.99 \cdot 0.001 + 0.05 \cdot 1}$",
        f"${BAYES} = " + r"\frac{0.2 \cdot 0.333}{0.2 \cdot 0.333 + 0.9 \cdot 0.666}$",
        r"$P(O) = P(O|A)P(A) + P(O|B)P(B) = \frac13 \cdot \frac12 + \frac13 \cdot 1$",
        r"$p(\theta|x) = \frac{0.6 \cdot 0.9}{0.3} = 1.8$",
        r"$P(F|D) = \frac{P(D|F)}{P(D|F) + P(D|F^c)}$",
        r"$P(y|a,b) = \frac{P(b|y)P(y|a)}{P(b|a)}$ and $P(c|x) = P(x_1|c)P(x_2|c)P(c)$",
        r"It is tempting to write $P(A|B,C) = P(B|A,C)P(A|C)/P(A|C)$.",
        r"$P(A) = 0.5$ and $P(B|A) = 0.4$. Events are exclusive if $P(A \cap B) = 0$.",
        "$P(A) = 0.2$, $P(B|A) = 0.5$, $P(A, B) = 0.2(0.5)$\n\n# Dice\n"
        "$P(E) = 1/6$, $P(A|E) = 3/4$, $P(A|E') = 1/8$, $P(E|A) = (1/6)(3/4) / ((1/6)(3/4) + (5/6)(1/8))$",
        "$P(S) = 0.4$\n\n# Melons\n$P(M) = 0.35$, $P(S|M) = 0.8$, $P(S|M') = 0.2$, $P(M|S') = 0.07/0.59$",
        "$P(A) = 0.3$, $P(A') = 1 - 0.3$\n\n# Odds\nHere the chance is 60%, so $P(A)/P(A') = 1.5$",
        r"$P(positive) = P(pos|ill)P(ill) + P(pos|ill')P(ill')$",
        "$P(B) = 1/3$\n\n# Problem 2\n$P(A, B) = P(A)P(B) = (1/3)(1/4)$, $P(A, C) = P(A)P(C) = (1/3)(1/5)$, "
        "$P(A, B, C) = P(A)P(B)P(C) = (1/3)(1/4)(1/5)$",
        "$P(A) = 0.3$, $P(D|A) = 0.1$, $P(D|B) = 0.2$. Half come from B: $P(D) = 0.3(0.1) + 0.5(0.2) + 0.2(0.4)$",
    ],
)
def test_what_has_a_sound_reading_is_no_finding(text):
    report = check_text(text)
    assert report.links and not report.findings


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"\int_0^1 x^2 (1 - x) \, dx = 1/12", "holds"),
        (r"\int_0^\infty t e^{-2t} \, \mathrm{d}t = 1/2", "wrong"),
        (r"\int f(x) \, dx = 1", "unverified"),
        (r"\prod_{i=1}^3 \frac{i}{i + 1} = \frac14", "holds"),
        (r"P(\bigcap_{i=1}^n A_i) = \prod_{i=1}^n P(A_i)", "assumed"),
        (r"P(\bigcup_{i=1}^2 A_i) = P(A_1) + P(A_2) - P(A_1 A_2)", "holds"),
        (r"\frac{C_5^2}{C(8, 2)} = \frac{5!}{2! \, 3! \, 28}", "holds"),
        (r"\binom{n}{k} = \frac{n!}{k! (n - k)!}", "holds"),
        (r"f(\theta|x) = \frac{f(x|\theta) \pi(\theta)}{f(x)}", "holds"),
        (r"E[X] = 3, \quad 2 E[X] = 6", "holds"),
        (r"E[X + Y] = E[X] + E[Y]", "unverified"),
        (r"\hat{p} = 0.2", "given"),
        (r"(A \cup B)^c = A^c \cap B^c", "holds"),
        (r"(A \cup B)^c = A^c \cup B^c", "unverified"),
        (r"A \cap B = \emptyset", "given"),
        (r"A = \{1, 2, 3\}", "given"),
        (r"P(\text{both work}) = P(A \cap B)", "given"),
        (r"\frac13 \theirs{1 + \frac12} = \frac12", "holds"),
        (r"\frac13 \theirs{1 + \frac12} = \frac14", "unverified"),
    ],
)
def test_what_surrounds_probabilities_is_read(formula, verdict):
    assert check_text(f"${formula}$").links[-1].verdict == verdict


BRACED = r"""$$\begin{cases} P(S|A) = 0.6 \\ P(S|B) = 0.2 \\ P(S|C) = 0.1 \end{cases}
\text{ and } \begin{cases} P(A) = 0.1 \\ P(B) = 0.3 \\ P(C) = 0.6 \end{cases}$$
"""


@pytest.mark.parametrize(
    ("start", "sound", "faulty"),
    [
        (BRACED, "$P(A, S) = P(S|A) P(A) = 0.06$", "$P(A, S) = P(S|A) P(A) = 0.6$"),
        (BRACED, "$P(S) = P(S, A) + P(S, B) + P(S, C) = 0.18$", "$P(S) = P(S, A) + P(S, B) = 0.18$"),
        ("", "$P(W^c) = 1 - P(W)$", "$P(W^c) = 1 + P(W)$"),
        ("", "$P(U_1|R) = P(R|U_1) P(U_1) / P(R)$", "$P(U_1|R) = P(R|U_2) P(U_1) / P(R)$"),
        ("", f"${TOTAL}$", "$P(D) = P(A|D)P(A) + P(B|D)P(B) + P(C|D)P(C)$"),
        ("$P(W) = 0.8$\n", "$P(W') = 1 - P(W) = 0.2$, $P(L|W) = 0.5$", "$P(W') = 1 - P(W) = 0.4$, $P(L|W) = 0.5$"),
        (
            r"$$P(L) = 1 \cdot \frac{1}{50} + \frac{1}{64} \cdot \frac{49}{50}$$" + "\n",
            r"$$P(L) = \frac{1}{50} + \frac{49}{64 \times 50}$$",
            r"$$P(L) = \frac{1}{50} + \frac{49}{64 \times 5}$$",
        ),
    ],
)
def test_a_slip_is_found_in_the_last_line_and_nothing_without_it(start, sound, faulty):
    assert findings(start + sound) == []
    assert [line for line, _ in findings(start + faulty)] == [start.count("\n") + 1]


def test_cases_after_a_sign_are_one_value_and_no_givens():
    piecewise = r"$$P(H) = \begin{cases} 0.2 & P(K) = 0.5 \\ 0.7 & P(K) = 0.9 \end{cases}$$ $P(K') = 0.3$"
    assert [link.verdict for link in check_text(piecewise).links] == ["unverified", "given"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("$$P(A \\cup B) = 0.55 + 0.3 + 0.15\n= 0.7$$", 1),
        ("Of those, 3.2% are ill. $$P(C|T) = \\frac{0.0142}{0.0142 + 0.0951}\n= 0.31$$", 2),
        ("$P(S) = 0.2$, $P(W|S) = 0.7$, $P(W|S') = 0.1$\n$P(S|W') = 1 - P(S|W) \\approx 0.364$", 2),
        ("$P((A|B)) = P((AB)) / P(A)$", 1),
        ("$P(A)=.2$, $P(B|A)=.5$, $P(B|A')=.25$, $P(B)=.1+.2$\n$P(A|B)=.5$, $P(A'|B)=2/3$, $P(C)=.4$", 2),
        ("$P(G) = 0.35$, $P(G') = 0.75$, $P(B|G) = 0.5$", 1),
        ("$P(A|B) = P(A \\cap B) P(A) / P(B)$", 1),
        ("P(T) = 0.2 * 0\\.75 + 0.8 * 0\\.1\n= 0.32", 2),
    ],
)
def test_the_blame_falls_on_the_line_with_the_slip(text, line):
    assert [at for at, _ in findings(text)] == [line]


def test_a_quantity_that_is_worked_out_anew_from_other_data_is_no_next_step():
    text = r"In May, $P(I) = \frac{1}{2 \cdot 500}$. By June there were 240 cases, so $P(I) = \frac{240}{9000}$."
    assert findings(text) == []


def test_words_between_two_signs_describe_the_value():
    text = "$P(R)$ = the chance of rain = $0.3$, so $P(R') = 0.6$.\n"
    assert findings(text.replace("0.6", "0.7")) == []
    assert len(findings(text)) == 1


def test_a_hard_line_break_parts_no_chain():
    assert [line for line, _ in findings("$$0.2 + 0.3$$\\\n$$= 0.6$$")] == [2]
