"""How timed work, loot and captives stand, in words."""

from skirmish.narration.names import names_in
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import capital, count, in_a_list


def rounds_in_words(scene: Scene, rounds: int) -> str:
    rules = RULESETS[scene.rules]
    return count(rounds * rules.ROUND // 10, "second") if rules.CLOCKED else count(rounds, "round")


def share_done(scene: Scene, job: Objective) -> float:
    return min(1, job.done / (job.terms.work * RULESETS[scene.rules].ROUND))


def work_done(scene: Scene, job: Objective) -> str:
    """Such as: 2 of 3 rounds."""
    done = job.done // 10 if scene.clocked else job.done
    return f"{done} of {rounds_in_words(scene, job.terms.work)}"


def work_news(scene: Scene, job: Objective, began: bool) -> str:
    who = job.side.title()
    place = place_name(scene.field, job.terms.area)
    if began:
        return f"{who} sets to work on {place}, with {work_done(scene, job)} done."
    return f"{who} has done {work_done(scene, job)} of work on {place}."


def loot_news(view: View, number: int) -> str:
    """What has just been done with a piece of loot."""
    loot = view.loot[number]
    if loot.place == "ground":
        return f"{capital(loot.name)} is dropped."
    carrier = next((it for it in view.units.values() if it.loot == number), None)
    who = names_in(view).full[carrier.id] if carrier else str(loot.keeper).title()
    return (
        f"{who} picks up {loot.name}."
        if loot.place == "carried"
        else f"{who} gets {loot.name} out."
    )


def captive_news(view: View, captive: Unit) -> str:
    names = names_in(view).full
    if not captive.led:
        return f"Nobody is leading {names[captive.id]} now."
    leader = next((it for it in view.everyone() if captive.id in it.leading), None)
    who = names[leader.id] if leader else str(captive.keeper).title()
    ours = (it for it in view.objectives if it.terms.led and it.side == captive.keeper)
    frees = any(it.terms.who.includes(captive) for it in ours)
    return f"{who} {'is leading' if frees else 'has retaken'} {names[captive.id]}."


def standing_of(view: View, objective: Objective) -> list[str]:
    """Short sentences on where an open objective's work, loot and captives have got to."""
    terms = objective.terms
    if objective.status != "open" or not view.has_begun(objective):
        return []
    if terms.work:
        return [f"{work_done(view, objective)} done."]
    lines = []
    for number in terms.loot:
        loot = view.loot[number]
        name = capital(loot.name)
        if loot.place == "out":
            lines.append(f"{name} is out.")
        elif loot.place == "carried":
            lines.append(f"{str(loot.keeper).title()} has {loot.name}.")
        elif loot.keeper:
            lines.append(f"{name} lies where it was dropped.")
    for captive in view.members(terms.who) if terms.who.units else ():
        if captive.keeper and captive.standing and captive.side == "neutral":
            leader = captive.keeper.title() if captive.led else "Nobody"
            lines.append(f"{leader} is leading {captive.name}.")
    return lines


def burdens(scene: Scene, unit: Unit) -> list[str]:
    """The words for a unit's panel."""
    words = []
    if captives := [it.name for it in scene.standing("neutral") if it.id in unit.leading]:
        words.append(f"leading {in_a_list(captives)}")
    if unit.loot is not None:
        words.append(f"carrying {scene.loot[unit.loot].name}")
    if unit.keeper and unit.side == "neutral":
        words.append(f"led by {unit.keeper.title()}" if unit.led else "waiting to be led")
    for each in scene.objectives:
        if each.terms.wanted in ("dead", "alive") and each.terms.who.includes(unit):
            words.append(f"wanted {each.terms.wanted}")
    return words
