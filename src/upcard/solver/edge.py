"""A game's edge, with the effects of removal and the dealer's odds where they are asked for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from upcard.errors import CardError
from upcard.game.cards import RANKS, UPCARDS, rank_name
from upcard.game.composition import Counts
from upcard.game.rules import Rules
from upcard.game.showing import column_name, columns, showings_in
from upcard.game.side_bets import SideBet, names_of
from upcard.results import plain
from upcard.solver.dealer import dealer_odds
from upcard.solver.means import weighed_means
from upcard.solver.removal import effects_of_removal
from upcard.solver.side_bets import SideOdds, side_odds, side_removal
from upcard.solver.solution import Solution, solve
from upcard.strategy.chart import Chart

Odds = dict[str, dict[str, float]]
"""By upcard, and under `EXPOSED` by total too, the chance of each way that the dealer can end."""


@dataclass(frozen=True)
class Edge(Solution):
    filled: tuple[str, ...] = ()
    """The rows that the chart lacked, which come from the best one."""
    removal: dict[str, float] | None = field(default=None, hash=False, repr=False)
    """For each rank in the shoe, what taking out one card of it does to the EV."""
    dealer: Odds | None = field(default=None, hash=False, repr=False)
    dealer_without_natural: Odds | None = field(default=None, hash=False, repr=False)
    """It lacks an upcard with which the dealer is sure of a natural."""
    side_bets: dict[str, SideOdds] | None = field(default=None, hash=False, repr=False)

    _KEYS: ClassVar = {
        "removal": ["card", "effect"],
        "dealer": ["upcard"],
        "dealer_without_natural": ["upcard"],
        "side_bets": ["side_bet"],
    }

    def to_dict(self) -> dict[str, Any]:
        asked = {name: getattr(self, name) for name in self._KEYS}
        tables = {name: plain(table) for name, table in asked.items() if table is not None}
        return super().to_dict() | {"filled": list(self.filled)} | tables


def edge(
    rules: Rules,
    shoe: Iterable[int] | None,
    chart: Chart | None,
    *,
    removal: bool = False,
    dealer: bool = False,
    side_bets: Sequence[SideBet] = (),
) -> Edge:
    solved = solve(rules, shoe, chart=chart)
    sides = [_side_odds(bet, rules, solved.shoe, removal) for bet in side_bets]
    odds, without_natural = _odds(rules, solved.shoe) if dealer else (None, None)
    return Edge(
        **vars(solved),
        filled=chart.missing_rows if chart else (),
        removal=_effects(rules, solved.shoe, chart) if removal else None,
        dealer=odds,
        dealer_without_natural=without_natural,
        side_bets=dict(zip(names_of(side_bets), sides, strict=True)) or None,
    )


def _effects(rules: Rules, shoe: Counts, chart: Chart | None) -> dict[str, float]:
    return _by_name(effects_of_removal(rules, shoe, chart=chart), shoe)


def _side_odds(bet: SideBet, rules: Rules, shoe: Counts, removal: bool) -> SideOdds:
    effects = _by_name(side_removal(bet, rules, shoe), shoe) if removal else None
    return replace(side_odds(bet, rules, shoe), removal=effects)


def _by_name(effects: Sequence[float], shoe: Counts) -> dict[str, float]:
    return {rank_name(rank): effects[rank - 1] for rank in RANKS if shoe[rank - 1]}


def _odds(rules: Rules, shoe: Counts) -> tuple[Odds, Odds]:
    odds, without_natural = {}, {}
    for upcard in (upcard for upcard in UPCARDS if shoe[upcard - 1]):
        name = rank_name(upcard)
        odds[name] = dealer_odds(rules, upcard, shoe)
        with suppress(CardError):
            without_natural[name] = dealer_odds(rules, upcard, shoe, no_natural=True)
    for column in columns(rules) if rules.exposed else ():
        if by_total := _odds_from_total(rules, shoe, column):
            odds[column_name(column)] = by_total
    return odds, without_natural


def _odds_from_total(rules: Rules, shoe: Counts, column: int) -> dict[str, float]:
    """The mean over the two cards that make it. Empty if the shoe can deal none of them."""
    return weighed_means(
        (chance, dealer_odds(rules, showing.upcard, shoe, second=showing.second))
        for showing in showings_in(column)
        if (chance := showing.chance(shoe))
    )
