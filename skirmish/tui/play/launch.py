"""Opening a battle or a replay. The battle screen gets only a seat, never the whole game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from skirmish.content.lessons import lesson_on
from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, Game, NewBattle, new_game
from skirmish.rules.deployment import movable
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.saves.autosave import AutosaveFile, Autosaver, Notice
from skirmish.seats.table import GameTable
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.menu import Item
from skirmish.tui.play.deploy import DeployScreen


def start_battle(app: App[Any], battle: NewBattle) -> None:
    """Let each player who can arrange their squad do so, and then open the battle."""
    app.call_next(deploy, app, battle, partial(_open, app))


def deploy(
    app: App[Any],
    battle: NewBattle,
    then: Callable[[Game, tuple[Side, ...]], None],
    done: tuple[Side, ...] = (),
) -> None:
    """Let each player arrange their squad in turn.

    `then` is given the game, and the sides that arranged theirs and so have seen the briefing.
    """
    humans = [side for side in SIDES if battle.players[side] == HUMAN]
    waiting = [side for side in humans if side not in done and movable(battle.setup, side)]
    if not waiting:
        then(new_game(*battle), done)
        return
    side = waiting[0]

    def go_on(setup: Setup | None) -> None:
        if setup:
            deploy(app, battle._replace(setup=setup), then, (*done, side))
        elif battle.series:
            app.push_screen(_question_before_leaving(), leave_or_stay)

    def leave_or_stay(index: int | None) -> None:
        if index != 1:
            deploy(app, battle, then, done)

    name = ""
    if len(humans) == len(SIDES):
        name = battle.series.names[side] if battle.series else side.title()
    # Without a curtain between them, a second Space would skip the second player's arranging.
    secret = bool(name) and (battle.setup.has_secrets or bool(done))
    app.push_screen(DeployScreen(battle.setup, side, secret, name=name), go_on)


def _question_before_leaving() -> ChoiceDialog:
    """There is no way back to the lobby, since a player may have seen the other's squad."""
    question = "This battle has not begun, so nothing of it is saved."
    return ChoiceDialog("Leave the match?", [Item("No, go back"), Item("Yes, leave")], 0, question)


def open_battle(app: App[Any], game: Game) -> None:
    """Open a battle over the present screen. A finished battle opens at its result."""
    # Only whoever opens a screen is told when it closes, and the caller may be gone by then.
    app.call_next(_open, app, game)


def _open(app: App[Any], game: Game, briefed: tuple[Side, ...] = ()) -> None:
    def closed() -> None:
        if game.match.outcome:
            _show_result(app, game)

    fight(app, game, closed, briefed)


def fight(
    app: App[Any],
    game: Game,
    then: Callable[[], object],
    briefed: tuple[Side, ...] = (),
    file: AutosaveFile | None = None,
) -> None:
    """Open the battle screen. `then` is called once that has closed and the battle is saved."""
    if game.match.outcome:
        then()
        return
    saver = Autosaver(game, partial(app.call_later, tell_of_saving, app), file)
    seat = GameTable(game, saver).first_seat()
    coached = game.humans == ["blue"] and lesson_on(game.match.setup.field) is not None

    def closed(_: None) -> None:
        saver.close()
        then()

    app.push_screen(BattleScreen(seat, saver, coached, briefed), closed)
    saver.save()


def open_replay(app: App[Any], game: Game) -> None:
    from skirmish.tui.play.replay import NOT_YET, ReplayScreen  # Late, for a quick start.

    app.push_screen(message("Replay", NOT_YET) if game.secret else ReplayScreen(game))


def _show_result(app: App[Any], game: Game) -> None:
    from skirmish.saves.records import note_result
    from skirmish.tui.play.result import ResultScreen

    app.push_screen(ResultScreen(game, partial(start_battle, app), partial(open_replay, app)))
    try:
        note_result(game)
    except (BadFile, OSError) as error:
        app.push_screen(message("The grade was not recorded", str(error)))


def tell_of_saving(app: App[Any], notice: Notice) -> None:
    """Say that a save failed, or went to a copy in place of its usual file."""
    app.push_screen(message(notice.title, notice.text))
