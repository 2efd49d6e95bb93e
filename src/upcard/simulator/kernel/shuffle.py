"""A uniform shuffle: Fisher-Yates, on Chris Doty-Humphrey's SFC64 generator.

Picks come from multiplying, with the rare biased words rejected. Taking four from one word is
the method of Brackett-Rozinsky and Lemire, "Batched Ranged Random Integer Generation" (2024).
"""

from typing import Any

from numpy import uint64

from upcard.jit import inline, step

_BITS = uint64(55)
"""A word of this size times a shoe's size fits in 64 bits."""
_MASK = uint64(2**55 - 1)
_SURELY_FAIR = uint64(2**36)
"""More than the product of four shoe sizes."""


@inline
def _advance(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any, Any, Any, Any]:
    word = a + b + counter
    turned = (c << uint64(24)) | (c >> uint64(40))
    return word, b ^ (b >> uint64(11)), c + (c << uint64(3)), turned + word, counter + uint64(1)


@inline
def next_word(state: Any) -> Any:
    word, state[0], state[1], state[2], state[3] = _advance(state[0], state[1], state[2], state[3])
    return word


@inline
def _pick(word: Any, choices: Any) -> tuple[Any, Any]:
    """A number below `choices`, and what is left of the word."""
    product = word * choices
    return product >> _BITS, product & _MASK


@inline
def _is_biased(rest: Any, choices: Any) -> bool:
    return bool(rest < _SURELY_FAIR and rest < (_MASK + uint64(1)) % choices)


@inline
def _swap(cards: Any, place: Any, ahead: Any) -> None:
    cards[place], cards[place + ahead] = cards[place + ahead], cards[place]


@step
def shuffle_next(cards: Any, place: int, size: int, state: Any) -> None:
    """Bring to `place` one of the cards from there up to `size`."""
    choices = uint64(size - place)
    ahead, rest = _pick(next_word(state) & _MASK, choices)
    while _is_biased(rest, choices):
        ahead, rest = _pick(next_word(state) & _MASK, choices)
    _swap(cards, uint64(place), ahead)


@inline
def shuffle_first(cards: Any, count: int, size: int, state: Any) -> None:
    """Shuffle the first `count` of `size` cards into place. Both are multiples of four."""
    a, b, c, counter = state[0], state[1], state[2], state[3]
    one, two, three = uint64(1), uint64(2), uint64(3)
    place = uint64(0)
    while place < uint64(count):
        word, a, b, c, counter = _advance(a, b, c, counter)
        left = uint64(size) - place
        first, rest = _pick(word & _MASK, left)
        second, rest = _pick(rest, left - one)
        third, rest = _pick(rest, left - two)
        fourth, rest = _pick(rest, left - three)
        if _is_biased(rest, left * (left - one) * (left - two) * (left - three)):
            continue
        _swap(cards, place, first)
        _swap(cards, place + one, second)
        _swap(cards, place + two, third)
        _swap(cards, place + three, fourth)
        place += uint64(4)
    state[0], state[1], state[2], state[3] = a, b, c, counter
