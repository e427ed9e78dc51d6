"""The rule book, for derivations by hand."""

from symbayes.solving.rulebook import *  # noqa: F403
