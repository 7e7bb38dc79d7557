"""Where an explosion lands and whom it reaches, in both rulesets."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.sight import exposed
from skirmish.board.squares import DIRECTIONS, Mask, Square, feet
from skirmish.board.terrain import Cover
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.odds.harm import Cases, Harm, Risk

SMOKE_FEET = STUN_FEET = DEMOLITION_FEET = 10
SCATTER_FEET = 15
"""The farthest that a grenade or shell that misses can come down from its mark."""
FRAGMENT = Dice((4, 4))
FRAGMENTS_STOPPED = {Cover.NONE: 0, Cover.LIGHT: 25, Cover.HEAVY: 50}


class Exposure(NamedTuple):
    """The part of an explosion that reaches one square."""

    blast: Dice
    fragments: int
    cover: Cover
    stuns: bool


BlastHarms = Callable[[Sheet, Exposure], tuple[Harm, ...]]


def area(distance: int) -> int:
    """What blast and fragments are divided by: 1 within 5', 2 at 10', and 1 more each 10' on."""
    if distance <= 5:
        return 1
    return 1 + ceil(distance / 10)


def radius(weapon: Weapon) -> int:
    """How many feet the weapon's burst reaches."""
    if weapon.effect == "smoke":
        return SMOKE_FEET
    if weapon.effect == "demolition":
        return DEMOLITION_FEET
    power = max(weapon.blast, weapon.fragments)
    distance = 10 * (power - 1) if power > 1 else 5 * power
    return max(distance, STUN_FEET) if weapon.effect == "stun" else distance


def exposure(board: Board, weapon: Weapon, burst: Square, square: Square) -> Exposure | None:
    distance = feet(burst, square)
    if weapon.effect == "smoke" or distance > radius(weapon) or not exposed(board, burst, square):
        return None
    blast = Dice((6,) * (weapon.blast // area(distance)))
    if weapon.effect == "stun":
        return Exposure(blast, 0, Cover.NONE, stuns=True)
    return Exposure(blast, weapon.fragments // area(distance), cover(board, square, burst), False)


def pins(blast_effect: Exposure, burst: Square, square: Square) -> bool:
    return blast_effect.stuns and feet(burst, square) <= STUN_FEET


def footprint(board: Board, weapon: Weapon, burst: Square) -> Mask:
    """The squares that a burst affects."""
    grid = board.grid
    nearby = grid.within(burst, radius(weapon))
    if weapon.effect == "smoke":
        return nearby
    return grid.mask(at for at in grid.squares(nearby) if exposed(board, burst, at))


def wreckage(board: Board, weapon: Weapon, burst: Square) -> tuple[Square, ...]:
    if weapon.effect in ("stun", "smoke"):
        return ()
    return tuple(
        at
        for at in board.grid.squares(footprint(board, weapon, burst))
        if 0 < board.terrain(at).toughness <= weapon.blast // area(feet(burst, at))
    )


def scatter(board: Board, aim: Square, direction: Square, squares: int) -> Square:
    """Where a miss comes down: short of any wall, and of the map's edge."""
    for _ in range(squares):
        ahead = aim[0] + direction[0], aim[1] + direction[1]
        if not board.grid.holds(ahead) or board.terrain(ahead).opaque:
            break
        if not exposed(board, aim, ahead):
            break
        aim = ahead
    return aim


def misses(board: Board, aim: Square) -> dict[Square, float]:
    """The chance of each landing place, given a miss."""
    places = Counter(scatter(board, aim, way, far) for way in DIRECTIONS for far in (1, 2))
    return {at: count / places.total() for at, count in places.items()}


def blast_risks(
    scene: Scene,
    weapon: Weapon,
    aim: Square,
    hit: float,
    harms: BlastHarms,
    direct: tuple[Unit, Harm] | None = None,
) -> list[Risk]:
    """The risk to everyone from one charge. `direct` is a shell's target and its direct hit."""
    landings = [(aim, hit, direct)]
    landings += [(at, (1 - hit) * chance, None) for at, chance in misses(scene.board, aim).items()]
    risks = []
    for unit in scene.everyone():
        if feet(unit.at, aim) > radius(weapon) + 20:
            continue
        cases: Cases = defaultdict(float)
        pinning: Cases = defaultdict(float)
        for burst, chance, struck in landings:
            blast_effect = exposure(scene.board, weapon, burst, unit.at)
            blows: tuple[Harm, ...] = (struck[1],) if struck and struck[0].id == unit.id else ()
            blows += harms(unit.sheet, blast_effect) if blast_effect else ()
            cases[blows] += chance
            if blast_effect and pins(blast_effect, burst, unit.at):
                pinning[blows] += chance
        if any(cases):
            risks.append(Risk(unit, dict(cases), dict(pinning)))
    return sorted(risks, key=lambda risk: feet(risk.unit.at, aim))
