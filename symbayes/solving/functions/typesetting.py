"""An outline in LaTeX, by latexify. This module is only imported where that is installed."""

import ast

from latexify.codegen import ExpressionCodegen
from sympy import Symbol

from symbayes.solving.functions.outline import Numeral, Outline
from symbayes.terms.typesetting import LatexPrinter, latex

_CALLS = {
    "binomial": r"\binom{{{}}}{{{}}}",
    "exp": r"\exp\left({}\right)",
    "log": r"\log\left({}\right)",
    "Gamma": r"\Gamma\left({}\right)",
}
_LEFT_TO_LATEXIFY = ("sqrt", "abs", "factorial")


class _Typesetter(ExpressionCodegen):
    """Names and numbers are spelled as in the rest of a solution, and what could be misread gets brackets."""

    def __init__(self, outline: Outline, whole: ast.expr) -> None:
        super().__init__()
        self.helpers, self.whole = outline.helpers, whole

    def visit_Name(self, node: ast.Name) -> str:
        return latex(Symbol(node.id))

    def visit_Numeral(self, node: Numeral) -> str:
        return latex(node.number)

    def visit_Call(self, node: ast.Call) -> str:
        assert isinstance(node.func, ast.Name)
        name, parts = node.func.id, [self.visit(argument) for argument in node.args]
        if name in _CALLS and name not in self.helpers:
            return _CALLS[name].format(*parts)
        if name in _LEFT_TO_LATEXIFY and name not in self.helpers:
            return str(super().visit_Call(node))
        return LatexPrinter().identifier(name) + _bracketed(", ".join(parts))

    def visit_BinOp(self, node: ast.BinOp) -> str:
        base = node.left
        is_loose = isinstance(base, ast.BinOp) or (isinstance(base, Numeral) and "e" in base.id)
        if isinstance(node.op, ast.Pow) and is_loose:
            return f"{_bracketed(self.visit(base))}^{{{self.visit(node.right)}}}"
        return str(super().visit_BinOp(node))

    def visit_IfExp(self, node: ast.IfExp) -> str:
        cases: list[str] = []
        rest: ast.expr = node
        while isinstance(rest, ast.IfExp):
            cases.append(rf"{self.visit(rest.body)} & \text{{if }} {self.visit(rest.test)}")
            rest = rest.orelse
        cases.append(rf"{self.visit(rest)} & \text{{otherwise}}")
        written = r"\begin{cases} " + r" \\ ".join(cases) + r" \end{cases}"
        return written if node is self.whole else _bracketed(written)

    def _should_remove_multiply_op(self, left: str, right: str, *nodes: ast.expr) -> bool:
        """Side by side, 2 and 1/3 would look like a mixed number, and two words like one."""
        would_merge = right.startswith(r"\frac") or r"\text" in left + right
        return not would_merge and bool(super()._should_remove_multiply_op(left, right, *nodes))


def _bracketed(maths: str) -> str:
    return rf"\mathopen{{}}\left( {maths} \mathclose{{}}\right)"


def typeset(outline: Outline, node: ast.expr) -> str:
    return str(_Typesetter(outline, node).visit(node))
