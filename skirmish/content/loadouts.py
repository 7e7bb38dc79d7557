"""A loadout: its schema, and the units' sheets that it stands for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from skirmish.content import armory, stat_blocks
from skirmish.content.error_lines import with_lines
from skirmish.content.own_equipment import (
    Attacks,
    blows_of,
    other_spelling,
    own_armor,
    own_weapons,
    with_attacks,
)
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import (
    AnyCase,
    Entry,
    Name,
    Prose,
    Table,
    key_of,
    named_for,
    table_under,
    validate,
)
from skirmish.rules.model import units
from skirmish.rules.model.equipment import Armor, Speed, Weapon
from skirmish.rules.model.gear import ACCESSORIES, AccessoryId, AmmoId, Gear
from skirmish.rules.model.kinds import KINDS, KindId
from skirmish.rules.model.traits import TraitId
from skirmish.rules.model.units import MOST_UNITS, MOST_WEAPONS, Sheet

CREATURE_HIDE = 2
"""The part of a stated armor class that counts as natural armor, unless any armor is stated too."""


class Counted(NamedTuple):
    """A unit as a file writes it, and how many of it there are."""

    sheet: Sheet
    copies: int = 1


@dataclass(frozen=True)
class Loadout:
    name: str
    description: str
    sheets: tuple[Sheet, ...]
    files: tuple[Path, ...] = field(default=(), compare=False)
    """Where it is written."""
    entries: tuple[Counted, ...] = field(default=(), compare=False)
    """Its units as its own file lists them. `sheets` has every copy."""


class Stock(NamedTuple):
    """What one loadout's units may carry: the armory, and the author's own."""

    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    models: dict[str, str]
    """The id of the armory's weapon that each of the author's own starts from.
    It is empty for one whose table has an error."""

    def valid_weapon(self, weapon_id: str) -> Weapon | None:
        """None if the author's table for it has an error, since its figures are then made up."""
        return None if self.models.get(weapon_id) == "" else self.weapons.get(weapon_id)


def _known(name: str, things: dict[str, armory.WeaponOrArmor], what: str) -> str:
    found = armory.look_up(name, things)
    if found is None:
        if what == "weapon":
            where_to_look = " `skirmish weapons` lists them."
        else:
            where_to_look = f" Use {', '.join(things)}."
        likely = armory.likely(name, things) or where_to_look
        raise ValueError(f"{quoted(name)} is not a known {what}.{likely}")
    return found.id


def _stock(info: ValidationInfo) -> Stock:
    assert isinstance(info.context, Stock)
    return info.context


def _weapon(info: ValidationInfo) -> Weapon | None:
    """The weapon of the entry being validated, unless its id or its own table was at fault."""
    return _stock(info).valid_weapon(info.data.get("id", ""))


class WeaponEntry(Table):
    id: str
    accessories: Annotated[list[Annotated[AccessoryId, AnyCase]], Field(max_length=10)] = []
    ammo: Annotated[AmmoId, AnyCase] = "ordinary"
    spare: Annotated[int, Field(ge=0, le=5000)] | None = None
    count: Annotated[int, Field(ge=1, le=100)] = 1
    attacks: Attacks | None = None

    @field_validator("id")
    @classmethod
    def _in_stock(cls, name: str, info: ValidationInfo) -> str:
        return _known(name, _stock(info).weapons, "weapon")

    @field_validator("accessories")
    @classmethod
    def _fit(cls, names: list[AccessoryId], info: ValidationInfo) -> list[AccessoryId]:
        weapon = _weapon(info)
        causes = [
            f"{name} fits {ACCESSORIES[name].fit.words}, not the {weapon.name}."
            for name in names
            if weapon and not ACCESSORIES[name].fit.test(weapon)
        ]
        mounts = Counter(ACCESSORIES[name].mount for name in names)
        causes += [f"a weapon takes one {mount} at most." for mount, n in mounts.items() if n > 1]
        if causes:
            raise ValueError(" Also, ".join(causes))
        return names

    @field_validator("ammo")
    @classmethod
    def _takes_ammo(cls, ammo: AmmoId, info: ValidationInfo) -> AmmoId:
        weapon = _weapon(info)
        if weapon and ammo != "ordinary" and not weapon.special_ammo:
            raise ValueError(f"the {weapon.name} takes no special ammunition")
        return ammo

    @field_validator("spare", "count")
    @classmethod
    def _applies_to_weapon(cls, number: int, info: ValidationInfo) -> int:
        if weapon := _weapon(info):
            right = "count" if weapon.kind in ("grenade", "thrown", "melee") else "spare"
            harmless = 1 if info.field_name == "count" else 0
            if info.field_name != right and number != harmless:
                raise ValueError(f"does not apply to the {weapon.name}. Use {right}")
        return number

    @field_validator("attacks")
    @classmethod
    def _is_melee(cls, attacks: str, info: ValidationInfo) -> str:
        if (weapon := _weapon(info)) and weapon.kind != "melee":
            raise ValueError("is only for a melee weapon")
        return attacks

    def gear(self, stock: Stock) -> Gear:
        weapon = stock.weapons[self.id]
        if self.attacks:
            weapon = with_attacks(weapon, self.attacks)
        like = stock.models.get(self.id, "")
        accessories = tuple(self.accessories)
        return armory.fit_out(weapon, accessories, self.ammo, self.spare, self.count, like)


