"""The solver's time for one question, which all the searches that it takes have to share."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property

from symbayes.terms.errors import SymbayesError, TooLargeError


class OutOfTime(SymbayesError):
    """It says nothing about the search that it stops, so unlike a TooLargeError it is not remembered as a result."""


class Budget:
    """Inside `with`, the searches raise OutOfTime once they have together taken the seconds that are allowed.

    Most questions need no search, and then `allowance` is never called.
    """

    def __init__(self, allowance: Callable[[], float], spent: float = 0.0) -> None:
        self._allowance, self.spent = allowance, spent

    @cached_property
    def allowed(self) -> float:
        return self._allowance()

    def __enter__(self) -> Budget:
        self._token = _in_force.set(self)
        return self

    def __exit__(self, *failure: object) -> None:
        _in_force.reset(self._token)


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def searching(deadline: float) -> Iterator[float]:
    """Charges a search to the budget. Gives the time at which to raise TooLargeError: the deadline, or sooner."""
    budget = _in_force.get() or Budget(lambda: math.inf)
    if budget.spent >= budget.allowed:
        raise OutOfTime
    start = time.monotonic()
    end = min(deadline, start + budget.allowed - budget.spent)
    try:
        yield end
    except TooLargeError:
        if end < deadline and time.monotonic() >= end:
            raise OutOfTime from None
        raise
    finally:
        budget.spent += time.monotonic() - start
