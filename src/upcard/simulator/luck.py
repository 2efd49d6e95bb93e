"""Estimates of a round's result at every point in it, which is what luck is measured against.

They are the chart's values with endless shoes. A card's luck is its estimate less the mean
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
    TILTS,
)
from upcard.simulator.states import MOVES, player_states

Floats = NDArray[np.float64]
_DECK = np.array(count_ranks(DECK)) / len(DECK)
_LONGEST_HAND = 8
"""Longer ones are too rare to matter to an estimate."""
_CARDS_A_HAND = 2.7
_RICHNESS_UNIT = 1e-8
_TILT_STEP = 0.9


class _Values(NamedTuple):
    dealer: Floats
    """By the player's finished hand and the dealer's state."""
    player: Floats
    """By upcard and state, given no natural if the dealer has peeked."""
    after: NDArray[np.uint8]
    """By state, move and card: the state that follows."""
    hands: NDArray[np.int64]
    """By move: how many such hands it makes."""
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

    chart, numbers = table["chart"][:, : len(states)], np.arange(len(states))
    after, upcards = table["next"][: len(states), :, :ranks], np.arange(ranks)[:, None, None]
    pairs = [state.hand.cards[0].rank - 1 for state in states]
    split = table["after_split"][(table["most_hands"][pairs] <= 2).astype(int), pairs]
    after = np.concatenate([after, split[:, None]], axis=1)
    hands = np.where(np.arange(SPLIT + 1) == SPLIT, 2, 1)
    played = chart % EARLY
    following = after[numbers, played]
    for _ in range(_LONGEST_HAND):
        player = hands[played] * _mean(player[upcards, following], chances)

    swing = dealer[np.where(numbers < ENDS, numbers, 0), DEALER_NATURAL] - player
    dealt = player + natural[:, None] * swing
    dealt = np.where(chart >= EARLY, dealt[:, table["surrendered"], None], dealt)
    second = dealt[:, table["start"][:ranks, :ranks]].swapaxes(0, 1)
    return _Values(dealer, player, after, hands, swing, second)


def _naturals(table: Any) -> Floats:
    """By upcard and second card: 1 where they make a natural."""
    return np.array(table["partner"][:, None] == np.arange(len(RANKS)), float)


def _round_value(table: Any, rules: Rules, chances: Floats) -> float:
    second = _values(table, rules, chances).second
    return float(_mean(_mean(_mean(second, chances), chances), chances))


def fill_estimates(table: Any, rules: Rules) -> None:
    """For shoes that are tilted, from poor to rich, in the way that most changes a round's EV."""
    richness = _richness(table, rules)
    _fill_shoe_luck(table, rules, richness)
    spread = float(_mean(richness * richness, _DECK)) ** 0.5 or 1
    # How far the mean richness of the unseen cards strays, in SDs of one card's, late in a shoe.
    strays = (1 / max(rules.shoe_size - 0.7 * rules.cut, 1) - 1 / rules.shoe_size) ** 0.5
    step = _TILT_STEP * strays
    table["tilt"] = richness / (spread * step)
    for tilt in range(TILTS):
        chances = _DECK * np.maximum(1 + (tilt - TILTS // 2) * step * richness / spread, 0.1)
        _fill_tilt(table, rules, tilt, chances / _mean(chances, np.ones(len(RANKS))))
    table["q_natural"] = _naturals(table)
    table["one_in"][1:] = 1 / np.arange(1, len(table["one_in"]))


def _fill_tilt(table: Any, rules: Rules, tilt: int, chances: Floats) -> None:
    ranks, values = len(RANKS), _values(table, rules, chances)
    states, player = values.player.shape[1], values.player
    table["q_second"][tilt] = values.second
    table["q_upcard"][tilt] = upcard = _mean(values.second, chances)
    table["q_first"][tilt] = _mean(upcard, chances)
    table["natural_swing"][tilt, :, :states] = values.swing
    table["q_draw"][tilt, :, :states] = player[:, table["next"][:states, [HIT, DOUBLE], :ranks]]
    table["q_split"][tilt] = player[:, table["after_split"]]
    table["q_dealer"][tilt] = values.dealer[:, table["dealer_next"][:, :ranks]]


def _richness(table: Any, rules: Rules) -> Floats:
    """What each rank's share of the shoe does to a round, in whole `_RICHNESS_UNIT`s.

    In whole numbers, it averages exactly 0 over a deck.
    """
    step = 1e-3
    shifted = (1 - step) * _DECK + step * np.eye(len(RANKS))
    values = np.array([_round_value(table, rules, chances) for chances in shifted])
    slopes = np.round(values / (step * _RICHNESS_UNIT * len(DECK)))
    return np.asarray(len(DECK) * slopes - _mean(slopes, np.array(count_ranks(DECK))))


def _fill_shoe_luck(table: Any, rules: Rules, richness: Floats) -> None:
    """A card also changes every later round of its shoe, by being gone.

    `lasting` sums, over the rounds still to come, the share of the shoe that one card is.
    """
    table["richness"] = richness[table["rank"]]
    spots, cards_a_round = (
        table["seats"] - table["first_spot"],
        _CARDS_A_HAND * (table["seats"] + 1),
    )
    shares = spots / cards_a_round / (rules.shoe_size - np.arange(1, rules.cut))
    table["lasting"][: len(shares)] = -np.cumsum(shares[::-1])[::-1] * _RICHNESS_UNIT


def move_values(table: Any, rules: Rules) -> Floats:
    """Roughly what each move is worth, by upcard, state and move."""
    values = _values(table, rules, _DECK)
    return values.hands * _mean(values.player[:, values.after], _DECK)


def fill_mistakes(table: Any, rules: Rules) -> None:
    """For each move, the best of the other legal ones."""
    moves = move_values(table, rules)
    for number, (hand, hands) in enumerate(player_states(rules).states[ENDS:], ENDS):
        for upcard in RANKS:
            legal = map(MOVES.index, actions_after_peek(hand, upcard, rules, hands))
            best, second, *_ = sorted(legal, key=moves[upcard - 1, number].item, reverse=True)
            others = [second if move == best else best for move in range(SPLIT + 1)]
            table["mistake"][upcard - 1, number] = others
