import subprocess
import tomllib
from codecs import BOM_UTF8

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.content.drafts import shapes
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.protected_files import is_shipped, shipped_names
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.maps import read_map
from skirmish.content.problems import BadFile
from skirmish.home import shipped

MAP = '''\
# Drawn on a train.
name   = 'Yard'   # working title
grid = """
    ######
    #1  2
    # o  #
"""  # small for now

# Clutter
[legend]
o = { name = "barrel", enter = "no" }  # oak
'''

SQUAD = """\
name = "Posse"  # the first

# The boss
[[units]]
name = 'Marshal'
level = 3  # a veteran
weapons = [
  "AK-47",  # borrowed
  { id = "mills-bomb", count = 2 },  # just in case
]
# armor = "plate"

# The kid
[[units]]
name = "Kid"

[[units.weapons]]
id = "luger"  # his father's

# The cook
[[units]]
name = "Cook"
ready = 2
weapons = ["luger", "buntline"]

# Our own
[weapons.buntline]
like = "colt-army"
"""


def opened(kind, folder, content, name="mine.toml"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return kind(path)


def shipped_draft(name):
    kind = MapDraft if "maps/" in name else LoadoutDraft
    return kind(shipped() / name)


def paint(draft, square, glyph):
    draft.draw(shapes.painted(draft.rows, {square: glyph}))


@pytest.mark.parametrize("name", [it for it in shipped_names() if "campaigns/" not in it])
def test_a_shipped_file_is_saved_byte_for_byte_and_only_elsewhere(name, tmp_path):
    original = shipped() / name
    before = original.read_bytes()
    draft = shipped_draft(name)
    assert draft.needs_a_name
    assert draft.text.encode() == before
    draft.save(tmp_path / original.name)
    assert (tmp_path / original.name).read_bytes() == before
    assert not draft.needs_a_name


@pytest.mark.parametrize("name", [it for it in shipped_names() if "campaigns/" not in it])
def test_one_edit_of_a_shipped_file_changes_one_line(name):
    draft = shipped_draft(name)
    before = draft.text.splitlines()
    if "maps/" in name:
        paint(draft, (0, 0), "1" if draft.rows[0][0] != "1" else "2")
    else:
        draft.change_unit(0, "name", "Someone else")
    assert sum(a != b for a, b in zip(before, draft.text.splitlines(), strict=True)) == 1


def test_a_shipped_file_is_never_written_over_but_its_neighbor_is(home, monkeypatch):
    monkeypatch.setattr("skirmish.content.drafts.protected_files.shipped", lambda: home)
    theirs = home / next(name for name in shipped_names() if name.startswith("maps"))
    theirs.parent.mkdir()
    draft = opened(MapDraft, theirs.parent, MAP, theirs.name)
    (home / "link.toml").symlink_to(theirs)
    paint(draft, (2, 1), "T")
    for path in theirs, home / "link.toml":
        with pytest.raises(BadFile, match="came with the game"):
            draft.save(path, overwrite=True)
    assert theirs.read_text() == MAP
    for _ in range(2):
        draft.save(theirs.with_name("mine.toml"))
    assert not is_shipped(draft.path)


@pytest.mark.skipif(not (shipped() / ".git").exists(), reason="needs a git checkout")
def test_the_list_of_shipped_files_is_whole():
    command = ["git", "ls-files", "maps", "loadouts", "campaigns"]
    tracked = subprocess.check_output(command, cwd=shipped(), text=True).split()
    assert sorted(shipped_names()) == sorted(tracked)


def test_painting_changes_one_row(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    paint(draft, (1, 2), "T")
    assert draft.text == MAP.replace("# o  #", "#To..#").replace('"""', "'''")


def test_a_setting_changes_one_value_or_adds_one_line(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    draft.set("name", "Dock")
    draft.set("rounds", 9)
    draft.define({"o": {"name": "other"}, "&": {"name": "hedge"}})
    expected = MAP.replace("Yard", "Dock").replace("grid =", "rounds = 9\ngrid =")
    assert draft.text == expected + '"&" = { name = "hedge" }\n'


@pytest.mark.parametrize("kind", [MapDraft, LoadoutDraft])
def test_a_mark_and_windows_line_ends_are_kept(kind, tmp_path):
    text = MAP if kind is MapDraft else SQUAD
    content = BOM_UTF8 + text.replace("\n", "\r\n").encode()
    draft = opened(kind, tmp_path, content)
    draft.save(draft.path)
    assert draft.path.read_bytes() == content
    draft.set("description", "New.")
    draft.save(draft.path)
    assert draft.path.read_bytes().replace(b'description = "New."\r\n', b"") == content


@pytest.mark.parametrize("legend", ["", "legend.o = {}", "legend = { o = {} }", "[legend.o]"])
def test_terrain_joins_a_legend_of_any_form(legend, tmp_path):
    draft = opened(MapDraft, tmp_path, f"grid = '1.2'\n{legend}")
    draft.define({"&": {"name": "hedge"}})
    draft.set("rounds", 9)
    paint(draft, (1, 0), "&")
    draft.save(draft.path)
    field = read_map(draft.path).field
    assert (field.board.terrain((1, 0)).name, field.rounds) == ("hedge", 9)


def test_undo_and_redo(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    paint(draft, (2, 1), "T")
    draft.draw(shapes.painted(draft.rows, {(3, 1): "T"}), amend=True)
    draft.set("rules", "percentile")
    last = draft.text
    assert [draft.undo() for _ in range(3)] == [True, True, False]
    assert (draft.text, draft.changed) == (MAP, False)
    assert [draft.redo() for _ in range(3)] == [True, True, False]
    assert (draft.text, draft.changed) == (last, True)


def test_a_refused_edit_changes_nothing(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    with pytest.raises(BadFile, match="rounds"):
        draft.set("rounds", 0)
    assert (draft.text, draft.undo()) == (MAP, False)


def test_a_half_drawn_map_is_saved_and_opened_again(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    paint(draft, (1, 1), ".")
    draft.set("objective", "hold")
    draft.save(draft.path)
    with pytest.raises(BadFile, match=r"(?s)no start square for blue.*hold needs"):
        MapDraft(draft.path).finished()


@pytest.mark.parametrize("text", ["grid = '1?2'", "grid = 3", "", "grid = '12'\nrule = 1", "["])
def test_a_spoiled_map_is_refused(text, tmp_path):
    with pytest.raises(BadFile):
        opened(MapDraft, tmp_path, text)


def test_another_file_or_another_programs_change_is_not_replaced_unasked(tmp_path):
    draft = opened(MapDraft, tmp_path, MAP)
    other = opened(MapDraft, tmp_path, MAP, "other.toml").path
    draft.path.write_text(MAP + "# changed elsewhere\n")
    for path in other, draft.path:
        with pytest.raises(FileExistsError):
            draft.save(path)
    draft.save(draft.path, overwrite=True)
    assert draft.path.read_text() == MAP


def test_a_bare_grid_stays_one_until_it_has_a_setting(tmp_path):
    draft = opened(MapDraft, tmp_path, "\n  1 2\n  #\n", "bare.txt")
    paint(draft, (1, 1), "=")
    assert (draft.text, draft.needs_a_name) == ("\n  1 2\n  #=.\n", False)
    draft.set("rules", "percentile")
    assert draft.needs_a_name
    draft.save(tmp_path / "bare.toml")
    assert read_map(draft.path).field.rows == ("1.2", "#=.")


edges = st.integers(-1, 2)


@given(st.lists(st.tuples(edges, edges, edges, edges, st.sampled_from(".#'")), max_size=4))
def test_the_text_always_reads_as_the_rows(tmp_path_factory, changes):
    text = "legend.\"'\" = {}\ngrid = '''\n  #\n\n   1  2\n\n      #'''"
    draft = opened(MapDraft, tmp_path_factory.mktemp("rows"), text)
    for *moves, glyph in changes:
        rows = shapes.resized(draft.rows, *moves)
        if rows and rows[0]:
            draft.draw((glyph * len(rows[0]), *rows[1:]))
    draft.save(draft.path)
    assert MapDraft(draft.path).rows == draft.rows


def test_map_text_reads_back():
    tables = {"name": 'A "b"', "grid": "1'\\2\n", "legend": {"'": {}, "\\": {"opaque": True}}}
    assert tomllib.loads(map_text(tables | {"blue": None}, "One.\nTwo.")) == tables


def test_shapes():
    assert shapes.line((4, 2), (0, 0)) == [(0, 0), (1, 0), (2, 1), (3, 2), (4, 2)]
    blank = ("....",) * 3
    boxed = shapes.painted(blank, dict.fromkeys(shapes.box((3, 2), (0, 0)), "#"))
    assert boxed == ("####", "#..#", "####")
    assert shapes.resized(("1#", "T2"), left=1, bottom=-1) == (".1#",)
    assert shapes.symmetric(("1#.", "T.."), "across") == ("1#2", "T.T")
    assert shapes.symmetric(("1#.", "T.."), "down") == ("1#.", "2#.")
    assert shapes.symmetric(("1#.", "T.."), "turned") == ("1#T", "T#2")


def test_a_new_key_goes_with_its_unit(tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    draft.change_unit(0, "level", 4)
    draft.change_unit(1, "morale", 9)
    draft.change_unit(2, "leader", True)
    assert draft.text == (
        SQUAD.replace("level = 3", "level = 4")
        .replace('"Kid"\n', '"Kid"\nmorale = 9\n')
        .replace('"buntline"]\n', '"buntline"]\nleader = true\n')
    )


@pytest.mark.parametrize(("number", "first", "after"), [(1, "kid", "The cook"), (2, "cook", "Our")])
def test_a_unit_takes_only_its_own_comments_with_it(number, first, after, tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    draft.remove_unit(number)
    assert draft.text == SQUAD[: SQUAD.index(f"# The {first}")] + SQUAD[SQUAD.index(f"# {after}") :]


@pytest.mark.parametrize(("number", "before"), [(1, "# The kid"), (3, "# Our own")])
def test_a_new_unit_comes_above_the_next_comment(number, before, tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    draft.add_unit({"name": "New", "weapons": [{"id": "luger"}]}, number)
    new = '[[units]]\nname = "New"\nweapons = ["luger"]\n\n'
    assert draft.text == SQUAD.replace(before, new + before)


def test_rearming_touches_only_the_entry_changed(tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    rifle, bombs = draft.weapons(0)
    draft.rearm(0, [rifle, bombs | {"count": 3}, {"id": "saber"}])
    draft.rearm(1, [{"id": "luger", "spare": 8}])
    assert draft.text == (
        SQUAD.replace("count = 2", "count = 3")
        .replace("in case\n", 'in case\n  "saber",\n')
        .replace("father's\n", "father's\nspare = 8\n")
    )


def test_a_pair_that_is_broken_up_leaves_one_in_hand(tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    draft.rearm(2, draft.weapons(2)[1:])
    assert draft.unit(2) == {"name": "Cook", "ready": 1, "weapons": ["buntline"]}


def test_a_trial_is_the_validators_word(tmp_path):
    draft = opened(LoadoutDraft, tmp_path, SQUAD)
    assert draft.trial(0, {"shield": True}) is None
    assert draft.trial(1, {"shield": True}).shield
    assert draft.trial_weapons(1, [{"id": "luger", "accessories": ["bipod"]}]) is None


INLINE = 'units = [\n  { name = "A" },  # one\n  { name = "B", weapons = ["uzi"] },\n]\n# End'
WEAPONS = [{"id": "luger"}, {"id": "uzi", "spare": 5}, {"id": "g3", "accessories": ["bipod"]}]
edits = st.tuples(
    st.sampled_from(["add", "remove", "level", "rearm"]),
    st.integers(0, 9),
    st.lists(st.sampled_from(WEAPONS), max_size=4),
)


@given(st.sampled_from([SQUAD, INLINE, LoadoutDraft.BLANK]), st.lists(edits, max_size=6))
def test_any_edits_mean_what_they_say(tmp_path_factory, text, edits):
    draft = opened(LoadoutDraft, tmp_path_factory.mktemp("edits"), text)

    def squad():
        sheets = draft.loadout.sheets
        return [[each.name, each.level, draft.weapons(n)] for n, each in enumerate(sheets)]

    expected = squad()
    for edit, n, weapons in edits:
        number = n % len(expected)
        if edit == "add":
            draft.add_unit({"name": "N", "weapons": weapons}, number + 1)
            expected.insert(number + 1, ["N", 2, weapons])
        elif edit == "remove" and len(expected) > 1:
            draft.remove_unit(number)
            del expected[number]
        elif edit == "level":
            draft.change_unit(number, "level", n + 1)
            expected[number][1] = n + 1
        elif edit == "rearm":
            draft.rearm(number, weapons)
            expected[number][2] = weapons
        assert squad() == expected
    assert all(line in draft.text for line in ("# Our own", "# End") if line in text)
