import json

import pytest

from symbayes import check_document, check_text
from symbayes.cli import main


def found(text, format="markdown"):
    return [(link.line, link.verdict) for link in check_text(text, format).links]


def test_latex_skips_comments_and_code_and_expands_macros():
    text = r"""\newcommand{\chance}[2][P]{#1\left(#2\right)}
\def\ill{\text{ill}}
% $1 = 2$
\begin{verbatim}

$1 = 2$
\end{verbatim}
\verb|$1 = 2$| and $\chance{\ill} = 30\%$, so
\begin{align*}
  \chance{\bar\ill} &= 1 - 0.3 && \text{by the complement rule} \\
                    &= 0.6
\end{align*}"""
    assert found(text, "latex") == [(8, "given"), (10, "holds"), (11, "wrong")]


def test_markdown_skips_code_comments_money_and_placeholders():
    text = (
        "It costs $5 or $6. `1 + 1 = 3`\n```r\nx = 1 + 1 = 3\n```\n<!-- $1 = 2$ -->\n$P(A) = ???$\n```math\n1+1=2\n```"
    )
    assert found(text) == [(8, "holds")]


@pytest.mark.parametrize(
    "code",
    [
        "```python\nP(A) = 0.2 + 0.1 = 0.4\n```",
        "```\nx <- 1\nP(A) = 0.2 + 0.1 = 0.4\n```",
        "```\nP(A) = 0.3\nP(A) = 2\n```",
        "```\nP(A) = 2 P(B)\nfind P(B)\n```",
        "`P(A) = 0.3` and `$P(A) = 0.2 + 0.1 = 0.4$`",
    ],
)
def test_code_that_may_be_a_program_or_a_sample_of_markup_is_skipped(code):
    assert not found(code)


def test_macros_come_from_included_files_and_front_matter(tmp_path):
    (tmp_path / "outer.sty").write_text(r"\input{inner} \usepackage{outer}")
    (tmp_path / "inner.tex").write_text("\\def\\half{0.5}\n% \\def\\half{0.7}\n$1 = 2$")
    (tmp_path / "a.tex").write_text(r"\usepackage{amsmath,outer} \input{missing} $\half + \half = 1$")
    (tmp_path / "b.qmd").write_text(
        "---\nheader-includes:\n  - \\def\\one{1}\n---\n{{< include inner.tex >}}\n$\\half + \\half = \\one$"
    )
    for name in ("a.tex", "b.qmd"):
        assert [link.verdict for link in check_document(tmp_path / name).links] == ["holds"]


def test_a_fenced_solution_is_no_code():
    assert found("```{solution}\n$1 + 1 = 3$\n```\n```{r}\n$1 + 1 = 3$\n```") == [(2, "wrong")]


def test_a_chain_goes_on_only_where_a_relation_leads_or_trails():
    assert found("$$1 + 2$$\n\n$$= 3$$\n\n$4$ = $2 + 2$\n\n$5$ $6 = 6$") == [(3, "holds"), (5, "holds"), (7, "holds")]


def test_a_reason_of_several_rows_is_no_part_of_the_chain():
    reason = r"\begin{aligned} & \text{from } 2 \times \\ & 3 \end{aligned}"
    rows = rf"\begin{{aligned}} 1/4 &= 2/8 &\quad & {reason} \\ &= 0.25 \end{{aligned}}"
    assert found(f"$${rows}$$") == [(1, "holds"), (1, "holds")]


def test_maths_needs_no_delimiters():
    text = "- P(sun) = 1/4\n- P(hot | sun) = 80%\n\nP(hot and sun) = 0.25 x 0.8\n= **0.3** (30%)"
    assert found(text, "text") == [(1, "given"), (2, "given"), (4, "holds"), (5, "wrong")]


@pytest.mark.parametrize(
    "table",
    [
        "| | |\n|-|-|\n| $P(A)$ | 0.4 |\n| $P(B \\mid A)$ | 0.25 |",
        "| $P(A)$ | $P(B \\mid A)$ |\n|-|-|\n| 0.4 | 0.25 |",
        "| | B | not B | Total |\n|-|-|-|-|\n| A | 10 | 30 | 40 |\n| not A | 20 | 40 | 60 |",
    ],
)
def test_tables_hold_givens(table):
    assert [verdict for _, verdict in found(table + "\n\n$P(A, B) = 0.1$ $P(A, B^c) = 0.2$")] == ["holds", "wrong"]


