import cmath
import json
import re
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.board.paths import route
from skirmish.cli import main
from skirmish.content.importing import import_map
from skirmish.content.importing.areas import areas
from skirmish.content.importing.vtt import read_vtt
from skirmish.content.maps import make_map, read_map
from skirmish.content.problems import BadFile

DUNGEON = """\
........
.FFF.FF.
.FFFdFF.
.FFF.Fs.
..x..p..
..FFFFF.
........
"""
CELLS = {".": "", "F": "F", "d": "DL", "x": "DST", "p": "DPB", "s": "SU"}
TSV = "".join("\t".join(map(CELLS.get, line)) + "\n" for line in DUNGEON.splitlines())


def export(walls, doors=(), size=(12, 8), origin=0j, objects=(), **more):
    def points(line):
        return [{"x": (at + origin).real, "y": (at + origin).imag} for at in line]

    resolution = {"map_origin": points([0])[0], "map_size": {"x": size[0], "y": size[1]}}
    return json.dumps(
        {
            "resolution": resolution,
            "line_of_sight": [points(wall) for wall in walls],
            "objects_line_of_sight": [points(each) for each in objects],
            "portals": [{"bounds": points(door[:2]), "closed": len(door) == 2} for door in doors],
            **more,
        }
    )


def room(a, b):
    a = complex(a)
    b = complex(b)
    return [a, complex(b.real, a.imag), b, complex(a.real, b.imag), a]


def imported(folder, text, name="map.dd2vtt"):
    (folder / name).write_bytes(text.encode())
    text, notes = import_map(folder / name)
    return make_map(tomllib.loads(text)).field, " ".join(notes)


def bare(field):
    return [row.translate(str.maketrans("12*", "...")) for row in field.rows]


def test_two_rooms_with_a_door_a_window_and_a_pillar(tmp_path):
    walls = [room(0, 10 + 6j), [5, 5 + 1.5j], [5 + 2.5j, 5 + 3.5j], [5 + 4.5j, 5 + 6j]]
    doors = [(5 + 1.5j, 5 + 2.5j), (5 + 3.5j, 5 + 4.5j, "open"), (40, 41)]
    pillar = room(1.7 + 2.7j, 2.3 + 3.3j)
    text = export(walls, doors, (10, 6), 13 + 7j, [pillar], lights=[{}], image="AAAA")
    field, notes = imported(tmp_path, text)
    assert bare(field) == [
        "###########",
        "#....#....#",
        "#....+....#",
        "#.T..#....#",
        "#....|....#",
        "#....#....#",
        "###########",
    ]
    assert "1 light; 1 door outside the picture" in notes and "windows of 1 " in notes
    assert field.objective == "hold"
    assert route(field.board, next(field.board.grid.squares(field.starts["blue"])), field.marked)


@pytest.mark.parametrize(("gap", "open_squares"), [(0.2, 0), (0.45, 0), (0.8, 1), (1, 1)])
def test_an_archway_stays_open_and_a_crack_does_not(gap, open_squares, tmp_path):
    walls = [room(0, 12 + 8j), [6, 6 + 3j], [6 + (3 + gap) * 1j, 6 + 8j]]
    rows = read_vtt(export(walls), tmp_path).rows
    assert [row[6] for row in rows].count(".") == open_squares


def test_a_corridor_one_square_wide_doubles_the_scale(tmp_path):
    outline = [0, 4, 4 + 2j, 9 + 2j, 9, 13, 13 + 5j, 9 + 5j, 9 + 3j, 4 + 3j, 4 + 5j, 5j, 0]
    doors = [(4 + 2j, 4 + 3j)]
    field, notes = imported(tmp_path, export([outline], doors, (13, 5)))
    assert "Rescaled" in notes
    assert bare(field)[5] == "#.......+.................#"
    with pytest.raises(BadFile, match="Export a part"):
        imported(tmp_path, export([outline], doors, (130, 5)))


