"""The cards as the kernels number them, and the tables for shuffling and counting them."""

import numpy as np

from upcard.game.cards import DECK, RANKS, SUITS, Card, card_of, rank_name
from upcard.game.rules import Rules
from upcard.records import check_room
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.tables import CountTable, ShoeTable
from upcard.simulator.levels import NEVER, ROUND_OFF, Level, levels_of
from upcard.simulator.tally import counts_of
from upcard.strategy.counts import MAX_COUNT, Count
from upcard.strategy.plan import Plan


class Kinds:
    """The ten ranks, and the red cards of one of them. The kernels call those `RED_SEVEN`."""

    def __init__(self, red_rank: int = 7) -> None:
        self._red_rank = red_rank
        self.cards = (*map(card_of, RANKS), Card(rank_name(red_rank), "♥"))
        """One card of each kind."""
        spare = [0] * (layout.KINDS - len(self.cards))
        self.ranks = np.array([card.rank - 1 for card in self.cards] + spare)
        self.faces = tuple(sorted(DECK, key=self.of))

    def of(self, card: Card) -> int:
        return layout.RED_SEVEN if card.rank == self._red_rank and card.is_red else card.rank - 1


def kinds_of(plan: Plan) -> Kinds:
    """With the red cards of the rank that the plan's counts tell apart by colour."""
    return Kinds(*plan.coloured_ranks)


def shoe_table(rules: Rules, seats: int, kinds: Kinds, *, suits_matter: bool) -> ShoeTable:
    table, size = ShoeTable.new(), rules.shoe_size
    check_room("cards", size, layout.MAX_CARDS)
    table.cards, table.cut, table.rank = size, rules.cut, kinds.ranks
    table.ready = min(rules.cut + 3 * seats + 5, size)
    in_a_deck = np.bincount([kinds.of(card) for card in rules.deck], minlength=layout.KINDS)
    table.up_to = rules.decks * in_a_deck.cumsum()
    table.uneven[:size] = 2**layout.WORD_BITS % np.arange(size, 0, -1)
    table.suits_matter = suits_matter
    table.first_face = np.searchsorted(list(map(kinds.of, kinds.faces)), range(layout.KINDS))
    table.piles[:size] = np.repeat(sorted(map(kinds.faces.index, rules.deck)), rules.decks)
    table.copies[:] = rules.decks * in_a_deck
    table.first_in_pile = table.up_to - table.copies
    table.suit[:] = [SUITS.index(card.suit) for card in kinds.faces]
    return table


def count_table(plan: Plan, first_plays: list[int]) -> CountTable:
    table, counts = CountTable.new(), counts_of(plan)
    check_room("counts", len(counts), layout.COUNTS)
    levels = fill_levels(table, plan)
    table.insure_from = sum(not plan.indices.insures(level.reading) for level in levels)
    table.bet[: len(counts)] = [plan.bet(reading) for reading in counts]
    table.first_play[: len(levels)] = first_plays
    if plan.count:
        fill_count(table, plan.count, plan)
    return table


def fill_levels(table: CountTable, plan: Plan) -> list[Level]:
    levels, counts = levels_of(plan), counts_of(plan)
    check_room("different indices", len(levels), layout.LEVELS)
    table.least[: len(levels) + 1] = *(level.least for level in levels), NEVER
    rounded = [level.reading.rounded for level in levels]
    table.first_level[: len(counts)] = np.searchsorted(rounded, counts)
    return levels


def fill_count(table: CountTable, count: Count, plan: Plan, times: int = 1) -> None:
    """Fill in all that it takes to keep the count, and to read it from `times` its sum."""
    rules, kinds = plan.rules, kinds_of(plan).cards
    table.counted, table.reach = True, MAX_COUNT
    table.tag[: len(kinds)] = [2 * count.tag(card) for card in kinds]
    table.initial = int(2 * count.initial(rules.decks))
    one = 1 << layout.COUNT_BITS
    unseen = range(len(table.per_unseen))
    table.per_unseen[:] = [round(one / (2 * times * count.divisor(cards))) for cards in unseen]
    table.round_off[:] = ROUND_OFF[count.rounding]
