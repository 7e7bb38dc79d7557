"""The names of actions, states and figures, as the player reads them."""

from skirmish.board.terrain import Terrain
from skirmish.narration.jobs import burdens
from skirmish.narration.warnings import kind_name, warning_state
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import strike_profile
from skirmish.rules.model.actions import (
    ACTIONS,
    Action,
    Fire,
    Move,
    Strike,
    Throw,
    Wait,
)
from skirmish.rules.model.chance import Chance, Modifiers, total
from skirmish.rules.model.conditions import ARM_HURT, LEG_HURT
from skirmish.rules.model.scene import Ending, Outcome, RulesId, Scene
from skirmish.rules.model.units import OTHER, SIDES, Task, Unit
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import mode_name, percent, seconds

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
    "objectives": "it completed its mission",
    "failure": "{loser}'s mission has failed",
}


_WOUNDS = ARM_HURT.name, LEG_HURT.name
"""The conditions that are listed last, since they matter least."""


def hits(chances: list[float]) -> str:
    """Hit chances as text: one figure, a count of equal ones, or else the first and the last."""
    first = chances[0]
    last = chances[-1]
    if len(set(chances)) > 1:
        return f"{percent(first).removesuffix('%')}→{percent(last)}"
    return percent(first) if len(chances) == 1 else f"{len(chances)}×{percent(first)}"


def moment(rules: RulesId, time: int) -> str:
    return seconds(time) if RULESETS[rules].CLOCKED else f"round {time}"


def traits(terrain: Terrain) -> list[str]:
    """What a terrain does for a unit on it or behind it."""
    words = []
    if terrain.cover:
        words.append(f"{terrain.cover.word} cover")
    if terrain.opaque:
        words.append("hides")
    if terrain.enter == "double":
        words.append("slow")
    return words


def terms(modifiers: Modifiers) -> list[str]:
    return [str(value) if name == "base" else f"{value:+} {name}" for name, value in modifiers]


def reckoning(chance: Chance) -> list[list[str]]:
    """A chance's arithmetic as rows of terms."""
    if not chance.against:
        summed = total(chance.modifiers)
        first = chance.faces[0]
        raised = f", raised to {first}%" if first > max(0, summed) else ""
        return [[f"{summed}%{raised}:", *terms(chance.modifiers)]]
    armor = f"v AC {total(chance.against)}"
    return [
        [f"d20{total(chance.modifiers):+}:", *terms(chance.modifiers)],
        [f"{armor}:", *terms(chance.against)] if len(chance.against) > 1 else [armor],
    ]


def verdict(outcome: Outcome) -> str:
    if outcome.winner is None:
        reasons = {
            "limit": "time ran out",
            "rout": "both sides broke",
            "withdrawal": "both sides left",
            "failure": "both sides lost",
            "objectives": "both sides succeeded",
            "points": "both sides succeeded",
            "breakthrough": "both sides succeeded",
            "escape": "both sides succeeded",
        }
        return f"A draw: {reasons.get(outcome.how, 'both sides fell')}."
    why = _ENDINGS[outcome.how].format(loser=OTHER[outcome.winner].title())
    return f"{outcome.winner.title()} wins: {why}."


def states(scene: Scene, unit: Unit) -> list[str]:
    """A word or two for each state that a unit is in, such as pinned or watching."""
    if not unit.standing:
        return [fate(scene, unit)]
    conditions = [held.name for held in unit.conditions]
    words = _parts_played(scene, unit)
    if unit.fleeing:
        words.append("fleeing")
    words += [name for name in conditions if name not in _WOUNDS]
    if unit.carrying is not None:
        words.append(f"carrying {scene.units[unit.carrying].name}")
    if scene.objectives:
        words += burdens(scene, unit)
    if unit.reeling > scene.time:
        words.append("stunned")
    words += _weapon_states(unit)
    if unit.shock:
        words.append(f"shock {unit.shock} (down at {unit.max_hp})")
    words += [name for name in conditions if name in _WOUNDS]
    return words


def _parts_played(scene: Scene, unit: Unit) -> list[str]:
    words = []
    if unit.warning:
        words.append(warning_state(scene, unit))
    if unit.sheet.kind:
        words.append(kind_name(unit.sheet.kind))
    if unit.vital:
        words.append("leader" if unit.sheet.leader else "vital")
    if unit.side not in SIDES:
        words.append("neutral")
    if unit.unaware:
        words.append("unaware")
    if unit.on_guard:
        words.append("on a round" if unit.patrol else f"facing {unit.facing}")
    return words


def _weapon_states(unit: Unit) -> list[str]:
    words = []
    if unit.watching:
        words.append("in ambush" if unit.watch_at else "watching")
    if unit.aim:
        words.append("aimed" if unit.aim < 2 else "aimed twice")
    if unit.drew_late:
        words.append("just drew")
    if any(arm.hooked for arm in unit.held):
        words.append(_on_a_rig(unit))
    return words


def _on_a_rig(unit: Unit) -> str:
    if all(arm.hooked for arm in unit.held):
        return "on a rig"
    return f"{'main' if unit.held[0].hooked else 'off'} hand on a rig"


def dies(scene: Scene, unit: Unit) -> str:
    """When a bleeding unit will, unless it is helped."""
    when = moment(scene.rules, unit.dies_at)
    return f"dies at {when}" if scene.clocked else f"dies after {when}"


def fate(scene: Scene, unit: Unit) -> str:
    """What has become of a unit that is out of the fight."""
    if unit.carried_off:
        return f"{unit.fate}, carried out"
    if unit.fate == "bleeding" and unit.dies_at >= scene.time:
        return f"bleeding ({dies(scene, unit)})"
    return "bandaged" if unit.tended and not scene.outcome else unit.fate


def task_in_words(task: Task) -> str:
    if task == "walk":
        return Move.doing
    return ACTIONS[task].doing if task in ACTIONS else task


def doing(scene: Scene, unit: Unit) -> str:
    """What a unit on the clock is in the middle of."""
    if unit.task or unit.due <= scene.time:
        return task_in_words(unit.task)
    return "stunned" if unit.reeling > scene.time else "readying"


def label(scene: Scene, unit: Unit, action: Action) -> str:
    """An action's name in a list. For an attack, the target is left out."""
    match action:
        case Ability():
            return action.label(scene, unit)
        case Fire():
            return _firing(unit, action)
        case Strike(profile=name):
            profile = strike_profile(unit, name) or unit.sheet.fist
            return profile.name.split(" on ")[0].lower()
        case Throw(slot):
            return f"Throw {unit.arms[slot].weapon.name}"
        case Wait(keep) if scene.clocked:
            return "Wait until something changes" if keep else "Wait a second"
        case Wait():
            return "Hold the other attacks" if scene.volley else "End the turn"
    return action.kind.title()


def _firing(unit: Unit, fire: Fire) -> str:
    brief = mode_name(fire.mode).removeprefix("full ")
    if fire.slot in unit.hands[1:]:
        return "off hand" if fire.mode == "single" else f"off {brief}"
    if fire.slot is not None:
        return unit.arms[fire.slot].weapon.name
    return f"load+{brief}" if fire.hurried else mode_name(fire.mode)


def explanation(scene: Scene, unit: Unit, action: Action) -> str:
    """What a listed action's name leaves out."""
    return action.explanation(scene, unit) if isinstance(action, Ability) else ""
