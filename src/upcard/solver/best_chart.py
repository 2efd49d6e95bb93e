"""The chart with the highest exact EV."""

from functools import cache, lru_cache, partial
from math import fsum

from upcard.answers import costly
from upcard.game.actions import Action
from upcard.game.cards import RANKS
from upcard.game.composition import full_shoe
from upcard.game.hand import Hand
from upcard.game.model import PLAIN_SIGHT, model_of
from upcard.game.options import Doubling
from upcard.game.rules import Rules
from upcard.game.search import MOVES, Move
from upcard.game.showing import columns, showings_in
from upcard.solver.column import Column
from upcard.solver.graph import graph_of
from upcard.solver.kernel.layout import TIE
from upcard.solver.row_values import nodes_by_row, shown_evs
from upcard.strategy.chart import Cell, Chart
from upcard.strategy.codes import Code
from upcard.strategy.plan import Plan
from upcard.strategy.playing import chart_actions, check_fit
from upcard.strategy.rows import IMPLIED, ROWS, pair_row, total_row
from upcard.strategy.variant_rows import FALLBACKS, VARIANT_ROWS, VariantRow, described


def chart_of(plan: Plan) -> Chart:
    """The complete chart that a plan plays."""
    return completed(plan.chart, plan.rules) if plan.chart else best_chart(plan.rules)


def completed(chart: Chart, rules: Rules) -> Chart:
    """The chart, with any rows that it lacks taken from the best one for the rules."""
    check_fit(chart, rules)
    whole = not chart.missing_rows and set(columns(rules)).issubset(chart.columns)
    return chart if whole else chart.filled_from(best_chart(rules))


def column_share(rules: Rules, column: int, chart: Chart) -> float:
    """What the rounds in one column of a chart add to the EV of a round from a fresh shoe."""
    shoe = full_shoe(rules)
    return fsum(
        showing.chance(shoe) * Column(rules, shoe, showing, chart).ev
        for showing in showings_in(column)
    )


@costly
@lru_cache(maxsize=128)
def best_chart(rules: Rules) -> Chart:
    """The best chart for a fresh shoe, without the rows that would say nothing new."""
    rows = (*ROWS, *_variant_rows(rules))
    cells: dict[Cell, Code] = {}
    for column in columns(rules):
        cells |= _best_column(rules, rows, column)
    chart = Chart({cell: code for cell, code in cells.items() if cell[0] == "21"}, made_for=rules)
    for row in rows:
        own = {(row, column): cells[row, column] for column in columns(rules)}
        if _is_always_printed(row) or any(chart.code(*cell) is not own[cell] for cell in own):
            chart = chart.with_cells(own)
    return chart


def _variant_rows(rules: Rules) -> list[str]:
    """Those that the game has hands for, and can tell from the plainer ones."""
    model = model_of(rules)
    held, sight = nodes_by_row(graph_of(model)), model.sight
    most_cards = sight.cards if sight.cards > PLAIN_SIGHT.cards else 2
    if rules.free_double and rules.doubling is Doubling.ANY_NUMBER:
        most_cards = max(most_cards, 3)  # A double that is free on two cards is not on three.
    # Once a hand is doubled, its cards count only towards a Charlie that a redouble can reach.
    most_doubled = most_cards if rules.charlie and rules.redouble else 2

    def is_needed(row: VariantRow) -> bool:
        if row.ranks:
            return sight.named_ranks
        return row.name in held and row.cards <= (most_doubled if row.doubled else most_cards)

    return [name for name, row in VARIANT_ROWS.items() if is_needed(row)]


def _is_always_printed(row: str) -> bool:
    """A card has a whole table for free hands, and one for doubled hands."""
    variant = VARIANT_ROWS.get(row)
    return variant is not None and variant.cards == 2 and not variant.ranks


def _best_column(rules: Rules, rows: tuple[str, ...], column: int) -> dict[Cell, Code]:
    """Start from what is best for each row's own hands; then change any cell that raises the EV.

    A cell also governs longer hands and split ones, which is why its own hands do not settle it.
    """
    shoe = full_shoe(rules)
    perfect = [(s.chance(shoe), Column(rules, shoe, s)) for s in showings_in(column)]
    contenders = {}
    for row in rows:
        evs = shown_evs(perfect, row)
        # Other hands can reverse only a close call. How close depends on what a card does to the
        # shoe, and a variant's row leaves few other hands.
        close = (0.002 if row in VARIANT_ROWS else 0.02) + 4 / rules.shoe_size
        contenders[row, column] = _contenders(evs, close)
    cells = {cell: IMPLIED.get(cell[0], codes[0]) for cell, codes in contenders.items()}
    least_gain = TIE * fsum(chance for chance, _ in perfect)
    share = cache(partial(column_share, rules, column))
    ev, improved = share(Chart(cells)), True
    while improved:
        improved = False
        for cell, codes in contenders.items():
            for code in (code for code in codes if code is not cells[cell]):
                tried = share(Chart(cells | {cell: code}))
                if tried > ev + least_gain:
                    ev, cells[cell], improved = tried, code, True
    for rank in RANKS if rules.max_hands == 1 else ():
        cells[pair_row(rank), column] = cells[total_row(Hand.of(rank, rank)), column]
    return _without_idle_changes(rules, cells, column)


def _without_idle_changes(rules: Rules, cells: dict[Cell, Code], column: int) -> dict[Cell, Code]:
    """A narrower row repeats the code of a plainer one wherever the two would play the same.

    Three cards cannot be surrendered, so beneath `SR` they need no row that says `H`.
    """
    narrower = [row for row, _ in cells if described(row) != described(row).plain]
    model, showing = model_of(rules, Chart(cells).sight), showings_in(column)[0]

    def plays(of: dict[Cell, Code]) -> list[list[Action]]:
        chart = Chart(of)
        return [chart_actions(chart, model, showing, after_peek=a) for a in (False, True)]

    played = plays(cells) if narrower else []
    for row in narrower:
        plainer = next(cells[r, column] for r in FALLBACKS[row][1:] if (r, column) in cells)
        tried = cells | {(row, column): plainer}
        if tried != cells and plays(tried) == played:
            cells = tried
    return cells


def _contenders(evs: dict[Action, float], close: float) -> list[Code]:
    """The codes that come close to the best, in what they do and what they fall back on."""
    worth = {MOVES[action]: ev for action, ev in evs.items()} or {Move.STAND: 0.0}
    basic = max(worth[move] for move in (Move.HIT, Move.STAND) if move in worth)
    ranked = {
        code: (worth[MOVES[code.actions[0]]], worth[MOVES[code.actions[-1]]])
        for code in Code
        if all(MOVES[action] in worth for action in code.actions)
    }
    top = max(worth.values())
    near = [
        code
        for code, (first, last) in ranked.items()
        if first > top - close and last > basic - close
    ]
    return sorted(near, key=ranked.__getitem__, reverse=True)
