"""What a problem is about, as a picture needs it: the stages of the experiment, the question, and the colours."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, islice
from typing import TypeVar

from sympy import Expr

from symbayes.core.logic import Logic
from symbayes.proofs.solution import Solution, Unfit, Working
from symbayes.rendering.figures.labels import Label
from symbayes.rendering.figures.spelling import is_long
from symbayes.rendering.figures.values import Values
from symbayes.rendering.marks import COLOURS, Marked, coloured, unmarked
from symbayes.terms.events import SURE, Comparison, Event, all_of, atoms, opposite
from symbayes.terms.expressions import Measure, Over, Probability, measures, product_of, subterms, sum_of
from symbayes.terms.givens import Chain, Network, Partition, Table, events_in, terms_in
from symbayes.terms.printing import SKIPPED_TERMS
from symbayes.terms.trials import DATA

Stage = tuple[Event, ...]
"""One thing that chance decides, as the ways in which it can turn out."""

Path = tuple[Event, ...]
"""How the first few stages turn out."""

Thing = TypeVar("Thing")

_MOST_ADDED, _MOST_KEPT = 6, 2
_WIDEST_NAME = 9.0


class Story:
    """`question` counts from 1. Without it, the story is that of the first question to go from effect to cause."""

    def __init__(self, solution: Solution, question: int | None = None) -> None:
        self.solution = solution
        self.values = Values(solution.givens, solution.style)
        self.logic, self.pen = self.values.logic, self.values.pen
        if self.values.experiment and (
            unknowns := [*self.values.experiment.parameters, *self.values.experiment.observables]
        ):
            raise Unfit(
                f"it shows events, and these trials turn on the values of {unknowns[0]}: try `bars` or `rounds`"
            )
        self.asked = self._question(question)

    def _question(self, number: int | None) -> Probability:
        asked: list[Probability] = [
            Probability(measure.event, measure.given)
            for working in chosen_workings(self.solution, number)
            for term in (terms_in(working.question) if working.question else ())
            for measure in measures(term)
            if measure.event != SURE
        ]
        if not asked:
            raise Unfit("no question asks for a probability")
        return min(asked, key=lambda each: (not self.looks_back(each), not each.is_conditional))

    def stages_of(self, *events: Event) -> list[Stage]:
        """The stages that decide the events."""
        found: list[Stage] = []
        for atom in (atom for event in events for atom in atoms(event)):
            if atom in self.logic.definitions:
                found += self.stages_of(self.logic.definitions[atom])
            elif isinstance(atom, Comparison):
                variables = sorted(atom.left.free_symbols | atom.right.free_symbols, key=str)
                found += map(self.logic.cases, variables)
            else:
                found.append(self._partitions.get(atom) or self._cases(atom))
        return list(dict.fromkeys(found))

    def _cases(self, name: Event) -> Stage:
        cases = self.logic.choice(name).cases
        return cases if len(cases) > 2 else (name, opposite(name))

    @cached_property
    def _partitions(self) -> dict[Event, Stage]:
        partitions = (given.events for given in self.values.inference.theory.premises if isinstance(given, Partition))
        return {event: events for events in partitions for event in events}

    @cached_property
    def _causes(self) -> dict[Stage, list[Stage]]:
        """For each stage, those that the givens put before it: by a bar, an arrow, or as a table's rows."""
        links: list[tuple[Event, Event]] = []
        for given in self.solution.givens:
            if isinstance(given, Network):
                links += [(self.logic.cases(cause)[0], self.logic.cases(effect)[0]) for cause, effect in given.edges]
            elif isinstance(given, Table):
                links += [(row.event, column) for row in given.rows for column in given.columns]
            links += [(each.given, each.event) for term in terms_in(given) for each in measures(term)]
        if self.values.experiment:  # the data depend on whatever one trial does
            results = {stage for result in self.values.experiment.tally for stage in self.stages_of(result)}
            links += [(cause, DATA) for cause, effect in links if results.intersection(self.stages_of(effect))]
        causes: dict[Stage, dict[Stage, None]] = {}
        for cause, effect in links:
            for stage in self.stages_of(effect):
                causes.setdefault(stage, {}).update((each, None) for each in self.stages_of(cause) if each != stage)
        return {stage: list(earlier) for stage, earlier in causes.items()}

    def _with_causes(self, stages: Iterable[Stage]) -> list[Stage]:
        """The stages with all that lead to them, causes first where the givens agree on which those are."""
        found = list(stages)
        for stage in found:
            found += [cause for cause in self._causes.get(stage, ()) if cause not in found]
        with suppress(CycleError):
            return list(TopologicalSorter({stage: self._causes.get(stage, ()) for stage in found}).static_order())
        return found

    def looks_back(self, asked: Measure) -> bool:
        """Whether a probability is of something that comes before its condition."""
        order = self._with_causes(self.stages_of(asked.event, asked.given))
        first, condition = (
            min(map(order.index, self.stages_of(side)), default=-1) for side in (asked.event, asked.given)
        )
        return first <= condition

    @cached_property
    def stages(self) -> list[Stage]:
        """What the question turns on, in order. A question about the first stage alone gets the next one too."""
        stages = self._with_causes(self.stages_of(self.asked.event, self.asked.given))
        if len(stages) == 1:
            mentioned = self.stages_of(*(event for given in self.solution.givens for event in events_in(given)))
            stages += [stage for stage in mentioned if stage not in stages][:1]
        return stages

    def colours(self, hypotheses: Stage) -> dict[Event, str]:
        return colours_of(self.solution, self.logic, hypotheses, self.asked.event)

    def product(self, path: Path, named: bool = True) -> Chain:
        """The chances along a path, multiplied. A formula is left as a product, which says more."""
        values, name = self.values, Probability(all_of(*path))
        chances = [values.chance(event, all_of(*path[:place])) for place, event in enumerate(path)]
        if any(chance.free_symbols for chance in chances):
            return values.equation(*[name] * named, product_of(*chances))
        if any(map(is_long, chances)):
            return values.equation(name, values.chance(name.event))
        named = named and self.pen(name).width <= _WIDEST_NAME
        return values.equation(*[name] * named, product_of(*chances), values.chance(name.event))

    def conclusion(
        self, evidence: Event, ways: Sequence[Path | None], colours: Mapping[Event, str], sought: Event | None
    ) -> list[Label]:
        """The ways to the evidence, each in its colour, add up. What is sought has a share of that sum.

        None stands for ways that are left out.
        """
        values = self.values

        def part(way: Path | None) -> Expr:
            if way is None:
                return SKIPPED_TERMS
            path = way if self.logic.implies(all_of(*way), evidence) else (*way, evidence)
            value = values.chance(all_of(*path))
            value = self.product(path).terms[-1] if value.free_symbols else value
            return Marked(colours[way[0]], value) if colours[way[0]] in COLOURS else value

        asked = (way for way in ways if way and sought is not None and self.logic.implies(all_of(*way), sought))
        parts = list(map(part, some_of(ways, asked, _MOST_ADDED)))
        total = values.chance(evidence)
        added = [sum_of(*parts)] if len(parts) > 1 and not any(is_long(unmarked(each)) for each in parts) else []
        sides = added if added and total.free_symbols else [*added, total]
        lines = [values.equation(Probability(evidence), *sides, and_rounded=sought is None)]
        if sought is not None:
            answer, share = Probability(sought, evidence), values.chance(all_of(evidence, sought))
            if values.counts_all:
                share, total = share.args[0], total.args[0]
            quotient = [] if is_long(share) or is_long(total) or share.free_symbols else [Over(share, total)]
            lines.append(values.equation(answer, *quotient, values.answer(answer), and_rounded=True))
        return [self.pen(line, stacked=True) for line in lines]


