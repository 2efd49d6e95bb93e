"""Steps per CPU-second of `upcard/Blackjack-v0`, as a ratio to Gymnasium's `Blackjack-v1`.

Run it on an otherwise idle machine. Both come from `gymnasium.make` with its default wrappers, and
both hit below 17. Resets are in the time, but are not counted as steps. The two take turns, and
each figure is the median of the turns.
"""

import time
from statistics import median
from typing import Any

import gymnasium

TURNS, STEPS = 7, 20_000
SETTINGS: dict[str, dict[str, Any]] = {
    "6D CSM": {},
    "classroom": {"rules": "classroom"},
    "6D 75%, Hi-Lo": {"rules": "6D 75%", "count": "hi-lo"},
    "6D 75%, unseen cards": {"rules": "6D 75%", "unseen": True},
}


def steps_per_second(env: gymnasium.Env[Any, Any], steps: int = STEPS) -> float:
    observation, _ = env.reset(seed=1)
    start = time.process_time()
    for _ in range(steps):
        observation, _, over, _, _ = env.step(int(observation[0] < 17))
        if over:
            observation, _ = env.reset()
    return steps / (time.process_time() - start)


def main() -> None:
    peer = gymnasium.make("Blackjack-v1")
    print(f"{'Steps per CPU-second':<22}{'Upcard':>10}{'Blackjack-v1':>14}{'Ratio':>8}")
    for name, settings in SETTINGS.items():
        env = gymnasium.make("upcard.gym:upcard/Blackjack-v0", **settings)
        turns = [(steps_per_second(env), steps_per_second(peer)) for _ in range(TURNS)]
        ours, theirs = map(median, zip(*turns, strict=True))
        print(f"{name:<22}{ours:>10,.0f}{theirs:>14,.0f}{median(a / b for a, b in turns):>8.2f}")


if __name__ == "__main__":
    main()
