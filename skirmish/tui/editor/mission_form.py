"""The form for a map's mission: its lists, and what each side is told."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import members
from skirmish.content.drafts.places import places
from skirmish.rules.model.units import SIDES
from skirmish.tui.editor.entry_form import entries
from skirmish.tui.editor.person_form import open_person
from skirmish.tui.editor.place_form import KINDS, open_place, squares_text
from skirmish.tui.editor.table_rows import TableRows
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen
from skirmish.wording import listed


def open_mission(screen: BaseScreen[Any], draft: MapDraft) -> None:
    screen.app.push_screen(FormDialog("The mission", partial(_fields, draft)))


def _fields(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    def listing(
        title: str, size: int, rows: Callable[[BaseScreen[Any]], list[Field]], note: str
    ) -> Field:
        def press() -> None:
            screen.app.push_screen(FormDialog(title, rows))

        return Field(title, str(size or "none"), None, press, note)

    table = draft.unfinished.table
    fields = [
        listing(key.title(), len(getattr(table, key)), partial(entries, draft, key), note)
        for key, note in (("objectives", "What each side wants."), ("events", "What happens."))
    ]
    fields += [
        listing("People", len(members(draft)), partial(_people, draft), "Those in the map."),
        listing("Places", len(places(draft)), partial(_places, draft), "Areas and labels."),
    ]
    for side in SIDES:
        rows = map(TableRows(screen, draft, (side,)).row, ("name", "briefing", "ending", "unaware"))
        fields += [it._replace(label=f"{side.title()} {it.label.lower()}") for it in rows]
    return [*fields, TableRows(screen, draft, ()).row("quiet_markers")]


def _people(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    rows = []
    for it in members(draft):
        where = squares_text(list(it.at)) if it.at else "not placed"
        words = listed(it.side, it.person.group, where, "late" * it.late)
        rows.append(Field(it.name[:24], words, press=partial(open_person, screen, draft, it.keys)))
    return rows or [Field("None yet. The people tool puts them on the map.")]


def _places(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    return [
        Field(
            it.name[:24],
            f"{KINDS[it.table][0]}, {squares_text(it.corners)}",
            press=partial(open_place, screen, draft, it),
        )
        for it in places(draft)
    ] or [Field("None yet. The area tool draws them.")]
