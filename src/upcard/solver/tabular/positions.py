"""Laying out a round against one upcard as a graph."""

from functools import cache

import numpy as np

from upcard.game.actions import Action, actions_after_peek, legal_actions
from upcard.game.cards import RANKS, card_of
from upcard.game.composition import Counts, without
from upcard.game.hand import Hand
from upcard.game.options import HoleCard
from upcard.game.payout import INSURANCE_PAYS, is_natural
from upcard.game.rules import Rules
from upcard.game.view import Phase
from upcard.solver.column import STARTING_HANDS, Column
from upcard.solver.hands import Ranks, hand_graph
from upcard.solver.kernel.layout import BUST, KINDS
from upcard.solver.tabular.graph import Flags, Floats, Graph, GraphBuilder, Ints
from upcard.solver.tabular.observation import Move, observe
from upcard.solver.tabular.rewards import SplitRewards, hand_rewards

# A hand in play is on the level of the points that it has room for. These come above them all.
_RESPLIT, _FIRST_MOVE, _OFFER = range(22, 25)
_ABSENT = -1


def round_graph(rules: Rules, shoe: Counts, upcard: int) -> Graph:
    """The round once `upcard` is dealt from a `shoe` that still holds it."""
    return _Layout(rules, shoe, upcard).graph()


@cache
def _multisets() -> list[Ranks]:
    return list(hand_graph().places)


class _Layout:
    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        self._rules, self._upcard = rules, upcard
        self._column = Column(rules, shoe, upcard)
        self._shoe = np.array(without(shoe, [card_of(upcard)]), float)
        self._hands = hand_graph().hands
        self._builder = GraphBuilder()
        self._rewards = hand_rewards(rules, upcard, self._shoe)
        self._unsplit = self._add_hands(self._hands["size"] > 2, self._rewards)

    def graph(self) -> Graph:
        for hand in filter(self._column.chance, STARTING_HANDS):
            self._add_starting_hand(hand)
        return self._builder.graph()

    def _cell(self, hand: Hand, phase: Phase, actions: tuple[Action, ...]) -> int:
        return self._builder.cell(observe(hand, self._upcard, self._rules, phase, actions), actions)

    def _play_cell(self, hand: Hand, hands: int = 1) -> int:
        actions = actions_after_peek(hand, self._upcard, self._rules, hands)
        return self._cell(hand, Phase.PLAY, actions)

    def _add_starting_hand(self, hand: Hand) -> None:
        rules, upcard, builder = self._rules, self._upcard, self._builder
        orders = 1 if hand.is_pair else 2
        chance, natural = self._column.chance(hand) / orders, self._column.natural_chance(hand)
        place, evs = hand_graph().find(hand), self._column.evs_before_peek(hand)
        left_out = 0 if rules.hole_card is HoleCard.NONE else chance * natural
        rewards = self._rewards[:, place] - left_out
        rewards[Move.SURRENDER] = surrender = chance * evs.get(Action.SURRENDER, 0)
        if is_natural(hand, rules):
            rewards[Move.STAND] = chance * evs[Action.STAND]
        offered = Action.SURRENDER in evs and rules.surrenders_before_peek(upcard)
        node = builder.add(self._play_cell(hand), _FIRST_MOVE, rewards, 0 if offered else orders)
        builder.link(node, Move.HIT, self._after_a_card(place, self._unsplit))
        if Action.SPLIT in legal_actions(hand, upcard, rules):
            builder.link(node, Move.SPLIT, self._add_split(hand.cards[0].rank))
        if offered:
            offer = self._add_offer(hand, Phase.EARLY_SURRENDER, Move.SURRENDER, surrender, orders)
            builder.link(offer, Move.STAND, node)
        if rules.offers_insurance(upcard):
            # A side bet of half the bet, which changes nothing else.
            gain = chance * ((INSURANCE_PAYS + 1) * natural - 1) / 2
            self._add_offer(hand, Phase.INSURANCE, Move.INSURE, gain, orders)

    def _add_offer(self, hand: Hand, phase: Phase, move: Move, reward: float, orders: int) -> Ints:
        cell = self._cell(hand, phase, (Action[move.name], Action.DECLINE))
        return self._builder.add(cell, _OFFER, np.eye(len(Move))[move] * reward, orders)

    def _add_split(self, pair: int) -> Ints:
        """The nodes that splitting leads to.

        An observation does not tell how many hands there are, so a policy resplits whenever it
        may, or never. That choice changes the chances of every split hand, so it is made first.
        """
        rewards = SplitRewards(self._rules, self._upcard, self._shoe, pair)
        most, held = self._rules.most_hands(pair), self._hands["counts"][:, pair - 1]
        split = (held > 0) & (self._hands["size"] > 1)
        one_card, two_cards = hand_graph().places[pair,], hand_graph().places[pair, pair]

        once = rewards.summed(2, paired=False)
        once[Move.SPLIT] = once[Move.STAND]  # Never played: a policy that resplits goes below.
        never = self._after_a_card(one_card, self._add_hands(split, once, pair, hands=2))
        if most == 2:
            return never

        others = self._add_hands(split, rewards.summed(most, paired=False), pair, most)
        pairs = self._add_hands(held > 1, rewards.summed(most, paired=True), pair, most)
        others[two_cards] = pairs[two_cards]
        always = self._after_a_card(one_card, others)
        cell = self._play_cell(Hand.of(pair, pair, from_split=True), hands=2)
        choice = self._builder.add(cell, _RESPLIT, np.zeros(len(Move)))
        for move in (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT):
            self._builder.link(choice, move, always if move is Move.SPLIT else never)
        return choice

    def _add_hands(self, wanted: Flags, rewards: Floats, pair: int = 0, hands: int = 1) -> Ints:
        """Add the `wanted` hands that the shoe can deal. Gives each hand's node, or `_ABSENT`."""
        shoe = self._shoe - np.equal(RANKS, pair)
        places = np.flatnonzero(wanted & (self._hands["counts"] <= shoe).all(axis=1))
        added = self._hands[places]
        # Longer hands of one kind look alike. Two cards might be a pair, so each stands for itself.
        looks = np.where(added["size"] > 2, added["kind"], KINDS + places)
        _, examples, alike = np.unique(looks, return_index=True, return_inverse=True)
        cells = [self._play_cell(_hand_at(place, pair), hands) for place in places[examples]]
        room = 21 - added["counts"] @ np.array(RANKS)
        nodes = np.full(len(self._hands), _ABSENT)
        nodes[places] = self._builder.add(np.array(cells, int)[alike], room, rewards[:, places])
        children = np.where(added["next"] == BUST, _ABSENT, nodes[added["next"]])
        rows, ranks = np.nonzero(children != _ABSENT)
        self._builder.link(nodes[places[rows]], Move.HIT, children[rows, ranks])
        return nodes

    def _after_a_card(self, place: int, nodes: Ints) -> Ints:
        after = self._hands["next"][place]
        children = nodes[after[after != BUST]]
        return np.extract(children != _ABSENT, children)


def _hand_at(place: int, pair: int) -> Hand:
    """A split hand starts with its pair card, which is what tells split aces."""
    ranks = sorted(_multisets()[place], key=lambda rank: rank != pair)
    return Hand.of(*ranks, from_split=bool(pair))
