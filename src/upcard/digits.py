"""Numbers as text, to the digits that they are known to."""

from math import floor, log10


def exact_percent(value: float) -> str:
    return f"{100 * value:+z.4f}%"


def known_digits(error: float) -> int:
    """The decimals that show an error to two figures."""
    return min(max(1 - floor(log10(error)), 0), 6)


def with_error(value: float, error: float | None, *, scale: float = 1, sign: str = "") -> str:
    """The value to the digits that its standard error leaves meaningful, and that error."""
    if not error:
        return f"{scale * value:{sign}z,.2f} ± {'?' if error is None else 0}"
    digits = known_digits(scale * error)
    return f"{scale * value:{sign}z,.{digits}f} ± {scale * error:,.{digits}f}"


def percent(value: float, error: float | None, *, sign: str = "") -> str:
    return with_error(value, error, scale=100, sign=sign).replace(" ±", "% ±") + "%"
