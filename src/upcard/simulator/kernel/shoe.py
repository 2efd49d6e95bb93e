"""Dealing from a shoe, and what the player knows of it: the count, and each card's luck."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, step
from upcard.simulator.kernel.layout import COUNT_BITS, RANKS
from upcard.simulator.kernel.shuffle import shuffle_first, shuffle_next


@inline
def open_shoe(tables: Any, shoe: Any, work: Any, shuffled: int) -> None:
    """Make ready a shoe whose first `shuffled` cards are in the order to be dealt."""
    shoe.size = shoe.unseen = tables.cards
    shoe.shuffled, shoe.dealt, shoe.ran_out = shuffled, 0, False
    shoe.running = running = tables.initial_count
    if tables.luck:
        for rank in range(RANKS):
            shoe.left[rank] = work.fresh[rank]
    if tables.quick and tables.counted:
        for place in range(uint64(shuffled)):
            shoe.running_at[place] = running
            running += tables.tag[shoe.cards[place]]
        shoe.running_at[shuffled] = running


@inline
def shuffle(tables: Any, shoe: Any, work: Any) -> None:
    # Far enough for most last rounds; a longer one has more cards shuffled as it needs them.
    needed = min((tables.cut + 7 + 3) & ~3, tables.cards)
    shuffle_first(shoe.cards, needed, tables.cards, work.random)
    open_shoe(tables, shoe, work, needed)


@step
def _bring_a_card(tables: Any, shoe: Any, work: Any) -> None:
    if shoe.dealt == shoe.size:
        # The discards lie before this round's cards. With none, all the cards make a fresh shoe.
        shoe.size = shoe.round_began or tables.cards
        shoe.unseen += shoe.size
        shoe.running = tables.initial_count
        shoe.dealt = shoe.round_began = 0
        shoe.ran_out = True
    shuffle_next(shoe.cards, shoe.dealt, shoe.size, work.random)
    shoe.shuffled = shoe.dealt + 1


@inline
def take(tables: Any, shoe: Any, work: Any) -> Any:
    """The next card, face down."""
    if shoe.dealt == shoe.shuffled:
        _bring_a_card(tables, shoe, work)
    shoe.dealt += 1
    return shoe.cards[uint64(shoe.dealt - 1)]


@inline
def show(tables: Any, shoe: Any, card: Any) -> Any:
    """Turn a card up, and give its rank."""
    rank = tables.rank[card]
    shoe.running += tables.tag[card]
    shoe.unseen -= 1
    shoe.left[rank] -= 1
    return rank


@inline
def reading(tables: Any, running: int, unseen: int) -> Any:
    """The count to play by, shifted up to index a table."""
    scaled = running * tables.per_unseen[uint64(unseen)] + tables.round_off[uint64(running < 0)]
    return uint64(min(max(scaled >> COUNT_BITS, -tables.reach), tables.reach) + tables.reach)


@inline
def luck_of(tables: Any, shoe: Any, worth: Any, card: Any, is_hole: bool) -> float:
    """By how much a card not yet shown beats the mean `worth` of what it might have been."""
    if not tables.luck or shoe.ran_out:
        return 0.0
    even = odd = 0.0
    for rank in range(0, RANKS, 2):
        even += shoe.left[rank] * worth[rank]
        odd += shoe.left[rank + 1] * worth[rank + 1]
    total, unseen = even + odd, uint64(shoe.unseen)
    if shoe.not_in_hole < 0:
        return float(worth[tables.rank[card]] - total * tables.one_in[unseen])
    # After a peek, the hole card is any unseen card but these, and the shoe holds the rest.
    ruled_out = uint64(shoe.not_in_hole)
    hole = (total - shoe.left[ruled_out] * worth[ruled_out]) / (unseen - shoe.left[ruled_out])
    mean = hole if is_hole else (total - hole) * tables.one_in[unseen - uint64(1)]
    return float(worth[tables.rank[card]] - mean)


@inline
def shoe_luck(tables: Any, shoe: Any) -> float:
    """What the cards that come early do to the rounds that come later. Its mean is 0."""
    luck = 0.0
    for place in range(uint64(tables.cut - 1)):
        luck += tables.richness[shoe.cards[place]] * tables.lasting[place]
    return luck