def test_the_sides_start_in_the_building_and_not_the_rock_round_it(tmp_path):
    walls = [room(10 + 10j, 20 + 15j), [15 + 10j, 15 + 15j]]
    field, notes = imported(tmp_path, export(walls, [(15 + 12j, 15 + 13j)], (30, 30)))
    (area,) = areas(bare(field))
    assert area.size == 2 * 4 * 4 + 1
    assert "Filled in as solid" in notes


def test_a_cave_with_no_door_is_chosen_and_nothing_is_filled_in(tmp_path):
    field, notes = imported(tmp_path, export([room(10 + 10j, 22 + 20j)], size=(30, 30)))
    assert all(10 < x < 22 and 10 < y < 20 for x, y in field.board.grid.squares(field.marked))
    assert "can't walk there: 818 squares" in notes and field.rows[0] == "." * 31


def test_a_slanting_corridor_keeps_the_room_at_its_end(tmp_path):
    near = [5 + 4.2j, 5, 0, 5j, 4.2 + 5j]
    far = [9.2 + 10j, 9.2 + 15j, 15 + 15j, 15 + 9.2j, 10 + 9.2j]
    field, notes = imported(tmp_path, export([[*near, *far, near[0]]], size=(15, 15)))
    scale = len(field.rows) // 15
    goal = field.board.grid.bit((12 * scale, 12 * scale))
    assert route(field.board, (2 * scale, 2 * scale), goal) and "cramped" not in notes


def test_a_large_map_is_fought_over_where_its_doors_are(tmp_path):
    text = export([room(10 + 10j, 20 + 20j)], [(14 + 20j, 15 + 20j)], (120, 90))
    field, _ = imported(tmp_path, text)
    assert all(max(at) < 40 for at in field.board.grid.squares(field.marked))


def test_a_crop_takes_in_the_corridor_that_joins_its_rooms(tmp_path):
    walls = [room(0, 12 + 12j), [6, 6 + 5j], [5j, 2 + 5j], [4 + 5j, 8 + 5j], [10 + 5j, 12 + 5j]]
    field, notes = imported(tmp_path, export(walls, size=(12, 5)))
    assert "bottom edge" in notes
    assert bare(field)[2] == "#.....#.....#"
    assert len(areas(bare(field))) == 1


def placed_squares(field):
    return list(field.board.grid.squares(field.starts["blue"] | field.starts["red"] | field.marked))


def named(notes, heading):
    said = re.search(heading + r"[^:]*: \d+ squares?, at ([^.]*)", notes)[1]
    return [(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", said)]


@pytest.mark.parametrize(
    ("portal", "glyph"),
    [
        ((6 + 4.625j, 6 + 5.375j), "|"),
        ((6 + 4.625j, 6 + 5.375j, "open"), "|"),
        ((6 + 4.5j, 6 + 5.5j, "open"), "|"),
        ((6 + 4.5j, 6 + 5.5j), "+"),
    ],
)
def test_a_narrow_or_open_portal_is_a_window(portal, glyph, tmp_path):
    text = export([room(0, 12 + 8j), [6, 6 + 8j]], [(6 + 1.5j, 6 + 2.5j), portal])
    field, _ = imported(tmp_path, text)
    assert "".join(row[6] for row in field.rows) == f"##+##{glyph}###"


@pytest.mark.parametrize(("state", "glyph"), [((), "+"), (("open",), "/")])
def test_the_widest_window_is_a_door_if_a_room_has_no_other(state, glyph, tmp_path):
    portals = [(6 + 1.7j, 6 + 2.3j), (6 + 4.6j, 6 + 5.4j, *state)]
    field, notes = imported(tmp_path, export([room(0, 12 + 8j), [6, 6 + 8j]], portals))
    assert "".join(row[6] for row in field.rows) == f"##|##{glyph}###"
    assert "Made doors of 1 " in notes and "Made windows of 1 " in notes


def test_an_upper_floor_is_fought_indoors_and_keeps_its_view(tmp_path):
    walls = [room(1 + 1j, 11 + 7j), [6 + 1j, 6 + 7j]]
    field, _ = imported(tmp_path, export(walls, [(3.625 + 1j, 4.375 + 1j), (6 + 3.5j, 6 + 4.5j)]))
    assert field.rows[:2] == (".............", ".###|#######.")
    assert all(1 < x < 11 and 1 < y < 7 for x, y in placed_squares(field))


def test_a_front_door_left_open_is_a_door(tmp_path):
    field, _ = imported(tmp_path, export([room(1 + 1j, 11 + 7j)], [(3.5 + 1j, 4.5 + 1j, "open")]))
    assert field.rows[1] == ".###/#######."


def test_starts_and_marks_stay_out_of_the_margin_that_joins_a_crop(tmp_path):
    walls = [room(-9j, 12 + 5j), [6, 6 + 5j], [0, 2], [4, 8], [10, 12]]
    field, notes = imported(tmp_path, export(walls, size=(12, 5)))
    assert "top edge" in notes and len(field.rows) == 4 + 6
    assert all(y > 4 for _, y in placed_squares(field))


def test_a_crop_takes_in_nothing_to_join_ground_that_is_not_fought_over(tmp_path):
    walls = [room(3, 12 + 8j), [8, 8 + 8j], [4j, 3 + 4j], [-9, -9 + 8j]]
    field, notes = imported(tmp_path, export(walls, [(8 + 3.5j, 8 + 4.5j)]))
    assert field.board.grid == (13, 9) and "Took in" not in notes
    assert "1 wall outside the picture" in notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (export([]), "has no walls."),
        (export([]).replace('"line_of_sight": [], ', ""), "has no walls."),
        (export([room(20, 30 + 5j)]), "has no walls inside its picture."),
    ],
)
def test_a_file_with_no_walls_says_so(text, words, tmp_path):
    field, notes = imported(tmp_path, text)
    assert words in notes and set("".join(bare(field))) == {"."}
    assert all(0 < x < 12 and 0 < y < 8 for x, y in placed_squares(field))