def test_a_table_may_have_a_row_for_each_hypothesis():
    table = "| urn | $P(U_i)$ | $P(R \\mid U_i)$ |\n|-|-|-|\n| $U_1$ | 0.4 | 0.5 |\n| $U_2$ | 0.6 | 0.1 |\n\n"
    assert found(table + "$P(R, U_1) = 0.2$ $P(R, U_2) = 0.6(0.5)$") == [(6, "holds"), (6, "wrong")]


def test_a_notebook_is_reported_by_cell_and_line():
    cells = [{"cell_type": "code", "source": "1 + 1 = 3"}, {"cell_type": "markdown", "source": ["Sum:\n", "$1+1=3$"]}]
    text = json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [c | {"metadata": {}} for c in cells]}
    )
    assert check_text(text, "notebook").text().startswith("text:cell 2:2: wrong: 3 should be 2")


def test_comments_silence_deliberate_mistakes():
    text = "$1=2$ % symbayes: ignore\n$1=3$\n% symbayes: ignore\n$1=4$\n\n% symbayes: off\n$1=5$\n% symbayes: on\n$1=6$"
    assert [link.line for link in check_text(text, "latex").findings] == [2, 9]


@pytest.mark.parametrize(
    "absurd",
    [
        r"\def\again{\again\again} $\again = 1$",
        r"\newcommand{\twice}[1]{\twice{#1#1}} $\twice{x} = 1$",
        r"$9^{9^{9^9}} = 1$",
        r"$\binom{10^9}{10^8} = 1$",
        r"$(P(A) + P(B) + P(C))^{40} = P(A)$",
        "$" + "(" * 5000 + "1" + ")" * 5000 + " = 1$",
    ],
    ids=range(6),
)
def test_an_absurd_formula_costs_only_itself(absurd):
    first, second = check_text(absurd + "\n\n$1 + 1 = 3$", "latex").links
    assert (first.verdict, second.verdict) == ("unverified", "wrong")


