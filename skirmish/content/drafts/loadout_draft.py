"""A loadout while it is edited. The loadout validator decides what a unit may carry."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.draft import Draft, Version, tables
from skirmish.content.generate.squads import ERAS, SUPPLIES
from skirmish.content.loadouts import Loadout, Stock, make_loadout, stock_of
from skirmish.content.problems import BadFile
from skirmish.rules.model.equipment import Era
from skirmish.rules.model.units import Sheet

Entry = dict[str, Any]
"""A unit's table, or a weapon's."""


class LoadoutDraft(Draft):
    """The loadout is valid after every edit. Units and their weapons are numbered from 0."""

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
        """The era of the squad's most modern weapon."""
        eras = [gear.weapon.era for sheet in self.loadout.sheets for gear in sheet.gear]
        return max(eras, key=ERAS.index, default="pulp")

    def spare_name(self) -> str:
        """A name for a new unit. Its first two letters, which the map shows, are not in use."""
        sheets = self.loadout.sheets
        taken = {sheet.name[:2].casefold() for sheet in sheets}
        names = (name for supplies in SUPPLIES.values() for name in supplies.names["blue"].split())
        free = (name for name in names if name[:2].casefold() not in taken)
        return next(free, f"Unit {len(sheets) + 1}")

    def unit(self, number: int) -> Entry:
        return dict(self.data["units"][number])

    def weapons(self, number: int) -> list[Entry]:
        return list(_weapons(self.version.source, number))

    def trial(self, number: int, changes: Entry) -> Sheet | None:
        """The unit as it would be with some keys changed, or None if they don't fit it."""
        unit = _without_none(self.unit(number) | changes)
        try:
            return make_loadout(self.data | {"units": [unit]}).sheets[0]
        except BadFile:
            return None

    def trial_weapons(self, number: int, weapons: list[Entry]) -> Sheet | None:
        """Like `trial` for new weapons. Fewer start in hand if the unit can't hold them."""
        changes = {"weapons": [_without_none(each) for each in weapons]}
        fewer = range(self.loadout.sheets[number].ready, -1, -1)
        return next(filter(None, (self.trial(number, changes | {"ready": n}) for n in fewer)), None)

    def add_unit(self, entry: Entry, number: int) -> None:
        if "weapons" in entry:
            entry = entry | {"weapons": list(map(_short, entry["weapons"]))}
        source = toml_edits.insert(self._source, ("units",), number, entry)
        self._rewrite(toml_edits.wrapped(source, ("units", number, "weapons")))

    def remove_unit(self, number: int) -> None:
        self._rewrite(toml_edits.remove(self._source, ("units", number)))

    def change_unit(self, number: int, key: str, value: object) -> None:
        self._rewrite(toml_edits.put(self._source, ("units", number, key), value))

    def rearm(self, number: int, weapons: list[Entry]) -> None:
        """Give a unit these weapons. Entries that it has already stay as they were typed."""
        source, keys = self._source, ("units", number, "weapons")
        old, typed = self.weapons(number), self.unit(number).get("weapons")
        origins, new = toml_edits.origins(old, weapons), list(map(_without_none, weapons))
        short = new if toml_edits.has_headers(source, keys) else list(map(_short, new))
        if typed is None:
            source = toml_edits.put(source, keys, short or None)
        else:
            entries = [
                typed[was] if was is not None and old[was] == new[n] else short[n]
                for n, was in enumerate(origins)
            ]
            source = toml_edits.put_list(source, keys, entries, origins)
        sheet = self.trial_weapons(number, new)
        if sheet and sheet.ready != self.loadout.sheets[number].ready:
            source = toml_edits.put(source, ("units", number, "ready"), sheet.ready)
        self._rewrite(toml_edits.wrapped(source, keys))


@lru_cache(maxsize=8)
def _weapons(source: str, number: int) -> list[Entry]:
    """Cached, so that `rearm` can tell two equal weapon entries apart by identity."""
    entries = tables(source)["units"][number].get("weapons", [])
    return [{"id": each} if isinstance(each, str) else each for each in entries]


@lru_cache(maxsize=8)
def _loadout(source: str, path: Path) -> Loadout:
    return make_loadout(tables(source), path)


def _without_none(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value is not None}


def _short(weapon: Entry | str) -> Any:
    return weapon["id"] if isinstance(weapon, dict) and len(weapon) == 1 else weapon
