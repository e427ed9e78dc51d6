"""Times what users call, at a usual size and at ten times that. Words after the script's name choose the jobs.

A ratio well over 10 marks work that grows faster than its job. Each time is the least processor time of a few runs,
after a first that loads the libraries. What a job only needs, such as the solution for a printer, is not timed.
"""

import os
import pickle
import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from symbayes import InconsistentError, check_text, practice, quiz, solve, variants, worksheets
from symbayes.reading.notation import read_script

JOBS = {}
RUNS, SECONDS_FOR_RUNS = 3, 3
TEMPLATES = Path(__file__).parents[2] / "derivations" / "templates"
SCREENING, COMMUTERS = ((TEMPLATES / f"{name}.bayes").read_text("utf-8") for name in ("screening", "commuters"))
SCRATCH = TemporaryDirectory()
draw = random.Random(1)


def job(title, size, prepare):
    """`prepare` takes a size, and returns the work to time."""
    JOBS[title] = size, prepare


def chance():
    return f"{draw.randint(1, 96)}/97"


def causes(size, question="find P(C1 | E)"):
    rows = (f"P(E | C{k}) = {chance()}" for k in range(1, size + 1))
    return "\n".join([f"partition C1..C{size} equally likely", *rows, question])


def features(size):
    rows = (f"P(F{k} | C) = {chance()}; P(F{k} | not C) = {chance()}" for k in range(1, size + 1))
    return "\n".join(
        ["P(C) = 1/3", f"independent F1..F{size} given each of C, not C", *rows, f"find P(C | F1..F{size})"]
    )


def chain(size):
    rows = (f"P(A{k + 1} | A{k}) = {chance()}; P(A{k + 1} | not A{k}) = {chance()}" for k in range(1, size))
    network = "network " + " -> ".join(f"A{k}" for k in range(1, size + 1))
    return "\n".join([network, "P(A1) = 1/3", *rows, f"find P(A1 | A{size})"])


def flips(size):
    return f"b in grid(0, 1, {size}); P(H | b) = b; observe 7 H, 13 not H; find distribution(b | data)"


def screenings(size, question="find P(D{k} | T{k})"):
    """One question for each of some unrelated tests."""
    test = "P(D{k}) = {}; P(T{k} | D{k}) = {}; P(T{k} | not D{k}) = {}; " + question
    return "\n".join(test.format(chance(), chance(), chance(), k=k) for k in range(size))


def claims(size):
    return causes(3, "\n".join(f"check P(C1 | E) = 0.{100 + k}" for k in range(size)))


def theorems(size):
    return "\n".join(f"prove P(A{k} | B{k}) P(B{k}) = P(B{k} | A{k}) P(A{k})" for k in range(size))


def notes(size):
    example = r"""## Example {k}

Let $P(D) = 0.{p}$, $P(T \mid D) = 0.9$ and $P(T \mid \neg D) = 0.1$. Then
$$P(D \mid T) = \frac{{P(T \mid D) P(D)}}{{P(T)}} = \frac{{0.9 \times 0.{p}}}{{0.1 + 0.8 \times 0.{p}}}$$
"""
    return "\n".join(example.format(k=k, p=draw.randint(1001, 9999)) for k in range(1, size + 1))


def steps(problem):
    def prepare(size):
        solved = solve(problem(size))
        return lambda: solved.solution

    return prepare


def whole(problem):
    return lambda size: partial(lambda text: solve(text).solution, problem(size))


def printed(problem, format):
    def prepare(size):
        solved = solve(problem(size))
        assert solved.solution
        return partial(solved.render, format)

    return prepare


def drawn(problem, kind):
    def prepare(size):
        solved = solve(problem(size))
        assert solved.solution
        return lambda: solved.figure(kind).image("svg")

    return prepare


def contradicted(text):
    try:
        solve(text)
    except InconsistentError:
        return
    raise AssertionError("the givens can hold")


