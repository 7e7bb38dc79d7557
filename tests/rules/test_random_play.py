"""Random actions, legal and not, on random maps. Whatever is done, these things must hold."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import product
from random import Random

import pytest

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import BEARINGS
from skirmish.content.armory import armors, weapons
from skirmish.match.battle_stats import battle_stats
from skirmish.match.event_cursor import EventCursor
from skirmish.match.match import Match, state_after
from skirmish.rules import choices
from skirmish.rules.abilities import SPECIALS, Carry, Defer, KnockOut, PutDown
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.specials.special import AtAnEnemy
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Attack, Fire, Move
from skirmish.rules.model.events import Broke, Fired, Intelligence, Rolled, UnitEvent
from skirmish.rules.model.fate_events import Took
from skirmish.rules.model.gear import ACCESSORIES, AMMO
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.scene import UNTOLD
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.model.units import SIDES
from skirmish.seats.spectator import Spectator
from skirmish.sim.weapon_stats import counts_in
from tests.rules.table import BOTH, fitted
from tests.scenes import events, scenario, unit

JUNK = [
    None, True, False, -1, 0, 1, 2, 5, 99, 10**30, 1.0, "", "fist", "full-auto", "paired", "repeat",
    (), (0, 0), (3, 3), (-1, 4), (4,), (5, 5, 5), ("a", "b"), [1, 1], {}, object(),
]  # fmt: skip
SEEDS = range(20)
CORN = {"c": {"opaque": True, "cover": "light"}}


def random_gear(random, weapon):
    fits = [name for name, accessory in ACCESSORIES.items() if accessory.fit.test(weapon)]
    ammo = random.choice(list(AMMO)) if weapon.special_ammo else "ordinary"
    return fitted(weapon.id, *random.sample(fits, min(1, len(fits))), ammo=ammo)


def random_unit(random):
    stock = list(weapons().values())
    kit = random.sample(stock, 2) + random.sample([each for each in stock if not each.shoots], 1)
    return unit(
        "Anyone",
        *(random_gear(random, weapon) for weapon in kit),
        dexterity=random.randint(3, 18),
        traits=random.sample(list(TRAITS), 5),
        morale=random.randint(4, 10),
        ready=2 if kit[0].pairs and kit[1].pairs else random.randint(0, 1),
        **random.choice([{}, {"armor": random.choice(list(armors()))}, {"hit_points": 6}]),
    )


def random_setup(random, rules):
    rows = ["".join(random.choices("..........#T=|%,~+/*c", k=11)) for _ in range(8)]
    rows[2:6] = [f"1{row[1:-1]}2" for row in rows[2:6]]
    squads = [[random_unit(random) for _ in range(4)] for _ in SIDES]
    for squad in squads:
        squad[1]["down"] = True
    keys = random.choice(
        [{}, {"sight_feet": 25}, {"objective": "leader"}, {"objective": "eliminate"}]
    )
    keys["as_written"] = random.random() < 0.15
    fog, seed = random.random() < 0.8, random.randrange(1000)
    return scenario(
        "\n".join(rows), *squads, rules, fog, seed, legend=CORN, rounds=12, ticks=400, **keys
    )


def guarded_setup(random, rules):
    """Each side is of random kinds. Red's are on their posts and rounds, and have an alarm."""
    rows = ["".join(random.choices("............#T=%+", k=14)) for _ in range(8)]
    rows[0] = rows[7] = "." * 14
    rows = [f"1{row[1:-1]}." for row in rows]
    blue, red = (
        [{"name": f"{side} {kind}", "kind": kind} for kind in random.sample(list(KINDS), 4)]
        for side in SIDES
    )
    blue.append(unit("Archer", "longbow"))
    red[0] |= {"at": [13, 0], "patrol": [[3, 0]]}
    red[1] |= {"at": [4, 7], "patrol": [[13, 7], [13, 5]]}
    red[2] |= {"at": [1, 0], "facing": random.choice(list(BEARINGS))}
    red[3] |= {"at": [13, 3], "facing": "west"}
    red.append(unit("Help", "luger", at=[13, 4]))
    keys = {
        "alarm": {"full": random.randint(1, 6), "bell": [13, 6]},
        "events": [{"when": "alarm", "arrive": "Help"}],
        "as_written": random.random() < 0.1,
    }
    fog, seed = random.random() < 0.85, random.randrange(1000)
    return scenario("\n".join(rows), blue, red, rules, fog, seed, rounds=12, ticks=400, **keys)


SETUPS = random_setup, guarded_setup


def random_action(random, view):
    """Each kind on offer is as likely as the next, but shots and moves at an enemy are likelier."""
    by_kind = defaultdict(list)
    for action in choices.legal_actions(view):
        by_kind[type(action)].append(action)
    kinds = [*by_kind, *[Fire] * 3 * (Fire in by_kind)]
    kinds += [kind for kind in by_kind if issubclass(kind, AtAnEnemy)] * 2
    kinds = [kind for kind in kinds if kind is not Leave or random.random() < 0.1]
    action = random.choice(by_kind[random.choice(kinds)])
    if action == Watch() and random.random() < 0.5:
        ambush = Watch((random.randrange(11), random.randrange(8)))
        return action if choices.refusal(view, ambush) else ambush
    if hasattr(action, "keep") and random.random() < 0.3:
        splits = isinstance(action, Fire) and view.rules == "d20"
        return replace(action, **{"split" if splits else "keep": True})
    return action


