"""Putting a level on the spot, and random battles for the property tests and the soak."""

from random import Random

from skirmish.ai.levels import LEVELS
from skirmish.content import armory
from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.model.actions import Move
from skirmish.rules.model.gear import ACCESSORIES, AMMO
from skirmish.rules.model.traits import TRAITS
from tests.scenes import setup, unit


def choice(level, view):
    return LEVELS[level]().choose(view)


def turn(level, match):
    """Play a unit's moves, doors and quick draws. Returns its view then, and its last action."""
    number = match.view().me.id
    while True:
        view = match.view()
        assert view.me.id == number
        action = choice(level, view)
        if not (isinstance(action, Move | OpenDoor) or (isinstance(action, Draw) and action.quick)):
            return view, action
        match.play(action)


def loaded(view, rounds, slot=0):
    """The view with so many rounds in the deciding unit's gun."""
    return view.with_units(view.me.with_arm(view.me.arms[slot]._replace(loaded=rounds)))


def random_setup(seed, most_units=5, longest=28, **keys):
    """Any terrain, objective, weapon and fitting, whether or not it makes sense."""
    luck = Random(seed)
    width, height = luck.randint(8, longest), luck.randint(6, longest * 2 // 3)
    ground = "." * luck.randint(12, 50) + "####TT==||%%,,~+/"
    rows = [[luck.choice(ground) for _ in range(width)] for _ in range(height)]
    for y in luck.sample(range(height), most_units):
        rows[y][0], rows[y][-1] = "1", "2"
    objective = luck.choice(["eliminate", "hold", "breakthrough", "leader"])
    if objective in ("hold", "breakthrough") or (objective == "leader" and luck.random() < 0.5):
        for _ in range(luck.randint(1, 4)):
            rows[luck.randrange(height)][luck.randrange(1, width - 1)] = "*"
    keys["objective"] = objective
    if objective == "breakthrough" or (objective == "leader" and luck.random() < 0.7):
        keys["attacker"] = luck.choice(["blue", "red"])
    if luck.random() < 0.2:
        keys["sight_feet"] = luck.choice([10, 30, 60])
    blue, red = (
        [_anyone(luck, f"{side}{n}") for n in range(luck.randint(1, most_units))] for side in "BR"
    )
    rules, grid = luck.choice(["d20", "percentile"]), "\n".join(map("".join, rows))
    return setup(grid, blue, red, rules, fog=luck.random() < 0.85, seed=seed, **keys)


def _anyone(luck, name):
    weapons = luck.sample(list(armory.weapons().values()), luck.choice([0, 1, 1, 2, 2, 2, 3]))
    paired = len(weapons) > 1 and weapons[0].pairs and weapons[1].pairs
    more = {"armor": luck.choice(list(armory.armors()))} if luck.random() < 0.3 else {}
    return unit(
        name,
        *(_fitted(luck, weapon) for weapon in weapons),
        level=luck.randint(1, 6),
        strength=luck.randint(6, 18),
        dexterity=luck.randint(6, 18),
        morale=luck.randint(4, 12),
        traits=luck.sample(list(TRAITS), luck.choice([0, 1, 1, 3])),
        ready=2 if paired else luck.choice([0, 1, 1]),
        shield=not paired
        and all(each.hands != "2" for each in weapons[:1])
        and luck.random() < 0.2,
        **more,
    )


def _fitted(luck, weapon):
    entry = {"id": weapon.id}
    fitting = [name for name, accessory in ACCESSORIES.items() if accessory.fit.test(weapon)]
    if fitting and luck.random() < 0.3:
        entry["accessories"] = [luck.choice(fitting)]
    if weapon.special_ammo and luck.random() < 0.3:
        entry["ammo"] = luck.choice(list(AMMO))
    if weapon.is_gun and luck.random() < 0.2:
        entry["spare"] = luck.randint(0, 3)
    return entry