def test_a_sealed_room_is_kept_and_a_column_filled_and_both_are_named(tmp_path):
    walls = [room(0, 16 + 8j), [4, 4 + 8j], [12, 12 + 8j], room(7 + 3j, 9 + 5j)]
    field, notes = imported(tmp_path, export(walls, [(4 + 3.5j, 4 + 4.5j)], (16, 8)))
    assert bare(field)[4] == "#...+..###..#...#"
    assert named(notes, "Kept") == [(14, 4)] and named(notes, "Filled in") == [(8, 4)]


@pytest.mark.parametrize("size", [1 + 1j, 1 + 3j, 2 + 1j, 2 + 2j, 3 + 3j])
@pytest.mark.parametrize("shift", [0, 0.25, 0.5 + 0.5j, 0.75j])
def test_no_room_is_lost_unsaid(size, shift, tmp_path):
    near = 12 + 2j + shift
    far = near + size
    text = export([room(0, 10 + 8j), room(near, far)], [(10 + 3.5j, 10 + 4.5j)], (20, 8))
    ((x, y),) = named(imported(tmp_path, text)[1], "(?:Kept|Filled in|Walled up)")
    assert near.real - 0.5 <= x <= far.real + 0.5 and near.imag - 0.5 <= y <= far.imag + 0.5


def test_a_donjon_room_with_no_way_in_is_kept_and_named(tmp_path):
    field, notes = imported(tmp_path, TSV + "\tF\tSD\n")
    assert field.rows[7] == "#..#####" and named(notes, "Kept") == [(2, 7)]


@given(st.floats(0, 6.3), st.floats(0, 1), st.floats(0, 1), st.booleans())
def test_at_any_slant_walls_hold_and_the_door_is_the_only_way(angle, dx, dy, has_door):
    def placed(line):
        return [at * cmath.rect(1, angle) + complex(10 + dx, 10 + dy) for at in line]

    walls = [placed(room(-6 - 4j, 6 + 4j)), placed([-4j, -0.5j]), placed([0.5j, 4j])]
    middle = [placed([-0.5j, 0.5j])]
    text = export(walls, middle, (21, 21)) if has_door else export(walls + middle, size=(21, 21))
    rows = read_vtt(text, None).rows
    scale = len(rows) // 21

    def places(rows):
        parts = [set(area.squares()) for area in areas(rows)]
        spots = [(round(at.real * scale), round(at.imag * scale)) for at in placed([-3, 3, 8j])]
        return [next((n for n, it in enumerate(parts) if at in it), "rock") for at in spots]

    west, east, outside = places(rows)
    assert (west == east) == has_door and not {outside, "rock"} & {west, east}
    assert len(set(places([row.replace("+", "#") for row in rows]))) == 3


