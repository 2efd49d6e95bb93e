"""What each choice is worth in the middle of a round, from the cards that are still unseen.

An EV is of the hand whose turn it is, with any hands that it is split into. The seat's other
hands draw before or after it, which changes nothing: every unseen card is as likely to come next.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import fsum, inf
from operator import add
from typing import NamedTuple

from upcard.game.actions import Action, actions_after_peek, bets_needed, given_up
from upcard.game.cards import ACE, TEN, count_ranks
from upcard.game.composition import Counts, points, points_needed
from upcard.game.hand import Hand
from upcard.game.model import model_of
from upcard.game.payout import insurance_ev, settle
from upcard.game.rules import Rules
from upcard.game.showing import Showing
from upcard.game.view import Phase, View
from upcard.solver.column import Column
from upcard.solver.tables import Limits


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
        ev = insurance_ev(unseen[TEN - 1] / sum(unseen)) if any(unseen) else None
        worth = Bounds() if ev is None else Bounds(ev, ev)
        return {action: Bounds(0, 0) if action is Action.DECLINE else worth for action in actions}
    assert view.turn is not None
    seat, index = view.turn
    position = _Position(rules, view, unseen, view.seats[seat].hands, index, spare)
    if view.phase is Phase.PLAY:
        return position.values(actions)
    playing = position.values(position.choices_after_declining()).values()
    declined = Bounds(max(low for low, _ in playing), max(high for _, high in playing))
    # An early surrender is paid before the dealer has another card.
    paid = float(settle(given_up(view.hand), view.dealer, rules)[1])
    return {Action.SURRENDER: Bounds(paid, paid), Action.DECLINE: declined}


def insurance_gain(rules: Rules, shoe: Counts) -> float:
    """What insuring, just when it pays, adds to the EV of a round dealt from this shoe."""
    if not rules.offers_insurance(ACE):
        return 0.0
    cards, tens = sum(shoe) - 1, shoe[TEN - 1]
    others = cards - tens
    ways_by_tens_held = (others * (others - 1), 2 * tens * others, tens * (tens - 1))
    gain = fsum(
        ways * max(insurance_ev((tens - held) / (cards - 2)), 0)
        for held, ways in enumerate(ways_by_tens_held)
    )
    return shoe[ACE - 1] / sum(shoe) * gain / (cards * (cards - 1))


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
    def money(self) -> float:
        return inf if self.spare is None else self.spare

    def choices_after_declining(self) -> list[Action]:
        actions = actions_after_peek(self.hand, self.view.upcard.rank, self.rules)
        return [a for a in actions if bets_needed(self.hand, a, self.rules) <= self.money]

    def values(self, actions: Collection[Action]) -> dict[Action, Bounds]:
        values = dict.fromkeys(actions, Bounds())
        waiting = len(self.hands) - self.index
        most = self.rules.most_hands(self.hand.cards[0].rank) - self.index
        if self._shoe_lasts(most if waiting > 1 else 1):
            evs = self._evs(1, self.hand.paid + self.money)
            values |= {a: Bounds(evs[a], evs[a]) for a in actions if a is not Action.SPLIT}
        if Action.SPLIT in actions and self._shoe_lasts(most):
            values[Action.SPLIT] = self._split(most - waiting + 1)
        return values

    def _split(self, most_hands: int) -> Bounds:
        """Where the money covers only some of what may follow, no one set of limits fits."""
        each_split = bets_needed(self.hand, Action.SPLIT, self.rules)
        model, pair = model_of(self.rules), self.hand.cards[0].rank
        first, later = model.after_split[True]
        each_hand = model.largest_stake(first[pair - 1] + later[pair - 1]) - 1
        if each_split:
            most_hands = int(min(most_hands, 1 + self.money))
        may_double = each_hand > 0 and self.money > each_split

        def value(hands: int, doubles: bool) -> float:
            return self._evs(hands, inf if doubles else 0)[Action.SPLIT]

        def affordable(hands: int, doubles: bool) -> bool:
            return (hands - 1) * each_split + (hands * each_hand if doubles else 0) <= self.money

        if affordable(most_hands, may_double):
            ev = value(most_hands, may_double)
            return Bounds(ev, ev)
        ways = {(h, d): value(h, d) for h in range(2, most_hands + 1) for d in (False, True)}
        return Bounds(max(ev for way, ev in ways.items() if affordable(*way)), max(ways.values()))

    def _evs(self, most_hands: int, most_paid: float) -> dict[Action, float]:
        shown = count_ranks([*self.hand.cards, *self.view.dealer.cards])
        shoe = tuple(map(add, self.unseen, shown))
        limits = Limits(most_hands, most_paid, original=self.index == 0)
        column = Column(self.rules, shoe, Showing.of(self.view.dealer), limits=limits)
        if self.view.phase is Phase.PLAY:
            return column.evs_after_peek(self.hand)
        return column.evs_before_peek(self.hand)

    def _shoe_lasts(self, hands: int) -> bool:
        """Whether the cards are sure to finish the dealer's hand, and so many from this one on."""
        held = [
            card for hand in (*self.hands[self.index :], self.view.dealer) for card in hand.cards
        ]
        return points(self.unseen) + sum(card.rank for card in held) >= points_needed(hands)