def colours_of(solution: Solution, logic: Logic, hypotheses: Stage, asked: Event) -> dict[Event, str]:
    """Each hypothesis in the colour of its term in the formulas. Among many, only those asked about stand out."""
    if len(hypotheses) > len(COLOURS):
        return {each: "blue" if logic.implies(each, asked) else "grey" for each in hypotheses}
    found: dict[Event, str] = {}
    lines = [terms_in(step.statement)[-1] for working in solution.workings for step in working.steps]
    marked = (part for line in (coloured(lines) if lines else ()) for part in subterms(line))
    for part in (part for part in marked if isinstance(part, Marked) and measures(part)):
        about = all_of(*(side for each in measures(part) for side in (each.event, each.given)))
        for hypothesis in hypotheses:
            if logic.implies(about, hypothesis) and part.mark not in found.values():
                found.setdefault(hypothesis, part.mark)
    spare = (colour for colour in COLOURS if colour not in found.values())
    return {hypothesis: found.get(hypothesis) or next(spare) for hypothesis in hypotheses}


def chosen_workings(solution: Solution, number: int | None) -> Sequence[Working]:
    if number is None:
        return solution.workings
    if not 1 <= number <= len(solution.workings):
        raise Unfit(f"there is no question {number}: the problem has {len(solution.workings)}")
    return [solution.workings[number - 1]]


def some_of(things: Sequence[Thing | None], kept: Iterable[Thing], most: int) -> list[Thing | None]:
    """All of a few things. Of many, the first two, the last and some to be kept, with one None for each gap."""
    if len(things) <= most:
        return list(things)
    shown = {*things[:2], *islice(kept, _MOST_KEPT), things[-1]}
    return [thing for thing, _ in groupby(thing if thing in shown else None for thing in things)]
