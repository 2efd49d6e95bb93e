"""The tables that luck is measured against.

A card's luck is its estimate less the mean over the unseen cards, so luck averages 0 however poor
the estimates are: they only set how much noise goes.
"""

from collections.abc import Iterator
from math import frexp, sqrt

import numpy as np

from upcard.game.cards import RANKS
from upcard.game.composition import full_shoe
from upcard.game.rules import Rules
from upcard.game.search import Move
from upcard.records import Array, Rows, check_room
from upcard.simulator.deck import kinds_of
from upcard.simulator.drift import fill_shoe_luck
from upcard.simulator.estimates import Endless, mean
from upcard.simulator.kernel.layout import (
    DEALER_STEPS,
    MOST_TILT,
    ODDS,
    PLAYER_STEPS,
    RANK_ROW,
    TILT_BITS,
)
from upcard.simulator.kernel.tables import Estimate, GameTable, LuckTable
from upcard.strategy.plan import Plan

_WAYS = (
    ((0, -5, -8, -11, -15, -12, -6, 1, 7, 12), 9, 0.7),
    ((-6, -7, -10, -10, -6, 9, 20, 19, 9, -4), 3, 1.2),
    ((-18, -10, -6, 1, 7, 18, 4, -13, -10, 7), 3, 1.2),
)
"""The ways in which a shoe's mix of cards most changes what each card of a round is worth.

They are the first principal components of that in the six-deck game: tens against low cards;
sevens and eights against low cards; and fives and sixes against aces. Each has its weights from ace
to ten, its odd number of tilts, and the step between them in SDs of a shoe that is well under way.
"""
_MOST_ROWS = 400_000
"""A game with many states does without the later ways, so that its estimates stay within this."""
_LEAST_STRAY = 0.04
"""This keeps a way's weights within 16 bits, however few cards are dealt."""
_ESTIMATE_BITS, _CARDS_SUMMED = 12, 8
"""With so many bits, the luck of so many cards adds up within 32, as the quick round needs."""


def luck_tables(plan: Plan, endless: Endless) -> tuple[LuckTable, Rows[Estimate]]:
    check_room("cards after the deal", PLAYER_STEPS + DEALER_STEPS + 1, _CARDS_SUMMED)
    table, ranks = LuckTable.new(), kinds_of(plan).ranks
    _fill_odds(table, plan.rules, endless.game, ranks)
    fill_shoe_luck(table, plan, _richness(endless), endless.round_value(endless.deck))
    by_name, rows = _estimates(endless, endless.deck), 0
    for name, estimates in by_name.items():
        if rows:
            setattr(table, name, rows)
        rows += len(estimates)
    fresh = np.concatenate(list(by_name.values()))
    changes = list(_fill_ways(table, plan, endless, fresh))
    # A tilt's estimates are the fresh ones plus a change for each way, so the unit leaves room.
    unit = _unit_for(sum(np.abs(part).max() for part in (fresh, *changes)), _ESTIMATE_BITS)
    table.unit, worth = unit / ODDS, _whole(fresh, unit)[:, ranks]
    for change in changes:
        worth = _whole(change, unit)[:, None, :, ranks] + worth.reshape(-1, len(fresh), RANK_ROW)
    worth = worth.reshape(-1, RANK_ROW)
    return table, Estimate.rows(len(worth), worth=worth)


def _fill_odds(table: LuckTable, rules: Rules, game: GameTable, ranks: Array) -> None:
    table.fresh[: len(RANKS)] = full_shoe(rules)
    table.one_card = ranks[:, None] == np.arange(RANK_ROW)
    table.no_natural = game.partner[ranks, None] != np.arange(RANK_ROW)
    left = np.arange(rules.shoe_size, 0, -1)
    # The card whose luck is measured has left, and was one of those that it might have been.
    each = np.round(ODDS / (left + 1))
    table.each[: len(left)], table.per_odds[: len(left)] = each[:, None], 1 / (each * left)


