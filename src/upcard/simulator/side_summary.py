"""Side bets in a run's figures.

A pay of 1000 may not come up in a short run, which then looks far steadier than it is. So no error
bar is left smaller than the bet's exact odds make it for the stakes that were placed.
"""

from functools import lru_cache
from math import fsum, sqrt

import numpy as np

from upcard.game.rules import Rules
from upcard.game.side_bets import Cards, SideBet
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.layout import LUCK, PUSHES, RESULT, ROUNDS, SQUARE, WINS
from upcard.simulator.tally import Floats, Tally, jackknife
from upcard.solver.side_bets import SideOdds, side_odds
from upcard.strategy.plan import Plan


@lru_cache(maxsize=32)
def fresh_odds(bet: SideBet, rules: Rules) -> SideOdds:
    return side_odds(bet, rules)


def with_side_bets(main: Floats, tally: Tally, plan: Plan) -> Floats:
    """The main bet's sums by bin, made those of the whole round. Some bins are added."""
    sums, sides, bins = main.copy(), tally.by_side_bet, tally.bins
    sums[:, RESULT] += sides[..., layout.SIDE_RESULT].sum(axis=1)
    sums[:, LUCK] += sides[..., layout.SIDE_LUCK].sum(axis=1)
    sums[:, SQUARE], sums[:, WINS] = bins[:, layout.WHOLE_SQUARE], bins[:, layout.WHOLE_WINS]
    sums[:, PUSHES] = sums[:, ROUNDS] - sums[:, WINS] - bins[:, layout.WHOLE_LOSSES]
    numbers = range(len(plan.side_bets))
    unseen = fsum(_unseen_scatter(tally, plan, number) for number in numbers)
    of_squares = fsum(_scatter_of_squares(tally, plan, number) for number in numbers)
    unseen_squares = max(of_squares - _scatter(sums[:, SQUARE], sums[:, ROUNDS]), 0)
    return _widened(_widened(sums, LUCK, unseen), SQUARE, unseen_squares)


def sums_of(tally: Tally, plan: Plan, number: int) -> Floats:
    """By bin, for one side bet: its rounds, result and luck as in a group, and in the place of
    wins, the rounds in which it was staked."""
    side, sums = tally.by_side_bet[:, number], np.zeros((len(tally.bins), layout.GROUP))
    sums[:, ROUNDS], sums[:, WINS] = tally.rounds_of(tally.bins), side[:, layout.SIDE_PLAYED]
    sums[:, RESULT], sums[:, LUCK] = side[:, layout.SIDE_RESULT], side[:, layout.SIDE_LUCK]
    return _widened(sums, LUCK, _unseen_scatter(tally, plan, number))


def _unseen_scatter(tally: Tally, plan: Plan, number: int) -> float:
    """The variance that a side bet's total must have from its pays, less what the bins show."""
    bet, side = plan.side_bets[number].bet, tally.by_side_bet[:, number]
    squares = side[:, layout.UNMEASURED_SQUARES].sum()
    due = squares * _over_spots(bet, plan, 2) * fresh_odds(bet, plan.rules).sd ** 2
    won = side[:, layout.SIDE_RESULT] - side[:, layout.SIDE_LUCK]
    return max(float(due) - _scatter(won, tally.rounds_of(tally.bins)), 0)


def _scatter_of_squares(tally: Tally, plan: Plan, number: int) -> float:
    """The variance that the sum of a side bet's squares has. The SD's error comes from it."""
    bet = plan.side_bets[number].bet
    pays = fresh_odds(bet, plan.rules).pays
    square, fourth = (fsum(pay.chance * pay.pays**power for pay in pays) for power in (2, 4))
    fourths = tally.by_side_bet[:, number, layout.STAKE_FOURTHS].sum()
    return float(fourths * _over_spots(bet, plan, 4) * (fourth - square**2))


def _over_spots(bet: SideBet, plan: Plan, power: int) -> int:
    """Bets on the dealer's hand all win together, and the others each by themselves.

    Where the spots vary, this takes the most, and so errs wide.
    """
    return int(plan.most_spots**power) if bet.cards is Cards.DEALER else plan.most_spots


def _scatter(amounts: Floats, rounds: Floats) -> float:
    """The variance of the amounts' total, as the bins show it."""
    _, error = jackknife(lambda sums: sums[..., 0] / sums[..., 1], np.stack([amounts, rounds], 1))
    return float(error * rounds.sum()) ** 2


def _widened(sums: Floats, column: int, variance: float) -> Floats:
    """With two more bins, which have no rounds and cancel out. They change no figure, and add
    this variance of the column's total to every error bar that depends on it."""
    if not variance > 0:
        return sums
    more, bins = np.zeros((2, sums.shape[1])), len(sums) + 2
    more[:, column] = np.array([1, -1]) * sqrt(variance / 2 * bins / (bins - 1))
    return np.vstack([sums, more])
