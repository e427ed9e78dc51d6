"""Worked probability solutions in exact numbers, with every line checked before it is printed."""

from lazy_loader import attach_stub

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext symbayes` calls, to add the `%%bayes` cell magic."""
    from symbayes.cli.magic import register

    register(shell)
