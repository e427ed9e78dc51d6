"""The verdicts on a document, told as a compiler would, or as JSON."""

import json
from collections import Counter
from dataclasses import dataclass

from symbayes.documents.links import FINDINGS, VERIFIED, Link
from symbayes.terms.escaping import visible
from symbayes.terms.numbers import exact_text

_REACH = 60
_LONGEST_NOTE = 400


@dataclass(frozen=True, repr=False)
class Report:
    path: str
    links: tuple[Link, ...]
    """One for each `=` or `≈`, in reading order."""

    @property
    def findings(self) -> tuple[Link, ...]:
        return tuple(link for link in self.links if link.verdict in FINDINGS)

    @property
    def summary(self) -> str:
        counts = Counter("verified" if link.verdict in VERIFIED else link.verdict for link in self.links)
        if not self.links:
            return "nothing was checked: it has no = or ≈ between formulas"
        tally = ", ".join(f"{counts[kind]} {kind}" for kind in ("verified", "given", "assumed", "unverified"))
        if not (counts["verified"] or counts["assumed"] or self.findings):
            return f"nothing could be checked in {_counted(len(self.links), 'link')}: {tally}"
        return f"{_counted(len(self.findings), 'finding')} in {_counted(len(self.links), 'link')}: {tally}"

    def text(self, verbose: bool = False) -> str:
        lines = []
        for link in self.links if verbose else self.findings:
            place = f"{self.path}:{link.line}" if link.cell is None else f"{self.path}:cell {link.cell}:{link.line}"
            if link.verdict in FINDINGS:
                name = f" [{link.mistake}]" if link.mistake else ""
                lines += [f"{place}: {link.verdict}: {_clipped(link.note)}{name}", *_quoted(link)]
            else:
                lines.append(
                    f"{place}: {link.verdict}: {_clipped(link.written)}" + f" ({_clipped(link.note)})" * bool(link.note)
                )
        return "\n".join(map(visible, [*lines, f"{self.path}: {self.summary}"]))

    def json(self) -> str:
        links = [
            {
                **({} if link.cell is None else {"cell": link.cell}),
                "line": link.line,
                "column": link.column,
                "verdict": link.verdict,
                "value": None if link.value is None else exact_text(link.value),
                "mistake": link.mistake,
                "written": link.written,
                "note": link.note,
            }
            for link in self.links
        ]
        return json.dumps({"path": self.path, "status": "ok", "links": links})

    def __repr__(self) -> str:
        return self.text()


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _clipped(words: str) -> str:
    return words if len(words) <= _LONGEST_NOTE else f"{words[: _LONGEST_NOTE // 2]} … {words[-_LONGEST_NOTE // 2 :]}"


def _quoted(link: Link) -> tuple[str, str]:
    """The source line, with a caret under the start of the wrong side."""
    before, after = link.source[: link.column - 1].lstrip(), link.source[link.column - 1 :].rstrip()
    before = visible("…" + before[-_REACH:] if len(before) > _REACH else before)
    after = after[:_REACH] + "…" if len(after) > _REACH else after
    return f"    {before}{after}", f"    {' ' * len(before)}^"
