"""What a plan shows is what happens, if nobody interferes."""

import random
from dataclasses import replace

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.board.paths import walk_feet
from skirmish.content.library import prepare
from skirmish.match.event_cursor import EventCursor
from skirmish.match.match import Match
from skirmish.narration.names import names_in
from skirmish.narration.plans import plan_in_words
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import way_to
from skirmish.rules.choices import legal_actions, preview, refusal
from skirmish.rules.model.actions import Attack, Fire, Move, Throw, Wait
from skirmish.rules.model.clock_events import Began, Dropped, Skipped
from skirmish.rules.model.events import Drew, Fired, Rolled, Stepped
from skirmish.rules.model.plans import FireAtWill, Go, Queue
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.percentile.forecast import Forecast
from skirmish.rules.planning import after_plans, planned_orders
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.verify import first_difference
from skirmish.seats.spectator import Spectator
from tests.rules.table import TOUGH, Table, crowd, duel, fitted
from tests.scenes import events, scenario, setup, unit

YARD = """
1..#......%.2
.1.+..=......
...#.......,.
1.........%.2
"""
KITS = [
    ["thompson", "luger", "stun-grenade"],
    [fitted("colt-army", "swivel-rig"), "colt-1911", "smoke-grenade"],
    [fitted("lee-enfield", "bipod", "bayonet"), "luger"],
    ["vickers", "colt-army"],
]
RULES = RULESETS["percentile"]


class Misses(dict):
    """Loaded dice with which every attack misses and every morale check passes."""

    def get(self, sides):
        return sides in (6, 100)

    def __getitem__(self, sides):
        return [1 if sides == 6 else 100]


def yard(rng):
    """Two blue units with a fallen friend, and unarmed reds who only ever wait."""
    traits = rng.sample(list(TRAITS), 6)
    blue = [unit(name, *rng.choice(KITS), traits=traits, **TOUGH) for name in "AB"]
    blue.append(unit("C", "lebel", down=True))
    red = crowd(2, traits=["fearless"], **TOUGH)
    table = Table.__new__(Table).lay(scenario(YARD, blue, red, "percentile"))
    table.dice.faces = Misses()
    return table.until(0)


def any_order(rng, view, planning):
    """An order of any kind, each kind as likely as another."""
    allowed = [it for it in legal_actions(planning) if it != Leave()]
    allowed = [it for it in allowed if getattr(it, "slot", None) in (None, 0, 1, 2)]
    kind = rng.choice([*sorted({it.kind for it in allowed}), "fire", "move"])
    action = rng.choice([it for it in allowed if it.kind == kind] or [Wait()])
    return Wait() if refusal(view, Queue(0, action)) else action


def first_time(table, kind, since):
    found = (each for each in table.timed(kind) if each[1].unit == 0 and each[0] > since)
    return next(found)


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_time_and_distance_of_random_queues(seed, monkeypatch):
    # Where a grenade lands is luck, which no plan foresees, so here none comes down.
    monkeypatch.setattr("skirmish.rules.percentile.combat.land", lambda *_: None)
    rng = random.Random(seed)
    table, shown = yard(rng), []
    if seed % 2:  # Plan in the middle of an order.
        table.play(any_order(rng, table.view, table.view))
        table.until(1)
    for _ in range(7):
        planning = after_plans(table.view, 0)
        action = any_order(rng, table.view, planning)
        odds = preview(planning, action).odds if isinstance(action, Attack | SpecialShot) else None
        shown.append((action, planning, RULES.timing(planning, planning.me, action), odds))
        table.play(Queue(0, action))
    ways = [order.way for order in planned_orders(table.view, table[0])][-len(shown) :]
    table.play(Queue(0, Wait()))  # This ends any standing order.
    end = after_plans(table.view, 0)

    table.play(Go())
    while table.view.actor != 0 or table.view.plan(table[0]).actions:
        table.play(Go())

    assert not table.events(Skipped)
    for (action, planning, timing, odds), way in zip(shown, ways, strict=True):
        me = planning.me
        assert (me.due, action.kind.replace("move", "walk")) in [
            (tick, began.task) for tick, began in table.timed(Began) if began.unit == 0
        ]
        if odds:
            tick, rolled = first_time(table, Rolled, me.due)
            assert (tick, rolled.chance) == (me.due + timing.lands, odds.chances[0])
        if isinstance(action, Move):
            arrival = me.due + timing.lands
            steps = [it for tick, it in table.timed(Stepped) if me.due < tick <= arrival]
            assert (tuple(it.to for it in steps), sum(it.cost for it in steps)) == way
            assert way == way_to(planning, me, action.to)
    assert table.match.time == end.me.due
    assert (table[0].at, table[0].arms, table[0].hands) == (end.me.at, end.me.arms, end.me.hands)


