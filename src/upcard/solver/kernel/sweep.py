"""The value of every hand and every split against one upcard."""

from math import inf
from typing import Any

from upcard.jit import kernel, step
from upcard.solver.kernel.dealer import fill_stand
from upcard.solver.kernel.layout import (
    BUST,
    DOUBLE,
    EXTRA_PAIR_CARDS,
    HANDS,
    HIT,
    RANKS,
    SPLIT,
    SPLIT_ACE,
    STAND,
    TIE,
    UNSPLIT,
)

_PLAYED, _STOOD = 1, 2
_FIRST_SWEEPS = 2
"""After these, the terms that are left are small enough to rule most poor splits out."""
_MOST_A_HAND_WINS = 2


@step
def _can_be_dealt(hand: Any, shoe: Any) -> bool:
    enough = True
    for rank in range(RANKS):
        enough &= hand.counts[rank] <= shoe[rank]
    return enough


@step
def _after_a_card(hand: Any, column: Any, shoe: Any, cards: float, worth: Any) -> float:
    """The mean `worth` of the hands that one more card makes; `shoe` still holds this one."""
    cards -= hand.size
    partner = column.partner
    # A bust loses only where the dealer has no natural, unless the natural takes it too.
    spared = 0.0 if partner < 0 else (1.0 - column.natural_takes) / max(cards - 1.0, 1.0)
    partners = shoe[max(partner, 0)] - hand.counts[max(partner, 0)]
    total = 0.0
    for rank in range(RANKS):
        after = hand.next[rank]
        value = worth[after] if after != BUST else spared * (partners - (rank == partner)) - 1.0
        total += max(shoe[rank] - hand.counts[rank], 0.0) * value
    return total / max(cards, 1.0)


@step
def _choose(column: Any, context: int, kind: int, index: int) -> int:
    """The allowed action that is best for these cards unsplit."""
    choice, best = STAND, -1e300
    for action in range(3):
        if column.allowed[context, kind, action] and column["values"][index, action] > best + TIE:
            choice, best = action, column["values"][index, action]
    return choice


@step
def _load_shoe(column: Any, work: Any) -> float:
    cards = 0.0
    for rank in range(RANKS):
        work.shoe[rank] = column.shoe[rank]
        cards += column.shoe[rank]
    return cards


@step
def _value_unsplit(hands: Any, dealer: Any, column: Any, work: Any) -> None:
    cards = _load_shoe(column, work)
    count = 0
    for index in range(HANDS):
        if _can_be_dealt(hands[index], work.shoe):
            work.standing[count] = index
            count += 1
    fill_stand(hands, dealer, column, work, count, max(column.partner, 0), range(1))
    values, stand = column["values"], work.stand[0]
    for place in range(count):
        index = work.standing[place]
        hand = hands[index]
        values[index, STAND] = stand[index]
        if column.allowed[UNSPLIT, hand.kind, HIT] or hand.size == 2:
            values[index, HIT] = _after_a_card(hand, column, work.shoe, cards, column.best)
        if column.allowed[UNSPLIT, hand.kind, DOUBLE] or hand.size == 2:
            values[index, DOUBLE] = 2 * _after_a_card(hand, column, work.shoe, cards, stand)
        column.best[index] = values[index, _choose(column, UNSPLIT, hand.kind, index)]


@step
def _list_split_hands(hands: Any, column: Any, work: Any, pair: int) -> tuple[int, int]:
    """List the hands that a split card is played through, and those that it ends on."""
    context = SPLIT_ACE if pair == 0 else SPLIT
    start = column.one_card[pair]
    work.marks[start] = _PLAYED
    playing = standing = 0
    for index in range(start, -1, -1):
        marks = work.marks[index]
        if not marks:
            continue
        work.marks[index] = 0
        hand = hands[index]
        if not _can_be_dealt(hand, column.shoe):
            continue
        if marks & _PLAYED:
            action = HIT if index == start else _choose(column, context, hand.kind, index)
            work.action[index], work.playing[playing] = action, index
            playing += 1
            if action == STAND:
                marks |= _STOOD
            else:
                for rank in range(RANKS):
                    if hand.next[rank] != BUST:
                        work.marks[hand.next[rank]] |= _PLAYED if action == HIT else _STOOD
        if marks & _STOOD:
            work.standing[standing] = index
            standing += 1
    return playing, standing


@step
def _most_still_to_come(terms: Any, all_pair_cards: float, chance: float) -> float:
    """A bound on the terms after the first sweeps. A pair card's `chance` only falls from here."""
    most = 0.0
    for extra in range(_FIRST_SWEEPS, EXTRA_PAIR_CARDS):
        most += all_pair_cards * (abs(terms[extra, 0]) + abs(terms[extra, 1]) * chance)
        all_pair_cards *= chance
    return _MOST_A_HAND_WINS * most


@step
def _value_split(hands: Any, dealer: Any, column: Any, work: Any, pair: int) -> float:
    """Sum the terms of `splits.split_terms`, with one sweep for each further pair card gone."""
    playing, standing = _list_split_hands(hands, column, work, pair)
    start = column.one_card[pair]
    unsplit = column.best[hands[start].next[pair]]
    cards = _load_shoe(column, work)
    terms, sweeps = column.split_terms[pair], 0
    while sweeps < min(EXTRA_PAIR_CARDS, column.shoe[pair] - 1) and terms[sweeps, 0]:
        sweeps += 1
    total, all_pair_cards, chance, valued = 0.0, 1.0, 1.0, 0
    for extra in range(sweeps):
        if extra == valued:
            may_stop = extra and column.only_best_splits
            if may_stop and total + _most_still_to_come(terms, all_pair_cards, chance) < unsplit:
                return -inf
            valued = sweeps if extra else min(sweeps, _FIRST_SWEEPS)
            fill_stand(hands, dealer, column, work, standing, pair, range(extra + 1, valued + 1))
        work.shoe[pair] -= 1
        cards -= 1
        stand = work.stand[extra + 1]
        for place in range(playing - 1, -1, -1):
            index = work.playing[place]
            if work.action[index] == STAND:
                value = stand[index]
            elif work.action[index] == HIT:
                value = _after_a_card(hands[index], column, work.shoe, cards, work.worth)
            else:
                value = 2 * _after_a_card(hands[index], column, work.shoe, cards, stand)
            work.worth[index] = value
        chance = (work.shoe[pair] - 1) / (cards - 1)
        paired = chance * work.worth[hands[start].next[pair]]
        total += all_pair_cards * (terms[extra, 0] * work.worth[start] + terms[extra, 1] * paired)
        all_pair_cards *= chance
    return total


@kernel
def solve_column(hands: Any, dealers: Any, columns: Any, scratch: Any) -> None:
    dealer, column, work = dealers[0], columns[0], scratch[0]
    _value_unsplit(hands, dealer, column, work)
    for pair in range(RANKS):
        if column.shoe[pair] >= 2 and column.split_terms[pair, 0, 0]:
            column.splits[pair] = _value_split(hands, dealer, column, work, pair)
