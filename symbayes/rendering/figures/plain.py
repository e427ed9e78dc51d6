"""A figure in characters, where it is made of trees, tables and labels."""

from collections.abc import Iterator, Sequence

from symbayes.rendering.figures.parts import Branch, Drawing, Figure, Table, Tree
from symbayes.rendering.text import columns, padded

_LIT = "◀"


def in_characters(figure: Figure) -> str | None:
    blocks: list[str] = []
    for part in figure.parts:
        match part:
            case Drawing():
                return None
            case Tree():
                blocks.append(_aligned(list(_branches(part.branches, ""))) + "\n")
            case Table():
                blocks.append(_aligned([[str(cell.label) for cell in row] for row in part.rows], part.ruled) + "\n")
            case _:
                blocks.append(str(part))
    return "\n".join(blocks).rstrip()


def _branches(branches: Sequence[Branch], indent: str) -> Iterator[list[str]]:
    for branch in branches:
        fork, stem = ("└─", "   ") if branch is branches[-1] else ("├─", "│  ")
        name = " ".join(str(line) for line in branch.event.lines if not line.small)
        chance = f" {branch.chance} ─" if branch.chance.lines else ""
        yield [
            f"{indent}{fork}{chance} {name}",
            str(branch.product or ""),
            _LIT if branch.product and branch.lit else "",
        ]
        yield from _branches(branch.branches, indent + stem + " " * columns(chance))


def _aligned(rows: Sequence[Sequence[str]], ruled: bool = False) -> str:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    if ruled:
        rule = ["-" * width for width in widths]
        rows = [rows[0], rule, *rows[1:-1], rule, rows[-1]]
    return "\n".join("   ".join(map(padded, row, widths)).rstrip() for row in rows)
