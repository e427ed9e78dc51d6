"""What `independent` and `network` declare. Each stands for more equations than could be listed."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import pairwise

from symbayes.core.diagram import NOTHING, Region
from symbayes.core.logic import Logic
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Comparison, Event, Named, Negation
from symbayes.terms.givens import Independent, Member, Network


class Members:
    """The events and variables of one declaration, each known by its place in it."""

    logic: Logic

    @cached_property
    def members(self) -> Sequence[Member]:
        raise NotImplementedError

    @cached_property
    def places(self) -> dict[Member, int]:
        return {member: place for place, member in enumerate(self.members)}

    @cached_property
    def _by_region(self) -> dict[Region, set[int]]:
        return {
            self.logic.region(case): {place}
            for member, place in self.places.items()
            if isinstance(member, Event)
            for case in (member, Negation(member))
        } | {NOTHING: set(), self.logic.possible: set()}

    def behind(self, event: Event) -> set[int] | None:
        """The members that the event is built from, or None if it involves anything else."""
        if (found := self._by_region.get(self.logic.region(event))) is not None:
            return found
        if event in self.logic.definitions:
            return self.behind(self.logic.definitions[event])
        if isinstance(event, Comparison):
            symbols = event.left.free_symbols | event.right.free_symbols
            return {self.places[symbol] for symbol in symbols} if symbols <= self.places.keys() else None
        parts = [None] if isinstance(event, Named) else [self.behind(part) for part in event.parts]
        return None if None in parts else {place for part in parts for place in part or ()}


class MutualIndependence(Members):
    def __init__(self, logic: Logic, declaration: Independent) -> None:
        self.logic, self.declaration, self.members = logic, declaration, declaration.members
        (self.condition,) = declaration.conditions or (SURE,)

    def separates(self, parts: Sequence[Event], given: Event) -> bool:
        """Events that are built from different members are independent."""
        if self.logic.region(given) != self.logic.region(self.condition):
            return False
        used: set[int] = set()
        for members in map(self.behind, parts):
            if members is None or members & used:
                return False
            used |= members
        return True


class NetworkIndependence(Members):
    def __init__(self, logic: Logic, networks: Sequence[Network]) -> None:
        self.logic, self._networks = logic, networks
        self.parents: dict[Member, list[Member]] = {}
        for parent, child in dict.fromkeys(edge for network in networks for edge in network.edges):
            self.parents.setdefault(parent, [])
            self.parents.setdefault(child, []).append(parent)

    @cached_property
    def members(self) -> Sequence[Member]:
        return self.in_order()

    def in_order(self) -> list[Member]:
        """The nodes, each after its parents. Raises InputError if there is a cycle."""
        try:
            return list(TopologicalSorter(self.parents).static_order())
        except CycleError as error:
            cycle = error.args[1]
            steps = set(pairwise(cycle))
            line = max(network.line or 0 for network in self._networks if steps & set(network.edges))
            raise InputError(f"the network has a cycle: {' -> '.join(map(str, cycle))}", line or None) from None

    def separates(self, parts: Sequence[Event], given: Event) -> bool:
        """Each part but the last is about one node: `given` fixes its parents, and nothing later descends from it."""
        behind = [self.behind(event) for event in (*parts, given)]
        *singles, last, known = (members or set() for members in behind)
        if None in behind:
            return False
        later = Lineage(self)
        later.add(last | known)
        for nodes in reversed(singles):
            if len(nodes) != 1 or min(nodes) in later:
                return False
            for parent in self.parents[self.members[min(nodes)]]:
                if not any(self.logic.implies(given, case) for case in self.logic.cases(parent)):
                    return False
            later.add(nodes)
        return True


class Lineage:
    """Some nodes together with their ancestors, which are traced only as far back as a question needs."""

    def __init__(self, network: NetworkIndependence) -> None:
        self._network = network
        self._found: set[int] = set()
        self._untraced: list[int] = []
        """Negated, so that the heap gives the last node first."""

    def add(self, nodes: Iterable[int]) -> None:
        for node in set(nodes) - self._found:
            self._found.add(node)
            heappush(self._untraced, -node)

    def __contains__(self, node: int) -> bool:
        network = self._network
        while self._untraced and -self._untraced[0] > node:
            self.add(network.places[parent] for parent in network.parents[network.members[-heappop(self._untraced)]])
        return node in self._found
