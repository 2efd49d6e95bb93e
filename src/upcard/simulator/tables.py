"""Compiling a plan into the tables that the kernels run on."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.game.actions import Action, actions_after_peek, legal_actions
from upcard.game.cards import DECK, RANKS, Card, card_of, natural_partner
from upcard.game.composition import full_shoe
from upcard.game.hand import Hand
from upcard.game.options import HoleCard
from upcard.game.payout import Outcome, is_live, natural_matters, settle
from upcard.game.rules import Rules
from upcard.jit import record
from upcard.simulator import luck
from upcard.simulator.kernel import layout
from upcard.simulator.states import MOVES, PLAYER_ENDS, dealer_states, player_states
from upcard.simulator.tally import counts_of
from upcard.simulator.walks import fill_walks
from upcard.solver.best_chart import chart_of
from upcard.strategy.chart import Chart
from upcard.strategy.counts import MAX_COUNT, Count, Rounding
from upcard.strategy.indices import Indices
from upcard.strategy.plan import Plan
from upcard.strategy.rows import ROWS, row_of

Tables = NDArray[Any]
"""One `layout.TABLES` record."""

CARD_KINDS = (*map(card_of, RANKS), Card("7", "♥"))
_RANK_OF_KIND = [card.rank - 1 for card in CARD_KINDS] + [0] * (layout.KINDS - len(CARD_KINDS))


def kind_of(card: Card) -> int:
    return layout.RED_SEVEN if card.rank == 7 and card.is_red else card.rank - 1


def compile_plan(plan: Plan, *, plain: bool, detail: bool) -> Tables:
    tables = record(layout.TABLES)
    tables[:] = _compile(plan, plain, detail)
    return tables


@lru_cache(maxsize=8)
def _compile(plan: Plan, plain: bool, detail: bool) -> Tables:
    rules = plan.rules
    tables = record(layout.TABLES)
    table = tables[0]
    table["seats"], table["first_spot"] = plan.seats, plan.seats - plan.spots
    table["luck"], table["detail"] = not plain, detail
    table["quick"] = plain and plan.seats == 1 and not detail and not plan.errors
    table["errors"] = round(plan.errors * 2**53)
    _fill_shoe(table, rules, plan.seats)
    _fill_rules(table, rules)
    _fill_player(table, rules)
    _fill_dealer(table, rules)
    _fill_payments(table, rules)
    _fill_plays(table, plan)
    if plan.count:
        _fill_count(table, plan.count, rules)
    if table["quick"]:
        fill_walks(table, len(player_states(rules).states))
    if plan.errors:
        luck.fill_mistakes(table, rules)
    if not plain:
        luck.fill_estimates(table, rules)
    return tables


def _fill_shoe(table: Any, rules: Rules, seats: int) -> None:
    size = rules.shoe_size
    table["cards"], table["cut"], table["rank"] = size, rules.cut, _RANK_OF_KIND
    table["ready"] = min(rules.cut + 3 * seats + 5, size)
    kinds = np.bincount([kind_of(card) for card in DECK], minlength=layout.KINDS)
    table["up_to"], table["fresh"] = rules.decks * kinds.cumsum(), full_shoe(rules)
    table["uneven"][:size] = 2**layout.WORD_BITS % np.arange(size, 0, -1)


def _fill_rules(table: Any, rules: Rules) -> None:
    table["has_hole"] = rules.has_hole_card
    table["original_bet_only"] = rules.hole_card is HoleCard.ORIGINAL_BET_ONLY
    table["partner"] = [(natural_partner(up) or 0) * rules.has_naturals - 1 for up in RANKS]
    table["peeks"] = [rules.peeks(upcard) for upcard in RANKS]
    table["insurable"] = [rules.offers_insurance(upcard) for upcard in RANKS]
    table["most_hands"] = [rules.most_hands(pair) for pair in RANKS]


def _fill_player(table: Any, rules: Rules) -> None:
    player = player_states(rules)
    table["start"] = np.array(player.start)[_RANK_OF_KIND][:, _RANK_OF_KIND]
    table["after_split"] = player.after_split
    table["next"][: len(player.states)] = np.array(player.next)[:, :, _RANK_OF_KIND]
    table["surrendered"] = [hand.surrendered for hand in PLAYER_ENDS].index(True)
    table["live"] = [is_live(hand, rules) for hand in PLAYER_ENDS]
    table["natural_matters"] = [natural_matters(hand, rules) for hand in PLAYER_ENDS]
    table["row"] = [[ROWS.index(row_of(Hand.of(a, b))) for b in RANKS] for a in RANKS]


def _fill_dealer(table: Any, rules: Rules) -> None:
    dealer = dealer_states(rules)
    table["dealer_start"] = np.array(dealer.start)[_RANK_OF_KIND]
    table["dealer_next"][: len(dealer.hands)] = np.array(dealer.next)[:, _RANK_OF_KIND]


def _fill_payments(table: Any, rules: Rules) -> None:
    dealers = dealer_states(rules).hands
    settled = [[settle(hand, dealer, rules) for dealer in dealers] for hand in PLAYER_ENDS]
    # A natural that pays 1:1 is still told apart from a win.
    keyed = [[(outcome is Outcome.NATURAL, float(net)) for outcome, net in row] for row in settled]
    payments = sorted({payment for row in keyed for payment in row})
    table["payment"][:, : len(dealers)] = [list(map(payments.index, row)) for row in keyed]
    table["pays"][: len(payments)] = [net for _, net in payments]
    table["natural_payment"] = len(payments) - 1 if rules.has_naturals else -1


def _fill_plays(table: Any, plan: Plan) -> None:
    rules, indices, counts = plan.rules, plan.indices, counts_of(plan)
    chart = chart_of(plan)
    table["chart"] = [_moves(chart, rules, upcard) for upcard in RANKS]
    table["action"][: len(counts)] = table["chart"]
    for upcard in RANKS:
        own = Indices(tuple(play for play in indices.plays if play.upcard == upcard))
        changes = sorted({play.index for play in own.plays})
        for low, high in pairwise([counts.start, *changes, counts.stop] if changes else []):
            moves = _moves(own.chart_at(chart, low), rules, upcard)
            table["action"][low - counts.start : high - counts.start, upcard - 1] = moves
    table["insure_from"] = sum(not indices.insures(count) for count in counts)
    table["bet"][: len(counts)] = [plan.bet(count) for count in counts]


def _moves(chart: Chart, rules: Rules, upcard: int) -> list[int]:
    moves = [layout.STAND] * layout.STATES
    for number, (hand, hands) in enumerate(player_states(rules).states):
        if number >= layout.ENDS:
            move = chart.action(hand, upcard, actions_after_peek(hand, upcard, rules, hands))
            early = rules.surrenders_before_peek(upcard) and Action.SURRENDER is chart.action(
                hand, upcard, legal_actions(hand, upcard, rules, hands)
            )
            moves[number] = MOVES.index(move) + layout.EARLY * early
    return moves


def _fill_count(table: Any, count: Count, rules: Rules) -> None:
    table["counted"], table["reach"] = True, MAX_COUNT
    table["tag"][: len(CARD_KINDS)] = [2 * count.tag(card) for card in CARD_KINDS]
    table["tag_steps"] = np.diff(table["tag"][: len(CARD_KINDS)], prepend=0)[:, None]
    table["initial_count"] = 2 * count.initial(rules.decks)
    one = 1 << layout.COUNT_BITS
    unseen = range(len(table["per_unseen"]))
    table["per_unseen"] = [round(one / (2 * count.divisor(cards))) for cards in unseen]
    # More than the multipliers' rounding can add up to, and less than any true fraction of a count.
    nudge = 1 << 16
    table["round_off"] = {
        Rounding.FLOOR: (nudge, nudge),
        Rounding.TRUNCATE: (nudge, one - nudge),
        Rounding.NEAREST: (one // 2 + nudge, one // 2 - nudge),
    }[count.rounding]
