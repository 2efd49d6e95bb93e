"""A drill in the terminal, from the first question to the score."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from upcard.cli.chart_view import code_text
from upcard.cli.output import facts
from upcard.cli.terminal.drawing import bar, cards_drawn, cards_inline, tray
from upcard.cli.terminal.felt import PACE, Felt, beside, label_of, shuffle_note
from upcard.cli.terminal.game import action_choices
from upcard.cli.terminal.keyboard import uninterrupted
from upcard.cli.terminal.screen import LEAVING, Choice, Screen
from upcard.game.cards import UPCARDS, rank_name
from upcard.i18n import tr
from upcard.i18n.formats import number, percent, short
from upcard.profile.records import Score
from upcard.strategy.plan import Plan
from upcard.training.drills import DRILLS
from upcard.training.questions import Drill, Feedback, Question, Reply, reply_text
from upcard.training.situation import count_of
from upcard.training.words import code_meaning, total_text

_MENU_KEYS = "123456abcdefg"


def pick_drill(screen: Screen) -> str:
    choices = [Choice(k, tr(DRILLS[n].title), n) for k, n in zip(_MENU_KEYS, DRILLS, strict=True)]
    menu = Table(tr("Strategy"), tr("Counting"), box=None, padding=(0, 4, 0, 0))
    menu.add_row(
        *(
            Text("\n").join(
                Text.assemble((f"[{key}]", "bold cyan"), f" {title}")
                for key, title, name, _ in choices
                if DRILLS[name].counting is counting
            )
            for counting in (False, True)
        )
    )
    name = screen.choose(tr("Which drill?"), choices, [menu, ""], listed=False)
    screen.erase()
    return name or "all"


def plan_summary(plan: Plan, drill: str) -> list[RenderableType]:
    """What a counting drill takes the user to know."""
    count, lines = count_of(plan), []
    if drill in ("running", "running-pairs", "table"):
        ranks: defaultdict[float, list[str]] = defaultdict(list)
        for rank in UPCARDS:
            ranks[count.tags[rank - 1]].append(rank_name(rank))
        if count.red_seven is not None:
            ranks[count.red_seven] += ["7♥", "7♦"]
        tags = (f"{' '.join(ranks[t])} → {short(t, signed=True)}" for t in sorted(ranks)[::-1])
        lines.append((count.name, "    ".join(tags)))
    if drill in ("bets", "table"):
        lines.append((tr("Ramp (count:units)"), str(plan.ramp or 1).replace(",", "  ")))
    return [facts(*lines)] if lines else []


def score_line(label: str, score: Score) -> tuple[RenderableType, ...]:
    share = score.accuracy or 0
    right = f"{number(score.correct)}/{number(score.asked)}"
    return label, bar(share), Text(percent(share, 0), justify="right"), Text(right, "dim")


def _row_view(feedback: Feedback, upcard: int) -> list[RenderableType]:
    grid = Table.grid()
    grid.add_row(" " * 10, *(f"{rank_name(up):^6}" for up in UPCARDS), style="dim")
    cells = zip(UPCARDS, feedback.codes, strict=True)
    label = Text(feedback.row or "", "bold")
    grid.add_row(label, *(code_text(code, marked=up == upcard) for up, code in cells))
    legend = "; ".join(f"{code} = {code_meaning(code)}" for code in dict.fromkeys(feedback.codes))
    return [grid, Text(legend, "dim")]


@dataclass
class Practice:
    drill: Drill
    screen: Screen
    speed: float
    """Cards a second."""
    _felt: Felt | None = field(default=None, init=False)
    _seconds: list[float] = field(default_factory=list, init=False)

    def run(self) -> None:
        with suppress(*LEAVING):
            while question := self.drill.next():
                self._put(question)
            if self.drill.done != self.drill.length:
                self.screen.say("", tr("No past mistakes are left to practise."))
        self.screen.erase()
        self._sum_up()

    def _put(self, question: Question) -> None:
        drill, screen = self.drill, self.screen
        place = number(drill.done + 1) + (f"/{number(drill.length)}" if drill.length else "")
        heading: list[RenderableType] = []
        if question.frames and question.frames[-1].view.seats:
            self._felt = self._felt or Felt(drill.plan.rules, for_money=False)
            self._felt.play(question.frames, screen, PACE * 3 / self.speed)
        else:
            self._felt = None
            heading = ["", Text(place, "dim")]
            heading += [shuffle_note()] * bool(question.frames)
        scene = [*heading, *self._scene(question)]
        if question.flashes:
            scene += self._flash(question, scene)
        started = time.monotonic()
        deadline = drill.time_limit and started + drill.time_limit
        reply: Reply | None
        if question.actions:
            reply = screen.choose(
                question.prompt, action_choices(question.actions), scene, deadline
            )
        else:
            typed = screen.number(question.prompt, scene, deadline)
            reply = None if typed is None else float(typed)
        self._seconds.append(time.monotonic() - started)
        with uninterrupted():
            feedback = drill.answer(question, reply, self._seconds[-1])
        self._respond(question, reply, feedback, scene)
        hurried = drill.time_limit or question.flashes
        if hurried and not feedback.correct and drill.done != drill.length:
            # The next question would start its clock, or its cards, over the feedback.
            screen.pause(self._felt.parts() if self._felt and question.actions else ())

    def _scene(self, question: Question) -> list[RenderableType]:
        parts = self._felt.parts() if self._felt else []
        if question.hand and question.upcard:
            total = Text(total_text(question.hand), "bold")
            parts.append(beside(label_of(tr("Dealer"), Text()), cards_drawn([question.upcard])))
            parts.append(beside(label_of(tr("You"), total), cards_drawn(question.hand.cards)))
        if question.discards is not None:
            pile = tray(question.discards, self.drill.plan.rules.shoe_size)
            parts.append(beside(Text(tr("Discards"), "bold"), pile))
        return [*parts, *([facts(*question.facts)] if question.facts else [])]

    def _flash(self, question: Question, scene: list[RenderableType]) -> list[RenderableType]:
        """What is left to see afterwards: nothing, unless the cards cannot be shown in turn."""
        if not self.screen.animated:
            return [Text("  ").join(map(cards_inline, question.flashes))]
        self.screen.draw(*scene, beside("", cards_drawn([None])), seconds=1.2)
        for cards in question.flashes:
            seconds = len(cards) / self.speed
            self.screen.draw(*scene, beside("", cards_drawn(cards)), seconds=0.85 * seconds)
            # A blink, or two like cards in a row would look like one.
            self.screen.draw(*scene, cards_drawn([]), seconds=0.15 * seconds)
        return []

    def _respond(
        self,
        question: Question,
        reply: Reply | None,
        feedback: Feedback,
        scene: list[RenderableType],
    ) -> None:
        given = "…" if reply is None else reply_text(reply, signed=question.signed)
        sign, style = ("✓", "bold green") if feedback.correct else ("✗", "bold red")
        verdict = (f"{sign} {feedback.headline}", style)
        lines: list[RenderableType] = [Text.assemble(f"{question.prompt} {given}  ", verdict)]
        if not feedback.correct:
            lines += feedback.details
            if feedback.row and question.upcard:
                lines += _row_view(feedback, question.upcard.rank)
        if self._felt and question.actions:
            for line in lines:
                self._felt.note(line, self.screen)
        else:
            self.screen.show(*(scene if self.screen.animated else ()), *lines)

    def _sum_up(self) -> None:
        score = self.drill.score
        if not score.asked:
            return
        parts = [score_line(*part) for part in self.drill.scores.items() if part[1].asked]
        self.screen.say("", facts(*parts, score_line(tr("Score"), score)))
        if self.screen.animated:
            seconds = number(sum(self._seconds) / len(self._seconds), 1)
            self.screen.say(Text(tr("{seconds} s an answer, on average.", seconds=seconds), "dim"))
