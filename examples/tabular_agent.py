"""Train a tabular agent by Q-learning, and plot its exact regret as it learns.

Run it as `python examples/tabular_agent.py [EPISODES]`. It writes regret.png.
"""

import sys
from collections import defaultdict
from random import Random

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from upcard.gym import optimum, regret


def train(env, episodes, random, tries, values):
    """Q-learning that explores half the time. Each value is the mean of its targets so far."""
    for _ in range(episodes):
        (seen, info), over = env.reset(), False
        while not over:
            explore = random.random() < 0.5
            action = random.choice(legal(info)) if explore else greedy(values, seen, legal(info))
            after, target, over, _, info = env.step(action)
            if not over:
                target += max(values[after, a] for a in legal(info))
            tries[seen, action] += 1
            values[seen, action] += (target - values[seen, action]) / tries[seen, action]
            seen = after


def legal(info):
    return info["action_mask"].nonzero()[0].tolist()


def greedy(values, seen, actions):
    return max(actions, key=lambda action: values[seen, action])


def main(episodes=1_000_000):
    env = gymnasium.make("upcard.gym:upcard/Blackjack-v0", rules="6D S17 DAS LS CSM")
    env.reset(seed=1)
    best, random, tries, values = optimum(env), Random(1), defaultdict(int), defaultdict(float)
    marks, regrets = np.geomspace(episodes / 1000, episodes, 19).round().astype(int), []
    for mark, more in zip(marks, np.diff(marks, prepend=0), strict=True):
        train(env, more, random, tries, values)
        policy = {seen: greedy(values, seen, actions) for seen, actions in best.legal.items()}
        regrets.append(100 * regret(env, policy))
        print(f"{mark:>10,} episodes: regret {regrets[-1]:6.3f}% of the bet")

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.loglog(marks, regrets, marker="o")
    axes.set_title(f"Exact regret of the greedy policy\n{best.rules}: optimum {best.ev:+.3%}")
    axes.set(xlabel="Episodes of training", ylabel="Regret, % of the bet")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    figure.savefig("regret.png", dpi=150)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
