"""A plan as named settings, from a TOML file, from the command line, or both."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from upcard.errors import StrategyError, UpcardError, quoted
from upcard.files import expanded, read_settings
from upcard.game.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.chart_file import read_chart
from upcard.strategy.counts import Count, DeckEstimate, Rounding
from upcard.strategy.index_file import indices_from_dict, indices_to_dict, read_indices
from upcard.strategy.indices import Indices, illustrious_18
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import Ramp
from upcard.strategy.settings import check_format, check_names, choice, number, whole

FORMAT = 1
_FILE_NAME = re.compile(r"(?!https?://).*\.[a-z]+", re.IGNORECASE)
"""A file that a plan names is looked for beside the plan."""
_COUNTING = ("start", "rounding", "deck_estimate")
_WHOLE, _NUMBERS = ("seats", "spots"), ("errors", "unit", "bankroll", "rounds_per_hour")
_CHART = ("chart", "ace")
_SETTINGS = ("format", "rules", *_CHART, "count", *_COUNTING, "indices", "ramp", *_WHOLE, *_NUMBERS)


def read_plan(path: str | Path | None = None, **changes: Any) -> Plan:
    """The plan in a file, with any `changes` that are not None in the place of its settings."""
    given = {name: value for name, value in changes.items() if value is not None}
    if path is None:
        return _plan(given)
    settings = read_settings(path)
    for name in ("rules", "chart", "indices"):
        if name in settings:
            settings[name] = _beside(path, settings[name])
    try:
        return _changed(settings, given)
    except UpcardError as error:
        raise type(error)(f"{path}: {error}") from error


def changed_plan(plan: Plan, **changes: Any) -> Plan:
    """The plan with these settings in the place of its own."""
    return _changed(plan_to_dict(plan), changes) if changes else plan


def _changed(settings: dict[str, Any], changes: dict[str, Any]) -> Plan:
    """A change to None restores a default. With the count goes all that needs one."""
    if "count" in changes and str(changes["count"]).strip().lower() == "none":
        changes = dict.fromkeys((*_COUNTING, "indices", "ramp")) | changes
    plan = _plan({name: v for name, v in (settings | changes).items() if v is not None})
    if isinstance(settings.get("indices"), Mapping) and "indices" not in changes:
        _check_same_count(_count(settings), plan)
    return plan


def _check_same_count(made_for: Count | None, plan: Plan) -> None:
    """Indices that are written out in a plan go with its count, as those of an index file do."""
    if made_for and plan.count:
        before, after = (
            (count.tags, count.red_seven, count.running, count.initial(plan.rules.decks))
            for count in (made_for, plan.count)
        )
        if before != after:
            raise StrategyError(
                f"the plan's indices are for {made_for.name} from a start of {before[-1]:g}: "
                "with another count, give other indices, or none"
            )


def _beside(plan: str | Path, value: Any) -> Any:
    if isinstance(value, list):
        return [_beside(plan, item) for item in value]
    if isinstance(value, str) and _FILE_NAME.fullmatch(value):
        return expanded(plan).parent / expanded(value)
    return value


def _plan(settings: Mapping[str, Any]) -> Plan:
    check_format(settings, FORMAT)
    check_names(settings, _SETTINGS)
    rules = settings.get("rules", "")
    if not isinstance(rules, Rules):
        rules = Rules.load(_text(rules, "rules"))
    count = _count(settings)
    table: dict[str, Any] = {
        name: whole(settings[name], name) for name in _WHOLE if name in settings
    }
    table.setdefault("seats", table.get("spots", 1))
    table |= {name: number(settings[name], name) for name in _NUMBERS if name in settings}
    chart = settings.get("chart")
    if isinstance(chart, Chart):
        chart = chart.to_dict()
    if not isinstance(chart, Mapping | None):
        files = chart if isinstance(chart, list | tuple) else [chart]
        chart = [_text(file, "chart") for file in files]
    return Plan(
        rules=rules,
        chart=None if chart is None else read_chart(chart, rules, ace=settings.get("ace")),
        count=count,
        indices=_indices(settings.get("indices", "none"), count, rules),
        ramp=_ramp(settings["ramp"]) if "ramp" in settings else None,
        **table,
    )


def _text(value: object, name: str) -> str:
    if not isinstance(value, str | Path):
        raise StrategyError(f"{name} must be text in quotes, not {quoted(value)}")
    return str(value)


def _count(settings: Mapping[str, Any]) -> Count | None:
    given = settings.get("count", "none")
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else _text(given, "count")
    if text.strip().lower() == "none":
        for name in set(_COUNTING) & set(settings):
            raise StrategyError(f"{name.replace('_', ' ')} needs a count, such as hi-lo")
        return None
    count = Count.parse(text)
    if "start" in settings:
        count = replace(count, start=number(settings["start"], "start"), start_per_deck=0)
    return replace(
        count,
        rounding=choice(settings.get("rounding", "floor"), "rounding", Rounding),
        deck_estimate=choice(settings.get("deck_estimate", "exact"), "deck estimate", DeckEstimate),
    )


def _indices(given: object, count: Count | None, rules: Rules) -> Indices:
    if isinstance(given, Mapping):
        return indices_from_dict(given)
    source = _text(given, "indices").strip()
    if source.lower() == "none":
        return Indices()
    if count is None:
        raise StrategyError("indices need a count to go by, such as hi-lo")
    if source.lower() == "i18":
        return illustrious_18(rules, count)
    return read_indices(source, count, rules)


def _ramp(given: object) -> Ramp | None:
    if isinstance(given, Mapping):
        given = ",".join(f"{count}:{bet}" for count, bet in given.items())
    text = _text(given, "ramp")
    return None if text.strip().lower() == "none" else Ramp.parse(text)


def plan_to_dict(plan: Plan) -> dict[str, Any]:
    """Settings that stand alone: the chart and the indices are written out, not named."""
    settings: dict[str, Any] = {"format": FORMAT, "rules": str(plan.rules)}
    if count := plan.count:
        settings["count"] = count.name
        if (start := count.initial(plan.rules.decks)) != Count.parse(count.name).initial(
            plan.rules.decks
        ):
            settings["start"] = start
        settings |= {"rounding": count.rounding.value, "deck_estimate": count.deck_estimate.value}
    if plan.ramp:
        settings["ramp"] = str(plan.ramp)
    for name in (*_WHOLE, *_NUMBERS):
        if getattr(plan, name) != getattr(Plan, name):
            settings[name] = getattr(plan, name)
    if plan.indices != Indices():
        settings["indices"] = {
            k: v for k, v in indices_to_dict(plan.indices).items() if v is not None
        }
    if plan.chart:
        settings["chart"] = plan.chart.to_dict()
    return settings


def plan_to_toml(plan: Plan) -> str:
    import tomli_w

    return tomli_w.dumps(plan_to_dict(plan))
