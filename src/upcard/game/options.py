"""The choices that a table's rules are made of. Each value is its word in the notation."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import ceil


class Doubling(StrEnum):
    ANY_TWO = "DA2"
    NINE_TO_ELEVEN = "D9"
    TEN_OR_ELEVEN = "D10"
    ANY_NUMBER = "DAN"
    NEVER = "ND"


class Surrender(StrEnum):
    NONE = "NS"
    LATE = "LS"
    EARLY = "ES"
    EARLY_EXCEPT_ACE = "ES10"


class HoleCard(StrEnum):
    PEEK = "PEEK"
    NONE = "ENHC"
    ORIGINAL_BET_ONLY = "OBO"


@dataclass(frozen=True)
class Shuffle:
    """When the shoe is shuffled: at a share of it, at a card, or else every round."""

    percent: float | None = None
    cards: int | None = None
    decks_off: float | None = None
    """The decks that lie behind the cut card."""

    def cut(self, shoe_size: int, deck_size: int) -> int:
        """The number of cards dealt that calls for a shuffle."""
        if self.percent is not None:
            return _percent_of(shoe_size, self.percent)
        if self.decks_off is not None:
            return ceil(shoe_size - Fraction(str(self.decks_off)) * deck_size)
        return 1 if self.cards is None else self.cards

    def __str__(self) -> str:
        if self.percent is not None:
            return f"{self.percent:g}%"
        if self.decks_off is not None:
            return f"OFF{self.decks_off:g}"
        return "CSM" if self.cards is None else f"CUT{self.cards}"


@lru_cache(maxsize=64)
def _percent_of(cards: int, percent: float) -> int:
    """Every round asks for this, and fractions are slow."""
    return ceil(Fraction(str(percent)) * cards / 100)
