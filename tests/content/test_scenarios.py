"""A scenario in one file: its errors and flaws, other squads in its parts, and packing it."""

from dataclasses import replace

import pytest

from skirmish.cli import main
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.flaws import flaws
from skirmish.content.generate import generate_map
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.library import loadout_path, open_map, prepare
from skirmish.content.maps import make_map, read_map
from skirmish.content.problems import BadFile
from skirmish.rules.model.units import SIDES
from tests.scenarios.test_shipped import MAPS
from tests.scenes import unit

ANN, FOE = unit("Ann", "luger"), unit("Foe", "luger")


def written(folder, grid="1...=..#.2", blue=(ANN,), red=(FOE,), **keys):
    path, sides = folder / "m.toml", {"blue": {"units": list(blue)}, "red": {"units": list(red)}}
    path.write_text(map_text({"grid": grid, **sides, **keys}))
    return path


def event(when="time", **more):
    return {
        "events": [
            {"when": when, "say": "Now.", **({"round": 1} if when == "time" else {}), **more}
        ]
    }


def goal(kind, **more):
    return {"objectives": [{"side": "blue", "goal": kind, **more}]}


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ({"blue": [ANN | {"at": [10, 0]}]}, "at = [10", "off the map, which runs from 0,0 to 9,0"),
        ({"blue": [ANN | {"at": [4, 0]}]}, "at = [4", "it is low wall"),
        ({"blue": [ANN | {"at": [1]}]}, "at = [1", "should be a square, as [x, y]"),
        (
            {"blue": [ANN | {"at": [1, 0]}], "red": [FOE | {"at": [1, 0]}]},
            "at = [1",
            '"Ann" is on that square',
        ),
        ({"blue": [ANN | {"pos": [1, 0]}]}, "pos =", 'Did you mean "at"?'),
        ({"blue": [ANN | {"down": True}]}, 'name = "Ann"', "has nobody standing"),
        ({"bystanders": [unit("Kid")]}, 'name = "Kid"', "needs a square of its own"),
        ({"areas": {"yard": [0, 0, 12, 0]}}, "yard =", "12,0 is off the map"),
        (event(flee="Anne"), "flee =", 'Did you mean "Ann"?'),
        (event(arrive="red"), "arrive =", "not a side"),
        (event(meet="it"), "meet =", "not the name of an objective"),
        (event(change_terrain={"area": [1, 0], "to": "x"}), "change_terrain", "should be one of"),
        (event("in", area="yard"), 'area = "yard"', "is not in [areas] or [labels]"),
        (event("down"), 'when = "down"', 'who: is missing, and "down" needs it'),
        (event("seen", who="red", round=2), "round = 2", 'does not go with "seen"'),
        (event(say=""), 'when = "time"', "does nothing"),
        (event("dwon"), "when =", 'Did you mean "down"?'),
        ({"events": event()["events"] * 141}, "when =", "the limit is 140"),
        (goal("reach"), "side =", "the grid has no *"),
        (goal("story"), "side =", "needs a description"),
        (goal("hold", area=[1, 0], secret=True), "secret =", "both sides see the score"),
        (goal("use", area=[1, 0], name="it", after="it"), "after =", "written before this one"),
    ],
)
def test_an_error_has_its_line_and_cause(keys, line, cause, tmp_path):
    path = written(tmp_path, **keys)
    with pytest.raises(BadFile) as caught:
        prepare(path)
    (problem,) = caught.value.problems
    assert cause in str(problem)
    assert path.read_text().split("\n")[problem.line - 1].startswith(line)


