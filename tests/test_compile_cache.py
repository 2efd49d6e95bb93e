"""The cache of compiled kernels, tried with a tiny one. Each `kernel` call is like a new run."""

import logging
import runpy
from random import Random

import numba
import numpy as np
import pytest

from upcard import jit
from upcard.jit import cache

SOURCE = """
def shifted(values, place):
    return values[place] + SHIFT
"""
VALUES = np.arange(4)


class Install:
    def __init__(self, folder):
        self.source = folder / "kernel"
        self.source.mkdir()
        (self.source / "shifted.py").write_text(SOURCE)
        self.upgrade(10)

    def upgrade(self, shift):
        """Change a constant in another file than the kernel's own."""
        (self.source / "shift.py").write_text(f"SHIFT = {shift}")
        cache._fingerprint.cache_clear()

    def kernel(self):
        constants = runpy.run_path(self.source / "shift.py")
        names = {"__name__": __name__, "SHIFT": constants["SHIFT"]}
        exec(compile(SOURCE, self.source / "shifted.py", "exec"), names)
        return jit.kernel(names["shifted"])

    def run(self, values=VALUES):
        """The answer, and whether it had to be compiled."""
        shifted = self.kernel()
        return shifted(values, 1), bool(shifted.stats.cache_misses)


@pytest.fixture
def install(tmp_path, monkeypatch):
    (tmp_path / "cache.py").touch()
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "cache.py"))
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "user")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return Install(tmp_path)


@pytest.mark.parametrize("folder", ["__pycache__", "user"])
def test_an_upgrade_compiles_again_wherever_the_cache_lies(install, tmp_path, folder):
    if folder == "user":
        (tmp_path / "__pycache__").touch()  # Not even root can write in a file as in a folder.
    assert [install.run(), install.run()] == [(11, True), (11, False)]
    assert [file.parent.name for file in tmp_path.rglob("*.kernel")] == [folder]
    install.upgrade(20)
    assert [install.run(), install.run()] == [(21, True), (21, False)]


def test_each_type_of_argument_has_its_own_code(install):
    assert [install.run(), install.run(VALUES / 2)] == [(11, True), (10.5, True)]
    assert [install.run(), install.run(VALUES / 2)] == [(11, False), (10.5, False)]


def test_with_nowhere_to_write_each_run_compiles_and_says_why(install, tmp_path, caplog):
    (tmp_path / "__pycache__").touch()
    (tmp_path / "user").touch()
    cache.say_once.cache_clear()
    with caplog.at_level(logging.INFO, "upcard"):
        assert [install.run(), install.run()] == [(11, True), (11, True)]
    assert caplog.text.count("NUMBA_CACHE_DIR") == 1


def test_a_damaged_file_is_made_again(install, tmp_path):
    install.run()
    (file,) = tmp_path.rglob("*.kernel")
    whole, chance = file.read_bytes(), Random(1)
    damaged = [b"", whole[: len(whole) // 2], bytes(len(whole))]
    for place in chance.sample(range(len(whole)), 4):
        damaged.append(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
    for data in damaged:
        file.write_bytes(data)
        assert [install.run(), install.run()] == [(11, True), (11, False)]


def test_code_with_bounds_checks_is_kept_apart(install, monkeypatch):
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 0)
    assert install.run() == (11, True)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    with pytest.raises(IndexError):
        install.kernel()(VALUES[:2], 3)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 0)
    assert install.kernel()(VALUES[:2], 3) == 13
