"""The rows that a chart for a variant adds, for hands that their total does not describe.

`16 (4+ cards)` is for longer hands, `13 (6-7)` for two cards that may make a bonus, `free 16` for a
hand on a free bet, and `doubled 16` for one that may be rescued or redoubled. A hand whose own row
a chart lacks is played by the nearest plainer one; a doubled hand then stands.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from upcard.game.alike import MOST_CARDS
from upcard.game.bonuses import NAMED_RANKS
from upcard.game.hand import Hand
from upcard.i18n import mark, tr
from upcard.strategy.rows import HARD_ROWS, ROWS, SOFT_ROWS, find_row, total_row

_LONGER = mark("{hand} ({n}+ cards)")
_STAKES = {
    (False, False): "{hand}",
    (True, False): mark("free {hand}"),
    (False, True): mark("doubled {hand}"),
    (True, True): mark("free doubled {hand}"),
}
"""By whether the hand is free, and whether it is doubled."""
_WORDED = re.compile(
    r"(?P<free>free[ :]*)?(?P<doubled>doubled[ :]*)?(?P<hand>.+?)"
    r"(?:(?: ?\(|,? )(?P<cards>[3-7])(?:\+| or more) ?cards\)?"
    r"| ?\((?P<first>[6-8]) ?[-,+ ] ?(?P<second>[6-8])\))?"
)


class VariantRow(NamedTuple):
    total: str
    """The row of its total; or that of a pair, which has no variants."""
    cards: int = 2
    """The fewest that a hand of this row has."""
    free: bool = False
    doubled: bool = False
    ranks: tuple[int, ...] = ()

    @classmethod
    def of(cls, hand: Hand) -> "VariantRow":
        """The narrowest row of a hand that is not to be split."""
        total, free = total_row(hand), hand.free > 0
        if not free and hand.ranks in _BONUS_DRAWS:
            return cls(total, ranks=hand.ranks)
        return cls(total, free=free, doubled=hand.doubled).with_cards(len(hand.cards))

    @classmethod
    def read(cls, text: str) -> "VariantRow":
        """From words in lower case. What is left of them stands as the `total`, unchecked."""
        if not (found := _WORDED.fullmatch(text)):
            return cls(text)
        ranks = tuple(sorted(int(rank) for rank in found.group("first", "second") if rank))
        cards = int(found["cards"] or 2)
        return cls(found["hand"], cards, bool(found["free"]), bool(found["doubled"]), ranks)

    @property
    def name(self) -> str:
        return _name(self)

    @property
    def plain(self) -> "VariantRow":
        """The row for the same total and stake, whatever the cards."""
        return self._replace(cards=2, ranks=())

    def with_cards(self, cards: int) -> "VariantRow":
        """The row for so many cards. A doubled hand of three, its fewest, has the plain one."""
        is_plain = self.doubled and cards == 3
        fewest = 2 if is_plain else min(cards, MOST_CARDS)
        return VariantRow(self.total, fewest, self.free, self.doubled)

    def worded(self, say: Callable[..., str] = tr) -> str:
        """Its name in the user's language."""
        hand = self.total
        if self.ranks:
            hand += f" ({'-'.join(map(str, self.ranks))})"
        elif self.cards > 2:
            hand = say(_LONGER, hand=hand, n=self.cards)
        return say(_STAKES[self.free, self.doubled], hand=hand)

    def fallbacks(self) -> tuple[str, ...]:
        """Its own name, then those of the plainer rows that stand in for it, in turn."""
        stakes, sizes = dict.fromkeys([self.free, False]), range(self.cards, 1, -1)
        plainer = [self._replace(free=free).with_cards(n) for free in stakes for n in sizes]
        return tuple(dict.fromkeys(row.name for row in [self, *plainer]))


@lru_cache(maxsize=1024)
def _name(row: VariantRow) -> str:
    return row.worded(str.format)


_BONUS_DRAWS = tuple(combinations(sorted(NAMED_RANKS), 2))
BONUS_ROWS = {str(sum(ranks)): VariantRow(str(sum(ranks)), ranks=ranks) for ranks in _BONUS_DRAWS}
"""By the row of their total."""
_TOTALS = HARD_ROWS + SOFT_ROWS
_EVERY_ROW = [
    *BONUS_ROWS.values(),
    *(
        VariantRow(total, free=free, doubled=doubled).with_cards(cards)
        for doubled, free in product((False, True), repeat=2)
        for cards, total in product(range(2, MOST_CARDS + 1), _TOTALS)
    ),
]
VARIANT_ROWS = {row.name: row for row in _EVERY_ROW if row.name not in ROWS}
"""By name, in the order of a printed chart."""
ALL_ROWS = (*ROWS, *VARIANT_ROWS)
FALLBACKS = {row: (row,) for row in ROWS} | {
    name: row.fallbacks() for name, row in VARIANT_ROWS.items()
}


def described(row: str) -> VariantRow:
    """What any row is for, a classic one too."""
    return VARIANT_ROWS.get(row) or VariantRow(row)


def find_any_row(name: str) -> str | None:
    """The row that a name stands for, in any letter case: a classic one or a variant's."""
    row = VariantRow.read(" ".join(name.lower().split()))
    total = find_row(row.total)
    found = row._replace(total=total).name if total else None
    return found if found in FALLBACKS else None
