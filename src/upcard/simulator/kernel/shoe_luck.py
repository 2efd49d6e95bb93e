"""The luck of a whole shoe: what the cards that come early do to the rounds that come later."""

from upcard.jit import inline, larger, signed, smaller, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel.layout import BY_STAGE, DRIFTS, OF_RICHNESS, OF_TAGS, SHOE_LUCK, STAGES
from upcard.simulator.kernel.odds import odds_at, weighed
from upcard.simulator.kernel.tables import LuckTable
from upcard.simulator.kernel.work import Shoes


@inline
def _richness(table: LuckTable, shoes: Shoes, lane: int, place: int) -> float:
    """Its mean over the cards from this place on, which is 0 for a fresh shoe."""
    return float(weighed(odds_at(shoes, lane, place), table.richness) * table.per_odds[place])


@step
def tally_richness(table: LuckTable, shoes: Shoes, tally: Array) -> None:
    """For a flat bet: how rich the shoe is in the middle of each stride. That averages 0."""
    richness, half = 0.0, table.stride // unsigned(2)
    for lane in range(shoes.used):
        for place in range(half, table.last, table.stride):
            richness += _richness(table, shoes, lane, unsigned(place))
    tally[SHOE_LUCK] += richness * table.per_richness


@step
def tally_drift(table: LuckTable, shoes: Shoes, size: int, tally: Array) -> None:
    """Add up what each stride of cards does to the unseen ones' mean tag and mean richness.

    A mean is as likely to stay as it is whatever came before, so each of these sums averages 0.
    """
    drift = table.drift
    for lane in range(shoes.used):
        shoes.richness[lane] = _richness(table, shoes, lane, unsigned(0))
    for start in range(0, table.last, table.stride):
        place, end = unsigned(start), smaller(unsigned(start) + table.stride, table.last)
        before, after = 1 / (size - place), 1 / (size - end)
        stage = unsigned(BY_STAGE) + place * unsigned(STAGES) // table.last * unsigned(2 * DRIFTS)
        for lane in range(shoes.used):
            tag = (drift.final_count - shoes.running[place, lane]) * before
            how_far = smaller(larger((tag - drift.lowest) * drift.per_tag, 0.0), DRIFTS - 1.0)
            at = stage + unsigned(2) * unsigned(signed(how_far))
            tag_after = (drift.final_count - shoes.running[end, lane]) * after
            richness = _richness(table, shoes, lane, end)
            tally[at + unsigned(OF_TAGS)] += tag_after - tag
            tally[at + unsigned(OF_RICHNESS)] += richness - shoes.richness[lane]
            shoes.richness[lane] = richness
