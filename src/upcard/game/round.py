"""One round, as a state machine: it is handed cards and actions, and gives back events."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Any, TypeVar

from upcard.errors import IllegalActionError, UpcardError
from upcard.game import events
from upcard.game.actions import Action, actions_after_peek, dealer_hits, legal_actions
from upcard.game.cards import Card
from upcard.game.events import Event
from upcard.game.hand import Hand
from upcard.game.payout import (
    INSURANCE_PAYS,
    Outcome,
    is_live,
    is_natural,
    natural_matters,
    settle,
)
from upcard.game.rules import Rules
from upcard.game.view import Phase, Seat, View

MAX_SEATS = 7
_T = TypeVar("_T")
_Steps = Generator[None, Any, _T]
"""Part of the dealer's procedure. It pauses wherever it needs a card or an action."""


class Round:
    """Call `deal` while the phase is `CARD`, and `act` when it is a choice, until it is `OVER`.

    Bets are whole cents, one for each seat; a bet of 0 plays for nothing. `history` holds the
    cards and actions so far, hole card included, and rebuilds the round if passed back in.
    """

    def __init__(
        self, rules: Rules, bets: Sequence[int], history: Iterable[Card | Action] = ()
    ) -> None:
        if not 1 <= len(bets) <= MAX_SEATS:
            raise UpcardError(f"a table has 1 to {MAX_SEATS} seats, not {len(bets)}")
        if any(not isinstance(bet, int) or bet < 0 for bet in bets):
            raise UpcardError("a bet is a whole number of cents, and not negative")
        self.rules = rules
        self.phase = Phase.CARD
        self.actions: tuple[Action, ...] = ()
        self.history: list[Card | Action] = []
        self.events: list[Event] = []
        self.results = [0] * len(bets)
        """Each seat's net result in cents, once the round is over."""
        self._seats = [Seat(bet, (Hand(),)) for bet in bets]
        self._dealer = Hand()
        self._hole: Card | None = None
        self._turn: tuple[int, int] | None = None
        self._steps = self._procedure()
        next(self._steps)
        for step in history:
            self.deal(step) if isinstance(step, Card) else self.act(step)

    def __reduce__(self) -> tuple[type["Round"], tuple[Any, ...]]:
        return Round, (self.rules, [seat.bet for seat in self._seats], self.history)

    def view(self) -> View:
        hidden = self._hole is not None
        return View(self.phase, tuple(self._seats), self._dealer, hidden, self._turn, self.actions)

    def deal(self, card: Card) -> list[Event]:
        if self.phase is not Phase.CARD or not isinstance(card, Card):
            raise IllegalActionError(f"cannot deal {card}: {self._awaited()}")
        return self._advance(card)

    def act(self, action: Action) -> list[Event]:
        if action not in self.actions:
            raise IllegalActionError(f"cannot {action}: {self._awaited()}")
        return self._advance(Action(action))

    def cost(self, action: Action) -> int:
        """The further cents that the seat whose turn it is puts down to take this action."""
        bet = self._seats[self._turn[0]].bet if self._turn else 0
        return {Action.DOUBLE: bet, Action.SPLIT: bet, Action.INSURE: bet // 2}.get(action, 0)

    def _awaited(self) -> str:
        if self.actions:
            return f"the choices are {', '.join(self.actions)}"
        return "the round is over" if self.phase is Phase.OVER else "the round needs a card"

    def _advance(self, step: Card | Action) -> list[Event]:
        self.history.append(step)
        reported = len(self.events)
        try:
            self._steps.send(step)
        except StopIteration:
            self.phase = Phase.OVER
        return self.events[reported:]

    def _procedure(self) -> _Steps[None]:
        seats = range(len(self._seats))
        for seat in seats:
            yield from self._draw(seat, 0)
        yield from self._dealer_draw()
        for seat in seats:
            yield from self._draw(seat, 0)
        if self.rules.has_hole_card:
            self._hole = yield
            self.events.append(events.HoleCardDealt())
        if self.rules.offers_insurance(self._upcard):
            for seat in seats:
                yield from self._offer_insurance(seat)
        if self.rules.surrenders_before_peek(self._upcard):
            for seat in seats:
                yield from self._offer_early_surrender(seat)
        if not self._peek_finds_natural():
            for seat in seats:
                yield from self._play_seat(seat)
        yield from self._play_dealer()
        for seat in seats:
            self._settle(seat)

    @property
    def _upcard(self) -> int:
        return self._dealer.cards[0].rank

    def _put(self, seat: int, index: int, *hands: Hand) -> None:
        """Put these hands in the place of one of the seat's."""
        old = self._seats[seat]
        new_hands = old.hands[:index] + hands + old.hands[index + 1 :]
        self._seats[seat] = Seat(old.bet, new_hands, old.insurance, old.took_even_money)

    def _draw(self, seat: int, index: int) -> _Steps[None]:
        card = yield
        self._put(seat, index, self._seats[seat].hands[index].plus(card))
        self.events.append(events.PlayerDrew(seat, index, card))

    def _dealer_draw(self) -> _Steps[None]:
        card = yield
        self._dealer = self._dealer.plus(card)
        self.events.append(events.DealerDrew(card))

    def _ask(
        self, phase: Phase, seat: int, index: int, actions: tuple[Action, ...]
    ) -> _Steps[Action]:
        self.phase, self._turn, self.actions = phase, (seat, index), actions
        action: Action = yield
        self.phase, self._turn, self.actions = Phase.CARD, None, ()
        self.events.append(events.Acted(seat, index, action))
        return action

    def _offer_insurance(self, seat: int) -> _Steps[None]:
        place = self._seats[seat]
        offers: tuple[Action, ...] = (Action.INSURE, Action.DECLINE)
        # Only at 3:2 does an insured natural come to even money.
        if is_natural(place.hands[0], self.rules) and self.rules.natural_pays == Fraction(3, 2):
            offers = (Action.EVEN_MONEY, *offers)
        action = yield from self._ask(Phase.INSURANCE, seat, 0, offers)
        if action is Action.INSURE:
            self._seats[seat] = replace(place, insurance=place.bet // 2)
        elif action is Action.EVEN_MONEY:
            self._seats[seat] = replace(place, took_even_money=True)

    def _offer_early_surrender(self, seat: int) -> _Steps[None]:
        hand = self._seats[seat].hands[0]
        if Action.SURRENDER in legal_actions(hand, self._upcard, self.rules):
            offers = (Action.SURRENDER, Action.DECLINE)
            if (yield from self._ask(Phase.EARLY_SURRENDER, seat, 0, offers)) is Action.SURRENDER:
                self._put(seat, 0, replace(hand, surrendered=True))

    def _peek_finds_natural(self) -> bool:
        if self._hole is None or not self.rules.peeks(self._upcard):
            return False
        natural = is_natural(self._dealer.plus(self._hole), self.rules)
        self.events.append(events.DealerPeeked(natural))
        return natural

    def _play_seat(self, seat: int) -> _Steps[None]:
        index = 0
        while index < len(hands := self._seats[seat].hands):
            hand = hands[index]
            if len(hand.cards) == 1:
                yield from self._draw(seat, index)
                continue
            actions = actions_after_peek(hand, self._upcard, self.rules, len(hands))
            match (yield from self._ask(Phase.PLAY, seat, index, actions)) if actions else None:
                case Action.HIT:
                    yield from self._draw(seat, index)
                case Action.DOUBLE:
                    self._put(seat, index, replace(hand, doubled=True))
                    yield from self._draw(seat, index)
                case Action.SPLIT:
                    self._put(seat, index, *(Hand((card,), from_split=True) for card in hand.cards))
                case Action.SURRENDER:
                    self._put(seat, index, replace(hand, surrendered=True))
                case _:
                    index += 1

    def _play_dealer(self) -> _Steps[None]:
        if self._hole is not None:
            self.events.append(events.HoleCardShown(self._hole))
            self._dealer, self._hole = self._dealer.plus(self._hole), None
        hands = [hand for seat in self._seats if not seat.took_even_money for hand in seat.hands]
        if any(is_live(hand, self.rules) for hand in hands):
            while dealer_hits(self._dealer, self.rules):
                yield from self._dealer_draw()
        elif len(self._dealer.cards) == 1 and self.rules.threatens_natural(self._upcard):
            insured = Action.INSURE in self.history
            if insured or any(natural_matters(hand, self.rules) for hand in hands):
                yield from self._dealer_draw()

    def _settle(self, seat: int) -> None:
        place = self._seats[seat]
        if place.insurance:
            net = place.insurance * (INSURANCE_PAYS if is_natural(self._dealer, self.rules) else -1)
            self.results[seat] += net
            self.events.append(events.InsuranceSettled(seat, net))
        for index, hand in enumerate(place.hands):
            outcome, bets = settle(hand, self._dealer, self.rules, original=index == 0)
            if place.took_even_money:
                outcome, bets = Outcome.EVEN_MONEY, 1
            net = floor(bets * place.bet)
            self.results[seat] += net
            self.events.append(events.HandSettled(seat, index, outcome, net))
