"""The battle screen: it passes commands to the mode in force, and shows what comes of them."""

import asyncio
from collections.abc import Callable

from skirmish.board.squares import Square
from skirmish.content.problems import printable
from skirmish.rules.actions import Action, Attack, Concede, Throw
from skirmish.rules.choices import refusal
from skirmish.rules.refusals import Refused
from skirmish.rules.units import Side
from skirmish.saves.encoding import SaveError
from skirmish.saves.game import Game
from skirmish.tui.battle import coach, intents, menus
from skirmish.tui.battle.conductor import Conductor
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.playback import Playback, now
from skirmish.tui.battle.watching import status_row
from skirmish.tui.screens.dialogs import confirm, message
from skirmish.tui.text import Row, Span, wrap
from skirmish.tui.widgets.board import RIGHT_BUTTON, BoardView
from skirmish.tui.widgets.keybar import Offers

_REACTION = 0.25
"""The seconds after an animation in which a key may still have been meant to skip it."""


class BattleScreen(Playback):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.conductor = Conductor(game, self._save_failed)
        super().__init__(self.conductor.feed, hidden=self.conductor.secret)
        self.deciding = False
        """Whether the player at the keyboard has a decision to make."""
        self._acts_after = 0.0
        self._leaving_unsaved = False
        self._wants_tip = False
        """Whether asking for a tip is the last thing that the player did."""
        self._tip: Action | None = None
        """What the tip on show would do, if it is confirmed."""
        self._coached = coach.is_lesson(game.match.setup.field)
        self.stage.coach.display = self._coached

    @property
    def busy(self) -> bool:
        return super().busy and not self.deciding

    def on_mount(self) -> None:
        self.conductor.save()  # No sooner, or there would be no screen to tell of a failure.
        self._play_on()

    def on_unmount(self) -> None:
        self.conductor.close()

    def _play_on(self) -> None:
        self.deciding = False
        self.skipping.clear()
        self.run_worker(self._conduct(), exclusive=True)

    async def _conduct(self) -> None:
        self.see(self.mode.view)
        view = await self.conductor.run(self)
        self.asked_at = now()
        self._acts_after = self.asked_at + (_REACTION if self.effect else 0)
        self.feed, self.effect = self.conductor.feed, None
        if view is None:
            await self._finish()
            return
        self.deciding, self.mode = True, intents.first_mode(view, self.feed.roster)
        if view.field.description and not (self.note or self._has_played(view.side)):
            briefing, keys = self.keymap.key("briefing"), self.keymap.key("help")
            self.note = Span(f"{briefing} shows the briefing, and {keys} the keys.", "title")
        self.redraw()

    def _has_played(self, side: Side) -> bool:
        return any(step.side == side for step in self.game.match.steps)

    async def _finish(self) -> None:
        from skirmish.tui.screens.result import ResultScreen

        while True:
            await self.linger("The battle is over.", "See the result")
            if self.is_active:  # Or else a dialog got in first, and would be the one replaced.
                break
        self.app.switch_screen(ResultScreen(self.game))

    def obey(self, command: str) -> None:
        self.note = None
        if self.awaited:
            if command == "take-over":
                self.go_on.set()
            elif command == "quit":
                self.leave_game()
        elif self.deciding:
            self._decide(command)
        else:
            self._wait(command)

    def _wait(self, command: str) -> None:
        if self.animating and command != "quit":
            self.skipping.set()
        elif self.lingering and command in ("confirm", "end"):
            self.go_on.set()
        elif not (self._about_the_game(command) or self.mode.obey(command) or self.busy):
            self.note = Span(f"That must wait. {self.keymap.key('confirm')} goes on.", "bad")

    def _decide(self, command: str) -> None:
        mode, tip = self.mode, self._tip
        self._drop_tip()
        if tip and command in ("confirm", "back"):
            self._take(tip if command == "confirm" else intents.first_mode(mode.view, mode.roster))
            return
        if command == "fire" and intents.must_draw(mode.view):
            command = "actions"
        if (result := mode.obey(command) or intents.interpret(mode, command)) is not None:
            self._take(result)
        elif command in ("actions", "confirm"):
            menus.choose_action(self, mode, self._chosen)
        elif command == "undo":
            self._undo()
        elif command == "hint":
            self._wants_tip = True
            self.run_worker(self._hint(), group="hint", exclusive=True)
        elif command == "concede":
            menus.concede(self, lambda: self._play(Concede()))
        else:
            self._about_the_game(command)

    def _about_the_game(self, command: str) -> bool:
        if command == "back":
            menus.game_menu(self, self.deciding)
        elif command == "save":
            menus.save_by_name(self, self.game, self.tell)
        elif command == "leave":
            if not self.holds_back(self.dismiss):
                self.dismiss()
        else:
            return self.look_about(command)
        return True

    def _take(self, result: Answer) -> None:
        if isinstance(result, Mode):
            self.mode = result
        elif isinstance(result, str):
            self.tell(result, "bad")
        elif now() < self._acts_after:
            return
        elif refused := refusal(self.mode.view, result):
            self.tell(refused.value, "bad")
        elif isinstance(result, Attack):
            menus.warn_of_friends(self, self.mode, result, lambda: self._play(result))
        else:
            self._play(result)

    def _chosen(self, action: Action) -> None:
        if isinstance(action, Throw):
            self._take(intents.throwing(self.mode, action.slot))
        else:
            self._take(action)
        self.redraw()

    def _play(self, action: Action) -> None:
        self.feed.news = len(self.feed.lines)
        self.conductor.play(action)
        self._play_on()

    def _undo(self) -> None:
        try:
            self.conductor.undo()
        except Refused as refused:
            self.tell(str(refused), "bad")
        else:
            self.mode = intents.first_mode(self.game.match.view(), self.feed.roster)
            self.feed.news = len(self.feed.lines)
            self.tell("The move is taken back.")

    async def _hint(self) -> None:
        from skirmish.ai.hint import hint

        action, why = await asyncio.to_thread(hint, self.mode.view)
        if self._wants_tip:
            self.mode, self._tip = intents.showing(self.mode, action), action
            self.tell(f"Tip: {why}", "good")

    def _drop_tip(self) -> None:
        self._wants_tip, self._tip = False, None

    def pointed(self, message: BoardView.Pointed) -> None:
        # The mouse may cross the map on its way to confirm a tip.
        if message.how == "move" and not self._tip:
            super().pointed(message)
        elif message.how != "release":
            return
        elif message.button == RIGHT_BUTTON:
            self.perform("back")
        elif self.deciding:
            self._click(message.square)
        else:
            self.perform("skip")

    def _click(self, square: Square) -> None:
        self._drop_tip()
        self.note, was = None, self.mode.cursor
        if (result := self.mode.click(square)) is None:
            self.obey("confirm" if square == was else "center")
        else:
            self._take(result)
        self.redraw(follow=self.mode.cursor != square)

    def go_to(self, square: Square | None) -> None:
        if square and self.deciding and not self.mode.view.volley:
            self.mode = intents.first_mode(self.mode.view, self.feed.roster)
        super().go_to(square)

    def _save_failed(self, why: str) -> None:
        """Called on the writer's thread."""
        self.call_later(
            lambda: self.app.push_screen(message("Not saved", f"{why}\nYou can play on."))
        )

    def holds_back(self, then: Callable[[], object]) -> bool:
        def leave_anyway() -> None:
            self._leaving_unsaved = True
            then()

        saved = self.conductor.flush()
        if not isinstance(saved, SaveError):
            self.host.farewell = printable(f"Saved in {saved}. `skirmish load` resumes it.")
        elif not self._leaving_unsaved:
            confirm(
                self, "Not saved", str(saved), "Leave, and lose what is not saved", leave_anyway
            )
            return True
        return False

    def redraw(self, follow: bool = True) -> None:
        super().redraw(follow)
        if self._coached:
            width = self.stage.coach.size.width
            self.stage.coach.show(
                wrap(coach.advice(self.game, self.mode, self.keymap), width, "good")
            )

    def status(self, width: int) -> Row:
        if self.deciding:
            return status_row(self.mode.prompt(), width)
        if self.lingering:
            return status_row(Span(self.lingering.why, "title"), width)
        return status_row(Span("Any key skips." if self.animating else "…", "dim"), width)

    def offers(self) -> tuple[Offers, Offers]:
        own = self.mode.offers()
        if self.lingering:
            own = [("confirm", self.lingering.way_on)]
        elif self._tip:
            own = [("confirm", "Do it"), *(each for each in own if each and each[0] != "confirm")]
        cancels = self.deciding and not isinstance(self.mode, Moving) and not self.mode.view.volley
        return own, [("back", "Back" if cancels else "Menu"), ("help", "Help")]
