"""The game in the user's language, worded once for every front end."""

from upcard.game.actions import Action
from upcard.game.hand import Hand
from upcard.game.payout import Outcome
from upcard.i18n import mark, tr, trn
from upcard.i18n.formats import money, percent
from upcard.strategy.codes import Code
from upcard.training.review import Review
from upcard.training.verdicts import Hint, Verdict, same_play

_ACTIONS = {
    Action.HIT: mark("Hit"),
    Action.STAND: mark("Stand"),
    Action.DOUBLE: mark("Double"),
    Action.SPLIT: mark("Split"),
    Action.SURRENDER: mark("Surrender"),
    Action.INSURE: mark("Insure"),
    Action.EVEN_MONEY: mark("Even money"),
    Action.DECLINE: mark("Decline"),
}
_KEYS = mark("hsdpr")
_OUTCOMES = {
    Outcome.NATURAL: mark("Blackjack!"),
    Outcome.WIN: mark("You win"),
    Outcome.PUSH: mark("Push"),
    Outcome.LOSS: mark("You lose"),
    Outcome.BUST: mark("Bust"),
    Outcome.SURRENDER: mark("Surrendered"),
    Outcome.EVEN_MONEY: mark("Even money"),
    Outcome.RETURNED: mark("Bet returned"),
}


def action_name(action: Action) -> str:
    return tr(_ACTIONS[action])


def action_keys() -> dict[Action, str]:
    """The letters for hit, stand, double, split and surrender."""
    return dict(zip(Action, tr(_KEYS), strict=False))


def outcome_name(outcome: Outcome) -> str:
    return tr(_OUTCOMES[outcome])


def code_meaning(code: Code) -> str:
    first, *fallback = (action_name(action).lower() for action in code.actions)
    return tr("{first}, else {second}", first=first, second=fallback[0]) if fallback else first


def total_text(hand: Hand, *, final: bool = False) -> str:
    """`5/15` for a soft hand that may still draw."""
    both = hand.soft and hand.total < 21 and not (final or hand.doubled)
    return f"{hand.total - 10}/{hand.total}" if both else str(hand.total)


def cost_text(cost: float, bet: int | None = None) -> str:
    """A share of the bet, and what that is in money if there is a bet."""
    share = tr("{share} of the bet", share=percent(cost, 2 if cost >= 0.0001 else 4))
    cents = round(cost * (bet or 0))
    return f"{money(cents, always_cents=True)} ({share})" if cents else share


def hint_notes(hint: Hint, actions: tuple[Action, ...]) -> list[str]:
    """What to say beside the EVs."""
    notes = []
    if hint.at_least:
        notes.append(tr("Your bankroll covers only some of the bets that a split may call for."))
    if len(hint.evs) + len(hint.at_least) < len(actions):
        notes.append(tr("The shoe may run out, so not every EV can be exact."))
    book = action_name(hint.book)
    if hint.best is None:
        notes.append(tr("Your chart says: {play}.", play=book))
    elif not same_play(hint.best, hint.book):
        notes.append(tr("Your chart says: {play}. That is no mistake either.", play=book))
    return notes


def mistake_text(verdict: Verdict, bet: int | None = None) -> str:
    names = {"right": action_name(verdict.right), "given": action_name(verdict.action)}
    chart_says = tr("Your chart says: {play}.", play=action_name(verdict.hint.book))
    if not verdict.cost:
        return chart_says
    cost = cost_text(verdict.cost, bet)
    if not verdict.exact:
        cost = tr("at least {cost}", cost=cost)
    if verdict.hint.best is None:
        return f"{chart_says} {tr('{given} costs {cost}.', given=names['given'], cost=cost)}"
    return tr("Best was {right}. {given} cost you {cost}.", cost=cost, **names)


def review_lines(review: Review) -> list[tuple[str, int]]:
    """Labels and cents, which add up to the result."""
    lines = [
        (tr("Expected from the game"), review.expected),
        (tr("Your mistakes"), review.mistakes),
        (tr("Luck"), review.luck),
    ]
    if review.unvalued:
        label = trn("{n} round not valued yet", "{n} rounds not valued yet", review.unvalued)
        return [*(lines if review.unvalued < review.rounds else []), (label, review.unvalued_net)]
    return lines


def review_note(review: Review) -> str | None:
    if not review.estimated:
        return None
    return trn(
        "The parts of {n} round are estimates: the shoe or the bankroll was running low.",
        "The parts of {n} rounds are estimates: the shoe or the bankroll was running low.",
        review.estimated,
    )
