"""What each weapon does to a target, by the rules' own odds on an imagined firing range."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from skirmish.ai.lines_of_fire import LineOfFire, parts_of
from skirmish.ai.time_in_beats import duration
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.check.gear_checks import fire_slot
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Fire, Strike
from skirmish.rules.model.battlefield import MOST_SQUARES, Battlefield
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.scene import RulesId, Scene
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.ruleset import RULESETS

QUICK_DRAW_BEATS = 0.3
"""A quick draw takes no turn, but its lost initiative and aim cost about this much of one."""
_OVERKILL = 1.2
_COVER_GLYPHS = {Cover.NONE: ".", Cover.LIGHT: "%", Cover.HEAVY: "="}


class AttackRate(NamedTuple):
    """One way to attack. Times are in beats; a strike spends no rounds."""

    damage: float
    rounds: int
    lands: float
    free: float


class AttackRates(NamedTuple):
    loaded: tuple[AttackRate, ...]
    empty: tuple[AttackRate, ...]
    """What the weapon can go on doing with nothing in it: strikes and hurried shots."""


class WeaponTimes(NamedTuple):
    draw_beats: float
    reload_beats: float
    reload_rounds: int


class StandIn:
    """Stands for all the units that the rules treat alike, so that their odds are asked once."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit


@lru_cache(maxsize=4096)
def stand_in(unit: Unit) -> StandIn:
    return _stand_in(
        unit.apart_from_the_moment()._replace(side="blue", sheet=_nameless(unit.sheet))
    )


@lru_cache(maxsize=4096)
def as_target(stand_in: StandIn) -> StandIn:
    """The stand-in without its weapons, so that many units share one cached kind of target."""
    unit = stand_in.unit
    return _stand_in(unit._replace(sheet=replace(unit.sheet, gear=()), arms=(), hands=()))


def exactly(unit: Unit) -> StandIn:
    """A stand-in for the unit as it is, with any passing state that `stand_in` would leave out."""
    return _stand_in(unit)


@lru_cache(maxsize=4096)
def holding(stand_in: StandIn, hands: tuple[int, ...]) -> StandIn:
    """The stand-in with these weapons in hand, and none that it would have to draw.

    Its odds are then shared with those who differ only in what else they carry.
    """
    unit = stand_in.unit
    ready = [unit.arms[slot] for slot in hands]
    for arm in unit.arms:
        if arm.slot not in hands and (arm.weapon.always_ready or arm.weapon.hands == "0"):
            ready.append(arm)
    arms = tuple(arm._replace(slot=slot) for slot, arm in enumerate(ready))
    return _stand_in(unit._replace(arms=arms, hands=tuple(range(len(hands)))))


@lru_cache(maxsize=1024)
def _nameless(sheet: Sheet) -> Sheet:
    return replace(sheet, name="")


_stand_in = lru_cache(maxsize=4096)(StandIn)


def useful_damage(odds: Odds, hit_points: float) -> float:
    """The mean damage to the main target, without the bullets that would hit it once it is down."""
    hits = sum(odds.hit)
    main = odds.chances[0].target
    if not hits:
        return 0.0
    each = odds.damage / hits
    enough = _OVERKILL * hit_points
    return sum(
        hit * min(each, max(0.0, enough - before * each))
        for chance in odds.chances
        if chance.target == main
        for before, hit in enumerate(chance.hit)
    )


@lru_cache(maxsize=50_000)
def attack_rates(
    rules: RulesId, shooter: StandIn, target: StandIn, line: LineOfFire
) -> AttackRates:
    """What a unit could do with the weapons in its hands, down a line of fire."""
    distance, shelter = parts_of(line)
    unit = shooter.unit._replace(at=(distance // 5, 0))
    enemy = target.unit._replace(id=1, side="red")
    scene = _firing_range(rules, shelter).with_units(unit, enemy)
    spent = unit._replace(arms=tuple(arm._replace(loaded=0) for arm in unit.arms))
    return _shared(_rates(scene, unit, enemy), _rates(scene, spent, enemy))


_shared = lru_cache(maxsize=4096)(AttackRates)
"""Nine answers in ten repeat another, and the copies would take megabytes."""


def _rates(scene: Scene, unit: Unit, target: Unit) -> tuple[AttackRate, ...]:
    slot = fire_slot(unit, unit.main) if unit.main else None
    found = []
    for attack in legal_attacks(scene, unit, target):
        if isinstance(attack, Strike) or attack.slot == slot:
            damage = useful_damage(RULESETS[scene.rules].odds(scene, unit, attack), target.max_hp)
            rounds = _rounds_spent(scene, unit, attack)
            found.append(AttackRate(damage, rounds, *duration(scene, unit, attack)))
    return tuple(found)


def _rounds_spent(scene: Scene, unit: Unit, attack: Fire | Strike) -> int:
    """The rounds that the attack takes from the weapon in the main hand."""
    if isinstance(attack, Strike) or not (arm := unit.main):
        return 0
    left = RULESETS[scene.rules].after_firing(scene, unit, attack).arms[arm.slot]
    return arm.loaded + arm.spare - left.loaded - left.spare


@lru_cache(maxsize=4096)
def weapon_times(rules: RulesId, holder: StandIn, slot: int) -> WeaponTimes:
    unit = holder.unit
    scene = _firing_range(rules, Cover.NONE)
    ruleset = RULESETS[rules]
    arm = unit.arms[slot]
    rounds, actions = ruleset.reloading(unit, arm)
    draw = duration(scene, unit, Draw(slot))[1] if ruleset.CLOCKED else QUICK_DRAW_BEATS
    reload = actions * duration(scene, unit, Reload(slot))[1]
    return WeaponTimes(0 if arm.weapon.always_ready else draw, reload, rounds)


@cache
def _firing_range(rules: RulesId, shelter: Cover) -> Scene:
    """A map of one long row, with the target's square at the left end and its cover beside it."""
    field = Battlefield("range", ("." + _COVER_GLYPHS[shelter] + "." * 2 * MOST_SQUARES,))
    return Scene(
        rules, False, 0, field, field.board, {}, 0, None, None, {}, {}, (), (), {}, None, (), (), {}
    )
