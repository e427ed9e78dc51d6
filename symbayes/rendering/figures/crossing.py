"""A story in two stages: hypotheses, crossed with whether the evidence turns up."""

from sympy import Expr

from symbayes.proofs.solution import Unfit
from symbayes.rendering.figures.labels import Label
from symbayes.rendering.figures.story import Stage, Story, some_of
from symbayes.terms.events import Event, all_of, opposite


class Crossing:
    def __init__(self, story: Story) -> None:
        if len(story.stages) < 2:
            raise Unfit(f"it needs hypotheses and evidence for them, and there is only {story.stages[0][0]}")
        self.story, self.values, self.pen = story, story.values, story.pen
        event, given = story.asked.event, story.asked.given
        self.sought: Event | None = None
        """What the evidence is to be weighed for, if the question is one of Bayes' rule."""
        if story.looks_back(story.asked):
            self.hypotheses, self.evidence, self.sought = self._cases(event), given, event
        elif story.asked.is_conditional:
            self.hypotheses, self.evidence = self._cases(given), event
        else:
            is_first = story.stages_of(event) == story.stages[:1]
            self.hypotheses, self.evidence = story.stages[0], story.stages[1][0] if is_first else event
        self.colours = story.colours(self.hypotheses)

    def _cases(self, event: Event) -> Stage:
        """The event's whole stage, if it has just one."""
        first, *others = self.story.stages_of(event)
        return (event, opposite(event)) if others else first

    @property
    def outcomes(self) -> Stage:
        """The evidence and its opposite, by the names and in the order that the problem has for them."""
        cases = self._cases(self.evidence)
        region = self.story.logic.region
        is_pair = len(cases) == 2 and region(self.evidence) in map(region, cases)
        return cases if is_pair else (self.evidence, opposite(self.evidence))

    def is_evidence(self, outcome: Event) -> bool:
        return self.story.logic.implies(outcome, self.evidence)

    @property
    def otherwise(self) -> Event:
        return next(outcome for outcome in self.outcomes if not self.is_evidence(outcome))

    @property
    def possible(self) -> list[Event]:
        """The hypotheses that have a chance, and so a likelihood."""
        return [hypothesis for hypothesis in self.hypotheses if self.values.is_possible(hypothesis)]

    def is_sought(self, hypothesis: Event) -> bool:
        return self.sought is not None and self.story.logic.implies(hypothesis, self.sought)

    def some(self, most: int) -> list[Event | None]:
        return some_of(self.possible, filter(self.is_sought, self.possible), most)

    def joint(self, hypothesis: Event) -> Expr:
        return self.values.chance(all_of(hypothesis, self.evidence))

    def conclusion(self) -> list[Label]:
        ways = [(each,) for each in self.possible]
        return self.story.conclusion(self.evidence, ways, self.colours, self.sought)
