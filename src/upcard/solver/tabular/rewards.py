"""What each hand gains by standing, busting or doubling, times the chance of its cards."""

import numpy as np

from upcard.game.cards import RANKS, natural_partner
from upcard.game.options import HoleCard
from upcard.game.rules import Rules
from upcard.jit import record
from upcard.solver.dealer import dealer_tree
from upcard.solver.hands import hand_graph
from upcard.solver.kernel import layout
from upcard.solver.kernel.sweep import solve_column
from upcard.solver.splits import split_terms
from upcard.solver.tabular.graph import Floats
from upcard.solver.tabular.observation import Move


def hand_rewards(rules: Rules, upcard: int, shoe: Floats) -> Floats:
    """By move and hand, from a `shoe` without the upcard. A hit has only what it loses by busting.

    As in the kernel, the one bet that a natural takes under PEEK and OBO is left out.
    """
    hands = hand_graph().hands
    partner = natural_partner(upcard) if rules.has_naturals else None
    natural_takes = rules.hole_card is HoleCard.NONE
    chances = _chances(shoe)
    stand = chances * _stand_values(rules, upcard, shoe, partner, natural_takes)

    left = np.maximum(shoe - hands["counts"], 0)
    cards = np.maximum(shoe.sum() - hands["size"], 2)[:, None]
    lost = np.ones_like(left)
    if partner and not natural_takes:
        lost -= (left[:, [partner - 1]] - np.equal(RANKS, partner)) / (cards - 1)
    busts = hands["next"] == layout.BUST
    bust = -chances * (busts * lost * left / cards).sum(axis=1)

    rewards = np.zeros((len(Move), len(hands)))
    rewards[Move.STAND], rewards[Move.HIT] = stand, bust
    rewards[Move.DOUBLE] = 2 * (bust + (~busts * stand[hands["next"]]).sum(axis=1))
    return rewards


class SplitRewards:
    """The same for the hands that a pair is split into, times the chance of the pair."""

    def __init__(self, rules: Rules, upcard: int, shoe: Floats, pair: int) -> None:
        needed = split_terms(rules.most_hands(pair)).any(axis=1).sum()
        self._by_cards_gone = []
        shoe, chance = shoe.copy(), 1.0
        for _ in range(min(needed, int(shoe[pair - 1]) - 1)):
            chance *= shoe[pair - 1] / shoe.sum()
            shoe[pair - 1] -= 1
            self._by_cards_gone.append(chance * hand_rewards(rules, upcard, shoe))

    def summed(self, most_hands: int, *, paired: bool) -> Floats:
        """Over all the hands of a split whose second card is, or is not, of the pair's rank."""
        terms = split_terms(most_hands)[: len(self._by_cards_gone)]
        weights = terms[:, 0] + paired * terms[:, 1]
        return np.tensordot(weights, self._by_cards_gone, axes=1)


def _chances(shoe: Floats) -> Floats:
    """The chance of drawing each hand's cards in one given order."""
    hands = hand_graph().hands
    drawn = np.arange(hands["size"].max())
    ways = np.ones((len(RANKS), len(drawn) + 1))
    ways[:, 1:] = np.maximum(shoe[:, None] - drawn, 0).cumprod(axis=1)
    all_ways = np.append(1, np.maximum(shoe.sum() - drawn, 1).cumprod())
    chances: Floats = ways[range(len(RANKS)), hands["counts"]].prod(axis=1)
    chances /= all_ways[hands["size"]]
    return chances


def _stand_values(
    rules: Rules, upcard: int, shoe: Floats, partner: int | None, natural_takes: bool
) -> Floats:
    column = np.zeros(1, layout.COLUMN)
    column["shoe"], column["partner"] = shoe, (partner or 0) - 1
    column["natural_takes"] = natural_takes
    solve_column(hand_graph().hands, dealer_tree(rules, upcard), column, record(layout.SCRATCH))
    return column["values"][0, :, layout.STAND]
