"""A seat's decisions: the offers before the peek, then its hands."""

from upcard.jit import inline, unsigned
from upcard.simulator.kernel.faces import suiting_at
from upcard.simulator.kernel.layout import DOUBLE, GIVE_UP, HIT, NO_CHANGE, SPLIT
from upcard.simulator.kernel.luck import drawn_card_row, seats_luck, split_card_row
from upcard.simulator.kernel.shoe import draw, last_place, level_now
from upcard.simulator.kernel.shuffle import next_word
from upcard.simulator.kernel.tables import Play, Tables
from upcard.simulator.kernel.tactics import insurance_level
from upcard.simulator.kernel.work import Work


@inline
def _play_for(tables: Tables, work: Work, seat: int, state: int) -> Play:
    place = work.played.column * tables.game.states + state
    if tables.counting.counted and seat >= work.played.first_player:
        place += tables.counting.first_play[level_now(tables.counting, work)]
    return tables.plays[place]


@inline
def _probed(tables: Tables, work: Work, question: int, choice: int) -> int:
    """In a probe, note the plan's choice; or on a replay, change it if this is the one."""
    if not tables.run.probing:
        return unsigned(choice)
    probe = work.probe
    decision = probe.decisions
    probe.decisions += 1
    if probe.change_at == NO_CHANGE:
        probe.question[decision], probe.choice[decision] = question, choice
        probe.level[decision] = level_now(tables.counting, work)
    return unsigned(probe.change_to) if decision == probe.change_at else unsigned(choice)


@inline
def answer_offers(tables: Tables, work: Work) -> None:
    """Insurance, then any early surrender.

    A probe knows an offer by the hand's state plus the number of states. For insurance it takes
    state 0, which is a finished hand, and so is offered nothing else.
    """
    game, counting = tables.game, tables.counting
    own_tags = tables.run.tactics.has_insurance_tags and game.insurable[work.played.upcard]
    level = insurance_level(tables.extras, tables, work) if own_tags else level_now(counting, work)
    wants = level >= unsigned(counting.insure_from)
    insures = _probed(tables, work, game.states, game.insurable[work.played.upcard] & wants)
    if tables.run.probing and work.probe.change_at == NO_CHANGE:
        work.probe.level[0] = level  # It is a round's first decision, and may go by other tags.
    for place in range(work.played.seats_dealt):
        seat = work.played.seats[place]
        seat.insured = insures != 0 and place >= work.played.first_player
        state = unsigned(seat.states[0])
        if state >= game.ends:
            early = _play_for(tables, work, place, state).gives_up_early
            if _probed(tables, work, game.states + state, unsigned(early)):
                seat.states[0] = game.next[state, GIVE_UP, 0]


@inline
def _choose(tables: Tables, work: Work, seat: int, state: int) -> int:
    play, run = _play_for(tables, work, seat, state), tables.run
    can_err = run.errors and seat >= work.played.first_player
    if can_err and next_word(work.shoes.random) >> unsigned(11) < run.errors:
        return unsigned(play.mistake)
    return _probed(tables, work, state, unsigned(play.move))


@inline
def play_seat(tables: Tables, work: Work, place: int) -> None:
    """Play each of the seat's hands to its end, and leave those ends in its `states`."""
    game, seat, column = tables.game, work.played.seats[place], work.played.column
    pair, state = unsigned(seat.first), unsigned(seat.states[0])
    first, second = unsigned(seat.first_place), unsigned(seat.second_place)
    last, hands, done, luck = second, 1, 0, 0.0
    while True:
        if state < game.ends:
            if game.asks_suits[state]:
                suiting = suiting_at(tables.extras, tables.shoe, work, first, second, last)
                state = unsigned(game.by_suiting[state, suiting])
            seat.states[unsigned(done)] = state
            done += 1
            if done == hands:
                break
            first = unsigned(seat.waiting_places[hands - done - 1])
        else:
            move = _choose(tables, work, place, state)
            if move != SPLIT:
                rank = unsigned(0)
                if HIT <= move <= DOUBLE:
                    rank, last = draw(tables, work), last_place(work)
                    row = drawn_card_row(tables, column, state, move == DOUBLE)
                    luck += seats_luck(tables, work, place, row, rank)
                state = unsigned(game.next[state, move, rank])
                continue
            seat.waiting_places[hands - done - 1] = second
            hands += 1
        # A split card is dealt its second.
        full, later = unsigned(hands >= game.most_hands[pair]), unsigned(done > 0)
        rank = draw(tables, work)
        second = last = last_place(work)
        row = split_card_row(tables, column, full, later, pair)
        luck += seats_luck(tables, work, place, row, rank)
        state = unsigned(game.after_split[full, later, pair, rank])
    seat.hands = hands
    seat.play_luck += luck
