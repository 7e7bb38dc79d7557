"""Rehearsing actions: the real rules, run on a copy of what one side knows, with no luck in it."""

from skirmish.rules.model.dice import Dice
from skirmish.rules.model.events import Test
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES
from skirmish.rules.resolve.referee import RESOLVERS, Referee


class LeftToChance(Exception):
    """The rest of an action depends on a die, and so can't be foreseen."""


class Rehearsal(Referee):
    """A referee for an imagined battle. Everyone keeps their nerve, and any other roll raises."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(imagined_state(scene), _no_dice, RESOLVERS[scene.rules])

    def check(self, unit: int, test: Test, dice: Dice, needs: int, modifier: int = 0) -> bool:
        if test not in ("morale", "surrender"):
            raise LeftToChance
        return True


def _no_dice(sides: int) -> int:
    raise LeftToChance


def imagined_state(scene: Scene) -> State:
    """A state that has only what is in the scene, and no fog."""
    state = State.empty(scene.rules, fog=False, field=scene.field)
    state.as_written = scene.as_written
    state.time = scene.time
    state.alarm = scene.alarm
    state.actor = scene.actor
    state.board = scene.board
    state.ground = dict.fromkeys(SIDES, scene.board)
    state.clouds = scene.clouds
    state.clouds_seen = dict.fromkeys(SIDES, scene.clouds)
    state.units = scene.units.copy()
    state.known = {side: set(scene.units) for side in SIDES}
    state.orders = scene.orders.copy()
    state.objectives = scene.objectives
    state.switches = scene.switches
    state.loot = scene.loot
    return state
