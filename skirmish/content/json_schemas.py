"""JSON Schemas for maps, loadouts and campaigns, so that text editors complete and check them."""

import json
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import LiteralSchema, NullableSchema

from skirmish.content import armory
from skirmish.content.campaigns import CampaignTable
from skirmish.content.loadouts import LoadoutTable
from skirmish.content.maps import MapTable
from skirmish.content.own_equipment import table_of
from skirmish.content.scenario_tables import SideTable
from skirmish.content.validation import Table
from skirmish.rules.model.equipment import Armor, Weapon

FileKind = Literal["map", "loadout", "campaign"]

_HELP: dict[str, dict[str, str]] = {
    "MapTable": {
        "name": "By default the file's.",
        "description": "Shown in the briefing.",
        "rules": "The ruleset that the setup screen starts from.",
        "blue": "Blue's loadout, by name or path, or a table.",
        "red": "Red's loadout, by name or path, or a table.",
        "quiet_markers": "Whether each side learns where the other is after five quiet rounds.",
        "areas": "Rectangles that the mission speaks of, by name: [x, y] or [x, y, x, y].",
        "labels": "The same, but their names are shown to both sides.",
        "bystanders": "People on neither side. Each needs a square.",
        "objective": "By default hold if the grid has a *, and else eliminate.",
        "attacker": "The side that must break through, or hunt the leader.",
        "points": "The points that win a hold, or the units that make a breakthrough.",
        "rounds": "The time limit under d20.",
        "ticks": "The time limit under percentile, in tenths of a second.",
        "sight_feet": "How far anyone can see.",
        "grid": "A character a square: . open, # wall, T tree, = low wall, | window, % brush, "
        ", rubble, ~ water, + closed door, / open door, 1 and 2 the starts, * marked ground.",
        "legend": "Terrain of your own, by its character.",
    },
    "TerrainEntry": {
        "enter": "What it costs to walk into.",
        "opaque": "Whether it blocks sight.",
        "cover": "What it gives a unit behind it.",
    },
    "LoadoutTable": {
        "name": "By default the file's.",
        "units": "They take their side's start squares in this order.",
        "weapons": "Weapons of your own, by id.",
        "armor": "Armor of your own, by id.",
    },
    "UnitEntry": {
        "armor_class": "For a creature with no worn armor or shield.",
        "hit_points": "By default the ruleset's figure.",
        "leader": "The one to hunt or guard, where the objective is leader.",
        "ready": "How many of its weapons are in hand at the start.",
    },
    "SideTable": {
        "loadout": "By name or path. Any units written here follow its own.",
        "briefing": "Shown to this side alone.",
        "ending": "Shown if this side wins.",
        "unaware": "Whether all who begin the battle wait until they see or hear something.",
    },
    "PersonEntry": {
        "at": "Its square, counted from 0 at the top left.",
        "group": "A name that objectives and events can use for several units.",
        "wounds": "The hit points that it has lost already.",
        "down": "Whether it starts out of the fight, wounded.",
        "rounds": "What its first weapon starts loaded with.",
        "unaware": "Whether it waits until it sees or hears something.",
    },
    "ObjectiveEntry": {
        "name": "What events call it.",
        "after": "The name of an earlier objective, which must be met first.",
        "text": "Your own words for it.",
        "optional": "Whether it counts only toward the grade.",
        "secret": "Whether the other side is kept from knowing of it.",
    },
    "EventEntry": {
        "when": "The trigger. An event fires once.",
        "tell": "The one side that hears what is said.",
        "arrive": "Who comes on now, and so is not there at the start.",
        "order": "An order for units that the AI plays.",
        "meet": "The name of an objective that is now met.",
        "fail": "The name of an objective that has now failed.",
    },
    "WeaponEntry": {
        "spare": "Rounds besides those loaded. By default three loads, and at least 12.",
        "count": "How many grenades or thrown weapons.",
    },
}


class _ForToml(GenerateJsonSchema):
    """TOML has no null: a key is left out instead."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def literal_schema(self, schema: LiteralSchema) -> JsonSchemaValue:
        """The usual spellings are completed, and any letter case is accepted."""
        usual = super().literal_schema(schema)
        words = "|".join(word for word in schema["expected"] if isinstance(word, str) and word)
        pattern = "".join(f"[{it.lower()}{it.upper()}]" if it.isalpha() else it for it in words)
        return (
            {"anyOf": [usual, {"type": "string", "pattern": f"^({pattern})$"}]} if words else usual
        )

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema(kind: FileKind) -> str:
    whole = (
        _map()
        if kind == "map"
        else _with_own_equipment(LoadoutTable if kind == "loadout" else CampaignTable)
    )
    schema = whole.model_json_schema(schema_generator=_ForToml)
    _offer_ids(schema, "PersonEntry" if kind == "map" else "UnitEntry")
    schema["required"].remove("name")
    for table in schema, *schema["$defs"].values():
        table.pop("description", None)
        for key, entry in table["properties"].items():
            if entry.get("default", "") is None:
                del entry["default"]
            if words := _HELP.get(table["title"], {}).get(key):
                entry["description"] = words
    heading = {"$schema": _ForToml.schema_dialect, "title": f"A skirmish {kind}"}
    return json.dumps(heading | schema | heading, indent=2) + "\n"


def _map() -> type[Table]:
    side: Any = (str | _with_own_equipment(SideTable), Field(None))
    return create_model(MapTable.__name__, __base__=MapTable, blue=side, red=side)


def _with_own_equipment(squad: type[Table]) -> type[Table]:
    own: dict[str, Any] = {
        key: (dict[str, table], Field(None))  # type: ignore[valid-type]
        for key, table in (("weapons", table_of(Weapon)), ("armor", table_of(Armor)))
    }
    return create_model(squad.__name__, __base__=squad, **own)


def _offer_ids(schema: dict[str, Any], unit: str) -> None:
    keys = {name: table["properties"] for name, table in schema["$defs"].items()}
    entry_forms = keys[unit]["weapons"]["items"]["anyOf"]
    for entry in keys["WeaponEntry"]["id"], keys["WeaponTable"]["like"], entry_forms[0]:
        _offer(entry, armory.weapons())
    for entry in keys[unit]["armor"], keys["ArmorTable"]["like"]:
        _offer(entry, armory.armors())


def _offer(entry: dict[str, Any], ids: Iterable[str]) -> None:
    """Let editors suggest the known ids, but accept any text: a custom id or a shown name."""
    entry["anyOf"] = [{"enum": list(ids)}, {"type": entry.pop("type")}]
