"""Upcard, a blackjack workbench.

The names in `__all__` are the public interface. Modules below this one are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from upcard.errors import UpcardError
from upcard.game.rules import Rules
from upcard.strategy.chart import Chart

if TYPE_CHECKING:
    from upcard.simulator.tournament.runner import tournament
    from upcard.solver.solution import solve

__all__ = ["Chart", "Rules", "UpcardError", "solve", "tournament"]

# These need numba, which is slow to import, so they load on first use.
_LAZY = {"solve": "upcard.solver.solution", "tournament": "upcard.simulator.tournament.runner"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
