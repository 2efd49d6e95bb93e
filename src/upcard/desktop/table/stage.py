"""The felt: it draws a scene, and slides the cards from one scene to the next."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import cos, pi, sin

from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLayout, QWidget

from upcard.desktop import theme
from upcard.desktop.art.cards import ASPECT, draw_card
from upcard.desktop.art.chips import draw_stack
from upcard.desktop.art.cloth import draw_lettering, draw_spot, draw_table
from upcard.desktop.art.furniture import draw_shoe, draw_tray
from upcard.desktop.art.paint import LEFT, around, ink, painting, pill, placed, write
from upcard.desktop.table import scene as felt
from upcard.desktop.table.scene import Place, Scene, Sprite
from upcard.desktop.widgets import column, named, row
from upcard.game.cards import ACE
from upcard.game.options import Doubling, Surrender
from upcard.game.payout import INSURANCE_PAYS
from upcard.game.rules import Rules
from upcard.i18n import tr, trn
from upcard.i18n.formats import money
from upcard.training.replay import Frame, Shuffled

MOVE_MS, SHUFFLE_MS = 230, 1100
_PLATE, _BUST, _CREAM = QColor(6, 24, 17, 215), "#c8202f", "#f3ecd6"


def lettering(rules: Rules) -> tuple[tuple[str, str, str], str]:
    pays = rules.natural_pays
    headline = tr("Closest to 21 wins")
    if pays:
        headline = tr("Blackjack pays {won} to {bet}", won=pays.numerator, bet=pays.denominator)
    dealer = tr("Dealer hits soft 17") if rules.hit_soft_17 else tr("Dealer stands on all 17s")
    if not rules.has_hole_card:
        dealer += " · " + tr("No hole card")
    insurance = tr("Insurance pays {won} to 1", won=INSURANCE_PAYS)
    details = [
        trn("{n} deck", "{n} decks", rules.decks),
        _doubling(rules),
        tr("Split to {n} hands", n=rules.max_hands) * (rules.max_hands > 1),
        _surrender(rules),
    ]
    lines = headline, dealer, "  ·  ".join(filter(None, details))
    return lines, insurance if rules.offers_insurance(ACE) else ""


def _doubling(rules: Rules) -> str:
    return {
        Doubling.ANY_TWO: tr("Double any two cards"),
        Doubling.NINE_TO_ELEVEN: tr("Double on 9 to 11"),
        Doubling.TEN_OR_ELEVEN: tr("Double on 10 or 11"),
        Doubling.ANY_NUMBER: tr("Double any number of cards"),
    }.get(rules.doubling, "")


def _surrender(rules: Rules) -> str:
    if rules.surrender is Surrender.NONE:
        return ""
    return tr("Early surrender") if rules.surrender_is_early else tr("Late surrender")


def journeys(before: list[Sprite], after: list[Sprite]) -> list[tuple[Sprite, Sprite]]:
    """Each card's way: from where it lay or from the shoe, to its new place or to the tray."""
    lying, ways = list(before), []
    for end in after:
        own = [old for old in lying if old.owner == end.owner and old.card in (end.card, None)]
        if own:
            lying.remove(own[0])
        from_shoe = Sprite(end.owner, None, felt.SHOE[0] - 22, felt.SHOE[1] + 45, 48, 110)
        ways.append((own[0] if own else from_shoe, end))
    return ways + [(old, Sprite(old.owner, None, felt.TRAY[0], 70, 30, -90)) for old in lying]


