"""The table as a round goes by: live, in the full-table test, or replayed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from upcard.cli.terminal.drawing import cards_drawn, cards_inline
from upcard.cli.terminal.screen import Screen
from upcard.game import events
from upcard.game.actions import dealer_hits
from upcard.game.hand import Hand
from upcard.game.payout import is_natural
from upcard.game.rules import Rules
from upcard.game.view import Seat, View
from upcard.i18n import tr
from upcard.i18n.formats import money
from upcard.training.replay import Frame, Shuffled
from upcard.training.words import outcome_name, total_text

_LABEL_WIDTH, _CARDS_WIDTH = 10, 68
PACE = 0.6
"""Seconds from one of the dealer's cards to the next."""


def net_style(net: int) -> str:
    return "bold green" if net > 0 else "bold red" if net < 0 else "bold yellow"


def beside(label: RenderableType, drawing: RenderableType) -> Table:
    grid = Table.grid()
    grid.add_column(width=_LABEL_WIDTH)
    grid.add_column()
    grid.add_row(Group("", label), drawing)
    return grid


def label_of(name: str, total: Text) -> Text:
    return Text.assemble((name, "bold"), "\n", total)


@dataclass
class Felt:
    """One round. The user has the last seat."""

    rules: Rules
    for_money: bool
    view: View | None = None
    notes: list[RenderableType] = field(default_factory=list)
    _results: dict[int, events.HandSettled] = field(default_factory=dict)

    @property
    def settled(self) -> bool:
        return bool(self._results)

    def play(self, frames: Iterable[Frame], screen: Screen, pace: float) -> None:
        """Deal the frames out, card by card."""
        for frame in frames:
            event, dealer = frame.event, frame.view.dealer
            if isinstance(event, events.HoleCardShown | events.DealerDrew) and dealer.cards[1:]:
                screen.draw(*self.parts(), seconds=pace * 2 / 3)
                if not screen.animated:
                    screen.say(_dealers_card(event, dealer, self.rules))
            self.take([frame])
            if isinstance(event, events.CardShown | events.HoleCardDealt):
                screen.draw(*self.parts(), seconds=pace / 3)

    def take(self, frames: Iterable[Frame]) -> None:
        for event, view in frames:
            self.view = view
            self._note(event, len(view.seats) - 1)

    def note(self, text: RenderableType, screen: Screen) -> None:
        """A remark that stays under the cards for the rest of the round."""
        self.notes.append(text) if screen.animated else screen.say(text)

    def parts(self) -> list[RenderableType]:
        view = self.view
        if view is None or not view.seats:
            return self.notes
        dealer = [*view.dealer.cards, *[None] * view.hole_card_hidden]
        total = self._total(
            view.dealer, final=self.settled or not dealer_hits(view.dealer, self.rules)
        )
        parts: list[RenderableType] = [beside(label_of(tr("Dealer"), total), cards_drawn(dealer))]
        if others := view.seats[:-1]:
            seats = Columns(map(self._neighbour, others), padding=(0, 3))
            grid = Table.grid()
            grid.add_row(Text(f"{tr('Others'):{_LABEL_WIDTH}}", "dim"), seats)
            parts.append(grid)
        return [*parts, self._own(view), *self.notes]

    def _note(self, event: events.Event | Shuffled, seat: int) -> None:
        match event:
            case Shuffled(mid_round=True):
                self.notes.append(tr("The shoe ran out: the discards are shuffled back in."))
            case Shuffled() if self.rules.cut > 1:
                self.notes.append(shuffle_note())
            case events.HandSettled() if event.seat == seat:
                self._results[event.hand] = event
            case events.InsuranceSettled() if event.seat == seat:
                text = tr("Insurance pays") if event.net > 0 else tr("Insurance is lost")
                self.notes.append(self._result(text, event.net))

    def _result(self, text: str, net: int) -> Text:
        amount = f" {money(net, signed=True)}" if self.for_money and net else ""
        return Text(text + amount, net_style(net))

    def _total(self, hand: Hand, *, final: bool) -> Text:
        if not hand.cards:
            return Text()
        if is_natural(hand, self.rules):
            return Text(tr("Blackjack"), "bold yellow")
        if hand.is_bust:
            return Text(f"{hand.total} ✗", "bold red")
        return Text(total_text(hand, final=final), "bold")

    def _neighbour(self, seat: Seat) -> Text:
        return Text(" | ").join(
            Text.assemble(cards_inline(hand.cards), (f" ({hand.total})" * bool(hand.cards), "dim"))
            for hand in seat.hands
        )

    def _own(self, view: View) -> Table:
        seat = view.seats[-1]
        if len(seat.hands) == 1:
            total = self._total(seat.hands[0], final=self.settled)
            drawn = Group(cards_drawn(seat.hands[0].cards, _CARDS_WIDTH), self._fate(seat, 0))
            return beside(label_of(tr("You"), total), drawn)
        width = _CARDS_WIDTH // len(seat.hands) - 2
        hands = []
        for index, hand in enumerate(seat.hands):
            active = view.turn == (len(view.seats) - 1, index)
            total = self._total(hand, final=self.settled)
            title = Text.assemble(("▶ " * active, "bold cyan"), total)
            hands.append(Group(cards_drawn(hand.cards, width), title, self._fate(seat, index)))
        return beside(Text(tr("You"), "bold"), Columns(hands, padding=(0, 2)))

    def _fate(self, seat: Seat, index: int) -> Text:
        """A hand's result; until then, its stake."""
        if result := self._results.get(index):
            return self._result(outcome_name(result.outcome), result.net)
        if not self.for_money:
            return Text()
        text = tr("Bet {amount}", amount=money(seat.bet * seat.hands[index].stake))
        if seat.insurance and not index:
            text = tr("{bet}, insured for {amount}", bet=text, amount=money(seat.insurance))
        return Text(text, "dim")


def shuffle_note() -> Text:
    return Text(tr("The dealer shuffles."), "bold magenta")


def _dealers_card(
    event: events.HoleCardShown | events.DealerDrew, dealer: Hand, rules: Rules
) -> str:
    values = {"card": event.card, "total": total_text(dealer, final=not dealer_hits(dealer, rules))}
    if isinstance(event, events.HoleCardShown):
        return tr("The dealer turns over {card} ({total}).", **values)
    return tr("The dealer draws {card} ({total}).", **values)
