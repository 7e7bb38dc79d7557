"""The form for an area or a label."""

import re
from functools import partial
from typing import Any

from skirmish.content import key_help
from skirmish.content.drafts import places
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.places import Place
from skirmish.tui.kit.fields import cycle_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen

KIND_NAMES = {"areas": "area", "labels": "label"}
SQUARES_NOTE = "Type one square, such as 3,5, or two corners, such as 3,5 to 8,9."


def squares_text(corners: list[int]) -> str:
    return " to ".join(f"{x},{y}" for x, y in places.corner_squares(corners))


def typed_squares(text: str) -> list[int]:
    """The validator says what is wrong with too many or too few numbers."""
    return [int(number) for number in re.findall(r"-?[0-9]{1,9}", text)]


def open_place(screen: BaseScreen[Any], draft: MapDraft, place: Place) -> None:
    def rename(name: str) -> None:
        nonlocal place
        places.rename(draft, place, name)
        place = place._replace(name=name.strip())

    def change_kind(table: str) -> None:
        nonlocal place
        places.change_kind(draft, place, table)
        place = place._replace(table=table)

    def move(text: str) -> None:
        nonlocal place
        corners = typed_squares(text)
        draft.put(place.keys, corners)
        place = place._replace(corners=corners)

    def remove(form: BaseScreen[Any]) -> None:
        draft.put(place.keys, None)
        form.dismiss()

    def fields(form: BaseScreen[Any]) -> list[Field]:
        renaming = "If you rename it, objectives and events use the new name."
        return [
            text_field(form, "Name", place.name, rename, renaming),
            cycle_field("Kind", place.table, KIND_NAMES, change_kind, key_help.MAP[place.table]),
            text_field(form, "Squares", squares_text(place.corners), move, SQUARES_NOTE),
            Field("Remove it", press=partial(remove, form)),
        ]

    screen.app.push_screen(FormDialog("Area or label", fields))
