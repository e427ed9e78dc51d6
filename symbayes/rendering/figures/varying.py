"""A problem with one of its givens let loose, and the answer as a checked formula in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sympy import Expr, Symbol, cancel

from symbayes.core.logic import Logic
from symbayes.proofs.knowledge import states_a_value
from symbayes.proofs.solution import Unfit
from symbayes.reading.notation import read_term
from symbayes.rendering.figures.crossing import Crossing
from symbayes.rendering.figures.story import Story
from symbayes.rendering.figures.values import Values
from symbayes.terms.conversion import as_term
from symbayes.terms.events import Named, all_of, any_of, atoms, opposite
from symbayes.terms.expressions import ONE, Probability, measures
from symbayes.terms.givens import Partition, Relation, Statement

_MOST_HYPOTHESES = 20


@dataclass(frozen=True)
class Variation:
    varied: Expr
    symbol: Symbol
    formula: Expr
    low: float
    high: float
    """The ends of the range that the other givens allow."""
    stated: Expr | None
    """The value that the problem has for it, if any."""


def variation(story: Story, wish: object = None) -> Variation:
    """`wish` is a probability or a symbol. Without one, it is the answer's own symbol, or else the prior."""
    wished = None if wish is None else read_term(wish) if isinstance(wish, str) else as_term(wish)
    answer = story.values.exact(story.asked)
    if symbols := sorted(answer.free_symbols, key=str):
        if len(symbols) > 1 or wished not in (None, symbols[0]):
            raise Unfit(
                f"the answer is a formula in {', '.join(map(str, symbols))}: give numbers to all but the one to vary"
            )
        return _solved(story.values, story.asked, symbols[0], symbols[0], None)
    premises = _premises(story, wished)
    stated = [each for each in premises if isinstance(each, Relation) and _is_a_chance(each)]
    given = _chosen(story, stated, wished)
    taken = {symbol.name for each in premises if isinstance(each, Relation) for symbol in each.gap.free_symbols}
    symbol = Symbol(next(name for name in ("p", "x", "t", "varied") if name not in taken))
    logic = Logic(premises)
    loosened = Values([new for each in premises for new in _loosened(logic, each, given, symbol)], story.solution.style)
    if not loosened.inference.is_consistent():
        raise Unfit(f"the other givens leave {given.left} no room to vary")
    return _solved(loosened, story.asked, given.left, symbol, story.values.spelled(given.right))


def _is_a_chance(given: Relation) -> bool:
    return states_a_value(given) and isinstance(given.left, Probability) and not given.right.free_symbols


def _premises(story: Story, wished: Expr | None) -> list[Statement]:
    """Priors and likelihoods stand in for a table of counts, and for repeated trials.

    Of many hypotheses, those that are neither asked about nor varied become one, which spares minutes of algebra.
    """
    values = story.values
    is_large = len(story.stages) > 1 and len(story.stages[0]) > _MOST_HYPOTHESES
    if not (values.counts_all or is_large or values.experiment):
        return list(values.inference.theory.premises)
    crossing = Crossing(story)
    if values.experiment and crossing.sought is None:
        raise Unfit("with repeated trials, it needs a question about a hypothesis, such as P(F | data)")
    named = {
        atom
        for each in (story.asked, *measures(ONE if wished is None else wished))
        for atom in atoms(all_of(each.event, each.given))
    }
    members = {each: each for each in crossing.hypotheses if not is_large or each in named}
    if is_large and crossing.sought in members:
        members[Named("any other")] = opposite(any_of(*members))
    elif is_large:
        return list(values.inference.theory.premises)
    seen = crossing.outcomes[0]
    return [
        *map(Partition, (tuple(members), crossing.outcomes)),
        *(Relation(Probability(name), "=", values.chance(event)) for name, event in members.items()),
        *(
            Relation(Probability(seen, name), "=", values.chance(seen, event))
            for name, event in members.items()
            if values.is_possible(event)
        ),
    ]


def _chosen(story: Story, stated: list[Relation], wished: Expr | None) -> Relation:
    key = story.values.inference.theory.algebra.unknown
    found = [given for given in stated if wished is None or key(given.left) == key(wished)]
    if not found:
        choices = ", ".join(str(given.left) for given in stated[:8])
        raise Unfit(
            f"{wished} is not among the givens: vary one of {choices}" if stated else "no given is a number to vary"
        )

    def unlikeness(given: Relation) -> tuple[bool, bool, bool]:
        is_first = story.stages_of(given.left.event) == story.stages[:1]
        return given.left.is_conditional, given.left.event != story.asked.event, not is_first

    return min(found, key=unlikeness)


def _loosened(logic: Logic, premise: Statement, given: Relation, symbol: Symbol) -> Iterator[Statement]:
    """The rivals of the varied event share what it leaves, in the proportions that they had."""
    if premise is given:
        yield Relation(given.left, "=", symbol)
    elif (
        isinstance(premise, Relation)
        and _is_a_chance(premise)
        and logic.region(premise.left.given) == logic.region(given.left.given)
        and logic.are_disjoint([premise.left.event, given.left.event])
    ):
        if rest := 1 - given.right.doit():
            yield Relation(premise.left, "=", as_term(premise.right.doit() / rest) * (ONE - symbol))
    else:
        yield premise


def _solved(values: Values, asked: Expr, varied: Expr, symbol: Symbol, stated: Expr | None) -> Variation:
    formula = values.exact(asked)
    if stated is not None:  # no solution shows this formula, so it may take its shortest form
        shortest = min(formula, as_term(cancel(formula.doit())), key=lambda each: len(str(each)))
        formula = values.inference.theory.deduce(Relation(formula, "=", shortest)).statement.right
    return Variation(varied, symbol, formula, *_range(values, varied, symbol), stated)


def _range(values: Values, varied: Expr, symbol: Symbol) -> tuple[float, float]:
    tables = values.inference.forward and values.inference.tables
    if varied != symbol and tables and not tables.others:
        return 0, 1  # nothing ties one entry of a tree to the others, and a large tree is slow to prove that of
    room = values.inference.result(symbol)
    if room.status == "unknown":
        raise Unfit(f"the range of {varied} was not found within the limits of time and size")
    if room.low is None or room.high is None:
        raise Unfit(f"the other givens leave {varied} no room to vary")
    if not (room.low.is_finite and room.high.is_finite):
        raise Unfit(f"{varied} has no end: bound it, as in `0 < {symbol} < 10`")
    return float(room.low), float(room.high)
