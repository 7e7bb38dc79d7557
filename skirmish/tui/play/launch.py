"""Opening a battle or a replay. The battle screen gets only a seat, never the whole game."""

from functools import partial
from typing import Any

from textual.app import App

from skirmish.content.lessons import lesson_on
from skirmish.match.game import Game
from skirmish.saves.autosave import Autosaver
from skirmish.seats.table import GameTable
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.screen import BaseScreen


def open_battle(app: App[Any], game: Game) -> None:
    """Open a battle over the present screen. A finished battle opens at its result."""
    # Only whoever opens a screen is told when it closes, and the caller may be gone by then.
    app.call_next(_open, app, game)


def _open(app: App[Any], game: Game) -> None:
    if game.match.outcome:
        app.push_screen(_result(app, game))
        return
    saver = Autosaver(game, on_error=partial(app.call_later, _tell_not_saved, app))
    seat, lesson = GameTable(game, saver).first_seat(), lesson_on(game.match.setup.field)
    screen = BattleScreen(seat, saver, coached=lesson is not None)
    app.push_screen(screen, lambda _: _open(app, game) if game.match.outcome else None)
    saver.save()


# These two screens are loaded when they are first wanted, to keep the start quick.
def open_replay(app: App[Any], game: Game) -> None:
    from skirmish.tui.play.replay import NOT_YET, ReplayScreen

    app.push_screen(message("Replay", NOT_YET) if game.secret else ReplayScreen(game))


def _result(app: App[Any], game: Game) -> BaseScreen[None]:
    from skirmish.tui.play.result import ResultScreen

    return ResultScreen(game, partial(open_battle, app), partial(open_replay, app))


def _tell_not_saved(app: App[Any], why: str) -> None:
    app.push_screen(message("Not saved", f"{why}\nYou can play on."))
