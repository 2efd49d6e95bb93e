"""Numbers, money and dates as the user's language writes them."""

import re
from datetime import date, datetime
from decimal import Decimal
from functools import cache

from upcard.i18n import language


@cache
def _separators(code: str) -> tuple[str, str]:
    """Of thousands, and of decimals."""
    if code == "en":
        return ",", "."
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_group_symbol(code), get_decimal_symbol(code)


def localised(english: str) -> str:
    """A number that is already written the English way."""
    thousands, decimals = _separators(language())
    return english.translate({ord(","): thousands, ord("."): decimals})


def number(value: float | Decimal, digits: int = 0, *, signed: bool = False) -> str:
    return localised(f"{Decimal(value):{'+' * signed}z,.{digits}f}")


def short(value: float, *, signed: bool = False) -> str:
    """With the decimals that it needs, two at most, and no sign on 0: a count, or decks."""
    digits = next((digits for digits in (0, 1) if round(value, digits) == round(value, 2)), 2)
    return number(value, digits, signed=signed and round(value, 2) != 0)


def percent(share: float, digits: int = 1, *, signed: bool = False) -> str:
    space = "\N{NO-BREAK SPACE}" * (language() == "fr")
    return f"{number(100 * share, digits, signed=signed)}{space}%"


def money(cents: int, *, signed: bool = False, always_cents: bool = False) -> str:
    """`200`, `12.50`. It is play money, so it has no currency."""
    digits = 2 if always_cents or cents % 100 else 0
    return number(Decimal(cents) / 100, digits, signed=signed and cents != 0)


def read_number(text: str) -> Decimal | None:
    """A typed number; None if it is not one.

    A point or a comma before one or two digits is a decimal mark in any language. Before three, it
    must be this language's thousands separator.
    """
    thousands = re.escape(_separators(language())[0])
    typed = text.strip().replace("\N{MINUS SIGN}", "-")
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:{thousands}|\s)[0-9]{{3}}){{1,4}}"
    match = re.fullmatch(rf"([+-]?)({grouped}|[0-9]{{0,15}})(?:[.,]([0-9]{{1,2}}))?", typed)
    if not match or not (match[2] or match[3]):
        return None
    return Decimal(f"{match[1]}{re.sub('[^0-9]', '', match[2]) or 0}.{match[3] or 0}")


def day(value: date) -> str:
    from babel.dates import format_date

    return format_date(value, "medium", language())


def moment(value: datetime) -> str:
    """The date and time on the user's clock."""
    local = value.astimezone()
    return f"{day(local.date())} {local:%H:%M}"
