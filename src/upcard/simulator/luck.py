"""Estimates of a round's result at every point in it, which is what luck is measured against.

They are the chart's values with an endless shoe. A card's luck is its estimate less the mean
over the unseen cards, so luck averages 0 however poor the estimates are: they only set how much
noise goes. They are summed in a fixed order, so that a seed gives one answer on every processor.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.actions import actions_after_peek
from upcard.game.cards import DECK, RANKS, count_ranks
from upcard.game.rules import Rules
from upcard.simulator.kernel.layout import (
    DEALER_ENDS,
    DEALER_NATURAL,
    DOUBLE,
    EARLY,
    ENDS,
    HIT,
    SPLIT,
)
from upcard.simulator.states import MOVES, player_states

Floats = NDArray[np.float64]
_DECK = np.array(count_ranks(DECK)) / len(DECK)
_LONGEST_HAND = 12
CARDS_PER_HAND = 2.7


class _Values(NamedTuple):
    dealer: Floats
    """By the player's finished hand and the dealer's state."""
    player: Floats
    """By upcard and state, given no natural if the dealer has peeked."""
    moves: Floats
    """By upcard, state and move."""
    swing: Floats
    """By upcard and state: what a natural at the peek changes."""
    second: Floats
    """By first card, upcard and second card."""


def _mean(values: Floats, chances: Floats) -> Floats:
    return np.asarray(sum(values[..., rank] * chances[..., rank] for rank in range(len(RANKS))))


def _values(table: Any, rules: Rules, chances: Floats) -> _Values:
    ranks, states = len(RANKS), player_states(rules).states
    dealer_next = table["dealer_next"][:, :ranks]
    dealer = table["pays"][table["payment"]]
    for _ in range(_LONGEST_HAND):
        dealer[:, DEALER_ENDS:] = _mean(dealer[:, dealer_next[DEALER_ENDS:]], chances)

    is_natural = _naturals(table) * table["peeks"][:, None]
    natural = _mean(is_natural, chances)
    hole = chances * (1 - is_natural) / (1 - natural[:, None])
    player = np.zeros((ranks, len(states)))
    player[:, :ENDS] = _mean(dealer[:, dealer_next[table["dealer_start"][:ranks]]], hole).T

    chart = table["chart"][:, : len(states)]
    after = table["next"][: len(states), :, :ranks]
    pairs = [state.hand.cards[0].rank - 1 for state in states]
    full = [int(table["most_hands"][pair] <= 2) for pair in pairs]
    for _ in range(_LONGEST_HAND):
        split = 2 * _mean(player[:, table["after_split"]], chances)[:, full, pairs, None]
        moves = np.concatenate([_mean(player[:, after], chances), split], axis=2)
        player = np.take_along_axis(moves, chart[..., None] % EARLY, axis=2)[..., 0]

    numbers = np.arange(len(states))
    swing = dealer[np.where(numbers < ENDS, numbers, 0), DEALER_NATURAL] - player
    dealt = player + natural[:, None] * swing
    dealt = np.where(chart >= EARLY, dealt[:, table["surrendered"], None], dealt)
    second = dealt[:, table["start"][:ranks, :ranks]].swapaxes(0, 1)
    return _Values(dealer, player, moves, swing, second)


def _naturals(table: Any) -> Floats:
    """By upcard and second card: 1 where they make a natural."""
    return np.array(table["partner"][:, None] == np.arange(len(RANKS)), float)


def _round_value(table: Any, rules: Rules, chances: Floats) -> float:
    second = _values(table, rules, chances).second
    return float(_mean(_mean(_mean(second, chances), chances), chances))


def fill_estimates(table: Any, rules: Rules) -> None:
    ranks, values = len(RANKS), _values(table, rules, _DECK)
    states = values.player.shape[1]
    table["q_second"] = values.second
    table["q_upcard"] = _mean(values.second, _DECK)
    table["q_first"] = _mean(table["q_upcard"], _DECK)
    table["q_natural"] = _naturals(table)
    table["natural_swing"][:, :states] = values.swing
    table["q_draw"][:, :states] = values.player[:, table["next"][:states, [HIT, DOUBLE], :ranks]]
    table["q_split"] = values.player[:, table["after_split"]]
    table["q_dealer"] = values.dealer[:, table["dealer_next"][:, :ranks]]
    table["one_in"][1:] = 1 / np.arange(1, len(table["one_in"]))
    _fill_shoe_luck(table, rules)


def _fill_shoe_luck(table: Any, rules: Rules) -> None:
    """A card also changes every later round of its shoe, by being gone.

    `richness` is what a rank's share of the shoe does to a round; it averages 0 over a deck.
    `lasting` sums, over the rounds still to come, the share of the shoe that one card is.
    """
    step, unit = 1e-3, 1e-6
    tilted = (1 - step) * _DECK + step * np.eye(len(RANKS))
    slopes = [round(_round_value(table, rules, chances) / step / unit) for chances in tilted]
    # In whole numbers, the average is exactly 0.
    richness = len(DECK) * np.array(slopes) - np.dot(slopes, count_ranks(DECK))
    table["richness"] = richness[table["rank"]]
    hands_per_card = (table["seats"] - table["first_spot"]) / (
        CARDS_PER_HAND * (table["seats"] + 1)
    )
    shares = hands_per_card / (rules.shoe_size - np.arange(1, rules.cut))
    table["lasting"][: len(shares)] = -np.cumsum(shares[::-1])[::-1] * unit / len(DECK)


def move_values(table: Any, rules: Rules) -> Floats:
    """Roughly what each move is worth, by upcard, state and move."""
    return _values(table, rules, _DECK).moves


def fill_mistakes(table: Any, rules: Rules) -> None:
    """For each move, the best of the other legal ones."""
    moves = move_values(table, rules)
    for number, (hand, hands) in enumerate(player_states(rules).states[ENDS:], ENDS):
        for upcard in RANKS:
            legal = map(MOVES.index, actions_after_peek(hand, upcard, rules, hands))
            best, second, *_ = sorted(legal, key=moves[upcard - 1, number].item, reverse=True)
            others = [second if move == best else best for move in range(SPLIT + 1)]
            table["mistake"][upcard - 1, number] = others
