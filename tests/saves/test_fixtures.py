"""Saves in each format. Every later version must load them.

Never write these anew: add a migration, and saves in the new format with their positions.
"""

import json
from operator import attrgetter
from pathlib import Path

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.match.battle_stats import battle_stats
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import EVENTS, Exploded, Stepped
from skirmish.rules.model.gear import ACCESSORIES, Fit
from skirmish.rules.model.units import SIDES
from skirmish.saves.encoding import FORMAT
from skirmish.saves.store import list_saves, read_save, save_as
from skirmish.seats.spectator import Spectator
from tests.saves.battles import RULES
from tests.scenes import events

FIXTURES = Path(__file__).parent / "fixtures"
SAVES = sorted(FIXTURES.glob("format-*.json"))
ARM_FACTS = attrgetter("loaded", "spare", "hooked", "jammed", "broken")
POSITIONS = json.loads((FIXTURES / "positions.json").read_text())
"""What each side saw at the end of each save, as the version that wrote it had it."""


def play_out(match):
    while not match.outcome:
        match.play(Recruit().choose(match.view()))


def position(view):
    units = [
        [it.id, *it.at, it.hp, it.shock, it.hands, list(map(ARM_FACTS, it.arms))]
        for it in view.units.values()
    ]
    facts = {
        "time": view.time,
        "smoke": view.board.smoke.bit_count(),
        "rows": view.board.rows,
        "markers": [[unit_id, *marker.unit.at] for unit_id, marker in view.markers.items()],
        "charges": [charge.at for charge in view.charges],
        "units": units,
    }
    return json.loads(json.dumps(facts))


def opens_as_written(path):
    match = read_save(path).match
    return {side: position(match.view(side)) for side in SIDES} == POSITIONS[path.name]


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_it_loads_is_listed_replays_and_plays_on(path, home):
    assert opens_as_written(path)
    game = read_save(path)
    (home / "saves").mkdir()
    (home / "saves" / "old.json").write_bytes(path.read_bytes())
    assert list_saves()[0].summary.outcome == game.match.outcome
    play_out(game.match)
    for side in SIDES:
        spectator = Spectator(game.match, side)
        spectator.seek(len(game.match.steps))
        assert spectator.view() == game.match.view(side)
    assert sum(each.shots for each in battle_stats(game.match).stats.values()) > 0
    assert read_save(save_as(game, "new")).match.steps == game.match.steps


def test_together_they_hold_every_kind_of_event():
    held = {type(event).__name__ for path in SAVES for event in events(read_save(path).match)}
    assert held == {name for name, kind in EVENTS.items() if kind.__module__.startswith("skirmish")}


def test_format_1_in_the_middle_of_a_volley():
    match = read_save(FIXTURES / "format-1-d20.json").match
    view = match.view()
    assert (view.time, view.me.id, view.volley.mode, view.volley.slots) == (8, 0, "double", (0,))
    assert [(unit.at, unit.hp) for unit in view.friends] == [
        ((5, 1), 29),
        ((5, 2), 12),
        ((0, 2), 20),
    ]
    assert (view.me.arms[0].loaded, match.steps[-1].rolls) == (7, 179)
    play_out(match)


def test_format_1_with_actions_in_progress_and_a_live_grenade():
    match = read_save(FIXTURES / "format-1-percentile.json").match
    blue = match.view("blue")
    red = match.view("red")
    saved = len(match.steps)
    (grenade,) = blue.charges
    assert (blue.time, blue.me.id, match.steps[-1].rolls) == (295, 2, 102)
    assert (grenade.weapon.name, grenade.at, grenade.due) == ("Grenade L2A1", (6, 1), 309)
    assert (blue.units[0].task, blue.units[0].hp, red.units[4].task) == ("fire", 1, "walk")
    play_out(match)
    assert grenade.at in [event.charge.at for event in events(match, Exploded, since=saved)]


def test_format_2_with_a_d20_pin_that_ends_with_the_units_turn():
    match = read_save(FIXTURES / "format-2-d20-used.json").match
    assert match.view("blue").units[1].pinned == 1
    while match.view().me.id != 1:
        match.play(Wait())
    assert match.view().me.pinned
    match.play(Wait())
    assert not match.view("blue").units[1].pinned


@pytest.mark.parametrize("rules", RULES)
def test_the_present_format_has_its_fixtures(rules):
    assert (FIXTURES / f"format-{FORMAT}-{rules}.json").is_file()


def test_a_change_to_the_rules_leaves_them_as_they_were(monkeypatch):
    monkeypatch.setattr("skirmish.rules.odds.blast.SMOKE_FEET", 15)
    monkeypatch.setattr("skirmish.rules.model.state.State.in_sight", lambda *_: False)
    for name in ACCESSORIES:
        monkeypatch.setitem(
            ACCESSORIES, name, ACCESSORIES[name]._replace(fit=Fit("nothing", lambda _: False))
        )
    smoke = read_save(FIXTURES / "format-1-d20-smoke.json").match.view("blue").board.smoke
    assert smoke.bit_count() == POSITIONS["format-1-d20-smoke.json"]["blue"]["smoke"] > 0
    assert read_save(FIXTURES / "format-1-percentile.json").match.view("blue").charges


def test_a_new_kind_of_event_leaves_them_as_they_were():
    class Crawled(Stepped):
        pass

    try:
        assert all(map(opens_as_written, SAVES))
    finally:
        assert EVENTS.pop("Crawled") is Crawled


def test_no_field_is_saved_by_its_place():
    steps = json.loads((FIXTURES / f"format-{FORMAT}-percentile.json").read_text())["steps"]
    order = next(
        it["order"] for step in steps for name, _, it in step["events"] if name == "Ordered"
    )
    assert {"action", "given", "keep", "path", "in_sight"} == set(order)
