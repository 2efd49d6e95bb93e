"""A stored round, dealt again with the coach's remarks."""

from rich.text import Text

from upcard.cli.terminal.drawing import cards_inline
from upcard.cli.terminal.felt import PACE, Felt
from upcard.cli.terminal.screen import open_screen
from upcard.game.actions import Action
from upcard.game.events import Acted
from upcard.i18n import tr
from upcard.i18n.formats import moment
from upcard.profile.records import PlayedRound
from upcard.training.replay import frames
from upcard.training.situation import decisions
from upcard.training.words import action_name, mistake_text


def _remarks(played: PlayedRound) -> dict[int, Text]:
    """A line for each of the user's choices, by its place in the history."""
    from upcard.training.judging import judge

    remarks = {}
    for place, situation, action in decisions(played):
        line = Text.assemble(cards_inline(situation.view.hand.cards), f" → {action_name(action)}")
        verdict = judge(situation, action)
        if played.left_at is not None and place >= played.left_at:
            line.append(f"  {tr('You had left the table.')}", "yellow")
        elif verdict.is_mistake:
            bet = played.bet if played.for_money else None
            line.append(f"  {mistake_text(verdict, bet)}", "yellow")
        remarks[place] = line
    return remarks


def show_replay(played: PlayedRound) -> None:
    remarks = _remarks(played)
    places = (place for place, step in enumerate(played.history) if isinstance(step, Action))
    felt = Felt(played.plan.rules, played.for_money)
    with open_screen() as screen:
        title = tr("Round {number}, {when}", number=played.id, when=moment(played.played_at))
        screen.say(Text.assemble((f"{title}  ", "bold"), (str(played.plan.rules), "dim")))
        for frame in frames(played):
            if isinstance(frame.event, Acted) and (remark := remarks.get(next(places))):
                screen.draw(*felt.parts(), seconds=2 * PACE)
                felt.note(remark, screen)
            felt.play([frame], screen, PACE)
        screen.show(*felt.parts())
