"""Seeded battles between random squads that act at random, for the tests of saves."""

from dataclasses import replace
from itertools import groupby
from random import Random

from skirmish.content import armory
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.choices import legal_actions, refusal
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.gear import ACCESSORIES
from skirmish.rules.model.traits import TRAITS
from tests.scenes import setup, unit

RULES = ("d20", "percentile")
PLAYERS = {"blue": HUMAN, "red": "recruit"}
GRID = """
    1..%..#....2
    1.=...+..T.2
    1..,**|.o..2
    ..~...#.=...
    ....../.....
"""


def random_game(rules, seed):
    dice = Random(seed)
    blue = [_unit(dice, f"B{n}") for n in range(3)]
    red = [_unit(dice, f"R{n}") for n in range(3)]
    objective = dice.choice(["eliminate", "hold", "breakthrough", "leader"])
    keys = {"objective": objective, "legend": {"o": {"enter": "no", "cover": "light"}}}
    fog = dice.random() < 0.7
    return new_game(setup(GRID, blue, red, rules, fog, seed, **keys), PLAYERS)


def random_action(view, dice):
    """Each kind of action is as likely as any other, except that shots are likelier."""
    kinds = [list(run) for _, run in groupby(sorted(legal_actions(view), key=repr), type)]
    weights = [4 if isinstance(kind[0], Fire) else 1 for kind in kinds]
    action = dice.choice(dice.choices(kinds, weights)[0])
    if isinstance(action, Fire | Reload):
        flag = "split" if view.rules == "d20" and isinstance(action, Fire) else "keep"
        varied = replace(action, **{flag: True})
        if dice.random() < 0.4 and not refusal(view, varied):
            return varied
    return action


def play(game, actions, seed=0):
    """Play on for so many actions, or to the end."""
    for _ in range(actions):
        if not game.match.outcome:
            dice = Random(f"{seed} {len(game.match.steps)}")
            game.match.play(random_action(game.match.view(), dice))
    return game


def _unit(dice, name):
    stock = list(armory.weapons().values())
    grenades = [weapon for weapon in stock if weapon.kind == "grenade"]
    weapons = [*dice.sample(stock, 2), dice.choice(grenades)]
    armor = dice.choice(list(armory.armors()))
    traits = dice.sample(list(TRAITS), 4)
    return unit(
        name, *(_entry(dice, weapon) for weapon in weapons), armor=armor, level=5, traits=traits
    )


def _entry(dice, weapon):
    fitting = [name for name, each in ACCESSORIES.items() if each.fit.test(weapon)]
    entry = {"id": weapon.id, "accessories": dice.sample(fitting, min(1, len(fitting)))}
    if weapon.special_ammo:
        entry["ammo"] = dice.choice(["ordinary", "explosive", "improvised"])
    return entry
