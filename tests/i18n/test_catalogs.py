"""Every message in the source has one sound translation in each language."""

import ast
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from string import Formatter
from unittest.mock import patch

import pytest
from babel.messages.pofile import read_po

import upcard
from upcard.cli import language
from upcard.cli.main import build_app
from upcard.i18n import LANGUAGES

SOURCE = Path(upcard.__file__).parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def help_messages():
    """What the help of the learner's commands asks to have translated."""
    found = {}
    for command in language.TRANSLATED_HELP:
        with patch.object(language, "tr", side_effect=str) as asked, redirect_stdout(StringIO()):
            app = build_app([command])
            app.help_formatter = language.TranslatedHelp()
            app.help_print([command])
        found |= {(None, call.args[0]): f"{command} --help" for call in asked.call_args_list}
    return found


@cache
def messages():
    """By context and message, where it is used. A message with a plural is a pair."""
    found = help_messages()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            if name not in ("tr", "mark", "trn"):
                continue
            place = f"{path.relative_to(SOURCE)}:{node.lineno}"
            words = node.args[: 1 if name in ("tr", "mark") else 2]
            assert not any(isinstance(word, ast.JoinedStr) for word in words), f"f-string: {place}"
            if all(isinstance(word, ast.Constant) for word in words):
                texts = tuple(word.value for word in words)
                found[None, texts if name == "trn" else texts[0]] = place
    return found


@cache
def entries(code):
    found = []
    for path in sorted((SOURCE / "i18n/locale" / code).glob("*.po")):
        with path.open("rb") as file:
            found += [entry for entry in read_po(file, abort_invalid=True) if entry.id]
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_untranslated(code):
    done = {(e.context, e.id) for e in entries(code) if all(forms(e.string)) and not e.fuzzy}
    missing = [f"{place}: {key[1]!r}" for key, place in messages().items() if key not in done]
    assert not missing, "\n".join(missing)


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_left_over(code):
    assert [e.id for e in entries(code) if (e.context, e.id) not in messages()] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_fields(code):
    for entry in entries(code):
        for english, translation in zip(forms(entry.id), forms(entry.string), strict=True):
            assert fields(english) == fields(translation), english


@pytest.mark.parametrize("code", TRANSLATED)
def test_catalogs_agree_on_a_message_that_they_share(code):
    first = {}
    differing = [
        entry.id
        for entry in entries(code)
        if first.setdefault((entry.context, entry.id), entry.string) != entry.string
    ]
    assert differing == []
