"""A loadout while it is edited. Whether something fits is always the validator's to say."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

from skirmish.content.drafts.draft import Draft, Version, put, tables
from skirmish.content.drafts.headings import comments_in_place
from skirmish.content.drafts.toml_text import inline
from skirmish.content.generate.squads import ERAS, STORES
from skirmish.content.loadouts import Loadout, Stock, make_loadout, stock_of
from skirmish.content.problems import BadFile
from skirmish.rules.armory import Era
from skirmish.rules.units import Sheet

Entry = dict[str, Any]
"""A unit's table, or a weapon's."""

_LONGEST_LINE = 88


class LoadoutDraft(Draft):
    """It is sound after every edit. Units and their weapons are numbered from 0."""

    SHELF = "loadouts"
    BLANK = '[[units]]\nname = "Abel"\n'

    def _check(self, version: Version) -> None:
        _loadout(version.source, self.place)

    @property
    def loadout(self) -> Loadout:
        return _loadout(self.version.source, self.place)

    @property
    def stock(self) -> Stock:
        return stock_of(self.data, [])

    @property
    def era(self) -> Era:
        """That of its newest weapon."""
        eras = [gear.weapon.era for sheet in self.loadout.sheets for gear in sheet.gear]
        return max(eras, key=ERAS.index, default="pulp")

    def spare_name(self) -> str:
        """One whose first two letters, which are what the map shows, no unit has yet."""
        sheets = self.loadout.sheets
        taken = {sheet.name[:2].casefold() for sheet in sheets}
        names = (name for stores in STORES.values() for name in stores.names["blue"].split())
        free = (name for name in names if name[:2].casefold() not in taken)
        return next(free, f"Unit {len(sheets) + 1}")

    def unit(self, number: int) -> Entry:
        return dict(self.data["units"][number])

    def weapons(self, number: int) -> list[Entry]:
        entries = self.unit(number).get("weapons", [])
        return [{"id": each} if isinstance(each, str) else each for each in entries]

    def trial(self, number: int, changes: Entry) -> Sheet | None:
        """The unit as it would be with some keys changed, or None if they don't fit it."""
        unit = _without_none(self.unit(number) | changes)
        try:
            return make_loadout(self.data | {"units": [unit]}).sheets[0]
        except BadFile:
            return None

    def trial_weapons(self, number: int, weapons: list[Entry]) -> Sheet | None:
        """As `trial`, with fewer in hand at the start if these can't all be held."""
        changes = {"weapons": [_without_none(each) for each in weapons]}
        fewer = range(self.loadout.sheets[number].ready, -1, -1)
        return next(filter(None, (self.trial(number, changes | {"ready": n}) for n in fewer)), None)

    def add_unit(self, entry: Entry, number: int) -> None:
        with self._units() as units:
            if isinstance(units, AoT):
                table = tomlkit.table()
                for key, value in entry.items():
                    table[key] = _weapon_list(value) if key == "weapons" else value
                units.insert(number, table)
            else:
                if "weapons" in entry:
                    entry = entry | {"weapons": _weapon_list(entry["weapons"], may_wrap=False)}
                units.insert(number, inline(entry))

    def remove_unit(self, number: int) -> None:
        with self._units() as units:
            del units[number]

    def change_unit(self, number: int, key: str, value: object) -> None:
        if self.unit(number).get(key) != value:
            with self._units() as units:
                put(units[number], key, value)

    def rearm(self, number: int, weapons: list[Entry]) -> None:
        """Give a unit these weapons. Entries that it has already stay as they were typed."""
        old, new = self.weapons(number), [_without_none(each) for each in weapons]
        sheet = self.trial_weapons(number, new)
        with self._units() as units:
            unit = units[number]
            if old:
                _amend(unit["weapons"], old, new)
            else:
                unit["weapons"] = _weapon_list(new, isinstance(units, AoT))
            if sheet and sheet.ready != self.loadout.sheets[number].ready:
                unit["ready"] = sheet.ready

    @contextmanager
    def _units(self) -> Iterator[Any]:
        with self._editing() as document, comments_in_place(units := document["units"]):
            yield units


@lru_cache(maxsize=8)
def _loadout(source: str, path: Path) -> Loadout:
    return make_loadout(tables(source), path)


def _without_none(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value is not None}


def _weapon(entry: Entry | str) -> Any:
    if isinstance(entry, str):
        return entry
    return entry["id"] if len(entry) == 1 else inline(entry)


def _weapon_list(entries: list[Entry], may_wrap: bool = True) -> Array:
    array = tomlkit.array()
    array.extend(map(_weapon, entries))
    return array.multiline(may_wrap and len(array.as_string()) > _LONGEST_LINE)


def _amend(typed: Any, old: list[Entry], new: list[Entry]) -> None:
    """Make a typed list of weapons say `new`, touching as few entries as will do."""
    old = list(old)
    while len(old) > len(new):
        gone = next((n for n, entry in enumerate(new) if entry != old[n]), len(new))
        del typed[gone], old[gone]
    for n, entry in enumerate(new):
        if n >= len(old):
            typed.append(entry if isinstance(typed, AoT) else _weapon(entry))
        elif isinstance(typed, AoT):
            for key in old[n] | entry:
                if old[n].get(key) != entry.get(key):
                    put(typed[n], key, entry.get(key))
        elif entry != old[n]:
            typed[n] = _weapon(entry)
    text = typed.as_string()
    if isinstance(typed, Array) and "\n" not in text and len(text) > _LONGEST_LINE:
        typed.multiline(True)
