"""A form's row for any key of a map's tables, and the pickers that the rows open."""

from functools import partial
from itertools import count
from typing import Any, NamedTuple

from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.content.drafts import people, places
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import name_objective
from skirmish.content.problems import Keys, printable
from skirmish.content.validation import key_of
from skirmish.rules.model.units import SIDES
from skirmish.tui.editor.key_words import KEYS
from skirmish.tui.editor.place_form import SQUARES_NOTE, squares_text, typed_squares
from skirmish.tui.editor.summaries import shown, summary
from skirmish.tui.kit.fields import YES_OR_NO, ask, choose, cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

NESTED = {
    "change_terrain.area": OPEN,
    "change_side.who": "red",
    "order.who": "attack",
}
"""The keys that bring a table into being, and the `to` that it starts with."""
_STRAYS = {"order.area": ("order.to", "attack"), "tell": ("say", None)}
"""The keys that have no meaning once another has a certain value."""


class TableRows(NamedTuple):
    screen: BaseScreen[Any]
    draft: MapDraft
    keys: Keys
    """Where the table is. A key within it may be dotted."""

    def value(self, key: str) -> Any:
        return self.draft.validated((*self.keys, *key.split(".")))

    def set(self, key: str, value: object, amend: bool = False) -> None:
        keys = (*self.keys, *key.split("."))
        if key in NESTED and not (value and self.value(key)):
            keys, value = keys[:-1], value and {keys[-1]: value, "to": NESTED[key]}
        self.draft.put(keys, value, amend)
        for stray, (head, when) in _STRAYS.items():
            if (key, value) == (head, when) and self.value(stray):
                self.set(stray, None, amend=True)

    def row(self, key: str, unset: str = "") -> Field:
        label, kind, note, usual, choices = KEYS[key]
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
                self.screen, label, now or 0, partial(self._count, key), note, words
            )
        if kind == "choice":
            return cycle_field(label, now, {it: it or unset for it in choices}, change, note)
        if kind == "terrain":
            return cycle_field(label, now, self._terrains(now), change, note)
        pick = {"who": self._pick_who, "area": self._pick_area, "objective": self._pick_objective}
        return Field(label, shown(now) or unset, None, partial(pick[kind], key, unset), note)

    def _count(self, key: str, number: object) -> None:
        """A step below the least takes the key out."""
        least = 1 if key in ("count", "wounds") else 0
        self.set(key, None if number == least - 1 else number)

    def _terrains(self, now: str) -> dict[str, str]:
        kinds = self.draft.field.board.kinds
        barred = (MARKED, BLUE_START, RED_START)
        names = {glyph: kind.name for glyph, kind in kinds.items() if glyph not in barred}
        return names | {now: names.get(now, printable(now))}

    def _pick_who(self, key: str, unset: str) -> None:
        cast = people.everyone(self.draft)
        known: list[tuple[str, str]] = [
            (side, "The whole side.") for side in SIDES if key != "arrive"
        ]
        known += [(it.person.group, "A group.") for it in cast if it.person.group]
        known += [(it.name, f"{it.side.title()}.") for it in cast]
        known += [(name, "Nobody has this name.") for name in self.value(key) or ()]
        first = {key_of(pair[0]): pair for pair in reversed(known)}
        listed = [pair for pair in dict.fromkeys(known) if first[key_of(pair[0])] == pair]

        def fields(_: BaseScreen[Any]) -> list[Field]:
            chosen = list(map(key_of, self.value(key) or ()))
            ticks = {False: " ", True: "x"}
            return [
                Field(
                    f"[{ticks[key_of(name) in chosen]}] {name}",
                    press=partial(self._toggle, key, name),
                    note=note,
                )
                for name, note in listed
            ] or [Field("Nobody is on the map yet.")]

        self.screen.app.push_screen(FormDialog(KEYS[key].label, fields))

    def _toggle(self, key: str, name: str) -> None:
        """A side stands alone, while people and groups add up."""
        now = self.value(key) or []
        names = [each for each in now if key_of(each) not in (key_of(name), *SIDES)]
        if key_of(name) not in map(key_of, now):
            names = [name] if name in SIDES else [*names, name]
        self.set(key, names[0] if len(names) == 1 else names or None)

    def _pick_area(self, key: str, unset: str) -> None:
        now = self.value(key)
        change = partial(self.set, key)
        options: list[Option] = [
            (Item(it.name, squares_text(it.corners)), partial(change, it.name))
            for it in places.places(self.draft)
        ]
        if key in NESTED:
            options.append((Item(KEYS["area"].unset), partial(change, MARKED)))
        typed = squares_text(now) if isinstance(now, list) else ""
        by_hand = partial(ask, self.screen, "Squares", typed, lambda it: change(typed_squares(it)))
        options.append((Item("Type its squares…", note=SQUARES_NOTE), by_hand))
        self._choose(key, options, unset)

    def _pick_objective(self, key: str, unset: str) -> None:
        objectives = self.draft.unfinished.table.objectives
        options: list[Option] = [
            (Item(summary(it), it.name or ""), partial(self._point_at, key, n))
            for n, it in enumerate(
                objectives[: int(self.keys[1])] if key == "after" else objectives
            )
        ]
        self._choose(key, options, unset)

    def _point_at(self, key: str, number: int) -> None:
        """An objective with no name is given one."""
        objectives = self.draft.unfinished.table.objectives
        entry = objectives[number]
        taken = [key_of(it.name or "") for it in objectives]
        spare = (name for n in count(1) if (name := f"{entry.goal} {n}") not in taken)
        name = entry.name or next(spare)
        if not entry.name:
            name_objective(self.draft, number, name)
        self.set(key, name, amend=not entry.name)

    def _choose(self, key: str, options: list[Option], unset: str) -> None:
        options.append((Item("None" if unset == "-" else unset), partial(self.set, key, None)))
        choose(self.screen, KEYS[key].label.strip().capitalize(), options)
