"""Editing a list of units, in a loadout or a map. The validator decides what a unit may carry."""

from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

from skirmish.content import armory
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.draft import LONGEST_STEM, Draft, numbered, tables
from skirmish.content.generate.squads import ERAS, SUPPLIES
from skirmish.content.loadouts import (
    CountedEntry,
    Loadout,
    Stock,
    filled_in,
    make_loadout,
    stock_of,
)
from skirmish.content.own_equipment import free_id
from skirmish.content.problems import BadFile, Keys, Problem
from skirmish.content.scenario_tables import PersonEntry
from skirmish.content.validation import Entry, composed, key_of
from skirmish.rules.model.equipment import Era, Weapon
from skirmish.rules.model.kinds import KindId
from skirmish.rules.model.units import Sheet, Side

_MAP_ONLY_KEYS = PersonEntry.model_fields.keys() - CountedEntry.model_fields.keys()
"""The keys that a unit may have in a map but not in a loadout, such as `at`."""


class SquadEdits:
    """A unit's `number` and a weapon's `slot` count from 0.

    An "own" weapon is one that the file defines for itself, starting from one in the armory,
    which is its "model". A parameter called `own` is such a weapon's id.
    """

    def __init__(self, file: Draft, keys: Keys) -> None:
        """`keys` lead to the list of units. The squad's own weapons are beside it."""
        self.file = file
        self.keys = keys
        self._own_weapons_keys: Keys = (*keys[:-1], "weapons")
        self.may_own_weapons = keys[-1] == "units"
        """Bystanders have no table to define a weapon in."""
        self.may_be_creatures = True

    @property
    def _tables(self) -> Entry:
        return _as_loadout(self.file.version.source, self.keys)

    @property
    def loadout(self) -> Loadout:
        return loadout_in(self.file.version.source, self.keys, self.file.place)

    @property
    def stock(self) -> Stock:
        return _stock(self.file.version.source, self.keys)

    @property
    def era(self) -> Era:
        """The era of the squad's most modern weapon."""
        eras = [gear.weapon.era for sheet in self.loadout.sheets for gear in sheet.gear]
        return max(eras, key=ERAS.index, default="pulp")

    def spare_name(self) -> str:
        return spare_name([sheet.name for sheet, _ in self.loadout.entries])

    def unit(self, number: int) -> Entry:
        return dict(self._tables["units"][number])

    def weapons(self, number: int) -> list[Entry]:
        return list(_weapons(self.file.version.source, self.keys, number))

    def trial(self, number: int, changes: Entry) -> Sheet | None:
        """The unit as it would be with some keys changed, or None if they don't fit it."""
        unit = _without_none(self.unit(number) | changes)
        try:
            return make_loadout(self._tables | {"units": [unit]}).entries[0].sheet
        except BadFile:
            return None

    def trial_weapons(self, number: int, weapons: list[Entry]) -> Sheet | None:
        """Like `trial` for new weapons. Fewer start in hand if the unit can't hold them."""
        changes: Entry = {"weapons": [_without_none(each) for each in weapons], "attacks": None}
        for ready in range(self.loadout.entries[number].sheet.ready, -1, -1):
            if sheet := self.trial(number, changes | {"ready": ready}):
                return sheet
        return None

    def add_unit(self, entry: Entry, number: int) -> None:
        self.file.rewrite(with_unit(self.file.source, self.keys, number, entry))

    def remove_unit(self, number: int) -> None:
        self.file.rewrite(toml_edits.remove(self.file.source, (*self.keys, number)))

    def swap_units(self, number: int) -> None:
        """Swap a unit with the next one."""
        self.file.rewrite(toml_edits.swap(self.file.source, self.keys, number))

    def change_unit(self, number: int, key: str, value: object) -> None:
        self.file.rewrite(toml_edits.put(self.file.source, (*self.keys, number, key), value))

    def kind_changes(self, number: int, kind: KindId | None) -> Entry:
        """The keys to set for a new kind. A unit with no weapons takes the kind's."""
        if kind and not self.weapons(number):
            return {"kind": kind, "weapons": None}
        return {"kind": kind}

    def change_kind(self, number: int, kind: KindId | None) -> None:
        source = self.file.source
        for key, value in self.kind_changes(number, kind).items():
            source = toml_edits.put(source, (*self.keys, number, key), value)
        self.file.rewrite(source)

    def rearm(self, number: int, weapons: list[Entry], amend: bool = False) -> None:
        """Give a unit these weapons. Entries that it has already stay as they were typed."""
        source = self.file.source
        keys = (*self.keys, number, "weapons")
        old = self.weapons(number)
        typed = self.unit(number).get("weapons")
        origins = toml_edits.origins(old, weapons)
        new = list(map(_without_none, weapons))
        short = new if toml_edits.has_headers(source, keys) else list(map(_short, new))
        if "attacks" in self.unit(number):  # The list now holds them, as one of its weapons.
            source = toml_edits.put(source, (*self.keys, number, "attacks"), None)
            source = toml_edits.put(source, keys, None)
            source = toml_edits.put(source, keys, list(map(_short, new)) or None)
        elif typed is None:
            source = toml_edits.put(source, keys, short or None)
        else:
            entries = []
            for slot, old_slot in enumerate(origins):
                unchanged = old_slot is not None and old[old_slot] == new[slot]
                entries.append(typed[old_slot] if unchanged else short[slot])
            source = toml_edits.put_list(source, keys, entries, origins)
        if not new and "kind" in self.unit(number):  # With no list, it would have its kind's.
            source = toml_edits.put(source, keys, [])
        sheet = self.trial_weapons(number, new)
        if sheet and sheet.ready != self.loadout.entries[number].sheet.ready:
            source = toml_edits.put(source, (*self.keys, number, "ready"), sheet.ready)
        self.file.rewrite(toml_edits.wrapped(source, keys), amend)

    def spare_weapon_name(self, start: str) -> str:
        """A name that is not in use, for a weapon that is made from another."""
        stem = f"Custom {self._weapon(start).name.removeprefix('Custom ')}"[:LONGEST_STEM]
        return numbered(stem, " ", lambda name: bool(armory.look_up(name, self.stock.weapons)))

    def make_weapon(self, number: int, slot: int, start: Entry, name: str) -> None:
        """Define a copy of a weapon, and put it in a unit's slot with `start`'s accessories."""
        model = self._weapon(start["id"]).id
        new = free_id(name, self.stock.weapons)
        self._check_name(new, name)
        # `like` can name only the armory's weapons, so the copy of an own one repeats its table.
        table = self._own_table(model) if model in self.stock.models else {"like": model}
        source = self.file.source
        columns = {"like": table["like"], "name": name.strip()}  # These two are written first.
        columns |= {column: value for column, value in table.items() if column not in columns}
        if attacks := start.get("attacks"):  # On the unit, they would override the copy's own.
            columns |= {"attacks": attacks, "damage": None}
        for column, value in _without_none(columns).items():
            source = toml_edits.put(source, (*self._own_weapons_keys, new, column), value)
        self.file.rewrite(source)
        weapons = self.weapons(number)
        weapons[slot : slot + 1] = [start | {"id": new, "attacks": None}]
        self.rearm(number, weapons, amend=True)

    def check_weapon(self, own: str, column: str, value: object) -> None:
        """Raises BadFile if this value doesn't suit an own weapon, or a unit that carries it."""
        changed = {self._own_key(own): self._own_table(own) | {column: value}}
        make_loadout(self._tables | {"weapons": self._tables["weapons"] | changed}, self.file.place)

    def change_weapon(self, own: str, column: str, value: object) -> None:
        """Set one column of an own weapon. None restores the value that its model has."""
        source = self.file.source
        if column == "name":
            self._check_name(own, str(value))
            source = self._carried_by_id(own)
        self.file.rewrite(
            toml_edits.put(source, (*self._own_weapons_keys, self._own_key(own), column), value)
        )

    def delete_weapon(self, own: str) -> None:
        """Remove an own weapon from the units and from the file, as one change."""
        before = self.file.version
        for number, (sheet, _) in enumerate(self.loadout.entries):
            carried = zip(self.weapons(number), sheet.gear, strict=True)
            kept = [entry for entry, gear in carried if gear.weapon.id != own]
            if len(kept) < len(sheet.gear):
                self.rearm(number, kept, amend=self.file.version != before)
        source = toml_edits.remove_table(
            self.file.source, (*self._own_weapons_keys, self._own_key(own))
        )
        self.file.rewrite(source, amend=self.file.version != before)

    def _weapon(self, name: str) -> Weapon:
        weapon = armory.look_up(name, self.stock.weapons)
        assert weapon
        return weapon

    def _own_key(self, own: str) -> str:
        """An own weapon's id as the file spells it."""
        return next(str(key) for key in self._tables["weapons"] if composed(key) == own)

    def _own_table(self, own: str) -> Entry:
        return dict(self._tables["weapons"][self._own_key(own)])

    def _check_name(self, own: str, name: str) -> None:
        """A unit may ask for a weapon by name, so a second with that name could take its place."""
        others = {key: weapon for key, weapon in self.stock.weapons.items() if key != own}
        if other := armory.look_up(name, others):
            cause = f"is in use for the {other.name}. Choose another."
            raise BadFile(self.file.place, Problem("name", cause, ("weapons", own, "name")))

    def _carried_by_id(self, own: str) -> str:
        """The text with a weapon's id wherever a unit asks for it by its shown name."""
        source = self.file.source
        for number, (sheet, _) in enumerate(self.loadout.entries):
            for slot, typed in enumerate(self.unit(number).get("weapons", [])):
                keys = (*self.keys, number, "weapons", slot)
                name = typed
                if isinstance(typed, dict):
                    keys = (*keys, "id")
                    name = typed["id"]
                if sheet.gear[slot].weapon.id == own and key_of(name) != key_of(own):
                    source = toml_edits.put(source, keys, own)
        return source


