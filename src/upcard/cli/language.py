"""`--lang`, and the help in that language."""

import logging
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from cyclopts import Parameter
from cyclopts.help import DefaultFormatter, HelpPanel
from rich.console import Console, ConsoleOptions
from rich.text import Text

from upcard.errors import UpcardError, quoted
from upcard.i18n import LANGUAGES, language, mark, set_language, tr

Lang = Annotated[
    str | None, Parameter(metavar="en|fr|pt", help="The language. By default, your locale's.")
]
"""A command only declares it: `speak` has read it by then."""
PictureLang = Annotated[
    Lang, Parameter(help="The language of pictures and cards. By default, your locale's.")
]
TRANSLATED_HELP = ("learn", "play", "train", "stats")
_NAMES = re.compile(r"[a-z0-9-]+(, [a-z0-9-]+)+")
"""A list of names to type, which are the same in every language."""


def speak(arguments: Sequence[str]) -> None:
    """Set the language before the command line is parsed, so that help and errors are in it."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = next((value for name, value in pairwise(words) if name == "--lang"), None)
    code = asked and asked.lower().replace("_", "-").partition("-")[0]
    set_language(code if code in LANGUAGES else None)
    if asked is not None and code not in LANGUAGES:
        raise UpcardError(tr("unknown language {name}: choose en, fr or pt", name=quoted(asked)))


class TranslatedNotes(logging.Formatter):
    KNOWN = (
        mark("Compiling the solver for this machine. It takes seconds, once for each part."),
        mark("Compiling the simulator for this machine. It takes seconds, once for each part."),
        mark("The compiled code cannot be kept: set NUMBA_CACHE_DIR to a writable folder."),
    )

    def format(self, record: logging.LogRecord) -> str:
        return tr(super().format(record))


def help_formatter(arguments: Sequence[str]) -> "TranslatedHelp | None":
    """None for the usual one."""
    translated = language() != "en" and any(word in TRANSLATED_HELP for word in arguments[:1])
    return TranslatedHelp() if translated else None


class TranslatedHelp(DefaultFormatter):
    """Each paragraph of the help is a message of the catalogs."""

    def render_usage(self, console: Console, options: ConsoleOptions, usage: Any) -> None:
        console.print(Text(f"{tr('Usage:')} {_plain(console, usage).strip()}\n", "bold"))

    def render_description(
        self, console: Console, options: ConsoleOptions, description: Any
    ) -> None:
        console.print(_translated(console, description), end="\n\n")

    def __call__(self, console: Console, options: ConsoleOptions, panel: HelpPanel) -> None:
        if not panel.entries:
            return
        entries = [e.copy(description=_translated(console, e.description)) for e in panel.entries]
        super().__call__(console, options, panel.copy(title=tr(str(panel.title)), entries=entries))


def _plain(console: Console, renderable: Any) -> str:
    unwrapped = console.options.update_width(1000)
    return "".join(segment.text for segment in console.render(renderable or "", unwrapped))


def _translated(console: Console, renderable: Any) -> Text:
    paragraphs = (" ".join(text.split()) for text in _plain(console, renderable).split("\n\n"))
    texts = (text if _NAMES.fullmatch(text) else tr(text) for text in paragraphs if text)
    return Text("\n\n".join(texts))