def _id_as_table(value: object) -> object:
    return {"id": value} if isinstance(value, str) else value


_WeaponOrId = Annotated[
    WeaponEntry, BeforeValidator(_id_as_table, json_schema_input_type=str | WeaponEntry)
]


def filled_in(unit: Entry) -> Entry:
    """A unit with all that its kind, its hit dice and its attacks stand for."""
    kind = KINDS.get(cast(KindId, key_of(str(unit.get("kind")))))
    usual: Entry = {"weapons": list(kind.weapons), **kind.figures} if kind else {}
    whole = with_changes(usual, unit)
    weapons = whole.get("weapons", [])
    if (blows := blows_of(unit.get("attacks"))) and isinstance(weapons, list):
        whole["weapons"] = [*weapons, {"id": "bite", "attacks": blows}]
        del whole["attacks"]
    return whole


def with_changes(unit: Entry, changes: Entry) -> Entry:
    """New hit dice bring a level and hit points. New attacks or weapons replace the old bite."""
    with suppress(KeyError, ValueError):  # Validation reports bad hit dice.
        unit = unit | stat_blocks.hit_dice(changes["hit_dice"])._asdict()
    if changes.get("attacks") and "weapons" in unit:
        unit = unit | {"weapons": [it for it in unit["weapons"] if not _is_a_bite(it)]}
    if "weapons" in changes:
        unit = {key: value for key, value in unit.items() if key != "attacks"}
    return unit | changes


def _is_a_bite(weapon: Entry | str) -> bool:
    return key_of(str(weapon.get("id") if isinstance(weapon, dict) else weapon)) == "bite"


def _is_hit_dice(value: object) -> str:
    stat_blocks.hit_dice(value)
    return str(value)


_ArmorClass = Annotated[
    units.ArmorClass, other_spelling(stat_blocks.armor_class, units.ArmorClass | str)
]
_HitPoints = Annotated[
    units.HitPoints, other_spelling(stat_blocks.hit_points, units.HitPoints | str)
]
_Speed = Annotated[Speed, other_spelling(stat_blocks.speed, Speed | str)]


