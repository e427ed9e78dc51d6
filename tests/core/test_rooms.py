"""Imports point down the list of rooms, never up."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "symbayes"
DOORS = ["__main__", "cli", "__init__", "rules"]
ROOMS = ["teaching", "documents", "solving", "rendering", "verdicts", "proofs", "inference", "core", "reading", "terms"]
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def depth(room):
    return -1 if room in DOORS else ROOMS.index(room)


def rooms_imported_by(module):
    package = ".".join(["symbayes", *module.parts[:-1]])
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
        if isinstance(node, ast.ImportFrom):
            names = [f"{resolve_name('.' * node.level + (node.module or ''), package)}.{name}" for name in names]
        for top, room, *_ in (f"{name}.".split(".") for name in names):
            if top == "symbayes":
                yield room if room in ROOMS else "__init__"


def room_of(module):
    return module.parts[0].removesuffix(".py")


def test_every_module_is_a_door_or_in_a_room():
    assert {"core", "cli"} <= set(map(room_of, MODULES)) <= {*DOORS, *ROOMS}


@pytest.mark.parametrize("room", [room for room in ROOMS if (PACKAGE / room).is_dir()])
def test_imports_point_only_down(room):
    imports = [(str(m), other) for m in MODULES if room_of(m) == room for other in rooms_imported_by(m)]
    assert imports
    assert [(module, other) for module, other in imports if depth(other) < depth(room)] == []


def test_only_the_theory_knows_the_seal():
    knowing = [module for module in MODULES if "_SEAL" in (PACKAGE / module).read_text(encoding="utf-8")]
    assert knowing == [Path("core/theory.py")]
