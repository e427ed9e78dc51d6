"""Which events are equal, and which are disjoint, under a problem's declarations."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sympy import Expr, Symbol

from symbayes.core.conditions import divisors
from symbayes.core.diagram import EVERYTHING, NOTHING, Diagram, Region, complement
from symbayes.terms.errors import InputError
from symbayes.terms.events import Comparison, Conjunction, Event, Named, Negation, Tally, any_of, atoms
from symbayes.terms.expressions import ZERO
from symbayes.terms.givens import HOLDS, Definition, Exclusive, Member, Partition, Statement, Variable
from symbayes.terms.numbers import is_real_number


@dataclass(eq=False, slots=True)
class Choice:
    """One thing that chance decides: exactly one of `cases` happens. It is one level of the diagram."""

    cases: tuple[Event, ...]
    values: dict[Expr, int] | None = None
    """For a variable, the case that each value stands for."""
    level: int = -1


class Logic:
    """Turns an event into its region. Events are equal exactly when their regions are the same number.

    `order` lists names and variables from the bottom of the diagram up. It affects only the diagram's size.
    The values of `unlisted` variables are not known here, so a comparison on one is just another event.
    """

    def __init__(
        self, declarations: Iterable[Statement], order: Iterable[Member] = (), unlisted: Collection[Symbol] = ()
    ) -> None:
        self._unlisted = unlisted
        self.diagram = Diagram()
        self.choices: list[Choice] = []
        self.definitions: dict[Event, Event] = {}
        self._places: dict[Member, tuple[Choice, int]] = {}
        self._regions: dict[Event, Region] = {}
        self._defining: set[Event] = set()
        laws = self._declare(list(declarations))
        for member in order:
            if (type(member) is Named and not self._is_defined(member)) or member in self._places:
                self.choice(member)
        self.possible = self.diagram.all(map(self._unconstrained, laws))

    def _declare(self, declarations: list[Statement]) -> list[Event]:
        """A partition of fresh names becomes one choice. Returns the other declarations, as events that must hold."""
        laws: list[Event] = []
        for definition in (each for each in declarations if isinstance(each, Definition)):
            if self.definitions.setdefault(definition.name, definition.event) != definition.event:
                raise InputError(f"{definition.name} is defined twice", definition.line)
        for declaration in sorted(declarations, key=lambda each: isinstance(each, Exclusive)):
            if isinstance(declaration, Variable):
                laws.extend(self._declare_variable(declaration))
            elif isinstance(declaration, Partition | Exclusive):
                events, exhaustive = declaration.events, isinstance(declaration, Partition)
                fresh = {
                    e for e in events if isinstance(e, Named) and e not in self._places and e not in self.definitions
                }
                if len(fresh) == len(events):
                    choice = Choice(events if exhaustive else (*events, Negation(any_of(*events))))
                    self._places.update((event, (choice, case)) for case, event in enumerate(events))
                else:
                    laws.append(Tally(events, "exactly" if exhaustive else "at most", 1))
        return laws

    def _declare_variable(self, variable: Variable) -> Iterable[Event]:
        written = {value.doit(): value for value in variable.values}
        if not all(map(is_real_number, written)):
            raise InputError("the values of a variable are numbers", variable.line)
        for symbol in variable.symbols:
            cases = tuple(Comparison(symbol, "=", value) for value in written.values())
            if symbol in self._places:
                yield any_of(*cases)
            else:
                self._places[symbol] = Choice(cases, {value: case for case, value in enumerate(written)}), 0

    def choice(self, member: Member) -> Choice:
        """The choice that decides a name or a variable."""
        place = self._places.get(member)
        if place is None:
            if not isinstance(member, Named):
                raise InputError(f"{member} has no values: declare them, as in `variable {member} in 0, 1`")
            place = self._places[member] = Choice((member, Negation(member))), 0
        choice = place[0]
        if choice.level < 0:
            choice.level = len(self.choices)
            self.choices.append(choice)
        return choice

    def _is_defined(self, event: Event) -> bool:
        return bool(self.definitions) and event in self.definitions

    def outcome(self, event: Event) -> tuple[int, int] | None:
        """The level and the case, if the event is a name that is a case, or denies a name that is one case of two."""
        if type(event) is Negation:
            place = self._places.get(event.event) if type(event.event) is Named else None
            is_one_of_two = place and place[0].level >= 0 and len(place[0].cases) == 2
            return (place[0].level, 1 - place[1]) if place and is_one_of_two else None
        place = self._places.get(event) if type(event) is Named else None
        return (place[0].level, place[1]) if place and place[0].level >= 0 else None

    def cases(self, member: Member) -> tuple[Event, ...]:
        """The ways in which an event or a variable can turn out."""
        return (member, Negation(member)) if isinstance(member, Event) else self.choice(member).cases

    def region(self, event: Event) -> Region:
        region = self._regions.get(event) or self._unconstrained(event)
        return region if self.possible == EVERYTHING else self.diagram.both(region, self.possible)

    def is_sure(self, event: Event) -> bool:
        return self.region(event) == self.possible

    def levels_in(self, event: Event) -> set[int]:
        """The choices that decide the atoms of an event."""
        found: set[int] = set()
        for atom in atoms(event):
            if atom in self.definitions:
                found |= self.levels_in(self.definitions[atom])
            elif isinstance(atom, Named):
                found.add(self.choice(atom).level)
            else:
                symbols = atom.left.free_symbols | atom.right.free_symbols
                found.update(self.choice(symbol).level for symbol in symbols if symbol in self._places)
        return found

    def joint(self, event: Event, other: Event) -> Region:
        return self.diagram.both(self._unconstrained(event), self.region(other))

    def implies(self, event: Event, consequence: Event) -> bool:
        return self.diagram.within(self.region(event), self._unconstrained(consequence))

    def are_disjoint(self, events: Sequence[Event]) -> bool:
        overlaps = set()

        def union(first: Region, second: Region) -> Region:
            overlaps.add(self.diagram.both(first, second))
            return self.diagram.either(first, second)

        self.diagram.folded(union, map(self.region, events), NOTHING)
        return overlaps <= {NOTHING}

    def splits(self, whole: Event, parts: Sequence[Event]) -> bool:
        """Whether the parts are disjoint and make up the whole."""
        return self.are_disjoint(parts) and self.diagram.any(map(self.region, parts)) == self.region(whole)

    def _unconstrained(self, event: Event) -> Region:
        region = self._regions.get(event)
        if region is None:
            region = self._regions[event] = self._built(event)
        return region

    def _built(self, event: Event) -> Region:
        if event in self.definitions:
            if event in self._defining:
                raise InputError(f"{event} is defined in terms of itself")
            self._defining.add(event)
            return self._unconstrained(self.definitions[event])
        if isinstance(event, Named):
            return self._case(self.choice(event), self._places[event][1])
        if isinstance(event, Comparison):
            return self._comparison(event)
        parts = [self._unconstrained(part) for part in event.parts]
        if isinstance(event, Negation):
            return complement(parts[0])
        if isinstance(event, Tally):
            return self._tally(event, parts)
        return self.diagram.all(parts) if isinstance(event, Conjunction) else self.diagram.any(parts)

    def _case(self, choice: Choice, case: int) -> Region:
        return self.diagram.node(choice.level, [(case, NOTHING), (case + 1, EVERYTHING), (len(choice.cases), NOTHING)])

    def _tally(self, tally: Tally, parts: list[Region]) -> Region:
        """`after[k]` is what the parts taken so far must do if k of the others happen. All large k are alike."""
        both, either = self.diagram.both, self.diagram.either
        after = [EVERYTHING if tally.allows(k) else NOTHING for k in range(min(tally.number, len(parts)) + 2)]
        for part in sorted(parts, key=self.diagram.level.__getitem__):
            with_it = [*after[1:], after[-1]]
            after = [
                either(both(part, yes), both(complement(part), no)) for yes, no in zip(with_it, after, strict=True)
            ]
        return after[0]

    def _comparison(self, comparison: Comparison) -> Region:
        left, right = comparison.left, comparison.right.doit()
        if any(symbol in self._unlisted for symbol in left.free_symbols | right.free_symbols):
            self._places[comparison] = Choice((comparison, Negation(comparison))), 0
            return self._case(self.choice(comparison), 0)
        if comparison.sign == "=" and isinstance(left, Symbol) and right in (values := self.choice(left).values or {}):
            return self._case(self.choice(left), values[right])
        written = comparison.left.free_symbols | comparison.right.free_symbols
        variables = sorted(sorted(written, key=str), key=lambda symbol: -self.choice(symbol).level)
        regions: dict[tuple[Expr, int], Region] = {}
        for divisor in (divisor for side in (left, comparison.right) for divisor in divisors(side)):
            if self._comparison(Comparison(divisor, "=", ZERO)) != NOTHING:  # before SymPy cancels X/X
                raise InputError(f"{comparison} has no meaning for some values of its variables")

        def where(gap: Expr, depth: int) -> Region:
            if depth == len(variables):
                if not is_real_number(gap):
                    raise InputError(f"{comparison} has no meaning for some values of its variables")
                return EVERYTHING if HOLDS[comparison.sign](gap.p if gap.is_Rational else gap, 0) else NOTHING
            if (gap, depth) not in regions:
                choice = self.choice(variables[depth])
                rests = (
                    (gap.xreplace({variables[depth]: value}), case) for value, case in (choice.values or {}).items()
                )
                regions[gap, depth] = self.diagram.node(choice.level, [(c + 1, where(r, depth + 1)) for r, c in rests])
            return regions[gap, depth]

        return where(left.doit() - right, 0)
