"""Rolling d20 attacks: volleys, watch shots, strikes and throws."""

from collections import Counter

from skirmish.rules.abilities.watch import after_watch_shot, as_it_fires, sets_off, spring
from skirmish.rules.check.gear_checks import fire_slot, profile_for, watch_arm
from skirmish.rules.check.targeting import target_refusal
from skirmish.rules.d20 import chances
from skirmish.rules.d20.chances import AttackRoll
from skirmish.rules.d20.figures import rank
from skirmish.rules.d20.fire_modes import (
    hurried_reload,
    shot_fired,
    suppresses,
)
from skirmish.rules.d20.legality import attacks, has_target, refusal
from skirmish.rules.d20.preview import odds, strike_rolls, throw_roll, volley_for
from skirmish.rules.model.actions import Fire, Strike, Throw
from skirmish.rules.model.events import Fired, Rolled, Struck, Wounded
from skirmish.rules.model.round_events import VolleyPaused
from skirmish.rules.model.scene import Scene, Volley
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.casualties import resolve_casualties
from skirmish.rules.resolve.explosions import land, lob_lands
from skirmish.rules.resolve.jams import risk_jam
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee


def fire(ref: Referee, unit: Unit, order: Fire) -> bool:
    """Make a volley's attacks. False if some are left for the player to direct."""
    state = ref.state
    unit_id = unit.id
    volley = volley_for(state, unit, order)
    if state.volley is None and volley.hurried:
        ref.emit(hurried_reload(unit, volley))
    while volley.slots and ref.units[unit_id].fighting:
        if target_refusal(state, unit, order.target):
            break
        others = [each for each in order.others if ref.units[each].standing]
        volley = _attack(ref, unit_id, volley, [order.target, *others])
        if order.split:
            break
    if volley.slots and ref.units[unit_id].fighting and has_target(state, unit, volley):
        ref.emit(VolleyPaused(unit_id, volley))
        return False
    end_volley(ref, volley)
    return True


def shoot(ref: Referee, unit: Unit, shot: Fire) -> None:
    _attack(ref, unit.id, volley_for(ref.state, unit, shot), [shot.target])


def end_volley(ref: Referee, volley: Volley) -> None:
    for unit_id, count in Counter(volley.suppressed).items():
        check_morale(ref, unit_id, count)


def spring_watches(ref: Referee, unit_id: int, moving: bool = True) -> None:
    """Give each enemy watcher its attack on a unit that has just stepped or is about to attack."""
    side = ref.units[unit_id].side
    watchers = [unit for unit in ref.units.values() if unit.watching and unit.side != side]
    for each in sorted(watchers, key=rank):
        watcher = ref.units[each.id]
        target = ref.units[unit_id]
        if watcher.watching and (shot := watch_shot(ref.state, watcher, target, moving)):
            volley = volley_for(ref.state, watcher, shot)
            spring(ref, watcher, target)
            while volley.slots and ref.units[each.id].fighting:
                if target_refusal(ref.state, watcher, unit_id):
                    break
                volley = _attack(ref, watcher.id, volley, [unit_id])
            after_watch_shot(ref, watcher, unit_id)


def strike(ref: Referee, unit: Unit, order: Strike) -> None:
    rolls = strike_rolls(ref.state, unit, order)
    for blow, roll in zip(profile_for(unit, order).blows, rolls, strict=True):
        ref.emit(Struck(unit.id, order.target, blow.name))
        _resolve_roll(ref, unit.id, roll, ref.roll(20), melee=True)
        resolve_casualties(ref, unit.id)
        if not ref.units[order.target].standing:
            break


def throw(ref: Referee, unit: Unit, order: Throw) -> None:
    roll = throw_roll(ref.state.view(unit.side), unit, order)
    ref.emit(Fired(unit.id, order.slot, "throw", 1, order.at))
    hit = _resolve_roll(ref, unit.id, roll, ref.roll(20))
    land(ref, unit.id, unit.arms[order.slot].weapon, lob_lands(ref.state, unit, order.at), hit)


def _attack(ref: Referee, unit_id: int, volley: Volley, targets: list[int]) -> Volley:
    """Make the volley's next attack, one roll for all its targets, and return what is left."""
    unit = ref.units[unit_id]
    main = ref.units[targets[0]]
    arm = unit.arms[volley.slots[0]]
    rolls = [chances.shot(ref.state, unit, arm, volley, ref.units[each], main) for each in targets]
    ref.emit(shot_fired(unit, arm.slot, volley, main.at))
    face = ref.roll(20)
    hits = [_resolve_roll(ref, unit_id, roll, face) for roll in rolls]
    if arm.weapon.effect == "shell":
        land(ref, unit_id, arm.weapon, main.at, hits[0])
    elif any(hits):
        resolve_casualties(ref, unit_id)
    risk_jam(ref, unit_id, arm)
    return volley._replace(
        slots=tuple(slot for slot in volley.slots[1:] if not ref.units[unit_id].arms[slot].jammed),
        suppressed=(*volley.suppressed, *targets) if suppresses(volley.mode) else (),
    )


def _resolve_roll(ref: Referee, by: int, roll: AttackRoll, face: int, melee: bool = False) -> bool:
    dice = roll.dice_on(face)
    target = roll.chance.target
    ref.emit(Rolled(by, roll.chance, face, int(dice is not None)))
    if dice is not None and target is not None:
        damage = dice.thrown(ref.roll, roll.least)
        ref.emit(Wounded(target, by, "blow" if melee else "shot", str(dice), damage, damage))
    return dice is not None


def watch_shot(scene: Scene, watcher: Unit, enemy: Unit, moving: bool = True) -> Fire | None:
    """Its most damaging mode at an enemy that steps, and a single shot at one that attacks."""
    arm = watch_arm(watcher, off_hand=True)
    if not (arm and sets_off(watcher, enemy, moving)) or target_refusal(scene, watcher, enemy.id):
        return None
    unit = as_it_fires(watcher, enemy)
    shots = [
        shot
        for shot in attacks(scene, unit, enemy)
        if isinstance(shot, Fire) and shot.slot == fire_slot(unit, arm)
        if (moving or shot.mode == "single") and not (shot.hurried or suppresses(shot.mode))
        if not refusal(scene, unit, shot)
    ]
    return max(shots, key=lambda shot: odds(scene, unit, shot).damage, default=None)
