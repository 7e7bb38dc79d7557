"""What is told in camp between battles, and the choices that are made there."""

from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Run, SceneAnswer
from skirmish.content.campaign_tables import MOST_BATTLES, OptionEntry, SceneEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.validation import key_of


def next_scene(campaign: Campaign, run: Run) -> int | None:
    shown = {each.scene for each in run.answers}
    for number, scene in enumerate(campaign.table.scenes):
        if number not in shown and _is_due(scene, run):
            return number
    return None


def _is_due(scene: SceneEntry, run: Run) -> bool:
    living = {key_of(each.role) for each in run.roster}
    everyone_is_there = all(key_of(name) in living for name in scene.who)
    battle = min(run.battle, MOST_BATTLES)  # Missions in order may go on for longer.
    return everyone_is_there and scene.first <= battle <= scene.last and scene.holds(run.flags)


def options_of(scene: SceneEntry, run: Run) -> dict[int, OptionEntry]:
    """Those that can be chosen, by their places in the scene's list."""
    return {
        number: option
        for number, option in enumerate(scene.options)
        if option.holds(run.flags) and run.money + option.money >= 0
    }


def scene_lines(campaign: Campaign, run: Run, answer: SceneAnswer) -> list[str]:
    """A scene as the story tells it afterward."""
    scene = campaign.table.scenes[answer.scene]
    lines = [scene.say]
    if answer.option is not None:
        option = scene.options[answer.option]
        lines += [f"You chose: {option.label}", option.say]
    return [with_their_names(run, line) for line in lines if line]
