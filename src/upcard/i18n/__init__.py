"""English, French and Portuguese: messages here, numbers and dates in `formats`.

A language's catalogs are all the .po files in `locale/<language>/`. They are read as they are, so
there is nothing to build, and English reads none.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = {"en": "English", "fr": "Français", "pt": "Português"}
_language = "en"
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    return _for_now.get() or _language


def set_language(code: str | None) -> None:
    """For the whole process; None follows the locale. Until this is called, all is in English."""
    global _language
    if code is not None and code not in LANGUAGES:
        raise LookupError(f"no language {code!r}")
    _language = code or system_language()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for a while, in this thread alone."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


def system_language() -> str:
    """The first language of the user's locale that Upcard speaks, in gettext's order."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    asked = next(filter(None, map(os.environ.get, variables)), None)
    if asked is None:
        import locale

        asked = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    codes = (name[:2].lower() for name in asked.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def tr(message: str, /, **values: object) -> str:
    """The message in the user's language, with its `{fields}` filled."""
    text = message if language() == "en" else _catalog(language()).gettext(message)
    return text.format(**values) if values else text


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that goes with `n`, which also fills the field `{n}`."""
    from upcard.i18n.formats import number

    if language() == "en":
        text = singular if n == 1 else plural
    else:
        text = _catalog(language()).ngettext(singular, plural, n)
    return text.format(n=number(n), **values)


def mark(message: str, /) -> str:
    """A constant that needs a translation, and goes through `tr` when it is shown."""
    return message


@cache
def _catalog(code: str) -> "NullTranslations":
    from gettext import GNUTranslations, NullTranslations
    from importlib.resources import files
    from io import BytesIO

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    translations = NullTranslations()
    for file in sorted((files(__name__) / "locale" / code).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".po"):
            compiled = BytesIO()
            write_mo(compiled, read_po(BytesIO(file.read_bytes()), code))
            translations.add_fallback(GNUTranslations(BytesIO(compiled.getvalue())))
    return translations
