import compileall
import gc
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import settings

import upcard as package
from upcard.cli.main import run
from upcard.simulator import workers

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin, in every process that starts.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

COMPILING = [
    "simulate --side-bet=buster --rounds=1e4",
    "indices --rules=BONUS21 --count=hi-lo --cells=insurance --rounds=1e4",
    "simulate --rounds=1e4",
    "indices --count=hi-lo --cells=insurance --rounds=1e4",
    "chart",
    "tournament --matches=100",
]
"""Between them, these commands use every kernel. The slowest to compile come first."""
FIRST = ("tests/web/", "tests/test_bounds", "tests/test_docs", "tests/simulator/test_cluster")
"""These have the longest tests, or a costly fixture that only one worker should have to make."""


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(specs):
    """Fill the cache before the workers start, or each of them would compile the same kernels."""

    def compile_for(command):
        program = [sys.executable, "-m", "upcard", *command.split()]
        done = subprocess.run(program, env=environment, capture_output=True, timeout=600)
        assert not done.returncode, done.stderr.decode()

    # Under PYTHONDONTWRITEBYTECODE, each of the tests' many processes would compile the source.
    compileall.compile_dir(Path(package.__file__).parent, quiet=2)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(len(specs)) as threads:
        environment = os.environ | {"UPCARD_HOME": folder}
        list(threads.map(compile_for, COMPILING))


def pytest_collection_modifyitems(items):
    """An idle worker takes over the last tests of a busy one, so those must be short ones."""
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))


def pytest_collection_finish():
    """The collector need not go through every library and test again each time that it runs."""
    gc.freeze()
    gc.set_threshold(20_000)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data, language or terminal."""
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def studies(tmp_path_factory):
    return tmp_path_factory.mktemp("studies")


@pytest.fixture
def shared_studies(studies, monkeypatch):
    """For tests that are not about the cache: a study that one has run serves the others."""
    monkeypatch.setattr("upcard.advantage.cache.data_folder", lambda: studies)


@pytest.fixture(autouse=True, scope="session")
def _one_core_each(worker_id):
    """The other cores have tests of their own, so threads would only deal chunks to no purpose."""
    with pytest.MonkeyPatch.context() as patch:
        if worker_id != "master":
            patch.setattr(workers, "_cores", lambda: 1)
        yield


@pytest.fixture
def many_cores(monkeypatch):
    """Without this, a run has no more threads than this machine has cores, whatever it asks."""
    monkeypatch.setattr("upcard.simulator.workers._cores", lambda: 64)


@pytest.fixture
def upcard(capsys):
    """Run the command line in this process."""

    def command(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command
