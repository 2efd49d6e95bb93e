"""A sitting at the table, from the first bet to the review."""

from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from upcard.cli.terminal.felt import Felt, net_style, shuffle_note
from upcard.cli.terminal.keyboard import uninterrupted
from upcard.cli.terminal.screen import LEAVING, Choice, QuitError, Screen, yes_or_no
from upcard.errors import UpcardError
from upcard.game.actions import Action
from upcard.game.view import Phase
from upcard.i18n import tr, trn
from upcard.i18n.formats import money, number, percent, short
from upcard.profile.records import STARTING_BANKROLL
from upcard.training import replay, words
from upcard.training.coach import Coach
from upcard.training.replay import Frame
from upcard.training.review import Review
from upcard.training.situation import Situation, count_of
from upcard.training.table import Table, is_classroom
from upcard.training.verdicts import Hint

FIRST_BET = 10_00
REVIEW_WAIT = 3
"""Seconds that a person who is leaving is asked to wait for the coach."""
_HINT, _COUNT = "hint", "count"


def action_choices(actions: tuple[Action, ...]) -> list[Choice[Action]]:
    """Insurance, and a surrender before the peek, are questions of yes or no."""
    if Action.DECLINE in actions:
        return yes_or_no(actions[0], Action.DECLINE)
    keys = words.action_keys()
    return [Choice(keys[action], words.action_name(action), action) for action in actions]


def hint_view(hint: Hint, actions: tuple[Action, ...]) -> list[RenderableType]:
    known = hint.evs | hint.at_least
    grid = Grid.grid(padding=(0, 2))
    grid.add_column()
    grid.add_column(justify="right")
    for action in sorted(known, key=lambda action: (action is not hint.best, -known[action])):
        ev = "≥ " * (action in hint.at_least) + percent(known[action], 2, signed=True)
        best = action is hint.best
        cells = (f"  {words.action_name(action)}", ev, f"◀ {tr('best')}" * best)
        grid.add_row(*cells, style="bold green" if best else "")
    title = Text(tr("Exact EV for the cards unseen, as a share of the bet:"), "cyan")
    if Action.INSURE in actions or Action.EVEN_MONEY in actions:
        title = Text(tr("Exact gain over declining, as a share of the bet:"), "cyan")
    return [*((title, grid) if known else ()), *words.hint_notes(hint, actions)]


def review_title(review: Review) -> str:
    amount = money(review.wagered)
    return trn("{n} round, {amount} bet", "{n} rounds, {amount} bet", review.rounds, amount=amount)


def review_view(review: Review) -> list[RenderableType]:
    grid = Grid.grid(padding=(0, 3))
    grid.add_column()
    grid.add_column(justify="right")
    for label, cents in words.review_lines(review):
        grid.add_row(f"  {label}", money(cents, signed=True, always_cents=True))
    net = money(review.net, signed=True, always_cents=True)
    grid.add_row(f"  {tr('Result')}", net, style=net_style(review.net))
    note = words.review_note(review)
    return [grid, *([Text(note, "dim")] if note else [])]


