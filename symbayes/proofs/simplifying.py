"""The end of a calculation: the arithmetic, or where there are symbols, the algebra."""

import sympy
from sympy import Expr

from symbayes.inference.values import is_small, is_zero, tidied
from symbayes.proofs import arithmetic
from symbayes.proofs.calculation import Calculation
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import DerivationError
from symbayes.terms.expressions import Call, Plus, is_fraction, rebuilt, subterms
from symbayes.terms.givens import Relation


def work_out(calculation: Calculation, in_lowest_terms: bool = True) -> None:
    if arithmetic.is_rational(calculation.term):
        for line, why in arithmetic.worked_out(calculation.term):
            if in_lowest_terms or why != "reduce" or not is_fraction(line):
                calculation.to(line, why)
    elif is_simpler(simpler := _simplified(calculation.term), calculation.term):
        simplify_to(calculation, simpler)


def is_simpler(new: Expr, old: Expr) -> bool:
    """Shorter, or as short and with fewer repeats. The same terms in another order don't count."""

    def weight(term: Expr) -> tuple[int, int]:
        parts = list(subterms(term))
        return len(parts), sum(bool(part.is_Symbol) for part in parts)

    return weight(new) < weight(old)


def _simplified(term: Expr) -> Expr:
    """In SymPy's shortest form, with decimals where the term has them."""
    value = tidied(term.doit())
    if arithmetic.has_decimals(term) and value.is_polynomial() and is_small(value):
        return arithmetic.in_decimals(sympy.expand(value) if len(value.free_symbols) <= 2 else value)
    return as_term(value)


def collect_powers(calculation: Calculation) -> None:
    """Gathers the powers in a long product. Factorials and the like stay as they are, and nothing is multiplied out."""
    kept: dict[Expr, Expr] = {}

    def keep(part: Expr) -> Expr | None:
        is_kept = isinstance(part, Plus) or (isinstance(part, Call) and part.function != "exp")
        name = f"{len(kept):06}"  # SymPy sorts by name, and its own names turn on what was worked out before
        return kept.setdefault(part, sympy.Dummy(name, positive=True)) if is_kept else None

    gathered = as_term(sympy.powsimp(rebuilt(calculation.term, keep).doit(), combine="exp"))
    gathered = rebuilt(gathered, {dummy: part for part, dummy in kept.items()}.get)
    if is_simpler(gathered, calculation.term):
        simplify_to(calculation, gathered, "collect the powers")


def simplify_to(calculation: Calculation, term: Expr, why: str = "simplify") -> None:
    """The core knows no laws of roots and logarithms, so there SymPy vouches for the step."""
    try:
        calculation.to(term, why)
    except DerivationError:
        if not is_zero(calculation.term.doit() - term.doit()):
            raise
        claim = Relation(calculation.start, "=", term)
        calculation.reach(calculation.theory.vouch(claim, "SymPy", [calculation.fact]), why)
