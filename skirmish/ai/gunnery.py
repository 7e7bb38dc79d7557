"""What each weapon does to a target: the rules' own odds, asked once on an imagined range."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from skirmish.ai.lines import Line, parts_of
from skirmish.ai.tempo import duration
from skirmish.board.terrain import Cover
from skirmish.rules.actions import Draw, Fire, Reload, Strike
from skirmish.rules.battlefield import MOST_SQUARES, Battlefield
from skirmish.rules.choices import legal_attacks
from skirmish.rules.d20.turns import LOOSE_ROUNDS
from skirmish.rules.handling import fire_slot
from skirmish.rules.odds import Odds
from skirmish.rules.percentile.speeds import loads_whole
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId, Scene
from skirmish.rules.units import Arm, Sheet, Unit, new_unit

QUICK_DRAW_BEATS = 0.3
"""A quick draw takes no turn, but its lost initiative and aim cost about this much of one."""
_OVERKILL = 1.2
_BUTTS = {Cover.NONE: ".", Cover.LIGHT: "%", Cover.HEAVY: "="}


class Shot(NamedTuple):
    """One way to attack. Times are in beats; a strike spends no rounds."""

    damage: float
    rounds: int
    lands: float
    free: float


class Shots(NamedTuple):
    loaded: tuple[Shot, ...]
    empty: tuple[Shot, ...]
    """What the weapon can go on doing with nothing in it: strikes and hurried shots."""


class Handling(NamedTuple):
    draw_beats: float
    reload_beats: float
    reload_rounds: int


class Dummy:
    """Stands for all the targets that are equally hard to hurt."""

    def __init__(self, sheet: Sheet, hit_points: int) -> None:
        self.unit = new_unit(1, "red", sheet, (0, 0), hit_points)


def dummy_of(target: Unit) -> Dummy:
    return _dummy_for(target.sheet, target.max_hp)


@lru_cache(maxsize=1024)
def _dummy_for(sheet: Sheet, hit_points: int) -> Dummy:
    bare = replace(sheet, name="", strength=10, morale=8, traits=(), leader=False, gear=())
    return _dummy(bare, hit_points)


_dummy = lru_cache(maxsize=256)(Dummy)


def useful_damage(odds: Odds, hit_points: float) -> float:
    """The mean damage to the main target, without the bullets that would hit it once it is down."""
    hits, main = sum(odds.hit), odds.chances[0].target
    if not hits:
        return 0.0
    each, enough = odds.damage / hits, _OVERKILL * hit_points
    return sum(
        hit * min(each, max(0.0, enough - before * each))
        for chance in odds.chances
        if chance.target == main
        for before, hit in enumerate(chance.hit)
    )


@lru_cache(maxsize=50_000)
def shots(
    rules: RulesId, sheet: Sheet, hands: tuple[int, ...], wounded: bool, target: Dummy, line: Line
) -> Shots:
    """What a fresh unit could do with these weapons in hand, down a line of fire."""
    distance, shelter = parts_of(line)
    unit = new_unit(0, "blue", sheet, (distance // 5, 0), 1)
    unit = unit._replace(hands=hands, arm_wound=wounded)
    scene = _range(rules, shelter).imagine(unit, target.unit)
    spent = unit._replace(arms=tuple(arm._replace(loaded=0) for arm in unit.arms))
    return Shots(_shots(scene, unit, target.unit), _shots(scene, spent, target.unit))


def _shots(scene: Scene, unit: Unit, target: Unit) -> tuple[Shot, ...]:
    slot = fire_slot(unit, unit.main) if unit.main else None
    found = []
    for attack in legal_attacks(scene, unit, target):
        if isinstance(attack, Strike) or attack.slot == slot:
            odds = RULESETS[scene.rules].odds(scene, unit, attack)
            rounds = odds.rounds // guns_in(attack)
            damage = useful_damage(odds, target.max_hp)
            found.append(Shot(damage, rounds, *duration(scene, unit, attack)))
    return tuple(found)


def guns_in(attack: Fire | Strike) -> int:
    return 2 if isinstance(attack, Fire) and attack.mode.startswith("paired") else 1


@lru_cache(maxsize=4096)
def handling(rules: RulesId, sheet: Sheet, slot: int) -> Handling:
    unit, scene = new_unit(0, "blue", sheet, (0, 0), 1), _range(rules, Cover.NONE)
    arm = unit.arms[slot]
    if RULESETS[rules].CLOCKED:
        draw, reload = (duration(scene, unit, action)[1] for action in (Draw(slot), Reload(slot)))
    else:
        draw, reload = QUICK_DRAW_BEATS, 2 if arm.weapon.d20_feed == "muzzle" else 1
    return Handling(0 if arm.weapon.at_hand else draw, reload, _rounds_a_reload(rules, arm))


def _rounds_a_reload(rules: RulesId, arm: Arm) -> int:
    capacity = arm.weapon.capacity
    if RULESETS[rules].CLOCKED:
        return capacity if loads_whole(arm) else 1
    return min(capacity, {"loose": LOOSE_ROUNDS, "muzzle": 1}.get(arm.weapon.d20_feed, capacity))


@cache
def _range(rules: RulesId, shelter: Cover) -> Scene:
    """One long lane, with the target's cover at its head."""
    field = Battlefield("range", ("." + _BUTTS[shelter] + "." * 2 * MOST_SQUARES,))
    return Scene(rules, False, field, field.board, {}, 0, None, None, {}, (), (), {}, None)
