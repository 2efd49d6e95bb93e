"""A uniform shuffle of many shoes side by side, on Chris Doty-Humphrey's SFC64 generator.

Each card is picked evenly from those not yet placed. Keeping them as counts, not as a list to swap
in, makes that the same arithmetic for every shoe, so the processor does 16 shoes at a time.
A pick is Lemire's: multiply, and reject the few words that would make it uneven.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from upcard.jit import as_written, inline, seldom, signed, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import lanes
from upcard.simulator.kernel.layout import LANES, RED_SEVEN, WORD_BITS
from upcard.simulator.kernel.tables import ShoeTable
from upcard.simulator.kernel.work import Shoes

_WORD = 1 << WORD_BITS


@inline
def _advance(a: int, b: int, c: int, counter: int) -> tuple[int, int, int, int, int]:
    # Left to itself, LLVM multiplies out several steps at once, which doubles their instructions.
    word = as_written(a + b + counter)
    turned = (c << unsigned(24)) | (c >> unsigned(40))
    a, b = b ^ (b >> unsigned(11)), as_written(c + (c << unsigned(3)))
    return word, a, b, turned + word, counter + unsigned(1)


@inline
def next_word(state: Array) -> int:
    word, state[0], state[1], state[2], state[3] = _advance(state[0], state[1], state[2], state[3])
    return word


@inline
def _fill_words(shoes: Shoes, places: int) -> None:
    a, b, c, counter = shoes.random[0], shoes.random[1], shoes.random[2], shoes.random[3]
    for place in range(places):
        for four in range(LANES // 4):
            shoes.words[place, four], a, b, c, counter = _advance(a, b, c, counter)
    shoes.random[0], shoes.random[1], shoes.random[2], shoes.random[3] = a, b, c, counter


@inline
def fill_lanes(state: Array, words: Array) -> None:
    """One word for each lane."""
    a, b, c, counter = state[0], state[1], state[2], state[3]
    for lane in range(LANES):
        words[lane], a, b, c, counter = _advance(a, b, c, counter)
    state[0], state[1], state[2], state[3] = a, b, c, counter


@step
def _pick_evenly(state: Array, product: int, choices: int) -> int:
    seldom()
    return product // _WORD if product % _WORD >= _WORD % choices else pick(state, choices)


@inline
def pick_with(word: int, state: Array, choices: int) -> int:
    """As `pick`, from the low bits of a word that is at hand. The generator is all but idle."""
    product = (word % unsigned(_WORD)) * choices
    if product % unsigned(_WORD) < choices:
        return unsigned(_pick_evenly(state, signed(product), signed(choices)))
    return product // unsigned(_WORD)


@step
def pick(state: Array, choices: int) -> int:
    """A number below `choices`, each as likely as any other."""
    while True:
        product = signed(next_word(state) % unsigned(_WORD)) * signed(choices)
        if product % _WORD >= _WORD % signed(choices):
            return product // _WORD


@step
def shuffle_next(shoes: Shoes, place: int, lane: int, unplaced: int) -> None:
    """Place one more card in one lane: the one at a random place among the rest, sorted by kind."""
    picked, card = pick(shoes.random, unplaced), 0
    for kind in range(RED_SEVEN):
        card += picked >= shoes.up_to[kind, lane]
        shoes.up_to[kind, lane] -= picked < shoes.up_to[kind, lane]
    shoes.cards[place, lane] = card


@step
def _pick_again(shoes: Shoes, rejected: int, choices: int) -> None:
    """In each lane whose bit is set in `rejected`."""
    seldom()
    while rejected:
        shoes.picks[trailing_zeros(rejected)] = pick(shoes.random, choices)
        rejected &= rejected - unsigned(1)


@step
def shuffle(table: ShoeTable, shoes: Shoes) -> None:
    """Place the first `table.ready` cards of every lane, as `shuffle_next` would."""
    for kind in range(RED_SEVEN):
        lanes.store(shoes.up_to[kind], lanes.add(table.up_to[kind], 0))
    _fill_words(shoes, unsigned(table.ready))
    for place in range(unsigned(table.ready)):
        words, choices = lanes.load(shoes.words[place]), table.cards - place
        picks = lanes.high_product(words, choices)
        rejected = lanes.which_below(lanes.low_product(words, choices), table.uneven[place])
        if rejected:
            lanes.store(shoes.picks, picks)
            _pick_again(shoes, unsigned(rejected), unsigned(choices))
            picks = lanes.load(shoes.picks)
        cards = lanes.add(RED_SEVEN, 0)
        for kind in range(RED_SEVEN):
            up_to = lanes.load(shoes.up_to[kind])
            taken = lanes.below(picks, up_to)
            lanes.store(shoes.up_to[kind], lanes.add(up_to, taken))
            cards = lanes.add(cards, taken)
        lanes.store(shoes.cards[place], cards)
