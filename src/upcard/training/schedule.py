"""Spaced repetition: which fact to ask next."""

from collections import deque
from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Any
from zlib import crc32

from fsrs import Card, Rating, Scheduler

from upcard.profile.records import Answer
from upcard.profile.store import Profile

_NEW_TO_PICK_FROM = 12
"""A little chance among the most pressing new facts keeps one row from coming in a run."""
_REST = 3
"""So many other facts come before one is asked again."""
_SLOW_SECONDS = 10


class Schedule:
    def __init__(self, profile: Profile, random: Random) -> None:
        self._profile, self._random = profile, random
        self._scheduler = Scheduler(enable_fuzzing=False)
        self._due = {fact: Card.from_dict(card).due for fact, card in profile.memories().items()}
        self._recent: deque[str] = deque(maxlen=_REST)

    def pick(self, facts: Sequence[str], now: datetime) -> str:
        """Of facts in order of priority: one that is due, else a new one, else the next due."""
        rested = [fact for fact in facts if fact not in self._recent] or list(facts)
        due = [fact for fact in rested if fact in self._due and self._due[fact] <= now]
        new = [fact for fact in rested if fact not in self._due]
        if due:
            chosen = due[0]
        elif new:
            chosen = self._random.choice(new[:_NEW_TO_PICK_FROM])
        else:
            chosen = min(rested, key=self._due.__getitem__)
        self._recent.append(chosen)
        return chosen

    def review(self, fact: str, answer: Answer) -> None:
        """Save the answer, and put the fact off for as long as it is likely to be remembered."""
        slow = (answer.seconds or 0) > _SLOW_SECONDS
        rating = Rating.Again if not answer.correct else Rating.Hard if slow else Rating.Good

        def update(stored: Any) -> Any:
            card = Card.from_dict(stored) if stored else Card(card_id=crc32(fact.encode()))
            return self._scheduler.review_card(card, rating, answer.answered_at)[0].to_dict()

        self._due[fact] = Card.from_dict(self._profile.save_review(answer, fact, update)).due
