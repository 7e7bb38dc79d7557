"""The short log keeps to what matters, and tells a busy moment in order."""

import pytest

from skirmish.narration.log import Log
from skirmish.narration.log_lines import MISSED, LogLine
from skirmish.rules.model.actions import Fire
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.log_panel import latest_rows
from skirmish.tui.kit.keys import BATTLE, Keymap
from skirmish.tui.kit.text import width_of
from tests.rules.table import Table
from tests.scenes import unit
from tests.tui.test_following import text_of, watched
from tests.tui.yard import RULES, fought, yard

KEYMAP = Keymap(BATTLE, {})
NO_HINTS = Keymap({}, {})
WALK = LogLine("Doc moves 30'.", weight="quiet")


def rows_for(*news, rules="d20", width=80, height=4, keymap=NO_HINTS):
    log = Log(view := yard(rules).match.view())
    log.lines[:] = news
    return latest_rows(log, view, width, height, keymap)


def miss(name):
    text = f"{name} fires at Doc: miss."
    return LogLine(text, side="red", weight="miss", subjects=(name,), predicate=MISSED)


def wound(damage):
    text = f"Ike fires at Doc: hit for {damage}."
    return LogLine(text, side="red", weight="wound", brief=f"Ike hits Doc for {damage}.")


def test_routine_lines_are_shown_only_when_there_is_nothing_else():
    assert text_of(rows_for(WALK)) == ["Doc moves 30'."]
    assert text_of(rows_for(WALK, miss("Sal"), WALK)) == ["Sal fires at Doc: miss."]


@pytest.mark.parametrize("rules", RULES)
def test_news_runs_on_in_order_with_its_colors_and_no_stamps(rules):
    news = [LogLine(f"Shot {n}.", side=side) for n, side in enumerate(["red", "blue"] * 3)]
    (row,) = rows_for(*news, rules=rules)
    assert text_of([row]) == ["Shot 0. Shot 1. Shot 2. Shot 3. Shot 4. Shot 5."]
    assert [span.role for span in row[::2]] == ["red", "blue"] * 3


def test_attacks_are_shortened_before_any_is_left_out():
    news = miss("Sal"), miss("Moe"), wound(3), miss("Sal")
    assert text_of(rows_for(*news, height=1)) == [
        "Sal and Moe miss. Ike hits Doc for 3. Sal misses."
    ]


def test_misses_go_first_and_a_fall_goes_last():
    news = LogLine("A fall.", weight="strong"), wound(3), LogLine("A jam."), miss("Sal"), wound(4)
    told = {width: text_of(rows_for(*news, width=width, height=1)) for width in (60, 50, 12)}
    assert told == {
        60: ["A fall. Ike hits Doc for 3. A jam. Ike hits Doc for 4. …"],
        50: ["A fall. Ike hits Doc for 3. Ike hits Doc for 4. …"],
        12: ["A fall. …"],
    }


def test_a_story_that_is_too_long_is_cut_and_leaves_room_for_the_hint():
    rows = rows_for(LogLine("word " * 200, "dice", weight="story"), keymap=KEYMAP)
    assert len(rows) == 4 and "… " in text_of(rows)[-1] and text_of(rows)[-1].endswith("e dice")


def test_a_real_attack_has_a_short_wording():
    table = Table("1...2", [unit("Doc", "luger")], [unit("Ike", hit_points=10)], "d20")
    table.play(Fire(1, "double"), d20=[1, 20], d6=[1, 1], d8=[2, 2])
    (line,) = (line for line in watched(table.match)[0].log.lines if "at Ike" in line.text)
    assert line.brief == f"Doc hits Ike for {line.text.split(' for ')[1]}"


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fight_always_fits_and_no_first_sighting_is_routine(rules, seed):
    spectator = Spectator(fought(rules, seed).match, "blue")
    while spectator.next_event():
        rows = latest_rows(spectator.log, spectator.view(), 80, 4, KEYMAP)
        assert 0 < len(rows) <= 4 and all(width_of(row) <= 80 for row in rows)
    assert "wins" in " ".join(text_of(rows))
    assert not next(line for line in spectator.log.lines if "sighted" in line.text).routine
