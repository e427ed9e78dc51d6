"""The `symbayes` command.

Each command is the module of its name in this package, and is imported only when it is the one to run. It has
`add_arguments(parser)`, and `run(wish)`, which takes the parsed arguments and gives the exit status.
"""

import argparse
import codecs
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from threading import current_thread, main_thread

from symbayes import __version__
from symbayes.cli.failures import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, explained
from symbayes.terms.stack import with_deep_stack

COMMANDS = {
    "solve": "work out the questions in problem files",
    "check": "judge the derivations in documents, and the claims in problem files",
    "figure": "draw a problem: a tree, a wall, bars and more",
    "worksheet": "make a different sheet for each student, and a key",
    "quiz": "make a file of questions for Moodle or Canvas",
    "practice": "work a problem line by line, with each line checked",
    "rules": "list the rule book, or prove one rule",
}

_STAND_INS = {"−": "-", "×": "*", "·": "*", "≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "∩": "&", "∪": "or", "¬": "~"}
_STAND_INS |= {"⋯": "...", "…": "...", "⋮": ":", "“": '"', "”": '"', "’": "'"}

_OBJECTS_BETWEEN_SWEEPS = 50_000  # solutions are kept until they are printed, so frequent sweeps find nothing

_ABOUT = "Worked probability solutions in exact numbers, with every line checked."
_EPILOG = """examples:
  symbayes solve -e "P(D) = 1%; P(+ | D) = 99%; P(+ | not D) = 5%; find P(D | +)"
  symbayes solve coins.bayes -o coins.tex

exit status:
  0  every question has one answer, and every claim is right
  1  contradictory givens, a question without one answer, or a claim that fails
  2  input that can't be read, or wrong usage"""


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        _tolerate_any_console()
        with _importing():
            wish = _parser(words[0] if words else None).parse_args(words)
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        status: int = with_deep_stack(wish.run)(wish)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _interrupted()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        print(f"symbayes: can't write {error.filename or 'the output'}: {error.strerror}", file=sys.stderr)
    except Exception as failure:
        print(f"symbayes: {explained(failure)}", file=sys.stderr)
    return BAD_INPUT


@contextmanager
def _importing() -> Iterator[None]:
    """Libraries swallow a KeyboardInterrupt as they load, so meanwhile Ctrl-C ends the process, with nothing to undo.

    What they make is no garbage, and to sweep all of SymPy for it would take longer than solving.
    """
    with ExitStack() as afterwards:
        if current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: os._exit(_interrupted()))
            afterwards.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        gc.disable()
        afterwards.callback(gc.enable)
        yield
        gc.freeze()


def _interrupted() -> int:
    print("symbayes: interrupted", file=sys.stderr, flush=True)
    return INTERRUPTED


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("symbayes", description=_ABOUT, epilog=_EPILOG, formatter_class=layout)
    parser.add_argument("--version", action="version", version=f"symbayes {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=job, formatter_class=layout)
        if name == chosen:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler, which spells what an encoding lacks in ASCII."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(each) or ascii(each)[1:-1] for each in missing), error.end


def _tolerate_any_console() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115  (it is needed until we exit)
    codecs.register_error("symbayes", _stand_ins)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="symbayes")
