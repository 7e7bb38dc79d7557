"""JSON Schemas for maps, loadouts and campaigns, so that text editors complete and check them."""

import json
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import LiteralSchema, NullableSchema

from skirmish.content import armory, key_help
from skirmish.content.campaign_tables import CampaignTable
from skirmish.content.loadouts import LoadoutTable
from skirmish.content.maps import MapTable
from skirmish.content.own_equipment import table_of
from skirmish.content.scenario_tables import SideTable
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
    "CampaignTable": key_help.CAMPAIGN,
    "MissionEntry": key_help.CAMPAIGN_MISSION,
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
}


_UNIT_TABLES = {"map": "PersonEntry", "loadout": "CountedEntry", "campaign": "UnitEntry"}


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
        for key, entry in table["properties"].items():
            if entry.get("default", "") is None:
                del entry["default"]
            if words := _HELP_BY_TABLE.get(table["title"], {}).get(key):
                entry["description"] = words
    heading = {"$schema": _ForToml.schema_dialect, "title": f"A skirmish {kind}"}
    # The heading is merged twice, so that its keys come first and its title wins.
    return json.dumps(heading | schema | heading, indent=2) + "\n"


def _model_of(kind: SchemaKind) -> type[Table]:
    if kind == "loadout":
        return _with_own_equipment(LoadoutTable)
    if kind == "campaign":
        return _with_own_equipment(CampaignTable)
    side: Any = (str | _with_own_equipment(SideTable), Field(None))
    return create_model(MapTable.__name__, __base__=MapTable, blue=side, red=side)


def _with_own_equipment(squad: type[Table]) -> type[Table]:
    """The model with the real types of `weapons` and `armor`, which the game checks by itself."""
    own: dict[str, Any] = {
        key: (dict[str, table], Field(None))  # type: ignore[valid-type]
        for key, table in (("weapons", table_of(Weapon)), ("armor", table_of(Armor)))
    }
    return create_model(squad.__name__, __base__=squad, **own)


def _offer_ids(schema: dict[str, Any], unit: str) -> None:
    keys = {name: table["properties"] for name, table in schema["$defs"].items()}
    bare_weapon_id = keys[unit]["weapons"]["items"]["anyOf"][0]
    for entry in keys["WeaponEntry"]["id"], keys["WeaponTable"]["like"], bare_weapon_id:
        _offer(entry, armory.weapons())
    for entry in keys[unit]["armor"], keys["ArmorTable"]["like"]:
        _offer(entry, armory.armors())


def _offer(entry: dict[str, Any], ids: Iterable[str]) -> None:
    """Let editors suggest the known ids, but accept any text: a custom id or a shown name."""
    entry["anyOf"] = [{"enum": list(ids)}, {"type": entry.pop("type")}]
