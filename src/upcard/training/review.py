"""A result in three parts: what the game was expected to give, what mistakes cost, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass

from upcard.profile.records import PlayedRound, Totals


@dataclass(frozen=True)
class Review:
    """In cents, as gains: `expected + mistakes + luck + unvalued_net == net`."""

    rounds: int
    wagered: int
    net: int
    expected: int
    mistakes: int
    """0 or less."""
    luck: int
    estimated: int
    """Rounds in which a nearly empty shoe or a short bankroll left a figure an estimate."""
    unvalued: int
    """Rounds that the coach has yet to value."""
    unvalued_net: int

    @classmethod
    def of(cls, totals: Totals) -> "Review":
        expected, mistakes = round(totals.expected), -round(totals.mistakes)
        return cls(
            rounds=totals.rounds,
            wagered=totals.wagered,
            net=totals.net,
            expected=expected,
            mistakes=mistakes,
            luck=totals.valued_net - expected - mistakes,
            estimated=totals.estimated,
            unvalued=totals.rounds - totals.valued,
            unvalued_net=totals.net - totals.valued_net,
        )


def review_of(rounds: Iterable[PlayedRound]) -> Review:
    played = list(rounds)
    valuations = [one.valuation for one in played if one.valuation]
    return Review.of(
        Totals(
            rounds=len(played),
            wagered=sum(one.bet for one in played),
            net=sum(one.net for one in played),
            valued=len(valuations),
            valued_net=sum(one.net for one in played if one.valuation),
            expected=sum(valuation.expected for valuation in valuations),
            mistakes=sum(valuation.mistakes for valuation in valuations),
            mistakes_squared=sum(valuation.mistakes**2 for valuation in valuations),
            estimated=sum(not valuation.exact for valuation in valuations),
        )
    )
