"""Keys and colors, as they pass through a real terminal."""

import sys
import time
import tomllib

import pytest

from skirmish.rules.model.actions import Move, Wait
from skirmish.saves.store import latest_unfinished, read_save, save_as
from tests.scenes import unit
from tests.terminals import DOWN, ESCAPE, RIGHT, UP, game
from tests.tui.yard import HOT_SEAT, scene, yard

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")

DECIDING = "move the cursor to a square"
KITTY_SHIFT = "\x1b[57441;2u"


def keypad(digit):
    return f"\x1b[{57399 + digit};129;{48 + digit}u"


def loading(battle, **options):
    return game("load", str(save_as(battle, "start")), **options)


def actions():
    return [step.action for step in read_save(latest_unfinished()).match.steps[1:]]


def open_ground(**more):
    grid = "\n".join(["." * 9, "." * 9, "..1.....2", "." * 9, "1........", "." * 9])
    blue = [unit("Doc", "luger", dexterity=18), unit("Kate", "luger", dexterity=17)]
    return scene(grid, blue, [unit("Ike", "saber", dexterity=3)], **more)


@pytest.mark.parametrize("key", [" ", "w", "\r", "s", ESCAPE])
def test_a_key_that_skips_only_skips(key, home):
    (home / "settings.toml").write_text('speed = "slow"')
    with loading(open_ground()) as terminal:
        terminal.until(DECIDING)
        terminal.send(RIGHT * 5 + "\r" + key)
        terminal.until("Doc moves 25'")
        terminal.until(DECIDING)
        terminal.send("q")
        assert terminal.status() == 0
    assert actions() == [Move((7, 2))]


def test_keys_typed_ahead_end_no_other_units_turn(home):
    (home / "settings.toml").write_text('speed = "instant"')
    with loading(open_ground()) as terminal:
        terminal.until(f"Doc: {DECIDING}")
        terminal.send(" " * 6)
        terminal.until(f"Kate: {DECIDING}")
        terminal.send("q")
        assert terminal.status() == 0
    assert actions() == [Wait()]


@pytest.mark.parametrize(
    "colors", [{"NO_COLOR": "1"}, {"NO_COLOR": ""}, {"TERM": "xterm", "COLORTERM": ""}]
)
def test_a_dialog_is_readable_with_few_colors_or_none(colors):
    with loading(yard(), **colors) as terminal:
        terminal.until(DECIDING)
        terminal.send("s", "my name")
        for text in "Save under a name", "my name", "╭─", "Cancel":
            for cell in terminal.cells_of(text):
                assert cell.bg == "default", text
                assert cell.fg not in ("black", "000000"), text
        if "NO_COLOR" in colors:
            rows = terminal.screen.buffer.values()
            assert {(each.fg, each.bg) for row in rows for each in row.values()} == {
                ("default", "default")
            }


@pytest.mark.parametrize(
    "junk", [b"\xe9", b"\xff\xfe", b"\xf0\x9f", "\x1b[1114112u", "\x1b[1078::59;5u"]
)
def test_bytes_that_make_no_sense_do_not_stop_the_game(junk):
    with loading(yard()) as terminal:
        terminal.until(DECIDING)
        terminal.send(junk, "b")
        terminal.until("Goal")
        terminal.send("q")
        assert terminal.status() == 0


def test_a_fault_in_reading_the_keys_exits_1_with_a_report(home):
    broken = (
        "from textual._xterm_parser import XTermParser; from skirmish.cli import main;"
        "XTermParser._sequence_to_key_events = lambda _, key, **k: 1 / 0 if key == 'x' else ();"
        "main()"
    )
    with game(program=("-c", broken)) as terminal:
        terminal.until("New battle")
        terminal.send("x")
        assert terminal.status() == 1
    (report,) = (home / "reports").iterdir()
    assert "ZeroDivisionError" in report.read_text()
    assert b"Traceback" not in terminal.output


@pytest.mark.parametrize(
    ("typed", "key"),
    [(f"{KITTY_SHIFT}\x1b[112;2;80u", "P"), ("\x1b[57411;129u", "*"), ("\x1b[15~", "f5")],
)
def test_a_key_is_rebound_by_what_it_types(typed, key, home):
    with game() as terminal:
        terminal.until("Settings")
        terminal.send(DOWN * 3, "\r")
        terminal.until("Theme")
        terminal.send(DOWN * 16, "\r")
        terminal.until("Press the new key")
        terminal.send(typed)
        terminal.until((home / "settings.toml").exists)
    assert tomllib.loads((home / "settings.toml").read_text()) == {"keys": {"fire": key}}


@pytest.mark.parametrize("spelled", [keypad, str])
def test_the_digits_are_eight_directions_and_the_terminals_cursor_follows(spelled):
    ways = {1: (-1, 1), 2: (0, 1), 3: (1, 1), 4: (-1, 0), 6: (1, 0), 7: (-1, -1), 8: (0, -1)}
    with loading(open_ground()) as terminal:
        terminal.until(DECIDING)
        y, line = next(it for it in enumerate(terminal.screen.display) if "  Doc" in it[1][:48])
        x = line.index("Doc")
        terminal.until(lambda: terminal.cursor == (x, y))
        for digit, (dx, dy) in (ways | {9: (1, -1), 5: (0, 0)}).items():
            x, y = x + 4 * dx, y + 2 * dy
            terminal.send(spelled(digit))
            terminal.until(lambda to=(x, y): terminal.cursor == to)
        terminal.send(spelled(9), "\x1b[57414u")
        terminal.until("Doc moves")
        terminal.send("q")
        terminal.status()
    assert actions() == [Move((3, 1))]