def try_junk(random, match, action):
    """Send the action with one field spoiled. True if that happened to be allowed."""
    junk = replace(action, **{random.choice(fields(action)).name: random.choice(JUNK)})
    view, steps = match.view(), len(match.steps)
    if refusal := choices.refusal(view, junk):
        with pytest.raises(Refused) as refused:
            match.play(junk)
        assert (refused.value.refusal, len(match.steps)) == (refusal, steps)
    else:
        match.play(junk)
    return not refusal


def line_of_fire(board, unit, enemy):
    return sees(board, unit.at, enemy.at) and cover(board, enemy.at, unit.at) + 1


def check_views(match, state):
    standing = state.everyone()
    assert len({each.at for each in standing}) == len(standing)
    for each in standing:
        assert each.hp > 0 and each.shock < each.max_hp
        assert state.board.terrain(each.at).enter != "no"
        if each.carrying is not None:
            load = state.units[each.carrying]
            assert (load.at, load.side, load.standing, load.gone) == (
                each.at,
                each.side,
                False,
                False,
            )
    for side in SIDES:
        view = match.view(side)
        assert view == state.view(side)
        seen = {
            enemy.id
            for enemy, friend in product(standing, view.friends)
            if enemy.side != side and (not state.fog or friend.sees(state.board, enemy.at))
        }
        assert state.outcome or {enemy.id for enemy in view.enemies} == seen
        for friend, enemy in product(view.friends, view.enemies):
            assert line_of_fire(view.board, friend, enemy) == line_of_fire(
                state.board, friend, enemy
            )
        for at in state.board.grid.squares(view.visible() & state.board.walkable):
            assert view.board.glyph(at) == state.board.glyph(at) or not state.in_sight(side, at)
        assert not set(view.markers) & set(view.units)
        for enemy in view.enemies:
            assert enemy.carrying is None or view.units[enemy.carrying].at == enemy.at


def check_rounds(match, state):
    spent = Counter()
    for step in match.steps:
        for event, _ in step.records:
            if isinstance(event, Fired):
                spent[event.unit, event.slot] += event.rounds
            elif isinstance(event, Broke):
                spent[event.unit, event.slot] += (
                    state.units[event.unit].arms[event.slot].weapon.is_thrown
                )
    arms = [arm for each in state.units.values() for arm in each.arms]
    for arm in arms:
        assert 0 <= arm.loaded <= max(arm.gear.loaded, arm.weapon.capacity) and arm.spare >= 0
    taken = {(each.unit, each.target, each.arm) for each in events(match, Took)}
    entered = {n: each for n, each in match.setup.units.items() if n in state.units}
    for unit_id, each in entered.items():
        for arm in state.units[unit_id].arms[: len(each.arms)]:
            rounds = arm.loaded + arm.spare + spent[unit_id, arm.slot]
            assert arm.taken or rounds == arm.gear.loaded + arm.gear.spare
    assert len(taken) == sum(arm.taken for arm in arms)
    at_first = sum(arm.loaded + arm.spare for it in entered.values() for arm in it.arms)
    assert sum(arm.loaded + arm.spare for arm in arms) + spent.total() == at_first


def check_what_was_told(match, side):
    """Every unit that an event names was in the side's view as it was told."""
    cursor = EventCursor(match, side)
    for event in iter(cursor.advance, None):
        if isinstance(event, UnitEvent) and not isinstance(event, Intelligence):
            target = (
                event.chance.target if isinstance(event, Rolled) else getattr(event, "target", None)
            )
            assert {event.unit, target} - {None, UNTOLD} <= set(cursor.view().units), event


@cache
def played_and_checked(rules, seed, make_setup=random_setup):
    random = Random(seed)
    match = Match(make_setup(random, rules))
    state, applied = match.setup.first_state(), 0
    while True:
        for step in match.steps[applied:]:
            for record in step.records:
                record.event.apply(state)
        applied = len(match.steps)
        check_views(match, state)
        if match.outcome:
            break
        action = random_action(random, match.view())
        if isinstance(action, Attack | SpecialShot):
            for risk in choices.preview(match.view(), action).risks:
                assert 0 <= risk.drop <= risk.hit + 1e-8 <= 1 + 2e-8
        if not try_junk(random, match, action):
            match.play(action)
            if isinstance(action, Move) and random.random() < 0.2:
                with suppress(Refused):
                    match.undo()
    assert state == state_after(match.setup, match.steps)
    check_rounds(match, state)
    for side in SIDES:
        check_what_was_told(match, side)
    again = Match(match.setup)
    for step in match.steps[1:]:
        again.play(step.action)
    assert again.steps == match.steps
    return match


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make_setup", SETUPS)
def test_random_play(rules, seed, make_setup):
    match = played_and_checked(rules, seed, make_setup)
    for side in SIDES:
        spectator = Spectator(match, side)
        spectator.seek(len(match.steps))
        assert spectator.log.lines
    assert counts_in(match).units.keys() == battle_stats(match).end.units.keys()


def test_random_play_makes_every_special_move_and_carries_the_fallen():
    matches = (played_and_checked(*each) for each in product(BOTH, SEEDS, SETUPS))
    used = {type(step.action) for match in matches for step in match.steps}
    assert used >= {*SPECIALS, Carry, PutDown, Defer, KnockOut}
