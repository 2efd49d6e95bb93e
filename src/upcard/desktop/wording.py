"""Words and numbers that several views show."""

from html import escape

from upcard import figures
from upcard.errors import UpcardError, sentence
from upcard.figures import minus
from upcard.game.rules import Rules
from upcard.i18n import tr
from upcard.i18n.formats import money
from upcard.training.glossary import notation_of, terms_in
from upcard.training.questions import Facts


def ev_text(ev: float, digits: int = 2) -> str:
    return minus(figures.exact_percent(ev, digits))


def signed_money(cents: int) -> str:
    return minus(money(cents, signed=True))


def measured(
    value: float, error: float | None, *, share: bool = False, signed: bool = False
) -> tuple[str, str]:
    """The two lines of a `Figure`."""
    figure, spread = figures.measured(value, error, share=share, signed=signed)
    return minus(figure), spread


def measured_money(value: float, error: float | None, *, signed: bool = False) -> tuple[str, str]:
    figure, spread = figures.measured_money(value, error, signed=signed)
    return minus(figure), spread


def terms_tip(text: str) -> str:
    """A tooltip on the terms that a caption uses, such as SCORE. It is empty if there are none."""
    return _tip(terms_in(text))


def notation_tip(rules: Rules) -> str:
    return _tip(notation_of(rules))


def _tip(facts: Facts) -> str:
    return "<br>".join(f"<b>{escape(term)}</b>&ensp;{escape(said)}" for term, said in facts)


def error_text(error: BaseException) -> str:
    if isinstance(error, UpcardError):
        return sentence(error)
    return tr("Something went wrong: {cause}", cause=f"{type(error).__name__}: {error}")
