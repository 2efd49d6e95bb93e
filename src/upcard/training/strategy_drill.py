"""Drills on the chart. They need the solver."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from upcard.errors import UpcardError
from upcard.game.actions import Action, legal_actions
from upcard.game.cards import UPCARDS, card_of, count_ranks
from upcard.game.composition import full_shoe
from upcard.game.hand import Hand
from upcard.i18n import tr
from upcard.profile.records import Answer, now
from upcard.profile.store import Profile
from upcard.solver.best_chart import chart_of
from upcard.solver.kernel.layout import TIE
from upcard.strategy.chart import Cell, cell_name
from upcard.strategy.codes import Code
from upcard.strategy.plan import Plan
from upcard.strategy.rows import HARD_ROWS, PAIR_ROWS, ROWS, SOFT_ROWS
from upcard.training.facts import Fact, column, fact_name, facts_of, play_of
from upcard.training.questions import (
    Drill,
    Feedback,
    Question,
    Reply,
    hand_question,
    read_hand_question,
)
from upcard.training.schedule import Schedule
from upcard.training.words import action_name, cost_text

_ROWS = {"hard": HARD_ROWS, "soft": SOFT_ROWS, "pairs": PAIR_ROWS}
_NEAR_SURRENDER = {(row, up) for row in ("14", "15", "16", "17", "8-8") for up in (8, 9, 10, 1)}
"""Asked beside the cells that do surrender, so that the answer is not always the same."""


class StrategyDrill(Drill):
    name = "strategy"

    def __init__(self, plan: Plan, profile: Profile, random: Random, hands: str = "all") -> None:
        """`hands` is all, hard, soft, pairs, surrender or mistakes."""
        super().__init__(plan, profile, random)
        self._hands, self._chart = hands, chart_of(plan)
        self._schedule = Schedule(profile, random)
        facts = facts_of(plan.rules, self._chart)
        self._facts = {fact.name: fact for fact in facts if self._wanted(fact)}
        if not self._facts:
            raise UpcardError(tr("these rules have no such hands: {rules}", rules=plan.rules))

    def _wanted(self, fact: Fact) -> bool:
        row, upcard = fact.cell
        if self._hands != "surrender":
            return row in _ROWS.get(self._hands, ROWS)
        near = fact.cell in _NEAR_SURRENDER or Action.SURRENDER in self._code(fact.cell).actions
        return near and self.plan.rules.offers_surrender(upcard)

    def _code(self, cell: Cell) -> Code:
        code = self._chart.code(*cell)
        assert code, "the chart is complete"
        return code

    def _ask(self) -> Question | None:
        if self._hands != "mistakes":
            fact = self._facts[self._schedule.pick(list(self._facts), now())]
            return self._question(self._example(fact), fact.cell[1])
        missed = self._missed()
        if not missed:
            return None
        order = {name: place for place, name in enumerate(self._facts)}
        name = self._schedule.pick(sorted(missed, key=lambda n: order.get(n, len(order))), now())
        return self._question(*self._random.choice(missed[name]))

    def _missed(self) -> dict[str, list[tuple[Hand, int]]]:
        """By fact, the hands missed in a drill or at the table that this shoe can deal."""
        missed = defaultdict(list)
        shoe = full_shoe(self.plan.rules)
        for hand, upcard in map(read_hand_question, self._profile.missed_hands()):
            needed = count_ranks([*hand.cards, card_of(upcard)])
            if all(map(int.__le__, needed, shoe)):
                missed[self._fact_name(hand, upcard)].append((hand, upcard))
        return missed

    def _fact_name(self, hand: Hand, upcard: int) -> str:
        return fact_name(*play_of(hand, upcard, self.plan.rules, self._chart))

    def _example(self, fact: Fact) -> Hand:
        """If it can be, a hand for which the chart's play is also the best for its very cards."""
        solved = column(self.plan.rules, fact.cell[1])

        def agrees(hand: Hand) -> bool:
            evs = solved.evs(hand)
            return evs[fact.action] >= max(evs.values()) - TIE

        hands = list(fact.hands)
        if self._hands == "surrender":
            hands = [hand for hand in hands if hand.is_starting] or hands
        hands = list(filter(agrees, hands)) or hands
        return self._random.choices(hands, [fact.hands[hand] for hand in hands])[0]

    def _question(self, hand: Hand, upcard: int) -> Question:
        cell, action = play_of(hand, upcard, self.plan.rules, self._chart)
        dressed, shown = self._dressed(hand, upcard)
        return Question(
            prompt=tr("Your play?"),
            right=action,
            item=cell_name(cell),
            asked=hand_question(hand, upcard),
            hand=dressed,
            upcard=shown,
            actions=legal_actions(hand, upcard, self.plan.rules),
        )

    def _explain(self, question: Question, reply: Reply | None, feedback: Feedback) -> Feedback:
        hand, upcard = read_hand_question(question.asked)
        (row, _), right = play_of(hand, upcard, self.plan.rules, self._chart)
        codes = tuple(self._code((row, up)) for up in UPCARDS)
        feedback = replace(feedback, row=row, codes=codes)
        if not isinstance(reply, Action) or reply not in question.actions:
            return feedback
        evs = column(self.plan.rules, upcard).evs(hand)
        cost, given = evs[right] - evs[reply], action_name(reply)
        if reply is right:
            return replace(feedback, cost=0.0)
        if cost >= 0:
            text = tr("{given} costs {cost}.", given=given, cost=cost_text(cost))
        else:
            text = tr(
                "Yet with these very cards, {given} beats your chart by {gain}.",
                given=given,
                gain=cost_text(-cost),
            )
        return replace(feedback, cost=cost, details=(text,))

    def _save(self, question: Question, answer: Answer) -> None:
        hand, upcard = read_hand_question(question.asked)
        cell, _ = play_of(hand, upcard, self.plan.rules, self._chart)
        facts = facts_of(self.plan.rules, self._chart)
        frequency = sum(fact.frequency for fact in facts if fact.cell == cell)
        self._schedule.review(self._fact_name(hand, upcard), replace(answer, frequency=frequency))
