"""Simulations by count, kept on disk under everything that they depend on."""

import hashlib
import io
import json
import logging
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from upcard.errors import UpcardError
from upcard.files import data_folder, replacing
from upcard.simulator.identity import identity
from upcard.simulator.tally import BINS, Tally
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import plan_to_dict

MOST_KEPT = 100
_log = logging.getLogger("upcard")


def path_for(plan: Plan, rounds: int, seed: int) -> Path:
    """A corrected Upcard has another identity, so it never serves an old result."""
    asked = json.dumps([identity(), plan_to_dict(plan), repr(plan.count), rounds, seed])
    return data_folder() / "cache" / f"{hashlib.sha256(asked.encode()).hexdigest()[:32]}.study"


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
