import pytest

from upcard.cli.output import columns, show

HEADERS = "Compte réel", "Mise", "Fréquence %", "Espérance %, une unité par case", "Écart type"
ROW = "+12", "2 × 150", "16,115 ± 0,039", "-0,7830 ± 0,0050", "1,14618 ± 0,00069"


def shown(width, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(width))
    table = columns(*HEADERS)
    table.add_row(*ROW)
    show(table)
    return capsys.readouterr().out


@pytest.mark.parametrize("width", [120, 90, 80, 72, 60, 50])
def test_a_narrow_terminal_loses_no_name_or_digit(width, monkeypatch, capsys):
    text = shown(width, monkeypatch, capsys)
    assert sorted("".join(text.split())) == sorted("".join(HEADERS + ROW).replace(" ", ""))
    assert max(map(len, text.splitlines())) <= width


def test_headers_wrap_before_a_figure_does(monkeypatch, capsys):
    assert len(shown(120, monkeypatch, capsys).splitlines()) == 2
    assert shown(80, monkeypatch, capsys).splitlines()[-1].split() == " ".join(ROW).split()
