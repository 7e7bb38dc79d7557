"""A side's objectives in words."""

from skirmish.rules.check.victory import favored_by_time
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Side
from skirmish.rules.rulesets import RULESETS
from skirmish.wording import count, seconds


def goal(scene: Scene, side: Side) -> str:
    """What a side must do to win, in a sentence or a few."""
    required = [each for each in scene.objectives if not each.optional]
    ours = [each for each in required if each.side == side]
    sentences = [in_words(scene, each) for each in ours]
    theirs = [each for each in required if each.side != side and not each.secret]
    if all(each.goal in ("protect", "survive") for each in ours):
        aims = [each for each in theirs if each.goal not in ("protect", "defeat")]
        wards = [
            each.terms.who.words
            for each in theirs
            if each.goal == "protect" and each.terms.who.units
        ]
        if aims:
            sentences.append(
                f"Stop the enemy, whose orders are: {' '.join(in_words(scene, it) for it in aims)}"
            )
        if wards:
            sentences.append(f"Putting {wards[0]} down wins.")
    return " ".join(sentences) or "Put every enemy down, or to flight."


def in_words(scene: Scene, objective: Objective) -> str:
    """As an order to the side whose objective it is."""
    text = objective.text or _order(scene, objective)
    if objective.after is not None and not scene.has_begun(objective):
        text = f"Then {text[:1].lower()}{text[1:]}"
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _order(scene: Scene, objective: Objective) -> str:
    rules, terms = RULESETS[scene.rules], objective.terms
    who, area, number = terms.who, terms.area.name, terms.number
    when = f"every {rules.ROUND / 10:g} seconds" if rules.CLOCKED else "as a round ends"
    if who.units:
        some = f"{number} of {who.words}" if 0 < number < len(who.units) else who.words
    elif who.side == objective.side:
        some = count(number, "unit") if number else "all who are left"
    else:
        some = f"{number} of the enemy" if number else "every enemy"
    match objective.goal:
        case "protect" if number > 1:
            return f"Lose fewer than {some}"
        case "protect":
            return f"Keep {who.words} from falling" if who.units else "Lose nobody"
        case "survive":
            end = seconds(terms.ticks) if rules.CLOCKED else f"the end of round {terms.round}"
            return f"Hold out until {end}"
        case "hold":
            return f"Score {count(number, 'point')} by being alone on {area} {when}"
        case "reach":
            rest = ", or all who are left," if number > 1 and not who.units else ""
            stay = f"for up to {rules.ROUND / 10:g} seconds" if rules.CLOCKED else when
            return f"Have {some}{rest} on {area} {stay}"
    part = f"{count(number, 'square')} of " if number else ""
    leavers = some if number or who.units else "everyone you can"
    orders = {
        "defeat": f"Put {some} down",
        "get-out": f"Get {leavers} out by {area}",
        "rescue": f"Reach {some}, to free them",
        "use": f"Have {who.words} use {area}" if who.units else f"Use {area}",
        "destroy": f"Destroy {part}{area}, by blast or by hand",
    }
    return orders.get(objective.goal, "")


def at_the_limit(scene: Scene) -> str:
    """Who wins if time runs out, as far as the scene tells."""
    side = favored_by_time(scene)
    return f"{side.title()} wins" if side else "the side that is ahead wins"
