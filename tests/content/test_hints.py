import re

import pytest

from skirmish.content import armory
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.content.problems import BadFile, suggestion

TABLES = {
    "unit": lambda more: make_loadout({"units": [{"name": "A"} | more]}),
    "carried": lambda more: TABLES["unit"]({"weapons": [{"id": "luger"} | more]}),
    "own": lambda more: make_loadout(
        {"units": [{"name": "A"}], "weapons": {"mine": {"like": "luger"} | more}}
    ),
    "map": lambda more: make_map({"grid": "1.2"} | more),
}


def hinted(text):
    return " ".join(re.findall(r'"(.*?)"', text.partition("Did you mean")[2]))


@pytest.mark.parametrize(
    ("table", "key", "value", "expected"),
    [
        ("own", "range", 30, "d20_increment"),
        ("own", "increment", 30, "d20_increment"),
        ("own", "ticks", 3, "fire_ticks cycle_ticks load_ticks"),
        ("own", "rounds", 6, "capacity"),
        *(("own", key, 1, "") for key in ("count", "weight", "ammo", "max_strength", "cost")),
        ("own", "kind", "revolver", ""),
        ("own", "d20_action", "single", "single-shot single-action"),
        ("unit", "hp", 9, "hit_points"),
        ("unit", "HP", 9, "hit_points"),
        ("unit", "ac", 9, "armor_class"),
        ("unit", "dex", 9, "dexterity"),
        ("unit", "dextrety", 9, "dexterity"),
        ("unit", "Hit-Points", 9, "hit_points"),
        ("unit", "armour", "chain", "armor"),
        *(("unit", key, 1, "") for key in ("range", "class", "points", "damage", "side", "team")),
        ("unit", "armor", "kevlar", "kevlar-vest"),
        ("unit", "armor", "cloak", ""),
        ("carried", "rounds", 6, "spare"),
        *(("carried", key, 1, "") for key in ("mount", "range", "scope", "name")),
        ("carried", "ammo", "incendiary", ""),
        ("map", "turns", 9, "rounds"),
        ("map", "round", 9, "rounds"),
        ("map", "sight", 90, "sight_feet"),
        *(("map", key, 1, "") for key in ("author", "seed", "size", "defender")),
        ("map", "objective", "escape", ""),
    ],
)
def test_a_key_or_a_value_gets_the_right_hint_or_none(table, key, value, expected):
    with pytest.raises(BadFile) as error:
        TABLES[table]({key: value})
    assert hinted(str(error.value)) == expected


@pytest.mark.parametrize("name", ["laser", "flail", "musket-ball", "bazooka", "whip", "x", "--"])
def test_a_weapon_that_is_not_there_gets_no_hint(name):
    assert armory.likely(name, armory.weapons()) == ""


def test_a_dropped_letter_in_any_long_id_is_hinted():
    for name in armory.weapons():
        if len(name) > 5:
            assert name in hinted(suggestion(name[:2] + name[3:], armory.weapons()))
