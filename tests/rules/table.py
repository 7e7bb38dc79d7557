"""A battle laid out for a test, with dice that can be loaded at each decision."""

from skirmish.match.event_cursor import EventCursor
from skirmish.match.match import Match, state_after
from skirmish.rules import choices
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.clock_events import Ticked
from skirmish.rules.model.events import Rolled
from tests.scenes import LoadedDice, scenario, setup, unit

BOTH = ["d20", "percentile"]
HIT, MISS = {"d20": [20], "d100": [1]}, {"d20": [1], "d100": [100]}
FAILS, PASSES = [6, 6], [1, 1]
"""The 2d6 of a morale check."""
TOUGH = {"hit_points": 500, "morale": 12}


class Table:
    """Unless `first` loads them, the opening dice let the units decide in the order of their ids.

    On the clock the first is free at tick 1 and the others at tick 10.
    """

    def __init__(self, grid, blue, red, rules="d20", first=None, **more):
        self.lay(setup(grid, blue, red, rules, **more), first)

    def lay(self, setup, first=None, rolls=0):
        count = len(setup.placements)
        in_order = {
            "d20": {"d6": [6] + [1] * (count - 1), "d1000000": range(count, 0, -1)},
            "percentile": {"d10": [1] + [10] * (count - 1)},
        }
        self.dice = LoadedDice(**in_order[setup.rules] | (first or {}))
        self.dice.rolls = rolls
        self.match = Match(setup, roller=self.dice)
        return self

    @property
    def view(self):
        return self.match.view()

    @property
    def state(self):
        return state_after(self.match.setup, self.match.steps)

    def __getitem__(self, number):
        return self.state.units[number]

    def refusal(self, action):
        return choices.refusal(self.view, action)

    def preview(self, attack):
        return choices.preview(self.view, attack)

    def play(self, *actions, **faces):
        self.dice.load(**faces)
        for action in actions:
            self.match.play(action)
        return self

    def until(self, number):
        """Everyone else waits until this unit must decide."""
        while not self.match.outcome and self.view.actor != number:
            self.match.play(Wait())
        return self

    def do(self, *actions, **faces):
        """The deciding unit does each of these in turn, and is then to decide again."""
        self.dice.load(**faces)
        number = self.view.actor
        for action in actions:
            self.play(action).until(number)
        return self

    def through(self, action, kind, **faces):
        """Play an action, and have everyone wait until there has been one more such event."""
        count = len(self.events(kind))
        self.play(action, **faces)
        while len(self.events(kind)) == count:
            self.play(Wait())
        return self

    def idle(self, time=100_000):
        """Everyone waits until that round or tick, or the end."""
        while not self.match.outcome and self.match.time < time:
            self.match.play(Wait())
        return self

    def events(self, kind=object):
        return [event for _, event in self.timed(kind)]

    def timed(self, kind):
        """Each event of a kind with its tick."""
        tick, found = 0, []
        for step in self.match.steps:
            for event, _ in step.records:
                tick = event.time if isinstance(event, Ticked) else tick
                if isinstance(event, kind):
                    found.append((tick, event))
        return found

    def ticks(self, kind):
        return [tick for tick, _ in self.timed(kind)]

    def told(self, side, kind=object):
        """The events of a kind as one side is told them."""
        return [
            event
            for event in iter(EventCursor(self.match, side).advance, None)
            if isinstance(event, kind)
        ]

    def modifiers(self, attack=None):
        """Those of each roll of an attack's preview or, with none given, of each roll made."""
        rolled = [event.chance for event in self.events(Rolled)]
        chances = self.preview(attack).odds.chances if attack else rolled
        return [dict(chance.modifiers) for chance in chances]


def duel(rules, feet, *weapons, red=None, first=None, as_written=False, **blue):
    """A, with these weapons, and B, with a Luger unless `red` says otherwise, in the open."""
    row = "1" + "." * (feet // 5 - 1) + "2"
    grid = f"{row}\n{'.' * len(row)}"
    squads = [unit("A", *weapons, **blue)], [unit("B", "luger") | (red or {})]
    return Table(grid, *squads, rules, first, as_written=as_written)


def staged(grid, blue, red, rules, **keys):
    """A table whose units may have a scenario's keys, such as `down` and `wounds`."""
    return Table.__new__(Table).lay(scenario(grid, blue, red, rules, **keys))


def fitted(weapon, *accessories, **more):
    return {"id": weapon, "accessories": list(accessories), **more}


def crowd(count, *weapons, **more):
    return [unit(f"Unit {n}", *weapons, **more) for n in range(count)]