class Stage(QWidget):
    settled = Signal()
    """The cards have stopped moving."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        named(self, tr("Table"))
        self.setMinimumSize(500, 300)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.counts_cards = True
        self._drawn_for: object = None
        self._backdrops: dict[bool, QPixmap] = {}
        self._motion = QVariantAnimation(self)
        self._motion.setStartValue(0.0)
        self._motion.setEndValue(1.0)
        self._motion.valueChanged.connect(lambda: self.update())
        self._motion.finished.connect(self._step, Qt.ConnectionType.QueuedConnection)
        self._steps: deque[tuple[Scene, bool]] = deque()
        self.scene = scene
        self.put(scene)

    @property
    def moving(self) -> bool:
        return self._motion.state() is QAbstractAnimation.State.Running

    def put(self, scene: Scene) -> None:
        """Show a scene at once, whatever was still to come."""
        self._motion.stop()
        self._steps.clear()
        self.busy = False
        self._show(scene, shuffling=False)

    def play(self, start: Scene, frames: Iterable[Frame], *, animated: bool) -> None:
        """Go to `start`, then through the frames. `settled` follows, at once if not animated."""
        self.put(self.scene)
        scene = start
        self._steps.append((scene, False))
        for frame in frames:
            scene = scene.after(frame)
            self._steps.append((scene, isinstance(frame.event, Shuffled)))
        if not animated:
            self.put(scene)
        self.busy = True
        self._step()

    def _step(self) -> None:
        if self.moving or not self.busy:
            return
        while self._steps:
            scene, shuffling = self._steps.popleft()
            self._show(scene, shuffling=shuffling)
            if shuffling or felt.sprites(scene) != felt.sprites(self._before):
                self._motion.setDuration(SHUFFLE_MS if shuffling else MOVE_MS)
                self._motion.start()
                return
        self.busy = False
        self.update()
        self.settled.emit()

    def _show(self, scene: Scene, *, shuffling: bool) -> None:
        self._before, self.scene, self._shuffling = self.scene, scene, shuffling
        self.setAccessibleDescription(felt.described(scene))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.drawPixmap(0, 0, self._table())
            with self._on_felt(painter):
                self._draw_furniture(painter)
                self._draw_bets(painter)
                self._draw_cards(painter)
                # A total must not give away a card that is still on its way.
                for place in felt.places(self._before if self.moving else self.scene):
                    if self.scene.view.seats:
                        self._draw_labels(painter, place)
                if self.scene.banner and not (self.moving and self._shuffling):
                    pill(painter, 0, 273, self.scene.banner, "#0a2419", _CREAM, 17)

    @property
    def _scale(self) -> float:
        return min(self.width() / felt.WIDTH, self.height() / felt.HEIGHT)

    @contextmanager
    def _on_felt(self, painter: QPainter) -> Iterator[None]:
        top = (self.height() - felt.HEIGHT * self._scale) / 2
        with placed(painter, self.width() / 2, top, self._scale):
            yield

    def _table(self) -> QPixmap:
        """The band is left blank under a banner."""
        ratio, blank = self.devicePixelRatioF(), bool(self.scene.banner)
        if self._drawn_for != (key := (self.size(), ratio, self.scene.rules)):
            self._drawn_for, self._backdrops = key, {}
        if blank not in self._backdrops:
            picture = self._backdrops[blank] = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(theme.ROOM))
            lines, band = lettering(self.scene.rules)
            with painting(picture) as painter, self._on_felt(painter):
                wide, high = self.width() / self._scale, self.height() / self._scale
                draw_table(painter, around(0, felt.HEIGHT / 2, min(wide, 1240) - 14, high - 8))
                draw_lettering(painter, lines, " " if band and blank else band)
        return self._backdrops[blank]

    def _draw_furniture(self, painter: QPainter) -> None:
        scene, rules = self.scene, self.scene.rules
        with placed(painter, *felt.SHOE, 0.82, 22):
            draw_shoe(painter, scene.cards_left / rules.shoe_size, 1 - rules.cut / rules.shoe_size)
        with placed(painter, *felt.TRAY, 0.7):
            draw_tray(painter, scene.discards, rules.decks)
        left = trn("{n} card left", "{n} cards left", scene.cards_left)
        note = left if self.counts_cards else scene.note
        write(painter, around(felt.SHOE[0] - 22, 194, 150, 20), note, theme.font(15), _CREAM)
        write(painter, around(felt.TRAY[0], 194, 120, 20), tr("Discards"), theme.font(15), _CREAM)

    def _draw_bets(self, painter: QPainter) -> None:
        scene = self.scene
        if not scene.for_money:
            return
        bets = [(p.x, p.stake) for p in felt.places(scene) if p.seat == scene.seat != felt.DEALER]
        tight = len(bets) > 2 and scene.seat > 2
        for x, stake in bets or [(0, scene.bet)]:
            size = 0.7 if tight else 1
            y = felt.BET_Y - felt.rise(x)
            draw_spot(painter, x, y, size)
            draw_stack(painter, stake, x, y + 1, size)
            box = QRectF(x + 43 * size, y - 10, 72 * size**2, 22)
            write(painter, box, money(stake) * bool(stake), theme.font(17, bold=True), _CREAM, LEFT)
        if scene.view.seats and (insurance := scene.view.seats[-1].insurance):
            draw_stack(painter, insurance, -208, 246, 0.75)
            pill(painter, -208, 278, money(insurance), _PLATE, _CREAM, 13)

    def _draw_cards(self, painter: QPainter) -> None:
        now = felt.sprites(self.scene)
        time = self._motion.currentValue() if self.moving else 1
        way = QEasingCurve(QEasingCurve.Type.OutCubic).valueForProgress(time)
        for start, end in journeys(felt.sprites(self._before) if self.moving else now, now):
            x, y, width, angle = (
                a + (b - a) * way for a, b in zip(start[2:], end[2:], strict=True)
            )
            with placed(painter, x, y):
                if start.card != end.card and self.moving:
                    painter.scale(max(abs(cos(pi * time)), 0.02), 1)
                card = end.card if time > 0.5 else start.card
                draw_card(painter, card, 0, 0, width, angle, sharp_at=max(start.width, end.width))
        if self.moving and self._shuffling:
            _draw_riffle(painter, time)

    def _draw_labels(self, painter: QPainter, place: Place) -> None:
        size = 16 if place.scale > 0.6 or place.seat == self.scene.seat else 13
        y = place.y + felt.CARD_WIDTH * ASPECT * place.scale / 2 + size + 2
        if place.total:
            fill = _BUST if place.hand.is_bust else theme.GOLD if place.active else _PLATE
            colour = theme.INK if place.active else "#ffffff"
            pill(painter, place.x, y, place.total, fill, colour, size, place.room + 8)
        if place.active and place.hand.from_split:
            ink(painter, None, theme.GOLD, 3)
            painter.drawRoundedRect(
                around(place.x, place.y, place.room + 12, 2 * (y - place.y) - 18), 12, 12
            )
        if place.result:
            fill = theme.GOLD if place.net > 0 else "#7d1a22" if place.net < 0 else "#37444a"
            colour = theme.INK if place.net > 0 else "#ffffff"
            pill(painter, place.x, y - 48, place.result, fill, colour, 17, place.room + 8)


def around_stage(stage: Stage, below: QWidget, beside: QWidget) -> QLayout:
    """The table runs up under the window's bar."""
    layout = row((column((stage, 1), below, gap=4), 1), column(10, beside, gap=0), gap=10)
    layout.setContentsMargins(10, 0, 10, 10)
    return layout


def _draw_riffle(painter: QPainter, time: float) -> None:
    """Two packets part, and fall back together a card at a time."""
    cards = 14
    for card in range(cards):
        side = 1 if card % 2 else -1
        fallen = min(max((time - 0.25 - 0.55 * card / cards) / 0.15, 0), 1)
        apart = sin(min(time * 4, 1) * pi / 2) * (1 - fallen) * side
        draw_card(painter, None, 92 * apart, 116 - 1.2 * card, felt.CARD_WIDTH * 0.9, 16 * apart)
    pill(painter, 0, 273, tr("Shuffling…"), "#0a2419", _CREAM, 17)
