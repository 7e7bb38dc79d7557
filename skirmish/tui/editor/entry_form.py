"""The lists of objectives and of events, and the form for one entry of either list.

An entry's kind is its goal if it is an objective, or its trigger if it is an event. The kind
decides which rows the form has.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from skirmish.content import key_help
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import entry_name, name_objective
from skirmish.content.missions import EFFECTS, TERMS
from skirmish.content.problems import Keys
from skirmish.rules.model.mission import Goal, Trigger
from skirmish.tui.editor.map_status import fault_in
from skirmish.tui.editor.mission_keys import KEY_ROWS, KIND_HELP, when_unset
from skirmish.tui.editor.summaries import summary
from skirmish.tui.editor.table_rows import INNER_TABLES, TableRows
from skirmish.tui.kit.fields import choose, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

_KIND_KEYS = {"objectives": "goal", "events": "when"}
_CHOICES = {"goal": get_args(Goal), "when": get_args(Trigger)}
_HELP = {"objectives": key_help.OBJECTIVE, "events": key_help.EVENT}
_TERMS = [key for key in KEY_ROWS if any(key in takes for takes in TERMS.values())]
"""Every key that some goal or trigger takes."""
_EFFECTS = [key for key in KEY_ROWS if key.split(".")[0] in (*EFFECTS, "tell")]


def entries(draft: MapDraft, table: str, screen: BaseScreen[Any]) -> list[Field]:
    """The rows of a list. `table` is "objectives" or "events"."""
    key = _KIND_KEYS[table]

    def add(kind: str) -> None:
        entry: dict[str, Any] = {"side": "blue"} if table == "objectives" else {}
        entry[key] = kind
        if "round" in TERMS[kind]:
            entry["round"] = 1
        open_entry(screen, draft, draft.append(table, entry))

    rows = [
        Field(f"{n + 1} {summary(it)}", press=partial(open_entry, screen, draft, (table, n)))
        for n, it in enumerate(draft.validated((table,)))
    ]
    return [*rows, Field("Add one…", press=partial(_pick_kind, screen, key, add))]


def open_entry(screen: BaseScreen[Any], draft: MapDraft, keys: Keys) -> None:
    title = entry_name(keys).capitalize()
    screen.app.push_screen(
        FormDialog(
            title,
            lambda form: _fields(TableRows(form, draft, keys, _HELP[str(keys[0])])),
            partial(fault_in, draft, keys),
        )
    )


def _pick_kind(
    screen: BaseScreen[Any], key: str, then: Callable[[str], object], now: str = ""
) -> None:
    kinds = _CHOICES[key]
    options: list[Option] = [(Item(it, note=KIND_HELP[it]), partial(then, it)) for it in kinds]
    choose(screen, key.title(), options, kinds.index(now) if now else 0)


def _fields(rows: TableRows) -> list[Field]:
    key = _KIND_KEYS[str(rows.keys[0])]
    kind = rows.value(key)
    pick = partial(_pick_kind, rows.screen, key, partial(_change_kind, rows, key), kind)
    head = [Field(key.title(), kind, None, pick, KIND_HELP[kind])]
    head += [rows.row(term, when_unset(term, kind)) for term in TERMS[kind]]
    if key == "goal":
        fields = [rows.row("side"), *head, *_objective_rows(rows)]
    else:
        fields = [*head, *(rows.row(it) for it in _EFFECTS if _applies(rows, it))]
    if int(rows.keys[1]) > 0:
        fields.append(Field("Move it up the list", press=partial(_move_up, rows)))
    return [*fields, Field("Remove it", press=partial(_remove, rows))]


def _objective_rows(rows: TableRows) -> list[Field]:
    def rename(name: str) -> None:
        name_objective(rows.draft, int(rows.keys[1]), name.strip())

    note = rows.help["name"]
    name = text_field(rows.screen, "Name", rows.value("name") or "", rename, note)
    return [*map(rows.row, ("text", "optional", "secret", "after")), name]


def _applies(rows: TableRows, key: str) -> bool:
    """Whether an effect's key has a row. Its details are hidden until the effect is in use."""
    if rows.value(key) or key in INNER_TABLES:
        return True
    if key == "order.area":
        return bool(rows.value("order.to") == "guard")
    if key == "tell":
        return bool(rows.value("say"))
    return "." not in key


def _change_kind(rows: TableRows, key: str, kind: str) -> None:
    """Keys that the new kind does not take are removed."""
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
