"""A hand of cards, the player's or the dealer's."""

from dataclasses import dataclass, field

from upcard.game.cards import ACE, Card, card_of, parse_cards


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...] = ()
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False
    total: int = field(init=False, compare=False, repr=False)
    """The best total: an ace counts 11 where that does not bust."""
    soft: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        ranks = [card.rank for card in self.cards]
        points = sum(ranks)
        soft = points <= 11 and ACE in ranks
        object.__setattr__(self, "soft", soft)
        object.__setattr__(self, "total", points + 10 * soft)

    @classmethod
    def parse(cls, text: str) -> "Hand":
        return cls(parse_cards(text))

    @classmethod
    def of(cls, *ranks: int, from_split: bool = False) -> "Hand":
        return cls(tuple(map(card_of, ranks)), from_split)

    def plus(self, card: Card) -> "Hand":
        return Hand((*self.cards, card), self.from_split, self.doubled)

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].rank == self.cards[1].rank

    @property
    def is_starting(self) -> bool:
        """Whether these are the two cards first dealt to the seat."""
        return len(self.cards) == 2 and not self.from_split

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].rank == ACE

    @property
    def stake(self) -> int:
        """How many of the seat's bets ride on the hand."""
        return 2 if self.doubled else 1

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))
