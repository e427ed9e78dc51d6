"""Natural frequencies: the same problem about whole numbers of cases."""

from collections.abc import Iterable
from math import gcd, lcm

from gmpy2 import remove
from sympy import Expr

from symbayes.proofs.arithmetic import with_commas, written
from symbayes.proofs.calculation import Calculation
from symbayes.proofs.methods.branches import Branches
from symbayes.proofs.planner import Planner
from symbayes.proofs.solution import Frequencies, Inset, Phrase, Tabulation, Unfit
from symbayes.proofs.telling import Telling
from symbayes.terms.events import Event
from symbayes.terms.expressions import TOTAL, Number, Over, Times
from symbayes.terms.expressions import Probability as P
from symbayes.terms.printing import text

_LARGEST_POPULATION = 10**12
_LONGEST_NAME = 20


def round_population(denominators: Iterable[int]) -> int:
    """The smallest multiple of them all that is round: one digit and then zeros, or as few digits as can be."""
    least = lcm(*denominators)
    digits = remove(remove(least, 2)[0], 5)[0].digits()
    unit = 10
    while lcm(least, unit) // unit >= 10 ** len(digits):
        unit *= 10
    return lcm(least, unit)


def tell(planner: Planner, telling: Telling, asked: Expr) -> tuple[Calculation, list[Inset]]:
    branches = Branches(planner, telling, asked)
    start, evidence, sought = branches.place, branches.evidence, branches.sought
    products = [branches.product(branch) for branch in branches.each]
    branches.aside(branches.total())
    branches.add_up_sought()
    population = _population(telling, [*(branch.prior for branch in branches.each), *products])

    def cases(event: Event) -> Expr:
        calculation = telling.start(Times(population, P(event)))
        telling.substitute(calculation)
        calculation.to(with_commas(calculation.term.doit()), "multiply")
        telling.steps += calculation.in_brief(told=1)
        return calculation.term

    groups = [(each.hypothesis, cases(each.hypothesis), cases(each.hypothesis & evidence)) for each in branches.each]
    matching = cases(evidence)
    wanted = None if sought is None else (sought, cases(sought & evidence))

    heads = (("hypothesis",), ("prior",), ("cases",), ("likelihood",), ("cases with ", _briefly(evidence)))
    rows: list[tuple[Phrase, ...]] = [
        ((hypothesis,), (branch.prior,), (size,), branch.likelihood_cell, (part,))
        for branch, (hypothesis, size, part) in zip(branches.each, groups, strict=True)
    ]
    totals = (("total",), (), (population,), (), (matching,))
    stressed = frozenset(place for place, branch in enumerate(branches.each) if branch.is_sought)
    insets: list[Inset] = [
        Frequencies(population, evidence, tuple(groups), matching, wanted, place=start),
        Tabulation((), heads, rows, totals, stressed, place=start, covers=branches.place - start),
    ]
    part, whole = (wanted[1], matching) if wanted else (matching, population)
    if branches.are_told:
        del telling.steps[start:]
    return _share(branches, part, whole), [] if branches.are_told else insets


def _share(branches: Branches, part: Expr, whole: Expr) -> Calculation:
    known, evidence = branches.telling.known, branches.evidence
    facts = [known[P(evidence)]]
    why: Phrase = (part, " of the ", whole, " cases")
    if branches.sought is not None:
        facts += [known[P(branches.sought & evidence)], branches.theory.conditional(branches.sought, evidence)]
        why += (" with ", _briefly(evidence))
    # A fraction in lowest terms is spelled as the arithmetic would, which then has nothing to add.
    is_lowest = gcd(int(part.value), int(whole.value)) == 1 and part.value < whole.value
    quotient = written(part.value / whole.value, as_decimal=False) if is_lowest else Over(part, whole)
    calculation = branches.telling.start(branches.asked).to(quotient, why, facts)
    if isinstance(decimal := written(calculation.term.doit(), known.has_decimals), Number):
        calculation.to(decimal, "divide")
    return calculation


def _population(telling: Telling, shares: list[Expr]) -> Expr:
    """The problem's own total, if it has one that suits."""
    values = [share.doit() for share in shares]
    if odd := [share for share, value in zip(shares, values, strict=True) if not value.is_Rational]:
        raise Unfit("it counts whole cases, and ", odd[0], " is not a fraction of whole numbers")
    total = telling.inference.result(TOTAL).value if telling.known.has_counts else None
    if total is None or not all((total * value).is_Integer for value in (1, *values)):
        total = round_population(value.q for value in values)
    if total > _LARGEST_POPULATION:
        raise Unfit("whole numbers would take a population of over ", with_commas(_LARGEST_POPULATION))
    return with_commas(total)


def _briefly(evidence: Event) -> Event | str:
    return evidence if len(text(evidence)) <= _LONGEST_NAME else "the evidence"
