import json

import pytest

from skirmish.cli import main
from skirmish.content import generate, library
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.protected_files import shipped_names
from skirmish.content.flaws import flaws
from skirmish.content.maps import read_map
from skirmish.home import shipped
from skirmish.tui.editor.map_status import verdict

PARTED = "There is no way from blue's start to red's, and no line of fire."
FAR = "1" + "." * 30


def a_map(folder, rows, settings="", weapon="luger", units=3):
    (folder / "squad.toml").write_text(f'[[units]]\nname = "A"\nweapons = ["{weapon}"]\n' * units)
    path, grid = folder / "m.toml", rows.replace(" ", "\n")
    lines = ["blue = 'squad'", "red = 'squad'", *settings.split(", "), f"grid = '''\n{grid}'''"]
    path.write_text("\n".join(lines))
    return path


CASES = [
    ("1#1....2 ##......", "", ["Blue's start at 0,0 is walled in."]),
    ("1....2#2 .......#", "", ["Red's start at 7,0 is walled in."]),
    ("1|1....2 ##......", "", []),
    ("1+1....2 ##......", "", []),
    ("1..#..2", "", [PARTED]),
    ("1..=..2", "", []),
    ("1..+|+..2", "", []),
    ("1..=====..2", "sight_feet = 10", [PARTED]),
    ("1..|#### ###|#### ###|#### ###|...2", "", [PARTED]),
    (
        "1...*...2",
        "objective = 'breakthrough', points = 3",
        ["Blue needs 3 squares of the marked ground, and can reach 1."],
    ),
    ("1..***..2", "objective = 'breakthrough', points = 9", []),
    ("1..**=..2", "objective = 'breakthrough'", []),
    (
        "1..**=..2",
        "objective = 'breakthrough', attacker = 'red'",
        ["Red has no way to the marked ground."],
    ),
    ("1..*=..2", "", ["Red has no way to the marked ground."]),
    ("1..*=..2", "objective = 'eliminate'", []),
    ("1..*=..2", "objective = 'leader', attacker = 'red'", []),
    (
        "1=11.*..2",
        "objective = 'leader', attacker = 'red'",
        ["Blue's leader has no way to the marked ground."],
    ),
    (FAR + "*..2", "rounds = 2", ["Blue can't reach the marked ground in time."]),
    (FAR + "*..2", "rounds = 3", []),
    (
        FAR + "**..2",
        "objective = 'breakthrough', rules = 'percentile', ticks = 100",
        ["Blue can't get 2 units to the marked ground in time."],
    ),
]


@pytest.mark.parametrize(("rows", "settings", "expected"), CASES)
def test_check_and_the_editor_name_a_flaw_and_the_map_still_opens(
    rows, settings, expected, tmp_path, capsys
):
    path = a_map(tmp_path, rows, settings)
    for options in [], ["--json"]:
        with pytest.raises(SystemExit) as stop:
            main(["check", str(path), *options])
        assert not stop.value.code
    words, bracket, report = capsys.readouterr().out.partition("[")
    assert [line[4:] for line in words.splitlines() if line.startswith("  ! ")] == expected
    assert json.loads(bracket + report)[0].get("flaws", []) == expected
    line = verdict(MapDraft(path))[0].text
    assert line == (f" ! {expected[0]}" if expected else " Ready to play. ")
    assert len(library.prepare(path).units) == 6


@pytest.mark.parametrize(
    ("rows", "weapon", "expected"),
    [
        ("1..#..2", "field-gun", PARTED + " An explosion could change that."),
        ("1..#..2", "mills-bomb", PARTED),
        (
            "1..*|..2",
            "mills-bomb",
            "Red has no way to the marked ground. An explosion could change that.",
        ),
        ("1..*|..2", "stun-grenade", "Red has no way to the marked ground."),
        ("1..=..2", "saber", PARTED),
    ],
)
def test_what_the_squads_carry_counts(rows, weapon, expected, tmp_path):
    assert flaws(read_map(a_map(tmp_path, rows, weapon=weapon))) == [expected]


def test_the_default_squads_need_room(tmp_path):
    (tmp_path / "m.txt").write_text("1.2")
    (flaw,) = flaws(read_map(tmp_path / "m.txt"))
    assert "free squares" in flaw


@pytest.mark.parametrize("name", [name for name in shipped_names() if name.startswith("maps")])
def test_a_shipped_map_has_none(name):
    assert flaws(read_map(shipped() / name)) == []


@pytest.mark.parametrize("style", generate.STYLES)
def test_a_generated_map_has_none(style, tmp_path):
    for seed in range(10):
        (tmp_path / "m.toml").write_text(generate.map_text(seed, style, (40, 24)), "utf-8")
        assert flaws(read_map(tmp_path / "m.toml")) == []
