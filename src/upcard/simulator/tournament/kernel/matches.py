"""Matches between seats that hit until they reach a total."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, kernel


@inline
def _play_seat(target: int, ranks: Any, left: Any, picks: Any, at: int) -> tuple[int, int]:
    """The seat's total, and the next pick's place. The total is -1 if the picks run out."""
    cards = points = total = 0
    has_ace = False
    while cards < 2 or total < target:
        if at == len(picks):
            return -1, at
        kind = uint64(picks[uint64(at)])
        at += 1
        if left[kind]:
            left[kind] -= 1
            cards, points = cards + 1, points + ranks[kind]
            has_ace |= ranks[kind] == 1
            total = points + 10 * (has_ace & (points <= 11))
    return total, at


@kernel
def play_matches(
    targets: Any,
    ranks: Any,
    copies: int,
    picks: Any,
    matches: int,
    left: Any,
    winners: Any,
    together: Any,
) -> tuple[int, int]:
    """Play until `matches` or the picks run out; give how many of each the finished matches took.

    `together[a, b]` counts the matches that both seats won. `left` and `winners` are for working.
    """
    used = 0
    for match in range(matches):
        for kind in range(len(left)):
            left[kind] = copies
        at, best, tied = used, 0, 0
        for seat in range(len(targets)):
            total, at = _play_seat(targets[seat], ranks, left, picks, at)
            if total < 0:
                return match, used
            if best <= total <= 21:
                tied, best = tied * (total == best), total
                winners[tied] = seat
                tied += 1
        for one in range(tied):
            for other in range(tied):
                together[winners[one], winners[other]] += 1
        used = at
    return matches, used
