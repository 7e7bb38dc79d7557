"""Claw, claw, bite: several blows in one strike."""

from math import sqrt
from statistics import fmean

import pytest

from skirmish.content.loadouts import make_loadout
from skirmish.content.points import unit_points
from skirmish.content.problems import BadFile
from skirmish.match.event_cursor import EventCursor
from skirmish.narration.log import Log
from skirmish.rules.model.actions import Strike
from skirmish.rules.model.events import Broke, Checked, Rolled, Struck, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.saves.store import read_save
from tests.rules.table import BOTH, TOUGH, staged
from tests.saves.test_fixtures import FIXTURES
from tests.scenes import events, unit

ATTACKS = ["claw 1d4", "claw 1d4", "bite 1d8"]
MAUL = Strike(1, "paws")


def bear(attacks=ATTACKS, **columns):
    paws = {"like": "bite", "attacks": attacks, **columns}
    return {"units": [unit("Bear", "paws")], "weapons": {"paws": paws}}


def den(rules, *weapons, blue=None, **prey):
    red = [unit("Ann", *weapons, **prey), unit("Bob", at=[9, 0])]
    return staged("12........", blue or bear(), red, rules)


def maul(table, **faces):
    return table.through(MAUL, Struck, **faces)


@pytest.mark.parametrize("rules", BOTH)
def test_each_blow_has_its_own_roll_and_dice(rules):
    table = den(rules, **TOUGH)
    shown = table.preview(MAUL).odds.chances
    maul(table, d20=[20, 1, 20], d100=[1, 100, 100, 1, 100])
    assert [it.profile for it in table.events(Struck)] == ["claw", "claw", "bite"]
    assert tuple(it.chance for it in table.events(Rolled)) == shown
    assert [it.dice for it in table.events(Wounded)] == ["1d4", "1d8"]


@pytest.mark.parametrize("rules", BOTH)
def test_it_stops_when_the_target_falls(rules):
    table = maul(den(rules, hit_points=1), d20=[20], d100=[1, 100])
    assert (len(table.events(Struck)), len(table.events(Fell))) == (1, 1)


@pytest.mark.parametrize("rules", BOTH)
def test_the_odds_shown_come_true(rules):
    table, trials = den(rules, "saber", hit_points=6), 1000
    (risk,) = table.preview(MAUL).risks
    setup = table.match.setup
    falls = [bool(maul(table.lay(setup, rolls=50 * n)).events(Fell)) for n in range(trials)]
    assert 0.1 < risk.drop < 0.9
    assert fmean(falls) == pytest.approx(risk.drop, abs=3 * sqrt(0.25 / trials))


def test_a_guard_parries_every_blow_but_breaks_only_once():
    table = den("percentile", "saber", blue=bear(["paw 20"] * 3), **TOUGH)
    maul(table, d100=[1] * 6)
    parries = [it.needs for it in table.events(Checked) if it.test == "parry"]
    assert (parries, len(table.events(Broke))) == ([parries[0]] * 3, 1)


@pytest.mark.parametrize("rules", BOTH)
def test_the_log_tells_each_blow(rules):
    cursor = EventCursor(maul(den(rules, **TOUGH)).match, "blue")
    log = Log(cursor.view())
    for event in iter(cursor.advance, None):
        log.add(event, cursor.view())
    told = [line.text.split(":")[0] for line in log.lines if "strikes" in line.text]
    assert told == [f"Bear strikes ({blow}) at Ann" for blow in ("claw", "claw", "bite")]


def test_each_blow_is_paid_for():
    prices = [unit_points(make_loadout(bear(ATTACKS[:n])).sheets[0], "d20") for n in (1, 2, 3)]
    assert prices[0] < prices[1] < prices[2]


@pytest.mark.parametrize("typed", ["claw 1d4, claw 1d4, bite 1d8", " claw  d4,claw 1D4, bite 1d8,"])
def test_one_text_is_as_good_as_a_list(typed):
    assert make_loadout(bear(typed)) == make_loadout(bear())


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (bear(["claw"]), "name and then its dice"),
        (bear(["12 claws 1d4"]), "name and then its dice"),
        (bear(["claw 1d4/1d4"]), "should be dice such as"),
        (bear(["claw 0"]), "could hurt nobody"),
        (bear(["cl\x1baw 1d4"]), "control character"),
        (bear(["claw 1d4"] * 9), "has 9 blows; the limit is 8"),
        (bear([3]), "should be blows in quotes"),
        (bear(damage="1d6"), "leave damage out"),
        (bear(like="luger"), "only a melee weapon"),
    ],
)
def test_bad_attacks_are_refused(table, cause):
    with pytest.raises(BadFile, match=cause):
        make_loadout(table)


@pytest.mark.parametrize("rules", BOTH)
def test_a_save_holds_them_and_the_computer_used_them(rules):
    match = read_save(FIXTURES / f"format-2-{rules}-beasts.json").match
    assert match.setup.units[2].sheet.gear == make_loadout(bear()).sheets[0].gear
    assert [it.profile for it in events(match, Struck)][:3] == ["claw", "claw", "bite"]
