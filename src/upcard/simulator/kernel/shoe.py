"""Dealing from a lane's shoe, and counting its cards."""

from upcard.jit import inline, larger, seldom, smaller, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import lanes
from upcard.simulator.kernel.faces import take_back_faces
from upcard.simulator.kernel.layout import COUNT_BITS, LANES, RED_SEVEN
from upcard.simulator.kernel.odds import note_odds, open_odds
from upcard.simulator.kernel.shuffle import shuffle_next
from upcard.simulator.kernel.tables import CountTable, Extras, LuckTable, ShoeTable, Tables
from upcard.simulator.kernel.work import Shoes, Work


@step
def _sum_tags(counting: CountTable, shoes: Shoes, sums: Array, places: int) -> None:
    """Fill the running `sums`."""
    for place in range(places):
        lanes.look_up(counting.tag, shoes.cards[place], sums[place + unsigned(1)])
    running = lanes.add(counting.initial, 0)
    lanes.store(sums[0], running)
    for place in range(places):
        running = lanes.add(running, lanes.load(sums[place + unsigned(1)]))
        lanes.store(sums[place + unsigned(1)], running)


@step
def open_shoes(tables: Tables, work: Work, shoes: int) -> None:
    """Make the first `shoes` lanes ready to play, and mark the others as dealt out."""
    for lane in range(LANES):
        work.shoes.dealt[lane] = 0 if lane < shoes else tables.shoe.cut
        work.turns.lane[lane] = lane
    work.turns.lanes = work.shoes.used = shoes
    ready, cut = unsigned(tables.shoe.ready), unsigned(tables.shoe.cut)
    for lane in range(shoes if tables.run.takes_out_luck else unsigned(0)):
        open_odds(tables.luck, work.shoes, lane, ready)
    if tables.counting.counted:
        _sum_tags(tables.counting, work.shoes, work.shoes.running, ready)
    if tables.run.tactics.in_use:
        _sum_tags(tables.run.tactics.betting, work.shoes, work.turns.running, cut)
    for number in range(tables.run.side_bets):
        if tables.sides[number].has_own_count:
            _sum_tags(tables.sides[number].counting, work.shoes, work.beside.running[number], cut)


@inline
def least_dealt(shoes: Shoes) -> int:
    least: int = shoes.dealt[0]
    for lane in range(LANES):
        least = smaller(least, shoes.dealt[lane])
    return least


@inline
def begin_dealing(table: ShoeTable, work: Work, lane: int) -> None:
    dealing = work.dealing
    dealing.lane, dealing.cards, dealing.shuffled = lane, table.cards, table.ready
    dealing.place = dealing.round_began = work.shoes.dealt[lane]
    dealing.hole_tag, dealing.holes, dealing.ran_out = 0, 0, False


@step
def _bring_a_card(
    extras: Extras, table: ShoeTable, counting: CountTable, luck: LuckTable, work: Work
) -> None:
    seldom()
    dealing, shoes, lane = work.dealing, work.shoes, work.dealing.lane
    if dealing.place == dealing.cards:
        # The discards lie before this round's cards. With none, a fresh shoe is brought.
        discards = dealing.round_began
        for kind in range(RED_SEVEN):
            shoes.up_to[kind, lane] = 0 if discards else table.up_to[kind]
            for place in range(discards):
                shoes.up_to[kind, lane] += shoes.cards[place, lane] <= kind
        take_back_faces(extras, table, work, lane, discards)
        dealing.cards = discards or unsigned(table.cards)
        dealing.place = dealing.round_began = dealing.hole_tag = 0
        dealing.ran_out, dealing.measuring = True, False
    place = dealing.place
    shuffle_next(shoes, place, lane, dealing.cards - place)
    work.faces.face[place, lane] = 0
    dealing.shuffled = after = place + unsigned(1)
    shoes.running[after, lane] = shoes.running[place, lane] + counting.tag[shoes.cards[place, lane]]
    if dealing.measuring:
        note_odds(luck, shoes, lane, place, after)


@inline
def _take(tables: Tables, work: Work) -> int:
    """The next card's kind."""
    dealing = work.dealing
    if dealing.place == dealing.shuffled:
        _bring_a_card(tables.extras, tables.shoe, tables.counting, tables.luck, work)
    place = dealing.place
    dealing.place = place + unsigned(1)
    return unsigned(work.shoes.cards[place, dealing.lane])


@inline
def draw(tables: Tables, work: Work) -> int:
    """The next card's rank."""
    return unsigned(tables.shoe.rank[_take(tables, work)])


@inline
def last_place(work: Work) -> int:
    """Where the card lies that was drawn last."""
    return work.dealing.place - unsigned(1)


@inline
def draw_face_down(tables: Tables, work: Work) -> int:
    card = _take(tables, work)
    work.dealing.hole_tag, work.dealing.holes = tables.counting.tag[card], 1
    return unsigned(tables.shoe.rank[card])


@inline
def reading(counting: CountTable, running: int, unseen: int) -> int:
    """The count to play by, shifted up to index a table."""
    scaled = running * counting.per_unseen[unseen] + counting.round_off[unsigned(running < 0)]
    count = smaller(larger(scaled >> COUNT_BITS, -counting.reach), counting.reach)
    return unsigned(count + counting.reach)


@inline
def _count_now(work: Work) -> tuple[int, int]:
    """The running count, and the cards unseen."""
    dealing = work.dealing
    running = work.shoes.running[dealing.place, dealing.lane] - dealing.hole_tag
    return running, dealing.cards - dealing.place + dealing.holes


@inline
def reading_now(counting: CountTable, work: Work) -> int:
    running, unseen = _count_now(work)
    return reading(counting, running, unseen)


@inline
def level(counting: CountTable, running: int, unseen: int) -> int:
    """What plays and insurance go by: the reading, cut finer where an index has a fraction."""
    found = unsigned(counting.first_level[reading(counting, running, unseen)])
    while running * counting.per_unseen[unseen] >= counting.least[found + unsigned(1)]:
        found += unsigned(1)
    return found


@inline
def level_now(counting: CountTable, work: Work) -> int:
    running, unseen = _count_now(work)
    return level(counting, running, unseen)
