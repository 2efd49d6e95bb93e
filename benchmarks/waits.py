"""What users wait for, as ratios to `yardstick.py`. Run it on an otherwise idle machine.

Given a git revision, as in `waits.py cd8094d`, it times that too, turn by turn with this tree.
So it uses only what every release has.
"""

import json
import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from timing import TURNS, in_yardstick_rounds, one_solve, variance_ratio, yardsticks

from upcard import Rules

ROOT = Path(__file__).resolve().parent.parent
FLAT, CUT, RAMP = "6D S17", "6D S17 CUT260", "0:1,1:2,2:4,3:8,4:12"
COUNTING = {"count": "hi-lo", "indices": "i18", "ramp": RAMP}


def upcard(*arguments: str, **environment: str) -> bytes:
    command = [sys.executable, "-m", "upcard", *arguments, "--json"]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, check=True
    ).stdout


class Turn(NamedTuple):
    cost: float
    """The best turn has the least."""
    words: str


def sooner(rules: str, **settings: Any) -> Turn:
    speed = yardsticks(rules, 20_000_000, plain=False, turns=1, **settings)
    gain = variance_ratio(rules, **settings)
    parts = f"{speed:.2f} yardsticks, variance over {gain:.0f}"
    return Turn(1 / speed, f"{speed * gain:.0f} times sooner: {parts}")


def plain(rules: str, **settings: Any) -> Turn:
    speed = yardsticks(rules, 100_000_000, plain=True, turns=1, **settings)
    return Turn(1 / speed, f"{speed:.2f} yardsticks")


def solving() -> Turn:
    took = one_solve(Rules.parse(FLAT), 50, turns=1)
    return Turn(took, f"{took / 1e6:.3f} million rounds")


def indices() -> Turn:
    with TemporaryDirectory() as folder:
        table = Path(folder, "indices.json")
        game = f"--rules={CUT}", "--count=hi-lo", f"--ramp={RAMP}"
        asked = "indices", *game, "--workers=1", "--seed=1", f"--out={table}"
        upcard(*asked, "--rounds=1000")
        took = in_yardstick_rounds(lambda: upcard(*asked), turns=1)
        checking = "simulate", *game, f"--indices={table}", "--rounds=50M", "--seed=2"
        played = json.loads(upcard(*checking, PYTHONPATH=str(ROOT / "src")))  # One judge for all.
    score = f"{played['score']:.2f} ± {played['score_se']:.2f}"
    return Turn(took, f"{took / 1e6:.0f} million rounds, for a SCORE of {score}")


def nothing_compiled(*arguments: str) -> Turn:
    with TemporaryDirectory() as folder:
        took = in_yardstick_rounds(lambda: upcard(*arguments, NUMBA_CACHE_DIR=folder), turns=1)
    return Turn(took, f"{took / 1e6:.0f} million rounds")


ROWS = {
    "A given error, flat bet": lambda: sooner(FLAT),
    "A given error, with a count": lambda: sooner(CUT, **COUNTING),
    "--plain, flat bet": lambda: plain(FLAT),
    "--plain, with a count": lambda: plain(CUT, **COUNTING),
    "One solve, six decks": solving,
    "upcard indices": indices,
    "A first simulate --rounds 10k": lambda: nothing_compiled("simulate", "--rounds=10k"),
    "A first edge": lambda: nothing_compiled("edge"),
}


def source_of(revision: str, folder: str) -> Path:
    archive = subprocess.check_output(["git", "archive", revision, "src"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(Path(folder, revision), filter="data")
    return Path(folder, revision, "src")


def take_turn(row: str, source: Path, home: str) -> Turn:
    environment = os.environ | {"PYTHONPATH": str(source), "UPCARD_HOME": home}
    said = subprocess.check_output([sys.executable, __file__, row], env=environment)
    return Turn(*json.loads(said))


def main(revisions: list[str]) -> None:
    with TemporaryDirectory() as folder:
        sources = {"this tree": ROOT / "src"} | {one: source_of(one, folder) for one in revisions}
        for row in ROWS:
            # The trees take turns, so that a slow spell of the machine falls on all of them.
            turns = [
                [take_turn(row, one, folder) for one in sources.values()] for _ in range(TURNS)
            ]
            for name, own in zip(sources, zip(*turns, strict=True), strict=True):
                print(f"{row:32}{name:12}{min(own).words}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in ROWS:
        print(json.dumps(ROWS[sys.argv[1]]()))
    else:
        main(sys.argv[1:])
