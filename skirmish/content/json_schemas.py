"""JSON Schemas for maps, loadouts and campaigns, so that text editors complete and check them."""

import json
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import LiteralSchema, NullableSchema

from skirmish.content import armory, campaign_help, key_help
from skirmish.content.campaign_tables import CampaignTable, Conditional, MissionEntry
from skirmish.content.loadouts import LoadoutTable
from skirmish.content.maps import MapTable
from skirmish.content.own_equipment import table_of
from skirmish.content.scenario_tables import (
    EventEntry,
    LootEntry,
    ObjectiveEntry,
    PersonEntry,
    SideTable,
)
from skirmish.content.validation import Table
from skirmish.rules.model.equipment import Armor, Weapon

SchemaKind = Literal["map", "loadout", "campaign"]


def _inner(table: str) -> dict[str, str]:
    """The help for one of an event's inner tables."""
    prefix = f"{table}."
    return {
        key.removeprefix(prefix): words
        for key, words in key_help.EVENT.items()
        if key.startswith(prefix)
    }


_HELP_BY_TABLE = {
    "MapTable": key_help.MAP,
    "AlarmTable": key_help.ALARM,
    "TerrainEntry": key_help.TERRAIN,
    "LoadoutTable": key_help.LOADOUT,
    "SideTable": key_help.SIDE,
    "UnitEntry": key_help.UNIT,
    "CountedEntry": key_help.UNIT,
    "PersonEntry": key_help.PERSON,
    "WeaponEntry": key_help.CARRIED_WEAPON,
    "ObjectiveEntry": key_help.OBJECTIVE,
    "LootEntry": key_help.LOOT,
    "EventEntry": key_help.EVENT,
    "TerrainChangeEntry": _inner("change_terrain"),
    "SideChangeEntry": _inner("change_side"),
    "PostingEntry": _inner("order"),
    "WeaponTable": key_help.WEAPON,
    "ArmorTable": key_help.ARMOR,
    "CampaignTable": campaign_help.CAMPAIGN,
    "MissionEntry": campaign_help.MISSION,
    "Result": campaign_help.RESULT,
    "SceneEntry": campaign_help.SCENE,
    "OptionEntry": campaign_help.OPTION,
    "EndingEntry": campaign_help.ENDING,
    "SoldierEntry": campaign_help.SOLDIER,
    "Voice": campaign_help.VOICE,
    "TroopEntry": campaign_help.TROOP,
    "VillainEntry": campaign_help.VILLAIN,
    "ReturnEntry": campaign_help.RETURN,
    "FileEntry": campaign_help.FILE,
}


_UNIT_TABLES = {
    "map": ["PersonEntry"],
    "loadout": ["CountedEntry"],
    "campaign": ["PersonEntry", "SoldierEntry", "TroopEntry", "VillainEntry"],
}


class _ForToml(GenerateJsonSchema):
    """TOML has no null: a key is left out instead."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def literal_schema(self, schema: LiteralSchema) -> JsonSchemaValue:
        """The usual spellings are completed, and any letter case is accepted."""
        usual = super().literal_schema(schema)
        words = "|".join(word for word in schema["expected"] if isinstance(word, str) and word)
        if not words:
            return usual
        any_case = "".join(f"[{it.lower()}{it.upper()}]" if it.isalpha() else it for it in words)
        return {"anyOf": [usual, {"type": "string", "pattern": f"^({any_case})$"}]}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema(kind: SchemaKind) -> str:
    schema = _model_of(kind).model_json_schema(schema_generator=_ForToml)
    _offer_ids(schema, _UNIT_TABLES[kind])
    schema["required"].remove("name")  # The name of the file is used if there is none.
    for table in schema, *schema["$defs"].values():
        table.pop("description", None)
        help_ = campaign_help.CONDITIONS | _HELP_BY_TABLE.get(table["title"], {})
        for key, entry in table["properties"].items():
            if entry.get("default", "") is None:
                del entry["default"]
            if words := help_.get(key):
                entry["description"] = words
    heading = {"$schema": _ForToml.schema_dialect, "title": f"A skirmish {kind}"}
    # The heading is merged twice, so that its keys come first and its title wins.
    return json.dumps(heading | schema | heading, indent=2) + "\n"


def _model_of(kind: SchemaKind) -> type[Table]:
    if kind == "loadout":
        return _with_own_equipment(LoadoutTable)
    if kind == "campaign":
        missions = _with_lists_of(CampaignTable, missions=_mission_model())
        return _with_own_equipment(missions)
    side: Any = (str | _with_own_equipment(SideTable), Field(None))
    return create_model(MapTable.__name__, __base__=MapTable, blue=side, red=side)


def _mission_model() -> type[Table]:
    """A mission has a map's keys too, and what it lists can depend on flags."""
    person, objective, event, loot = (
        create_model(each.__name__, __base__=(each, Conditional))
        for each in (PersonEntry, ObjectiveEntry, EventEntry, LootEntry)
    )
    side: Any = (str | _with_own_equipment(_with_lists_of(SideTable, units=person)), Field(None))
    grid: Any = (MapTable.model_fields["grid"].rebuild_annotation(), Field(None))
    map_ = _with_lists_of(
        MapTable, bystanders=person, objectives=objective, events=event, loot=loot
    )
    own: dict[str, Any] = {
        key: (field.annotation, field) for key, field in MissionEntry.model_fields.items()
    }
    return create_model(MissionEntry.__name__, __base__=map_, blue=side, red=side, grid=grid, **own)


def _with_lists_of(table: type[Table], **items: type[Table]) -> type[Table]:
    """The model with other tables in some of its lists, which keep their limits."""
    lists: dict[str, Any] = {
        key: (list[item], table.model_fields[key])  # type: ignore[valid-type]
        for key, item in items.items()
    }
    return create_model(table.__name__, __base__=table, **lists)


def _with_own_equipment(squad: type[Table]) -> type[Table]:
    """The model with the real types of `weapons` and `armor`, which the game checks by itself."""
    own: dict[str, Any] = {
        key: (dict[str, table], Field(None))  # type: ignore[valid-type]
        for key, table in (("weapons", table_of(Weapon)), ("armor", table_of(Armor)))
    }
    return create_model(squad.__name__, __base__=squad, **own)


def _offer_ids(schema: dict[str, Any], units: list[str]) -> None:
    keys = {name: table["properties"] for name, table in schema["$defs"].items()}
    bare_weapon_ids = [keys[unit]["weapons"]["items"]["anyOf"][0] for unit in units]
    for entry in keys["WeaponEntry"]["id"], keys["WeaponTable"]["like"], *bare_weapon_ids:
        _offer(entry, armory.weapons())
    for entry in keys["ArmorTable"]["like"], *(keys[unit]["armor"] for unit in units):
        _offer(entry, armory.armors())


def _offer(entry: dict[str, Any], ids: Iterable[str]) -> None:
    """Let editors suggest the known ids, but accept any text: a custom id or a shown name."""
    entry["anyOf"] = [{"enum": list(ids)}, {"type": entry.pop("type")}]
