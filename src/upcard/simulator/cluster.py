"""The workers of a Dask scheduler."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from upcard.errors import ClusterError, quoted
from upcard.simulator.identity import identity
from upcard.simulator.workers import MAX_WORKERS, Workers, check_same_upcard

PATIENCE = 4
"""Seconds to wait for a scheduler to answer, and then for its first worker."""
_DEFAULT_PORT = 8786


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask runs a lost task again elsewhere, and a chunk gives the same wherever it runs."""
    try:
        import distributed
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise ClusterError(
            'a cluster needs Dask: in Upcard\'s folder, run pip install ".[cluster]"'
        ) from error
    # What goes wrong is told in one message; Dask would add tracebacks of its own.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    client = _connect(distributed, address)
    try:
        threads = _threads(client, address)
        yield Workers(min(threads, MAX_WORKERS), executor=client.get_executor(pure=False))
    except (distributed.KilledWorker, CommClosedError) as error:
        raise ClusterError(f"the cluster at {address} failed: {error}") from error
    except Exception as error:
        if client.status == "running" or isinstance(error, ClusterError):
            raise
        raise ClusterError(f"the scheduler at {address} was lost") from error
    finally:
        client.close(timeout=PATIENCE)


def _connect(distributed: Any, address: str) -> Any:
    has_port = address.rpartition(":")[2].isdecimal()
    try:
        with warnings.catch_warnings(action="ignore"):  # About the versions of other packages.
            whole = address if has_port else f"{address}:{_DEFAULT_PORT}"
            return distributed.Client(whole, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address)}: is `dask scheduler` running there?"
        ) from error


def _threads(client: Any, address: str) -> int:
    """How many tasks the cluster runs at once, if all of its workers have this Upcard."""
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError as error:
        raise ClusterError(f"the scheduler has no workers: run `dask worker {address}`") from error
    try:
        identities = client.run(identity)
    except Exception as error:  # Dask gives no narrower kind for what a worker cannot import.
        raise ClusterError(f"a worker lacks this version of Upcard, {identity()}") from error
    for worker, theirs in identities.items():
        check_same_upcard(f"the worker at {worker}", theirs, identity())
    return int(sum(client.nthreads().values()))
