"""Terms: SymPy expressions that stay exactly as they were built.

SymPy's own nodes reduce 3/12 and reorder sums, so a printed step would not be the step that was checked.
A term is a tree of the nodes below, with SymPy symbols among its leaves. `doit` leads back to ordinary SymPy.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import sympy
from gmpy2 import mpq
from sympy import Expr, Symbol
from sympy.core.function import AppliedUndef

from symbayes.terms.errors import InputError, NoTruthValueError
from symbayes.terms.events import SURE, Event
from symbayes.terms.limits import MOST_TRIALS

FUNCTIONS: dict[str, Callable[..., Expr]] = {
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "log": sympy.log,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "binomial": sympy.binomial,
}


def _at_least(left: Expr, right: Expr) -> Expr:
    """[left ≥ right]: 1 if so, and otherwise 0. With a symbol in it, SymPy would think for long and not know."""
    gap = left - right
    return sympy.Heaviside(gap, 1, evaluate=not gap.free_symbols)


SPECIAL_FUNCTIONS: dict[str, Callable[..., Expr]] = {
    "factorial": sympy.factorial,
    "Gamma": sympy.gamma,
    "Beta": lambda a, b: sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b),
    "erf": sympy.erf,
    "at_least": _at_least,
    "integral": lambda body, symbol, low, high: sympy.Integral(body, (symbol, low, high)),
}


def _term(value: object) -> Expr:
    if isinstance(value, Term):
        return value
    from symbayes.terms.conversion import as_term

    return as_term(value)


def _is_bare(value: object, number: int) -> bool:
    """`sum`, `math.prod` and SymPy's own loops start from a 0 or a 1 that nobody wrote."""
    return isinstance(value, int | sympy.Integer) and not isinstance(value, bool) and value == number


class Term(Expr):
    """The base of our nodes. Its operators build larger terms and work nothing out."""

    __slots__ = ()
    _op_priority = 100.0  # above SymPy's own, so that `p * P(A)` comes to us too
    is_commutative = True
    is_real = True

    def __new__(cls, *parts: object) -> Any:
        return Expr.__new__(cls, *[part if isinstance(part, Term) else _term(part) for part in parts])

    def __add__(self, other: object) -> Expr:
        return Plus(*summands(self), other)

    def __radd__(self, other: object) -> Expr:
        return self if _is_bare(other, 0) else Plus(other, self)

    def __sub__(self, other: object) -> Expr:
        return Plus(*summands(self), Minus(other))

    def __rsub__(self, other: object) -> Expr:
        return Plus(other, Minus(self))

    def __mul__(self, other: object) -> Expr:
        return Times(*factors(self), other)

    def __rmul__(self, other: object) -> Expr:
        return self if _is_bare(other, 1) else Times(other, self)

    def __truediv__(self, other: object) -> Expr:
        return Over(self, other)

    def __rtruediv__(self, other: object) -> Expr:
        return Over(other, self)

    def __pow__(self, other: object) -> Expr:
        return Power(self, other)

    def __rpow__(self, other: object) -> Expr:
        return Power(other, self)

    def __neg__(self) -> Expr:
        return Minus(self)

    def __abs__(self) -> Expr:
        return Call("abs", self)

    def __lt__(self, other: object) -> Any:
        return sympy.Lt(self, _term(other), evaluate=False)

    def __le__(self, other: object) -> Any:
        return sympy.Le(self, _term(other), evaluate=False)

    def __gt__(self, other: object) -> Any:
        return sympy.Gt(self, _term(other), evaluate=False)

    def __ge__(self, other: object) -> Any:
        return sympy.Ge(self, _term(other), evaluate=False)

    def __bool__(self) -> bool:
        if sys._getframe(1).f_globals["__name__"].startswith("sympy."):
            return True  # SymPy writes `if expression:` for "is there one", in `lambdify` and `factor` for instance
        raise NoTruthValueError(f"{self} is a quantity, and is neither true nor false")

    def __eq__(self, other: Any) -> bool:
        return self is other or (type(self) is type(other) and self._hashable_content() == other._hashable_content())

    __hash__ = Expr.__hash__

    def __float__(self) -> float:
        return float(self.doit())

    def doit(self, **hints: object) -> Expr:
        """The same quantity in ordinary SymPy, with each probability as a symbol."""
        return self._evaluated(*(part.doit() for part in self.args))

    def _evaluated(self, *parts: Expr) -> Expr:
        raise NotImplementedError

    # What follows hands SymPy's algorithms the ordinary form, since they don't know our nodes.

    def as_numer_denom(self) -> Any:
        top, bottom = self.doit().as_numer_denom()
        # Over a known denominator, a zero would make `Eq(P(A, B), P(B, A))` collapse to True.
        return top, sympy.Dummy() if top == 0 else bottom

    def _eval_simplify(self, **options: object) -> Expr:
        return sympy.simplify(self.doit(), **options)

    def _eval_derivative(self, symbol: Expr) -> Expr:
        return self.doit().diff(symbol.doit())

    def _eval_evalf(self, precision: int) -> Any:
        return self.doit()._eval_evalf(precision)

    def _eval_expand_basic(self, **hints: object) -> Expr:
        return self.doit().expand()

    def _eval_rewrite(self, rule: object, parts: object, **hints: object) -> Expr:
        return self.doit().rewrite(rule, **hints)  # `solveset` starts with this

    def extract_multiplicatively(self, factor: Expr) -> Any:
        return self.doit().extract_multiplicatively(factor)  # `log` looks for a factor of i

    def _sympyrepr(self, printer: Any) -> str:
        parts = (repr(part) if isinstance(part, str) else printer._print(part) for part in self.__getnewargs__())
        return f"{type(self).__name__}({', '.join(parts)})"

    def _code(self, printer: Any) -> str:
        return f"({printer._print(self.doit())})"

    _pythoncode = _numpycode = _mpmathcode = _lambdacode = _code

    def _sympystr(self, printer: object) -> str:
        from symbayes.terms.printing import text

        return text(self)

    def _latex(self, printer: object) -> str:
        from symbayes.terms.typesetting import latex

        return latex(self)

    def _pretty(self, printer: Any) -> Any:
        return printer._print(str(self))


