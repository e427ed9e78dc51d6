"""The letters that a student brings in for unknowns, as in P(A) = x."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from sympy import Dummy, Expr, Symbol

from symbayes.proofs.solution import Step
from symbayes.solving.filling import Filling
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import measures, rebuilt
from symbayes.terms.givens import Relation, Statement, terms_in
from symbayes.terms.style import Style


class Letters:
    def __init__(self, problem: Sequence[Statement]) -> None:
        # Each of the problem's own symbols stands for itself.
        symbols = (symbol for statement in problem for term in terms_in(statement) for symbol in term.free_symbols)
        self._meanings: dict[Expr, Expr] = {symbol: symbol for symbol in symbols}

    def define(self, line: Relation) -> bool:
        """Takes the line as the meaning of a new letter, if it is a lone letter and something about probabilities."""
        for letter, term in (terms_in(line), terms_in(line.mirrored)) if line.sign == "=" else ():
            if letter.is_Symbol and letter not in self._meanings and measures(term):
                self._meanings[letter] = self.meant(term)
                return True
        return False

    def meant(self, term: Expr) -> Expr:
        for letter in sorted(term.free_symbols - self._meanings.keys(), key=str):
            raise InputError(f"{letter} has no meaning yet; to name an unknown, write a line such as P(A) = {letter}")
        return rebuilt(term, self._meanings.get)

    def spelt(self, route: Sequence[Step]) -> list[Step]:
        """The planner's unknowns go by the student's letters for them, or else by letters that are still free."""
        names: dict[Expr, Expr] = {}
        for line in (step.outcome for step in route):
            for unknown in sorted(line.gap.atoms(Dummy) - names.keys(), key=str):
                theirs = (letter for letter, meaning in self._meanings.items() if meaning.doit() == line.left.doit())
                fresh = map(Symbol, chain([unknown.name, "y", "z"], (f"x{number}" for number in count(1))))
                free = (letter for letter in fresh if letter not in self._meanings and letter not in names.values())
                names[unknown] = next(chain(theirs if line.right == unknown else (), free))
        filling = Filling(names, Style())
        return [replace(step, statement=filling.of(step.statement)) for step in route] if names else list(route)
