"""Upcard, a blackjack workbench.

The names in `__all__`, and `upcard.gym`, are the public interface. Other modules are internal.
"""

from upcard.api import (
    audit,
    best_chart,
    bets,
    compare,
    hint,
    indices,
    plot,
    read_chart,
    risk,
    simulate,
    solve,
    tournament,
    write_plan,
)
from upcard.errors import (
    CardError,
    ClusterError,
    IllegalActionError,
    RulesError,
    StrategyError,
    UpcardError,
)
from upcard.game.actions import Action
from upcard.game.cards import Card
from upcard.game.hand import Hand
from upcard.game.round import Round
from upcard.game.rules import Rules
from upcard.game.shoe import Shoe
from upcard.game.view import Phase, View
from upcard.strategy.chart import Chart
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import read_plan

__version__ = "0.1.0"
__all__ = [
    "Action",
    "Card",
    "CardError",
    "Chart",
    "ClusterError",
    "Hand",
    "IllegalActionError",
    "Phase",
    "Plan",
    "Round",
    "Rules",
    "RulesError",
    "Shoe",
    "StrategyError",
    "UpcardError",
    "View",
    "audit",
    "best_chart",
    "bets",
    "compare",
    "hint",
    "indices",
    "plot",
    "read_chart",
    "read_plan",
    "risk",
    "simulate",
    "solve",
    "tournament",
    "write_plan",
]