def test_the_command_searches_folders_and_points_at_the_line(tmp_path, capsys):
    (tmp_path / "week1").mkdir()
    (tmp_path / "week1" / "a.tex").write_bytes(b"\xef\xbb\xbfHere\r\n$2 + 2 = 5$\r\n")
    (tmp_path / "b.md").write_text("No maths.")
    assert main(["check", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    assert "a.tex:2: wrong: 5 should be 4\n    $2 + 2 = 5$\n             ^" in printed
    assert "b.md: nothing was checked" in printed


def test_a_bad_file_is_named_and_the_others_are_still_checked(tmp_path, capsys):
    (tmp_path / "a.md").write_bytes(b"fine\ncaf\xe9")
    (tmp_path / "b.ipynb").write_text("{\n,")
    (tmp_path / "c.md").write_text("$1/2 = 0.5$")
    assert main(["check", str(tmp_path), "--format", "json"]) == 2
    first, second, third = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["line"], second["line"]) == (2, 2)
    assert [link["verdict"] for link in third["links"]] == ["holds"]


@pytest.mark.parametrize(
    "found_by_fuzzing",
    [
        r"P(B) = (\binom{x}{P(B^c)})^{0/x} \binom{1}{\Gamma(e^\pi)} = \sqrt{n}",
        r"P(B) x + \binom{-1}{0.25} = (P(B^c) + \int_0^\infty P(A|B) \,dx)!",
        r"P(B) = n^{n+1} + \sqrt{-1} = \sqrt{P(B^c)}",
        r"P(B^c) = \binom{E[X]}{\binom{300}{\binom{E[X]}{0.25}}} = (P(B^c))!",
        r"P(B) = 0.5 = [\binom{(P(B^c))!}{300} \ge n] = 1e-9",
        r"\int_0^1 \frac{1}{1 + x + x^5} \,dx = \int_0^1 e^{10^{12} x} \,dx = 999999999! + 1",
        r"\text{３ in ٣} \quad P(B) = 0.2 + 0.3 = 0.9",
        r"P(B) = \binom{300}{\sqrt{300!}} = p",
        r"\text{observe }H \quad b \text{ in } 0, 1 \quad$ \medskip\textbf{Find} $P(H) = 1 + 2 + \dots + x",
        r"\text{observe }H \quad b \text{ in } P(A), 1 \quad P(H|b) = b",
    ],
)
def test_odd_maths_neither_crashes_nor_hangs(found_by_fuzzing):
    givens = rf"\medskip\textbf{{Given}} $P(A) = 0.3$ ${found_by_fuzzing}$"
    text = givens + r" \medskip\textbf{Find} \par\endgroup $1 + 1 = 3$"
    assert found(text, "latex")[-1] == (1, "wrong")


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "```ad-example\n$0.2 + 0.15 = @$\n```"),
        ("markdown", "So {math}`0.2 + 0.15 = @`."),
        ("markdown", "Then\n\n    P(A) = 0.2 + 0.15\n         = @\n"),
        ("markdown", "$$0.2 + 0.15 = @$$\n*That is the total.*"),
        ("markdown", "* P(A) = 0.2 + 0.15\n* = @"),
        ("markdown", "Cost = 0.2 + 0.15 = €@ - not much."),
        ("markdown", "P(A) = 7C3 (1/10)^2 = @"),
        ("markdown", r"$0{,}\overline{3} + 1/60 = @$"),
        ("markdown", "{% mathjax %}\nP(A) = 0.2 + 0.15 = @\n{% endmathjax %}"),
        ("markdown", "1. Draw it.\n\n    ```{r}\nplot(x)\n```\n\n$0.2 + 0.15 = @$"),
        ("markdown", "$P(A) = 0.7$, $P(B|A) = 0.5$, $P(A e B) = @$"),
        ("latex", r"$P(A) = 0.65$. Then $P(A^c)$ is given by \begin{align} &= @ \end{align}"),
        ("markdown", '<img src="https://render.githubusercontent.com/render/math?math=0.2%2B0.15+=+@">'),
        ("markdown", r"![sum](https://latex.codecogs.com/gif.latex?\dpi{120}P(A)=(0.2&plus;0.15)&space;=@)"),
        ("markdown", '<script type="math/tex; mode=display">0.2 + 0.15 = @</script>'),
        ("markdown", r"$P(A) = \\frac{0.7 \\times 1}{2} = @$"),
        ("markdown", "*P*(*A*) = 0.65, so _P_(_A_') = _@_"),
        ("markdown", "P(A~1~) = 0.65, so P(A~1~^c^) = `@`"),
        ("markdown", "𝑃(𝐴) = ０．７ ✖️ 0.5\u200b = @ ✅"),
        ("markdown", "P(A) = 0.5**2 + <sup>1</sup>&frasl;<sub>10</sub> = @"),
        ("markdown", "P(A) = 0.2, P(B) = 0.25, P(A n B) = 0.1, P(A U B) = @"),
        ("markdown", "P(A) = 0.7, P(B|A) = 0.5. Probability(A ^ B) = P(A)xP(B|A) = @"),
        ("latex", r"$P(A) = \ds\ddfrac{7 \text{ red balls}}{20 \text{ balls}} = \red{@} \blacksquare$"),
        ("latex", r"$\begin{pmatrix} 7 \\ 3 \end{pmatrix} / 100 = @ \cdots (2)$"),
        ("latex", r"$\log_2(8) / 10 + \log_{10}(10) / 20 = @ \eqno(3)$"),
        ("latex", r"$\Prob*{A} = 0.65$, $P(A^c)) = @$"),
        ("latex", r"$\frac{(0.5)(1.4}{2} = @$"),
        ("latex", "\\def\\be{\\begin{equation}} \\def\\ee{\\end{equation}}\n\\be P(A) = \\frac{0.7}{\n2} = @ \\ee"),
        ("latex", r"\begin{working} P(A) &= 0.2 + 0.15 \\ &= @ \end{working}"),
        ("markdown", "```{asis, echo = TRUE}\n$0.2 + 0.15 = @$\n```"),
        ("markdown", "```\nAdd them up:\nP(A) = 0.2 + 0.15\n     = @\n```"),
        ("markdown", "So `P(A) = 0.2 + 0.15 = @`."),
        ("markdown", "*P*(*I**T*)=0.65, so 1 − *P*(*I**T*)=@"),
        ("markdown", r"$\\sum\_{i=1}^2 0.175 = @$"),
        ("latex", r"$p_X\brak{1} = 0.7 \land \prcond{B}{X = 1} = 0.5$, $P(B, X = 1) = @$"),
        ("markdown", r"● P(A) \= (0.5 \+ 0.2\) / 2 \= @   # so"),
        ("markdown", '🔹 "P(«free») = 0.65", so **_P(not free) = @_**[^1]'),
        ("markdown", "P(H^{10}) = the chance of 10 heads = 0.65\n\nP(H^{10}¯) = 1 - 0.65\n\n→ = @"),
        ("markdown", r"$P(A) = 0.7$, $P(B|A) = 0.5$, $P\left(\right.$ A $\left.\cap B\right) = @$"),
        ("latex", r"$\kans{A} = 0.7$, $\kans{B \mits A} = 0.5$, $\kans{A, B} = \kans{B \mits A} \kans{A} = @$"),
        ("latex", r"$Cr(A) = 0.7$, $Cr(B|A) = 0.5$, $Cr(A, B) = \{\text{by the rule}\} = Cr(A) Cr(B|A) = @$"),
        ("markdown", "已知P(A)=0.65，则P(A')=@です"),
        ("markdown", "P(🍎, bowl #1, pos.) = 0.7 * 2^(-1) (by independence)\n= @"),
        ("markdown", "*The chance* = p[A|B] x p[B] = %70 * 2^-1 = @"),
        ("markdown", "```text\nprecision = 0.7 / (1 + 1) = @\n```"),
        ("markdown", r"$P(A) = \frac{7}{40} : \frac12 = @$"),
        ("markdown", "P(A) = ۰٫۱۴ : ۰٫۴ = @"),
        ("markdown", "P(A) = 0.7, P(B|A) = 0.5, *P*(*A* AND *B*) = *P*(*B*|*A*)*P*(*A*) = @"),
        ("latex", r"$\PR{A} = 0.2 + 0.15 = \svar{@}$"),
        ("markdown", "---\ntitle: Trees\nsolution: |\n  So $0.2 + 0.15 = @$.\n---\n"),
        ("markdown", "```{r}``` opens a chunk. $0.2 + 0.15 = @$"),
        ("markdown", "$0'2 + 0'15 = @$"),
        ("markdown", r"$0.5^2\,1.4 = @$"),
        ("markdown", r"$\ln 1 + 0.35 = @$"),
        ("markdown", r"$$\eqalign{P(A) &= 0.2 + 0.15 \cr &= @}$$"),
        ("latex", r"\begin{IEEEeqnarray}{rCl} P(A) &=& 0.2 \\ && +\> 0.15 \\ &=& @ \end{IEEEeqnarray}"),
        ("latex", r"\begin{align} P(A) &= 0.2 + 0.15 \\ ~\\[-1em] \uncover<2->{&= \alert<3>{@}} \end{align}"),
        ("latex", r"$\p{A} = 0.7$, $\cprob{B}{A} = 0.5$, $\Pr{A \AND B} = @$"),
        ("latex", r"$P(\wet) = 0.7$, $P(\var{cold} \Vert \wet) = 0.5$, $P(\wet, \var{cold}) = @$"),
        ("latex", r"\newcommand{\ch}[2][]{P_{#1}(#2)} $\ch{A} = 0.65$, $\ch{\ol{A}} = @$"),
    ],
)
def test_markup_is_seen_through(format, text):
    assert check_text(text.replace("@", "0.35"), format).links[-1].verdict == "holds"
    assert len(check_text(text.replace("@", "0.53"), format).findings) == 1


