import re
import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/tabular_agent.py"


def test_the_example_learns_and_plots(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(EXAMPLE))["main"](10_000)
    regrets = [float(r) for r in re.findall(r"regret +([\d.]+)%", capsys.readouterr().out)]
    assert 0 < regrets[-1] < regrets[0]
    assert (tmp_path / "regret.png").read_bytes().startswith(b"\x89PNG")