def spare_name(in_use: Collection[str], side: Side = "blue") -> str:
    """A name for a new unit. Its first two letters, which the map shows, are not in use."""
    taken = {name[:2].casefold() for name in in_use}
    for supplies in SUPPLIES.values():
        for name in supplies.names[side].split():
            if name[:2].casefold() not in taken:
                return name
    return f"Unit {len(in_use) + 1}"


def with_unit(source: str, keys: Keys, number: int, entry: Entry) -> str:
    """The text with a unit added to the list at `keys`."""
    if "weapons" in entry:
        entry = entry | {"weapons": list(map(_short, entry["weapons"]))}
    source = toml_edits.insert(source, keys, number, entry)
    return toml_edits.wrapped(source, (*keys, number, "weapons"))


@lru_cache(maxsize=8)
def _as_loadout(source: str, keys: Keys) -> Entry:
    """The tables of a loadout, or those of a map's people as a loadout would have them."""
    if keys == ("units",):
        return tables(source)
    holder = toml_edits.found_in(tables(source), keys[:-1])
    loadout = {key: holder[key] for key in ("weapons", "armor") if key in holder}
    loadout["units"] = []
    for person in holder[keys[-1]]:
        loadout["units"].append({key: person[key] for key in person if key not in _MAP_ONLY_KEYS})
    return loadout


@lru_cache(maxsize=8)
def _weapons(source: str, keys: Keys, number: int) -> list[Entry]:
    """Cached, so that `rearm` can tell two equal weapon entries apart by identity."""
    unit = _as_loadout(source, keys)["units"][number]
    entries = filled_in(unit).get("weapons", [])
    return [{"id": each} if isinstance(each, str) else each for each in entries]


@lru_cache(maxsize=8)
def loadout_in(source: str, keys: Keys, path: Path) -> Loadout:
    return make_loadout(_as_loadout(source, keys), path)


@lru_cache(maxsize=8)
def _stock(source: str, keys: Keys) -> Stock:
    return stock_of(_as_loadout(source, keys), [])


def _without_none(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value is not None}


def _short(weapon: Entry | str) -> Any:
    """A weapon that has nothing but an id is written as that id alone."""
    return weapon["id"] if isinstance(weapon, dict) and len(weapon) == 1 else weapon
