"""Reading and writing users' files, with a size limit going in and no half-written file out."""

import codecs
import csv
import json
import os
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from upcard.errors import UpcardError, quoted

MAX_FILE_BYTES = 1_000_000
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ENCODINGS += [f"cp{page}" for page in range(1250, 1259)]
"""What Windows and Excel save. Among all encodings, a lone dash passes for a DOS letter."""


def data_folder() -> Path:
    """Where the user's profile and cached results live."""
    from platformdirs import user_data_path

    return Path(os.environ.get("UPCARD_HOME") or user_data_path("upcard", False)).expanduser()


def read_limited(stream: IO[bytes], name: str) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UpcardError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    return data


def read_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise UpcardError(f"cannot read {path}: {error.strerror}") from error


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise UpcardError(f"{name} is not a text file")
    return str(match)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members and members[key] != value:
            raise ValueError(f"{quoted(key)} is given twice, with different values")
        members[key] = value
    return members


def parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise UpcardError(f"{name} is not valid JSON: {error}") from error


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UpcardError(f"{name} is not valid TOML: {error}") from error


def read_settings(path: str | Path) -> dict[str, Any]:
    """The named values of a JSON or TOML file, with their names in lower case."""
    name = str(path)
    parse = parse_json if name.lower().endswith(".json") else parse_toml
    settings = parse(decode(read_bytes(path), name), name)
    if not isinstance(settings, dict):
        raise UpcardError(f"{name} must hold names and their values")
    try:
        return _without_repeats(
            [(key.strip().lower().replace("-", "_"), value) for key, value in settings.items()]
        )
    except ValueError as error:
        raise UpcardError(f"{name}: {error}") from error


def check_writable(path: str | Path) -> None:
    """Refuse a path before the long work that is meant to end up in it."""
    target = Path(path).expanduser().resolve()
    try:
        if target.is_dir():
            raise UpcardError(f"cannot write {path}: it is a folder")
        TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise UpcardError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """A stream whose contents take the place of `path` only once they are all written."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists() and not target.is_file():  # A device or a pipe must stay what it is.
            with target.open("wb") as stream:
                yield stream
            return
        try:
            with draft.open("xb") as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UpcardError(f"cannot write {path}: {error.strerror or error}") from error


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())


def write_csv(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table that a spreadsheet opens with its accents, and takes no text for a formula."""

    def kept_as_text(value: object) -> object:
        formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if formula else value

    with replacing(path) as stream:
        writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
        writer.writerow(header)
        writer.writerows(map(kept_as_text, row) for row in rows)
