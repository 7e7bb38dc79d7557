"""The names of actions, states and figures, as the player reads them."""

from skirmish.board.squares import Square
from skirmish.board.terrain import Terrain
from skirmish.narration.places import place_name
from skirmish.rules.check.gear_checks import strike_profile
from skirmish.rules.check.handling import Usable, escapes, revived_with, usable
from skirmish.rules.model.actions import (
    Action,
    Aid,
    Aim,
    CloseDoor,
    Concede,
    Draw,
    Fire,
    Leave,
    Move,
    OpenDoor,
    Reload,
    Strike,
    Suppress,
    SwapHands,
    Take,
    Throw,
    Unhook,
    Use,
    Wait,
    Watch,
    Withdraw,
)
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.chance import Chance, Modifiers, total
from skirmish.rules.model.scene import Ending, Outcome, RulesId, Scene
from skirmish.rules.model.units import OTHER, SIDES, Arm, Task, Unit
from skirmish.rules.rulesets import RULESETS
from skirmish.wording import mode_name, percent, seconds

TASKS: dict[Task, str] = {
    "": "",
    "walk": "moving",
    "fire": "firing",
    "strike": "striking",
    "throw": "throwing",
    "reload": "loading",
    "aim": "aiming",
    "draw": "drawing",
    "swap": "swapping",
    "unhook": "unhooking",
    "close": "at a door",
    "watch": "settling",
    "watching": "watching",
    "wait": "waiting",
    "suppress": "suppressing",
    "open": "at a door",
    "aid": "giving aid",
    "take": "picking up",
    "leave": "leaving",
    "use": "at work",
}

_ENDINGS: dict[Ending, str] = {
    "elimination": "{loser} has nobody left to fight",
    "points": "it held the marked ground",
    "breakthrough": "it broke through",
    "leader": "{loser} has lost its leader",
    "escape": "its leader got away",
    "limit": "time ran out",
    "concession": "{loser} conceded",
    "rout": "{loser} is routed",
    "withdrawal": "{loser} withdrew",
    "objectives": "it did what it came to do",
    "failure": "{loser}'s mission has failed",
}


_EXPLANATIONS = {
    "aid": "They will live, and no longer count toward a rout.",
    "leave": "This unit is safe, but out of the battle for good.",
    "suppress": "Fire on a square, to pin the enemies near it, seen or not.",
}


def hits(chances: list[float]) -> str:
    """Hit chances as text: one figure, a count of equal ones, or else the first and the last."""
    first, last = chances[0], chances[-1]
    if len(set(chances)) > 1:
        return f"{percent(first)[:-1]}→{percent(last)}"
    return percent(first) if len(chances) == 1 else f"{len(chances)}×{percent(first)}"


def moment(rules: RulesId, time: int) -> str:
    return seconds(time) if RULESETS[rules].CLOCKED else f"round {time}"


def compass(origin: Square, to: Square) -> str:
    dx, dy = to[0] - origin[0], to[1] - origin[1]
    north_south = "south" if dy > 0 else "north"
    east_west = "east" if dx > 0 else "west"
    if 2 * abs(dx) <= abs(dy):
        return north_south
    return east_west if 2 * abs(dy) <= abs(dx) else north_south + east_west


def traits(terrain: Terrain) -> list[str]:
    """What a terrain does for a unit on it or behind it."""
    flags = {
        f"{terrain.cover.word} cover": terrain.cover,
        "hides": terrain.opaque,
        "slow": terrain.enter == "double",
    }
    return [word for word, holds in flags.items() if holds]


def terms(modifiers: Modifiers) -> list[str]:
    return [str(value) if name == "base" else f"{value:+} {name}" for name, value in modifiers]


def reckoning(chance: Chance) -> list[list[str]]:
    """A chance's arithmetic as rows of terms."""
    if not chance.against:
        summed, first = total(chance.modifiers), chance.faces[0]
        raised = f", raised to {first}%" if first > max(0, summed) else ""
        return [[f"{summed}%{raised}:", *terms(chance.modifiers)]]
    armor = f"v AC {total(chance.against)}"
    return [
        [f"d20{total(chance.modifiers):+}:", *terms(chance.modifiers)],
        [f"{armor}:", *terms(chance.against)] if chance.against[1:] else [armor],
    ]


def verdict(outcome: Outcome) -> str:
    if outcome.winner is None:
        whys = {
            "limit": "time ran out",
            "rout": "both sides broke",
            "withdrawal": "both sides left",
            "failure": "both sides lost",
            **dict.fromkeys(
                ("objectives", "points", "breakthrough", "escape"), "both sides succeeded"
            ),
        }
        return f"A draw: {whys.get(outcome.how, 'both sides fell')}."
    why = _ENDINGS[outcome.how].format(loser=OTHER[outcome.winner].title())
    return f"{outcome.winner.title()} wins: {why}."


def supply(arm: Arm) -> str:
    weapon = arm.weapon
    if arm.broken or arm.jammed:
        return "taken" if arm.taken else "broken" if arm.broken else "jammed"
    if weapon.kind == "melee":
        return ""
    if weapon.at_hand:
        return f"×{arm.loaded}"
    half = "½" if arm.half_loaded else ""
    return f"{arm.loaded}{half}/{weapon.capacity} +{arm.spare}"