def test_suppressing_or_throwing_spends_the_aim_in_a_plan():
    for spender in Suppress((6, 0)), Throw(1, (6, 0)):
        table = duel("percentile", 30, "thompson", "smoke-grenade", red=TOUGH)
        table.play(Queue(0, Aim(1)), Queue(0, spender))
        chance = preview(after_plans(table.view, 0), Fire(1)).odds.chances[0]
        assert "aim" not in dict(chance.modifiers)


def test_a_watch_that_the_next_order_cancels_takes_no_time():
    table = Table("1.....2\n1......", crowd(2, "luger"), crowd(1), "percentile")
    table.play(Watch()).until(1)
    assert table[0].task == "watching"
    assert after_plans(table.view, 0).me.due == table.match.time


def test_a_pin_that_ends_before_the_shot_is_not_in_its_odds():
    table = duel("percentile", 30, "luger", red=TOUGH)
    lands = table.match.time + RULES.timing(table.view, table[0], Fire(1)).lands
    for until, counts in (lands, False), (lands + 1, True):
        view = table.view.with_units(table[0].with_condition("pinned", 1, until))
        assert ("pinned" in dict(preview(view, Fire(1)).odds.chances[0].modifiers)) is counts


def test_a_walk_after_opening_a_door_has_one_distance():
    table = Table("1.+..\n###.2", crowd(1), crowd(1), "percentile")
    table.play(Queue(0, Move((1, 0))), Queue(0, OpenDoor((2, 0))))
    planning = after_plans(table.view, 0)
    previewed = walk_feet(way_to(planning, planning.me, (3, 0)).cost)
    table.play(Queue(0, Move((3, 0))))
    assert previewed == 10
    assert plan_in_words(table.view, names_in(table.view), table[0])[-1] == "walk 10' east"


@pytest.mark.parametrize("stretch", [0, 30])
@pytest.mark.parametrize("waits", [0, 2])
def test_a_much_longer_way_needs_a_new_order(stretch, waits):
    """Red steps into the gap, while blue is walking to it or before blue sets off."""
    grid = "1...........\n.#######.##.\n.#######2##.\n.##########.\n............"
    laid = replace(setup(grid, crowd(1), crowd(1), "percentile"), stretch=stretch)
    table = Table.__new__(Table).lay(laid, {"d10": [1, 1]})
    orders = {"blue": [*[Wait()] * waits, Move((10, 0))], "red": [Move((8, 0))]}
    while table.match.time < 150:
        number = table.view.actor
        table.play(*(Queue(number, each) for each in orders.pop(table.view.side, [])), Go())
    assert all(step.to[1] == 0 for step in table.events(Stepped) if step.unit == 0)
    assert [each.why for each in table.events(Skipped)] == [Refusal.LONG_WAY_ROUND.value]
    assert table.until(0).refusal(Move((10, 0))) is None