class Operation(Term):
    """A term with terms inside it."""

    __slots__ = ()
    is_Function = True  # or `sympy.solve` would hide the node, and find no solutions


class Plus(Operation):
    """A sum. What is subtracted is a `Minus` among its parts."""

    __slots__ = ()

    def _evaluated(self, *parts: Expr) -> Expr:
        return sympy.Add(*parts)


class Minus(Operation):
    __slots__ = ()

    def _evaluated(self, *parts: Expr) -> Expr:
        return -parts[0]


class Times(Operation):
    __slots__ = ()

    def _evaluated(self, *parts: Expr) -> Expr:
        return sympy.Mul(*parts)


class Over(Operation):
    """A quotient. A fraction such as 3/12 is one too."""

    __slots__ = ()

    def _evaluated(self, *parts: Expr) -> Expr:
        return parts[0] / parts[1]


class Power(Operation):
    __slots__ = ()
    function = "^"

    def _evaluated(self, *parts: Expr) -> Expr:
        return parts[0] ** parts[1]


class Call(Operation):
    """One of `FUNCTIONS`, applied."""

    __slots__ = ("function",)
    function: str

    def __new__(cls, function: str, *parts: object) -> Any:
        call = super().__new__(cls, *parts)
        call.function = function
        return call

    @property
    def func(self) -> Callable[..., Expr]:
        return partial(type(self), self.function)

    def __getnewargs__(self) -> tuple[object, ...]:
        return (self.function, *self.args)

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.function, *self.args)

    def _evaluated(self, *parts: Expr) -> Expr:
        return FUNCTIONS[self.function](*parts)


class Special(Call):
    """A function that solutions print and problems don't write: one of `SPECIAL_FUNCTIONS`."""

    __slots__ = ()

    def _evaluated(self, *parts: Expr) -> Expr:
        if self.function in ("factorial", "Gamma", "Beta") and any(n.is_Rational and n > MOST_TRIALS for n in parts):
            raise InputError(f"this needs the factorial of a number over {MOST_TRIALS:,}, which is the limit")
        return SPECIAL_FUNCTIONS[self.function](*parts)


class Leaf(Term):
    """A term with no terms inside it."""

    __slots__ = ()
    is_Atom = True

    def __getnewargs__(self) -> tuple[object, ...]:
        return tuple(self._hashable_content())

    def matches(self, other: Expr, repl_dict: dict[Expr, Expr] | None = None, old: bool = False) -> Any:
        return dict(repl_dict or {}) if self == other else None

    def sort_key(self, order: object = None) -> Any:
        return Symbol(str(self)).sort_key()

    def compare(self, other: Expr) -> int:
        mine, theirs = (type(self).__name__, str(self)), (type(other).__name__, str(other))
        return (mine > theirs) - (mine < theirs)


