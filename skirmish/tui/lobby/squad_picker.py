"""Choosing a squad for a match, in secret: the scenario's, a listed one, or one's own."""

from contextlib import suppress
from enum import Enum, auto
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from skirmish import wording
from skirmish.content.loadouts import Loadout
from skirmish.content.points import squad_points, unit_points
from skirmish.content.problems import BadFile
from skirmish.seats.chat import Chat
from skirmish.seats.lobby import Lobby
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import ListedSquad, listed_squad
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, wrap
from skirmish.tui.lobby.builder import MatchBuilderScreen
from skirmish.tui.lobby.page import LobbyPage


class Pick(Enum):
    SCENARIOS = auto()
    OWN = auto()
    NEW = auto()


class SquadPickerScreen(LobbyPage):
    CSS = "SquadPickerScreen Menu { width: 34; margin-top: 1; }"
    KEYS = {**COMMON, Do.DETAILS: KeyBinding(("e",), "Change this squad in the builder")}

    def __init__(
        self, lobby: Lobby, player: Rival, chat: Chat | None, listed: list[ListedSquad]
    ) -> None:
        super().__init__(lobby, player, chat)
        own = [Pick.OWN] if player in lobby.drafts else []
        # The best that the budget allows come first, and those that are over it last.
        listed = sorted(listed, key=lambda it: self._rank(it.loadout))
        self._picks: list[Pick | ListedSquad] = [Pick.SCENARIOS, *own, Pick.NEW, *listed]
        self._menu = Menu(index=1 if player in lobby.bringing else 0)
        self._card = TextRows("card")

    def body(self) -> list[Widget]:
        return [Horizontal(self._menu, self._card)]

    def _points(self, squad: Loadout) -> int:
        return squad_points(squad.sheets, self.lobby.terms.scenario.rules)

    def _spare(self, squad: Loadout) -> int:
        return self.lobby.terms.budget - self._points(squad)

    def _rank(self, squad: Loadout) -> tuple[bool, int]:
        spare = self._spare(squad)
        return spare < 0, abs(spare)

    def _squad(self, pick: Pick | ListedSquad) -> Loadout | None:
        if isinstance(pick, ListedSquad):
            return pick.loadout
        if pick is Pick.SCENARIOS:
            return self.lobby.terms.squads[self.player.side]
        return self.lobby.drafts[self.player].loadout if pick is Pick.OWN else None

    def _to_edit(self, pick: Pick | ListedSquad) -> Pick | ListedSquad | None:
        """The scenario's squad can be changed only if it is just one loadout."""
        if pick is not Pick.SCENARIOS:
            return pick
        squad = self.lobby.terms.squads[self.player.side]
        with suppress(BadFile):
            if (
                squad.files
                and (listed := listed_squad(squad.files[0])).loadout.sheets == squad.sheets
            ):
                return listed
        return None

    def handle_command(self, command: Command) -> None:
        pick = self._picks[self._menu.index]
        if command is Do.CONFIRM and pick is Pick.SCENARIOS:
            self.lobby.bringing.discard(self.player)
            self.dismiss()
        elif command is Do.CONFIRM:
            squad = self._squad(pick)
            self._take(pick, builds=squad is None or self._spare(squad) < 0)
        elif command is Do.DETAILS and (start := self._to_edit(pick)):
            self._take(start, builds=True)
        elif not self._menu.steer(command):
            super().handle_command(command)

    def _take(self, pick: Pick | ListedSquad, builds: bool) -> None:
        draft = self.lobby.drafts.get(self.player)
        if pick is not Pick.OWN and draft and draft.is_built:
            question = f"This takes the place of {draft.loadout.name}, which you built."
            then = partial(self.call_later, self._bring, pick, builds)
            confirm(self, "Replace your squad?", question, "Yes, replace it", then)
        else:
            self._bring(pick, builds)

    def _bring(self, pick: Pick | ListedSquad, builds: bool) -> None:
        if pick is not Pick.OWN:
            self.lobby.begin_squad(self.player, pick if isinstance(pick, ListedSquad) else None)
        self.lobby.bringing.add(self.player)
        if builds:
            builder = MatchBuilderScreen(self.lobby, self.player, self.chat)
            self.app.push_screen(builder, self._close)
        else:
            self.dismiss()

    def _close(self, _: None) -> None:
        self.dismiss()

    def redraw(self) -> None:
        self._menu.show_items([self._item(pick) for pick in self._picks])
        pick = self._picks[self._menu.index]
        squad = self._squad(pick)
        self._card.show(at_most(self._card_rows(squad), self._card.size.height))
        offers = [(Do.CONFIRM, "Take it" if squad else "Build")]
        if squad and pick is not Pick.SCENARIOS and self._spare(squad) < 0:
            offers = [(Do.CONFIRM, "Cut it down")]
        elif squad and self._to_edit(pick):
            offers.append((Do.DETAILS, "Change it first"))
        title = f"a squad of up to {self.lobby.terms.budget} points"
        self.show_frame(self.own_title(title), offers, "Back")

    def _item(self, pick: Pick | ListedSquad) -> Item:
        squad = self._squad(pick)
        if squad is None:
            return Item("Build a new squad")
        label = squad.name
        if pick is Pick.SCENARIOS:
            label = "The scenario's squad"
        elif pick is Pick.OWN:
            label = f"Yours: {squad.name}"
        spare = self._spare(squad)
        return Item(label, f"{-spare} over" if spare < 0 else str(self._points(squad)))

    def _card_rows(self, squad: Loadout | None) -> list[Row]:
        width = self._card.size.width
        if squad is None:
            text = "Choose each soldier's weapons, armor, skill and special move. "
            return wrap(text + "It is often quicker to change a listed squad.", width, "dim")
        rules = self.lobby.terms.scenario.rules
        size = f"{wording.count(len(squad.sheets), 'unit')}, {self._points(squad)} points"
        rows = [spread(row(Span(squad.name, "title")), row(Span(f" {size}", "dim")), width)]
        rows += [*wrap(squad.description, width, "dim")[:3], ()]
        for sheet in squad.sheets:
            weapon = sheet.gear[0].weapon.name if sheet.gear else "unarmed"
            about = wording.listed(weapon, sheet.kind or "", *sheet.traits)
            name = row(Span(sheet.name, "strong"), f"  {about}")
            rows.append(spread(name, row(Span(f" {unit_points(sheet, rules)}", "dim")), width))
        return rows
