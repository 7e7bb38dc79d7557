"""The people tool, which puts people on the map, and the area tool, which names places."""

from functools import partial

from skirmish.content import key_help
from skirmish.content.drafts import people, places, toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member
from skirmish.content.problems import Keys
from skirmish.rules.model.units import Side
from skirmish.tui.draft_screen import DraftScreen
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.editor.people_and_places import member_at, places_at
from skirmish.tui.editor.person_form import open_person
from skirmish.tui.editor.place_form import KIND_NAMES, open_place
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.fields import ask, choose
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import STEPS
from skirmish.tui.kit.menu import Item, Option

_NEW: dict[Side, str] = {
    "blue": "A new blue unit",
    "red": "A new red unit",
    "neutral": "A new bystander",
}


class PeopleAndAreaTools:
    def __init__(self, screen: DraftScreen[MapDraft], tools: DrawingTools) -> None:
        self._screen = screen
        self._tools = tools
        self._draft = tools.draft
        self._copying = False
        self._walker: Keys | None = None

    @property
    def walker(self) -> Member | None:
        """The guard whose round is being laid out."""
        if self._walker is None:
            return None
        return next((it for it in people.members(self._draft) if it.keys == self._walker), None)

    @property
    def carried(self) -> Member | None:
        """The person who has been picked up, to be moved or copied."""
        anchor = self._tools.anchor
        if anchor is None or self._tools.tool != "people":
            return None
        return member_at(self._draft, anchor)

    def offers(self) -> Offers:
        if not member_at(self._draft, self._tools.cursor):
            return [(Do.CONFIRM, "Put someone here")]
        return [(Do.CONFIRM, "Edit"), (Do.PRESS, "Move"), (Do.COPY, "Copy"), (Do.ERASE, "Remove")]

    def act(self, command: Command) -> bool:
        """True if one of these tools is chosen and the command was for it. May raise BadFile."""
        if command not in (*STEPS, Do.ZOOM, Do.SIGHT) and self._lay_out(command):
            return True
        tool = self._tools.tool
        uses = (Do.CONFIRM, Do.PRESS, Do.ERASE)
        if tool == "people" and command in (*uses, Do.COPY):
            self._people(command)
        elif tool == "area" and command in uses:
            self._area(command)
        else:
            return False
        return True

    def _open(self, keys: Keys) -> None:
        open_person(self._screen, self._draft, keys, partial(setattr, self, "_walker"))

    def _lay_out(self, command: Command) -> bool:
        """Add a corner to the round, or take one off. Any other command finishes it."""
        guard = self.walker
        at = self._tools.cursor
        points = command in (Do.CONFIRM, Do.PRESS)
        if guard and command == Do.ERASE:
            people.set_patrol(self._draft, guard, guard.person.part.patrol[:-1])
        elif guard and points and at != guard.at:
            people.extend_patrol(self._draft, guard, at)
        else:
            self._walker = None
            return guard is not None and (points or command in (Do.BACK, Do.COPY))
        return True

    def _people(self, command: Command) -> None:
        tools = self._tools
        here = member_at(self._draft, self._tools.cursor)
        if command == Do.ERASE:
            tools.release()
            if here:
                people.remove(self._draft, here)
                self._screen.say(f"Removed {here.name}. You can undo this.", "dim")
        elif carried := self.carried:
            self._put_down(carried)
        elif here and command == Do.CONFIRM:
            self._open(here.keys)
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
            self._open(member.keys)
        else:
            people.place(draft, member, at)
        self._tools.release()

    def _offer_people(self) -> None:
        people.check_square(self._draft, self._tools.cursor)
        options: list[Option] = [
            (Item(label, note=self._default_squad_note(side)), partial(self._add, side))
            for side, label in _NEW.items()
        ]
        for member in people.everyone(self._draft):
            if member.at:
                continue
            note = ""
            if member.loadout:
                note = f"This copies the whole loadout {member.loadout} into the map."
            options.append((Item(member.name, member.side, note), partial(self._place, member)))
        choose(self._screen, "Who goes here?", options)

    def _default_squad_note(self, side: Side) -> str:
        cast = self._draft.unfinished.sides.get(side)
        if cast is None or cast.people or cast.table.loadout:
            return ""
        return f"{side.title()} will no longer get the default squad."

    def _add(self, side: Side) -> None:
        self._open(people.add(self._draft, side, self._tools.cursor))

    def _place(self, member: Member) -> None:
        people.place(self._draft, member, self._tools.cursor)
        if member.loadout:
            self._screen.say(f"The loadout {member.loadout} has been copied into the map.")

    def _area(self, command: Command) -> None:
        tools = self._tools
        anchor = self._tools.anchor
        tools.release()
        if command == Do.ERASE:
            if here := places_at(self._draft, tools.cursor):
                smallest = here[0]
                self._draft.put(smallest.keys, None)
                self._screen.say(f"Removed {smallest.name}. You can undo this.", "dim")
        elif anchor is None:
            tools.anchor = tools.cursor
        elif anchor == tools.cursor:
            self._offer_places(list(anchor))
        else:
            left, right = sorted((anchor[0], tools.cursor[0]))
            top, bottom = sorted((anchor[1], tools.cursor[1]))
            self._offer_places([left, top, right, bottom])

    def _offer_places(self, corners: list[int]) -> None:
        screen = self._screen
        draft = self._draft
        options: list[Option] = []
        for table, word in KIND_NAMES.items():
            add_named = partial(places.add, draft, table, corners)
            item = Item(f"A new {word}…", note=key_help.MAP[table])
            options.append((item, partial(ask, screen, "Name", "", add_named)))
        options += [
            (Item(f"Change {it.name}…"), partial(open_place, screen, draft, it))
            for it in places_at(draft, self._tools.cursor)
        ]
        options += [
            (Item(f"Move {it.name} here"), partial(draft.put, it.keys, corners))
            for it in places.places(draft)
        ]
        bell = Item("Put the alarm's bell here", note=key_help.ALARM["bell"])
        options.append((bell, partial(draft.put, places.BELL, corners)))
        choose(screen, "What are these squares?", options)
