"""A unit with a `count`."""

import tomllib

import pytest

from skirmish.cli import main
from skirmish.content.drafts import people
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.library import make_setup, open_loadout, prepare
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import read_map
from skirmish.content.packing import packed
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile
from skirmish.narration.names import UnitNames
from skirmish.tui.builder.screen import SquadBuilderScreen
from tests.scenes import scenario, setup, unit
from tests.screens import app_for, click, driven, find, press, screen_text, settle

FIELD = "1.....2\n" + ".......\n" * 12
PACK = """\
[[units]]
name = "Wolf"
count = 3  # a small pack
weapons = ["bite"]

[[units]]
name = "Alpha"
"""
DEN = '''\
grid = """
1.....2
.......
.......
"""
red = "pack"
objectives = [{ side = "blue", goal = "defeat", who = "Wolf" }]
events = [{ when = "time", round = 2, arrive = "Help" }]
blue.units = [{ name = "Ann" }, { name = "Help", count = 2, at = [0, 2] }]
'''


@pytest.fixture
def den(tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    (tmp_path / "den.toml").write_text(DEN)
    return tmp_path / "den.toml"


def names(*units):
    return [sheet.name for sheet in make_loadout({"units": list(units)}).sheets]


def wanted(battle):
    return [battle.units[it].name for it in battle.mission.objectives[0].terms.who.units]


def test_copies_are_numbered_past_the_names_in_use():
    squad = names(unit("Rat", count=2), unit("rat 2"), unit("Rat", count=2), unit("Cat", count=1))
    assert squad == ["Rat 1", "Rat 3", "rat 2", "Rat 4", "Rat 5", "Cat"]


def test_forty_a_side_all_have_their_own_letters():
    placed = setup(FIELD, [unit("Rat", count=40)], [unit("Rat", count=40)]).placements
    tags = UnitNames(tuple((it.id, it.side, it.sheet) for it in placed)).tags
    assert len(set(tags.values())) == 80


def test_each_copy_is_paid_for():
    one, six = (make_loadout({"units": [unit("Rat", "bite", count=n)]}) for n in (1, 6))
    assert squad_points(six.sheets, "d20") == 6 * squad_points(one.sheets, "d20")


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([unit("Rat", count=10**18)], "count: should be at most 40"),
        ([unit("Rat", count=0)], "count: should be at least 1"),
        ([unit("Rat", count=40), unit("Cat")], "come to 41 with their counts; the limit is 40"),
        ([unit("Rat", count=2, leader=True)], "count: should be 1 for a leader"),
    ],
)
def test_a_bad_count_is_refused_wherever_it_is(units, cause):
    with pytest.raises(BadFile, match=cause):
        names(*units)
    with pytest.raises(BadFile, match=cause):
        scenario(FIELD, [unit("Ann")], units)
    with pytest.raises(BadFile, match=cause):
        scenario(FIELD, [unit("Ann")], [unit("Bob")], bystanders=units)


def test_the_limit_counts_a_loadout_and_the_map_together():
    red = {"loadout": "wolves", "units": [unit("Rat", count=40)]}
    with pytest.raises(BadFile, match=r"has 4\d units; the limit is 40"):
        scenario(FIELD, [unit("Ann")], red)


def test_they_stand_on_the_square_and_the_nearest_that_nobody_else_is_given():
    red = [unit("Rat", count=3, at=[3, 3]), unit("Cat", at=[3, 2])]
    sheep = [unit("Sheep", count=2, at=[2, 3])]
    battle = scenario(FIELD, [unit("Ann")], red, bystanders=sheep)
    assert [it.at for it in battle.placements[1:]] == [
        (3, 3), (4, 3), (3, 4), (3, 2), (2, 3), (2, 2),
    ]  # fmt: skip


def test_they_stay_behind_a_closed_door():
    def jail(count):
        held = [unit("Captive", count=count, at=[4, 0])]
        return scenario("1.2+....", [unit("Ann")], [unit("Bob")], bystanders=held)

    assert [it.at[0] for it in jail(4).placements[2:]] == [4, 5, 6, 7]
    with pytest.raises(BadFile, match="the unit at 4,0 has too few free squares"):
        jail(5)


def test_the_name_means_them_all(den):
    battle = prepare(den)
    assert wanted(battle) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert [it.sheet.name for it in battle.placements if it.late] == ["Help 1", "Help 2"]


def test_another_squad_takes_the_parts_one_by_one(den):
    map_ = read_map(den)
    other = make_loadout({"units": [unit("Bear"), unit("Boar", count=4)]})
    battle = make_setup(map_, open_loadout(map_, "blue"), other)
    assert wanted(battle) == ["Bear", "Boar 1", "Boar 2"]


def test_check_counts_them_and_pack_keeps_the_key(den, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["check", str(den)])
    report = capsys.readouterr().out
    assert "4 units" in report
    assert "2 more to come later" in report
    assert tomllib.loads(packed(read_map(den)))["red"]["units"][0]["count"] == 3


def test_the_editor_places_a_unit_that_follows_a_counted_one(den):
    draft = MapDraft(den)
    people.place(draft, people.everyone(draft)[-1], (3, 1))
    wolf, alpha = tomllib.loads(draft.source)["red"]["units"]
    assert (wolf["count"], alpha) == (3, {"name": "Alpha", "at": [3, 1]})


@driven
async def test_the_builder_shows_one_row_for_them_and_changes_the_count(den):
    path = den.with_name("pack.toml")
    app = app_for(lambda: SquadBuilderScreen(path))
    async with app.run_test() as pilot:
        await settle(pilot)
        assert "2 Alpha" in screen_text(app)
        y = find(app, "Count")[1]
        await click(pilot, (screen_text(app).split("\n")[y].index("›"), y))
        assert "4x" in screen_text(app)
        await press(pilot, "tab", "x", "s")
    assert path.read_text().strip() == PACK.replace("3", "4").split("\n\n")[0]
