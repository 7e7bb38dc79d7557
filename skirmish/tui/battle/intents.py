"""What a command means whatever mode is in force: a new mode, an action, or why neither."""

from skirmish.narration.roster import Roster
from skirmish.rules.actions import Action, Aim, Draw, Fire, Move, Reload, Strike, Throw, Wait, Watch
from skirmish.rules.choices import refusal
from skirmish.rules.handling import grenades
from skirmish.rules.refusals import Refusal
from skirmish.rules.view import View
from skirmish.tui.battle.appraisal import best_shot
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.sweeping import Sweeping
from skirmish.tui.battle.targeting import Targeting, targets
from skirmish.tui.battle.throwing import Throwing


def first_mode(view: View, roster: Roster) -> Mode:
    return Targeting(view, roster, targets(view)[0]) if view.volley else Moving(view, roster)


def interpret(mode: Mode, command: str) -> Answer | None:
    view, roster = mode.view, mode.roster
    match command.split():
        case ["back"] if not isinstance(mode, Moving) and not view.volley:
            return Moving(view, roster)
        case ["fire" | "next" | "previous" | "aim" as how]:
            return _take_target(mode, how)
        # A click kept from a walk may name an enemy that has since gone from sight.
        case ["target", number] if view.units.get(int(number)) in view.enemies:
            return Targeting(view, roster, view.units[int(number)])
        case ["confirm"] if (
            mode.cursor and (unit := view.unit_at(mode.cursor)) and unit.side != view.side
        ):
            return Targeting(view, roster, unit)
        case ["look", number] if int(number) in view.units and not view.volley:
            return Moving(view, roster, view.units[int(number)].at)
        case ["center"]:
            return first_mode(view, roster)
        case ["throw"]:
            return throwing(mode)
        case ["reload"]:
            return _reload(mode)
        case ["extras" | "more" | "fewer" | "orders"]:
            return "That goes with an attack: choose a target first."
    simple: dict[str, Action] = {
        "watch": Watch(),
        "end": Wait(),
        "wait": Wait(keep=mode.rules.CLOCKED),
    }
    return simple.get(command)


def _take_target(mode: Mode, how: str) -> Mode | str:
    view = mode.view
    enemies = targets(view)
    if not enemies:
        return "No enemy is in sight."
    pointed = [each for each in enemies if each.at == mode.cursor and how in ("fire", "aim")]
    if not pointed and how == "fire" and (best := best_shot(view, view.me)):
        pointed = [view.units[best.attack.target]]
    targeting = Targeting(view, mode.roster, (pointed or enemies)[-1 if how == "previous" else 0])
    if how == "aim":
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
    return Throwing(view, mode.roster, slot, at)


def _reload(mode: Mode) -> Action | str:
    """The first gun in hand that needs it, and all the way."""
    view = mode.view
    reloads = [each for each in mode.rules.options(view, view.me) if isinstance(each, Reload)]
    allowed = [each for each in reloads if not refusal(view, each)]
    return next(iter(allowed or reloads), Refusal.NO_WEAPON.value)


def must_draw(view: View) -> bool:
    """Whether the unit has nothing to attack with until it draws."""
    me = view.me
    usable = [arm for arm in me.arms if arm.weapon.at_hand and arm.weapon.kind != "grenade"]
    return not (me.hands or usable) and any(not refusal(view, Draw(arm.slot)) for arm in me.arms)


def showing(mode: Mode, action: Action) -> Mode:
    """The mode in which an action is laid out, one key away from being played."""
    view, roster = mode.view, mode.roster
    match action:
        case Move(to):
            return Moving(view, roster, to)
        case Throw(slot, at):
            return Throwing(view, roster, slot, at)
        case Fire() | Strike() | Aim():
            targeting = Targeting(view, roster, view.units[action.target])
            targeting.choose(action)
            if isinstance(action, Fire) and (action.others or action.bullets):
                return Sweeping(targeting, action)
            return targeting
    return first_mode(view, roster)