def states(scene: Scene, unit: Unit) -> list[str]:
    """What is out of the ordinary about a unit."""
    if not unit.standing:
        return [fate(scene, unit)]
    flags = {
        "leader" if unit.sheet.leader else "vital": unit.vital,
        "neutral": unit.side not in SIDES,
        "unaware": unit.unaware,
        "fleeing": unit.fleeing,
        "pinned": unit.pinned,
        "stunned": unit.reeling > scene.time,
        "in ambush" if unit.watch_at else "watching": unit.watching,
        "aimed" if unit.aim < 2 else "aimed twice": unit.aim,
        "just drew": unit.drew_late,
        _on_a_rig(unit): any(arm.hooked for arm in unit.held),
        f"shock {unit.shock} (down at {unit.max_hp})": unit.shock,
        "arm hurt": "arms" in unit.wounded_limbs,
        "leg hurt": "legs" in unit.wounded_limbs,
    }
    return [word for word, holds in flags.items() if holds]


def _on_a_rig(unit: Unit) -> str:
    if all(arm.hooked for arm in unit.held):
        return "on a rig"
    return f"{'main' if unit.held[0].hooked else 'off'} hand on a rig"


def fate(scene: Scene, unit: Unit) -> str:
    """What has become of a unit that is out of the fight."""
    if unit.fate == "bleeding" and unit.dies_at >= scene.time:
        return f"bleeding (dies after {moment(scene.rules, unit.dies_at)})"
    return "bandaged" if unit.tended and not scene.outcome else unit.fate


def doing(scene: Scene, unit: Unit) -> str:
    """What a unit on the clock is in the middle of."""
    if unit.task or unit.due <= scene.time:
        return TASKS[unit.task]
    return "stunned" if unit.reeling > scene.time else "readying"


def label(scene: Scene, unit: Unit, action: Action) -> str:
    """An action's name in a list. It leaves out the target."""
    match action:
        case Fire():
            return _firing(unit, action)
        case Strike(profile=name):
            return (strike_profile(unit, name) or unit.sheet.fist).name.split(" on ")[0].lower()
        case Aim():
            return "aim"
        case Throw(slot):
            return f"Throw {unit.arms[slot].weapon.name}"
        case Reload() | Draw() | Unhook() | SwapHands():
            return _handling(unit, action)
        case Wait(keep) if RULESETS[scene.rules].CLOCKED:
            return "Wait until something changes" if keep else "Wait a second"
        case Wait():
            return "Hold the other attacks" if scene.volley else "End the turn"
        case CloseDoor() | OpenDoor() | Aid() | Take() | Use() | Leave():
            return _errand(scene, unit, action)
        case Watch(at) if at:
            return "Lie in ambush"
        case Move() | Watch() | Suppress() | Concede() | Withdraw():
            return action.kind.title()


def _errand(
    scene: Scene, unit: Unit, action: CloseDoor | OpenDoor | Aid | Take | Use | Leave
) -> str:
    match action:
        case CloseDoor(at) | OpenDoor(at):
            return f"{action.kind.title()} the door to the {compass(unit.at, at)}"
        case Aid(target):
            return f"Give first aid to {scene.units[target].name}"
        case Take(target, arm):
            return f"Take {scene.units[target].name}'s {scene.units[target].arms[arm].weapon.name}"
        case Use(at):
            area, destroys = usable(scene, unit).get(at, Usable(Area("the square"), False))
            where = f", to the {compass(unit.at, at)}" * (
                at != unit.at and len(usable(scene, unit)) > 1
            )
            return f"{'Destroy' if destroys else 'Use'} {place_name(scene.field, area)}{where}"
        case Leave():
            return "Get out" if escapes(scene, unit) else "Leave the battle"


def _firing(unit: Unit, fire: Fire) -> str:
    brief = mode_name(fire.mode).removeprefix("full ")
    if fire.slot in unit.hands[1:]:
        return "off hand" if fire.mode == "single" else f"off {brief}"
    if fire.slot is not None:
        return unit.arms[fire.slot].weapon.name
    return f"load+{brief}" if fire.hurried else mode_name(fire.mode)


def _handling(unit: Unit, action: Reload | Draw | Unhook | SwapHands) -> str:
    if isinstance(action, SwapHands):
        return "Swap hands"
    arm = unit.arms[action.slot]
    name = f"{arm.weapon.name} (off hand)" if arm.slot in unit.hands[1:] else arm.weapon.name
    match action:
        case Unhook():
            return f"Unhook {name}"
        case Reload() if arm.jammed:
            return f"Clear {name}"
        case Reload():
            return f"Reload {name} until full" if action.keep else f"Reload {name}"
        case Draw() if action.slot in unit.hands:
            return f"Hold only {name}"
        case Draw():
            draw = f"Quick-draw {name}" if action.quick else f"Draw {name}"
            return f"{draw} as a second gun" if action.off_hand else draw


def explanation(scene: Scene, unit: Unit, action: Action) -> str:
    """What a listed action's name leaves out."""
    match action:
        case Draw(slot) | Reload(slot) | Unhook(slot):
            arm = unit.arms[slot]
        case Take(target, slot):
            arm = scene.units[target].arms[slot]
        case Aid(target) if hp := revived_with(scene, unit, scene.units[target]):
            return f"They get up with {hp} hit points."
        case Leave() if escapes(scene, unit):
            return "This unit is safe, and counts toward your objective."
        case _:
            return _EXPLANATIONS.get(action.kind, "") or RULESETS[scene.rules].explain(unit, action)
    rounds = "" if arm.weapon.kind == "melee" else f"{supply(arm)} {arm.gear.ammo} rounds."
    return f"{RULESETS[scene.rules].explain(unit, action)} {rounds}".strip()
