"""Dealing from a lane's shoe, and what the player knows of it: the count, and each card's luck."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, part, step
from upcard.simulator.kernel import lanes
from upcard.simulator.kernel.layout import COUNT_BITS, LANES, RANKS, RED_SEVEN, TILTS
from upcard.simulator.kernel.shuffle import shuffle_next


@part
def _sum_tags(tables: Any, work: Any) -> None:
    """Fill `work.running`. A vector has no look-up, so a tag is built from steps between kinds."""
    running = lanes.add(tables.initial_count, 0)
    lanes.store(work.running[0], running)
    for place in range(uint64(tables.ready)):
        cards, tag = lanes.load(work.cards[place]), lanes.load(tables.tag_steps[0])
        for kind in range(RED_SEVEN):
            rise = lanes.load(tables.tag_steps[kind + 1])
            tag = lanes.add(tag, lanes.both(lanes.below(kind, cards), rise))
        running = lanes.add(running, tag)
        lanes.store(work.running[place + uint64(1)], running)


@step
def open_shoes(tables: Any, work: Any, shoes: Any) -> None:
    """Make the first `shoes` lanes ready to play, and mark the others as dealt out."""
    for lane in range(LANES):
        work.dealt[lane] = 0 if lane < shoes else tables.cut
    if tables.luck:
        for lane in range(shoes):
            for rank in range(RANKS):
                work.left[lane, rank] = tables.fresh[rank]
    if tables.counted:
        _sum_tags(tables, work)


@step
def shoes_luck(tables: Any, work: Any, shoes: Any) -> float:
    """What the cards that come early do to the rounds that come later. Its mean is 0."""
    luck = 0.0
    for place in range(uint64(tables.cut - 1)):
        richness = 0
        for lane in range(shoes):
            richness += tables.richness[work.cards[place, lane]]
        luck += richness * tables.lasting[place]
    return luck


@inline
def _sum_unseen(work: Any, worth: Any) -> float:
    left, even, odd = work.left[work.lane], 0.0, 0.0
    for rank in range(0, RANKS, 2):
        even += left[rank] * worth[rank]
        odd += left[rank + 1] * worth[rank + 1]
    return even + odd


@part
def begin_round(tables: Any, work: Any, lane: Any) -> None:
    work.lane, work.size, work.shuffled, work.ran_out = lane, tables.cards, tables.ready, False
    work.place = work.round_began = work.dealt[lane]
    work.unseen = tables.cards - work.place
    work.hole_tag, work.holes, work.not_in_hole = 0, 0, -1
    work.measuring = tables.luck
    if work.measuring:
        tilt = _sum_unseen(work, tables.tilt) * tables.one_in[uint64(work.unseen)]
        work.tilt = uint64(min(max(tilt + TILTS / 2, 0.0), TILTS - 1.0))


@step
def _bring_a_card(tables: Any, work: Any) -> None:
    lane = work.lane
    if work.place == work.size:
        # The discards lie before this round's cards. With none, a fresh shoe is brought.
        for kind in range(RED_SEVEN):
            work.up_to[kind, lane] = 0 if work.round_began else tables.up_to[kind]
            for place in range(work.round_began):
                work.up_to[kind, lane] += work.cards[place, lane] <= kind
        work.size = work.round_began or uint64(tables.cards)
        work.place = work.round_began = work.hole_tag = 0
        work.ran_out, work.measuring = True, False
    place = work.place
    shuffle_next(work, place, lane, work.size - place)
    work.shuffled = after = place + uint64(1)
    work.running[after, lane] = work.running[place, lane] + tables.tag[work.cards[place, lane]]


@inline
def take(tables: Any, work: Any) -> Any:
    """The next card's kind."""
    if work.place == work.shuffled:
        _bring_a_card(tables, work)
    place = work.place
    work.place = place + uint64(1)
    return work.cards[place, work.lane]


@inline
def draw(tables: Any, work: Any) -> Any:
    """The next card's rank."""
    return tables.rank[take(tables, work)]


@part
def draw_hole(tables: Any, work: Any) -> Any:
    card = take(tables, work)
    work.hole_tag, work.holes = tables.tag[card], 1
    return tables.rank[card]


@inline
def reading(tables: Any, running: int, unseen: Any) -> Any:
    """The count to play by, shifted up to index a table."""
    scaled = running * tables.per_unseen[uint64(unseen)] + tables.round_off[uint64(running < 0)]
    return uint64(min(max(scaled >> COUNT_BITS, -tables.reach), tables.reach) + tables.reach)


@inline
def count_now(tables: Any, work: Any) -> Any:
    running = work.running[work.place, work.lane] - work.hole_tag
    return reading(tables, running, work.size - work.place + work.holes)


@inline
def see(work: Any, rank: Any) -> None:
    """Take a card out of those that luck is measured over."""
    work.unseen -= 1
    work.left[work.lane, rank] -= 1


@inline
def luck_of(tables: Any, work: Any, worth: Any, rank: Any, is_hole: bool) -> float:
    """By how much a card not yet seen beats the mean `worth` of what it might have been."""
    left, total, unseen = work.left[work.lane], _sum_unseen(work, worth), uint64(work.unseen)
    if work.not_in_hole < 0:
        return float(worth[rank] - total * tables.one_in[unseen])
    # After a peek, the hole card is any unseen card but these, and the shoe holds the rest.
    ruled_out = uint64(work.not_in_hole)
    hole = (total - left[ruled_out] * worth[ruled_out]) / (work.unseen - left[ruled_out])
    mean = hole if is_hole else (total - hole) * tables.one_in[unseen - uint64(1)]
    return float(worth[rank] - mean)
