"""What each side learns of the ground, and what it hears."""

from functools import lru_cache
from itertools import product
from math import inf

from skirmish.board.cover import cover
from skirmish.board.sight import exposed, line, sees
from skirmish.board.squares import Mask, Square, feet
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.model.events import Searched
from skirmish.rules.model.ground_events import DoorMoved, Heard, Surveyed, TerrainChanged
from skirmish.rules.model.scene import Cloud
from skirmish.rules.model.state import State
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit
from skirmish.rules.model.view import HEARD_FEET, Noise, Sound
from skirmish.rules.resolve.referee import Referee

NOISE_ROUNDS = 2
_BLOCK = 3
"""A noise is placed in the middle of the block of this many squares a side that it came from."""


def move_door(ref: Referee, unit: Unit, at: Square, opened: bool) -> None:
    seers = ref.state.sides_that_see(at)
    ref.emit(DoorMoved(at, opened, noticed_by=seers))
    enemy = OTHER.get(unit.side)
    if enemy and enemy not in seers and not unit.has(Perk.MOVES_UNHEARD):
        hear(ref, enemy, "door", at)


def change_terrain(ref: Referee, squares: Mask, glyph: str) -> None:
    """Nothing solid is put where anyone stands or lies."""
    state = ref.state
    grid = ref.state.board.grid
    if state.board.kinds[glyph].enter == "no" or glyph == CLOSED_DOOR:
        squares &= ~grid.mask(unit.at for unit in state.units.values() if not unit.gone)
    if changed := tuple(grid.squares(squares & ~state.board.drawn_with(glyph))):
        ref.emit(TerrainChanged(changed, glyph, noticed_by=state.sides_that_see(*changed)))


def hear(ref: Referee, side: Side, sound: Sound, at: Square) -> None:
    """Tell a side of a sound whose source it does not see, if any of its units is near enough."""
    state = ref.state
    width, height = ref.state.board.grid
    for unit in state.standing(side):
        listens = sound != "steps" or unit.has(Perk.HEARS_STEPS)
        if listens and feet(unit.at, at) <= HEARD_FEET[sound]:
            x, y = (each // _BLOCK * _BLOCK + _BLOCK // 2 for each in at)
            until = state.time + NOISE_ROUNDS * ref.ruleset.ROUND
            noise = Noise(sound, (min(x, width - 1), min(y, height - 1)), until)
            if noise not in state.noises[side]:
                ref.emit(Heard(noise, noticed_by=(side,)))
            return


def survey(ref: Referee, mover: Unit | None = None) -> None:
    """Bring each side's map up to date with what it sees. After a step, only the mover matters."""
    state = ref.state
    for side in SIDES:
        if state.ground[side] is not state.board:
            squares = _changes_seen(state, side, mover)
            unseen = (cloud for cloud in state.clouds if cloud not in state.clouds_seen[side])
            clouds = tuple(cloud for cloud in unseen if sees_smoke(state, side, cloud))
            if squares or clouds:
                ref.emit(Surveyed(squares, clouds, noticed_by=(side,)))
        for body in list(state.bodies[side].values()):
            if state.in_sight(side, body.at):  # It would have been sighted, were it still there.
                ref.emit(Searched(body.id))


def sees_smoke(state: State, side: Side, cloud: Cloud) -> bool:
    board = state.board
    squares = list(board.grid.squares(board.grid.within(cloud.at, cloud.feet) & ~board.opaque))
    return not state.fog or any(
        exposed(board, unit.at, at) and feet(unit.at, at) <= (board.sight_feet or inf)
        for unit in state.standing(side)
        if not unit.on_guard
        for at in squares
    )


def _changes_seen(state: State, side: Side, mover: Unit | None) -> tuple[Square, ...]:
    """The changed squares in sight, and any others that would make a shot's odds untrue."""
    ground = state.ground[side]
    board = state.board
    eyes = state.standing(side)
    enemies = state.standing(OTHER[side])
    enemies = [enemy for enemy in enemies if enemy.id in state.known[side]]
    if mover and mover.side == side:
        eyes = [mover]
    elif mover:
        enemies = [enemy for enemy in enemies if enemy.id == mover.id]
    telling = []
    for a, b in product((unit.at for unit in eyes), (unit.at for unit in enemies)):
        in_sight = sees(board, a, b)
        if in_sight != sees(ground, a, b):
            telling += line(a, b)
        elif in_sight and cover(board, b, a) != cover(ground, b, a):
            telling.append(b)
    return tuple(
        at
        for at in _differences(ground.rows, board.rows)
        if any(unit.sees(board, at) for unit in eyes)
        or any(feet(at, each) <= 5 for each in telling)
    )


@lru_cache(maxsize=16)
def _differences(rows: tuple[str, ...], others: tuple[str, ...]) -> list[Square]:
    return [
        (x, y)
        for y, (row, other) in enumerate(zip(rows, others, strict=True))
        if row != other
        for x in range(len(row))
        if row[x] != other[x]
    ]
