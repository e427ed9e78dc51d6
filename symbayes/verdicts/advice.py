"""What to tell an author whose question has no one answer."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import TypeAlias

from sympy import Expr

from symbayes.core.conditions import divisors
from symbayes.core.logic import Logic
from symbayes.inference import shapes
from symbayes.inference.engine import Inference
from symbayes.inference.tables import Tables
from symbayes.proofs.phrasing import names_in
from symbayes.proofs.solution import Phrase, joined
from symbayes.terms.conversion import as_term
from symbayes.terms.errors import TooLargeError
from symbayes.terms.events import SURE, Comparison, Named, all_of, conjuncts
from symbayes.terms.expressions import ZERO, Probability, measures
from symbayes.terms.givens import Independent, Member, Partition, Prove, Relation, Statement, terms_in
from symbayes.terms.premises import premises_of
from symbayes.terms.trials import DATA

Missing: TypeAlias = Independent | Partition | Expr

_MOST_TRIES = 12
_MOST_CONDITIONS = 100
_SECONDS_A_TRY = 1
_LEAST_LETTERS_IN_A_WORD = 4


def strangers(inference: Inference, question: Statement) -> dict[Named, Named | None]:
    """The events that only the question mentions, each with the nearest name in the givens if one is near.

    A theorem may well bring in events of its own, so there only a near miss counts.
    """
    theory = inference.theory
    known = dict.fromkeys(names_in(*theory.premises, *theory.experiment.observations))
    own = {DATA, *conjuncts(theory.experiment.held)}
    by_spelling = {name.name.lower(): name for name in known}
    found: dict[Named, Named | None] = {}
    for name in (name for name in names_in(question) if known and name not in known and name not in own):
        close = get_close_matches(name.name.lower(), by_spelling, 1)
        if close or not isinstance(question, Prove):
            found[name] = by_spelling[close[0]] if close else None
    return found


def likely_typos(inference: Inference, question: Statement) -> Iterator[Phrase]:
    premises = inference.theory.premises
    for stranger, near in strangers(inference, question).items():
        guess: Phrase = () if near is None else (" Did you mean ", near, "?")
        yield ("No given mentions ", stranger, ", so it is probably a typo.", *guess)
    if not isinstance(question, Prove) and not inference.theory.has_trials:
        stated = {symbol for given in premises for side in terms_in(given) for symbol in side.free_symbols}
        for symbol in sorted({symbol for side in terms_in(question) for symbol in side.free_symbols} - stated, key=str):
            yield ("No given mentions ", symbol, ", so it is probably a typo.")
    yield from _misspelled(Counter(names_in(*premises)))


def _misspelled(uses: Counter[Named]) -> Iterator[Phrase]:
    """A word that the givens use once, and that has the same letters as one that they use more often."""
    usual: dict[str, Named] = {}
    for name, times in uses.most_common():
        if name.name.isalpha() and len(name.name) >= _LEAST_LETTERS_IN_A_WORD:
            twin = usual.setdefault("".join(sorted(name.name.lower())), name)
            if times == 1 and uses[twin] > 1:
                yield ("Only one given mentions ", name, ". Did you mean ", twin, "?")


def why_undefined(inference: Inference, term: Expr) -> Iterator[Phrase]:
    zeros = (divisor for divisor in divisors(term) if inference.result(divisor).value == 0)
    for zero in islice(zeros, 1):
        yield ("It divides by ", zero, ", and the givens make ", Relation(zero, "=", ZERO), ".")


def what_would_settle(inference: Inference, term: Expr) -> Iterator[Phrase]:
    """One further given that leaves the term one value, if a usual one does."""

    def settles(given: Statement) -> bool:
        with suppress(TooLargeError):
            more = Inference(premises_of([*inference.theory.premises, given]), _SECONDS_A_TRY)
            return more.is_consistent() and more.has_one_value(term)
        return False

    def as_given(probability: Expr) -> Statement | None:
        found = inference.result(probability)
        if found.low is None or found.high is None:
            return None
        return Relation(probability, "=", as_term((4 * found.low + 3 * found.high) / 7))

    key = inference.theory.algebra.unknown
    asked = key(term) if type(term) is Probability else None
    others = (each for each in _candidates(inference, term) if isinstance(each, Statement) or key(each) != asked)
    for candidate in islice(dict.fromkeys(others), _MOST_TRIES):
        given = candidate if isinstance(candidate, Statement) else as_given(candidate)
        if given and settles(given):
            yield ("To settle it, state ", *_in_words(candidate), ".")
            return
    yield ("No one further probability or independence of the usual kinds settles it: more than one is missing.",)


def _in_words(missing: Missing) -> Phrase:
    if isinstance(missing, Partition):
        return ("that ", *joined([(each,) for each in missing.events], ", "), " form a partition, if they do")
    if isinstance(missing, Independent):
        members = joined([(each,) for each in missing.members], ", ")
        conditions = joined([(" given ", each) for each in missing.conditions], " and")
        return ("that ", *members, " are independent", *conditions, ", if they are")
    return (missing,)


def _candidates(inference: Inference, term: Expr) -> Iterator[Missing]:
    """What an author is apt to leave out, the likeliest first."""
    logic, tables, asked = inference.theory.logic, inference.tables, measures(term)
    regions = (logic.region(measure.event & measure.given) for measure in asked)
    involved = sorted({level for region in regions for level in shapes.levels(logic.diagram, region)})
    yield from _unstated_partition(inference)
    if tables and len(involved) < _MOST_TRIES:
        yield from _empty_cells(logic, tables)
    if tables:
        yield from _independent_effects(inference, tables, involved)
    for measure in asked:
        if measure.given != SURE:
            yield Probability(measure.given, measure.event)
        elif len(parts := conjuncts(measure.event)) == 2:
            yield Probability(parts[1], parts[0])
    if len(involved) > 1:
        yield Probability(all_of(*(logic.choices[level].cases[0] for level in involved)))
        yield Independent(_members(logic, involved))
    for choice in logic.choices:
        yield from map(Probability, choice.cases[:1] if len(choice.cases) == 2 else choice.cases[:_MOST_TRIES])


def _unstated_partition(inference: Inference) -> Iterator[Partition]:
    """Events that the givens condition on, and whose stated priors add up to 1 or leave just one open."""
    theory = inference.theory
    causes = tuple(each.event for each in theory.granted.values() if type(each) is Probability)
    if 1 < len(causes) <= _MOST_TRIES and all(isinstance(cause, Named) for cause in causes):
        priors = [prior for cause in causes if (prior := inference.exact_value(Probability(cause))) is not None]
        may_add_up = len(priors) == len(causes) - 1 or (len(priors) == len(causes) and sum(priors) == 1)
        if may_add_up and not theory.logic.splits(SURE, causes):
            yield Partition(causes)


def _empty_cells(logic: Logic, tables: Tables) -> Iterator[Expr]:
    for level in tables.downstream:
        for context in islice(tables.contexts(level), _MOST_TRIES):
            row, condition = tables.row(level, context), shapes.world_event(logic, context)
            gaps = (case for case in range(row.size) if row.chance(case) is None)
            yield from (Probability(logic.choices[level].cases[case], condition) for case in islice(gaps, 1))


def _independent_effects(inference: Inference, tables: Tables, involved: list[int]) -> Iterator[Independent]:
    """That effects of the same causes are independent given those."""
    logic = inference.theory.logic
    effects = [level for level in involved if tables.parents.get(level)]
    if len(effects) > 1 and len({tables.parents[level] for level in effects}) == 1:
        conditions = (shapes.world_event(logic, each) for each in islice(tables.contexts(effects[0]), _MOST_CONDITIONS))
        declared = {logic.region(schema.condition) for schema in inference.theory.independences}
        yield Independent(_members(logic, effects), tuple(c for c in conditions if logic.region(c) not in declared))


def _members(logic: Logic, levels: list[int]) -> tuple[Member, ...]:
    """The event or the variable that is decided at each level."""
    firsts = (logic.choices[level].cases[0] for level in levels)
    return tuple(case.left if isinstance(case, Comparison) else case for case in firsts)
