"""A shoe as ten counts, from ace to ten: what the solver works from."""

import re
from collections.abc import Iterable
from operator import index

from upcard.errors import CardError, quoted
from upcard.game.cards import DECK, RANKS, Card, card_of, count_ranks, rank_name, split_words
from upcard.game.hand import Hand
from upcard.game.rules import Rules

Counts = tuple[int, ...]
MAX_OF_A_RANK = 1_000_000
_MOST_POINTS_IN_A_HAND, _MOST_POINTS_FOR_DEALER = 30, 26


def full_shoe(rules: Rules) -> Counts:
    return tuple(count * rules.decks for count in count_ranks(DECK))


def parse_counts(text: str) -> Counts:
    words = split_words(text)
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,12}", word):
            raise CardError(f"a shoe is ten whole numbers, and {quoted(word)} is not one")
    return tuple(map(int, words))


def points(counts: Counts) -> int:
    return sum(rank * count for rank, count in zip(RANKS, counts, strict=True))


def points_needed(rules: Rules) -> int:
    """A shoe with this many points, aces as 1, cannot run out within one seat's round."""
    return _MOST_POINTS_IN_A_HAND * rules.max_hands + _MOST_POINTS_FOR_DEALER


def checked_shoe(rules: Rules, shoe: Iterable[int] | None) -> Counts:
    """The counts of a shoe that is sure to last a round; the full shoe if none is given."""
    if shoe is None:
        return full_shoe(rules)
    try:
        counts = tuple(map(index, shoe))
    except TypeError as error:
        raise CardError("a shoe is ten whole numbers, the counts of A, 2, ..., 9, T") from error
    if len(counts) != len(RANKS):
        raise CardError(f"a shoe is ten counts, of A, 2, ..., 9, T; this one has {len(counts)}")
    for rank, count in zip(RANKS, counts, strict=True):
        if not 0 <= count <= MAX_OF_A_RANK:
            raise CardError(
                f"the shoe's count of {rank_name(rank)} is {count}: "
                f"it must be from 0 to {MAX_OF_A_RANK:,}"
            )
    if points(counts) < points_needed(rules):
        raise CardError(
            f"the shoe is too small to finish a round: it has {points(counts)} points "
            f"(aces as 1), and SP{rules.max_hands} needs {points_needed(rules)}"
        )
    return counts


def without(counts: Counts, cards: Iterable[Card]) -> Counts:
    """The shoe once these cards have been dealt from it."""
    taken = count_ranks(cards)
    for rank, count, needed in zip(RANKS, counts, taken, strict=True):
        if needed > count:
            name = "ace" if rank == 1 else rank_name(rank)
            raise CardError(
                f"the cards include {needed} {name}{'s' * (needed > 1)}, "
                f"but the shoe has {f'only {count}' if count else 'none'}"
            )
    return tuple(count - needed for count, needed in zip(counts, taken, strict=True))


def check_dealt(counts: Counts, hand: Hand, upcard: int) -> None:
    """Refuse a hand that no player could be deciding on against this upcard."""
    if len(hand.cards) < 2:
        raise CardError("a hand has two cards or more")
    without(counts, [*hand.cards, card_of(upcard)])
    if hand.is_bust:
        raise CardError(f"the hand is bust: its total is {hand.total}")