@dataclass
class Game:
    table: Table
    coach: Coach
    screen: Screen
    pace: float
    coaching: bool
    show_count: bool
    _bet: int = field(default=FIRST_BET, init=False)
    _felt: Felt = field(init=False)

    def run(self) -> None:
        patient = not self.screen.animated
        try:
            self._welcome()
            while True:
                self._round()
        except LEAVING as leaving:
            patient &= not isinstance(leaving, KeyboardInterrupt)
        finally:
            with suppress(KeyboardInterrupt), uninterrupted():
                last_frames = self.table.leave()
        with suppress(KeyboardInterrupt):
            self._walk_away(last_frames)
            self._wait_for_review(patient=patient)
        self._review()

    @property
    def _simple(self) -> bool:
        return is_classroom(self.table.rules)

    def _welcome(self) -> None:
        rules = "" if self._simple else str(self.table.rules)
        self.screen.say(Text.assemble(("♠ Upcard  ", "bold"), (rules, "dim")))
        if self._simple:
            self.screen.say(
                tr(
                    "Get closer to 21 than the dealer, without going over. "
                    "J, Q and K count 10; an ace counts 1 or 11."
                )
            )
        elif not self.coaching:
            self.screen.say(Text(tr("With --coach, you are told what each mistake costs."), "dim"))

    def _round(self) -> None:
        table, screen = self.table, self.screen
        screen.say("")
        if table.clear() and table.rules.cut > 1:
            screen.say(shuffle_note())
        self._felt = Felt(table.rules, table.for_money)
        self._animate(self._deal())
        while situation := table.situation:
            action = self._ask(situation)
            with uninterrupted():
                frames = table.act(action)
            if self.coaching:
                self._correct(situation, action)
            self._animate(frames)
        screen.show(*self._felt.parts())
        if not table.for_money:
            again = screen.choose(tr("Play again?"), yes_or_no(True, False))
            screen.erase()
            if not again:
                raise QuitError

    def _deal(self) -> list[Frame]:
        table, refusal = self.table, list[RenderableType]()
        while table.for_money:
            if table.is_broke:
                self._offer_fresh_start()
            usual = min(self._bet, table.bankroll)
            prompt = tr("Your bet (Enter for {amount}, q to quit):", amount=money(usual))
            above = [self._status(), *refusal]
            bet = int(100 * (self.screen.number(prompt, above, default=Decimal(usual) / 100) or 0))
            try:
                table.check_bet(bet)
            except UpcardError as error:
                refusal = [Text(f"{str(error).capitalize()}.", "yellow")]
            else:
                self._bet = bet
                break
        with uninterrupted():
            return table.deal(self._bet) if table.for_money else table.deal()

    def _offer_fresh_start(self) -> None:
        prompt = tr("You are broke. Start afresh with {amount}?", amount=money(STARTING_BANKROLL))
        if not self.screen.choose(prompt, yes_or_no(True, False)):
            raise QuitError
        self.table.fresh_start()
        self._bet = FIRST_BET

    def _animate(self, frames: list[Frame]) -> None:
        self._felt.play(frames, self.screen, self.pace)

    def _status(self) -> Text:
        table, counter = self.table, self.table.counter
        parts = []
        if table.for_money:
            parts.append(Text(tr("Bankroll {amount}", amount=money(table.stack)), "bold"))
        if table.rules.cut > 1:
            parts.append(Text(trn("{n} card left", "{n} cards left", table.cards_left), "dim"))
        if self.show_count:
            count = count_of(table.plan)
            text = tr("Count {running}", running=short(counter.running, signed=True))
            if not count.running:
                reading = short(counter.reading, signed=True)
                text = tr("{count}, true {reading}", count=text, reading=reading)
            parts.append(Text(f"{text} ({count.name})", "cyan"))
        return Text("   ").join(parts)

    def _ask(self, situation: Situation) -> Action:
        prompt, moves = self._question(situation)
        choices: list[Choice[Any]] = [*moves, Choice("?", tr("Hint"), _HINT, minor=True)]
        if self.table.rules.cut > 1:
            choices.append(Choice("c", tr("Show the count"), _COUNT, minor=True))
        advice: list[RenderableType] = []
        picture = self._felt.parts()
        while True:
            status = [self._status()] if self._status() else []
            answer = self.screen.choose(prompt, choices, [*picture, *status, *advice])
            if isinstance(answer, Action):
                return answer
            if answer == _COUNT:
                self.show_count = not self.show_count
            else:
                advice = self._advice(situation)
            if not self.screen.animated:
                picture = []

    def _question(self, situation: Situation) -> tuple[str, list[Choice[Action]]]:
        actions = situation.actions
        if self._simple:
            return tr("Another card?"), yes_or_no(Action.HIT, Action.STAND)
        prompt = ""
        if Action.EVEN_MONEY in actions:
            prompt = tr("Take even money?")
        elif Action.INSURE in actions:
            prompt = tr("Insurance, for {amount}?", amount=money(situation.insurance))
        elif situation.view.phase is Phase.EARLY_SURRENDER:
            prompt = tr("Surrender before the dealer peeks?")
        return prompt, action_choices(actions)

    def _join(self) -> None:
        """A script cannot ask again in a moment, and should get one transcript for one seed."""
        if not self.screen.animated:
            self.coach.wait()

    def _absence(self) -> Text:
        if self.coach.error:
            return Text(tr("The coach cannot help: {cause}", cause=self.coach.error), "yellow")
        return Text(tr("The coach is still getting ready. Ask again in a moment."), "yellow")

    def _advice(self, situation: Situation) -> list[RenderableType]:
        self._join()
        hint = self.coach.hint(situation)
        return hint_view(hint, situation.actions) if hint else [self._absence()]

    def _correct(self, situation: Situation, action: Action) -> None:
        self._join()
        verdict = self.coach.judge(situation, action)
        if verdict and verdict.is_mistake:
            note = words.mistake_text(verdict, situation.bet if self.table.for_money else None)
            self._felt.note(Text(note, "yellow"), self.screen)

    def _walk_away(self, frames: list[Frame]) -> None:
        view = self.table.view
        if not view.seats or self._felt.settled:
            self.screen.erase()
            return
        # Ctrl-C may have cut the deal short, so the picture is made anew.
        felt = Felt(self.table.rules, self.table.for_money)
        felt.take(replay.frames(self.table.rounds[-1]))
        note = [Text(tr("You left in mid-round, so your cards stood."), "yellow")] * bool(frames)
        self.screen.show(*felt.parts(), *note)
        self.screen.say("")

    def _wait_for_review(self, *, patient: bool) -> None:
        if self.table.rounds and not self.coach.wait(0.2):
            self.screen.draw(Text(tr("The coach is going over your rounds…"), "dim"))
            self.coach.wait(None if patient else REVIEW_WAIT)

    def _review(self) -> None:
        table, review = self.table, self.table.review()
        self.screen.erase()
        if not review.rounds:
            return
        if table.for_money:
            title = review_title(review)
        else:
            nets = [played.net for played in table.rounds]
            title = tr(
                "Won {won}, tied {tied}, lost {lost}. At a point a round:",
                won=number(sum(net > 0 for net in nets)),
                tied=number(nets.count(0)),
                lost=number(sum(net < 0 for net in nets)),
            )
        self.screen.say(Text(title, "bold"), *review_view(review))
        if self.coach.error:
            self.screen.say(self._absence())
        if table.for_money:
            self.screen.say(Text(tr("Bankroll {amount}", amount=money(table.bankroll)), "bold"))
        if review.unvalued:
            self.screen.say(Text(tr("`upcard stats` will value the rest."), "dim"))
