"""The usual round of one seat, with no branch that depends on the cards.

Such branches cannot be predicted, and they are most of what a round costs. So this always takes
a fixed number of steps through the tables, and a finished hand stays where it is.
"""

from typing import Any

from numpy import uint64

from upcard.jit import inline
from upcard.simulator.kernel.layout import (
    DEALER_ENDS,
    DEALER_NATURAL,
    DEALER_STATES,
    ENDS,
    KINDS,
    SPLIT,
)
from upcard.simulator.kernel.shoe import reading

_DECISIONS = 3


@inline
def _dealer_takes_two(tables: Any, shoe: Any, dealer: Any, place: Any) -> tuple[Any, Any]:
    two = shoe.cards[place] * uint64(KINDS) + shoe.cards[place + uint64(1)]
    entry = uint64(tables.dealer_two[dealer, two])
    return entry % uint64(DEALER_STATES), place + entry // uint64(DEALER_STATES)


@inline
def play_quickly(tables: Any, shoe: Any, work: Any, counted: bool, has_hole: bool) -> bool:
    """Play and tally the next round. False, with nothing changed, if it is not a usual one."""
    began, cards = uint64(shoe.dealt), shoe.cards
    upcard = tables.rank[cards[began + uint64(1)]]
    state = uint64(tables.start[cards[began], cards[began + uint64(2)]])
    dealer, place = uint64(tables.dealer_start[upcard]), began + uint64(3)
    hidden, count, running = 0, uint64(0), 0
    if has_hole:
        hidden = tables.tag[cards[place]]
        dealer = uint64(tables.dealer_next[dealer, cards[place]])
        place += uint64(1)
    dealt, seen = place, tables.cards - shoe.dealt - 3
    action = tables.chart[upcard, state]
    if counted:
        count = reading(tables, shoe.running_at[began], seen + 3)
        now = reading(tables, shoe.running_at[dealt] - hidden, max(seen, 0))
        if tables.insurable[upcard] & (now >= tables.insure_from):
            return False
        action = tables.action[now, upcard, state]
    if action >= SPLIT:
        return False
    natural = dealer == DEALER_NATURAL
    state = uint64(0) if natural & (state >= ENDS) else state
    action = action * (not natural)
    for decision in range(_DECISIONS):
        card = dealt + uint64(decision)
        if decision and counted:
            running = shoe.running_at[card] - hidden
            action = tables.action[reading(tables, running, max(seen - decision, 0)), upcard, state]
        elif decision:
            action = tables.chart[upcard, state]
        state = uint64(tables.next[state, action, cards[card]])
        place += uint64(action & 1)
    if state >= ENDS:
        return False
    stopped = place
    if not has_hole:
        dealer = uint64(tables.dealer_next[dealer, cards[place]])
        stopped += uint64(tables.natural_matters[state] & (tables.partner[upcard] >= 0))
        place += uint64(1)
    dealer, place = _dealer_takes_two(tables, shoe, dealer, place)
    dealer, place = _dealer_takes_two(tables, shoe, dealer, place)
    # A hand that is not live is paid the same whatever the dealer would have gone on to draw.
    place = stopped + (place - stopped) * tables.live[state]
    if (dealer >= DEALER_ENDS) | (place > uint64(shoe.shuffled)):
        return False
    shoe.dealt = place
    work.paid[count, tables.payment[state, dealer]] += 1
    return True


@inline
def catch_up(tables: Any, shoe: Any) -> None:
    """Quick rounds keep no count as they go: work it out for a round that needs it."""
    shoe.unseen = tables.cards - shoe.dealt
    shoe.running = shoe.running_at[shoe.dealt]
