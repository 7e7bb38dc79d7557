"""How a run ends, and what became of each soldier. It is all drawn from what happened."""

from skirmish.campaign.bonds import avengers_of, death_of, friends_of, moment_in_words
from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Run, Soldier
from skirmish.campaign.voices import entry_of
from skirmish.content.campaigns import Campaign
from skirmish.wording import count, in_a_list

_MOST_DEEDS = 3


def ending_lines(campaign: Campaign, run: Run) -> list[str]:
    """The campaign's own text, and then each of its `endings` whose flags hold."""
    table = campaign.table
    lines = [table.victory if run.ending == "victory" else table.defeat]
    lines += [it.say for it in table.endings if it.after == run.ending and it.holds(run.flags)]
    return [with_their_names(run, line) for line in lines if line]


def epilogue(campaign: Campaign, run: Run, soldier: Soldier) -> str:
    sentences = [_service(soldier), _deeds(run, soldier), _debts(run, soldier)]
    if soldier in run.fallen:
        sentences += [_death(run, soldier), _last_words(campaign, run, soldier)]
    elif soldier in run.departed:
        sentences.append(f"{soldier.name} left before the end.")
    else:
        sentences += _life_after(campaign, run, soldier)
    return " ".join(filter(None, sentences))


def _service(soldier: Soldier) -> str:
    if not soldier.battles:
        return f"{soldier.name} kept the camp, and never had to fire a shot."
    fought = f"{soldier.name} fought in {count(soldier.battles, 'battle')}"
    if not soldier.felled:
        return f"{fought}, and never put anyone down."
    return f"{fought}, and put down {soldier.felled} of the enemy."


def _deeds(run: Run, soldier: Soldier) -> str:
    """The latest of them, with a battle's deeds together."""
    deeds = [it for it in soldier.moments if it.what not in ("fell to", "died")][-_MOST_DEEDS:]
    by_battle: dict[str, list[str]] = {}
    for moment in deeds:
        by_battle.setdefault(moment.where, []).append(moment_in_words(run, moment))
    return " ".join(
        f'At "{where}", {soldier.name} {in_a_list(list(dict.fromkeys(words)))}.'
        for where, words in by_battle.items()
    )


def _debts(run: Run, soldier: Soldier) -> str:
    rescuers = [
        other.name
        for other in run.everyone
        if any(it.what in ("saved", "carried") and it.other == soldier.role for it in other.moments)
    ]
    return f"When {soldier.name} fell, {in_a_list(rescuers)} came." if rescuers else ""


def _death(run: Run, soldier: Soldier) -> str:
    death = death_of(soldier)
    if death is None:
        return f"{soldier.name} did not come home."
    has_a_name = death.other and not death.other[-1].isdigit()  # "Trooper 3" is nobody.
    by = f", at the hands of {death.other}" if has_a_name else ""
    avengers = [each.name for each in avengers_of(run, soldier, death)]
    avenged = f" {in_a_list(avengers)} settled that account." if avengers and death.other else ""
    return f'The end came at "{death.where}"{by}.{avenged}'


def _last_words(campaign: Campaign, run: Run, soldier: Soldier) -> str:
    entry = entry_of(campaign, soldier)
    if not entry or "last_words" not in soldier.said:
        return ""
    return f'The last words were: "{with_their_names(run, entry.voice.last_words)}"'


def _life_after(campaign: Campaign, run: Run, soldier: Soldier) -> list[str]:
    sentences = []
    if soldier.scars:
        sentences.append(f"{soldier.name} came away with {in_a_list(soldier.scars)}.")
    if lost := [each.name for each in friends_of(soldier, run.fallen)]:
        sentences.append(f"{soldier.name} never forgot {in_a_list(lost)}.")
    entry = entry_of(campaign, soldier)
    if entry and run.ending == "victory":
        sentences.append(with_their_names(run, entry.epilogue))
    return sentences
