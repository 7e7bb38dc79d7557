"""The commands that work in every mode. Each gives a new mode, an action or a refusal."""

from skirmish.board.squares import feet
from skirmish.rules.abilities import specials_of
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.specials.special import AtAnEnemy, Special
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import options, refusal
from skirmish.rules.model.actions import Action, Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle import specials
from skirmish.tui.battle.ability_preview import Previewed, target_of
from skirmish.tui.battle.full_auto import lay_out_full_auto
from skirmish.tui.battle.laying_fire import Ambushing, Suppressing
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.moving import JOBS, Moving
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.battle.pointing import Pointing
from skirmish.tui.battle.targeting import Targeting, targets
from skirmish.tui.battle.throwing import Throwing
from skirmish.tui.battle.using import Using, uses_of
from skirmish.tui.kit.commands import Command, Do, Select, UnitCommand

_KINDS_BY_COMMAND: dict[Command, tuple[tuple[str, ...], str]] = {
    Do.RELOAD: (("reload",), Refusal.NO_WEAPON.value),
    Do.AID: (("aid", "free"), "No fallen or captured friend is next to this unit."),
    Do.CARRY: (("drop", "carry"), "No wounded friend is next to this unit."),
    Do.USE: (
        tuple(JOBS),
        "The mission has nothing for this unit to do here.",
    ),
    Do.DOOR: (("open", "close"), "No door is next to this unit."),
}
"""The kinds of action that a key stands for, and what to say if the unit has none."""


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
        case Do.CONFIRM:
            return _target_under_cursor(mode)
        case UnitCommand(Do.CENTER, unit_id) if unit_id in view.units and not view.volley:
            return Moving(view, view.units[unit_id].at)
        case Do.CENTER:
            return first_mode(view)
        case Do.COVER if not view.volley:
            return Moving(view).handle_command(command)
        case Do.THROW | Do.SUPPRESS | Do.AMBUSH:
            return _pointing(mode, command)
        case Do.SPECIAL | Do.AFTER | Select():
            return _ability_for(mode, command)
        case Do.RELOAD | Do.AID | Do.CARRY | Do.DOOR | Do.USE:
            return _action_for(mode, command)
        case Do.EXTRAS | Do.MORE | Do.FEWER | Do.ORDERS:
            return "That goes with an attack: choose a target first."
    simple: dict[Command, Action] = {
        Do.WATCH: Watch(),
        Do.END: Wait(),
        Do.WAIT: Wait(keep=view.clocked),
    }
    return simple.get(command)


def _target_under_cursor(mode: Mode) -> Mode | None:
    unit = mode.view.unit_at(mode.cursor) if mode.cursor else None
    if unit and unit.opposes(mode.view.me):
        return Targeting(mode.view, unit)
    return None


def _take_target(mode: Mode, how: Do) -> Mode | str:
    view = mode.view
    enemies = targets(view)
    if not enemies:
        return "No enemy is in sight."
    targeting = Targeting(view, _first_target(mode, how, enemies))
    if how == Do.AIM:
        targeting.choose(Aim(targeting.target.id))
    return targeting


def _first_target(mode: Mode, how: Do, enemies: list[Unit]) -> Unit:
    if how == Do.NEXT:
        return enemies[0]
    if how == Do.PREVIOUS:
        return enemies[-1]
    for enemy in enemies:
        if enemy.at == mode.cursor:
            return enemy
    if how == Do.FIRE and (best := best_shot(mode.view, mode.view.me)):
        return mode.view.units[best.attack.target]
    return enemies[0]


def _ability_for(mode: Mode, command: Command) -> Mode | str | None:
    view = mode.view
    known = specials_of(view.me)
    if isinstance(command, Select):  # A click on a move in the unit's panel, which may come late.
        return _choosing(mode, known[command.index]) if command.index < len(known) else None
    if command is Do.AFTER:
        return Refusal.NOT_IN_THESE_RULES.value if view.clocked else _choosing(mode, Defer)
    return _next_special(mode) if known else "This unit has no special move."