points = st.builds(complex, *[st.integers(-8, 56).map(lambda n: n / 4)] * 2)
polylines = st.lists(st.lists(points, max_size=5), max_size=6)


@given(polylines, st.lists(st.tuples(points, points), max_size=3), polylines)
def test_any_scribble_is_refused_or_can_be_fought_over(tmp_path_factory, walls, doors, objects):
    folder = tmp_path_factory.mktemp("scribble")
    with suppress(BadFile):
        field, _ = imported(folder, export(walls, doors, objects=objects))
        for start in field.board.grid.squares(field.starts["blue"]):
            assert route(field.board, start, field.starts["red"])


def test_a_donjon_dungeon(tmp_path):
    field, notes = imported(tmp_path, TSV, "The Crypt (tsv).txt")
    assert field.name == "The Crypt"
    assert bare(field) == DUNGEON.translate(str.maketrans(".Fsdxp", "#..+++")).split()
    assert all(words in notes for words in ("1 secret door", "1 portcullis", "1 square of stairs"))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TSV.replace("\n", "\r\n"),
        "\n" + "\n".join(line.rstrip() for line in TSV.splitlines()) + "\n\n",
        TSV.lower().replace("f", " f "),
        TSV.replace("F", '"F"'),
        TSV.replace("\t", ","),
        TSV.replace("\t", ";"),
    ],
)
def test_a_dungeon_as_people_save_it(text, tmp_path):
    assert imported(tmp_path, text, "a.tsv") == imported(tmp_path, TSV, "a.tsv")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", TSV.replace("DL", "XX"), 'line 3, cell 5: "XX" is not'),
        ("a.txt", TSV.replace("\t", " "), "with tabs between"),
        ("a.txt", TSV.replace("\n", "\n\n"), "line 4: is blank"),
        ("a.txt", TSV.replace("\n", "\n  \n"), "line 4: is blank"),
        ("a.txt", "\t\t\n", "not a kind of file"),
        ("a.txt", "###\n1.2\n", "not a kind of file"),
        ("a.txt", "F\tF\n", "no room for a battle"),
        ("a.txt", "F\t" * 251, "limit of 250"),
        ("a.png", "", "Universal VTT export"),
        ("a.uvtt", '{"rooms": []}', "not a kind of file"),
        ("a.uvtt", export([])[:-9], "Invalid JSON"),
        ("a.uvtt", '{"portals":' + "[" * 100_000, "Invalid JSON"),
        ("a.uvtt", '{"line_of_sight": []}', "resolution: Field required"),
        ("a.uvtt", export([[0, 1]]).replace("1.0", "NaN"), "line_of_sight, 1, 2, x"),
        ("a.uvtt", export([], size=(251, 9)), "is 251 x 9"),
        ("a.uvtt", export([[0, 400] * 200]), "more walls"),
        ("a.uvtt", '{"portals":[' + "0," * 400_000, "more walls"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_with_its_cause(name, text, cause, tmp_path):
    with pytest.raises(BadFile, match=cause):
        imported(tmp_path, text, name)


def test_the_command_writes_a_map_and_replaces_nothing_unasked(home, tmp_path, capsys):
    def status(*more):
        with pytest.raises(SystemExit) as ending:
            main(["import", str(tmp_path / "a.tsv"), "-o", *more])
        return ending.value.code

    (tmp_path / "a.tsv").write_text(TSV)
    assert status("crypt") == 0
    assert "1 portcullis" in capsys.readouterr().out
    assert read_map(home / "maps" / "crypt.toml").field.board.grid == (8, 7)
    assert [status("crypt"), status("crypt", "--force")] == [1, 0]
    assert status(str(tmp_path / "a.tsv"), "--force") == 2
