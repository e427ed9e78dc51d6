"""The notation's words as Python functions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeGuard

from sympy import And, Expr, Symbol
from sympy.core.relational import Relational

from symbayes.reading.notation import read_names, read_script, read_term
from symbayes.terms import givens
from symbayes.terms.conversion import as_condition, as_event, as_relation, as_term
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Bar, Event, Named, Tally, all_of, any_of
from symbayes.terms.expressions import Count, Odds, Probability, Term


def event(name: str, description: str | None = None, *, latex: str | None = None) -> Named:
    """One event. Solutions use the description to say things in words, and `latex` in place of the name."""
    if not isinstance(name, str) or not name or '"' in name or not name.isprintable():
        raise InputError(f"{name!r} can't name an event: a name is some text, with no quote or line break")
    return Named(name, description, latex)


def events(names: str, **descriptions: str) -> tuple[Named, ...]:
    """`events("F R H", F="the coin is fair")`, or `events("A1..A10")`."""
    if not isinstance(names, str):
        raise InputError('the names come in one string: events("A B C")')
    named = read_names(names)
    if not descriptions:
        return named
    for stranger in descriptions.keys() - {each.name for each in named}:
        raise InputError(f"{stranger} is described, but is not among {names!r}")
    return tuple(
        replace(each, description=descriptions[each.name]) if each.name in descriptions else each for each in named
    )


def _either_side(parts: Sequence[object], given: object) -> tuple[Event, Event]:
    before: list[Event] = []
    after: list[Event] = []
    for part in parts:
        if isinstance(part, Bar) and not after:
            before.append(part.before)
            after.append(part.after)
        else:
            (after or before).append(as_condition(part) if after else as_event(part))
    if not before:
        raise InputError("a probability needs an event")
    return all_of(*before), all_of(*after, *map(as_condition, _listed(given)))


def _listed(some: object) -> list[object]:
    """Wherever several things may stand, so may one, or lists of them."""
    if isinstance(some, Iterable) and not isinstance(some, str):
        found: list[object] = []
        for part in some:
            found += [part] if isinstance(part, Event) else _listed(part)
        return found
    return [] if some is None else [some]


def events_of(some: object, purpose: str, *, least: int = 1) -> tuple[Event, ...]:
    found = tuple(map(as_event, _listed(some)))
    if len(found) < least:
        raise InputError(f"{purpose} needs at least {'one event' if least == 1 else f'{least} events'}")
    return found


def _symbol(value: object) -> Symbol:
    if not isinstance(value, Symbol):
        raise InputError(f'{value!r} is not a variable: make one with sympy.Symbol("X")')
    return value


def P(*parts: object, given: object = None) -> Expr:
    """`P(A)`, `P(A, B)`, `P(A, B | C, D)`, `P(Eq(X, 3), given=A)`."""
    if given is None and len(parts) == 1 and type(bar := parts[0]) is Bar:
        return Probability(bar.before, bar.after)
    return Probability(*_either_side(parts, given))


def odds(*parts: object, given: object = None) -> Expr:
    """The probability of an event over that of its complement."""
    return Odds(*_either_side(parts, given))


def count(*parts: object) -> Expr:
    """How many cases all the events hold for. `count()` is the total."""
    return Count(all_of(*map(as_event, parts)))


def union(*some: object) -> Event:
    """At least one of the events happens."""
    return any_of(*events_of(some, "a union"))


def _tally(kind: Literal["exactly", "at least", "at most"], number: int, some: Sequence[object]) -> Event:
    if type(number) is not int or number < 0:
        raise InputError(f"`{kind}` takes a whole number first, and then the events")
    return Tally(events_of(some, f"`{kind}`"), kind, number)


def exactly(number: int, *some: object) -> Event:
    return _tally("exactly", number, some)


def at_least(number: int, *some: object) -> Event:
    return _tally("at least", number, some)


def at_most(number: int, *some: object) -> Event:
    return _tally("at most", number, some)


def partition(*some: object, equally_likely: bool = False, prior: object = None) -> givens.Partition:
    """Exactly one of the events happens. `prior` is a weight for each."""
    return givens.Partition(events_of(some, "a partition"), equally_likely, prior_of(prior))


def prior_of(prior: object) -> givens.Prior | None:
    if prior is None or isinstance(prior, givens.Distributed):
        return prior
    return tuple(map(value_term, prior if isinstance(prior, list | tuple) else [prior]))


def exclusive(*some: object) -> givens.Exclusive:
    """No two of the events happen together."""
    return givens.Exclusive(events_of(some, "`exclusive`", least=2))


def _member(value: object) -> givens.Member:
    return value if isinstance(value, (Event, Symbol)) else as_event(value)


def independent(*members: object, given: object = None, given_each: object = None) -> givens.Independent:
    """Mutual independence: outright, on one condition, or on each of several."""
    listed = tuple(map(_member, _listed(members)))
    if len(listed) < 2:
        raise InputError("`independent` needs at least 2 events or variables")
    conditions = [all_of(*map(as_condition, _listed(given)))] if given is not None else []
    return givens.Independent(listed, (*conditions, *map(as_event, _listed(given_each))))


def network(*edges: tuple[object, object]) -> givens.Network:
    """A Bayesian network, as (parent, child) pairs."""
    if not edges or not all(isinstance(edge, tuple | list) and len(edge) == 2 for edge in edges):
        raise InputError("a network is made of (parent, child) pairs: network((B, A), (E, A))")
    return givens.Network(tuple((_member(parent), _member(child)) for parent, child in edges))


def variable(*symbols: Symbol, values: Iterable[object]) -> givens.Variable:
    """Each symbol takes one of the values. Nothing is said of how likely they are."""
    listed = tuple(map(value_term, _listed(values)))
    if not symbols or not listed:
        raise InputError("a variable needs a symbol and its values: variable(X, values=[0, 1])")
    return givens.Variable(tuple(map(_symbol, symbols)), listed)


def discrete_uniform(symbol: Symbol, low: object, high: object) -> givens.Distributed:
    return givens.Distributed(_symbol(symbol), "DiscreteUniform", (value_term(low), value_term(high)))


def binomial(symbol: Symbol, trials: object, success: object) -> givens.Distributed:
    return givens.Distributed(_symbol(symbol), "Binomial", (value_term(trials), value_term(success)))


def let(name: Named, meaning: object) -> givens.Definition:
    """Makes a name stand for an event."""
    if not isinstance(name, Named):
        raise InputError(f'{name!r} is not the name of an event: make one with event("Either")')
    return givens.Definition(name, as_event(meaning))


def table(columns: Sequence[object], rows: Mapping[object, Sequence[object]], *, of: object = count) -> givens.Table:
    """A two-way table of counts, or with `of=P` of joint probabilities. None is an empty cell, "total" heads totals."""
    if not isinstance(rows, Mapping) or of not in (count, P):
        raise InputError("a table is written table([D, ~D], {L: [100, 1], ~L: [30, 869]}), with of=count or of=P")

    def head(value: object) -> Event:
        return SURE if isinstance(value, str) and value == "total" else as_event(value)

    def row(name: object, cells: Sequence[object]) -> givens.TableRow:
        if len(cells) != len(columns):
            raise InputError(f"the row {name} has {len(cells)} cells for {len(columns)} columns")
        return givens.TableRow(head(name), tuple(None if cell is None else value_term(cell) for cell in cells))

    return givens.Table(
        Probability if of is P else Count, tuple(map(head, columns)), tuple(row(*each) for each in rows.items())
    )


def value_term(value: object) -> Expr:
    """The term for any value that a user may give, a string in the notation included."""
    return read_term(value) if isinstance(value, str) else as_term(value)


def statements(things: Iterable[object]) -> Iterator[givens.Statement]:
    """The givens in mappings, SymPy relations, declarations, lists of those, and text in the notation."""
    stated = list(_flattened(things))
    for each in stated:
        if isinstance(each, givens.Statement):
            yield each
        else:
            from symbayes.solving.functions.statements import given_by

            yield given_by(*each, stated)


def is_function(value: object) -> TypeGuard[Callable[..., object]]:
    return callable(value) and not isinstance(value, Expr)


def _flattened(things: Iterable[object]) -> Iterator[givens.Statement | tuple[Expr, Callable[..., object]]]:
    """A quantity with a Python function for its value stays a pair, until all the parameters are known."""
    for thing in things:
        if isinstance(thing, Mapping):
            for key, value in thing.items():
                quantity = key if isinstance(key, Term) else value_term(key)
                yield (quantity, value) if is_function(value) else givens.Relation(quantity, "=", value_term(value))
        elif isinstance(thing, And):
            yield from _flattened(thing.args)
        elif isinstance(thing, str):
            script = read_script(thing)
            if script.questions:
                raise InputError("a question is not a given: pass the whole text to solve()")
            if script.template:
                raise InputError("`vary` and `require` are not givens: pass the whole text to solve() or variants()")
            yield from script.givens
        elif isinstance(thing, Iterable):
            yield from _flattened(thing)
        else:
            yield thing if isinstance(thing, givens.Statement) else as_relation(thing)


def claim_of(thing: object) -> givens.Claim:
    found = list(statements([thing]))
    if len(found) != 1 or not isinstance(found[0], givens.Claim):
        raise InputError("a claim is one equation or inequality, or independent(…), exclusive(…) or partition(…)")
    return found[0]


def line_of(thing: object) -> Expr | givens.Relation:
    """A line of a derivation: a term, or one equation or inequality."""
    if isinstance(thing, str):
        with suppress(InputError):
            return read_term(thing)
    elif not isinstance(thing, Relational | givens.Statement):
        return as_term(thing)
    claim = claim_of(thing)
    if not isinstance(claim, givens.Relation) or claim.sign in "≈≠":
        raise InputError("a line of a derivation is a term, or one equation or inequality")
    return claim
