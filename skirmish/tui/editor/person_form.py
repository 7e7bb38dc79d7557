"""The form for one of a map's people: the squad builder's rows, and those only a map has."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.content import key_help
from skirmish.content.drafts import people
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import refusal
from skirmish.content.drafts.people import Member
from skirmish.content.drafts.places import corner_squares
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.problems import Keys
from skirmish.tui.builder.unit_form import UnitForm
from skirmish.tui.editor.entry_form import open_entry
from skirmish.tui.editor.map_status import fault_in
from skirmish.tui.editor.place_form import typed_squares
from skirmish.tui.editor.summaries import trigger
from skirmish.tui.editor.table_rows import TableRows
from skirmish.tui.kit.fields import ask, choose, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

LayRound = Callable[[Keys], None] | None


def open_person(
    screen: BaseScreen[Any], draft: MapDraft, keys: Keys, lay_round: LayRound = None
) -> None:
    """`lay_round` is given if the map is just behind the form, to be pointed at."""
    title = "A bystander" if keys[0] == "bystanders" else f"A {keys[0]} unit"
    screen.app.push_screen(
        FormDialog(
            title,
            lambda form: _fields(TableRows(form, draft, keys, key_help.PERSON), lay_round),
            partial(fault_in, draft, keys),
        )
    )


def _member(rows: TableRows) -> Member:
    return next(each for each in people.members(rows.draft) if each.keys == rows.keys)


def _fields(rows: TableRows, lay_round: LayRound) -> list[Field]:
    screen = rows.screen
    draft = rows.draft
    member = _member(rows)
    part = member.person.part
    unit = UnitForm(
        screen, SquadEdits(draft, rows.keys[:-1]), member.number, draft.unfinished.rules
    )
    note = f"{rows.help['name']} Renaming it also updates the mission."
    fields = [
        text_field(
            screen, "Name", member.name, lambda it: people.rename(draft, member, it.strip()), note
        ),
        Field(
            "Group",
            member.person.group or "-",
            press=partial(_pick_group, rows, member.person.group),
            note=rows.help["group"],
        ),
        _arrival(rows, member),
        *_guard_rows(rows, member, lay_round),
        *unit.fields()[1:],  # Its Name row would not update the mission.
        *map(rows.row, ("wounds", "down", "rounds")),
        Field("Unaware", "yes, as a guard") if part.facing or part.patrol else rows.row("unaware"),
    ]
    if member.at and member.side != "neutral" and not part.patrol:
        unplace = partial(rows.set, "at", None)
        note = "It will begin on one of its side's start squares, instead of this square."
        fields.append(Field("Use a start square", press=unplace, note=note))
    return [*fields, Field("Remove it", press=partial(_remove, rows))]


def _guard_rows(rows: TableRows, member: Member, lay_round: LayRound) -> list[Field]:
    part = member.person.part
    if member.side == "neutral" and not (part.facing or part.patrol):
        return []

    def type_corners(text: str) -> None:
        numbers = typed_squares(text)
        if len(numbers) % 2:
            raise refusal(rows.draft, "should be squares, such as 3,5 8,5 8,9.", "patrol")
        people.set_patrol(rows.draft, member, corner_squares(numbers))

    faces = rows.row("facing")
    if part.patrol and not part.facing:
        faces = Field("Faces", "the way it walks", note="Clear its patrol to give it a post.")
    corners = " ".join(f"{x},{y}" for x, y in part.patrol)
    note = "Type the corners of its round, such as 3,5 8,5 8,9. Leave it empty for no round."
    fields = [faces, text_field(rows.screen, "Patrol", corners, type_corners, note)]
    if lay_round and member.at:

        def point() -> None:
            lay_round(member.keys)
            rows.screen.dismiss()

        note = "Point at each corner in turn. The round leads back to where the guard starts."
        fields.append(Field("Lay out its patrol on the map…", press=point, note=note))
    return fields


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
            (
                Item(f"Rename {now}…", note="This renames the group for everyone in it."),
                partial(_rename, rows, now),
            ),
            (Item("None"), partial(join, None)),
        ]
    choose(screen, "Group", options)


def _rename(rows: TableRows, group: str) -> None:
    ask(rows.screen, "Group", group, lambda it: people.rename_group(rows.draft, group, it.strip()))


def _arrival(rows: TableRows, member: Member) -> Field:
    """Left and right change the round, unless the arrival is shared or has another trigger."""
    draft = rows.draft
    event = None if member.arrival is None else draft.validated(("events", member.arrival))

    def step(way: int) -> None:
        round_now = event.round if event else 0
        people.set_arrival(draft, member, round_now + way)

    def open_event() -> None:
        if not event:
            step(1)
        open_entry(rows.screen, draft, ("events", _member(rows).arrival or 0))

    words = trigger(event) if event else "at the start"
    note = "Enter opens the event that brings it in."
    if event is None or (event.round and not event.ticks and people.arrives_alone(draft, member)):
        return Field("Arrives", words, step, open_event, f"Press right to arrive later. {note}")
    return Field("Arrives", words, None, open_event, note)


def _remove(rows: TableRows) -> None:
    people.remove(rows.draft, _member(rows))
    rows.screen.dismiss()
