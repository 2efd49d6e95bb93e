"""What taking one card out of the shoe does to the player's EV."""

from collections.abc import Iterable

from upcard.errors import CardError
from upcard.game.cards import RANKS, card_of, rank_name
from upcard.game.composition import checked_shoe, without
from upcard.game.rules import Rules
from upcard.solver.solution import solve
from upcard.strategy.chart import Chart


def effects_of_removal(
    rules: Rules, shoe: Iterable[int] | None = None, *, chart: Chart | None = None
) -> tuple[float, ...]:
    """From ace to ten, the change in a round's EV when one card of that rank is removed.

    Play is the best for the shoe that is left, or the `chart`'s. A rank that the shoe lacks has
    no card to remove, so its effect is 0.
    """
    counts = checked_shoe(rules, shoe)
    before = solve(rules, counts, chart=chart).ev

    def effect(rank: int) -> float:
        try:
            return solve(rules, without(counts, [card_of(rank)]), chart=chart).ev - before
        except CardError as error:
            raise CardError(f"with one {rank_name(rank)} removed, {error}") from error

    return tuple(effect(rank) if counts[rank - 1] else 0.0 for rank in RANKS)
