"""The whole site.

Only the entry's files keep their names from build to build. All others lie in two folders that are
named after their contents, so no cache can mix the files of two builds.
"""

import json
import re
import shutil
from pathlib import Path
from string import Template

from upcard.errors import UpcardError
from upcard.files import expanded, replacing
from upcard.game.notation import presets
from upcard.game.rules import Rules
from upcard.i18n import LANGUAGES, speaking, tr
from upcard.strategy.plan import Plan
from upcard.strategy.plan_settings import plan_to_dict
from upcard.web.bridge.answers import solved
from upcard.web.bridge.games import studies_of
from upcard.web.building import art
from upcard.web.building.packing import Files, digest, files_in, kept, write_files
from upcard.web.building.runtime import Tell, compiled, downloads, runtime
from upcard.web.words import words

_PACKAGE = Path(__file__).parents[2]
_STAYS_HOME = re.compile(
    r"(advantage|cli|desktop|gym|jit|simulator|web/building|web/page)/.*|(api|__main__)\.py"
)
_FOLDER = re.compile(r"(app|runtime)-[0-9a-f]{12}")
_ENTRY = ("manifest.json", "index.html", "sw.js")
"""In the order of writing: a browser learns of a new build from the last."""
_SIGN = b"Written by `upcard web`"


def build(plan: Plan | None = None, tell: Tell = lambda _: None) -> Files:
    """With a `plan`, the site opens on it."""
    python = runtime(tell)
    runtime_folder = f"runtime-{digest(python)}"
    app = files_in(_PACKAGE / "web/page") | _code_and_answers(plan, tell) | art.pictures()
    del app["types.d.ts"]
    entry = {name: app.pop(name) for name in _ENTRY}
    app["words.json"] = json.dumps({code: _words_in(code) for code in LANGUAGES}).encode()
    app["site.json"] = json.dumps(
        {
            "runtime": f"../{runtime_folder}/",
            "bytes": len(app["upcard.zip"])
            + sum(len(data) for name, data in python.items() if name.endswith((".zip", ".wasm"))),
            "solved": [name for name in app if name.startswith("solved/")],
            "plan": plan and json.dumps(plan_to_dict(plan)),
        }
    ).encode()
    app_folder = f"app-{digest(app | entry)}"
    site = {f"{runtime_folder}/{name}": data for name, data in python.items()}
    site |= {f"{app_folder}/{name}": data for name, data in app.items()}
    blanks = {"APP": app_folder, "FILES": " ".join(site)}
    for name, text in entry.items():
        site[name] = Template(text.decode()).safe_substitute(blanks).encode()
    return site


def check_folder(path: str | Path) -> Path:
    """A site replaces an earlier one, and nothing else. Other files beside it are left alone."""
    if not str(path).strip():
        raise UpcardError(tr("--out needs a folder’s name"))
    folder = expanded(path)
    if folder.exists() and not folder.is_dir():
        raise UpcardError(tr("{path} is a file, and the site needs a folder", path=path))
    for file in (folder / name for name in _ENTRY):
        if file.exists() and _SIGN not in file.read_bytes():
            raise UpcardError(tr("{path} is not Upcard’s: choose another folder", path=file))
    return folder


def write(site: Files, path: str | Path) -> None:
    folder = check_folder(path)
    write_files(folder, {name: data for name, data in site.items() if name not in _ENTRY})
    for name in _ENTRY:
        with replacing(folder / name) as stream:
            stream.write(site[name])
    in_use = {name.partition("/")[0] for name in site}
    for old in folder.iterdir():
        if _FOLDER.fullmatch(old.name) and old.name not in in_use:
            shutil.rmtree(old)


def _code_and_answers(plan: Plan | None, tell: Tell) -> Files:
    fetched, own = downloads(tell), files_in(_PACKAGE)
    source = {f"upcard/{name}": data for name, data in own.items() if not _STAYS_HOME.match(name)}

    def solve_presets() -> Files:
        tell(tr("Solving the presets, so that a phone need not."))
        return _answers_for([Plan(Rules.parse(name)) for name in solved_games()], {})

    key = digest(source | {fetched.name: " ".join(solved_games()).encode()})
    code = files_in(kept("code", key, lambda: compiled({"upcard.zip": source}, fetched)))
    answers = files_in(kept("answers", key, solve_presets))
    return code | answers | _answers_for([plan] if plan else [], answers)


def solved_games() -> list[str]:
    return [str(Rules()), *presets()]


def _answers_for(plans: list[Plan], known: Files) -> Files:
    calls = {f"solved/{study.name}.bin": study.call for plan in plans for study in studies_of(plan)}
    return {name: solved(call) for name, call in calls.items() if name not in known}


def _words_in(code: str) -> dict[str, str]:
    with speaking(code):
        return words()
