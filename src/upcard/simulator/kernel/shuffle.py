"""A uniform shuffle of many shoes side by side, on Chris Doty-Humphrey's SFC64 generator.

Each card is picked evenly from those not yet placed. Keeping them as counts, not as a list to swap
in, makes that the same arithmetic for every shoe, so the processor does 16 shoes at a time.
A pick is Lemire's: multiply, and reject the few words that would make it uneven.
"""

from typing import Any

from numpy import uint16, uint32, uint64

from upcard.jit import inline, part, step
from upcard.simulator.kernel import lanes
from upcard.simulator.kernel.layout import LANES, RED_SEVEN, WORD_BITS

_WORD = 1 << WORD_BITS


@inline
def _advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any, Any]:
    word = a + b + counter
    turned = (c << uint64(24)) | (c >> uint64(40))
    return word, b ^ (b >> uint64(11)), c + (c << uint64(3)), turned + word, counter + uint64(1)


@inline
def next_word(state: Any) -> Any:
    word, state[0], state[1], state[2], state[3] = _advance(state[0], state[1], state[2], state[3])
    return word


@part
def _fill_words(work: Any, count: Any) -> None:
    a, b, c, counter = work.random[0], work.random[1], work.random[2], work.random[3]
    for place in range(count):
        work.long_words[place], a, b, c, counter = _advance(a, b, c, counter)
    work.random[0], work.random[1], work.random[2], work.random[3] = a, b, c, counter


@step
def _pick(state: Any, choices: int) -> int:
    while True:
        product = uint32(uint16(next_word(state))) * choices
        if product % _WORD >= _WORD % choices:
            return int(product // _WORD)


@step
def shuffle_next(work: Any, place: Any, lane: Any, unplaced: int) -> None:
    """Place one more card in one lane: the one at a random place among the rest, sorted by kind."""
    pick, card = _pick(work.random, unplaced), 0
    for kind in range(RED_SEVEN):
        card += pick >= work.up_to[kind, lane]
        work.up_to[kind, lane] -= pick < work.up_to[kind, lane]
    work.cards[place, lane] = card


@step
def _pick_again(tables: Any, work: Any, place: Any) -> None:
    choices = tables.cards - place
    for lane in range(LANES):
        if uint16(work.words[place, lane] * choices) < tables.uneven[place]:
            work.picks[lane] = _pick(work.random, choices)


@step
def shuffle(tables: Any, work: Any) -> None:
    """Place the first `tables.ready` cards of every lane, as `shuffle_next` would."""
    for kind in range(RED_SEVEN):
        lanes.store(work.up_to[kind], lanes.add(tables.up_to[kind], 0))
    _fill_words(work, uint64(tables.ready * LANES // 4))
    for place in range(uint64(tables.ready)):
        words, choices = lanes.load(work.words[place]), tables.cards - place
        picks = lanes.high_product(words, choices)
        if lanes.any_below(lanes.low_product(words, choices), tables.uneven[place]):
            lanes.store(work.picks, picks)
            _pick_again(tables, work, place)
            picks = lanes.load(work.picks)
        cards = lanes.add(RED_SEVEN, 0)
        for kind in range(RED_SEVEN):
            up_to = lanes.load(work.up_to[kind])
            taken = lanes.below(picks, up_to)
            lanes.store(work.up_to[kind], lanes.add(up_to, taken))
            cards = lanes.add(cards, taken)
        lanes.store(work.cards[place], cards)
