"""What each choice is worth in the middle of a round, from the cards that are still unseen.

An EV is of the hand whose turn it is, with any hands that it is split into. The seat's other
hands draw before or after it, which changes nothing: every unseen card is as likely to come next.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import inf
from operator import add
from typing import NamedTuple

from upcard.game.actions import Action, actions_after_peek
from upcard.game.cards import ACE, TEN, card_of, count_ranks
from upcard.game.composition import Counts, points, points_needed
from upcard.game.hand import Hand
from upcard.game.options import Doubling, HoleCard
from upcard.game.payout import INSURANCE_PAYS
from upcard.game.rules import Rules
from upcard.game.view import Phase, View
from upcard.solver.column import Column


class Bounds(NamedTuple):
    """What is known of an EV. It is exact where the two are equal."""

    low: float = -inf
    high: float = inf


def choice_values(
    rules: Rules, view: View, unseen: Counts, actions: Collection[Action], spare: int | None = None
) -> dict[Action, Bounds]:
    """For `actions`, the choices in `view`. `unseen` has the hole card in it.

    `spare` is how many further bets the player can pay for. Insurance is valued against declining.
    Nothing is known of an action that the shoe might run out on.
    """
    if view.phase is Phase.INSURANCE:
        # With no hole card and no card left, the dealer's will come from the discards.
        ev = _insurance(unseen[TEN - 1], sum(unseen)) if any(unseen) else None
        worth = Bounds() if ev is None else Bounds(ev, ev)
        return {action: Bounds(0, 0) if action is Action.DECLINE else worth for action in actions}
    assert view.turn is not None
    seat, index = view.turn
    position = _Position(rules, view, unseen, view.seats[seat].hands, index, spare)
    if view.phase is Phase.PLAY:
        return position.values(actions)
    playing = position.values(position.choices_after_declining()).values()
    declined = Bounds(max(low for low, _ in playing), max(high for _, high in playing))
    return {Action.SURRENDER: Bounds(-0.5, -0.5), Action.DECLINE: declined}


def insurance_gain(rules: Rules, shoe: Counts) -> float:
    """What insuring, just when it pays, adds to the EV of a round dealt from this shoe."""
    if not rules.offers_insurance(ACE):
        return 0.0
    cards, tens = sum(shoe) - 1, shoe[TEN - 1]
    others = cards - tens
    ways_by_tens_held = (others * (others - 1), 2 * tens * others, tens * (tens - 1))
    gain = sum(
        ways * max(_insurance(tens - held, cards - 2), 0)
        for held, ways in enumerate(ways_by_tens_held)
    )
    return shoe[ACE - 1] / sum(shoe) * gain / (cards * (cards - 1))


def _insurance(tens: int, cards: int) -> float:
    return ((INSURANCE_PAYS + 1) * tens / cards - 1) / 2


@dataclass(frozen=True)
class _Position:
    rules: Rules
    view: View
    unseen: Counts
    hands: tuple[Hand, ...]
    index: int
    spare: int | None

    @property
    def hand(self) -> Hand:
        return self.hands[self.index]

    @property
    def upcard(self) -> int:
        return self.view.upcard.rank

    def choices_after_declining(self) -> list[Action]:
        costly = (Action.DOUBLE, Action.SPLIT) if self.spare == 0 else ()
        actions = actions_after_peek(self.hand, self.upcard, self.rules)
        return [action for action in actions if action not in costly]

    def values(self, actions: Collection[Action]) -> dict[Action, Bounds]:
        values = dict.fromkeys(actions, Bounds())
        waiting = len(self.hands) - self.index
        most = self.rules.most_hands(self.hand.cards[0].rank) - self.index
        if self._shoe_lasts(most if waiting > 1 else 1):
            # A split hand plays as an unsplit one does at a table that offers just its choices.
            doubling = self.rules.doubling if Action.DOUBLE in actions else Doubling.NEVER
            evs = self._evs(replace(self.rules, doubling=doubling, max_hands=1))
            values |= {action: Bounds(ev, ev) for action, ev in evs.items() if action in actions}
        if Action.SPLIT in actions and self._shoe_lasts(most):
            values[Action.SPLIT] = self._split(most - waiting + 1)
        return values

    def _split(self, most_hands: int) -> Bounds:
        """Where the money covers only some of what may follow, no one table's rules describe it."""
        rules = self.rules
        left = inf if self.spare is None else self.spare - 1
        most_hands = int(min(most_hands, 2 + left))
        doubles = rules.double_after_split and rules.doubling is not Doubling.NEVER
        doubles &= self.hand.cards[0].rank != ACE and left > 0

        def value(hands: int, doubles: bool) -> float:
            table = replace(rules, max_hands=hands, double_after_split=doubles)
            return self._evs(table)[Action.SPLIT]

        def affordable(hands: int, doubles: bool) -> bool:
            return hands - 2 + hands * doubles <= left

        if affordable(most_hands, doubles):
            ev = value(most_hands, doubles)
            return Bounds(ev, ev)
        ways = {(h, d): value(h, d) for h in range(2, most_hands + 1) for d in (False, True)}
        return Bounds(max(ev for way, ev in ways.items() if affordable(*way)), max(ways.values()))

    def _evs(self, rules: Rules) -> dict[Action, float]:
        hand = Hand(self.hand.cards)
        shoe = tuple(map(add, self.unseen, count_ranks([*hand.cards, card_of(self.upcard)])))
        column = Column(rules, shoe, self.upcard)
        evs, natural = column.evs_before_peek(hand), column.natural_chance(hand)
        if rules.peeks(self.upcard) and self.view.phase is Phase.PLAY:
            return {action: (ev + natural) / (1 - natural) for action, ev in evs.items()}
        if rules.hole_card is HoleCard.ORIGINAL_BET_ONLY and self.index:
            return {action: ev + natural for action, ev in evs.items()}
        return evs

    def _shoe_lasts(self, hands: int) -> bool:
        """Whether the cards are sure to finish the dealer's hand, and so many from this one on."""
        held = [card for hand in self.hands[self.index :] for card in hand.cards]
        dealt = sum(card.rank for card in held) + self.upcard
        return points(self.unseen) + dealt >= points_needed(replace(self.rules, max_hands=hands))
