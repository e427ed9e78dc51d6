import re
import subprocess

import pytest
from sample_solutions import SAMPLES, coins, derivation, markup, network

from symbayes.proofs.solution import Solution, Working
from symbayes.rendering.formats import render
from symbayes.rendering.options import Options
from symbayes.rendering.preamble import fragment
from symbayes.terms.errors import InputError
from symbayes.terms.escaping import escape_latex
from symbayes.terms.events import Named
from symbayes.terms.expressions import Probability
from symbayes.terms.givens import Find


def compiled(source, folder, engine="pdflatex"):
    """The text of each page. Nothing may be missing from them or stick out of them."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    log = (folder / "page.log").read_text(errors="replace")
    assert not re.findall(r"^! .*|Overfull .*|Missing character.*", log, re.MULTILINE)
    pages = subprocess.run(["pdftotext", "page.pdf", "-"], cwd=folder, capture_output=True, check=True).stdout
    return pages.decode().split("\f")[:-1]


def host(kind, body, packages="amsmath, xcolor, adjustbox"):
    return rf"\documentclass{{{kind}}}\usepackage{{{packages}}}\begin{{document}}" + f"\n{body}\n" + r"\end{document}"


@pytest.fixture(scope="module")
def solutions():
    return {name: make().solution for name, make in SAMPLES.items()}


@pytest.mark.tex
def test_everything_fits_without_being_shrunk(solutions, tmp_path):
    source = render(list(solutions.values()), "latex", Options(document=True, steps=True))
    no_net = source.replace(r"\begin{document}", r"\renewcommand\adjustbox[2]{\mbox{#2}}\begin{document}")
    assert "Which coin did we pick?" in compiled(no_net, tmp_path)[0]


@pytest.mark.tex
@pytest.mark.parametrize("name", ["features", "chain", "thousand"])
def test_a_large_problem_takes_two_pages_at_most(name, solutions, tmp_path):
    assert len(compiled(render([solutions[name]], "latex", Options(document=True)), tmp_path)) <= 2


@pytest.mark.tex
def test_any_number_of_fragments_go_into_an_article(solutions, tmp_path):
    fragments = "\n".join(render([solution], "latex", Options()) for solution in solutions.values())
    assert compiled(host("article", r"\fontencoding{T1}\fontfamily{lmr}\selectfont " + fragments), tmp_path)


@pytest.mark.tex
def test_a_fragment_goes_into_a_beamer_frame(tmp_path):
    for name, sample in (("one", network()), ("other", derivation())):
        (tmp_path / f"{name}.tex").write_text(sample.render("latex"), encoding="utf-8")
    frames = r"\begin{frame}[allowframebreaks]\input{one}\input{other}\end{frame}"
    assert "likelihood" in "".join(compiled(host("beamer", frames), tmp_path))


@pytest.mark.tex
def test_bare_equations_can_be_cited_and_need_only_amsmath(tmp_path):
    bare = coins().render("latex", bare=True, label="eq:coins", color=False)
    assert bare.startswith("% Needs \\usepackage{amsmath}\n")
    assert "(1)" in compiled(host("article", bare, "amsmath"), tmp_path)[0]
    assert r"\newlabel{eq:coins}" in (tmp_path / "page.aux").read_text()


@pytest.mark.tex
def test_someones_text_stays_text(tmp_path):
    words = r"""5% & $6 #1 a_b {x} \input{x} "q" a--b !` <i> [y]"""
    assert words in " ".join(compiled(markup(words).render("latex", document=True), tmp_path)[0].split())


@pytest.mark.tex
def test_every_character_that_we_leave_to_pdflatex_compiles(tmp_path):
    characters = map(chr, [*range(0x400), *range(0x2000, 0x2300)])
    kept = [each for each in characters if "LuaLaTeX" not in fragment(escape_latex(each))]
    assert set("éßłαΩά−×≈≤") <= set(kept)
    working = Working(Find(Probability(Named(" ".join(kept)))))
    assert compiled(render([Solution((working,), text=" ".join(kept))], "latex", Options(document=True)), tmp_path)


@pytest.mark.tex
def test_a_word_of_any_length_stays_on_the_page(tmp_path):
    assert compiled(markup("W" * 300).render("latex", document=True), tmp_path)


@pytest.mark.tex
def test_another_script_selects_lualatex(tmp_path):
    source = markup("Монета -- честная").render("latex", document=True)
    assert source.startswith("% !TeX program = lualatex")
    assert "Монета -- честная" in compiled(source, tmp_path, "lualatex")[0]


def test_a_fragment_defines_the_colours_that_it_uses():
    source = coins().render("latex")
    assert set(re.findall(r"\\color\{(\w+)", source)) == set(re.findall(r"\\definecolor\{(\w+)", source)) != set()
    assert "color" not in coins().render("latex", color=False)


def test_the_result_is_boxed():
    assert r"\boxed{P(F \mid H) = \frac{3}{7} \approx 0.43}" in coins().render("latex")


def test_the_parts_of_bayes_rule_are_labelled():
    source = derivation().render("latex")
    assert r"\overbrace{P(H \mid F)}^{\text{likelihood}}\,\overbrace{P(F)}^{\text{prior}}" in source
    assert r"\underbrace{P(H)}_{\text{evidence}}" in source


@pytest.mark.parametrize("options", [{"label": "eq:a"}, {"bare": True, "label": "a}b"}])
def test_a_label_that_could_not_be_cited_is_refused(options):
    with pytest.raises(InputError, match="label"):
        coins().render("latex", **options)
