"""The form for a map's alarm and its bell."""

from functools import partial
from typing import Any

from skirmish.content import key_help
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.places import BELL
from skirmish.tui.editor.map_status import fault_in
from skirmish.tui.editor.place_form import squares_text, typed_squares
from skirmish.tui.kit.fields import cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen

_OWNERS = {None: "no alarm", "red": "red", "blue": "blue"}


def alarm_row(screen: BaseScreen[Any], draft: MapDraft) -> Field:
    def open_form() -> None:
        fault = partial(fault_in, draft, ("alarm",))
        screen.app.push_screen(FormDialog("The alarm", partial(_fields, draft), fault))

    alarm = draft.unfinished.table.alarm
    words = f"{alarm.side}'s, full at {alarm.full}" if alarm else "none"
    return Field("Alarm", words, None, open_form, key_help.MAP["alarm"])


def _fields(draft: MapDraft, form: BaseScreen[Any]) -> list[Field]:
    def set_side(side: str | None) -> None:
        draft.put(("alarm", "side") if side else ("alarm",), side)

    def move_bell(text: str) -> None:
        draft.put(BELL, typed_squares(text) if text.strip() else None)

    alarm = draft.unfinished.table.alarm
    notes = key_help.ALARM
    side = cycle_field("Side", alarm.side if alarm else None, _OWNERS, set_side, notes["side"])
    if alarm is None:
        return [side]
    set_full = partial(draft.put, ("alarm", "full"))
    bell_note = f"{notes['bell']} The area tool can also place it."
    return [
        side,
        number_field(form, "Full at", alarm.full, set_full, notes["full"]),
        text_field(form, "Bell", squares_text(alarm.bell or []), move_bell, bell_note),
    ]
