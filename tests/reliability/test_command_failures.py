import _thread
import json
import os
import signal
import subprocess
import sys
import threading

import pytest
import z3

from symbayes.cli import main
from symbayes.cli import solve as solve_command
from symbayes.rendering import formats

GOOD = "P(A) = 1/3; find P(not A)"
CURSED = "title: cursed\nP(A) = 1/4; find P(not A)"


def failing_for_the_cursed(function, failure):
    def fails(thing, *others, **named):
        if "cursed" in getattr(thing, "title", "") if not isinstance(thing, str) else "cursed" in thing:
            raise failure
        return function(thing, *others, **named)

    return fails


@pytest.mark.parametrize(("failure", "words"), [(KeyError("x"), "a fault in symbayes"), (MemoryError(), "memory")])
def test_a_fault_in_solving_is_one_line_and_stops_no_other_input(monkeypatch, capsys, failure, words):
    monkeypatch.setattr(solve_command, "solve", failing_for_the_cursed(solve_command.solve, failure))
    assert main(["solve", "-e", CURSED, "-e", GOOD, "--format", "json"]) == 2
    output, messages = capsys.readouterr()
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["error", "ok"]
    assert words in messages and messages.count("\n") == 1


def test_a_fault_in_printing_stops_no_other_input(monkeypatch, capsys):
    monkeypatch.setattr(formats, "page_of", failing_for_the_cursed(formats.page_of, IndexError()))
    assert main(["solve", "-e", CURSED, "-e", GOOD]) == 2
    output, messages = capsys.readouterr()
    assert "2/3" in output and "3/4" not in output and messages.count("\n") == 1


def test_ctrl_c_is_not_taken_for_a_fault(monkeypatch, capsys):
    monkeypatch.setattr(solve_command, "solve", failing_for_the_cursed(solve_command.solve, KeyboardInterrupt()))
    assert main(["solve", "-e", CURSED, "-e", GOOD]) == 130
    assert capsys.readouterr() == ("", "symbayes: interrupted\n")


def test_typed_problems_are_numbered(capsys):
    assert main(["solve", "-e", GOOD, "-e", GOOD]) == 0
    assert [line for line in capsys.readouterr().out.splitlines() if "Problem" in line] == ["Problem 1", "Problem 2"]


@pytest.mark.parametrize(
    ("command", "option"),
    [("solve", "-o"), ("check", "-o"), ("figure", "-o"), ("quiz", "-o"), ("worksheet", "-o"), ("worksheet", "--key")],
)
def test_no_command_overwrites_its_input(tmp_path, capsys, command, option):
    source = tmp_path / "problem.txt"
    source.write_text(GOOD)
    assert main([command, str(source), option, str(source)]) == 2
    assert source.read_text() == GOOD and "is an input" in capsys.readouterr().err


def test_a_closed_pipe_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "symbayes", "solve", "-e", GOOD]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def run_python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)


def test_ctrl_c_while_sympy_loads_is_no_traceback_and_is_not_lost():
    done = run_python(f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
from symbayes.cli import main

def swallowing(event, arguments):
    if event == "import" and arguments[0] == "sympy":
        try:
            signal.raise_signal(signal.SIGINT)
        except BaseException:
            pass

sys.addaudithook(swallowing)
sys.exit(main(["solve", "-e", {GOOD!r}]))
""")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "symbayes: interrupted\n")


def test_ctrl_c_stops_z3(monkeypatch):
    hard = "independent A, B, C; P(A or B) = 0.7; P(B or C) = 0.6; P(A or C) = 0.5; P(Z) < 1; find P(A | Z)"
    check, searches, threads = z3.Solver.check, [], threading.active_count()

    def interrupted(solver):
        _thread.interrupt_main()
        searches.append(check(solver))
        return searches[-1]

    monkeypatch.setattr(z3.Solver, "check", interrupted)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert main(["solve", "-e", hard]) == 130
    finally:
        signal.signal(signal.SIGINT, previous)
    assert len(searches) == 1 and threading.active_count() == threads


def test_the_public_names_load_on_first_use():
    done = run_python("""
import sys, symbayes.cli
assert "solve" in dir(symbayes) and "sympy" not in sys.modules
from symbayes import *
assert {"P", "rules", "worksheets"} <= set(symbayes.__all__) <= set(globals()) and rules.bayes.name == "Bayes' rule"
""")
    assert (done.returncode, done.stderr) == (0, "")
