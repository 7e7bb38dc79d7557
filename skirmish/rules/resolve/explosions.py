"""Landing a grenade or shell, and setting it off."""

from itertools import pairwise

from skirmish.board.sight import sees
from skirmish.board.squares import DIRECTIONS, Square
from skirmish.rules.check.targeting import lob
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.events import Exploded, Landed
from skirmish.rules.model.ground_events import SmokeChanged, Wrecked
from skirmish.rules.model.scene import Charge, Cloud
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.odds import blast
from skirmish.rules.resolve.casualties import resolve_casualties
from skirmish.rules.resolve.ground import hear, sees_smoke
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def lob_lands(state: State, unit: Unit, at: Square) -> Square:
    """How far a throw gets: a lob stops short of a door that was shut unseen."""
    ground = state.ground[unit.side]
    way = None if sees(ground, unit.at, at) else lob(ground, unit.at, at)
    for before, square in pairwise((unit.at, *way.squares) if way else ()):
        if state.board.terrain(square).opaque:
            return before
    return at


def land(ref: Referee, by: int, weapon: Weapon, aim: Square, hit: bool, fuse: int = 0) -> None:
    """Land a grenade or shell, scattering it on a miss. With no fuse it goes off at once."""
    if not hit:
        aim = blast.scatter(ref.state.board, aim, DIRECTIONS[ref.roll(8) - 1], ref.roll(2))
    charge = Charge(weapon, aim, ref.state.time + fuse, by)
    if fuse:
        ref.emit(Landed(charge, noticed_by=_sides_aware(ref.state, charge)))
    else:
        explode(ref, charge)


def explode(ref: Referee, charge: Charge) -> None:
    state = ref.state
    weapon = charge.weapon
    noticed = _sides_aware(state, charge)
    ref.emit(Exploded(charge, noticed_by=noticed))
    if weapon.effect == "smoke":
        cloud = Cloud(charge.at, state.time + ref.ruleset.SMOKE_LASTS, blast.radius(weapon))
        seers = tuple(side for side in SIDES if side in noticed or sees_smoke(state, side, cloud))
        ref.emit(SmokeChanged((*state.clouds, cloud), rose=True, noticed_by=seers))
    else:
        for side in SIDES:
            if side not in noticed:
                hear(ref, side, "blast", charge.at)
    for unit in state.everyone():
        if blast_effect := blast.exposure(state.board, weapon, charge.at, unit.at):
            ref.ruleset.suffer_blast(ref, unit.id, blast_effect, charge.by)
            if blast.pins(blast_effect, charge.at, unit.at):
                ref.ruleset.pin(ref, unit.id)
    resolve_casualties(ref, charge.by)
    if wrecked := blast.wreckage(state.board, weapon, charge.at):
        ref.emit(Wrecked(wrecked, noticed_by=state.sides_that_see(*wrecked)))
    look(ref)


def _sides_aware(state: State, charge: Charge) -> tuple[Side, ...]:
    """The sides that threw a charge, saw it land or see it now, or have a unit in its reach."""
    reached = (
        unit.side
        for unit in state.everyone()
        if blast.exposure(state.board, charge.weapon, charge.at, unit.at)
    )
    aware = {state.units[charge.by].side, *state.sides_that_see(charge.at), *reached}
    return tuple(side for side in SIDES if side in aware or charge in state.noticed[side])


def fragments_through(ref: Referee, blast_effect: blast.Exposure) -> int:
    """How many fragments get past the cover."""
    stopped = blast.FRAGMENTS_STOPPED[blast_effect.cover]
    return sum(not stopped or ref.roll(100) > stopped for _ in range(blast_effect.fragments))
