"""Form rows that edit the keys of one table in a map, and the lists that those rows open."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.content.drafts import people, places
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import name_objective
from skirmish.content.problems import Keys, printable
from skirmish.content.validation import key_of
from skirmish.rules.model.units import SIDES
from skirmish.tui.editor.mission_keys import KEY_ROWS, MARKED_SQUARES, NOT_SET
from skirmish.tui.editor.place_form import SQUARES_NOTE, squares_text, typed_squares
from skirmish.tui.editor.summaries import shown, summary
from skirmish.tui.kit.fields import YES_OR_NO, ask, choose, cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

INNER_TABLES = {
    "change_terrain.area": OPEN,
    "change_side.who": "red",
    "order.who": "attack",
}
"""Setting one of these keys makes an inner table, whose `to` starts with the value given here."""


class TableRows(NamedTuple):
    screen: BaseScreen[Any]
    draft: MapDraft
    keys: Keys
    """Where the table is. A key within it may be dotted."""
    help: Mapping[str, str]
    """The part of `key_help` for this kind of table."""

    def value(self, key: str) -> Any:
        return self.draft.validated((*self.keys, *key.split(".")))

    def set(self, key: str, value: object, amend: bool = False) -> None:
        keys = (*self.keys, *key.split("."))
        if key in INNER_TABLES and not value:
            self.draft.put(keys[:-1], None, amend)
        elif key in INNER_TABLES and not self.value(key):
            self.draft.put(keys[:-1], {keys[-1]: value, "to": INNER_TABLES[key]}, amend)
        else:
            self.draft.put(keys, value, amend)
        # Remove any key that has just lost its meaning.
        if key == "order.to" and value == "attack" and self.value("order.area"):
            self.set("order.area", None, amend=True)
        if key == "loot" and value and self.value("who"):
            self.set("who", None, amend=True)
        if key == "say" and value is None and self.value("tell"):
            self.set("tell", None, amend=True)

    def row(self, key: str, unset: str = "") -> Field:
        """`unset` is what to show while the key is left out, if that is not the usual thing."""
        label, kind, usual, choices = KEY_ROWS[key]
        note = self.help[key]
        now = self.value(key)
        change = partial(self.set, key)
        unset = unset or usual
        if kind == "text":
            return text_field(
                self.screen, label, now or "", lambda text: change(text.strip() or None), note
            )
        if kind == "flag":
            default = type(self.draft.validated(self.keys)).model_fields[key].default
            return cycle_field(
                label, now, YES_OR_NO, lambda on: change(None if on == default else on), note
            )
        if kind == "number":
            words = unset if now is None else ""
            return number_field(
                self.screen, label, now or 0, partial(self._set_number, key), note, words
            )
        if kind == "choice":
            return cycle_field(label, now, {it: it or unset for it in choices}, change, note)
        if kind == "terrain":
            return cycle_field(label, now, self._terrains(now), change, note)
        pick = {"area": self._pick_area, "objective": self._pick_objective}
        pick |= dict.fromkeys(("who", "loot"), self._pick_who)
        return Field(label, shown(now) or unset, None, partial(pick[kind], key, unset), note)

    def _set_number(self, key: str, number: object) -> None:
        """Stepping below the lowest number removes the key."""
        least = 1 if key in ("count", "wounds", "work") else 0
        self.set(key, None if number == least - 1 else number)

    def _terrains(self, now: str) -> dict[str, str]:
        kinds = self.draft.field.board.kinds
        not_terrain = (MARKED, BLUE_START, RED_START)
        names = {glyph: kind.name for glyph, kind in kinds.items() if glyph not in not_terrain}
        names.setdefault(now, printable(now))
        return names

    def _pick_who(self, key: str, unset: str) -> None:
        on_offer = self._names_on_offer(key)

        def fields(_: BaseScreen[Any]) -> list[Field]:
            chosen = [key_of(name) for name in self.value(key) or ()]
            rows = []
            for name, note in on_offer:
                box = "[x]" if key_of(name) in chosen else "[ ]"
                press = partial(self._toggle, key, name)
                rows.append(Field(f"{box} {name}", press=press, note=note))
            what = "No loot" if key == "loot" else "Nobody"
            return rows or [Field(f"{what} is on the map yet.")]

        self.screen.app.push_screen(FormDialog(KEY_ROWS[key].label, fields))

    def _names_on_offer(self, key: str) -> list[tuple[str, str]]:
        """Each side, group and person once, with a note that says what it is."""
        if key == "loot":
            names = [
                *(each.name for each in self.draft.validated(("loot",))),
                *(self.value(key) or ()),
            ]
            return [(name, "") for name in dict.fromkeys(names)]
        offers: dict[str, tuple[str, str]] = {}

        def offer(name: str, note: str) -> None:
            offers.setdefault(key_of(name), (name, note))

        if key != "arrive":
            for side in SIDES:
                offer(side, "This is the whole side.")
        everyone = people.everyone(self.draft)
        for member in everyone:
            if member.person.group:
                offer(member.person.group, "This is a group.")
        for member in everyone:
            what = "a bystander" if member.side == "neutral" else f"a {member.side} unit"
            offer(member.name, f"This is {what}.")
        for name in self.value(key) or ():
            offer(name, "Nobody has this name.")
        return list(offers.values())

    def _toggle(self, key: str, name: str) -> None:
        """Tick or untick a name. A side can't be ticked together with anything else."""
        now = self.value(key) or []
        names = [each for each in now if key_of(each) not in (key_of(name), *SIDES)]
        if key_of(name) not in map(key_of, now):
            names = [name] if name in SIDES else [*names, name]
        if len(names) == 1:
            self.set(key, names[0])
        else:
            self.set(key, names or None)

    def _pick_area(self, key: str, unset: str) -> None:
        now = self.value(key)
        change = partial(self.set, key)
        options: list[Option] = [
            (Item(it.name, squares_text(it.corners)), partial(change, it.name))
            for it in places.places(self.draft)
        ]
        if key in INNER_TABLES:
            options.append((Item(MARKED_SQUARES), partial(change, MARKED)))
        typed = squares_text(now) if isinstance(now, list) else ""
        by_hand = partial(ask, self.screen, "Squares", typed, lambda it: change(typed_squares(it)))
        options.append((Item("Type the coordinates…", note=SQUARES_NOTE), by_hand))
        self._choose(key, options, unset)

    def _pick_objective(self, key: str, unset: str) -> None:
        objectives = self.draft.unfinished.table.objectives
        if key == "after":  # An objective can wait only for an earlier one.
            objectives = objectives[: int(self.keys[1])]
        options: list[Option] = [
            (Item(summary(it), it.name or ""), partial(self._point_at, key, n))
            for n, it in enumerate(objectives)
        ]
        self._choose(key, options, unset)

    def _point_at(self, key: str, number: int) -> None:
        """Set a key to an objective's name. An objective with no name is given one first."""
        objectives = self.draft.unfinished.table.objectives
        objective = objectives[number]
        if objective.name:
            self.set(key, objective.name)
            return
        taken = [key_of(each.name or "") for each in objectives]
        suffix = 1
        while f"{objective.goal} {suffix}" in taken:
            suffix += 1
        name = f"{objective.goal} {suffix}"
        name_objective(self.draft, number, name)
        self.set(key, name, amend=True)

    def _choose(self, key: str, options: list[Option], unset: str) -> None:
        options.append((Item("None" if unset == NOT_SET else unset), partial(self.set, key, None)))
        choose(self.screen, KEY_ROWS[key].label.strip().capitalize(), options)
