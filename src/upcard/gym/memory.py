"""What the agent remembers of the shoe: a count, the unseen cards, or both."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from upcard.game.composition import full_shoe, without
from upcard.game.events import CardShown, Event
from upcard.game.rules import Rules
from upcard.strategy.counts import MAX_COUNT, Count
from upcard.strategy.player import CardCounter


class Memory:
    """It learns of cards from the round's events, which never give the hole card away."""

    def __init__(self, rules: Rules, count: str | None, unseen: bool) -> None:
        self._counter = None if count is None else CardCounter(Count.parse(count), rules)
        self._shows_unseen = unseen
        self._full_shoe = full_shoe(rules)
        self.spaces: list[spaces.Space[Any]] = []
        if self._counter:
            self.spaces.append(spaces.Discrete(2 * MAX_COUNT + 1, start=-MAX_COUNT))
        if unseen:
            self.spaces.append(spaces.Box(0, np.array(self._full_shoe), dtype=np.int64))
        self._readings: dict[tuple[float, int], int] = {}
        self.restart()

    def restart(self, this_round: Sequence[Event] = ()) -> None:
        """After a shuffle. One within a round leaves out the cards that lie on the table."""
        face_up = [event.card for event in this_round if isinstance(event, CardShown)]
        self._unseen = list(without(self._full_shoe, face_up) if face_up else self._full_shoe)
        if self._counter:
            self._counter.restart(sum(self._unseen))

    def watch(self, events: Sequence[Event]) -> None:
        if self._counter:
            self._counter.watch(events)
        if self._shows_unseen:
            for event in events:
                if isinstance(event, CardShown):
                    self._unseen[event.card.rank - 1] -= 1

    def recall(self) -> tuple[Any, ...]:
        """The values of `spaces`."""
        count = (self._reading(self._counter),) if self._counter else ()
        return (*count, np.array(self._unseen, np.int64)) if self._shows_unseen else count

    def _reading(self, counter: CardCounter) -> int:
        """Remembered, since dividing and rounding exactly costs as much as half a step."""
        state = counter.running, counter.unseen
        if state not in self._readings:
            self._readings[state] = counter.reading
        return self._readings[state]
