"""The unit of work: numbered batches of whole shoes, with a random stream of their own."""

import numpy as np
from numpy.typing import NDArray

from upcard.records import field
from upcard.simulator.kernel.batches import play_batches
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.work import Work
from upcard.simulator.tally import BINS

BATCHES_PER_CHUNK = 32
_CARDS_PER_BATCH = 150_000
"""About as large as a batch gets: a chunk then takes some hundredths of a second."""


def pass_of(chunk: int) -> int:
    """How many times the bins have been gone through before this chunk."""
    return chunk * BATCHES_PER_CHUNK // BINS


def shoes_per_batch(tables: Tables, chunk: int) -> int:
    """One at first, then twice as many on each pass over the bins, so short runs fill them too."""
    cards_per_shoe = int(tables.shoe.cut) + 3 * int(tables.run.seats + 1)
    return 1 << min(pass_of(chunk), (_CARDS_PER_BATCH // cards_per_shoe).bit_length() - 1)


def new_work(seed: int, chunk: int) -> Work:
    """The kernels' working record, with this chunk's generators in it."""
    work = Work.rows(1)
    for part, key in (("shoes", (chunk,)), ("faces", (chunk, 0))):
        generator = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=key))
        field(work, part)["random"] = generator.state["state"]["state"]
    return work[0]


def play_chunk(tables: Tables, width: int, seed: int, chunk: int) -> NDArray[np.float64]:
    """A row of sums for each of the chunk's batches. They depend on the arguments alone."""
    tallies = np.zeros((BATCHES_PER_CHUNK, width))
    shoes = shoes_per_batch(tables, chunk)
    play_batches(tables, new_work(seed, chunk), tallies, np.zeros((0, 0)), shoes, False)
    return tallies
