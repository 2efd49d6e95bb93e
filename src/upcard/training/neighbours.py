"""How the other players at the table play: by rules of thumb, so that they need no solver."""

from upcard.game.actions import Action
from upcard.game.cards import ACE
from upcard.game.view import Phase, View

_SPLIT_UP_TO = {ACE: 11, 2: 7, 3: 7, 6: 6, 7: 7, 8: 11, 9: 6}
_DOUBLE_AGAINST = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}


def neighbours_choice(view: View) -> Action:
    if view.phase is not Phase.PLAY:
        return Action.DECLINE
    hand, actions, dealer = view.hand, view.actions, view.dealer.total
    if Action.SPLIT in actions and dealer <= _SPLIT_UP_TO.get(hand.cards[0].rank, 0):
        return Action.SPLIT
    if hand.soft:
        doubles = hand.total <= 18 and dealer in (5, 6)
        hits = hand.total < (18 if dealer <= 8 else 19)
    else:
        doubles = dealer in _DOUBLE_AGAINST.get(hand.total, ())
        hits = hand.total < (17 if dealer > 6 else 12 if dealer > 3 else 13)
    if doubles and Action.DOUBLE in actions:
        return Action.DOUBLE
    return Action.HIT if hits and Action.HIT in actions else Action.STAND
