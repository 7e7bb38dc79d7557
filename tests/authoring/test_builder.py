import re
import tomllib
from pathlib import Path

import pytest

from skirmish.cli import main
from skirmish.content.loadouts import read_loadout
from skirmish.content.points import squad_points
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.editor.screen import MapEditorScreen
from tests.screens import app_for, click, driven, find, press, screen_text, settle

POSSE = """\
name = "Sgt [b's [/]"

[[units]]
name = "[Elite]"
weapons = ["luger", { id = "mills-bomb", count = 2 }]

[[units]]
name = "こんにちは"
weapons = ["longbow"]
"""


def builder(home, text=POSSE):
    path = home / "posse.toml"
    path.write_text(text, "utf-8")
    return app_for(lambda: SquadBuilderScreen(path)), path


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@driven
async def test_snapshot(home, size, snapshot, monkeypatch):
    """Prices are pinned, so that tuning them leaves the picture as it is."""
    monkeypatch.setattr("skirmish.tui.builder.unit_list.unit_points", lambda sheet, rules: 30)
    monkeypatch.setattr("skirmish.tui.builder.panes.squad_points", lambda sheets, rules: 60)
    monkeypatch.setattr("skirmish.tui.builder.screen.BUDGETS", {"pulp": 100})
    app, _ = builder(home)
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        snapshot.snapshot_dir = Path(__file__).parent / "snapshots"
        snapshot.assert_match(screen_text(app), f"builder-{size[0]}x{size[1]}.txt")


@driven
async def test_a_squad_by_keys(home):
    app = app_for(lambda: SquadBuilderScreen(None))
    async with app.run_test() as pilot:
        await press(pilot, "enter", "enter", "enter", *"jl", "escape", *"jjjl", *"jjll", "c")
        await press(pilot, "a", "k", "k", "enter", *"Quix", "enter", "s", "enter")
        path = home / "loadouts" / "my-squad.toml"
        await press(pilot, "tab")
        assert f"{squad_points(read_loadout(path).sheets, 'd20')} of " in screen_text(app)
    weapons = [{"id": "luger", "accessories": ["short-barrel"]}]
    armed = {"weapons": weapons, "armor": "leather", "level": 4}
    units = tomllib.loads(path.read_text())["units"]
    assert units == [{"name": "Abel", **armed}, {"name": "Caleb", **armed}, {"name": "Quix"}]


@driven
async def test_a_squad_by_mouse(home):
    app, path = builder(home)
    async with app.run_test() as pilot:
        await settle(pilot)
        for label in "Add a unit", "Add one", "Modern", "AK-47":
            await click(pilot, label)
        y = find(app, "Level")[1]
        line = screen_text(app).split("\n")[y]
        for arrow in "››‹":
            await click(pilot, (line.index(arrow), y))
        await click(pilot, "Save")
    assert path.read_text("utf-8") == (
        f'{POSSE}\n[[units]]\nname = "Abel"\nweapons = ["ak-47"]\nlevel = 3\n'
    )


@driven
async def test_only_what_fits_is_on_offer(home):
    def offered():
        return re.findall(r"(\w[\w ]*?) +‹", screen_text(app))

    app, _ = builder(home)
    async with app.run_test() as pilot:
        await press(pilot, "enter")
        assert offered() == ["Barrel", "Holster", "Scope", "Ammunition", "Spare rounds"]
        await press(pilot, "escape", "j", "enter")
        assert offered() == ["How many"]
        await press(pilot, "escape", "tab")
        assert "Shield" not in " ".join(offered())
        await press(pilot, "tab", *"jjjjl", "w")
        assert "Luger" in screen_text(app) and "Thompson" not in screen_text(app)


@driven
async def test_a_bad_figure_is_refused_in_place_and_the_budget_can_be_set(home):
    app, _ = builder(home)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, *"jjjjjj", "enter", "1", "1", "enter")
        assert "Level should be at most 10" in screen_text(app)
        await press(pilot, "escape", *"ejj", "enter", "5", "enter", "escape")
        assert re.search(r"of 5 points under d20, \d+ over", screen_text(app))
        assert not draft.changed


@pytest.mark.parametrize(
    ("arguments", "screen", "file"),
    [
        (["warehouse"], MapEditorScreen, "warehouse.toml"),
        (["g-men"], SquadBuilderScreen, "g-men.toml"),
        (["fort"], MapEditorScreen, "home/maps/fort.toml"),
        (["fort", "--squad"], SquadBuilderScreen, "home/loadouts/fort.toml"),
    ],
)
def test_the_command_opens_the_right_screen(arguments, screen, file, monkeypatch):
    opened = []
    monkeypatch.setattr("skirmish.cli.edit.show", lambda make: opened.append(make()))
    with pytest.raises(SystemExit):
        main(["edit", *arguments])
    assert type(opened[0]) is screen and opened[0].draft.path.match(file)


def test_the_command_reports_a_bad_file(home, capsys):
    _, path = builder(home, POSSE.replace("luger", "lugar"))
    with pytest.raises(SystemExit, match="1"):
        main(["edit", str(path)])
    assert 'Did you mean "luger"' in capsys.readouterr().err


@driven
async def test_a_trait_is_given_and_taken_away():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        builder = SquadBuilderScreen(None)
        await pilot.app.push_screen(builder)
        await settle(pilot)
        await click(pilot, "Traits")
        for traits in ("medic",), ():
            await click(pilot, "Medic")
            assert builder.draft.loadout.sheets[0].traits == traits