@pytest.mark.parametrize("feet", [5, 10])
def test_at_will_a_unit_draws_a_holstered_gun(feet):
    table = duel("percentile", feet, "colt-army", ready=0, red=TOUGH).play(FireAtWill(0), Go())
    assert table.idle(45).events(Began)[0].task == "draw"
    assert table.events(Fired)


def test_at_will_a_unit_changes_to_the_gun_that_reaches():
    table = duel("percentile", 100, "saber", "lee-enfield", red=TOUGH).play(FireAtWill(0), Go())
    assert [drew.hands for drew in table.idle(60).events(Drew)] == [(1,)]
    assert table.events(Fired)


def log_of(table):
    watcher = Spectator(table.match, "blue")
    watcher.seek(len(table.match.steps))
    return [line.text for line in watcher.log.lines]


@pytest.mark.parametrize("face", [1, 100])
def test_the_log_never_says_that_a_unit_fired_at_a_friend(face):
    blue = [unit("A", "thompson"), unit("Al", **TOUGH), unit("Bo", **TOUGH)]
    table = Table("1.....\n....12\n....1.", blue, [unit("R", **TOUGH)], "percentile")
    table.play(Fire(3, "full-auto"), d3=[2] * 8, d100=[face]).until(0)
    (line,) = [text for text in log_of(table) if "fires" in text]
    assert line.startswith("A fires full auto at R: miss")
    assert ("Al is hit by stray fire" if face == 1 else "stray fire just misses Al") in line


def test_a_shot_at_a_turncoat_is_dropped_for_the_true_reason():
    cues = [{"when": "time", "ticks": 5, "change_side": {"who": "Mark", "to": "blue"}}]
    squads = [unit("A", "colt-army")], [unit("Mark"), unit("Rex")]
    table = Table.__new__(Table).lay(scenario("1..22", *squads, "percentile", events=cues))
    table.play(Fire(1)).until(0)
    assert table.timed(Dropped) == [(5, Dropped(0, "fire", "The target is no longer an enemy."))]


@pytest.mark.parametrize("seed", range(4))
def test_plans_can_be_foreseen_between_any_two_events(seed):
    """The screen draws plans while it shows a walk, when a step is taken and no next one begun."""
    rng = random.Random(seed)
    table = yard(rng)
    for _ in range(6):
        table.play(Queue(0, any_order(rng, table.view, after_plans(table.view, 0))))
    table.play(Queue(1, Move((5, 3))), Go()).idle(80)
    cursor = EventCursor(table.match, "blue")
    while cursor.advance():
        view = cursor.view()
        assert len(Forecast(view, view.plans).when_free) == len(view.friends)
        for friend in view.friends:
            assert [it.action for it in planned_orders(view, friend)] == list(view.agenda(friend))


@pytest.mark.parametrize(
    ("scenario_name", "seed"), [("safe-house", 0), ("last-magazine", 8), ("trench-raid", 9)]
)
def test_plans_can_be_foreseen_at_every_decision_of_a_battle_in_fog(scenario_name, seed):
    match = Match(prepare(scenario_name, rules="percentile", seed=seed))
    while not match.outcome and match.time < 250:
        view = match.view()
        assert after_plans(view, view.me.id).me.id == view.me.id
        match.play(LEVELS["veteran"]().choose(view))


def test_a_reason_in_other_words_is_no_difference_to_a_replay():
    match = Match(setup("1..2\n...2", [unit("A", "luger")], crowd(2), "percentile", seed=1))
    while not events(match, Dropped):
        if match.side == "blue":
            match.play(Queue(0, Fire(1)))
            match.play(Go())
        else:
            match.play(Leave() if match.view().actor == 1 else Wait())

    def reworded(record):
        if isinstance(record.event, Dropped):
            return record._replace(event=replace(record.event, why="It had other words once."))
        return record

    steps = [step._replace(records=tuple(map(reworded, step.records))) for step in match.steps]
    assert first_difference(Match(match.setup, steps)) is None
