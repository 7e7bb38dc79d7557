"""`skirmish weapons --loadout`."""

import json

import pytest

from skirmish.content import armory

SQUAD = """\
[[units]]
name = "Doc"
weapons = ["tom"]
[weapons.tom]
like = "luger"
name = "Long [/] Tom"
damage = "3d6"
[weapons.uzi]
like = "uzi"
capacity = 50
"""


@pytest.fixture
def weapons(skirmish, put):
    def run(*arguments, squad=SQUAD):
        put("loadouts/posse.toml", squad)
        return skirmish("weapons", *arguments, "--loadout", "Posse")

    return run


def test_the_list_ends_with_the_loadouts_own(weapons):
    stock, own = weapons().out.split("The loadout's own:")
    assert "tom Long [/] Tom pulp pistol 3d6 luger" in " ".join(own.split())
    assert " thompson " in stock and " uzi " not in stock
    assert "no weapons of its own" in weapons(squad="[[units]]\nname = 'A'").out


def test_the_json_says_what_each_own_weapon_is_like(weapons):
    listed = {each["id"]: each for each in json.loads(weapons("--json").out)}
    assert list(listed) == [*armory.weapons(), "tom"]
    assert {key: it["like"] for key, it in listed.items() if "like" in it} == {
        "tom": "luger",
        "uzi": "uzi",
    }
    assert listed["uzi"]["capacity"] == 50


def test_a_card_gives_the_odds_that_a_battle_would(weapons, skirmish, put):
    assert weapons("TOM").out.startswith("Long [/] Tom (tom), the loadout's own, made from luger")
    (card,) = json.loads(weapons("long [/] tom", "--json").out)
    shot = skirmish("odds", put("m.txt", "12"), "--blue", "posse", "--red", "posse", "--json")
    assert card["odds"]["d20"][0]["modes"] == json.loads(shot.out)["modes"]
    assert weapons("luger") == skirmish("weapons", "luger")


def test_an_unknown_weapon_or_a_bad_loadout_fails_with_its_cause(weapons, skirmish):
    assert weapons("tomm") == (
        1,
        "",
        '"tomm" is not in the armory or the loadout. Did you mean "tom"?\n',
    )
    status, _, err = weapons(squad=SQUAD.replace("50", "0"))
    assert status == 1 and "posse.toml:10: weapons.uzi, capacity: should be at least 1" in err
    assert "there is no such loadout" in skirmish("weapons", "--loadout", "nobody").err
