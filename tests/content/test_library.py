import pickle

import pytest

from skirmish import home as where
from skirmish.content.library import find, likeliest_kind, on_hand, open_loadout, open_map, prepare
from skirmish.content.problems import BadFile


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def squad(name, count=1):
    return f'name = "{name}"\n' + '[[units]]\nname = "A"\n' * count


def test_without_a_chosen_home_it_is_the_checkout_from_any_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("SKIRMISH_HOME")
    monkeypatch.chdir(tmp_path)
    assert (where.home() / "pyproject.toml").is_file()


def test_the_homes_files_come_before_the_shipped(home):
    assert find("maps", "warehouse").parent == where.shipped() / "maps"
    mine = put(home / "maps" / "Warehouse.txt")
    assert find("maps", "warehouse") == on_hand("maps")["warehouse"] == mine


def test_a_suffix_chooses_between_files_of_one_name(home):
    files = [put(home / "maps" / name) for name in ("yard.toml", "yard.txt")]
    assert [find("maps", "yard.toml"), find("maps", "YARD.txt")] == files


def test_a_path_is_taken_from_the_current_folder(tmp_path, monkeypatch):
    put(tmp_path / "warehouse.toml", 'name = "Mine"\ngrid = "1.2"')
    monkeypatch.chdir(tmp_path)
    assert open_map("warehouse.toml").field.name == "Mine"
    assert open_map("warehouse").field.name == "The Warehouse"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("warehose", 'Did you mean "warehouse"'),
        ("nowhere/warehouse.toml", "no such map"),
        ("/", "is a folder"),
        ("a\0b", "no such map"),
        ("x" * 5000, "no such map"),
    ],
    ids=range(5),
)
def test_a_name_that_is_not_there(name, cause):
    with pytest.raises(BadFile, match=cause):
        find("maps", name)


def test_a_maps_loadout_is_sought_beside_it_then_near_it_then_at_home(tmp_path, home):
    map_ = open_map(put(tmp_path / "pack" / "maps" / "m.toml", 'grid = "1.2"\nblue = "g-men"'))
    for folder in home / "loadouts", tmp_path / "pack" / "loadouts", tmp_path / "pack" / "maps":
        put(folder / "g-men.toml", squad(name := str(folder)[-20:]))
        assert open_loadout(map_, "blue").name == name


def test_a_map_and_its_loadout_may_share_a_name(home):
    put(home / "maps" / "raid.toml", 'grid = "1.2"\nblue = "raid"')
    put(home / "loadouts" / "raid.toml", squad("Raiders"))
    assert open_loadout(open_map("raid"), "blue").name == "Raiders"


def test_all_three_files_of_a_battle_are_reported_at_once(tmp_path):
    files = [put(tmp_path / f"{name}.toml") for name in ("map", "blue", "red")]
    with pytest.raises(BadFile) as caught:
        prepare(*files)
    assert [line.split(": ")[0] for line in str(caught.value).splitlines()] == [*map(str, files)]
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_squad_with_no_room_is_refused_before_play(tmp_path):
    crowd = put(tmp_path / "crowd.toml", squad("Crowd", 3))
    with pytest.raises(BadFile, match="blue has 3 units, but only 2"):
        prepare(put(tmp_path / "cell.txt", "1.#...2"), crowd, crowd)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("gird = ''", "map"), ("[[unit]]", "loadout"), ("[weapons.x]", "loadout"), ("", "map")],
)
def test_a_files_kind_is_told_even_when_it_is_bad(text, kind, tmp_path):
    assert likeliest_kind(put(tmp_path / "file.toml", text)) == kind
