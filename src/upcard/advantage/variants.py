"""The plans that a comparison sets side by side."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from upcard.errors import RulesError, StrategyError, UpcardError
from upcard.game.cards import split_words
from upcard.game.notation import read_words
from upcard.game.rules import Rules
from upcard.strategy.counts import Count
from upcard.strategy.plan import Plan

MAX_VARIANTS = 500


class Variant(NamedTuple):
    name: str
    plan: Plan


def variants(words: Sequence[str], load: Callable[..., Plan]) -> list[Variant]:
    """Every combination of the plan files, the rules, the cuts and the counts among the `words`.

    `load` reads the plan that they all start from, given the settings to change in it.
    """
    axes: dict[str, list[str]] = {"plan": [], "rules": [], "cut": [], "count": []}
    for word in words:
        axes[_axis(word)].append(word)
    axes = {axis: values for axis, values in axes.items() if values}
    if not 2 <= prod(map(len, axes.values())) <= MAX_VARIANTS:
        raise UpcardError(
            f"a comparison is of 2 to {MAX_VARIANTS} games: name two or more of one kind, "
            'such as hi-lo zen, or "6D H17" "8D S17", or a.toml b.toml'
        )
    return [_variant(dict(zip(axes, row, strict=True)), load) for row in product(*axes.values())]


def _axis(word: str) -> str:
    if word.lower().endswith((".toml", ".json")):
        return "plan" if word.lower().endswith(".toml") else "rules"
    try:
        return "cut" if set(read_words(split_words(word))) == {"shuffle"} else "rules"
    except RulesError as not_rules:
        try:
            Count.parse(word)
        except StrategyError as not_count:
            raise UpcardError(f"not rules ({not_rules}), nor a count ({not_count})") from None
        return "count"


def _variant(chosen: dict[str, str], load: Callable[..., Plan]) -> Variant:
    name = ", ".join(chosen.values())
    changes: dict[str, Any] = {axis: chosen[axis] for axis in ("plan", "count") if axis in chosen}
    try:
        if "rules" in chosen or "cut" in chosen:
            rules, words = load(**changes).rules, chosen.get("rules", "")
            if words.lower().endswith(".json"):
                rules, words = Rules.load(words), ""
            changes["rules"] = str(rules.changed(words, chosen.get("cut", "")))
        return Variant(name, load(**changes))
    except UpcardError as error:
        raise type(error)(f"{name}: {error}") from error
