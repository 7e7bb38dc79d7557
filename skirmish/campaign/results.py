"""Flags, and the rest that a result brings: a line, money, hope or a prize."""

import re

from skirmish.campaign.run import Run, Ware
from skirmish.content.campaign_tables import Result
from skirmish.content.campaigns import Campaign


def bring_about(campaign: Campaign, run: Run, result: Result | None) -> list[str]:
    """Apply a result to the run, and return what is to be told of it."""
    if result is None:
        return []
    run.flags += [flag for flag in result.sets if flag not in run.flags]
    run.money = max(0, run.money + result.money)
    if result.hope:  # Only a lost battle can end a run.
        run.hope = max(min(1, run.hope), min(campaign.table.hope, run.hope + result.hope))
    if prize := campaign.ware(result.prize or ""):
        run.wares.append(Ware(price=0, item=prize.id))
    return [with_their_names(run, result.say)] if result.say else []


def in_words(campaign: Campaign, run: Run, result: Result | None) -> list[str]:
    """What a player is told of a result beforehand."""
    if result is None:
        return []
    words = [with_their_names(run, result.card)] if result.card else []
    if result.money:
        words.append(f"{result.money:+} {campaign.table.currency}")
    if result.hope:
        words.append(f"{result.hope:+} hope")
    if prize := campaign.ware(result.prize or ""):
        words.append(prize.name)
    return words


def with_their_names(run: Run, text: str) -> str:
    """An author's text, with the names that the player has since given the soldiers."""
    renamed = {it.role: it.name for it in (*run.roster, *run.fallen) if it.role != it.name}
    if not renamed:
        return text
    roles = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({roles})(?!\w)", lambda found: renamed[found[0]], text)
