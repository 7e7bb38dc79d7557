"""The form for an area or a label."""

import re
from functools import partial
from typing import Any

from skirmish.content.drafts import places
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.places import Place
from skirmish.tui.kit.fields import cycle_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen

KINDS = {
    "areas": (
        "area",
        "For objectives and events. Players see it only while an objective is there.",
    ),
    "labels": (
        "label",
        "Both sides see its name on the map. Objectives and events can use it too.",
    ),
}
SQUARES_NOTE = "x,y for a square, or x,y to x,y for two corners."


def squares_text(corners: list[int]) -> str:
    return " to ".join(f"{x},{y}" for x, y in zip(corners[::2], corners[1::2], strict=True))


def typed_squares(text: str) -> list[int]:
    """The validator says what is wrong with too many or too few numbers."""
    return [int(number) for number in re.findall(r"-?[0-9]{1,9}", text)]


def open_place(screen: BaseScreen[Any], draft: MapDraft, place: Place) -> None:
    def rename(name: str) -> None:
        nonlocal place
        places.rename(draft, place, name)
        place = place._replace(name=name.strip())

    def refile(table: str) -> None:
        nonlocal place
        places.change_kind(draft, place, table)
        place = place._replace(table=table)

    def move(text: str) -> None:
        nonlocal place
        draft.put(place.keys, corners := typed_squares(text))
        place = place._replace(corners=corners)

    def remove(form: BaseScreen[Any]) -> None:
        draft.put(place.keys, None)
        form.dismiss()

    def fields(form: BaseScreen[Any]) -> list[Field]:
        words = {table: word for table, (word, _) in KINDS.items()}
        return [
            text_field(
                form, "Name", place.name, rename, "Objectives and events follow a new name."
            ),
            cycle_field("Kind", place.table, words, refile, KINDS[place.table][1]),
            text_field(form, "Squares", squares_text(place.corners), move, SQUARES_NOTE),
            Field("Remove it", press=partial(remove, form)),
        ]

    screen.app.push_screen(FormDialog("A place", fields))