class UnitEntry(Table):
    name: Name
    kind: Annotated[KindId, AnyCase] | None = None
    level: units.Level = 2
    strength: units.AbilityScore = 10
    dexterity: units.AbilityScore = 10
    morale: units.Morale = 8
    armor: str | None = None
    shield: bool = False
    natural_armor: units.NaturalArmor | None = None
    armor_class: _ArmorClass | None = None
    hit_dice: Annotated[str, other_spelling(_is_hit_dice, int | str)] | None = None
    hit_points: _HitPoints | None = None
    speed_feet: _Speed | None = None
    attacks: Attacks | None = None
    traits: Annotated[list[Annotated[TraitId, AnyCase]], Field(max_length=20)] = []
    leader: bool = False
    weapons: Annotated[list[_WeaponOrId], Field(max_length=MOST_WEAPONS)] = []
    ready: units.Ready = Field(1, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _is_filled_in(cls, unit: object) -> object:
        """What is filled in is then checked, and kept by a campaign, as if it were typed."""
        return filled_in(unit) if isinstance(unit, dict) else unit

    @field_validator("armor")
    @classmethod
    def _in_stock(cls, name: str, info: ValidationInfo) -> str:
        return _known(name, _stock(info).armor, "armor")

    @field_validator("ready")
    @classmethod
    def _has_the_hands(cls, ready: int, info: ValidationInfo) -> int:
        if "weapons" not in info.data:
            return ready
        held = []
        for entry in info.data["weapons"][:ready]:
            weapon = _stock(info).valid_weapon(entry.id)
            if weapon is None:  # Its own error is reported, and nothing more can be told.
                return ready
            held.append(weapon)
        if ready == 2 and not (len(held) == 2 and all(weapon.pairs for weapon in held)):
            raise ValueError("2 needs the first two weapons to be one-handed guns")
        if info.data.get("shield") and (ready == 2 or any(each.hands == "2" for each in held)):
            raise ValueError("a shield leaves one hand, and what starts in hand needs two")
        return ready

    def sheet(self, stock: Stock) -> Sheet:
        armor = stock.armor[self.armor] if self.armor else None
        hide = CREATURE_HIDE if self.armor_class and not (armor or self.shield) else 0
        kind = KINDS[self.kind] if self.kind else None
        return Sheet(
            name=self.name,
            fist=armory.profiles()["fist"],
            level=self.level,
            strength=self.strength,
            dexterity=self.dexterity,
            morale=self.morale,
            armor=armor,
            shield=self.shield,
            natural_armor=hide if self.natural_armor is None else self.natural_armor,
            armor_class=self.armor_class,
            hit_points=self.hit_points,
            speed_feet=self.speed_feet or (armor.speed_feet if armor else Sheet.speed_feet),
            traits=tuple(dict.fromkeys([*(kind.traits if kind else ()), *self.traits])),
            leader=self.leader,
            ready=self.ready,
            gear=tuple(entry.gear(stock) for entry in self.weapons),
            kind=self.kind,
        )


class CountedEntry(UnitEntry):
    # A campaign's units are not of this kind, since each soldier there has its own career.
    count: Annotated[int, Field(ge=1, le=MOST_UNITS)] = 1

    @field_validator("count")
    @classmethod
    def _has_one_leader(cls, copies: int, info: ValidationInfo) -> int:
        if copies > 1 and info.data.get("leader"):
            raise ValueError("should be 1 for a leader. Write the others as a unit of their own")
        return copies


def _few_enough(entries: list[CountedEntry]) -> list[CountedEntry]:
    total = sum(entry.count for entry in entries)
    if total > MOST_UNITS:
        raise ValueError(f"come to {total} with their counts; the limit is {MOST_UNITS}")
    return entries


FewEnough = AfterValidator(_few_enough)


def copies_of(entries: Sequence[Counted]) -> Iterator[list[Sheet]]:
    """The sheets that each entry stands for. Copies are numbered, passing over names in use."""
    taken = {key_of(sheet.name) for sheet, copies in entries if copies == 1}
    for sheet, copies in entries:
        if copies == 1:
            yield [sheet]
        else:
            names = list(islice(_free_names(sheet.name, taken), copies))
            taken.update(map(key_of, names))
            yield [replace(sheet, name=name) for name in names]


def _free_names(stem: str, taken: set[str]) -> Iterator[str]:
    names = (f"{stem} {number}" for number in count(1))
    return (name for name in names if key_of(name) not in taken)


class LoadoutTable(Table):
    name: Name
    description: Prose = ""
    units: Annotated[list[CountedEntry], Field(min_length=1, max_length=MOST_UNITS), FewEnough]
    # `stock_of` checks these two first, since the units depend on them.
    weapons: Any = None
    armor: Any = None


def read_loadout(path: Path) -> Loadout:
    return _from_text(read_text(path), path)


@lru_cache(maxsize=8)  # A map's own loadouts are asked for more than once for a battle.
def _from_text(text: str, path: Path) -> Loadout:
    data = parse_toml(text, path)
    with with_lines(text):
        return make_loadout(data, path)


def stock_of(data: dict[str, Any], problems: list[Problem]) -> Stock:
    weapons = own_weapons(table_under(data, "weapons"), problems)
    armor = own_armor(table_under(data, "armor"), problems)
    # A file from before the armory had these may use one's id as the name of its own weapon.
    shadowed = {key_of(own.entry.name) for own in weapons.values()}.intersection(armory.OLD_SCHOOL)
    usual = {key: weapon for key, weapon in armory.weapons().items() if key not in shadowed}
    return Stock(
        usual | {key: own.entry for key, own in weapons.items()},
        armory.armors() | {key: own.entry for key, own in armor.items()},
        {key: own.model for key, own in weapons.items()},
    )


def make_loadout(data: dict[str, Any], path: Path = Path("loadout")) -> Loadout:
    """Build a loadout from parsed TOML. Raises BadFile with every problem."""
    problems: list[Problem] = []
    stock = stock_of(data, problems)
    table = validate(LoadoutTable, named_for(path, data), problems, context=stock)
    if table is None or problems:
        raise BadFile(path, *problems)
    entries = tuple(Counted(unit.sheet(stock), unit.count) for unit in table.units)
    sheets = tuple(sheet for copies in copies_of(entries) for sheet in copies)
    return Loadout(table.name, table.description, sheets, (path,), entries)
