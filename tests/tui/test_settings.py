"""Reading and writing the settings, and the keys that come of them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.tui.builder.screen import BUILDER
from skirmish.tui.editor.screen import EDITOR
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.key_names import key_named
from skirmish.tui.kit.keys import BATTLE, Keymap, why_reserved
from skirmish.tui.kit.settings import read_settings, write_changes
from skirmish.tui.menus.load import LoadScreen
from skirmish.tui.play.replay import ReplayScreen
from skirmish.tui.play.result import ResultScreen
from tests.screens import app_for, click, driven, press, settle

SCREENS = BATTLE, EDITOR, BUILDER, LoadScreen.KEYS, ReplayScreen.KEYS, ResultScreen.KEYS
SPELLINGS = {
    "f5": ["F5", " f5 "],
    "P": ["P", "Shift+P", "shift+p", "S-p"],
    "ctrl+f": ["Ctrl+F", "ctrl-f", "C-f", "Control + F"],
    "ctrl+shift+f": ["Shift+Ctrl+F"],
    "pageup": ["Page Up", "PgUp"],
    "space": [" ", "Space"],
    "shift+tab": ["S-tab", "Shift+Tab"],
    "?": ["?", "question_mark"],
    "+": ["+", "plus", "add"],
    "-": ["-", "minus"],
    "/": ["slash"],
    "н": ["н"],
    None: ["", "left_shift", "fire", "F99", "ctrl+", "hot+f", "shift+1", "\x1b", "ab"],
}


@pytest.mark.parametrize("key", SPELLINGS)
def test_a_key_is_read_as_people_spell_it(key):
    assert {key_named(spelling) for spelling in SPELLINGS[key]} == {key}


ALL_KEYS = sorted({key for each in SCREENS for command in each.values() for key in command.keys})


@given(st.dictionaries(st.sampled_from(ALL_KEYS), st.sampled_from(list(BATTLE)), min_size=4))
def test_every_command_on_every_screen_keeps_a_key_and_the_arrows_keep_theirs(wishes):
    rebound = {name.value: key for key, name in wishes.items() if not why_reserved(key, name)}
    for commands in SCREENS:
        keymap, usual = Keymap(commands, rebound), Keymap(commands, {})
        assert all(keymap.keys(name) for name in commands)
        assert all(
            keymap.command(key) is Do(it) for it, key in rebound.items() if Do(it) in commands
        )
        for key in "up", "down", "left", "right", "enter", "escape":
            assert keymap.command(key) == usual.command(key)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('fire = "escape"', 'keys.fire: esc is kept for "back"'),
        ('fire = "left_shift"', 'keys.fire: "left_shift" is not a key'),
        ('fire = "p"', 'keys.fire: "p" is the key for log already'),
        ('fire = "ctrl+i"', "the same as tab"),
        ('fire = "Alt+F"', "the same as ctrl+right"),
        ('fire = "5"', "keys.fire: 5 is kept"),
        ("fire = true", "is not a key"),
        ('fier = "F5"', 'Did you mean "fire"?'),
        ('fire = "r"', 'keys.reload: has lost its key to another command, and is on "f"'),
    ],
)
def test_a_key_that_cannot_work_is_named_and_the_other_settings_hold(line, named, home):
    (home / "settings.toml").write_text(f'theme = "light"\n[keys]\nlog = "p"\n{line}')
    settings, complaint = read_settings()
    assert named in str(complaint)
    assert (settings.theme, settings.keys["log"]) == ("light", "p")


@driven
async def test_only_the_changed_value_is_written(home):
    file, mended = home / "settings.toml", 'theme = "light"\nspeed = "instant"\n'
    keys = '\n[keys]\n# left hand\nfire = "F5"  # mine\n'
    file.write_text(mended.replace("light", "lihgt") + keys)
    async with app_for().run_test() as pilot:
        await settle(pilot)
        file.write_text(mended + keys)
        await press(pilot, "enter")
        await click(pilot, "Settings")
        await click(pilot, "ASCII only")
    assert file.read_text() == mended + "ascii = true\n" + keys


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff# mine\r\n[keys]\r\n# why\r\nfire = "P" # so\r\nlog = "F5"\r\n',
        'keys = { fire = "P", log = "F5" } # so\n',
        'keys.fire = "P" # so\ntheme = "light"\nkeys.log = "F5"\n',
    ],
)
def test_a_rebound_key_leaves_the_rest_of_the_file_byte_for_byte(text, home):
    (file := home / "settings.toml").write_bytes(text.encode())
    old, _ = read_settings()
    write_changes(old, old.model_copy(update={"keys": old.keys | {"fire": "Z"}}))
    assert file.read_bytes().decode() == text.replace('"P"', '"Z"')
    write_changes(old, old.model_copy(update={"keys": {}, "ascii": True}))
    assert read_settings() == (old.model_copy(update={"keys": {}, "ascii": True}), None)


def test_no_key_that_moved_the_cursor_is_given_to_another_command():
    for commands in BATTLE, EDITOR, BUILDER:
        keymap = Keymap(commands, {"up": "w", "left": "a", "down": "s", "right": "d"})
        assert [keymap.command(key) for key in "hjkl"] == [Do.LEFT, Do.DOWN, Do.UP, Do.RIGHT]