def _fill_ways(table: LuckTable, plan: Plan, endless: Endless, fresh: Array) -> Iterator[Array]:
    """For each way that is used, this gives what each of its tilts changes in the estimates."""
    size, cut, rows = plan.rules.shoe_size, plan.rules.cut, len(fresh)
    # This is how far the unseen cards' mean weight strays late in a shoe, in SDs of one card's.
    strays = max(sqrt(1 / max(size - 0.7 * cut, 1) - 1 / size), _LEAST_STRAY)
    for number, weights in enumerate(_weights(endless.deck)):
        way, (_, tilts, step) = table.ways[number], _WAYS[number]
        if cut == 1 or (number and rows * tilts > _MOST_ROWS):
            return
        way.weight = _whole(weights / (step * strays), ODDS / 2**TILT_BITS)
        way.rows_on = rows * np.clip(np.r_[-MOST_TILT : MOST_TILT + 1] + tilts // 2, 0, tilts - 1)
        rows *= tilts
        shifts = ((tilt - tilts // 2) * step * strays * weights for tilt in range(tilts))
        yield np.array([_tilted(endless, shift) - fresh for shift in shifts])


def _weights(deck: Array) -> list[Array]:
    """Those of `_WAYS`, made independent in this deck, with a mean of 0 and an SD of 1."""
    found = [np.ones(len(RANKS))]
    for typed, _, _ in _WAYS:
        weights = np.array(typed, float)
        for earlier in found:
            weights -= mean(weights * earlier, deck) * earlier
        found.append(weights / np.sqrt(mean(weights * weights, deck)))
    return found[1:]


def _tilted(endless: Endless, shift: Array) -> Array:
    chances = endless.deck * np.maximum(1 + shift, 0.1)
    by_name = _estimates(endless, chances / mean(chances, np.ones(len(RANKS))))
    return np.concatenate(list(by_name.values()))


def in_whole_units(by_rank: Array) -> tuple[Array, float]:
    """Estimates for single cards as the kernels take them, and what a unit of luck is worth."""
    unit = _unit_for(np.abs(by_rank).max(), 14)
    return _whole(by_rank, unit), unit / ODDS


def _unit_for(largest: float, bits: int) -> float:
    return 2.0 ** (frexp(largest)[1] - bits)


def _whole(by_rank: Array, unit: float) -> Array:
    whole = np.zeros((*by_rank.shape[:-1], RANK_ROW), np.int16)
    whole[..., : len(RANKS)] = np.round(by_rank / unit)
    return whole


def _estimates(endless: Endless, chances: Array) -> dict[str, Array]:
    """The rows for each kind of card, under its name in `LuckTable`."""
    game, values = endless.game, endless.values(chances)
    upcard = mean(values.dealt, chances)
    dealers = values.dealer[:, endless.dealer_next]
    for start, partner in zip(game.dealer_start, game.partner, strict=True):
        if game.has_hole and partner >= 0:
            # After a peek, the hole card's odds lack the partner's, and this makes up for that.
            dealers[:, start] /= 1 - chances[partner]
    by_card = {
        "drawn_card": values.player[:, endless.next[:, [Move.HIT, Move.DOUBLE]].swapaxes(0, 1)],
        "first_card": mean(upcard, chances),
        "upcard": upcard,
        "second_card": values.dealt,
        "hole_card": values.with_hole,
        "insured": game.insurance_swing * (game.partner[:, None] == np.arange(len(RANKS))),
        "split_card": values.player[:, game.after_split],
        "dealers_card": dealers,
    }
    return {name: rows.reshape(-1, len(RANKS)) for name, rows in by_card.items()}


def _richness(endless: Endless) -> Array:
    """What each rank's share of the shoe does to a round."""
    step = 1e-3
    shifted = (1 - step) * endless.deck + step * np.eye(len(RANKS))
    slopes = np.array([endless.round_value(chances) for chances in shifted]) / step
    return np.asarray(slopes - mean(slopes, endless.deck))
