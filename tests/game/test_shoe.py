from collections import Counter
from random import Random

import pytest

from upcard import Rules, UpcardError
from upcard.game.cards import DECK, parse_cards
from upcard.game.shoe import Shoe

from support import is_even


def draw(shoe, cards):
    return [shoe.draw() for _ in range(cards)]


def test_the_shuffle_waits_for_the_end_of_the_round():
    shoe = Shoe(Rules.parse("1D CUT10"), Random(1))
    draw(shoe, 9)
    assert not shoe.start_round()
    draw(shoe, 5)
    assert (len(shoe), shoe.shuffles) == (38, 1)
    assert shoe.start_round()
    assert (len(shoe), shoe.shuffles) == (52, 2)


def test_a_shoe_that_runs_out_takes_back_the_discards_then_a_fresh_shoe():
    shoe = Shoe(Rules.parse("1D 100%"), Random(1))
    discards = draw(shoe, 40)
    shoe.start_round()
    draw(shoe, 12)
    assert Counter(draw(shoe, 40)) == Counter(discards)
    assert Counter(draw(shoe, 52)) == Counter(DECK)
    assert shoe.shuffles == 3


def test_each_card_left_is_equally_likely():
    random, rules = Random(1), Rules.parse("1D")
    thirds = Counter(draw(Shoe(rules, random), 3)[-1] for _ in range(10_000))
    assert is_even([thirds[card] for card in DECK], [1] * len(DECK))


def test_stacked_cards_come_first_and_leave_the_shoe():
    shoe = Shoe(Rules.parse("1D"), Random(1), parse_cards("A A A A"))
    assert [card.face for card in draw(shoe, 4)] == ["A"] * 4
    assert shoe.counts == (0, 4, 4, 4, 4, 4, 4, 4, 4, 16)
    with pytest.raises(UpcardError, match="no A left"):
        Shoe(Rules.parse("1D"), Random(1), parse_cards("A A A A A"))
