"""What is on the felt, and where. The felt is 600 units high, with x = 0 in the middle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.desktop.wording import minus
from upcard.game import events
from upcard.game.cards import Card
from upcard.game.hand import Hand
from upcard.game.payout import Outcome
from upcard.game.rules import Rules
from upcard.game.view import Phase, View
from upcard.i18n import tr
from upcard.i18n.formats import money
from upcard.profile.records import PlayedRound
from upcard.training.replay import Frame, Shuffled, frames
from upcard.training.words import outcome_name, total_text

WIDTH, HEIGHT = 1000, 600
SHOE, TRAY = (395.0, 92.0), (-400.0, 158.0)
CARD_WIDTH, DEALER_Y, PLAYER_Y, BET_Y = 100, 90, 392, 529
DEALER = -1
_NEIGHBOURS = [(385, 290), (-385, 290), (305, 430), (-305, 430), (252, 84), (-252, 84)]
_EMPTY = View(Phase.OVER, (), Hand(), False, None, ())


@dataclass(frozen=True)
class Scene:
    """The user has the last seat."""

    rules: Rules
    cards_left: int
    for_money: bool = True
    view: View = _EMPTY
    results: tuple[events.HandSettled, ...] = ()
    bet: int = 0
    """In the ring, before the deal."""
    message: str = ""
    note: str = ""
    """In the place of the number of cards left, in a test."""

    def after(self, frame: Frame) -> "Scene":
        scene = replace(self, view=frame.view, bet=0, note="")
        match event := frame.event:
            case Shuffled():
                cards = (event.mid_round and scene.discards) or self.rules.shoe_size
                return replace(scene, cards_left=cards, message=tr("The shoe has been shuffled"))
            case events.PlayerDrew() | events.DealerDrew() | events.HoleCardDealt():
                return replace(scene, cards_left=self.cards_left - 1, message="")
            case events.HandSettled():
                return replace(scene, results=(*self.results, event))
            case events.DealerPeeked(natural=natural):
                said = (
                    tr("The dealer has blackjack") if natural else tr("The dealer has no blackjack")
                )
                return replace(scene, message=said)
            case events.InsuranceSettled(seat=seat, net=net) if seat == self.seat:
                return replace(scene, message=tr("Insurance: {net}", net=signed_money(net)))
            case events.Acted():
                return replace(scene, message="")
        return scene

    @property
    def seat(self) -> int:
        return len(self.view.seats) - 1

    @property
    def banner(self) -> str:
        """What is written across the middle of the table."""
        offers = {Phase.INSURANCE: tr("Insurance?"), Phase.EARLY_SURRENDER: tr("Surrender?")}
        mine = self.view.turn == (self.seat, 0)
        return offers.get(self.view.phase, self.message) if mine else self.message

    @property
    def discards(self) -> int:
        return max(self.rules.shoe_size - self.cards_left - len(sprites(self)), 0)


def replay_scenes(played: PlayedRound) -> list[Scene]:
    """A stored round from before the deal, with a scene for each change on the felt."""
    scenes = [Scene(played.plan.rules, sum(played.shoe), played.for_money, bet=played.bet)]
    for frame in frames(played):
        scene = scenes[-1].after(frame)
        if sprites(scene) == sprites(scenes[-1]) and len(scenes) > 1:
            scenes.pop()
        scenes.append(scene)
    return scenes


def final_scene(played: PlayedRound) -> Scene:
    return replay_scenes(played)[-1]


def signed_money(cents: int) -> str:
    return minus(money(cents, signed=True))


class Sprite(NamedTuple):
    owner: int
    card: Card | None
    x: float
    y: float
    width: float
    angle: float = 0


class Place(NamedTuple):
    """A hand on the felt, and what is written by it."""

    seat: int
    hand: Hand
    x: float
    y: float
    scale: float
    room: float
    stake: int = 0
    total: str = ""
    result: str = ""
    net: int = 0
    active: bool = False


def places(scene: Scene) -> Iterator[Place]:
    view = scene.view
    crowded = len(view.seats) > 3
    if view.dealer.cards:
        total = _total(view.dealer, final=view.phase is Phase.OVER)
        yield Place(DEALER, view.dealer, 0, DEALER_Y, 1, 330 if crowded else 480, total=total)
    settled = {(result.seat, result.hand): result for result in scene.results}
    for seat, sitting in enumerate(view.seats):
        mine, count = seat == scene.seat, len(sitting.hands)
        x, y = (0, PLAYER_Y) if mine else _NEIGHBOURS[seat]
        span = (430 if crowded else 660 if scene.seat else 760) if mine else 150
        room = min(span / count, 280)
        scale = min(room / 175, 1) if mine else min(room / 135, 0.6)
        for index, hand in enumerate(sitting.hands):
            result = settled.get((seat, index))
            moved_on = (
                view.turn is not None and view.turn > (seat, index) and view.phase is Phase.PLAY
            )
            final = moved_on or (len(view.dealer.cards) > 1) or view.phase is Phase.OVER
            across = room * (index - (count - 1) / 2)
            yield Place(
                seat,
                hand,
                x + across,
                y - rise(across),
                scale,
                room - 14 * scale,
                stake=sitting.bet * hand.stake * scene.for_money,
                total=_total(hand, final=final),
                result=_result(result, scene.for_money) if result and mine else "",
                net=result.net if result else 0,
                active=view.turn == (seat, index) and mine,
            )


def rise(x: float) -> float:
    """Hands away from the middle follow the curve of the rail."""
    return x * x / 2900


def _total(hand: Hand, *, final: bool) -> str:
    if hand.is_bust:
        return f"{hand.total} · {outcome_name(Outcome.BUST)}"
    return total_text(hand, final=final) if hand.cards else ""


def _result(result: events.HandSettled, for_money: bool) -> str:
    name = outcome_name(Outcome.LOSS if result.outcome is Outcome.BUST else result.outcome)
    return f"{name}  {signed_money(result.net)}" if for_money and result.net else name


def sprites(scene: Scene) -> list[Sprite]:
    laid = []
    for place in places(scene):
        dealer, width = place.seat == DEALER, CARD_WIDTH * place.scale
        cards = [*place.hand.cards, *[None] * (dealer and scene.view.hole_card_hidden)]
        sideways = place.hand.doubled and len(cards) > 2
        extra = 0.4 * width * sideways
        gaps = max(len(cards) - 1, 1)
        step = min(width * (1.08 if dealer else 0.42), (place.room - width - extra) / gaps)
        left = place.x - (step * (len(cards) - 1) + extra) / 2
        for index, card in enumerate(cards):
            turned = sideways and index == len(cards) - 1
            x = left + step * index + extra / 2 * turned
            laid.append(Sprite(place.seat, card, x, place.y, width, 90 * turned))
    return laid


def described(scene: Scene) -> str:
    """The felt in words, for a screen reader."""
    parts = [scene.banner, scene.note]
    for place in places(scene):
        who = tr("Dealer") if place.seat == DEALER else tr("Other player")
        who = tr("Your hand") if place.seat == scene.seat != DEALER else who
        turn = tr("to play") * place.active
        parts.append(
            ", ".join(filter(None, [f"{who}: {place.hand}", place.total, place.result, turn]))
        )
    return ". ".join(filter(None, parts))
