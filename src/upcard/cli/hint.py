"""`upcard hint`."""

from typing import Annotated, Any

from cyclopts import Parameter
from rich.text import Text

from upcard.cli.chart_view import ACTION_STYLES
from upcard.cli.options import ChartOptions, Json, ShoeText, shoe_counts, tell_filled
from upcard.cli.output import exact_percent, facts, show, show_json
from upcard.game.actions import Action
from upcard.game.cards import Card, rank_name
from upcard.game.composition import Counts, checked_shoe
from upcard.strategy.chart import Chart, first_allowed
from upcard.strategy.plan import Plan
from upcard.strategy.question import Question


def hint(
    *cards: str,
    vs: Annotated[str, Parameter(metavar="UPCARD")],
    game: ChartOptions | None = None,
    shoe: ShoeText = None,
    as_json: Json = False,
) -> None:
    """The best play for a hand, with the exact EV of each action; or a chart's play.

    Parameters
    ----------
    cards
        The hand, such as A 7 or 10 2 4; or a row of the chart, such as 16, A7 or 9-9.
    vs
        The dealer's upcard.
    """
    plan = (game or ChartOptions()).load()
    counts = checked_shoe(plan.rules, shoe_counts(shoe))
    question = Question.parse(" ".join(cards), Card.parse(vs).rank, plan.rules, counts)
    answer = {"row": question.row, "total": question.hand.total, "soft": question.hand.soft}
    answer |= _look_up(question, plan.chart, plan) if plan.chart else _solve(question, plan, counts)
    if as_json:
        show_json(answer)
    else:
        _show(question, answer)


def _look_up(question: Question, chart: Chart, plan: Plan) -> dict[str, Any]:
    code = chart.code(question.row, question.upcard)
    if code is None:
        from upcard.solver.best_chart import completed

        tell_filled(plan)
        code = completed(chart, plan.rules).cells[question.row, question.upcard]
    return {"action": first_allowed(code, question.actions), "code": code}


def _solve(question: Question, plan: Plan, counts: Counts) -> dict[str, Any]:
    from upcard.solver.advice import advise, advise_row

    if question.whole_row:
        advice = advise_row(plan.rules, question.row, question.upcard, counts)
    else:
        advice = advise(plan.rules, question.hand, question.upcard, counts)
    return {"action": advice.action, "evs": advice.evs, "after_peek": advice.after_peek}


def _show(question: Question, answer: dict[str, Any]) -> None:
    hand, action = question.hand, answer["action"]
    faces = " ".join(card.face for card in hand.cards)
    asked = f"Row {question.row}" if question.whole_row else faces
    kind = "soft" if hand.soft else "hard"
    title = f"{asked} ({kind} {hand.total}) v {rank_name(question.upcard)}: "
    show(Text.assemble(title, (f" {action.capitalize()} ", ACTION_STYLES[action])))
    if "code" in answer:
        show(f"Row {question.row} of the chart says {answer['code']}: {answer['code'].meaning}.")
        return
    evs: dict[Action, float] = answer["evs"]
    lines = [
        (other, f"{exact_percent(ev):>10}", "" if other is action else _cost(evs[action] - ev))
        for other, ev in sorted(evs.items(), key=lambda item: -item[1])
    ]
    given = ", given that the dealer has no natural" * answer["after_peek"]
    show(facts(*lines), Text(f"Exact EVs, as a share of the bet{given}.", "dim"))


def _cost(cost: float) -> str:
    return f"costs {cost:.4%}"
