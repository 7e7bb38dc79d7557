"""A map's `setting` in the editor."""

from skirmish.content.maps import read_map
from tests.authoring.test_editor import SMALL, editor
from tests.screens import driven, press, screen_text

COMMENTED = f"# My yard.\nname = 'Yard'  # For now.\n{SMALL}"


@driven
async def test_the_form_sets_it_and_keeps_the_comments(home):
    app, path = editor(home, COMMENTED)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "e", "up", "right", "right")
        assert "snow" in screen_text(app)
        await press(pilot, "escape", "s")
    assert read_map(path).field.setting == "snow"
    assert path.read_text().replace('setting = "snow"\n', "") == COMMENTED


@driven
async def test_choosing_none_removes_the_key_and_can_be_undone(home):
    text = f'setting = "desert"\n{SMALL}'
    app, path = editor(home, text)
    async with app.run_test() as pilot:
        await press(pilot, "e", "up", "left", "escape", "s")
        assert path.read_text() == SMALL
        await press(pilot, "u", "s")
        assert path.read_text() == text


@driven
async def test_more_terrain_is_offered_by_the_settings_names_and_written_by_the_usual_ones(home):
    app, path = editor(home, f'setting = "desert"\n{SMALL}')
    async with app.run_test() as pilot:
        await press(pilot, "a")
        assert "sagebrush" in screen_text(app)
        await press(pilot, "down", "enter", "s")
    assert [terrain.name for _, terrain in read_map(path).field.legend] == ["crops"]
