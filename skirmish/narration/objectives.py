"""A side's objectives in words."""

import re

from skirmish.narration.jobs import rounds_in_words
from skirmish.rules.check.victory import favored_by_time
from skirmish.rules.model.mission import Objective, Wanted
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import count, in_a_list, seconds

_BEAT_THEM = "Put every enemy down or make them flee."
_TO_DEFEAT: dict[Wanted | None, str] = {
    None: "Put {whom} down, or make them flee",
    "dead": "Put {whom} down before they get away",
    "alive": "Take {whom} alive: wound or pin them, then step up and seize them",
    "gone": "Drive {whom} off, or put them down",
}
_TO_SAVE: dict[Wanted | None, str] = {
    None: "Don't let {whom} fall",
    "dead": "Don't let {whom} fall",
    "alive": "Don't let {whom} be captured",
    "gone": "Don't let {whom} fall or be driven off",
}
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
    ours = [in_words(scene, each) for each in scene.required(side)]
    return " ".join([*ours, *foiling(scene, side).values()]) or _BEAT_THEM


def next_goal(view: View) -> str:
    """The one thing that the side should be working at now."""
    ours = [each for each in view.required(view.side) if each.status == "open"]
    aims = [in_words(view, each) for each in ours if each.goal != "protect"]
    foils = [text for each, text in foiling(view, view.side).items() if each.status == "open"]
    goals = [*_to_win_back(view), *aims, *foils]
    return goals[0] if goals else _BEAT_THEM


def _to_win_back(view: View) -> list[str]:
    """Orders about the loot and the captives that the enemy has in hand."""
    enemy = OTHER[view.side]
    names = [it.name for it in view.loot if it.place == "carried" and it.keeper == enemy]
    names += [it.name for it in view.standing("neutral") if it.led and it.keeper == enemy]
    return [f"Get {in_a_list(names)} back from the enemy."] if names else []


def foiling(scene: Scene, side: Side) -> dict[Objective, str]:
    """For a side that only has to survive: each enemy objective, and the order to stop it."""
    ours = scene.required(side)
    if any(each.goal not in ("protect", "survive") for each in ours):
        return {}
    protected = [each.terms.who.units for each in ours if each.goal == "protect"]
    orders = {}
    for each in scene.required(OTHER[side]):
        # The side's own order to protect those units says the same thing.
        already_said = each.goal == "defeat" and each.terms.who.units in protected
        if not each.secret and not already_said:
            orders[each] = f"{counter_order(scene, each)}."
    return orders


def in_words(scene: Scene, objective: Objective) -> str:
    """As an order to the side whose objective it is."""
    text = objective.text or _order(scene, objective)
    if objective.after is not None and not scene.has_begun(objective):
        text = f"Then {text[:1].lower()}{text[1:]}"
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _whom(scene: Scene, objective: Objective, reader: Side) -> str:
    """The people or the loot that an objective is about, as one side would say it."""
    terms = objective.terms
    who = terms.who
    number = terms.number
    if terms.loot:
        names = in_a_list([scene.loot[each].name for each in terms.loot])
        return f"{number} of {names}" if 0 < number < len(terms.loot) else names
    if who.units:
        return f"{number} of {who.words}" if 0 < number < len(who.units) else who.words
    if who.side == reader:
        return f"{number} of your squad" if number else "your whole squad"
    if number:
        return f"{number} of the enemy"
    return "every enemy" if reader == objective.side else "the enemy"


def _way_of_leaving(scene: Scene, get_out: Objective) -> str:
    named = set(get_out.terms.who.units)
    if any(it.terms.led and named.intersection(it.terms.who.units) for it in scene.objectives):
        return "lead"
    return "carry" if get_out.terms.loot else "get"


def _order(scene: Scene, objective: Objective) -> str:
    terms = objective.terms
    who = terms.who
    number = terms.number
    area = place_name(scene.field, terms.area)
    whom = _whom(scene, objective, objective.side)
    part = f"{count(number, 'square')} of " if number else ""
    work = rounds_in_words(scene, terms.work)
    match objective.goal:
        case "defeat":
            return _TO_DEFEAT[terms.wanted].format(whom=whom)
        case "protect" if number > 1:
            return f"Lose fewer than {whom}"
        case "protect":
            return f"Don't let {who.words} fall" if who.units else "Lose nobody"
        case "survive":
            return f"Hold out until {_end_of(scene, objective)}"
        case "hold":
            return f"Hold {area} for {rounds_in_words(scene, number)}, and keep the enemy off it"
        case "reach":
            rest = " (or all who are left)" if number > 1 and not who.units else ""
            stay = (
                f"for up to {rounds_in_words(scene, 1)}"
                if scene.clocked
                else "until the round ends"
            )
            return f"Get {whom}{rest} to {area}, and stay {stay}"
        case "get-out":
            leavers = whom if number or who.units or terms.loot else "everyone you can"
            return f"{_way_of_leaving(scene, objective).title()} {leavers} out by {area}"
        case "rescue":
            return f"Get to {whom}, and set them free"
        case "use":
            order = f"Get {who.words} to" if who.units else "Get to"
            return f"{order} {area}, and {f'work on it for {work}' if terms.work else 'use it'}"
        case "destroy" if terms.work:
            return f"Destroy {area}, which takes {work} of work"
        case "destroy":
            return f"Destroy {part}{area}, by blast or by hand"
    return ""


def counter_order(scene: Scene, objective: Objective) -> str:
    """As an order to the side that must foil the objective."""
    terms = objective.terms
    who = terms.who
    number = terms.number
    area = place_name(scene.field, terms.area)
    whom = _whom(scene, objective, OTHER[objective.side])
    match objective.goal:
        case "defeat":
            return _TO_SAVE[terms.wanted].format(whom=whom)
        case "protect" if number > 1 or len(who.units) == 1:
            return f"Put {whom} down"
        case "protect":
            return f"Put one of {who.words if who.units else 'the enemy'} down"
        case "survive":
            return f"Beat the enemy before {_end_of(scene, objective)}"
        case "story":
            return f"Stop the enemy, whose orders are: {objective.text.rstrip('.!?')}"
        case "use" | "destroy" if terms.work:
            job = "destroying" if objective.goal == "destroy" else "working on"
            return f"Stop the enemy {job} {area}. They need {rounds_in_words(scene, terms.work)}"
        case "get-out" if (verb := _way_of_leaving(scene, objective)) != "get":
            return f"Don't let the enemy {verb} {whom} out by {area}"
    orders = {
        "hold": f"Don't let the enemy hold {area} for {rounds_in_words(scene, number)}",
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
        aims = [each for each in scene.required(side) if each.goal != "protect"]
        survivals = [each.terms for each in aims if each.goal == "survive"]
        if survivals and all(each.goal == "survive" or each.status == "met" for each in aims):
            end = max(each.ticks if rules.CLOCKED else each.round for each in survivals)
            if end >= scene.time:  # Or else the side has more to do, in secret.
                ends.append((end, side))
    ends.append((rules.time_limit(scene.field), favored_by_time(scene)))
    return min(ends, key=lambda each: each[0])
