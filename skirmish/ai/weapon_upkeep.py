"""When the AI reloads, draws and unhooks weapons."""

from collections.abc import Iterator

from skirmish.ai.lines_of_fire import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import beats_per_walk, duration
from skirmish.ai.weapon_odds import QUICK_DRAW_BEATS, stand_in, weapon_times
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.draw import Draw, Unhook
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.choices import refusal
from skirmish.rules.imagining import unit_after
from skirmish.rules.model.actions import Action, Fire
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS

_WALK_FEET = 30
_PRESSED_FEET = 40
_LOW_IN_A_FIGHT = 0.5
_LOW_AT_PEACE = 0.75
"""The shares of its rounds at which a gun is worth reloading."""
_SAFE_BEATS = 2.0
"""A reload or draw this short is done whenever no enemy is in sight."""


def after(view: View, unit: Unit, action: Action) -> Unit:
    """The unit with its weapons as an action would leave them."""
    if isinstance(action, Ability):
        return unit_after(view, unit, action)
    if isinstance(action, Fire):
        return RULESETS[view.rules].after_firing(view, unit, action)
    return unit


def preparations(view: View) -> Iterator[tuple[Action, float]]:
    """The reloads and draws that are allowed, each with the beats that it takes."""
    me = view.me
    for arm in me.held:
        if not refusal(view, reload := Reload(arm.slot)):
            yield reload, duration(view, me, reload)[1]
    for arm in me.arms:
        if me.hands[:1] != (arm.slot,) and not arm.weapon.always_ready:
            if arm.slot not in me.hands and not refusal(view, quick := Draw(arm.slot, quick=True)):
                yield quick, QUICK_DRAW_BEATS
            elif not refusal(view, draw := Draw(arm.slot)):
                yield draw, duration(view, me, draw)[1]


def quick_draw(now: Situation, position: Square) -> Draw | None:
    """In rounds, a weapon for use at the end of a walk must be drawn before it."""
    targets = [foe for foe in now.foes if foe.seen and foe.shot_from(position)]
    if now.view.clocked or not targets:
        return None
    foe = max(targets, key=lambda each: each.shot_from(position))
    slot = foe.answer.weapon(foe.lines.back[position])
    if slot is None or slot in now.me.hands:
        return None
    draw = Draw(slot, quick=True)
    return None if refusal(now.view, draw) else draw


def upkeep(now: Situation) -> Action | None:
    """The reload, draw or unhook for a unit with nothing to shoot at, if there is time for it."""
    me = now.me
    view = now.view
    distance = min([feet(foe.unit.at, me.at) for foe in now.foes], default=float("inf"))
    nearest = distance / _WALK_FEET * beats_per_walk(view)
    usable = [arm for arm in me.arms if _ready_within(now, arm, _SAFE_BEATS + nearest)]
    # A loadout lists the best weapon first, but with the enemy close, the one in hand will do.
    pressed = distance <= _PRESSED_FEET and me.main in usable and me.main and me.main.loaded
    arm = me.main if pressed else next(iter(usable), None)
    if arm is None:
        return None
    if me.main and _outguns(now, arm):
        arm = me.main
    wanted: list[Action] = []
    if me.hands[:1] != (arm.slot,):
        wanted.append(Draw(arm.slot))
    for each in me.held:
        if each.hooked:
            wanted.append(Unhook(each.slot))
        if _should_reload(now, each, nearest):
            wanted.append(Reload(each.slot, keep=not now.foes))
    return next((action for action in wanted if not refusal(view, action)), None)


def _outguns(now: Situation, other: CarriedWeapon) -> bool:
    """Whether the gun in hand is the better one for the nearest enemy."""
    if not (now.foes and now.me.main):
        return False
    foe = now.foes[0]
    line = line_of(max(5, feet(foe.unit.at, now.me.at)))
    return foe.answer.outguns(now.me.main, other.slot, line)


def _should_reload(now: Situation, arm: CarriedWeapon, spare_beats: float) -> bool:
    """`spare_beats` is how long the nearest enemy would take to walk up."""
    low = _LOW_IN_A_FIGHT if now.foes else _LOW_AT_PEACE
    if not arm.jammed and arm.loaded > arm.weapon.capacity * low:
        return False
    beats = weapon_times(now.view.rules, stand_in(now.me), arm.slot).reload_beats
    if not arm.loaded or arm.jammed or beats <= 1:
        spare_beats += _SAFE_BEATS
    return beats <= spare_beats


def _ready_within(now: Situation, arm: CarriedWeapon, beats: float) -> bool:
    weapon = arm.weapon
    if arm.broken or weapon.kind == "grenade":
        return False
    if weapon.kind == "melee" or (arm.loaded and not arm.jammed):
        return True
    reload = weapon_times(now.view.rules, stand_in(now.me), arm.slot).reload_beats
    return arm.loaded + arm.spare > 0 and reload <= beats
