"""A lesson's advice. It is read off the battle as it stands, so steps may come in any order.

Each text names keys by their commands, in braces. `{me}` is the unit that is being ordered.
"""

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.specials.flush import Flush
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.choices import in_reach, refusal
from skirmish.rules.model.actions import Action, Fire
from skirmish.rules.model.battlefield import MARKS
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.plans import TOGETHER
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import bound_for, firm_agenda
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.reach import Reach
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.squad_pointing import SquadPointing
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.battle.using import Using
from skirmish.tui.kit.keys import Keymap

_OUT_OF_REACH = "Nick"
"""The guard whom no walk can flank."""


def advice(played: list[Action], mode: Mode, keymap: Keymap) -> str:
    """What to try next, with the keys as the player has them."""
    if not mode.view.deciding or type(mode) is Mode:
        return "Below is the log, which has a line for each thing that happens."
    keys = {name.value: keymap.key(name) for name in keymap.commands}
    return _for_mode(played, mode).format(me=mode.view.me.name, **keys)


def _for_mode(played: list[Action], mode: Mode) -> str:
    if isinstance(mode, Targeting):
        return _attack(mode)
    if isinstance(mode, Using):
        return _preview(mode)
    if isinstance(mode, SquadPointing):
        return "The map shows where each soldier will stand. Press {confirm} to set off."
    if not isinstance(mode, Moving):
        return "The panel shows what this would do. {confirm} does it, and {back} goes back."
    if not mode.view.clocked:
        return _in_rounds(played, mode)
    if all(enemy.unaware for enemy in mode.view.enemies):
        return _plan(mode)
    if firm_agenda(mode.shown, mode.shown.me):
        return "{me} has orders already. Press {end} to let the clock run on."
    return _gun(mode.view) or _flank(mode) or _shoot(mode.view)


# Choices that are half made


def _attack(mode: Targeting) -> str:
    if mode.option.refusal:
        return "{me} can't make this attack, and the panel says why. Press {back} to go back."
    text = (
        f'Each row of the panel is a way to attack {mode.target.name}, and "drop" is the chance '
        "that it takes him out of the fight. The best is chosen for you at first."
    )
    if _is_planning(mode):
        return text + " Press {confirm} to add the attack to the plan."
    return text + " Press {confirm} to attack."


def _preview(mode: Using) -> str:
    if refusal(mode.view, mode.use):
        return "{me} can't do this now, and the panel says why. Press {back} to go back."
    if isinstance(mode.use, Defer):
        return "{me} keeps the whole turn, and takes it later. Press {confirm} to wait."
    return (
        "The panel shows what this would lead to, and how likely it is to work. "
        "Press {confirm} to do it, or {back} to go back."
    )


# The lesson in rounds


def _in_rounds(played: list[Action], mode: Moving) -> str:
    view = mode.view
    if refusal(view, Watch()) is Refusal.RAN:
        return "{me} has run, which leaves no time to shoot. Press {end} to end the turn."
    if not enemy_near(view):
        return _squad_move(played)
    if text := _gun(view) or _flank(mode):
        return text
    if not view.enemies:
        return "An enemy is near, but out of sight. " + _walk(view, "toward where he was")
    enemy = min(view.enemies, key=lambda it: (it.name == _OUT_OF_REACH, feet(view.me.at, it.at)))
    if enemy.name == _OUT_OF_REACH:
        return _teamwork(view, enemy) or _shoot(view)
    return (
        f"{{me}} can't flank {enemy.name} this turn. He can flank you too: the panel gives "
        "the worst he could do on the square you point at. " + _walk(view, "toward him")
    )


def _squad_move(played: list[Action]) -> str:
    if played:
        return "No enemy is near. Press {squad-move} and then {confirm} to move the squad on."
    return (
        "Ada and Ben, in blue, are your squad. While no enemy is near, one order moves them "
        "both. Press {squad-move} and then {confirm}. They will stop when they see someone."
    )


def _teamwork(view: View, enemy: Unit) -> str:
    """How to flush the enemy out for a friend's shot. Empty if that can't be done."""
    squad = {unit.name: unit for unit in view.fighting(view.side)}
    flush = Flush(enemy.id)
    if len(squad) < 2 or Flush.ready_at(squad["Ada"]) > view.time:
        return ""
    ada, ben = squad["Ada"], squad["Ben"]
    if opening(view.board, view.me, enemy) is not Opening.NONE:
        return ""
    intro = f"{enemy.name} is behind a wall across the canal, where no walk can flank him. "
    ready = not flush.refusal(view, ada) and sees(view.board, ben.at, enemy.at)
    if ready and view.me == ada and not ben.acted:
        return intro + (
            "Ada has a special move that tricks him into the open for Ben. Press {special}."
        )
    if ready and view.me == ben and not refusal(view, Defer(ada.id)):
        return intro + "Ada can trick him out. Press {after}, so that Ben acts straight after her."
    if view.board.grid.has(view.field.squares_of(MARKS), view.me.at):
        return intro + "Ada and Ben can get him together next round. Press {end} to end the turn."
    return intro + "It will take both soldiers. " + _walk(view, "to a gold ◇")


