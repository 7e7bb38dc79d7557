"""Warned attacks: they bind the unit, leave time to answer, and do what their odds say."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.match.match import Match
from skirmish.match.roller import Roller
from skirmish.rules.abilities import ChargeAt, CloseDoor, LightBomb, Mark, Spur, Sweep, Use
from skirmish.rules.abilities.warned import coming_attacks
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.events import Exploded, Rolled, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.warning_events import Warned, WarningEnded
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, HIT, TOUGH, Table, crowd, staged
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
FIELD = """
    1=......2.
    .#......2.
    ..........
    1.........
    ..........
"""
MOVES = {"sniper": Mark, "machine-gunner": Sweep, "bomber": LightBomb, "charger": ChargeAt}


def warned(rules, kind, blue=None, target=1, fog=False, **more):
    """Red's first unit has just warned of an attack on one of blue's two."""
    red = [{"name": "Foe", "kind": kind, **more}, unit("Pal", traits=["sergeant"], **TOUGH)]
    table = Table(FIELD, blue or crowd(2, "lee-enfield", **TOUGH), red, rules, fog=fog)
    return table.until(2).through(MOVES[kind](target), Warned)


def to_the_deed(table):
    while not table.events(WarningEnded):
        table.play(Wait())
    return table


@pytest.mark.parametrize("kind", MOVES)
def test_every_enemy_decides_between_a_warning_and_its_deed_but_the_unit_does_not(rules, kind):
    table, asked = warned(rules, kind, dexterity=18), set()
    while not table.events(WarningEnded):
        asked.add(table.view.actor)
        table.play(Wait())
    assert asked == {0, 1, 3}
    assert table.events(WarningEnded) == [WarningEnded(2, MOVES[kind].kind, kept=True)]
    assert {wound.unit for wound in table.events(Wounded)} <= {0, 1}


@pytest.mark.parametrize("kind", MOVES)
def test_the_risk_that_is_shown_is_the_damage_that_is_done(rules, kind):
    table = warned(rules, kind)
    view = table.match.view("blue")
    (attack,) = coming_attacks(view)
    shown = attack.risk(view, view.units[1]).damage
    steps, total, tries = list(table.match.steps), 0, 250
    for number in range(tries):
        table.match = Match(table.match.setup, steps, roller=Roller(seed=number))
        total += sum(it.damage for it in to_the_deed(table).events(Wounded) if it.unit == 1)
    assert total / tries == pytest.approx(shown, rel=0.15)


def test_a_mark_ignores_cover_and_is_lost_out_of_sight(rules):
    table = to_the_deed(warned(rules, "sniper", target=0))
    chance = table.events(Rolled)[0].chance
    assert "cover" not in dict(chance.against + chance.modifiers)
    table = to_the_deed(warned(rules, "sniper", target=0).until(0).play(Move((0, 1))))
    assert (table.events(Rolled), table.events(WarningEnded)[0].kept) == ([], False)


def test_a_wound_spoils_a_mark_but_not_a_lane(rules):
    for kind, kept in ("sniper", False), ("machine-gunner", True):
        table = warned(rules, kind, **TOUGH).until(1).play(Fire(2), **HIT, d10=[3])
        assert to_the_deed(table).events(WarningEnded)[0].kept == kept


def test_a_bomber_who_falls_drops_the_bomb_among_his_friends(rules):
    table = warned(rules, "bomber", hit_points=1).until(1).through(Fire(2), Exploded, **HIT)
    assert table.events(Exploded)[0].charge.at == table[2].at
    assert [wound.unit for wound in table.events(Wounded) if wound.cause == "blast"] == [3]


def test_a_charger_who_finds_nobody_ends_there_off_balance(rules):
    table = to_the_deed(warned(rules, "charger").until(1).play(Move((0, 1))))
    assert table[2].at == (0, 3)
    assert table[2].held_condition(OFF_BALANCE)


def test_nobody_can_hurry_a_warned_attack(rules):
    table = warned(rules, "sniper").until(3)
    assert Spur(2) not in Spur.offers(table.view, table.view.me)


def test_a_warning_is_remembered_out_of_sight_until_its_time_has_passed(rules):
    blue = crowd(1, "lee-enfield", **TOUGH)
    red = [{"name": "Foe", "kind": "bomber"}]
    table = Table("1.......2\n.########\n.........", blue, red, rules, fog=True)
    table.until(1).through(LightBomb(0), Warned).until(0).play(Move((2, 2)))
    while table.match.view("blue").enemies:
        table.play(Wait())
    assert len(coming_attacks(table.match.view("blue"))) == 1
    table.idle(table.match.time + 2 * RULESETS[rules].ROUND)
    assert coming_attacks(table.match.view("blue")) == []


@pytest.mark.parametrize("level", ["veteran", "elite"])
@pytest.mark.parametrize("kind", ["machine-gunner", "bomber", "charger"])
def test_the_ai_gets_out_of_the_way(rules, kind, level):
    table = warned(rules, kind, crowd(2, "derringer"), **TOUGH)
    while not table.events(WarningEnded):
        view = table.view
        table.play(LEVELS[level]().choose(view) if view.side == "blue" else Wait())
    assert not [wound for wound in table.events(Wounded) if wound.by == 2 and wound.damage > 15]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", MOVES)
def test_every_level_of_the_ai_warns_rather_than_attacks(rules, kind, level):
    table = Table(FIELD, crowd(2, "luger"), [{"name": "Foe", "kind": kind}], rules).until(2)
    assert isinstance(LEVELS[level]().choose(table.view), MOVES[kind])


def test_a_unit_that_gives_warnings_also_has_a_turn_to_answer_one(rules):
    snipers = [[{"name": name, "kind": "sniper", **TOUGH}] for name in "AB"]
    table = Table(FIELD, *snipers, rules).until(1).through(Mark(0), Warned, d6=[1, 6])
    assert (table.view.actor, table.events(WarningEnded)) == (0, [])


def test_a_door_that_is_shut_in_time_stops_a_bomb(rules):
    bomber = [{"name": "Foe", "kind": "bomber"}]
    table = Table("########\n1/.....2\n########", crowd(1), bomber, rules)
    table.until(1).through(LightBomb(0), Warned).until(0).play(CloseDoor((1, 1)))
    assert to_the_deed(table).events(Exploded)[0].charge.at == (2, 1)
    assert not table.events(Wounded)


@pytest.mark.parametrize("effect", [{"flee": "Foe"}, {"change_side": {"who": "Foe", "to": "blue"}}])
def test_a_bomber_whom_an_event_turns_or_sends_running_does_not_throw(rules, effect):
    red = [{"name": "Foe", "kind": "bomber"}, unit("Pal", at=[9, 4])]
    cue = {"when": "used", "area": [0, 1], **effect}
    table = staged(FIELD, crowd(1, **TOUGH), red, rules, events=[cue])
    table.until(1).through(LightBomb(0), Warned).until(0).play(Use((0, 1)))
    table.idle(table.match.time + 2 * RULESETS[rules].ROUND)
    assert not [event for event in table.events(WarningEnded) if event.kept]


def test_those_who_fight_to_the_last_do_not_run_when_their_officer_falls(rules):
    men = [{"name": "Cap", "kind": "officer", "hit_points": 1}, {"name": "T", "kind": "trooper"}]
    red = {"units": [men[0], men[1] | {"morale": 2}], "to_the_last": True}
    table = staged(FIELD, crowd(1, "lee-enfield"), red, rules).through(Fire(1), Fell, **HIT)
    assert table[2].pinned and not table[2].fleeing


def test_a_unit_gives_no_warning_with_an_enemy_at_its_elbow(rules):
    sniper = [{"name": "Foe", "kind": "sniper"}]
    table = Table("1.......12", crowd(2, "saber"), sniper, rules).until(2)
    assert not isinstance(LEVELS["veteran"]().choose(table.view), Mark)
