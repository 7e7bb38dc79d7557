"""The list of a map's loot, and the form for one piece of it."""

from functools import partial
from itertools import count
from typing import Any

from skirmish.content import key_help
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import refusal, renamed, uses_of
from skirmish.content.problems import Keys
from skirmish.content.validation import key_of
from skirmish.tui.editor.place_form import squares_text, typed_squares
from skirmish.tui.kit.fields import text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen


def loot_rows(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    def add() -> None:
        name = next(f"box {n}" for n in count(1) if not _is_taken(draft, f"box {n}"))
        middle = [len(draft.rows[0]) // 2, len(draft.rows) // 2]
        _open_loot(screen, draft, draft.append("loot", {"name": name, "at": middle}))

    rows = [
        Field(it.name, squares_text(it.at), press=partial(_open_loot, screen, draft, ("loot", n)))
        for n, it in enumerate(draft.validated(("loot",)))
    ]
    return [*rows, Field("Add some…", press=add)]


def _is_taken(draft: MapDraft, name: str) -> bool:
    return any(key_of(each.name) == key_of(name) for each in draft.validated(("loot",)))


def _open_loot(screen: BaseScreen[Any], draft: MapDraft, keys: Keys) -> None:
    def rename(name: str) -> None:
        old = draft.validated(keys).name
        if key_of(name) != key_of(old) and _is_taken(draft, name):
            raise refusal(draft, "is used by other loot.")
        source = toml_edits.put(draft.source, (*keys, "name"), name.strip())
        draft.rewrite(renamed(source, "loot", old, name.strip()))

    def move(text: str) -> None:
        draft.put((*keys, "at"), typed_squares(text))

    def remove(form: BaseScreen[Any]) -> None:
        if uses_of(draft.source, "loot", draft.validated(keys).name):
            raise refusal(draft, "is needed, since an objective asks for it.", "loot")
        draft.put(keys, None)
        form.dismiss()

    def fields(form: BaseScreen[Any]) -> list[Field]:
        loot = draft.validated(keys)
        return [
            text_field(form, "Name", loot.name, rename, key_help.LOOT["name"]),
            text_field(form, "Square", squares_text(loot.at), move, key_help.LOOT["at"]),
            Field("Remove it", press=partial(remove, form)),
        ]

    screen.app.push_screen(FormDialog("Loot", fields))
