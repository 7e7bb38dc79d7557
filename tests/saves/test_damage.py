"""A save that is damaged or too new is refused, and kept."""

import json
from pathlib import Path

import pytest

from skirmish.content.problems import BadFile
from skirmish.match.game import Game
from skirmish.rules.abilities import Carry, Defer, PutDown, Rush
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.saves.encoding import FORMAT
from skirmish.saves.errors import SaveError
from skirmish.saves.store import read_save, save_as
from tests.rules.table import staged
from tests.saves.battles import PLAYERS
from tests.scenes import LoadedDice, battle, unit
from tests.screens import app_for, driven, press, settle


def d20_save():
    """Blue steps, then hits with the first shot of two and is asked about the second."""
    squad = [unit("A", "colt-1911", hit_points=50)]
    dice = LoadedDice(d6=[6, 1], d20=[20])
    match = battle("1....2\n.#....", squad, squad, dice=dice, fog=True)
    match.play(Move((1, 0)))
    match.play(Fire(1, "double", split=True))
    return save_as(Game(match, PLAYERS), "mine")


def percentile_save():
    """Blue is walking, and red must decide."""
    match = battle("1.......2", [unit("A", "colt-1911")], [unit("B")], "percentile")
    match.play(Move((6, 0)))
    return save_as(Game(match, PLAYERS), "mine")


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(BadFile) as caught:
        read_save(path)
    assert path.read_bytes() == before
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


def edit(path, keys, value):
    """A key that begins with a capital stands for the last event of that name."""
    holder = document = json.loads(path.read_text())
    for key in keys[:-1]:
        if isinstance(key, str) and key[0].isupper():
            events = [event for step in document["steps"] for event in step["events"]]
            holder = [event for event in events if event[0] == key][-1]
        else:
            holder = holder[key]
    holder[keys[-1]] = value
    path.write_text(json.dumps(document))
    return path


SHEET = "setup", "placements", 0, "sheet"
GEAR = *SHEET, "gear", 0


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["format"], FORMAT + 1, "newer version"),
        (["format"], "1", "not a skirmish save"),
        (["extra"], 1, "just the keys"),
        (["summary", "time"], 9, "does not match the battle"),
        (["summary", "outcome"], ["blue", "limit"], "does not match the battle"),
        (["summary", "players"], {"blue": "human"}, "a side has no player"),
        (["summary", "players", "red"], "genius", 'no AI level "genius"'),
        (["summary", "map_name"], "\x1b[2J", "control character"),
        (["setup", "rules"], "chess", "setup, rules"),
        (["setup", "field", "rows"], ["1....2", "."], "ragged"),
        (["setup", "field", "rows"], ["1....2", ".?...."], "not a terrain"),
        (["setup", "field", "rows"], [], "empty"),
        (["setup", "field", "objective"], "hold", "no squares are marked"),
        (["setup", "field", "objective"], "leader", "a leader is missing"),
        (["setup", "field", "description"], "\u202e", "control character"),
        (["setup", "placements"], [], "blue has 0 units"),
        (["setup", "placements", 0, "id"], 1, "two units have one id"),
        (["setup", "placements", 0, "at"], [-1, 0], "off the map"),
        (["setup", "placements", 1, "hit_points"], 1, "wounds are out of range"),
        ([*SHEET, "name"], "A\x07", "control character"),
        ([*SHEET, "level"], True, "level"),
        ([*GEAR, "weapon", "damage"], "99d99", "1 to 20 dice"),
        ([*GEAR, "weapon", "d20_increment"], 0, "d20_increment"),
        (["steps"], [], "opening"),
        (["steps", 1, "side"], "red", "not that side's decision"),
        (["steps", 1, "action"], None, "only the opening"),
        (["steps", 2, "action", "target"], 7, "unit that the battle lacks"),
        (["steps", 2, "rolls"], -1, "count of rolls"),
        (["steps", 2, "events"], [["TurnEnded", "br", {"unit": 0}]], "nobody is there"),
        (["steps", 1, "events"], [["Searched", "b", {"unit": 1}]], "is not there"),
        (["steps", 1, "events"], [["Fell", "br", {"unit": 1, "by": 0}]], "or to fight"),
        (["steps", 1, "events"], [["Ended", "br", {"outcome": [None, "limit"]}]], "already over"),
        (["Stepped", 0], "Teleported", "not an event"),
        (["Stepped", 0], "UnitEvent", "not an event"),
        (["Stepped", 1], "x", "sides that saw it"),
        (["Stepped", 2, "to"], [9, 0], "off the map"),
        (["Stepped", 2, "hops"], 2, "hops"),
        (["RoundBegan", 2, "number"], -1, "turns time back"),
        (["Sighted", 1], "br", "could not have"),
        (["Fired", 2, "slot"], -1, "no such weapon"),
        (["Fired", 2, "rounds"], 8, "owes rounds"),
        (["Fired", 2, "mode"], "\x1b]0;x\x07", "control character"),
        (["Rolled", 2, "chance", "die"], 0, "chance, die"),
        (["Rolled", 2, "chance", "faces"], [], "chance, faces"),
        (["Wounded", 2, "damage"], -50, "wounds are out of range"),
        (["VolleyPaused", 2, "volley", "slots"], [], "can't go on"),
    ],
)
def test_a_damaged_battle_in_rounds(keys, value, cause):
    assert cause in refusal(edit(d20_save(), keys, value))


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["Ordered", 2, "order", "path"], [], "can't go on"),
        (["Ordered", 2, "order", "path"], [[99, 0]], "off the map"),
        (["Ordered", 2, "order"], {"action": {"kind": "wait"}, "given": 1}, "can't go on"),
        (["Ticked", 2, "time"], -1, "turns time back"),
        (["Began", 2, "due"], 10**30, "due is out of range"),
        (["Asked", 2, "unit"], 0, "can't go on"),
    ],
)
def test_a_damaged_battle_on_the_clock(keys, value, cause):
    assert cause in refusal(edit(percentile_save(), keys, value))


