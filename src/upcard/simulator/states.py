"""The hands that a game can reach, numbered, by playing them out with the game's own rules."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from upcard.game.actions import Action, dealer_hits, legal_actions
from upcard.game.cards import RANKS, card_of
from upcard.game.hand import Hand
from upcard.game.payout import is_natural
from upcard.game.rules import Rules
from upcard.strategy.rows import row_of

MOVES = (Action.STAND, Action.HIT, Action.SURRENDER, Action.DOUBLE, Action.SPLIT)
"""In the kernel's order."""

_STOOD = [Hand.of(10, 2, total - 12) for total in range(16, 22)] + [Hand.of(10, 6, 10)]
PLAYER_ENDS = (
    *_STOOD,
    *(replace(hand, doubled=True) for hand in _STOOD),
    replace(Hand.of(10, 6), surrendered=True),
    Hand.of(1, 10),
)
"""One of each finished hand that is paid differently. Totals under 16 are paid as 16."""
DEALER_ENDS = (*_STOOD[1:], Hand.of(1, 10))


class State(NamedTuple):
    hand: Hand
    hands: int = 1
    """How many hands the seat has, as far as that matters: 1, or too many to split again."""


@dataclass(frozen=True)
class PlayerStates:
    states: list[State]
    """The finished ones come first."""
    start: list[list[int]]
    after_split: list[list[list[int]]]
    next: list[list[list[int]]]
    """By state, move (but for a split) and the card drawn."""


def _end(hand: Hand, rules: Rules) -> tuple[int, bool, bool, bool]:
    total = 16 if hand.surrendered else min(max(hand.total, 16), 22)
    return total, hand.doubled, hand.surrendered, is_natural(hand, rules)


@lru_cache(maxsize=32)
def player_states(rules: Rules) -> PlayerStates:
    states = [State(hand) for hand in PLAYER_ENDS]
    numbers: dict[Hashable, int] = {}
    for place, hand in enumerate(PLAYER_ENDS):
        numbers.setdefault(_end(hand, rules), place)

    def number(hand: Hand, hands: int = 1) -> int:
        actions = legal_actions(hand, 10, rules, hands)
        if not actions:
            return numbers[_end(hand, rules)]
        key = (row_of(hand), actions, len(hand.cards) > 2, hand.from_split, hand.is_split_ace)
        if key not in numbers:
            numbers[key] = len(states)
            states.append(State(hand, hands))
        return numbers[key]

    def after(hand: Hand) -> list[list[int]]:
        return [
            [numbers[_end(hand, rules)]] * len(RANKS),
            [number(hand.plus(card_of(rank))) for rank in RANKS],
            [numbers[_end(replace(hand, surrendered=True), rules)]] * len(RANKS),
            [number(replace(hand, doubled=True).plus(card_of(rank))) for rank in RANKS],
        ]

    start = [[number(Hand.of(first, second)) for second in RANKS] for first in RANKS]
    after_split = [
        [[number(Hand.of(pair, rank, from_split=True), hands) for rank in RANKS] for pair in RANKS]
        for hands in (1, rules.max_hands)
    ]
    moves = [[[end] * len(RANKS)] * 4 for end in range(len(PLAYER_ENDS))]
    while len(moves) < len(states):
        moves.append(after(states[len(moves)].hand))
    return PlayerStates(states, start, after_split, moves)


@dataclass(frozen=True)
class DealerStates:
    hands: list[Hand]
    """The finished ones come first."""
    start: list[int]
    next: list[list[int]]


@lru_cache(maxsize=32)
def dealer_states(rules: Rules) -> DealerStates:
    hands = list(DEALER_ENDS)
    numbers: dict[Hashable, int] = {}
    for place, hand in enumerate(DEALER_ENDS):
        numbers.setdefault(_end(hand, rules), place)

    def number(hand: Hand) -> int:
        if not dealer_hits(hand, rules):
            return numbers[_end(hand, rules)]
        key = (hand.total, hand.soft, len(hand.cards) == 1)
        if key not in numbers:
            numbers[key] = len(hands)
            hands.append(hand)
        return numbers[key]

    start = [number(Hand.of(upcard)) for upcard in RANKS]
    draws = [[end] * len(RANKS) for end in range(len(DEALER_ENDS))]
    while len(draws) < len(hands):
        hand = hands[len(draws)]
        draws.append([number(hand.plus(card_of(rank))) for rank in RANKS])
    return DealerStates(hands, start, draws)
