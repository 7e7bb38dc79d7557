import os

import pytest

from skirmish.content.loadouts import make_loadout, read_loadout
from skirmish.content.maps import make_map, read_map
from skirmish.content.problems import BadFile
from tests.content.samples import PAST_THE_LIMITS
from tests.scenes import unit


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_a_file_past_a_limit_is_refused_in_a_few_words(case, tmp_path):
    text, cause = PAST_THE_LIMITS[case]
    (path := tmp_path / "vast.toml").write_text(text(1000))
    with pytest.raises(BadFile, match=cause) as caught:
        (read_map if text(1).startswith("grid") else read_loadout)(path)
    assert len(str(caught.value).replace(str(path), "")) < 5000


def test_a_file_past_a_megabyte(tmp_path):
    (path := tmp_path / "vast.txt").write_text("1.2" + " " * 2**20)
    with pytest.raises(BadFile, match="limit of 1 MB"):
        read_map(path)


def test_a_file_of_too_many_values(tmp_path):
    (path := tmp_path / "vast.toml").write_text("a = [" + "1," * 20_000 + "]")
    with pytest.raises(BadFile, match="limit of 20,000 values"):
        read_map(path)


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.txt")
    with pytest.raises(BadFile, match="not a plain file"):
        read_map(path)


def test_the_limits_themselves_are_allowed():
    grid = "\n".join(["1" + "." * 248 + "2"] * 250)
    assert make_map({"grid": grid, "name": "n" * 60}).field.board.grid == (250, 250)
    assert len(make_loadout({"units": [unit("A", *["musket"] * 12)] * 40}).sheets) == 40


def test_a_grid_is_not_taken_for_a_key_of_many_parts(tmp_path):
    row = "1" + ".T" * 100 + ".2"
    (path := tmp_path / "orchard.toml").write_text(f"# {row}\ngrid = '''\n{row}\n'''")
    assert read_map(path).field.rows == (row,)
