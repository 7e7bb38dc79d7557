import pytest

from skirmish.board.terrain import Cover
from skirmish.content.maps import make_map, read_map
from skirmish.content.problems import BadFile
from tests.content.samples import GRID, MAP


def problems(**keys):
    with pytest.raises(BadFile) as caught:
        make_map({"grid": "1.2"} | keys)
    return [str(problem) for problem in caught.value.problems]


def test_every_key_is_read(tmp_path):
    (path := tmp_path / "cafe.toml").write_text(MAP)
    map_ = read_map(path)
    field, barrel = map_.field, map_.field.board.terrain((6, 2))
    assert (field.name, map_.rules, field.rows) == ("Café Noël", "percentile", tuple(GRID.split()))
    assert (field.objective, field.attacker, field.points) == ("breakthrough", "red", 1)
    assert (field.rounds, field.ticks, field.sight_feet) == (20, 900, 60)
    assert (barrel.name, barrel.enter, barrel.cover) == ("barrel", "no", Cover.LIGHT)


def test_a_bare_grid_is_named_for_its_file(tmp_path):
    (path := tmp_path / "The yard.TXT").write_text("1.2")
    assert (read_map(path).field.name, read_map(path).rules) == ("The yard", "d20")


def test_marked_squares_are_held_unless_the_map_says_otherwise():
    assert make_map({"grid": "1*2"}).field.objective == "hold"
    assert make_map({"grid": "1.2"}).field.objective == "eliminate"


def test_one_time_limit_sets_the_other():
    assert make_map({"grid": "1.2", "rounds": 8}).field.ticks == 500
    assert make_map({"grid": "1.2", "ticks": 500}).field.rounds == 8


def test_all_problems_come_at_once_with_their_lines(tmp_path):
    (path := tmp_path / "m.toml").write_text(
        "rules = 'd21'\nobjective = 'hold'\ngrid = '''\n\n1..\n.x.\n'''\n[legend]\no = {cuver = 1}"
    )
    with pytest.raises(BadFile) as caught:
        read_map(path)
    assert str(caught.value).replace(str(path), "m").splitlines() == [
        'm:1: rules: can\'t be "d21". Did you mean "d20"?',
        "m:2: objective: hold needs squares drawn as *.",
        "m:3: grid: has no start square for red. Draw a 2.",
        'm:6: grid, row 2, column 2: "x" is not a terrain. '
        "Use one of . # T = | % , ~ + / 1 2 * or a [legend] entry.",
        'm:9: legend, o, cuver: is not a known key. Did you mean "cover"?',
    ]


@pytest.mark.parametrize(
    ("glyph", "cause"),
    [
        ("こ", '"こ" is two columns wide'),
        ("🌲", '"🌲" is two columns wide'),
        ("\u200b", "U+200B can't be seen"),
        ("א", "U+05D0 is written right to left"),
        ("#", "is already wall"),
        ("ab", "should be one character"),
    ],
)
def test_a_glyph_that_cannot_stand_for_a_square_is_refused_by_name(glyph, cause):
    (problem,) = problems(legend={glyph: {}})
    assert cause in problem


@pytest.mark.parametrize("key", ["name", "description", "blue"])
@pytest.mark.parametrize("character", ["\x1b", "\x9b", "\u202e"])
def test_control_characters_are_refused(key, character):
    assert problems(**{key: f"a{character}b"}) == [
        f"{key}: holds the control character U+{ord(character):04X}. Remove it."
    ]
