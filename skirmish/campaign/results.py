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
    if campaign.has_money:
        run.money = max(0, run.money + result.money)
    if not run.ending:  # Only a lost battle can take the last hope.
        run.hope = max(min(1, run.hope), min(campaign.table.hope, run.hope + result.hope))
    if prize := campaign.ware(result.prize or ""):
        run.wares.append(Ware(price=0, item=prize.id))
    return [with_their_names(run, result.say)] if result.say else []


def in_words(campaign: Campaign, run: Run, result: Result | None) -> list[str]:
    """What a player is told of a result beforehand."""
    if result is None:
        return []
    words = [with_their_names(run, result.card)] if result.card else []
    if result.money and campaign.has_money:
        words.append(f"{result.money:+} {campaign.table.currency}")
    if result.hope:
        words.append(f"{result.hope:+} hope")
    if prize := campaign.ware(result.prize or ""):
        words.append(prize.name)
    return words


def with_their_names(run: Run, text: str) -> str:
    """An author's text, with the names that the player has since given the soldiers."""
    names = {each.role: each.name for each in run.everyone}
    if all(role == name for role, name in names.items()):
        return text
    names = {name: name for name in names.values()} | names  # A new name may hold the old.
    # The longest comes first, since one soldier's name may be a part of another's.
    roles = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({roles})(?!\w)", lambda found: names[found[0]], text)
