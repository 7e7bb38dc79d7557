"""Building a squad for a match. It has the squad builder's panes, and none of its files."""

from functools import partial

from textual.widget import Widget

from skirmish.content.problems import BadFile, printable
from skirmish.seats.chat import Chat
from skirmish.seats.lobby import Lobby
from skirmish.seats.rival import Rival
from skirmish.tui.builder.panes import PANES_CSS, UNIT_KEYS, SquadPanes
from skirmish.tui.draft_screen import DRAFT_KEYS
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.fields import ask
from skirmish.tui.kit.keys import KeyBinding
from skirmish.tui.kit.text import Row, Span, row
from skirmish.tui.lobby.page import LobbyPage


class MatchBuilderScreen(LobbyPage):
    CSS = PANES_CSS
    SCOPED_CSS = False
    KEYS = {
        **UNIT_KEYS,
        Do.DETAILS: KeyBinding(("e",), "Name the squad"),
        Do.BACK: KeyBinding(("escape",), "Keep it, and go back"),
        **{each: DRAFT_KEYS[each] for each in (Do.UNDO, Do.REDO, Do.HELP, Do.QUIT)},
    }

    def __init__(self, lobby: Lobby, player: Rival, chat: Chat | None) -> None:
        super().__init__(lobby, player, chat)
        self._draft = lobby.drafts[player]
        self._panes = SquadPanes(self._draft, lobby.terms.scenario.rules, self._say)
        self._status = TextRows(classes="one-row")
        self._said: Row = ()

    def body(self) -> list[Widget]:
        return [self._panes, self._status]

    def _say(self, text: str, role: str) -> None:
        self._said = row(Span(f" {printable(text)}", role))

    def handle_command(self, command: Command) -> None:
        self._said = ()
        draft = self._draft
        try:
            if command is Do.UNDO:
                draft.undo()
            elif command is Do.REDO:
                draft.redo()
            elif command is Do.DETAILS:
                ask(self, "Name", draft.loadout.name, partial(draft.set, "name"))
            elif not self._panes.act(command):
                super().handle_command(command)
        except BadFile as error:
            self._say(str(error.problems[0]), "bad")

    def redraw(self) -> None:
        terms = self.lobby.terms
        self._panes.rules = terms.scenario.rules
        self._panes.redraw()
        self._status.show([self._said or self._panes.budget_meter(terms.budget)])
        offers = [
            (Do.CONFIRM, "Change"),
            (Do.NEXT, "Next unit"),
            (Do.UNDO, "Undo"),
            (Do.DETAILS, "Name the squad"),
        ]
        self.show_frame(self.own_title(self._draft.loadout.name), offers, "Done")
