"""What a solution prints of a function: one line for it, and one for each name that it relies on."""

import ast
from collections.abc import Iterator, Sequence
from copy import deepcopy
from importlib.util import find_spec

from sympy import Expr, Symbol

from symbayes.solving.functions.meaning import term_of
from symbayes.solving.functions.outline import Outline
from symbayes.terms.givens import Listing
from symbayes.terms.printing import text
from symbayes.terms.typesetting import LatexPrinter, latex


def listings_of(outline: Outline) -> Iterator[Listing]:
    if find_spec("latexify") is None:
        yield listing_of_term(outline.name, outline.arguments, term_of(outline, list(map(Symbol, outline.arguments))))
        return
    from symbayes.solving.functions.typesetting import typeset

    def line(name: str, arguments: Sequence[str] | None, node: ast.expr) -> Listing:
        return _line(name, arguments, _as_python(node), typeset(outline, node))

    yield line(outline.name, outline.arguments, outline.body)
    yield from (line(name, None, node) for name, node in outline.locals.items())
    for name, value in outline.constants.items():
        if (name, text(value)) not in (("pi", "π"), ("e", "exp(1)")):
            yield _line(name, None, text(value), latex(value))
    for helper in outline.helpers.values():
        yield from listings_of(helper)


def listing_of_term(name: str, arguments: Sequence[str], term: Expr) -> Listing:
    return _line(name, arguments, text(term), latex(term))


def _line(name: str, arguments: Sequence[str] | None, plain: str, maths: str) -> Listing:
    if arguments is None:
        return Listing(f"{name} = {plain}", f"{latex(Symbol(name))} = {maths}")
    symbols = ", ".join(latex(Symbol(argument)) for argument in arguments)
    head = LatexPrinter().identifier(name)
    return Listing(f"{name}({', '.join(arguments)}) = {plain}", f"{head}({symbols}) = {maths}")


class _AsNames(ast.NodeTransformer):
    def visit_Numeral(self, node: ast.Name) -> ast.Name:
        return ast.Name(node.id)


def _as_python(node: ast.expr) -> str:
    return ast.unparse(_AsNames().visit(deepcopy(node)))
