"""Tiny battles for tests."""

from skirmish.content.library import make_setup, open_loadout
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.match.match import Match
from skirmish.match.roller import Roller


def unit(name, *weapons, **more):
    return {"name": name, "weapons": list(weapons), **more}


def setup(grid, blue, red, rules="d20", fog=False, seed=0, **map_keys):
    """Units are numbered from 0, blue's first. `as_written=True` is one of the map's keys."""
    squads = (make_loadout({"units": units}) for units in (blue, red))
    return make_setup(make_map({"grid": grid, **map_keys}), *squads, rules, fog, seed)


def scenario(grid, blue, red, rules="d20", fog=False, seed=0, **map_keys):
    """A battle whose squads are written in its map. A side is a list of units, or a table."""
    sides = {"blue": blue, "red": red}
    sides = {side: {"units": it} if isinstance(it, list) else it for side, it in sides.items()}
    map_ = make_map({"grid": grid, **sides, **map_keys})
    return make_setup(map_, *(open_loadout(map_, side) for side in sides), rules, fog, seed)


class LoadedDice(Roller):
    """Gives the faces queued for a die of each size, and then rolls as usual."""

    def __init__(self, **faces):
        super().__init__(seed=0)
        self.faces = {}
        self.load(**faces)

    def load(self, **faces):
        """For example load(d20=[14], d6=[1, 2])."""
        for die, queue in faces.items():
            self.faces.setdefault(int(die[1:]), []).extend(queue)

    def roll(self, sides):
        usual = super().roll(sides)
        return self.faces[sides].pop(0) if self.faces.get(sides) else usual


def battle(grid, blue, red, rules="d20", dice=None, **more):
    """A match in which, unless the dice say otherwise, the first blue unit decides first."""
    others = len(blue) + len(red) - 1
    first = {"d6": [6] + [1] * others} if rules == "d20" else {"d10": [1] + [10] * others}
    return Match(setup(grid, blue, red, rules, **more), roller=dice or LoadedDice(**first))


def events(match, kind=object, since=0):
    steps = match.steps[since:]
    return [event for step in steps for event, _ in step.records if isinstance(event, kind)]
