"""How a finished hand fares against the dealer's, and what that pays."""

from enum import StrEnum
from fractions import Fraction

from upcard.game.hand import Hand
from upcard.game.options import HoleCard
from upcard.game.rules import Rules

INSURANCE_PAYS = 2


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"
    EVEN_MONEY = "even money"
    RETURNED = "returned"
    """A split hand's bet, given back because the dealer's natural takes the original bet only."""


def is_natural(hand: Hand, rules: Rules) -> bool:
    return hand.total == 21 and hand.is_starting and rules.has_naturals


def is_live(hand: Hand, rules: Rules) -> bool:
    """Whether the hand still waits for the dealer's total."""
    return not (hand.is_bust or hand.surrendered or is_natural(hand, rules))


def natural_matters(hand: Hand, rules: Rules) -> bool:
    """Whether a dealer's natural would change the payment of a hand that is not live."""
    if hand.surrendered:
        return not rules.surrender_is_early
    return is_natural(hand, rules) or rules.hole_card is HoleCard.ORIGINAL_BET_ONLY


def settle(
    hand: Hand, dealer: Hand, rules: Rules, *, original: bool = True
) -> tuple[Outcome, Fraction | int]:
    """The hand's outcome, and its net result in bets. A seat's first hand is its `original`."""
    dealer_natural = is_natural(dealer, rules)
    if hand.surrendered and (rules.surrender_is_early or not dealer_natural):
        return Outcome.SURRENDER, Fraction(-1, 2)
    if rules.natural_pays and is_natural(hand, rules):
        return (Outcome.PUSH, 0) if dealer_natural else (Outcome.NATURAL, rules.natural_pays)
    if dealer_natural and rules.hole_card is not HoleCard.NONE:
        return (Outcome.LOSS, -1) if original else (Outcome.RETURNED, 0)
    if hand.is_bust:
        return Outcome.BUST, -hand.stake
    if dealer_natural or hand.total < dealer.total <= 21:
        return Outcome.LOSS, -hand.stake
    return (Outcome.PUSH, 0) if hand.total == dealer.total else (Outcome.WIN, hand.stake)
