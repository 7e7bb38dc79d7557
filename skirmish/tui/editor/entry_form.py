"""The lists of objectives and of events, and the form for one, whose rows follow its kind."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import name_objective
from skirmish.content.missions import EFFECTS, TERMS
from skirmish.content.problems import Keys
from skirmish.rules.model.mission import Goal, Trigger
from skirmish.tui.editor.key_words import KEYS, KINDS, UNSET
from skirmish.tui.editor.map_status import fault_in
from skirmish.tui.editor.summaries import summary
from skirmish.tui.editor.table_rows import NESTED, TableRows
from skirmish.tui.kit.fields import choose, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

_KIND_KEYS = {"objectives": "goal", "events": "when"}
_CHOICES = {"goal": get_args(Goal), "when": get_args(Trigger)}
_TERMS = [key for key in KEYS if any(key in takes for takes in TERMS.values())]
_EFFECTS = [key for key in KEYS if key.split(".")[0] in (*EFFECTS, "tell")]


def entries(draft: MapDraft, table: str, screen: BaseScreen[Any]) -> list[Field]:
    """The rows of a list. `table` is "objectives" or "events"."""
    key = _KIND_KEYS[table]

    def add(kind: str) -> None:
        side = {"side": "blue"} if table == "objectives" else {}
        time = {"round": 1} if "round" in TERMS[kind] else {}
        open_entry(screen, draft, draft.append(table, {**side, key: kind, **time}))

    rows = [
        Field(f"{n + 1} {summary(it)}", press=partial(open_entry, screen, draft, (table, n)))
        for n, it in enumerate(draft.validated((table,)))
    ]
    return [*rows, Field("Add one…", press=partial(_pick_kind, screen, key, add))]


def open_entry(screen: BaseScreen[Any], draft: MapDraft, keys: Keys) -> None:
    title = f"{str(keys[0])[:-1].title()} {int(keys[1]) + 1}"
    screen.app.push_screen(
        FormDialog(
            title,
            lambda form: _fields(TableRows(form, draft, keys)),
            partial(fault_in, draft, keys),
        )
    )


def _pick_kind(
    screen: BaseScreen[Any], key: str, then: Callable[[str], object], now: str = ""
) -> None:
    kinds = _CHOICES[key]
    options: list[Option] = [(Item(it, note=KINDS[it]), partial(then, it)) for it in kinds]
    choose(screen, key.title(), options, kinds.index(now) if now else 0)


def _fields(rows: TableRows) -> list[Field]:
    key = _KIND_KEYS[str(rows.keys[0])]
    kind = rows.value(key)
    pick = partial(_pick_kind, rows.screen, key, partial(_change_kind, rows, key), kind)
    head = [Field(key.title(), kind, None, pick, KINDS[kind])]
    head += [rows.row(term, UNSET.get(term, {}).get(kind, "")) for term in TERMS[kind]]
    if key == "goal":
        fields = [rows.row("side"), *head, *_objective_rows(rows)]
    else:
        fields = [*head, *(rows.row(it) for it in _EFFECTS if _applies(rows, it))]
    if rows.keys[1]:
        fields.append(Field("Move it up the list", press=partial(_move_up, rows)))
    return [*fields, Field("Remove it", press=partial(_remove, rows))]


def _objective_rows(rows: TableRows) -> list[Field]:
    def rename(name: str) -> None:
        name_objective(rows.draft, int(rows.keys[1]), name.strip())

    note = "What events call it. They follow a new name."
    name = text_field(rows.screen, "Name", rows.value("name") or "", rename, note)
    return [*map(rows.row, ("text", "optional", "secret", "after")), name]


def _applies(rows: TableRows, key: str) -> bool:
    """The details of an effect have rows only once it has a subject."""
    if rows.value(key) or key in NESTED:
        return True
    if key == "order.area":
        return bool(rows.value("order.to") == "guard")
    return bool(rows.value("say")) if key == "tell" else "." not in key


def _change_kind(rows: TableRows, key: str, kind: str) -> None:
    """The terms that the new kind does not take are dropped."""
    source = toml_edits.put(rows.draft.source, (*rows.keys, key), kind)
    for term in _TERMS:
        if term not in TERMS[kind]:
            source = toml_edits.put(source, (*rows.keys, term), None)
    rows.draft.rewrite(source)


def _move_up(rows: TableRows) -> None:
    rows.draft.rewrite(toml_edits.swap(rows.draft.source, rows.keys[:1], int(rows.keys[1]) - 1))
    rows.screen.dismiss()


def _remove(rows: TableRows) -> None:
    rows.draft.put(rows.keys, None)
    rows.screen.dismiss()
