"""Pairs of battles that differ only in two enemies who lurk out of one side's sight."""

import inspect
from collections import Counter
from dataclasses import replace
from random import Random

from skirmish.match.match import Match
from skirmish.rules.abilities import (
    CalledShot,
    Carry,
    Defer,
    Flush,
    HitAndRun,
    PinDown,
    PutDown,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
)
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import CloseDoor, OpenDoor
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.take import Take
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Fire, Move, Throw, Wait
from skirmish.rules.model.events import Revealed
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.model.units import SIDES
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS
from tests.scenes import setup, unit

# It is night. The viewer's side starts on the left, with two enemies in sight. The lurkers keep
# to the right, where those two see them and the viewer's grenades reach them.
GRID = """
    ....T.........
    .1..=..2.2.#..
    .1.....2.2....
    .1...,.....T.+
"""
LURKING_GROUND = [(x, y) for x in (9, 10, 12) for y in range(4)]
OPEN_GROUND = [(x, y) for x in range(3) for y in range(4)]
FRONT = [(x, y) for x in (6, 7) for y in range(4)]


LEFT_OUT = "fearless", "listener"
"""One makes no checks. The other hears where the lurkers are, which parts the twins at once."""
FIGURES = {"hit_points": 150, "morale": 9, "traits": [it for it in TRAITS if it not in LEFT_OUT]}


class KeyedDice:
    """A roll depends on who makes it, for what and when, so hidden rolls shift no others."""

    rolls = 0

    def __init__(self, seed, trail):
        self.seed, self.trail, self.made = seed, trail, Counter()

    def roll(self, sides):
        frame = inspect.currentframe().f_back
        while not (who := [frame.f_locals[n] for n in ("unit_id", "unit") if n in frame.f_locals]):
            frame = frame.f_back
        key = getattr(who[0], "id", who[0]), frame.f_code.co_name, sides, len(self.trail)
        self.made[key] += 1
        self.rolls += 1
        return Random(repr((self.seed, key, self.made[key]))).randint(1, sides)


class Watched(Referee):
    """Adds to a trail each change in what the viewer has a right to know."""

    def __init__(self, twin):
        super().__init__(twin._state, twin._roller.roll, RULESETS[twin.setup.rules])
        self.twin = twin

    def emit(self, event):
        record, state, trail = super().emit(event), self.state, self.twin.trail
        known = state.units if isinstance(event, Revealed) else state.known[self.twin.viewer]
        heard, ground = state.noises[self.twin.viewer], state.ground[self.twin.viewer]
        sight = {number: state.units[number] for number in known}, ground, heard, state.outcome
        if not trail or trail[-1][1] != sight:
            trail.append((state.time, sight))
        return record

    def roll_off(self, tied):
        return sorted(tied, key=lambda n: Random(f"{self.state.time} {n}").random())


class Twin(Match):
    """All that is in sight follows from `seed`; the lurkers' places, health and deeds, `secret`."""

    def __init__(self, rules, seed, secret):
        self.viewer, self.trail = SIDES[seed % 2], []
        self._seed, self._secret = seed, Random(f"{seed} {secret}")
        scene = self._scene(rules, Random(seed))
        super().__init__(scene, roller=KeyedDice(seed, self.trail))

    def _scene(self, rules, random):
        def squad(names, *weapons):
            return [
                unit(name, *weapons, dexterity=random.randint(10, 12), **FIGURES) for name in names
            ]

        ours = squad(["Doc", "Kate", "Wyatt"], "thompson", "mills-bomb", "l2a1")
        theirs = squad(["Ike", "Billy", "Frank", "Tom"], "luger", "mp18")
        blue = self.viewer == "blue"
        grid = GRID if blue else GRID.translate(str.maketrans("12", "21"))
        scene = setup(grid, *(ours, theirs)[:: 1 if blue else -1], rules, True, sight_feet=30)
        first, placed = 3 if blue else 0, list(scene.placements)
        self.lurkers = first + 2, first + 3
        places = (7, 1), (7, 2), *self._secret.sample(LURKING_GROUND, 2)
        health = 150, 150, *self._secret.choices([1, 8, 20, 150], k=2)
        for number, (at, hit_points) in enumerate(zip(places, health, strict=True), first):
            placed[number] = replace(placed[number], at=at, hit_points=hit_points)
        return replace(scene, placements=tuple(placed))

    def _referee(self):
        return Watched(self)

    def play_on(self):
        """To the viewer's next decision, or the end."""
        while not self.outcome:
            view = self.view()
            self.play(next(each for each in self._ideas(view) if not refusal(view, each)))
            if self.outcome or self.side == self.viewer:
                return

    def _ideas(self, view):
        me = view.me
        ideas = [Wait(), Watch(), Reload(0), Draw(1)]
        if me.id in self.lurkers:
            random = self._secret
            ideas += [Move(at) for at in random.sample(LURKING_GROUND, 4)]
            ideas += [OpenDoor((13, 3)), CloseDoor((13, 3)), Suppress((12, 0)), Leave()]
            ideas += [Rush(), PutDown(), *(Take(other, 0) for other in self.lurkers)]
            for kind in Aid, Carry, Defer, SpeedLoad, Spur:
                ideas += map(kind, self.lurkers)
        else:
            random = Random(f"{self._seed} {me.id} {len(self.trail)} {view.time}")
            ours, target = me.side == self.viewer, random.choice(sorted(_enemy_ids(view)))
            ideas += [Move(at) for at in random.sample(OPEN_GROUND if ours else FRONT, 4)]
            ideas += [Suppress((8, 1)), Watch(random.choice(FRONT))]
            ideas += [Aim(target), Fire(target), Fire(target, "full-auto")]
            ideas.append(random.choice([CalledShot, Flush, HitAndRun, PinDown, SnapShot])(target))
            ideas += [Throw(slot, at) for slot in (1, 2) for at in random.sample(FRONT, 3)]
        random.shuffle(ideas)
        return ideas

    def as_it_stands(self):
        """A plain match, for whatever might change it."""
        return Match(self.setup, self.steps)


def _enemy_ids(view):
    return [enemy.id for enemy in view.enemies] or [0]


def twins(rules, seed, decisions):
    """The pair at each of the viewer's decisions, for as long as all in its sight is the same."""
    one, other = pair = [Twin(rules, seed, secret) for secret in "ab"]
    for twin in pair:
        if twin.side != twin.viewer:
            twin.play_on()
    for _ in range(decisions):
        if one.outcome or one.trail != other.trail:
            return
        yield pair
        for twin in pair:
            twin.play_on()
