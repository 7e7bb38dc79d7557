"""Runs for tests: a tiny campaign, and reports of battles that were never fought."""

from pathlib import Path

from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import answer, begin, settle
from skirmish.campaign.report import BattleReport, Deeds
from skirmish.campaign.scenes import options_of
from skirmish.content import library
from skirmish.content.campaigns import make_campaign, read_campaign
from skirmish.rules.model.scene import Outcome

SHIPPED = ["salt-road", "snow-line"]
"""Those whose missions are drawn."""
ALL_SHIPPED = [*SHIPPED, "kings-shilling"]
FIXTURES = Path(__file__).parent / "fixtures"
DEAD = {"fate": "dead"}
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


def first_release(name):
    """A shipped campaign as it was first released, which never changes."""
    return read_campaign(FIXTURES / f"first-{name}.toml")


def mission(name, keys="", grid="11111.....222"):
    """A mission's text. It has one enemy, unless the keys say who they are."""
    enemy = "" if "red.units" in keys else 'red.units = [{ name = "Foe", weapons = ["luger"] }]'
    return f'\n[[missions]]\nname = "{name}"\ngrid = "{grid}"\n{enemy}\n{keys}\n'


def roster(**keys):
    """A roster's text: Ada, Tom and Eve, with more keys for any of them or for others."""
    everyone = {"Ada": "", "Tom": "", "Eve": ""} | keys
    return "".join(
        f'\n[[roster]]\nname = "{name}"\nweapons = ["luger"]\n{own}\n'
        for name, own in everyone.items()
    )


def begun(*texts, difficulty="normal", seed=1):
    campaign = tiny("\n".join(texts))
    return campaign, begin(campaign, difficulty, seed)


def on_offer(campaign, run):
    return [campaign.table.missions[each.mission].name for each in run.offers]


def next_setup(campaign, run, offer=0):
    return setup_of(campaign, run, run.offers[offer])


def names_on(setup, side):
    return [each.sheet.name for each in setup.placements if each.side == side]


def answer_scenes(campaign, run):
    """Take the first option of every scene that is due."""
    while run.scene is not None:
        answer(campaign, run, min(options_of(campaign.table.scenes[run.scene], run), default=None))


def unfought(campaign, run, won=True, offer=0, ours=(), villain="fled"):
    """A report. `ours` is how the first of the squad end up, each as changes to its unit."""
    units = list(next_setup(campaign, run, offer).units.values())
    blue = [it for it in units if it.side == "blue"]
    blue[: len(ours)] = [
        it._replace(standing=False, **end) if end else it
        for it, end in zip(blue, ours, strict=False)
    ]
    red = [it._replace(standing=False, fate=villain) for it in units if it.side == "red"]
    outcome = Outcome("blue" if won else "red", "rout")
    return BattleReport("Here", outcome, "", 0, [Deeds(it, [], [], False) for it in blue], red)


def pretend(campaign, run, won=True, offer=0, ours=(), villain="fled"):
    """Settle a battle that was never fought."""
    settle(campaign, run, run.offers[offer], unfought(campaign, run, won, offer, ours, villain))
    return run


STORY = (
    """
name = "Story"
hope = 9
pay = 0
recruits = [{ name = "R", weapons = ["luger"] }]
villains = [{ name = "Boss", hit_points = 1, returns = [{ after = "felled", sets = "back" }] }]
scenes = [
  { say = "A parley.", options = [
    { label = "Yes", sets = "yes", money = 1 }, { label = "No", sets = "no", money = 2 },
  ] },
  { say = "Tom knows.", first = 2, options = [{ label = "Ask", sets = "heard", money = 4 }] },
  { say = "More news.", needs = "heard", options = [{ label = "Go on", prize = "thompson" }] },
  { say = "The eve.", first = 3, options = [{ label = "Sleep", sets = "slept", money = 8 }] },
]
"""
    + roster(Tom='voice.sets_out = "Off."', Kit='needs = "heard"')
    + mission("One", 'villain = true\nwon = { sets = "one", money = 16 }', "1111.22")
    + mission("Left", 'fork = "x"\nleft = { sets = "not left", money = 32 }', "1111.22")
    + mission("Right", 'fork = "x"\nleft = { sets = "not right", money = 64 }', "1111.22")
    + mission("End", 'won = { sets = "end", money = 128 }', "1111.22")
).replace('"Foe", weapons = ["luger"]', '"Foe", hit_points = 1')
"""A quick campaign with flags and choices. Each sum is twice the last, so none hides another."""
