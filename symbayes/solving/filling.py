"""Putting numbers in the place of a template's varied symbols, in its statements and in its prose."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from sympy import Expr, Symbol

from symbayes.reading.sizes import UNKNOWN, Size, size_of, size_of_value
from symbayes.reading.templates import filled
from symbayes.reading.trials import with_whole_counts
from symbayes.terms.errors import InputError
from symbayes.terms.expressions import Measure, Number, Operation, rebuilt
from symbayes.terms.printing import Printer
from symbayes.terms.style import Style
from symbayes.terms.trials import Observe

Thing = TypeVar("Thing")

_PROSE = ("title", "text", "description")


class Filling:
    """It goes by the fields of dataclasses, and so needs no word about any one kind of statement."""

    def __init__(self, values: Mapping[Symbol, Expr], style: Style) -> None:
        self.values, self.printer = values, Printer(style)
        self.used: set[Symbol] = set()
        """The symbols that it has met so far."""

    def of(self, thing: Thing) -> Thing:
        """Raises InputError where a value leads to a division by zero, or to a number that is over the limit."""
        result: Thing = self._anything(thing)
        return result

    def _anything(self, old: Any) -> Any:
        if isinstance(old, Expr):
            new = rebuilt(old, self._leaf)
            _size(new)
            return new
        if isinstance(old, tuple):
            return tuple(map(self._anything, old))
        if not is_dataclass(old) or isinstance(old, type):
            return old
        try:
            new = replace(
                old, **{part.name: self._field(part.name, getattr(old, part.name)) for part in fields(old) if part.init}
            )
            return with_whole_counts(new) if isinstance(new, Observe) else new
        except InputError as error:
            error.line = error.line or getattr(old, "line", None)
            raise

    def _field(self, name: str, old: Any) -> Any:
        return filled(old, self._slot) if name in _PROSE and isinstance(old, str) else self._anything(old)

    def _leaf(self, term: Expr) -> Expr | None:
        if isinstance(term, Measure):
            return type(term)(*self._anything(term.__getnewargs__()))
        if term in self.values:
            self.used.add(term)
        return self.values.get(term)

    def _slot(self, name: str) -> str | None:
        value = self._leaf(Symbol(name))
        return None if value is None else self.printer.show(value)


def _size(term: Expr) -> Size:
    """The check that reading makes on constants, now that there are more of them."""
    if isinstance(term, Operation):
        return size_of(term, [_size(part) for part in term.args])
    return size_of_value(term.value) if isinstance(term, Number) else UNKNOWN