def _next_special(mode: Mode) -> Mode | str:
    """Pressed again, the key goes on to the unit's next move."""
    view = mode.view
    shown: type | None = None
    if isinstance(mode, Using):
        shown = type(mode.use)
    elif isinstance(mode, Targeting):
        shown = type(mode.option.action)
    ready = specials.next_special(view, shown)
    soonest = min(specials_of(view.me), key=lambda kind: kind.ready_at(view.me))
    return _choosing(mode, ready or soonest)


def _choosing(mode: Mode, kind: type[Previewed]) -> Mode | str:
    """The preview of an ability: on the unit under the cursor if allowed, or else the likeliest."""
    view = mode.view
    if view.volley:
        return Refusal.MID_VOLLEY.value
    if issubclass(kind, Special) and kind not in specials.ready_specials(view, view.me):
        return specials.not_ready(view, kind)
    uses = uses_of(view, kind)
    if not uses:
        return _no_use_for(kind)
    allowed = [use for use in uses if not refusal(view, use)]
    for use in allowed or uses:
        if (target := target_of(view, use)) and target.at == mode.cursor:
            return previewing(mode, use)
    return previewing(mode, uses[0])


def _no_use_for(kind: type[Previewed]) -> str:
    if kind is Defer:
        return "No friend is still to act this round."
    whom = "an enemy in this unit's sight" if issubclass(kind, AtAnEnemy) else "a friend nearby"
    return f"{kind.name} needs {whom}."


def throwing(mode: Mode, slot: int | None = None) -> Mode | str:
    view = mode.view
    slots = [arm.slot for arm in grenades(view.me) if arm.loaded]
    if view.volley:
        return Refusal.MID_VOLLEY.value
    if not slots:
        return "This unit has no grenade."
    return Throwing(view, slots[0] if slot is None else slot, mode.cursor)


def _pointing(mode: Mode, command: Command) -> Mode | str:
    """The mode that chooses a square, unless no square would do."""
    view = mode.view
    if command is Do.THROW:
        return throwing(mode)
    mode_class = Suppressing if command is Do.SUPPRESS else Ambushing
    pointing: Pointing = mode_class(view, mode.cursor)
    # The unit's own square is tried. Any refusal but "too close" holds for every square.
    refused = refusal(view, pointing.at(view.me.at))
    if refused is None or refused is Refusal.TOO_CLOSE:
        return pointing
    message: str = refused.value
    return message


def _action_for(mode: Mode, command: Command) -> Action | str:
    """The action that a key stands for. Of several, an allowed one nearest the cursor is best."""
    view = mode.view
    if command is Do.USE and escapes(view, view.me):
        return Leave()
    kinds, message = _KINDS_BY_COMMAND[command]

    def rank(action: Action) -> tuple[bool, int]:
        at = getattr(action, "at", None)
        if friend := view.units.get(getattr(action, "target", -1)):
            at = friend.at
        distance = feet(at, mode.cursor) if at and mode.cursor else 0
        return refusal(view, action) is not None, distance

    listed = [each for each in options(view, view.me) if each.kind in kinds]
    return min(listed, key=rank) if listed else message


def must_draw(view: View) -> bool:
    """Whether the unit has nothing to attack with until it draws."""
    me = view.me
    usable = [arm for arm in me.arms if arm.weapon.always_ready and arm.weapon.kind != "grenade"]
    if me.hands or usable:
        return False
    return any(not refusal(view, Draw(arm.slot)) for arm in me.arms)


def previewing(mode: Mode, action: Action) -> Mode:
    """The mode that previews an action, so that one more key plays it."""
    view = mode.view
    match action:
        case Move(to):
            return Moving(view, to)
        case Throw(slot, at):
            return Throwing(view, slot, at)
        case Suppress(at):
            return Suppressing(view, at)
        case Watch(at) if at:
            return Ambushing(view, at)
        case Fire() | Strike() | SpecialShot() | Aim():
            targeting = Targeting(view, view.units[action.target])
            targeting.choose(action)
            if isinstance(action, Fire) and (action.others or action.bullets):
                return lay_out_full_auto(targeting, action)
            return targeting
        case Special() | Defer():
            return Using(view, action)
    return first_mode(view)
