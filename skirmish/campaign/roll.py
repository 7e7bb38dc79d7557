"""Who comes to the roster and who leaves it, other than by hiring or by death."""

from skirmish.campaign.camp import add_volunteers, muster
from skirmish.campaign.run import Run, Soldier
from skirmish.content.campaign_tables import as_entry
from skirmish.content.campaigns import Campaign
from skirmish.wording import in_a_list


def call_the_roll(campaign: Campaign, run: Run) -> list[str]:
    """Bring the roster up to date with the flags, make up a squad, and return what to tell."""
    left = _send_away(campaign, run)
    joined = add_those_who_join(campaign, run)
    wounded = [each for each in run.roster if each.mending]
    volunteers = add_volunteers(campaign, run)
    recalled = [each for each in wounded if not each.mending]
    news = {
        "left": left,
        "joined": joined,
        "volunteered": volunteers,
        "can't be spared, and must fight on after all": recalled,
    }
    return [f"{in_a_list([it.name for it in who])} {what}." for what, who in news.items() if who]


def add_those_who_join(campaign: Campaign, run: Run) -> list[Soldier]:
    """The roster's people join as soon as their flags hold."""
    due = [it for it in campaign.table.roster if it.holds(run.flags) and not run.soldier(it.name)]
    joining = [Soldier(unit=as_entry(each)) for each in due]
    run.roster += joining
    if joining:
        muster(campaign, run)
    return joining


def _send_away(campaign: Campaign, run: Run) -> list[Soldier]:
    """They leave once a flag under their `unless` is set."""
    ruled_out = {it.name for it in campaign.table.roster if not it.holds(run.flags)}
    leaving = [each for each in run.roster if each.role in ruled_out]
    for soldier in leaving:
        soldier.going = False
        run.roster.remove(soldier)
        run.departed.append(soldier)
    return leaving
