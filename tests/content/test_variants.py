"""A file as people really save it reads like the clean one, or is refused with the cause."""

import re
from unicodedata import normalize

import pytest

from skirmish.content.loadouts import read_loadout
from skirmish.content.maps import read_map
from skirmish.content.problems import BadFile
from tests.content.samples import GRID, LOADOUT, MAP

FILES = {
    "map.toml": (MAP, read_map),
    "grid.txt": (GRID.replace("o", "."), read_map),
    "squad.toml": (LOADOUT, read_loadout),
}
SAVED_AS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "no last newline": str.rstrip,
    "blank lines": lambda text: "\n \n" + text.replace("'''\n#", "'''\n\n  \n#") + "\n\n",
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "double quotes": lambda text: text.replace("'''", '"""'),
    "split accents": lambda text: normalize("NFD", text),
    "spaces for dots": lambda text: re.sub(r"(?m)^#.*", lambda row: row[0].replace(".", " "), text),
}


@pytest.fixture
def read(tmp_path):
    def read(name, data):
        (path := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return FILES[name][1](path)

    return read


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", FILES)
def test_a_way_of_saving_changes_nothing(name, way, read):
    clean = FILES[name][0]
    assert read(name, SAVED_AS[way](clean)) == read(name, clean)


@pytest.mark.parametrize(
    ("name", "clean", "typed"),
    [
        ("squad.toml", '"ak-47"', '"AK-47"'),
        ("squad.toml", '"ak-47"', '" ak-47 "'),
        ("squad.toml", '"mills-bomb"', '"Mills Bomb"'),
        ("squad.toml", '"mills-bomb"', '"Mills\xa0bomb"'),
        ("squad.toml", '  "buntline"', '"Buntline Special"'),
        ("squad.toml", '"duster"', '"Duster"'),
        ("squad.toml", '"leather"', '"Leather coat"'),
        ("squad.toml", '"fast-draw"', '"Fast-Draw"'),
        ("squad.toml", '"expanding"', '"EXPANDING"'),
        ("squad.toml", '["torso", "legs"]', '"Torso legs"'),
        ("squad.toml", "= 30", '= 30\nkind = "Pistol"\nhands = 1\npen_class = "g"'),
        ("map.toml", '"percentile"', '"Percentile"'),
        ("map.toml", '"light"', '"Light"'),
    ],
)
def test_a_way_of_typing_changes_nothing(name, clean, typed, read):
    text = FILES[name][0]
    assert clean in text
    assert read(name, text.replace(clean, typed)) == read(name, text)


def test_a_glyph_with_a_split_accent_is_one_square(read):
    text = normalize("NFD", 'grid = "1é2"\n[legend]\n"é" = { name = "stump" }')
    assert read("map.toml", text).field.board.terrain((1, 0)).name == "stump"


def test_short_rows_are_filled_with_open_ground(read):
    assert read("grid.txt", "  1..#\n\n   2").field.rows == ("1..#", "....", ".2..")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["map.toml", "squad.toml"])
def test_another_encoding_is_named(name, encoding, read):
    with pytest.raises(BadFile, match="Save it as UTF-8"):
        read(name, FILES[name][0].encode(encoding))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("grid = '''\n1\t2'''", "row 1, column 2: is a tab"),
        ("grid = '''\n\t1.2\n\t...'''", "row 1, column 1: is a tab"),
        ("grid = '1\xa02'", "U+00A0 can't be seen"),
        ('grid = """\n1.\\\n.2."""\n[legend]\n\'\\\' = {}', "needs ''' round it"),
        ("grid = “1.2”", "straight quotes"),
        ("grid = 1.2.", "is not valid TOML"),
        ("name = Crossroads", "Put text in quotes"),
        ("name = 'a\ngrid = 2", "left open"),
        ('name = "a\ngrid = 2', "closing quote"),
        ("[legend.o]\nopaque = True", "Write true or false"),
        ("```toml\ngrid = '1.2'\n```", "Remove the ```"),
        ("#####\n1...2\n", "ends in .txt"),
        ("[legend]\no = {}\ngrid = '1.2'", "Move it above [legend]"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause, read):
    with pytest.raises(BadFile, match=re.escape(cause)):
        read("map.toml", text)
