"""A side's objectives in words."""

import re

from skirmish.rules.check.victory import favored_by_time
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import count, seconds

_BEAT_THEM = "Put every enemy down or make them flee."
_ADVICE = re.compile(r"(Blue|Red): +(.*)")


def description(text: str, side: Side) -> str:
    """A map's description as one side reads it. A line that begins "Red:" is advice for red."""
    lines = []
    for line in text.split("\n"):
        advice = _ADVICE.fullmatch(line)
        if not advice:
            lines.append(line)
        elif advice[1].lower() == side:
            lines.append(advice[2])
    return "\n".join(lines)


def goal(scene: Scene, side: Side) -> str:
    """What a side must do to win, in a sentence or a few."""
    ours = [in_words(scene, each) for each in _required(scene, side)]
    return " ".join([*ours, *foiling(scene, side).values()]) or _BEAT_THEM


def next_goal(view: View) -> str:
    """The one thing that the side should be working at now."""
    ours = [each for each in _required(view, view.side) if each.status == "open"]
    aims = [in_words(view, each) for each in ours if each.goal != "protect"]
    foils = [text for each, text in foiling(view, view.side).items() if each.status == "open"]
    goals = aims + foils
    return goals[0] if goals else _BEAT_THEM


def foiling(scene: Scene, side: Side) -> dict[Objective, str]:
    """For a side that only has to survive: each enemy objective, and the order to stop it."""
    ours = _required(scene, side)
    if any(each.goal not in ("protect", "survive") for each in ours):
        return {}
    protected = [each.terms.who.units for each in ours if each.goal == "protect"]
    orders = {}
    for each in _required(scene, OTHER[side]):
        # The side's own order to protect those units says the same thing.
        already_said = each.goal == "defeat" and each.terms.who.units in protected
        if not each.secret and not already_said:
            orders[each] = f"{_counter_order(scene, each)}."
    return orders


def _required(scene: Scene, side: Side) -> list[Objective]:
    return [each for each in scene.objectives if each.side == side and not each.optional]


def in_words(scene: Scene, objective: Objective) -> str:
    """As an order to the side whose objective it is."""
    text = objective.text or _order(scene, objective)
    if objective.after is not None and not scene.has_begun(objective):
        text = f"Then {text[:1].lower()}{text[1:]}"
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _order(scene: Scene, objective: Objective) -> str:
    rules = RULESETS[scene.rules]
    terms = objective.terms
    who = terms.who
    number = terms.number
    area = place_name(scene.field, terms.area)
    interval = f"{rules.ROUND / 10:g} seconds"
    if who.units:
        whom = f"{number} of {who.words}" if 0 < number < len(who.units) else who.words
    elif who.side == objective.side:
        whom = count(number, "unit") if number else "all the units you have left"
    else:
        whom = f"{number} of the enemy" if number else "every enemy"
    match objective.goal:
        case "protect" if number > 1:
            return f"Lose fewer than {whom}"
        case "protect":
            return f"Don't let {who.words} fall" if who.units else "Lose nobody"
        case "survive":
            return f"Hold out until {_end_of(scene, objective)}"
        case "hold":
            period = interval if rules.CLOCKED else "round"
            points = count(number, "point")
            return f"Hold {area} for {points}: one every {period} with no enemy on it"
        case "reach":
            rest = " (or all you have left)" if number > 1 and not who.units else ""
            when = f"(checked every {interval})" if rules.CLOCKED else "when a round ends"
            return f"Have {whom}{rest} on {area} {when}"
    part = f"{count(number, 'square')} of " if number else ""
    leavers = whom if number or who.units else "everyone you can"
    orders = {
        "defeat": f"Put {whom} down",
        "get-out": f"Get {leavers} out by {area}",
        "rescue": f"Reach {whom}, to free them",
        "use": f"Have {who.words} use {area}" if who.units else f"Use {area}",
        "destroy": f"Destroy {part}{area}, by blast or by hand",
    }
    return orders.get(objective.goal, "")


def _counter_order(scene: Scene, objective: Objective) -> str:
    """As an order to the side that must foil the objective."""
    who = objective.terms.who
    number = objective.terms.number
    area = place_name(scene.field, objective.terms.area)
    if who.units:
        whom = f"{number} of {who.words}" if 0 < number < len(who.units) else who.words
    elif who.side == objective.side:
        whom = f"{number} of the enemy" if number else "the enemy"
    else:
        whom = f"{number} of your units" if number else "your whole squad"
    match objective.goal:
        case "protect" if number > 1 or len(who.units) == 1:
            return f"Put {whom} down"
        case "protect":
            return f"Put one of {who.words if who.units else 'the enemy'} down"
        case "survive":
            return f"Beat the enemy before {_end_of(scene, objective)}"
        case "story":
            return f"Stop the enemy, whose orders are: {objective.text.rstrip('.!?')}"
    orders = {
        "defeat": f"Don't let {whom} fall",
        "hold": f"Keep the enemy from holding {area} for {count(number, 'point')}",
        "reach": f"Don't let {whom} reach {area}",
        "get-out": f"Don't let {whom} get out by {area}",
        "rescue": f"Keep the enemy from freeing {whom}",
        "use": f"Don't let {whom} use {area}",
        "destroy": f"Keep the enemy from destroying {area}",
    }
    return orders[objective.goal]


def _end_of(scene: Scene, survival: Objective) -> str:
    if RULESETS[scene.rules].CLOCKED:
        return seconds(survival.terms.ticks)
    return f"the end of round {survival.terms.round}"


def deadline(scene: Scene) -> tuple[int, Side | None]:
    """The round or tick that the battle can't outlast, and who wins then, as far as is known."""
    rules = RULESETS[scene.rules]
    ends: list[tuple[int, Side | None]] = []
    for side in SIDES:
        aims = [each for each in _required(scene, side) if each.goal != "protect"]
        survivals = [each.terms for each in aims if each.goal == "survive"]
        if survivals and all(each.goal == "survive" or each.status == "met" for each in aims):
            end = max(each.ticks if rules.CLOCKED else each.round for each in survivals)
            if end >= scene.time:  # Or else the side has more to do, in secret.
                ends.append((end, side))
    ends.append((rules.time_limit(scene.field), favored_by_time(scene)))
    return min(ends, key=lambda each: each[0])
