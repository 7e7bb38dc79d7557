"""The two tools that stage a fight: one puts people on the map, and one names places."""

from functools import partial

from skirmish.content.drafts import people, places, toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member
from skirmish.rules.model.units import Side
from skirmish.tui.draft_screen import DraftScreen
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.editor.person_form import open_person
from skirmish.tui.editor.place_form import KINDS, open_place
from skirmish.tui.editor.staging_picture import member_at, places_at
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.fields import ask, choose
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.menu import Item, Option

_NEW: dict[Side, str] = {
    "blue": "Someone new for blue",
    "red": "Someone new for red",
    "neutral": "A bystander",
}


class Staging:
    def __init__(self, screen: DraftScreen[MapDraft], tools: DrawingTools) -> None:
        self._screen = screen
        self._tools = tools
        self._draft = tools.draft
        self._copying = False

    @property
    def carried(self) -> Member | None:
        anchor = self._tools.anchor
        return member_at(self._draft, anchor) if anchor and self._tools.tool == "people" else None

    def offers(self) -> Offers:
        if not member_at(self._draft, self._tools.cursor):
            return [(Do.CONFIRM, "Put someone here")]
        return [(Do.CONFIRM, "Edit"), (Do.PRESS, "Move"), (Do.COPY, "Copy"), (Do.ERASE, "Remove")]

    def act(self, command: Command) -> bool:
        """True if one of these tools is in hand and the command was for it. May raise BadFile."""
        tool = self._tools.tool
        uses = (Do.CONFIRM, Do.PRESS, Do.ERASE)
        if tool == "people" and command in (*uses, Do.COPY):
            self._people(command)
        elif tool == "area" and command in uses:
            self._area(command)
        else:
            return False
        return True

    def _people(self, command: Command) -> None:
        tools = self._tools
        here = member_at(self._draft, self._tools.cursor)
        if command == Do.ERASE:
            tools.lift()
            if here:
                people.remove(self._draft, here)
                self._screen.say(f"{here.name} is gone. Undo takes that back.", "dim")
        elif carried := self.carried:
            self._put_down(carried)
        elif here and command == Do.CONFIRM:
            open_person(self._screen, self._draft, here.keys)
        elif here:
            tools.anchor = tools.cursor
            self._copying = command == Do.COPY
        elif command != Do.COPY:
            self._offer_people()

    def _put_down(self, member: Member) -> None:
        draft = self._draft
        at = self._tools.cursor
        if self._copying:
            people.add(draft, member.side, at, toml_edits.found_in(draft.data, member.keys))
        elif at == member.at:  # A click, rather than a drag.
            open_person(self._screen, draft, member.keys)
        else:
            people.place(draft, member, at)
        self._tools.lift()

    def _offer_people(self) -> None:
        people.check_square(self._draft, self._tools.cursor)
        options: list[Option] = [
            (Item(label, note=self._replaced(side)), partial(self._add, side))
            for side, label in _NEW.items()
        ]
        for each in people.everyone(self._draft):
            note = f"This writes the loadout {each.loadout} into the map." * bool(each.loadout)
            if not each.at:
                options.append((Item(each.name, each.side, note), partial(self._place, each)))
        choose(self._screen, "Put here", options)

    def _replaced(self, side: Side) -> str:
        cast = self._draft.unfinished.sides.get(side)
        stand_ins = cast and not (cast.people or cast.table.loadout)
        return f"This is instead of {side}'s usual squad." if stand_ins else ""

    def _add(self, side: Side) -> None:
        open_person(self._screen, self._draft, people.add(self._draft, side, self._tools.cursor))

    def _place(self, member: Member) -> None:
        people.place(self._draft, member, self._tools.cursor)
        if member.loadout:
            self._screen.say(f"The loadout {member.loadout} is now written into the map.")

    def _area(self, command: Command) -> None:
        tools = self._tools
        anchor = self._tools.anchor
        tools.lift()
        if command == Do.ERASE:
            for place in places_at(self._draft, tools.cursor)[:1]:
                self._draft.put(place.keys, None)
                self._screen.say(f"{place.name} is gone. Undo takes that back.", "dim")
        elif anchor is None:
            tools.anchor = tools.cursor
        else:
            xs, ys = map(sorted, zip(anchor, tools.cursor, strict=True))
            self._offer_places([xs[0], ys[0], xs[1], ys[1]][: 2 if anchor == tools.cursor else 4])

    def _offer_places(self, corners: list[int]) -> None:
        screen = self._screen
        draft = self._draft
        options: list[Option] = [
            (
                Item(f"A new {word}…", note=note),
                partial(ask, screen, "Name", "", partial(places.add, draft, table, corners)),
            )
            for table, (word, note) in KINDS.items()
        ]
        options += [
            (Item(f"Change {it.name}…"), partial(open_place, screen, draft, it))
            for it in places_at(draft, self._tools.cursor)
        ]
        options += [
            (Item(f"Move {it.name} here"), partial(draft.put, it.keys, corners))
            for it in places.places(draft)
        ]
        choose(screen, "These squares", options)
