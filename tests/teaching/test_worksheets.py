import json
import re
import subprocess
from fractions import Fraction
from html import unescape

import pytest
from classroom import AWKWARD, SCREENING, TEMPLATES, screening_model

from symbayes import InputError, worksheets
from symbayes.cli import main
from symbayes.teaching.fading import BLANK

FIXED = "title: Cards\nP(A) = 1/4; find P(not A); check P(A) = 0.5; prove P(A, B) <= P(A)"
SOURCE = str(TEMPLATES / "screening.bayes")


def parts(sheets):
    return [(each.variant, each.parts[0]) for each in sheets.problems[0]]


def test_sheets_are_numbered_and_only_the_key_has_answers():
    sheets = worksheets(SCREENING, FIXED, n=3, title="Week 3")
    handed_out, key = sheets.render(), sheets.render(key=True)
    assert re.findall(r"Week 3 – Sheet (\d) +Name", handed_out) == re.findall(r"Key to sheet (\d)", key) == list("123")
    assert handed_out.count("2. Cards") == handed_out.count("(c) Prove") == 3
    for giveaway in ("Result", "total probability", "Wrong.", "3/4"):
        assert (giveaway in handed_out, giveaway in key) == (False, True)
    assert re.findall("In one town.*", handed_out) == re.findall("In one town.*", key)


def test_two_problems_alike_get_different_numbers():
    first, second = worksheets(SCREENING, SCREENING).sheet(1)
    assert first.variant.values != second.variant.values


def test_a_story_alone_has_no_givens():
    sheets = worksheets(SCREENING, story_only=True)
    assert ("Given" in sheets.render(), "Given" in sheets.render(key=True)) == (False, True)


@pytest.mark.parametrize(
    ("fade", "blank"), [("2,4", [2, 4]), ("3..4", [3, 4]), ("7..", [7, 8, 9]), ("Substitute, 1", [1, 5]), ("8", [8, 9])]
)
def test_the_chosen_steps_are_blank(fade, blank):
    ((_, part),) = parts(worksheets(SCREENING, fade=fade))
    assert [number for number, step in enumerate(part.handed_out.steps, 1) if step.outcome.right is BLANK] == blank
    assert [step.reason for step in part.handed_out.steps] == [step.reason for step in part.solved.steps]


def test_exactly_one_line_is_wrong_and_the_key_names_it():
    seen = set()
    for variant, part in parts(worksheets(SCREENING, n=12, mistake=True)):
        model, wrong, above = screening_model(**variant.values), [], None
        for step in part.handed_out.steps:
            line = step.outcome
            if not model.holds(f"{above} {line.sign} {line.right}" if step.continues else step.text):
                wrong.append(step.label)
            above = line.right
        assert len(wrong) == 1
        assert part.finding[0].startswith(f"Line {wrong[0]} is wrong: ")
        seen.add(part.finding[0])
    assert len(seen) >= 3


@pytest.mark.parametrize("task", [{}, {"fade": "2.."}, {"mistake": True}], ids=str)
def test_text_stays_text_on_the_web(task):
    sheets = worksheets(f"{SCREENING}\ntext: {AWKWARD}", title=AWKWARD, **task)
    page = sheets.render("html")
    assert "<b>" not in page
    assert "<code>" not in page
    assert unescape(page).count(AWKWARD) == 3
    assert "![a]" not in sheets.render("markdown")


@pytest.mark.parametrize(
    ("text", "wishes", "message"),
    [
        (FIXED, {"n": 2}, "nothing varies"),
        (SCREENING, {"n": 0}, "at least 1"),
        (SCREENING, {"n": 10**6}, "only 980 choices"),
        (SCREENING, {"fade": "substitue"}, "5 substitute"),
        (SCREENING, {"fade": "2,"}, "name the steps"),
        ("prove P(A, B) <= P(A)", {"mistake": True}, "no known mistake"),
        (FIXED, {"story_only": True}, "no `text:`"),
    ],
)
def test_a_wish_that_cannot_be_met_is_explained(text, wishes, message):
    with pytest.raises(InputError, match=message):
        worksheets(text, **wishes).render()


def test_json_has_a_line_for_each_variant(capsys):
    assert main(["worksheet", SOURCE, "-n", "3", "--seed", "4", "--format", "json"]) == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [record["sheet"] for record in records] == [1, 2, 3]
    for record in records:
        assert Fraction(record["answers"][0]["value"]) == screening_model(**record["values"]).value("P(D | +)")


def test_the_sheets_and_the_key_each_take_their_own_format(tmp_path):
    assert main(["worksheet", SOURCE, "-o", str(tmp_path / "s.tex"), "--key", str(tmp_path / "k.md")]) == 0
    assert r"\begin{document}" in (tmp_path / "s.tex").read_text(encoding="utf-8")
    assert (tmp_path / "k.md").read_text(encoding="utf-8").startswith("# Key to sheet 1")


@pytest.mark.parametrize(
    "more",
    [
        ["--key", "nowhere/key.tex"],
        ["--key", "sheets.tex"],
        ["--key", "key.unknown"],
        ["--key", "key.tex", "-e", "vary p in 1..; find p"],
    ],
)
def test_a_failed_run_leaves_both_files_whole(more, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("sheets.tex", "key.tex"):
        (tmp_path / name).write_text("last week's")
    assert main(["worksheet", SOURCE, "-o", "sheets.tex", *more]) == 2
    assert capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week's"] * 2


@pytest.mark.tex
@pytest.mark.parametrize("task", [{}, {"fade": "2.."}, {"mistake": True}], ids=str)
def test_each_sheet_compiles_to_a_page_of_its_own(task, tmp_path):
    worksheets(f"{SCREENING}\ntext: {AWKWARD}", n=2, title="5% & $", **task).save(
        tmp_path / "s.tex", tmp_path / "k.tex"
    )
    for name in "ks":
        command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", name]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout.decode(errors="replace")
        assert "Overfull" not in log
    assert "(2 pages" in log