def test_the_terminals_cursor_is_on_a_menus_choice():
    with game() as terminal:
        terminal.until("Learn to play")
        terminal.send(UP)
        terminal.until(lambda: "▸ Load" in terminal.screen.display[terminal.cursor[1]])


def test_the_keypads_signs_count_bullets():
    doc = unit("Doc", "thompson")
    with loading(scene("1...2", [doc], [unit("Ike")], "percentile")) as terminal:
        terminal.until(DECIDING)
        terminal.send("f4x", "\x1b[57413;129;43u", "\x1b[57413u")
        terminal.until("5 bullets +5")
        terminal.send("\x1b[57412u")
        terminal.until("4 bullets +5")


def test_in_the_editor_the_keypad_moves_and_the_top_row_is_terrain():
    with game("edit") as terminal:
        terminal.until("13,9")
        terminal.send("2", keypad(1), "\r")
        terminal.until("red start 12,10")


def test_keys_work_as_people_spell_them_and_the_rest_are_named(home):
    keys = 'fire = "F5"\nwatch = "escape"\ninspect = "Ctrl-E"'
    (home / "settings.toml").write_text(f"[keys]\n{keys}")
    with loading(yard(fog=False)) as terminal:
        terminal.until("keys.watch")
        terminal.send("\r")
        terminal.until("f5 Fire")
        terminal.until("esc Menu")
        terminal.send("\x1b[15~")
        terminal.until("full auto")
        terminal.send("\x05")
        terminal.until("hit points")


def test_the_arrows_move_whatever_is_rebound(home):
    # As the first release wrote it, when the cursor was rebound to WASD.
    keys = dict(up="w", watch="up", left="a", aim="left", down="s", save="down", right="d")  # noqa: C408
    lines = (f'{name} = "{key}"' for name, key in keys.items())
    (home / "settings.toml").write_text("\n".join(["[keys]", *lines]))
    with game("edit", "mine") as terminal:
        terminal.until("keys.save")
        terminal.send("\r")
        terminal.until("13,9")
        terminal.send(DOWN, "s", "d")
        terminal.until("14,11")
    assert not (home / "maps").exists()


def test_the_hand_over_has_a_way_on_under_any_layout():
    with loading(yard(players=HOT_SEAT)) as terminal:
        terminal.until("y or 0  I am Blue")
        terminal.send("н")
        terminal.until("н is not a key here. Press y or 0.")
        terminal.send("0")
        terminal.until("Doc")
        terminal.send("ж")
        terminal.until("ж is not a key here.")


@pytest.mark.parametrize(
    ("keys", "shown"), [("", DECIDING), ("s", "Save under"), ("?", "Legend"), ("f", "full auto")]
)
def test_ctrl_c_saves_and_quits(keys, shown):
    with loading(yard(fog=False)) as terminal:
        terminal.until(DECIDING)
        terminal.send(keys)
        terminal.until(shown)
        terminal.send("\x03")
        assert terminal.status() == 0
    assert b"Saved in" in terminal.output
    assert latest_unfinished().name.startswith("auto-")


def test_ctrl_c_quits_under_a_russian_layout():
    with loading(yard()) as terminal:
        terminal.until(DECIDING)
        terminal.send("\x1b[1089;5u")
        assert terminal.status() == 0


def test_without_color_the_cursor_of_a_typed_line_shows():
    with loading(yard(), NO_COLOR="1") as terminal:
        terminal.until(DECIDING)
        terminal.send("sname")
        terminal.until(lambda: terminal.cells_of("│ name ")[-1].reverse)


def test_keys_typed_while_a_dialog_opens_keep_their_order():
    with loading(yard()) as terminal:
        terminal.until(DECIDING)
        for gap in range(20):
            for key in "sabcdefghijklmnop":
                terminal.send(key)
                time.sleep(gap / 4000)
            terminal.until("│ abcdefghijklmnop ")
            terminal.send(ESCAPE)
            terminal.until(lambda: "Save under" not in terminal.text)


def test_every_line_of_a_paste_is_kept(home):
    with game("edit", "mine") as terminal:
        terminal.until("13,9")
        terminal.send("e", DOWN, "\r")
        terminal.until("─ Description")
        terminal.send("\x1b[200~First line.\r\nSecond\tline.\r\n\x1b[201~")
        terminal.until("First line. Second line.")
        terminal.send("\r")
        terminal.until(lambda: "─ Description" not in terminal.text)
        terminal.send(ESCAPE, "s")
        terminal.until("Saved as")
    saved = tomllib.loads((home / "maps" / "mine.toml").read_text())
    assert saved["description"] == "First line. Second line."
