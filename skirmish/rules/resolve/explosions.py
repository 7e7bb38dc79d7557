"""Landing a grenade or shell, and setting it off."""

from skirmish.board.squares import DIRECTIONS, Square
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.events import Exploded, Landed, SmokeChanged, Wrecked
from skirmish.rules.model.scene import Charge, Cloud
from skirmish.rules.model.units import SIDES
from skirmish.rules.odds import blast
from skirmish.rules.resolve.casualties import resolve_casualties
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def land(ref: Referee, by: int, weapon: Weapon, aim: Square, hit: bool, fuse: int = 0) -> None:
    """Land a grenade or shell, scattering it on a miss. With no fuse it goes off at once."""
    if not hit:
        aim = blast.scatter(ref.state.board, aim, DIRECTIONS[ref.roll(8) - 1], ref.roll(2))
    charge = Charge(weapon, aim, ref.state.time + fuse, by)
    if fuse:
        thrower = ref.units[by].side
        noticed = tuple(side for side in SIDES if side == thrower or ref.state.in_sight(side, aim))
        ref.emit(Landed(charge, noticed))
    else:
        explode(ref, charge)


def explode(ref: Referee, charge: Charge) -> None:
    state, weapon = ref.state, charge.weapon
    ref.emit(Exploded(charge))
    if weapon.effect == "smoke":
        cloud = Cloud(charge.at, state.time + ref.ruleset.SMOKE_LASTS, blast.radius(weapon))
        ref.emit(SmokeChanged((*state.clouds, cloud), rose=True))
    for unit in state.everyone():
        if reaches := blast.exposure(state.board, weapon, charge.at, unit.at):
            ref.ruleset.suffer_blast(ref, unit.id, reaches, charge.by)
            if blast.pins(reaches, charge.at, unit.at):
                ref.ruleset.pin(ref, unit.id)
    resolve_casualties(ref, charge.by)
    if wrecked := blast.wreckage(state.board, weapon, charge.at):
        ref.emit(Wrecked(wrecked))
    look(ref)


def fragments_through(ref: Referee, reaches: blast.Exposure) -> int:
    """How many fragments get past the cover."""
    stopped = blast.FRAGMENTS_STOPPED[reaches.cover]
    return sum(not stopped or ref.roll(100) > stopped for _ in range(reaches.fragments))
