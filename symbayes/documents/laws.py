"""Links between probabilities that fail in general, and are one slip of the pen away from a law."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from random import Random

from gmpy2 import mpq
from sympy import Expr

from symbayes.documents import assumptions
from symbayes.documents.amounts import amount, operands
from symbayes.documents.corrections import plainly, with_a_sign_turned
from symbayes.documents.knowledge import atoms_in
from symbayes.terms.events import Conjunction, Disjunction, Event, Named, Negation, Tally, atoms, conjuncts, opposite
from symbayes.terms.expressions import ONE, Measure, Plus, Probability, measures, rebuilt
from symbayes.terms.givens import Partition
from symbayes.terms.renaming import renamed

_MOST_WORLDS = 256
_MOST_MEASURES = 30


def looks_like_a_law(left: Expr, right: Expr) -> bool:
    """Whether a link is offered as true in general, and not as something that is given."""
    has_numbers = any(operand != ONE for side in (left, right) for operand in operands(side))
    has_ranges = any(sign in str(atom) for atom in atoms_in(left, right) for sign in "<>≤≥≠∈")
    has_symbols = bool(left.free_symbols | right.free_symbols)
    is_on_complements = len(atoms_in(left, right)) == 1 and isinstance(right, Plus) and ONE in operands(right)
    is_long = len({*measures(left), *measures(right)}) > 2
    return (is_long or (is_on_complements and bool(measures(left) and measures(right)))) and not (
        has_numbers or has_ranges or has_symbols
    )


def slip_of_the_pen(left: Expr, right: Expr) -> str | None:
    """What to change on the right so that the link becomes a law, if one change does it.

    No change adds or drops a condition, since that is what an independence would excuse.
    """
    names, found = atoms_in(left, right), [*measures(left), *measures(right)]
    is_plain = all(type(each) is Probability for each in found) and all(isinstance(name, Named) for name in names)
    if not is_plain or len(found) > _MOST_MEASURES or not looks_like_a_law(left, right):
        return None
    splits = dict.fromkeys([(), assumptions.families(names, ()), tuple(assumptions.partitions([left, right]))])
    samples = [sample for split in splits if (sample := _Sample.of(names, split))]
    if any(sample.equates(left, right) for sample in samples):
        return None
    changes = _changes(right, names, [atom for each in found for atom in set(atoms_in(each))])
    notes = (note for note, changed in changes if any(sample.equates(left, changed) for sample in samples))
    return next((f"this is not {plainly(left)} in general: {note}" for note in notes), None)


def _changes(term: Expr, names: Sequence[Event], mentions: Sequence[Event]) -> Iterator[tuple[str, Expr]]:
    found = measures(term)
    for place, old in enumerate(found):
        for new in _mistaken_for(old, names, mentions):
            note, others = f"{plainly(old)} should be {plainly(new)}", iter([*found[:place], new, *found[place + 1 :]])
            yield note, rebuilt(term, lambda part: next(others) if isinstance(part, Measure) else None)  # noqa: B023
    for old in dict.fromkeys(each for each in found if each.is_conditional):
        alike = {each: _swapped(each) for each in found if _without_indices(each) == _without_indices(old)}
        fellows = {each: _swapped(each) for each in found if each.given == old.given}
        for swaps in (alike, fellows):
            yield f"{plainly(old)} should be {plainly(_swapped(old))}", rebuilt(term, swaps.get)
    for size, changed in with_a_sign_turned(term):
        yield f"{plainly(size)} has the wrong sign", changed
    for name in names:
        yield f"a factor of {plainly(Probability(name))} is missing", term * Probability(name)


def _mistaken_for(old: Measure, names: Sequence[Event], mentions: Sequence[Event]) -> Iterator[Expr]:
    if old.is_conditional:
        yield _swapped(old)
    elif len(parts := conjuncts(old.event)) == 2:
        yield from (Probability(*parts), Probability(*parts[::-1]))
    for atom in dict.fromkeys([*atoms(old.event), *atoms(old.given)]):
        yield renamed(old, {atom: opposite(atom)})
        for name in (name for name in names if name not in atoms_in(old)):
            if mentions.count(atom) > 1 or _stem(name) == _stem(atom):  # a name that comes once may be a synonym
                yield renamed(old, {atom: name})
    if isinstance(old.event, Conjunction | Disjunction):
        other = Disjunction if isinstance(old.event, Conjunction) else Conjunction
        yield Probability(other(old.event.events), old.given)


def _swapped(chance: Measure) -> Expr:
    return Probability(chance.given, chance.event)


def _stem(name: Event) -> Event:
    return Named(str(name).partition("_")[0])


def _without_indices(chance: Measure) -> Expr:
    return renamed(chance, {atom: _stem(atom) for atom in atoms_in(chance)})


class _Sample:
    """One distribution with nothing special about it. What holds in it holds in general."""

    def __init__(self, worlds: list[set[Event]]) -> None:
        random = Random(0)
        self._worlds = worlds
        self._weights = [random.randrange(1, 10**12) for _ in worlds]
        self._regions: dict[Event, frozenset[int]] = {}

    @classmethod
    def of(cls, names: Sequence[Event], split: Sequence[Partition]) -> "_Sample | None":
        parted = {event for each in split for event in each.events}
        choices = [*(each.events for each in split), *((name, ~name) for name in names if name not in parted)]
        return cls(list(map(set, product(*choices)))) if prod(map(len, choices)) <= _MOST_WORLDS else None

    def equates(self, left: Expr, right: Expr) -> bool:
        return (value := amount(left, self._chance)) not in (None, 0) and value == amount(right, self._chance)

    def _chance(self, chance: Measure) -> mpq | None:
        whole = self._region(chance.given)
        top, bottom = (sum(self._weights[at] for at in each) for each in (whole & self._region(chance.event), whole))
        return mpq(top, bottom) if bottom else None

    def _region(self, event: Event) -> frozenset[int]:
        if event not in self._regions:
            self._regions[event] = frozenset(at for at, world in enumerate(self._worlds) if _happens(event, world))
        return self._regions[event]


def _happens(event: Event, world: set[Event]) -> bool:
    truths = [_happens(part, world) for part in event.parts]
    if isinstance(event, Tally):
        return event.allows(sum(truths))
    if isinstance(event, Negation):
        return not truths[0]
    return all(truths) if isinstance(event, Conjunction) else any(truths) or event in world
