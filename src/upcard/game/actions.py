"""What a player may do with a hand, and what the dealer must."""

from enum import StrEnum

from upcard.game.hand import Hand
from upcard.game.options import Doubling
from upcard.game.rules import Rules


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even money"
    DECLINE = "decline"
    """Turn down insurance, or a surrender offered before the peek."""


_LOWEST_DOUBLE = {Doubling.NINE_TO_ELEVEN: 9, Doubling.TEN_OR_ELEVEN: 10}


def can_double(hand: Hand, rules: Rules) -> bool:
    if rules.doubling is Doubling.NEVER:
        return False
    if hand.is_split_ace or (hand.from_split and not rules.double_after_split):
        return False
    if rules.doubling in _LOWEST_DOUBLE and not _LOWEST_DOUBLE[rules.doubling] <= hand.total <= 11:
        return False
    return len(hand.cards) == 2 or rules.doubling is Doubling.ANY_NUMBER


def legal_actions(hand: Hand, upcard: int, rules: Rules, hands: int = 1) -> tuple[Action, ...]:
    """The choices for one of a seat's `hands`; none once the hand is finished.

    An early surrender is among them, although the round asks about it before the peek.
    """
    if hand.total >= 21 or hand.doubled or hand.surrendered:
        return ()
    can_split = hand.is_pair and hands < rules.most_hands(hand.cards[0].rank)
    if hand.is_split_ace and not rules.hit_split_aces:
        return (Action.STAND, Action.SPLIT) if can_split else ()
    actions = [Action.HIT, Action.STAND]
    if can_double(hand, rules):
        actions.append(Action.DOUBLE)
    if can_split:
        actions.append(Action.SPLIT)
    if hand.is_starting and rules.offers_surrender(upcard):
        actions.append(Action.SURRENDER)
    return tuple(actions)


def actions_after_peek(hand: Hand, upcard: int, rules: Rules, hands: int = 1) -> tuple[Action, ...]:
    """The choices when the hand's turn comes: an early surrender turned down is gone."""
    actions = legal_actions(hand, upcard, rules, hands)
    if Action.SURRENDER in actions and rules.surrenders_before_peek(upcard):
        return tuple(action for action in actions if action is not Action.SURRENDER)
    return actions


def dealer_hits(hand: Hand, rules: Rules) -> bool:
    return hand.total < 17 or (hand.total == 17 and hand.soft and rules.hit_soft_17)