def teamwork_save():
    """Unit 0 rushes, moves its fallen friend 1, and waits for unit 2. Unit 3 is an enemy."""
    blue = [unit("A", traits=["assault"]), unit("B", down=True), unit("C")]
    table = staged("111...2", blue, [unit("D")], "d20")
    table.dice.faces[6] = [6, 1, 1]  # Unit 0 goes first in the second round too.
    table.play(Rush(), Carry(1), Wait()).until(0)
    table.play(PutDown(), Defer(2))
    return save_as(Game(table.match, PLAYERS), "mine")


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["SpecialUsed", 2, "special"], "fire", '"fire" is not a special move'),
        (["PickedUp", 2, "target"], 9, "unit that the battle lacks"),
        (["PickedUp", 2, "target"], 0, "can't be about"),
        (["PickedUp", 2, "target"], 2, "can't be about"),
        (["PickedUp", 2, "unit"], 3, "can't be about"),
        (["LaidDown", 2, "target"], 2, "can't be about"),
        (["Dragged", 2, "unit"], 2, "can't be about"),
        (["Dragged", 2, "to"], [9, 0], "off the map"),
        (["Follows", 2, "target"], 9, "unit that the battle lacks"),
        (["Follows", 2, "target"], 0, "can't be about"),
        (["Follows", 2, "target"], 3, "can't be about"),
        (["steps", 1, "events"], [["CarriedOff", "br", {"unit": 2}]], "can't be about"),
    ],
)
def test_damaged_teamwork(keys, value, cause):
    assert cause in refusal(edit(teamwork_save(), keys, value))


@pytest.mark.parametrize("make", [d20_save, percentile_save, teamwork_save])
def test_the_saves_that_these_tests_spoil_are_sound(make):
    assert read_save(edit(make(), ["format"], FORMAT)).match.outcome is None


def test_a_save_cut_off_anywhere():
    path = d20_save()
    whole = path.read_bytes()
    for length in range(1, len(whole) - 1, 97):
        path.write_bytes(whole[:length])
        assert "cut off" in refusal(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\0" * 100, "damaged"),
        (b"\xff\xfe{\0}\0", "not UTF-8"),
        (b"[1, 2]", "not a skirmish save"),
        (b"[" * 1_000_000, "recursion limit"),
        (b'{"format":' + b"9" * 100_000 + b"}", "number out of range"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_save(data, cause, tmp_path):
    path = tmp_path / "odd.json"
    path.write_bytes(data)
    assert cause in refusal(path)


def test_a_save_past_the_limit(tmp_path):
    path = tmp_path / "vast.json"
    with path.open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(BadFile, match="limit of 50 MB"):
        read_save(path)


@pytest.mark.parametrize(
    ("junk", "count", "limit"),
    [("[],", 3_000_000, "3,000,000 lists"), ("0,", 9_000_001, "9,000,000 values")],
)
def test_junk_too_dense_to_parse_cheaply_is_refused_unparsed(junk, count, limit, tmp_path):
    path = tmp_path / "junk.json"
    path.write_text("[" + junk * count)
    assert f"limit of {limit}" in refusal(path)


def test_no_save_is_written_that_would_be_refused_as_too_dense(monkeypatch):
    monkeypatch.setattr("skirmish.saves.encoding.MOST_LISTS", 10)
    with pytest.raises(SaveError, match="limit of 10 lists"):
        d20_save()


@pytest.mark.parametrize(
    ("key", "value"), [("mode", "full-auto"), ("mode", "gone"), ("slots", [0] * 7)]
)
@driven
async def test_a_volley_that_the_rules_no_longer_allow_opens_and_can_only_be_held(key, value):
    match = read_save(edit(d20_save(), ["VolleyPaused", 2, "volley", key], value)).match
    assert legal_actions(match.view()) == [Wait()]
    async with app_for(Game(match, {"blue": "human", "red": "human"})).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "f", "space")
    assert match.steps[-1].action == Wait()


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["setup", "placements", -1, "damage"], 900, "more hit points than it has"),
        (["setup", "placements", 0, "sheet", "gear", 0, "weapon", "blast"], 2, "can burst"),
        (["setup", "stretch"], 30, "rounds have no stretch"),
        (["Joined", 1], "br", "could not have"),
        (["Joined", 2, "placement", "hit_points"], 3, "no such unit is due"),
    ],
)
def test_a_damaged_setup_or_reserve(keys, value, cause, tmp_path):
    path = tmp_path / "save.json"
    path.write_bytes((Path(__file__).parent / "fixtures" / "format-2-d20.json").read_bytes())
    assert cause in refusal(edit(path, keys, value))
