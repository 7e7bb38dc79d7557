"""Killing the real game in a run of a campaign, and finding what was lost or counted twice."""

from skirmish.content.campaign_conflicts import results
from skirmish.saves.runs import read_run
from tests.campaign.plays import STORY
from tests.saves.killing import A_CHOICE, play_until_killed

MOMENTS = {
    A_CHOICE: 0.05,
    b"Fire": 0.5,
    b"See the result": 0.15,
    b"To camp": 0.1,
    b"Set out": 0.15,
}
"""Words on the screen that a kill waits for, and the most seconds that it then waits."""
END_OF_RUN = b"How it began"
"""These words are waited for too, since none of the others would follow them."""


def kill_a_run(home, way, words, seconds):
    """Begin or resume the home's run, and kill it. Returns how it ended, and what is on disk."""
    (home / "campaigns").mkdir(parents=True, exist_ok=True)
    (home / "campaigns" / "story.toml").write_text(STORY)
    pattern = words + b"|" + END_OF_RUN
    ending = play_until_killed(home, ["campaign", "story"], way, seconds, pattern)
    (path,) = (home / "runs").glob("*.json")
    return ending, read_run(path)


def run_faults(file, ending, before):
    """`before` is the run as the last kill left it, if there was one."""
    run = file.run
    if before:
        if run.seed != before.seed or run.story[: len(before.story)] != before.story:
            yield "a result was lost"
        if run.story == before.story and before.offers and run.offers != before.offers:
            yield "the offers were drawn again"
        if run.answers[: len(before.answers)] != before.answers:
            yield "a choice was lost"
        if run.flags[: len(before.flags)] != before.flags:
            yield "a flag was lost"
    if ending.answers - len(run.answers) > 1:
        yield "more than the choice being made was lost"
    if len({match.seed for match in finished_battles(file)}) < len(run.story):
        yield "a result was counted twice"
    yield from _story_faults(file.campaign, run)


def _story_faults(campaign, run):
    """Money comes only with flags in this campaign, so each must account for the other."""
    scenes = [each.scene for each in run.answers]
    if len(set(scenes)) < len(scenes):
        yield "a scene was answered twice"
    chosen = [campaign.table.scenes[it.scene].options[it.option] for it in run.answers]
    if any(flag not in run.flags for option in chosen for flag in option.sets):
        yield "a choice did not set its flag"
    earned = [it.money for _, it in results(campaign.table) if set(it.sets) & set(run.flags)]
    if run.money != sum(earned):
        yield "the money does not match the flags"
    prizes = sum(each.item == "thompson" for each in run.wares)
    if not run.ending and prizes != sum(bool(option.prize) for option in chosen):
        yield "a prize was lost or doubled"
    if sum(each.role == "Kit" for each in run.everyone) != ("heard" in run.flags):
        yield "a soldier was lost or doubled"


def finished_battles(file):
    return [file.replay(chapter).match for chapter in range(len(file.run.story))]