def by_the_hints(text):
    for exercise in practice(text):
        while not exercise.solved:
            *_, line = (exercise.hint() for _ in range(3))
            assert exercise.submit(line.removeprefix("Write: ")).accepted


def command(*words):
    done = subprocess.run([sys.executable, "-m", "symbayes", *words], cwd=SCRATCH.name, capture_output=True, check=True)
    assert not done.stderr


def files(size):
    for k in range(size):
        Path(SCRATCH.name, f"{k}.bayes").write_text(screenings(1))
    return [f"{k}.bayes" for k in range(size)]


def notes_file(size):
    Path(SCRATCH.name, "notes.md").write_text(notes(size))
    return "notes.md"


def sheets_and_key(size):
    sheets = worksheets(SCREENING, n=size)
    return sheets.render("latex"), sheets.render("latex", key=True)


job("read: causes", 100, lambda size: partial(read_script, causes(size)))
job("steps: causes", 100, steps(causes))
job("steps: features", 30, steps(features))
job("steps: events in a chain", 50, steps(chain))
job("steps: hypotheses", 100, steps(flips))
job("answer with steps: questions", 10, whole(screenings))
job("answer with steps: wrong claims", 10, whole(claims))
job("answer with steps: theorems", 10, whole(theorems))
job("answer with steps: one likelihood missing", 5, whole(lambda size: causes(size).replace("P(E | C2)", "#")))
job("find a contradiction: causes", 10, lambda size: partial(contradicted, causes(size, "P(E) = 0.999; find P(E)")))
job(
    "pickle there and back: questions",
    10,
    lambda size: partial(lambda it: pickle.loads(pickle.dumps(it)), solve(screenings(size))),
)
for name in ("text", "latex", "markdown", "html", "json"):
    job(f"print {name}: questions", 10, printed(screenings, name))
    job(f"print {name}: events in a chain", 50, printed(chain, name))
for name in ("tree", "wall", "matrix", "bars", "curve"):
    job(f"figure {name}: causes", 5, drawn(causes, name))
job("figure icons: causes", 2, drawn(causes, "icons"))
job("figure rounds: hypotheses", 100, drawn(flips, "rounds"))
job("variants: screening", 20, lambda size: partial(variants, SCREENING, size))
job("variants: table of counts", 20, lambda size: partial(variants, COMMUTERS, size))
job("worksheets with key: sheets", 20, lambda size: partial(sheets_and_key, size))
job("worksheets with a mistake: sheets", 20, lambda size: partial(worksheets, SCREENING, n=size, mistake=True))
for name in ("moodle", "qti"):
    job(f"quiz {name}: variants", 20, lambda size, to=name: partial(quiz, SCREENING, n=size, to=to))
job("practice: questions", 2, lambda size: partial(by_the_hints, screenings(size)))
job("check a document: examples", 20, lambda size: partial(check_text, notes(size)))
job("command solve: files", 100, lambda size: partial(command, "solve", *files(size)))
job("command check: examples", 20, lambda size: partial(command, "check", notes_file(size)))
job(
    "command worksheet: sheets",
    20,
    lambda size: partial(command, "worksheet", "-e", SCREENING, f"-n{size}", "--key", "key.tex"),
)


def processor_time():
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def seconds(prepare, size):
    times = []
    while len(times) < RUNS and sum(times) < SECONDS_FOR_RUNS:
        work = prepare(size)
        start = processor_time()
        work()
        times.append(processor_time() - start)
    return min(times)


if __name__ == "__main__":
    print("| Job | Size | ms | At 10 ×, ms | Ratio |\n|---|--:|--:|--:|--:|")
    for title, (size, prepare) in JOBS.items():
        if all(word in title for word in sys.argv[1:]):
            prepare(size)()
            small, large = seconds(prepare, size), seconds(prepare, 10 * size)
            print(f"| {title} | {size} | {1000 * small:,.0f} | {1000 * large:,.0f} | {large / small:.1f} |", flush=True)
