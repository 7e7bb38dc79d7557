"""The commands that work in every mode. Each gives a new mode, an action or a refusal."""

from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import (
    Action,
    Aim,
    Draw,
    Fire,
    Move,
    Reload,
    Strike,
    Throw,
    Wait,
    Watch,
)
from skirmish.rules.model.view import View
from skirmish.tui.battle.full_auto import lay_out_full_auto
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.battle.targeting import Targeting, targets
from skirmish.tui.battle.throwing import Throwing
from skirmish.tui.kit.commands import Command, Do, UnitCommand


def first_mode(view: View) -> Mode:
    return Targeting(view, targets(view)[0]) if view.volley else Moving(view)


def interpret(mode: Mode, command: Command) -> Answer | None:
    view = mode.view
    match command:
        case Do.BACK if not isinstance(mode, Moving) and not view.volley:
            return Moving(view)
        case Do.FIRE | Do.NEXT | Do.PREVIOUS | Do.AIM as how:
            return _take_target(mode, how)
        # A click made during a walk may name an enemy that is no longer in sight.
        case UnitCommand(Do.FIRE, unit_id) if view.units.get(unit_id) in view.enemies:
            return Targeting(view, view.units[unit_id])
        case Do.CONFIRM if (
            mode.cursor and (unit := view.unit_at(mode.cursor)) and unit.side != view.side
        ):
            return Targeting(view, unit)
        case UnitCommand(Do.CENTER, unit_id) if unit_id in view.units and not view.volley:
            return Moving(view, view.units[unit_id].at)
        case Do.CENTER:
            return first_mode(view)
        case Do.COVER if not view.volley:
            return Moving(view).handle_command(command)
        case Do.THROW:
            return throwing(mode)
        case Do.RELOAD:
            return _reload(mode)
        case Do.EXTRAS | Do.MORE | Do.FEWER | Do.ORDERS:
            return "That goes with an attack: choose a target first."
    simple: dict[Command, Action] = {
        Do.WATCH: Watch(),
        Do.END: Wait(),
        Do.WAIT: Wait(keep=mode.rules.CLOCKED),
    }
    return simple.get(command)


def _take_target(mode: Mode, how: Do) -> Mode | str:
    view = mode.view
    enemies = targets(view)
    if not enemies:
        return "No enemy is in sight."
    pointed = [each for each in enemies if each.at == mode.cursor and how in (Do.FIRE, Do.AIM)]
    if not pointed and how == Do.FIRE and (best := best_shot(view, view.me)):
        pointed = [view.units[best.attack.target]]
    targeting = Targeting(view, (pointed or enemies)[-1 if how == Do.PREVIOUS else 0])
    if how == Do.AIM:
        targeting.choose(Aim(targeting.target.id))
    return targeting


def throwing(mode: Mode, slot: int | None = None) -> Mode | str:
    view = mode.view
    slots = [arm.slot for arm in grenades(view.me) if arm.loaded]
    if view.volley:
        return Refusal.MID_VOLLEY.value
    if not slots:
        return "This unit has no grenade."
    slot, at = slots[0] if slot is None else slot, mode.cursor or view.me.at
    if at == view.me.at or refusal(view, Throw(slot, at)):
        squares = (enemy.at for enemy in targets(view) if not refusal(view, Throw(slot, enemy.at)))
        at = next(squares, at)
    return Throwing(view, slot, at)


def _reload(mode: Mode) -> Action | str:
    """Fully reload the first gun in hand that needs it."""
    view = mode.view
    reloads = [each for each in mode.rules.options(view, view.me) if isinstance(each, Reload)]
    allowed = [each for each in reloads if not refusal(view, each)]
    return next(iter(allowed or reloads), Refusal.NO_WEAPON.value)


def must_draw(view: View) -> bool:
    """Whether the unit has nothing to attack with until it draws."""
    me = view.me
    usable = [arm for arm in me.arms if arm.weapon.at_hand and arm.weapon.kind != "grenade"]
    return not (me.hands or usable) and any(not refusal(view, Draw(arm.slot)) for arm in me.arms)


def previewing(mode: Mode, action: Action) -> Mode:
    """The mode that previews an action, so that one more key plays it."""
    view = mode.view
    match action:
        case Move(to):
            return Moving(view, to)
        case Throw(slot, at):
            return Throwing(view, slot, at)
        case Fire() | Strike() | Aim():
            targeting = Targeting(view, view.units[action.target])
            targeting.choose(action)
            if isinstance(action, Fire) and (action.others or action.bullets):
                return lay_out_full_auto(targeting, action)
            return targeting
    return first_mode(view)
