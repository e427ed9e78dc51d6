"""The observations of repeated trials, as far as any round."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from symbayes.proofs.solution import Phrase, Solution, Unfit, joined
from symbayes.rendering.figures.values import Values
from symbayes.terms.events import Comparison, Event
from symbayes.terms.experiment import Experiment
from symbayes.terms.trials import Observe

_MOST_LISTED = 3
_MOST_IN_THEIR_ORDER = 12

Results = Sequence[tuple[int, Event]]


class Observing:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.experiment = solution, Experiment(solution.givens)
        self.rounds = self.experiment.tally.total()
        if not self.rounds:
            raise Unfit("nothing has been observed: add a line such as `observe H, H, not H`")
        runs = self.experiment.results
        is_tally = 1 < len(runs) == len(self.experiment.tally) and len(runs) < self.rounds
        self.is_mixed = is_tally and self.rounds > _MOST_IN_THEIR_ORDER
        """Whoever writes `150 H, 350 not H` gives totals, and does not mean that 150 heads came first."""
        self.values = cache(self._values)

    def _values(self, rounds: int) -> Values:
        others = [given for given in self.solution.givens if not isinstance(given, Observe)]
        return Values([*others, Observe(tuple(self.results(rounds)))], self.solution.style)

    def results(self, rounds: int) -> Results:
        """The runs of results in the first so many rounds."""
        found, before = [], 0
        for times, event in self.experiment.results:
            start, end = (self._reached(count, rounds) for count in (before, before + times))
            found += [(end - start, event)] * (end > start)
            before += times
        return found

    def _reached(self, count: int, rounds: int) -> int:
        """How many of the first `count` results, as they are listed, have come by a round."""
        return (2 * count * rounds + self.rounds) // (2 * self.rounds) if self.is_mixed else min(count, rounds)

    def seen(self, rounds: int) -> Phrase:
        results = self.results(rounds)
        if rounds <= (1 if self.is_mixed else _MOST_LISTED):
            return joined(((event,) for times, event in results for _ in range(times)), ", ")
        tally = sum((Counter({event: times}) for times, event in results), Counter[Event]())
        if len(tally) > _MOST_LISTED or any(isinstance(event, Comparison) for event in tally):
            return (f"{rounds:,} observations",)
        return joined(((f"{times:,} ", event) for event, times in tally.items()), ", ")
