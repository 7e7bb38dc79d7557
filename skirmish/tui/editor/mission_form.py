"""The form for a map's mission: its objectives, events, people, places and briefings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.content import key_help
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import members
from skirmish.content.drafts.places import places
from skirmish.rules.model.units import SIDES
from skirmish.tui.editor.alarm_form import alarm_row
from skirmish.tui.editor.entry_form import entries
from skirmish.tui.editor.loot_form import loot_rows
from skirmish.tui.editor.person_form import open_person
from skirmish.tui.editor.place_form import KIND_NAMES, open_place, squares_text
from skirmish.tui.editor.table_rows import TableRows
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen
from skirmish.wording import listed

_LONGEST_LABEL = 24


def open_mission(screen: BaseScreen[Any], draft: MapDraft) -> None:
    screen.app.push_screen(FormDialog("The mission", partial(_fields, draft)))


def _fields(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    def listing(
        title: str, size: int, rows: Callable[[BaseScreen[Any]], list[Field]], note: str
    ) -> Field:
        """A row that opens a list."""

        def press() -> None:
            screen.app.push_screen(FormDialog(title, rows))

        return Field(title, str(size or "none"), None, press, note)

    fields = []
    for key in "objectives", "events":
        size = len(draft.validated((key,)))
        fields.append(listing(key.title(), size, partial(entries, draft, key), key_help.MAP[key]))
    note = "The units and bystanders that are written in this map."
    fields.append(listing("People", len(members(draft)), partial(_people, draft), note))
    note = "The areas and labels that you have named."
    fields.append(listing("Places", len(places(draft)), partial(_places, draft), note))
    size = len(draft.validated(("loot",)))
    fields.append(listing("Loot", size, partial(loot_rows, draft), key_help.MAP["loot"]))
    fields.append(alarm_row(screen, draft))
    for side in SIDES:
        side_rows = TableRows(screen, draft, (side,), key_help.SIDE)
        for key in "name", "briefing", "ending", "unaware", "to_the_last", "must_finish":
            label = f"{side.title()} {key.replace('_', ' ')}"
            fields.append(side_rows.row(key)._replace(label=label))
    fields.append(TableRows(screen, draft, (), key_help.MAP).row("quiet_markers"))
    return fields


def _people(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    rows = []
    for member in members(draft):
        where = squares_text(list(member.at)) if member.at else "not placed"
        many = f"{member.person.copies} of them" if member.person.copies > 1 else ""
        words = listed(member.side, many, member.person.group, where, "late" if member.late else "")
        press = partial(open_person, screen, draft, member.keys)
        rows.append(Field(member.name[:_LONGEST_LABEL], words, press=press))
    return rows or [Field("Nobody yet. Use the people tool to add someone.")]


def _places(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    rows = []
    for place in places(draft):
        words = f"{KIND_NAMES[place.table]}, {squares_text(place.corners)}"
        press = partial(open_place, screen, draft, place)
        rows.append(Field(place.name[:_LONGEST_LABEL], words, press=press))
    return rows or [Field("None yet. Use the area tool to add one.")]