@pytest.mark.parametrize("text", ["P(A) = 6/17 ~ @", r"$P(A) = \frac{6}{17} \sim @$", "P(A) = 6/17 = ~@"])
def test_about_is_read_as_an_approximation(text):
    assert check_text(text.replace("@", "0.35")).links[-1].verdict == "rounded"
    assert len(check_text(text.replace("@", "0.53")).findings) == 1


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = 0.2 ~ 0.3",
        "P(A) = 1/6 ~ 1/2",
        r"$\frac{3 \text{ million}}{6 \text{ thousand}} = 500$",
        r"$\frac{(0.5 + 0.3 \cdot 0.5}{2} = 0.2$",
        r"$0.5 + 0.3) \cdot 0.5 = 0.4$",
        r"$n (n - 1) \cdots (1) = n!$",
        r"$(5)(4) \cdots (1) = 120$",
        r"$P(A) = \normalcdf{0.5} = 0.69$",
    ],
)
def test_what_is_trimmed_from_a_side_never_changes_its_value(text):
    assert not check_text(text).findings


@pytest.mark.parametrize("text", ["So p × 900 + (1 − p) × (−300) = 0.", r"Then \frac43\theirs(1/8 + 3/8) = 2/3."])
def test_the_end_of_a_formula_whose_start_is_not_read_is_no_finding(text):
    assert not check_text(text).findings
