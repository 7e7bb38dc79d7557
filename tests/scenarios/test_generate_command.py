import shlex
from typing import get_args, get_type_hints

import pytest

from skirmish.cli import main
from skirmish.cli.generate import generate
from skirmish.content.generate import STYLES, generate_map
from skirmish.content.library import open_map


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def test_it_writes_an_ordinary_map_that_passes_check(tmp_path):
    file = tmp_path / "town.toml"
    assert run("generate", "--seed", 7, "--style", "Town", "--size", "24X18", "-o", file) == 0
    assert run("check", file) == 0
    assert open_map(file).field == generate_map(7, "town", (24, 18)).field


def test_the_first_line_of_a_map_is_the_command_that_draws_it_again(tmp_path):
    first, again = tmp_path / "first.toml", tmp_path / "again.toml"
    run("generate", "-o", first)
    command = shlex.split(first.read_text().splitlines()[0].removeprefix("# skirmish"))
    run(*command, "-o", again)
    assert again.read_text() == first.read_text()


def test_it_replaces_a_file_only_when_told_to(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("my own work")
    assert run("generate", "--seed", 1, "-o", file) == 1
    assert file.read_text() == "my own work"
    assert run("generate", "--seed", 1, "-o", file, "--force") == 0
    assert open_map(file).field == generate_map(1).field


@pytest.mark.parametrize("size", ["15x20", "30x251", "30", "-30x20", "wide", "9" * 30 + "x20"])
def test_a_bad_size_is_a_wrong_call_and_writes_nothing(size, tmp_path, capsys):
    assert run("generate", f"--size={size}", "-o", tmp_path / "map.toml") == 2
    assert "--size" in capsys.readouterr().err
    assert not (tmp_path / "map.toml").exists()


def test_it_offers_every_style():
    assert get_args(get_args(get_type_hints(generate)["style"])[0]) == STYLES


@pytest.mark.parametrize("name", ["g-men", ".hid", "what?"])
def test_a_name_that_would_hide_a_file_or_be_hidden_is_refused(name, home):
    with pytest.raises(SystemExit) as caught:
        main(["generate", "-o", name])
    assert caught.value.code == 1
    assert not (home / "maps").exists()


@pytest.mark.parametrize("mission", ["hold", "rescue"])
def test_a_setting_is_taken_in_any_case_and_kept_in_the_first_line(mission, tmp_path):
    first, again = tmp_path / "first.toml", tmp_path / "again.toml"
    assert run("generate", "--seed", 7, "--mission", mission, "--setting", "SNOW", "-o", first) == 0
    assert run("check", first) == 0
    assert open_map(first).field.setting == "snow"
    command = shlex.split(first.read_text().splitlines()[0].removeprefix("# skirmish"))
    run(*command, "-o", again)
    assert again.read_text() == first.read_text()


def test_an_unknown_setting_is_a_wrong_call_that_lists_the_choices(tmp_path, capsys):
    assert run("generate", "--setting", "jungle", "-o", tmp_path / "map.toml") == 2
    assert "trenches" in capsys.readouterr().err
    assert not (tmp_path / "map.toml").exists()