@pytest.mark.parametrize(
    ("keys", "flaw"),
    [
        (event(round=41), "Event 1 can never fire. Time runs out before round 41 ends."),
        (event("in", who="Ann", area=[8, 0]), "Event 1 can never fire. Ann has no way to 8,0."),
        (
            event("destroyed", area=[7, 0]),
            "Event 1 can never fire. Nobody carries a blast that would destroy 7,0.",
        ),
        (
            event("down", who="Gus", arrive="Gus") | {"red": [FOE, unit("Gus")]},
            "Event 1 can never fire. No event brings Gus into the battle.",
        ),
        (goal("destroy", area=[1, 0]), "There is nothing to destroy in 1,0."),
        (goal("use", area=[6, 0]), "Blue has no way to 6,0."),
        (goal("rescue", who="Foe"), "Foe is not a bystander, and so can't be freed."),
        (goal("story", text="Win"), "No event can meet objective 1."),
        (goal("hold", area=[1, 0], count=41), "There is only time to score 40 of the 41 points."),
        (goal("use", area=[6, 0]) | event(change_terrain={"area": [4, 0], "to": "."}), None),
    ],
)
def test_check_names_what_can_never_fire_or_be_won(keys, flaw, tmp_path):
    found = flaws(read_map(written(tmp_path, "1...=..#.\n#######..\n........2", **keys)))
    assert [each for each in found if "no line of fire" not in each] == [flaw] * bool(flaw)


KID, HURT = unit("Kid", at=[3, 1]), unit("Hurt", down=True)
MEDIC = ANN | {"traits": ["medic"]}
BOLT = event(round=0, flee="Kid")


def goals(*objectives):
    """Each is a goal and its keys, and is named by its place."""
    named = enumerate(objectives, 1)
    return {
        "objectives": [{"side": "blue", "name": str(n), "goal": g, **it} for n, (g, it) in named]
    }


FREE = "rescue", {"who": "Kid"}
KID_OUT = "get-out", {"who": "Kid", "area": [0, 0]}
ANN_OUT = "get-out", {"who": "Ann", "area": [0, 0]}


@pytest.mark.parametrize(
    ("keys", "flaw"),
    [
        (goal("defeat", who="Kid"), "Kid is a bystander, whom nobody can attack"),
        (goal("defeat", who="Kid") | {"blue": [unit("Ann", "mills-bomb")]}, None),
        (goal("defeat", who="Hurt") | {"red": [FOE, HURT]}, "Hurt begins down"),
        (event("down", who="Hurt") | {"red": [FOE, HURT]}, "Hurt begins down"),
        (goal("reach", who="Hurt", area=[5, 0]) | {"blue": [ANN, HURT]}, "Hurt begins down"),
        (goal("reach", who="Hurt", area=[5, 0]) | {"blue": [MEDIC, HURT]}, None),
        (goals(FREE) | {"bystanders": [KID | {"down": True}]}, None),
        (goals(FREE, KID_OUT) | {"bystanders": [KID | {"down": True}]}, "Kid begins down"),
        (goals(FREE, KID_OUT), None),
        (goals(KID_OUT), "would have to be freed first"),
        (goals(KID_OUT, ("rescue", {"who": "Kid", "after": "1"})), "would have to be freed first"),
        (goal("reach", who=["Ann", "Kid"], area=[0, 0, 1, 1]), "would have to be freed first"),
        (goal("get-out", who="Foe", area=[0, 0]), "Foe is never on blue's side"),
        (goal("use", who="Foe", area=[0, 0]), "Foe is never on blue's side"),
        (goal("hold", area=[3, 1]), "Blue has no way to 3,1"),
        (goals(FREE) | BOLT, None),
        (goals(FREE) | BOLT | {"bystanders": [KID | {"at": [18, 1]}]}, "runs off the map"),
        (
            goals(
                ("reach", {"area": [22, 0]}), ("destroy", {"area": [21, 0, 21, 2], "after": "1"})
            ),
            "Blue has no way to 22,0",
        ),
        (goals(("destroy", {"area": [21, 0, 21, 2]}), ("reach", {"area": [22, 0]})), None),
        (
            goals(ANN_OUT, ("use", {"who": "Ann", "area": [5, 0], "after": "1"})),
            "takes Ann out of the battle",
        ),
        (
            goals(("get-out", {"area": [0, 0]}), ("use", {"area": [5, 0], "after": "1"})),
            "waits until all of blue has left",
        ),
        (goals(("defeat", {"who": "Foe"}), ("protect", {"who": "Foe"})), "different fates for Foe"),
        (goals(ANN_OUT, ("get-out", {"who": "Ann", "area": [5, 0]})), "different fates for Ann"),
        (goals(ANN_OUT, ("protect", {"who": "Ann"})), None),
    ],
)
def test_check_names_a_goal_that_its_people_squares_or_order_rule_out(keys, flaw, tmp_path):
    grid = "\n".join(f"{start}{'.' * 19}{end}#." for start, end in ("12", "..", ".."))
    found = flaws(read_map(written(tmp_path, grid, **{"bystanders": [KID]} | keys)))
    assert flaw in found[0] if flaw else found == []


