"""The form for one of a map's people: the builder's rows, and its part in the scenario."""

from functools import partial
from typing import Any

from skirmish.content.drafts import people
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.problems import Keys
from skirmish.tui.builder.unit_form import FIRST_WEAPON, UnitForm
from skirmish.tui.editor.entry_form import open_entry
from skirmish.tui.editor.map_status import fault_in
from skirmish.tui.editor.summaries import trigger
from skirmish.tui.editor.table_rows import TableRows
from skirmish.tui.kit.fields import ask, choose, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen


def open_person(screen: BaseScreen[Any], draft: MapDraft, keys: Keys) -> None:
    title = f"One of {keys[0]}'s" if keys[2:] else "A bystander"
    screen.app.push_screen(
        FormDialog(
            title,
            lambda form: _fields(TableRows(form, draft, keys)),
            partial(fault_in, draft, keys),
        )
    )


def _member(rows: TableRows) -> Member:
    return next(each for each in people.members(rows.draft) if each.keys == rows.keys)


def _fields(rows: TableRows) -> list[Field]:
    screen, draft, keys = rows
    member = _member(rows)
    unit = UnitForm(screen, SquadEdits(draft, keys[:-1]), member.number, draft.unfinished.rules)
    note = "The map shows its first two letters. Objectives and events follow a new name."
    fields = [
        text_field(
            screen, "Name", member.name, lambda it: people.rename(draft, member, it.strip()), note
        ),
        Field(
            "Group",
            member.person.group or "-",
            press=partial(_pick_group, rows, member.person.group),
            note="A name that it shares with others, for objectives and events.",
        ),
        _arrival(rows, member),
        *unit.fields()[FIRST_WEAPON:],
        *map(rows.row, ("wounds", "down", "rounds", "unaware")),
    ]
    if member.at and member.side != "neutral":
        lift = partial(rows.set, "at", None)
        fields.append(Field("Take it off the map", press=lift, note="It takes a start square."))
    return [*fields, Field("Remove it", press=partial(_remove, rows))]


def _pick_group(rows: TableRows, now: str) -> None:
    screen = rows.screen
    draft = rows.draft
    join = partial(rows.set, "group")
    groups = dict.fromkeys(it.person.group for it in people.members(draft) if it.person.group)
    options: list[Option] = [(Item(group), partial(join, group)) for group in groups]
    options.append(
        (Item("A new group…"), lambda: ask(screen, "Group", "", lambda it: join(it.strip())))
    )
    if now:
        options += [
            (Item(f"Rename {now}…", note="For all who are in it."), partial(_rename, rows, now)),
            (Item("None"), partial(join, None)),
        ]
    choose(screen, "Group", options)


def _rename(rows: TableRows, group: str) -> None:
    ask(rows.screen, "Group", group, lambda it: people.rename_group(rows.draft, group, it.strip()))


def _arrival(rows: TableRows, member: Member) -> Field:
    """Left and right set the round of an arrival that is its own. Any other is its event's."""
    draft = rows.draft
    event = None if member.arrival is None else draft.validated(("events", member.arrival))
    simple = not event or (event.round and not event.ticks and people.arrives_alone(draft, member))

    def step(way: int) -> None:
        people.set_arrival(draft, member, (event.round if event else 0) + way)

    def open_event() -> None:
        if not event:
            step(1)
        open_entry(rows.screen, draft, ("events", _member(rows).arrival or 0))

    words = f"after {trigger(event)}" if event else "at the start"
    note = "Right makes it come later. " * bool(simple) + "Enter opens the event that brings it on."
    return Field("Arrives", words, step if simple else None, open_event, note)


def _remove(rows: TableRows) -> None:
    people.remove(rows.draft, _member(rows))
    rows.screen.dismiss()
