"""`upcard train`."""

from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from upcard.cli.language import Lang
from upcard.cli.options import Real, Seed, Whole
from upcard.cli.terminal.options import LearnerOptions, SavePlan, check_range
from upcard.cli.terminal.practice import Practice, pick_drill, plan_summary
from upcard.cli.terminal.screen import LEAVING, open_screen
from upcard.i18n import tr
from upcard.profile.store import Profile
from upcard.training.drills import DRILLS, make_drill
from upcard.training.progress import value_pending

_SPEED, _CARDS = 1.0, 10


def train(
    drill: Annotated[str | None, Parameter(metavar="NAME")] = None,
    *,
    game: LearnerOptions | None = None,
    questions: Whole = None,
    seconds: Real = None,
    speed: Real = None,
    cards: Whole = None,
    save_plan: SavePlan = False,
    seed: Seed = None,
    lang: Lang = None,
) -> None:
    """Strategy and counting drills.

    Parameters
    ----------
    drill
        Strategy: all, hard, soft, pairs, surrender, mistakes. Counting: running, running-pairs,
        decks, true-count, indices, bets, table. Without one, there is a menu.
    questions
        How many to ask, or how many rounds to test; 0 to go on until you quit.
    seconds
        A time limit on each answer.
    speed
        Cards a second, when you keep the count. 1 by default.
    cards
        How many cards go by before you are asked the running count. 10 by default.
    """
    check_range("--questions", questions, 0, 1_000_000)
    check_range("--seconds", seconds, 0.1, 3600)
    check_range("--speed", speed, 0.1, 20)
    with Profile() as profile, open_screen() as screen:
        plan = (game or LearnerOptions()).chosen(profile, save=save_plan)
        try:
            name = drill.strip().lower() if drill else pick_drill(screen)
        except LEAVING:
            return
        if name == "mistakes":
            value_pending(profile)
        cards = _CARDS if cards is None else cards
        made = make_drill(name, plan, profile, seed=seed, time_limit=seconds, cards=cards)
        about = DRILLS[name]
        made.length = about.length if questions is None else questions or None
        screen.say(Text.assemble((f"♠ {tr(about.title)}  ", "bold"), (str(plan.rules), "dim")))
        if about.counting:
            screen.say(*plan_summary(made.plan, name))
        Practice(made, screen, speed or _SPEED).run()