@pytest.mark.parametrize(
    ("squad", "expected"),
    [
        ("A", [("A", (2, 0), False), ("Cid", (0, 0), True)]),
        (
            "ABCD",
            [("A", (2, 0), False), ("B", (0, 0), False), ("C", (0, 0), True), ("D", (1, 0), False)],
        ),
    ],
)
def test_places_and_roles_pass_to_substitutes_in_order(squad, expected, tmp_path):
    blue = [ANN | {"at": [2, 0], "wounds": 3}, unit("Bob"), unit("Cid")]
    path = written(tmp_path, "11......2", blue, **event(arrive="Cid"), **goal("protect", who="Ann"))
    (tmp_path / "s.toml").write_text("".join(f'[[units]]\nname = "{it}"\n' for it in squad))
    setup = prepare(path, blue=tmp_path / "s.toml")
    ours = [it for it in setup.placements if it.side == "blue"]
    assert [(it.sheet.name, it.at, it.late) for it in ours] == expected
    assert (ours[0].damage, setup.objectives[0].terms.who.words) == (3, "A")


@pytest.mark.parametrize("name", MAPS)
def test_a_packed_scenario_is_the_same_battle_whatever_squads_the_friend_has(name, tmp_path, home):
    before = prepare(name)
    with pytest.raises(SystemExit) as stop:
        main(["pack", name, "-o", str(tmp_path / "sent.toml")])
    (home / "loadouts").mkdir()
    for side in SIDES:
        (home / "loadouts" / loadout_path(open_map(name), side).name).write_text(
            '[[units]]\nname = "Stranger"'
        )
    assert not stop.value.code
    assert replace(prepare(tmp_path / "sent.toml"), scenario=name) == before


@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_every_kind_of_mission_can_be_generated_and_has_no_flaw(kind):
    for seed in range(6):
        map_ = generate_map(seed, kind=kind)
        assert flaws(map_) == []
        assert {"breakthrough": "reach", "leader": "defeat"}.get(kind, kind) in map_.kind


def test_a_lever_behind_its_own_gate_is_a_flaw():
    lever = {
        "when": "used",
        "who": "blue",
        "area": [5, 0],
        "change_terrain": {"area": [2, 0], "to": "."},
    }
    assert "Event 1 can never fire" in " ".join(
        flaws(make_map({"grid": "1.#..=.2\n..#.....\n..#.....", "events": [lever]}))
    )


def test_the_list_of_maps_does_not_tell_a_secret_objective():
    aim = {"side": "red", "goal": "get-out", "area": [0, 0], "secret": True}
    assert make_map({"grid": "1..2", "objectives": [aim]}).kind == "eliminate"


def test_weapons_reaches_those_made_in_a_map(tmp_path, capsys):
    (path := tmp_path / "m.toml").write_text(
        'grid = "1.2"\nblue.weapons.mine = { like = "luger", name = "Old Sue" }'
    )
    with pytest.raises(SystemExit) as stop:
        main(["weapons", "mine", "--loadout", str(path)])
    assert not stop.value.code and "Old Sue" in capsys.readouterr().out
