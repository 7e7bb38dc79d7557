import json

import pytest

from skirmish.cli import main
from skirmish.content.exports import export_kind
from skirmish.content.importing import import_map
from skirmish.content.problems import BadFile

VTT = {"resolution": {"map_size": {"x": 9, "y": 9}}, "line_of_sight": []}
PICTURE = {"image": "A" * 1_200_000}
EXPORTS = {
    "small": (json.dumps(VTT), "a Universal VTT export"),
    "picture last": ("\ufeff\n" + json.dumps(VTT | PICTURE, indent=2), "a Universal VTT export"),
    "picture first": (json.dumps(PICTURE | VTT), "a Universal VTT export"),
    "donjon": ("\tF\tF\tF\tDL\tF\n" * 4, "a donjon export"),
}
NAMES = ["a.dd2vtt", "a.json", "a.txt", "a.toml", "a"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_is_imported_whatever_its_name(export, name, tmp_path):
    for each in name, "usual.uvtt":
        (tmp_path / each).write_text(EXPORTS[export][0], "utf-8")
    text, usual = (import_map(tmp_path / each).text for each in (name, "usual.uvtt"))
    assert text == usual.replace('"usual"', '"a"')


@pytest.mark.parametrize("command", ["play", "check", "sim", "odds", "edit"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("export", EXPORTS)
def test_a_command_given_an_export_points_to_import(export, name, command, home, tmp_path, capsys):
    text, kind = EXPORTS[export]
    path = tmp_path / name
    path.write_text(text, "utf-8")
    with pytest.raises(SystemExit) as ending:
        main([command, str(path)])
    assert ending.value.code == 1
    assert capsys.readouterr().err == (
        f"{path}: is {kind}. Make a map of it with `skirmish import FILE -o NAME`.\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "#####\n#1,2#\n#####\n",
        "grid = '''\n" + "F,F,F,F\n" * 9 + "'''\n[legend]\nF = {}\n",
        json.dumps({"format": 2, "name": "portals", "description": '"portals": none'}),
    ],
)
def test_the_games_own_files_are_not_exports(text, tmp_path):
    (tmp_path / "a").write_text(text)
    assert export_kind(tmp_path / "a") is None


@pytest.mark.parametrize("export", ["small", "donjon"])
def test_an_export_in_utf_16_is_refused_for_that(export, tmp_path):
    (tmp_path / "a.txt").write_text(EXPORTS[export][0], "utf-16")
    with pytest.raises(BadFile, match="Save it as UTF-8"):
        import_map(tmp_path / "a.txt")