def _walk(view: View, where: str) -> str:
    steps = in_reach(view, view.me, RULESETS[view.rules].pace(view.me).walk)
    has_moved = view.me.walked and not view.plan(view.me).paused  # A paused walk was cut short.
    if has_moved or steps.keys() <= {view.me.at}:
        return "Press {end} to end the turn."
    return f"Move the cursor {where} with the arrows, and press {{confirm}} to go there."


# The lesson on the clock


def _is_planning(mode: Mode) -> bool:
    return mode.view is not mode.shown


def _plan(mode: Moving) -> str:
    """The next step of the plan to go in by both doors at once."""
    now = mode.shown
    if TOGETHER not in firm_agenda(now, now.me):
        return _to_the_door(mode)
    if _has_a_plan(now, now.me):
        return _next_plan(now)
    if not _is_planning(mode):
        return "{me}'s plan has no attack yet. Press {plan} to add to it."
    return _flank(mode) or (
        "No flank is within reach of there. Press {call-off} to clear {me}'s plan and start again."
    )


def _to_the_door(mode: Moving) -> str:
    view = mode.view
    doors = list(view.board.grid.squares(view.field.squares_of(MARKS)))
    if enemies_in_sight(view, view.me):
        return "{me} would be seen too soon. Press {call-off} to clear the plan and start again."
    if view.me.at in doors:
        return (
            "The two soldiers may not reach their doors at the same time. Press {together}, "
            "and {me} will wait at this one until the other is ready too."
        )
    if not _is_planning(mode):
        return (
            "Here every order takes time, and everyone acts at once. Planning is free, though, "
            "and the two guards in the hut have not noticed you. Press {plan} to plan for {me}."
        )
    friends = [unit.at for unit in mode.shown.friends if unit.id != view.me.id]
    free = [at for at in doors if at not in friends and not bound_for(mode.shown, at, view.me)]
    door = min(free or doors, key=lambda at: feet(view.me.at, at))
    which = "upper" if door == doors[0] else "lower"
    return (
        f"Use the arrows to move the cursor to the gold ◇ outside the hut's {which} door, and "
        "press {confirm}. That adds a walk to {me}'s plan. {undo} takes back a mistake."
    )


def _has_a_plan(view: View, unit: Unit) -> bool:
    orders = firm_agenda(view, unit)
    return TOGETHER in orders and any(isinstance(order, Fire) for order in orders)


def _next_plan(view: View) -> str:
    for unit in view.fighting(view.side):
        if not _has_a_plan(view, unit):
            return (
                "{me}'s plan is ready: wait at the door, step in and fire. "
                f"Press {{next-unit}} to plan for {unit.name} at the other door."
            )
    return (
        "Both plans are ready. Press {end} to start the clock, and watch them go in together. "
        "It will stop again if you have something to decide."
    )


# Fighting, in either lesson


def _gun(view: View) -> str:
    gun = view.me.main
    if gun and gun.loaded and not (gun.jammed or gun.broken):
        return ""
    if gun and not refusal(view, Reload(gun.slot)):
        return "{me}'s gun can't fire until it is reloaded. Press {reload}."
    return "{me} has no gun that can fire. Press {hint} and then {confirm} to follow a tip."


def _flank(mode: Moving) -> str:
    """How to take a flank. Empty if there is none within a walk."""
    view = mode.view
    for enemy in enemies_in_sight(view, view.me):
        if enemy.held_condition(OFF_BALANCE):
            return (
                f"It worked! {enemy.name} is off balance until he has had his turn, so any shot "
                "at him is a flank, even from here. Press {fire} to take {me}'s shot."
            )
        if opening(view.board, view.me, enemy) is Opening.FLANKED:
            has = "will have" if _is_planning(mode) else "has"
            return f"{{me}} {has} {enemy.name} flanked. Press {{fire}} to choose the shot."
    reach = Reach(view)
    if shot := reach.flank_from(mode.cursor):
        name = view.units[shot.attack.target].name
        return (
            f"This square flanks {name}. Enemies can flank you too, so read the panel on the "
            "right: it names the worst that one could do to {me} here. Press {confirm} to go."
        )
    if not reach.flanks:
        return ""
    return (
        "A shot from within 20 feet at an enemy with no cover is a flank, and is deadly. "
        "The map marks each square that flanks with an f. Press {cover} to point at the best."
    )


def _shoot(view: View) -> str:
    if enemies_in_sight(view, view.me):
        return "{me} has no flank, but can still shoot. Press {fire}, or {hint} for a tip."
    return "{me} can't see an enemy from here. " + _walk(view, "toward one")
