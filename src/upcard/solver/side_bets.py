"""A side bet's exact odds, for any shoe. It needs NumPy alone.

How the players play makes no difference to them: whichever cards they take, those that the dealer
gets next are as random a part of the shoe as any others.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

import numpy as np

from upcard.errors import CardError
from upcard.game.cards import RANKS, natural_partner, rank_name
from upcard.game.composition import Counts, checked_shoe, full_shoe
from upcard.game.rules import Rules
from upcard.game.side_bets import Cards, SideBet, net_of, outcomes_of, won_name
from upcard.i18n import speaking, tr
from upcard.records import Array
from upcard.solver.side_tables import by_values, dealer_hands, pays_of


@dataclass(frozen=True)
class Pay:
    hand: str
    """In English."""
    pays: float
    """The net result, in stakes: -1 for the hands that lose."""
    chance: float


@dataclass(frozen=True)
class SideOdds:
    """In stakes of the side bet. `hit` is the chance that it wins something."""

    ev: float
    sd: float
    hit: float
    pays: tuple[Pay, ...]
    removal: dict[str, float] | None = field(default=None, hash=False)
    """For each rank in the shoe, what taking out one card of it does to the EV."""


def side_odds(bet: SideBet, rules: Rules, shoe: Iterable[int] | None = None) -> SideOdds:
    """The shoe's cards of each value are taken as a random part of that value's cards."""
    chances = outcome_chances(bet, rules, np.array([_checked(bet, rules, shoe)]))[0].tolist()
    with speaking("en"):
        pays = tuple(
            Pay(won_name(won), float(net_of(won)), chance)
            for won, chance in zip(outcomes_of(bet), chances, strict=True)
        )
    ev = fsum(pay.pays * pay.chance for pay in pays)
    variance = fsum((pay.pays - ev) ** 2 * pay.chance for pay in pays)
    return SideOdds(ev, sqrt(variance), fsum(pay.chance for pay in pays if pay.pays > 0), pays)


def side_ev(bet: SideBet, rules: Rules, shoe: Iterable[int] | None = None) -> float:
    """What one stake wins on average."""
    return side_odds(bet, rules, shoe).ev


def side_removal(bet: SideBet, rules: Rules, shoe: Iterable[int] | None = None) -> list[float]:
    """From ace to ten, the change in EV when one card of that value is removed, if there is one."""
    counts = np.array(_checked(bet, rules, shoe))
    shoes = np.vstack([counts, np.maximum(counts - np.eye(len(RANKS)), 0)])
    before, *after = outcome_chances(bet, rules, shoes) @ pays_of(bet)
    return [float(ev - before) for ev in after]


def remarks_on_pays(bets: Sequence[SideBet], rules: Rules) -> list[str]:
    """For each bet with lines that these rules never let it win, a remark that names them."""
    remarks = []
    for bet in bets:
        outcomes = zip(outcomes_of(bet), side_odds(bet, rules).pays, strict=True)
        possible = {line for won, pay in outcomes if pay.chance > 0 for line in won}
        if names := [tr(line.name) for line in bet.lines if line not in possible]:
            remark = tr("Under these rules, {bet} is never paid for: {hands}.")
            remarks.append(remark.format(bet=bet.name, hands=", ".join(names)))
    return remarks


def outcome_chances(bet: SideBet, rules: Rules, shoes: Array) -> Array:
    """For each row of ten counts, the chance of each of the bet's outcomes."""
    counts = shoes.astype(float)
    if bet.cards is Cards.DEALER:
        return _on_the_dealer(bet, rules, counts)
    return _on_the_deal(bet, rules, counts)


def _checked(bet: SideBet, rules: Rules, shoe: Iterable[int] | None) -> Counts:
    counts = checked_shoe(rules, shoe)
    for rank, count, most in zip(RANKS, counts, full_shoe(rules), strict=True):
        if count > most and bet.goes_by_faces:
            raise CardError(
                tr(
                    "{bet} goes by faces or suits, so the shoe must be a part of the rules' "
                    "decks: its count of {rank} is {count}, and {decks}D has {most}",
                    bet=bet.name,
                    rank=rank_name(rank),
                    count=count,
                    decks=rules.decks,
                    most=most,
                )
            )
    return counts


def _on_the_deal(bet: SideBet, rules: Rules, counts: Array) -> Array:
    same, cards = np.eye(len(RANKS)), counts.sum(axis=1, keepdims=True)
    # These are by shoe, the player's first and second card, and the upcard.
    left = counts[:, None, None, :] - same[:, None, :] - same[None, :, :]
    deals = (counts[:, :, None] * (counts[:, None, :] - same))[..., None] * left
    naturals = np.zeros_like(deals)
    for upcard in RANKS:
        if (partner := natural_partner(upcard)) and rules.has_naturals:
            naturals[..., upcard - 1] = left[..., partner - 1] / (cards[..., None] - 3)
    table = by_values(bet, rules.deck, rules.decks)
    chances: Array = np.tensordot(deals * (1 - naturals), table[0], 3)
    chances += np.tensordot(deals * naturals, table[1], 3)
    chances /= cards * (cards - 1) * (cards - 2)
    return chances


def _on_the_dealer(bet: SideBet, rules: Rules, counts: Array) -> Array:
    hands = dealer_hands(bet, rules)
    by_rank, cards = np.ascontiguousarray(counts.T), counts.sum(axis=1)
    chances = np.zeros((len(outcomes_of(bet)), len(counts)))
    # The chance of holding each set of cards, whatever their order, with one more card each time.
    holding: dict[tuple[int, ...], Array] = {(): np.ones(len(counts))}
    states: dict[tuple[int, ...], int] = {(): 0}
    while holding:
        longer: dict[tuple[int, ...], Array] = defaultdict(lambda: np.zeros(len(counts)))
        for ranks, chance in holding.items():
            state, each = states[ranks], chance / np.maximum(cards - len(ranks), 1)
            for rank in RANKS:
                drawn = each * (by_rank[rank - 1] - ranks.count(rank))
                if (after := hands.next[state][rank - 1]) in hands.outcomes:
                    chances[hands.outcomes[after]] += drawn
                else:
                    held = tuple(sorted((*ranks, rank)))
                    longer[held] += drawn
                    states[held] = after
        holding = longer
    return chances.T
