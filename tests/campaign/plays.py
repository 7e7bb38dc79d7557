"""Runs for tests: a tiny campaign, and reports of battles that were never fought."""

from pathlib import Path

from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import settle
from skirmish.campaign.report import BattleReport, Deeds
from skirmish.content import library
from skirmish.content.campaigns import make_campaign, read_campaign
from skirmish.rules.model.scene import Outcome

SHIPPED = ["salt-road", "snow-line"]
TINY = """
name = "Tiny [/]"
opening = "It begins."
victory = "It is won."
defeat = "It is lost."
threat = [40, 50, 60]
meetings = [1]
names = ["New"]
enemy_names = ["Foe", "Gus"]
wares = { thompson = 10, leather = 10, mills-bomb = 10 }
roster = [
  { name = "A", weapons = ["luger"] }, { name = "B", weapons = ["luger"] },
  { name = "C", weapons = ["luger"] }, { name = "D", weapons = ["luger"] },
  { name = "E", weapons = ["luger"] }, { name = "F", weapons = ["luger"] },
]
recruits = [{ name = "R", weapons = ["luger"] }]
troops = [{ name = "T", weapons = ["luger"] }]
villains = [{ name = "Boss", felled = "The boss is gone." }, { name = "Second" }]

[[missions]]
name = "Patrol"
generate = "eliminate"

[[missions]]
name = "Yard"
prize = "thompson"
grid = "111111..2222"

[[missions]]
name = "The end"
finale = true
grid = "111111..2222"
objectives = [{ side = "blue", goal = "defeat", who = "nemesis" }]
"""


def tiny(text=TINY):
    return make_campaign(text, Path("tiny.toml"))


def shipped_campaign(name):
    return read_campaign(library.find("campaigns", name))


def pretend(campaign, run, won=True, offer=0, ours=(), villain="fled"):
    """Settle a battle. `ours` is how the first of the squad end it, each as changes to its unit."""
    offer = run.offers[offer]
    units = list(setup_of(campaign, run, offer).units.values())
    blue = [it for it in units if it.side == "blue"]
    blue[: len(ours)] = [
        it._replace(standing=False, **end) for it, end in zip(blue, ours, strict=False)
    ]
    red = [it._replace(standing=False, fate=villain) for it in units if it.side == "red"]
    outcome = Outcome("blue" if won else "red", "rout")
    settle(
        campaign,
        run,
        offer,
        BattleReport("Here", outcome, "", 0, [Deeds(it, [], [], False) for it in blue], red),
    )
    return run
