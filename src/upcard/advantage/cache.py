"""Simulations by count, kept on disk under everything that they depend on."""

import hashlib
import io
import json
import logging
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

import upcard
from upcard.errors import UpcardError
from upcard.files import data_folder, replacing
from upcard.simulator.tally import BINS, Tally
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import plan_to_dict

MOST_KEPT = 100
_log = logging.getLogger("upcard")


@cache
def _code() -> bytes:
    """The source that a result comes from: a corrected Upcard never serves an old one."""
    package = Path(upcard.__file__).parent
    layers = ("game", "strategy", "solver", "simulator")
    files = [file for layer in layers for file in sorted((package / layer).rglob("*.py"))]
    return b"".join(file.read_bytes() for file in files)


def path_for(plan: Plan, rounds: int, seed: int) -> Path:
    asked = json.dumps([plan_to_dict(plan), repr(plan.count), rounds, seed]).encode()
    return data_folder() / "cache" / f"{hashlib.sha256(asked + _code()).hexdigest()[:32]}.study"


def load(path: Path) -> Tally | None:
    """None if there is no such file, or it is damaged: zlib's checksum covers all of it."""
    try:
        stream = io.BytesIO(zlib.decompress(path.read_bytes()))
        (lowest, beyond, batches), sums = np.load(stream).tolist(), np.load(stream)
        tally = Tally(range(lowest, beyond), sums.reshape(BINS, -1), batches)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, zlib.error, ValueError, EOFError, TypeError):
        _log.warning("The cached simulation was damaged, so it is being run again.")
        return None
    with suppress(OSError):
        path.touch()
    return tally


def save(path: Path, tally: Tally) -> None:
    stream = io.BytesIO()
    np.save(stream, [tally.counts.start, tally.counts.stop, tally.batches])
    np.save(stream, tally.sums)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(zlib.compress(stream.getvalue(), 1))
        by_age = sorted(path.parent.glob("*.study"), key=lambda file: file.stat().st_mtime)
        for stale in by_age[:-MOST_KEPT]:
            stale.unlink()
    except (OSError, UpcardError) as error:
        _log.warning("The simulation could not be cached: %s", error)
