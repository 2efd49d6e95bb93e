"""Figures in the user's language: exact ones, and measured ones to the digits that are known."""

import re
from collections.abc import Mapping
from math import ceil, floor, log10
from typing import Any

from upcard.i18n import mark, tr
from upcard.i18n.formats import currency, number, percent

ERROR_NOTE = mark("± is one standard error.")
RISK_NOTE = mark("Risk is by the Brownian formulas: they hold for bets far below the bankroll.")
RUIN_NOTE = mark("Risk is for a lifetime, by the Brownian formula. `upcard risk` deals it.")
_NEGLIGIBLE = 1e-6


def exact_percent(share: float, digits: int = 4) -> str:
    return percent(share, digits, signed=True)


def measured(
    value: float,
    error: float | None,
    *,
    scale: float = 1,
    share: bool = False,
    signed: bool = False,
    digits: int | None = None,
) -> tuple[str, str]:
    """A value and its standard error, which is None if it is not known. A `share` is in percent.

    Unless `digits` are given, both have the decimals that show the error to two figures.
    """
    write = percent if share else number
    if digits is None:
        digits = _two_figures(error * scale * (100 if share else 1)) if error else 2
    spread = "?" if error is None else write(error * scale, digits if error else 0)
    return write(value * scale, digits, signed=signed), f"± {spread}"


def with_error(
    value: float,
    error: float | None,
    *,
    scale: float = 1,
    share: bool = False,
    signed: bool = False,
) -> str:
    """`measured`, in one piece."""
    return " ".join(measured(value, error, scale=scale, share=share, signed=signed))


def measured_money(value: float, error: float | None, *, signed: bool = False) -> tuple[str, str]:
    """As `measured`, with the currency sign. It takes whole money, and never shows one decimal.

    It goes past the cent only for an error that is less: `$24.881` would be read as thousands.
    """
    digits = 2 if not error or 0.01 <= error < 10 else _two_figures(error)
    spread = "?" if error is None else currency(error, digits if error else 0)
    return currency(value, digits, signed=signed), f"± {spread}"


def money_with_error(value: float, error: float | None, *, signed: bool = False) -> str:
    """`measured_money`, in one piece."""
    return " ".join(measured_money(value, error, signed=signed))


def measured_chance(share: float, error: float | None) -> tuple[str, str]:
    """As `measured`, without a string of zeros for a chance that is negligible or all but certain.

    Here an `error` of None means that the chance comes from a formula alone.
    """
    if share == 1 and not error:
        return percent(1, 0), ""
    if share + 3 * (error or 0) < _NEGLIGIBLE:
        return tr("under {share}", share=percent(_NEGLIGIBLE, 4)), ""
    if share - 3 * (error or 0) > 1 - _NEGLIGIBLE:
        return tr("over {share}", share=percent(1 - _NEGLIGIBLE, 4)), ""
    if error is None:
        return percent(share, _two_figures(100 * share) + 2), ""
    return measured(share, error, share=True)


def chance(share: float, error: float | None) -> str:
    """`measured_chance`, in one piece."""
    return " ".join(measured_chance(share, error)).rstrip()


def risk_methods(chances: Mapping[str, Any]) -> list[str]:
    """Which method gave which of the figures, for the JSON data of `risk`."""
    if chances["method"] == "formula":
        return [tr(RISK_NOTE)]
    if chances["method"] == "trips":
        said = [
            tr("The trip's figures are from {trips} dealt trips.", trips=number(chances["trips"]))
        ]
        if "lifetime_ruin" in chances:
            said.append(tr("Lifetime ruin is by formula, corrected by their shoes."))
        return said
    said = [tr("Over so many rounds, risk is by formula, corrected by dealt shoes.")]
    if chances.get("goal_method") == "trips":
        said.append(tr("The goal is near enough to be dealt."))
    return said


def at_most(error: float) -> str:
    """An error, rounded up to two figures."""
    places = 1 - floor(log10(error)) if error > 1e-9 else 0
    return number(ceil(round(error * 10**places, 6)) / 10**places, max(places, 0))


def minus(text: str) -> str:
    """With the minus sign of print, for a picture or a window. A hyphen, as in 6-7-8, stays."""
    return re.sub(r"(?<!\w)-", "\N{MINUS SIGN}", text)


def _two_figures(size: float) -> int:
    return min(max(1 - floor(log10(size)), 0), 6)
