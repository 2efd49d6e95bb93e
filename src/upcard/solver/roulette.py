"""Roulette's even chances, such as red or black, to set a blackjack game beside."""

from fractions import Fraction
from typing import NamedTuple

_REDS = _BLACKS = 18


class Wheel(NamedTuple):
    zeros: int
    lost_on_zero: Fraction = Fraction(1)

    @property
    def ev(self) -> Fraction:
        """The mean result of a bet of 1 on red, over the pockets."""
        results = [1] * _REDS + [-1] * _BLACKS + [-self.lost_on_zero] * self.zeros
        return Fraction(sum(results), len(results))


WHEELS = {
    "french": Wheel(zeros=1, lost_on_zero=Fraction(1, 2)),  # La partage.
    "european": Wheel(zeros=1),
    "american": Wheel(zeros=2),
}
