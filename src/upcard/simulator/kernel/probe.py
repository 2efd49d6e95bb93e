"""Playing a round again with one decision changed, to learn what the change is worth."""

from upcard.jit import inline, kernel, larger, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import lanes
from upcard.simulator.kernel.faces import forget_faces
from upcard.simulator.kernel.layout import LANES, MOVES, NO_CHANGE, SPLIT
from upcard.simulator.kernel.quick import pass_quickly
from upcard.simulator.kernel.round import play_round
from upcard.simulator.kernel.shoe import least_dealt, open_shoes, reading
from upcard.simulator.kernel.shuffle import next_word, shuffle
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.work import Work

_WORDS = 2.0**53


@step
def _play_from(
    tables: Tables, work: Work, lane: int, began: int, decision: int, move: int, measuring: bool
) -> float:
    """The round's result, less its luck if that is measured, from the cards that lie at `began`."""
    # This is not inlined: with two copies of the round in one function, LLVM takes minutes.
    probe, shoes = work.probe, work.shoes
    shoes.dealt[lane], probe.decisions = began, 0
    probe.change_at, probe.change_to = decision, move
    play_round(tables, work, lane, measuring)
    if work.dealing.ran_out:
        # The discards were shuffled back, over the cards that another replay needs.
        for place in range(tables.shoe.cards):
            card = shoes.cards[place, lane] = probe.cards_before[place, lane]
            shoes.running[place + 1, lane] = shoes.running[place, lane] + tables.counting.tag[card]
    return work.played.seats[0].result - work.played.seats[0].play_luck


@step
def _probe_round(
    tables: Tables,
    work: Work,
    lane: int,
    trials: Array,
    gains: Array,
    caution: float,
    weight: float,
) -> None:
    """Try each other play of the lane's next round, and leave that round still to be played."""
    probe, began = work.probe, unsigned(work.shoes.dealt[lane])
    planned = _play_from(tables, work, lane, began, NO_CHANGE, 0, True)
    bet, square, has_split = work.played.bet, work.played.seats[0].result ** 2, False
    for decision in range(probe.decisions):
        if probe.choice[decision] == SPLIT:
            if has_split:
                continue  # Trying the round without its first split has priced the resplits too.
            has_split = True
        for move in range(MOVES):
            trial = trials[work.played.column, probe.question[decision], move]
            if trial >= 0 and move != probe.choice[decision]:
                changed = _play_from(tables, work, lane, began, decision, move, True)
                risk = bet * (work.played.seats[0].result ** 2 - square)
                gain = bet * (changed - planned - caution * risk)
                gains[trial, probe.level[decision]] += weight * gain
    work.shoes.dealt[lane] = began


@inline
def _weight_of_next(tables: Tables, work: Work, lane: int, share: float) -> float:
    """Count the lane's next round, and draw how many it is to stand for: 0 leaves it unprobed.

    Its chance goes by earlier rounds and the count alone, so the weighted sums are fair.
    """
    probe, began = work.probe, unsigned(work.shoes.dealt[lane])
    if began >= unsigned(tables.shoe.cut):
        return 0.0
    unseen = unsigned(tables.shoe.cards) - began
    count = reading(tables.counting, work.shoes.running[began, lane], unseen)
    probe.rounds += 1
    probe.rounds_at[count] += 1
    seen, wanted = probe.rounds_at[count], share * probe.rounds
    draw = (next_word(work.faces.random) >> unsigned(11)) / _WORDS
    is_probed = draw * seen < wanted and tables.counting.bet[count]
    return larger(seen / wanted, 1.0) if is_probed else 0.0


@kernel
def probe_shoes(
    tables: Tables,
    work: Work,
    trials: Array,
    gains: Array,
    turns: int,
    caution: float,
    share: float,
) -> None:
    """Add to `gains`, by trial and level, what each trial wins over the plan.

    `trials` numbers the choices to try, by column, question and choice; -1 is not tried.
    What a choice adds to the square of the round's result is taken off, times `caution`.
    No count has more than this `share` of all rounds probed.
    """
    shoes, cut = work.shoes, tables.shoe.cut
    for _ in range(turns):
        shuffle(tables.shoe, shoes)
        if tables.shoe.suits_matter:
            forget_faces(tables.extras, tables.shoe, work.faces)
        open_shoes(tables, work, unsigned(LANES))
        for place in range(tables.shoe.cards):
            lanes.store(work.probe.cards_before[place], lanes.load(shoes.cards[place]))
        while least_dealt(shoes) < cut:
            for lane in range(unsigned(LANES)):
                weight = _weight_of_next(tables, work, lane, share)
                if weight:
                    _probe_round(tables, work, lane, trials, gains, caution, weight)
            for place in range(pass_quickly(tables, work)):
                lane = unsigned(work.quick.waiting[place])
                _play_from(tables, work, lane, unsigned(shoes.dealt[lane]), NO_CHANGE, 0, False)