class Number(Leaf):
    """A number that is not negative, with its digits as written: `0.50`, `2%`, `1e-4`, `1,000`.

    The spelling has a decimal point, and its commas group thousands.
    """

    __slots__ = ("spelling", "value")
    spelling: str
    value: mpq

    def __new__(cls, spelling: str) -> Any:
        number = Expr.__new__(cls)
        number.spelling = spelling
        digits = spelling.replace(",", "")
        number.value = mpq(digits[:-1]) / 100 if digits[-1] == "%" else mpq(digits)
        return number

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.spelling,)

    @property
    def is_whole(self) -> bool:
        """Whether it is written as a whole number, which `1.0` and `100%` are not."""
        return self.spelling.replace(",", "").isdigit()

    def _evaluated(self, *parts: Expr) -> Expr:
        return sympy.Rational(int(self.value.numerator), int(self.value.denominator))


class Constant(Leaf):
    """An exact SymPy expression that the notation has no nodes for, such as π."""

    __slots__ = ("expression",)
    expression: Expr

    def __new__(cls, expression: Expr) -> Any:
        constant = Expr.__new__(cls)
        constant.expression = expression
        return constant

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.expression,)

    def _evaluated(self, *parts: Expr) -> Expr:
        return self.expression


class Measure(Leaf, AppliedUndef):
    """A number that belongs to an event, given another. To SymPy it is an unknown, as `f(x)` is."""

    __slots__ = ("event", "given")
    event: Event
    given: Event

    def __new__(cls, event: Event, given: Event = SURE) -> Any:
        measure = Expr.__new__(cls)
        measure.event, measure.given = event, given
        measure._mhash = hash((event, given))  # SymPy's own way to it is slower, and nearly every one is looked up
        return measure

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.event, self.given)

    @property
    def details(self) -> tuple[object, ...]:
        """What else tells it from others of its kind."""
        return ()

    def about(self, event: Event, given: Event) -> Expr:
        """The same measure of other events."""
        return type(self)(event, given)

    @property
    def is_conditional(self) -> bool:
        return self.given is not SURE and self.given != SURE

    def _evaluated(self, *parts: Expr) -> Expr:
        from symbayes.terms.conversion import MeasureSymbol

        return MeasureSymbol(self)

    def _eval_subs(self, old: Expr, new: Expr) -> Expr | None:
        return self.doit()._eval_subs(old, new)

    def _xreplace(self, rule: Any) -> tuple[Expr, bool]:
        new, is_replaced = (rule[self], True) if self in rule else self.doit()._xreplace(rule)
        return (new if is_replaced else self), is_replaced


class Probability(Measure):
    __slots__ = ()


class Odds(Measure):
    """The probability of the event over that of its complement."""

    __slots__ = ()


class Count(Measure):
    """How many of `count(all)` the event holds for. It has no condition."""

    __slots__ = ()


ZERO = Number("0")
ONE = Number("1")
TOTAL = Count(SURE)


def summands(term: Expr) -> tuple[Expr, ...]:
    return tuple(term.args) if isinstance(term, Plus) else (term,)


def factors(term: Expr) -> tuple[Expr, ...]:
    return tuple(term.args) if isinstance(term, Times) else (term,)


def sum_of(*terms: Expr) -> Expr:
    """A `Plus`, unless there are too few terms for one."""
    return Plus(*terms) if len(terms) > 1 else terms[0] if terms else ZERO


def product_of(*terms: Expr) -> Expr:
    """A `Times`, unless there are too few terms for one."""
    return Times(*terms) if len(terms) > 1 else terms[0] if terms else ONE


def is_fraction(term: Expr) -> bool:
    """Whether the term is one whole number over another."""
    if type(term) is not Over:
        return False
    top, bottom = term._args
    return type(top) is Number and type(bottom) is Number and top.is_whole and bottom.is_whole


def plain_number(term: Expr) -> mpq | None:
    """The value of a number, or of one number over another that isn't 0."""
    if type(term) is Over:
        top, bottom = term._args
        return top.value / bottom.value if type(top) is type(bottom) is Number and bottom.value else None
    return term.value if type(term) is Number else None


def subterms(term: Expr) -> Iterator[Expr]:
    """The term and all that is inside it, in reading order."""
    waiting = [term]
    while waiting:
        term = waiting.pop()
        yield term
        waiting += term._args[::-1]


def measures(term: Expr) -> list[Measure]:
    if not term._args:
        return [term] if isinstance(term, Measure) else []
    if is_fraction(term):
        return []
    return [part for part in subterms(term) if isinstance(part, Measure)]


def rebuilt(term: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """The term with every outermost part replaced for which `change` returns something.

    A product that lands in a product is spliced in, and so is a sum in a sum, as one would write them.
    """
    changed = change(term)
    if changed is not None:
        return changed
    if not term.args:
        return term
    parts: list[Expr] = []
    for old in term.args:
        new = rebuilt(old, change)
        spliced = isinstance(term, Plus | Times) and type(new) is type(term) and type(old) is not type(term)
        parts.extend(new.args if spliced else [new])
    return term.func(*parts)
