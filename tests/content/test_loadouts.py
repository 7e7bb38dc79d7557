from dataclasses import replace

import pytest

from skirmish.content import armory
from skirmish.content.loadouts import make_loadout, read_loadout
from skirmish.content.problems import BadFile
from tests.content.samples import LOADOUT
from tests.scenes import unit


def gear(entry, **tables):
    return make_loadout({"units": [unit("A", entry)], **tables}).sheets[0].gear[0]


def problem(*units, **tables):
    with pytest.raises(BadFile) as caught:
        make_loadout({"units": list(units) or [unit("A")], **tables})
    (only,) = caught.value.problems
    return str(only)


def test_every_key_is_read(tmp_path):
    (path := tmp_path / "posse.toml").write_text(LOADOUT)
    jose, hound = read_loadout(path).sheets
    assert (jose.level, jose.strength, jose.dexterity, jose.morale) == (3, 12, 16, 10)
    assert (jose.traits, jose.leader, jose.ready) == (("fast-draw",), True, 2)
    assert (jose.armor.covers, jose.armor.d20_bonus) == (("torso", "legs"), 2)
    colt, buntline, _, bombs = jose.gear
    assert (colt.accessories, colt.ammo, colt.spare) == (("long-barrel",), "expanding", 12)
    own = {"id": "buntline", "name": "Buntline Special", "d20_increment": 30}
    assert buntline.weapon == replace(colt.weapon, **own)
    assert bombs.loaded == 2
    figures = hound.armor_class, hound.natural_armor, hound.hit_points, hound.speed_feet
    assert figures == (13, 1, 9, 50)


def test_spare_is_three_loads_and_at_least_twelve():
    assert (gear("thompson").spare, gear("musket").spare) == (150, 12)


def test_every_weapon_is_found_by_id_and_by_shown_name():
    stock = armory.weapons()
    for weapon in stock.values():
        assert armory.look_up(weapon.id.upper(), stock) is armory.look_up(weapon.name, stock)
        assert armory.look_up(weapon.name, stock) is weapon


def test_a_copy_of_any_weapon_fights_as_its_model_does():
    for name in armory.weapons():
        model = gear(name)
        copy = gear("copy", weapons={"copy": {"like": name, "name": model.weapon.name}})
        assert replace(copy.weapon, id=name) == model.weapon
        for theirs, ours in zip(model.strikes, copy.strikes, strict=True):
            assert replace(ours, id=theirs.id) == theirs


def test_all_problems_come_at_once_with_their_lines(tmp_path):
    (path := tmp_path / "s.toml").write_text("""\
[[units]]
name = "Doc"
levle = 3
weapons = [
  "colt-armey",
  { id = "mine", ammo = "explosiv" },
]

[[units]]
level = "3"

[weapons.mine]
like = "colt-army"
d20_increment = 0
""")
    with pytest.raises(BadFile) as caught:
        read_loadout(path)
    assert str(caught.value).replace(str(path), "s").splitlines() == [
        's:3: unit 1 ("Doc"), levle: is not a known key. Did you mean "level"?',
        's:5: unit 1 ("Doc"), weapon 1: "colt-armey" is not a known weapon. '
        'Did you mean "colt-army"?',
        's:6: unit 1 ("Doc"), weapon 2, ammo: can\'t be "explosiv". Did you mean "explosive"?',
        "s:10: unit 2, name: is missing.",
        "s:10: unit 2, level: should be a whole number, with no quotes.",
        "s:14: weapons.mine, d20_increment: should be at least 1, not 0.",
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (unit(" "), "name: is empty"),
        (unit("x" * 61), "has 61 characters; the limit is 60"),
        (unit("A", strength=19), "at most 18, not 19"),
        (unit("A", level=True), "whole number"),
        (unit("A", armor="lether"), 'Did you mean "leather"?'),
        (unit("A", "musket", "colt-army", ready=2), "one-handed guns"),
        (unit("A", "musket", shield=True), "a shield leaves one hand"),
        (unit("A", {"id": "musket", "accessories": ["flap-holster"]}), "fits pistols"),
        (unit("A", {"id": "musket", "accessories": ["scope-2", "scope-3"]}), "one scope at most"),
        (unit("A", {"id": "mills-bomb", "ammo": "explosive"}), "no special ammunition"),
        (unit("A", {"id": "mills-bomb", "spare": 3}), "Use count"),
        (unit("A", {"id": "musket", "count": 3}), "Use spare"),
    ],
)
def test_a_unit_that_could_not_be_played_as_written(entry, cause):
    assert cause in problem(entry)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"like": "thomson"}, 'Did you mean "thompson"?'),
        ({"damage": "2x6"}, "should be dice"),
        ({"damage": "21d6"}, "1 to 20 dice"),
        ({"damage": "1d101"}, "1 to 100 sides"),
        ({"damage": "0-2"}, "could hurt nobody"),
        ({"damage": ""}, "could hurt nobody"),
        ({"S": "+-5"}, "should be a modifier"),
        ({"effect": "shell"}, "can't be automatic"),
        ({"blast": 2}, "can burst"),
        ({"kind": "grenade"}, 'needs rof_class = "x"'),
        ({"capasity": 2}, 'Did you mean "capacity"?'),
    ],
)
def test_a_weapon_that_could_not_be_played_as_written(columns, cause):
    assert cause in problem(unit("A", "mine"), weapons={"mine": {"like": "thompson"} | columns})


def test_the_keys_of_own_weapons_are_distinct_and_printable():
    own = {"like": "musket", "name": "Gun"}
    assert problem(weapons={"gun": own, "Gun": own}) == "weapons.Gun: is defined twice."
    assert problem(weapons={"\x1b": own}).startswith("weapons.\\x1b: should be named")
