"""The Bayes table: for each hypothesis its prior, its likelihood, their product, and that as a share of the total."""

from sympy import Expr

from symbayes.proofs.arithmetic import without_percents
from symbayes.proofs.calculation import Calculation, step
from symbayes.proofs.methods.branches import Branches
from symbayes.proofs.planner import Planner
from symbayes.proofs.rounding import rounding
from symbayes.proofs.solution import Inset, Phrase, Tabulation
from symbayes.proofs.telling import Telling
from symbayes.terms.events import Event
from symbayes.terms.expressions import ONE, sum_of
from symbayes.terms.givens import Relation


def tell(planner: Planner, telling: Telling, asked: Expr) -> tuple[Calculation, list[Inset]]:
    branches = Branches(planner, telling, asked)
    if branches.are_told:
        return branches.answer(), []
    start = branches.place
    columns: dict[str, list[Phrase]] = {
        "hypothesis": [*((branch.hypothesis,) for branch in branches.each), ("total",)],
        "prior": [
            *_of_one_kind(telling, [(branch.prior,) for branch in branches.each]),
            _one(telling, [each.prior for each in branches.each]),
        ],
        "likelihood": [*_of_one_kind(telling, [branch.likelihood_cell for branch in branches.each]), ()],
        "product": [(branches.product(branch),) for branch in branches.each],
    }
    covered = branches.place
    columns["product"].append((branches.aside(branches.total()),))
    caption: Phrase = ("Multiply each prior by the likelihood of ", branches.evidence, ", and add up the products.")
    if branches.sought is None:
        del telling.steps[covered:]  # the total is the answer, and is told once more in the open
        last = branches.total()
    else:
        posteriors = [_posterior(branches, branch.hypothesis) for branch in branches.each]
        columns["posterior"] = [*(cell for _, cell in posteriors), _one(telling, [value for value, _ in posteriors])]
        caption += (" A posterior is its product's share of that total.",)
        covered = branches.place
        last = branches.answer()

    *rows, totals = zip(*columns.values(), strict=True)
    heads = tuple((head,) for head in columns)
    stressed = frozenset(place for place, branch in enumerate(branches.each) if branch.is_sought)
    return last, [Tabulation(caption, heads, rows, totals, stressed, place=start, covers=covered - start)]


def _posterior(branches: Branches, hypothesis: Event) -> tuple[Expr, Phrase]:
    """The exact value, and the cell that shows it with its rounding."""
    telling, calculation = branches.telling, branches.share(hypothesis)
    telling.evaluate(calculation)
    ending = rounding(calculation.fact, telling.known.style)
    telling.steps += [*calculation.in_brief(told=1), *ending]
    if not ending or not isinstance(line := ending[0].statement, Relation):
        return calculation.term, (calculation.term,)
    if line.sign == "=" or telling.known.style.numbers:
        return calculation.term, ("≈ ", line.right) if line.sign == "≈" else (line.right,)
    return calculation.term, (Relation(calculation.term, "≈", line.right),)


def _of_one_kind(telling: Telling, cells: list[Phrase]) -> list[Phrase]:
    """A column is in percents only if all of it is."""
    decimals = {term: without_percents(term) for (term,) in cells if isinstance(term, Expr)}
    if all(decimal != term for term, decimal in decimals.items()):
        return cells
    for term, decimal in decimals.items():
        telling.theory.deduce(Relation(term, "=", decimal))
    return [(decimals.get(term, term),) for (term,) in cells]


def _one(telling: Telling, column: list[Expr]) -> Phrase:
    telling.steps.append(step(telling.theory.deduce(Relation(sum_of(*column), "=", ONE)), "add up the column"))
    return (ONE,)
