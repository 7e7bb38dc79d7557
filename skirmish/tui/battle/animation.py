"""How each event is shown on the map: a few brief frames, which no other kind of event shares."""

from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.narration.traces import Toll
from skirmish.rules.model import events as ev
from skirmish.rules.model import fate_events as fate
from skirmish.rules.model.ground_events import Wrecked
from skirmish.rules.model.scene import Charge
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.odds.blast import footprint
from skirmish.tui.battle.aftermath import caption
from skirmish.tui.map.picture import Caption, Picture, Piece, Shot, Tint, stroke

_TRACER_PARTS = (0.0, 0.4), (0.3, 0.7), (0.6, 1.0)
"""The stretch of its way that a bullet lights in each frame."""


class EffectFrame(NamedTuple):
    seconds: float
    """How long it is shown at normal speed."""
    follow: tuple[Square, ...]
    """The squares that the map scrolls to show. The last is where it happens."""
    tint: Tint | None = None
    shot: Shot | None = None
    caption: Caption | None = None
    lit: tuple[Square, str] | None = None
    """A piece's square, and the role that it has for the moment."""
    piece: Piece | None = None
    """In place of whatever is on the last of `follow`."""

    def paint(self, picture: Picture) -> None:
        if self.tint:
            picture.tints.append(self.tint)
        if self.shot:
            picture.shots = [self.shot]
        if self.caption:
            others = [each for each in picture.captions if each.at != self.caption.at]
            picture.captions = [self.caption, *others]
        if self.lit and self.lit[0] in picture.pieces:
            at, role = self.lit
            picture.pieces[at] = picture.pieces[at]._replace(role=role, health=None)
        if self.piece:
            picture.pieces[self.follow[-1]] = self.piece


def frames_of(event: ev.Event, view: View) -> list[EffectFrame]:
    """`view` is what the viewing side sees just after the event."""
    match event:
        case ev.Exploded(charge=charge):
            return _blast(view, charge)
        case Wrecked(squares=squares) if squares:
            return _breaking(view, squares)
        case ev.Landed(charge=Charge(at=at)) | Warned(at=at):
            return [EffectFrame(0.5, (at,))]
        case ev.UnitEvent() | ev.Sighted():
            return _unit_frames(event, view, view.units[event.unit])
    return []


def _unit_frames(event: ev.Event, view: View, unit: Unit) -> list[EffectFrame]:
    here = (unit.at,)
    match event:
        case ev.Stepped():
            return [EffectFrame(0.04 if unit.side == view.side else 0.09, here)]
        case ev.Fired(at=at, slot=slot):
            return _flight(unit.at, at, is_thrown=unit.arms[slot].weapon.kind == "grenade")
        case ev.Struck(target=target) if target in view.units:
            at = view.units[target].at
            slashes = (Piece(it * 2, "struck", name=f" {it * 3}", foot=it * 3) for it in "╱╲")
            return [
                EffectFrame(0.1, (unit.at, at), lit=(unit.at, "flash"), piece=it) for it in slashes
            ]
        case ev.Rolled(chance=chance, hits=0) if chance.target is not None:
            at = view.units[chance.target].at
            return [EffectFrame(0.2, (unit.at, at), caption=Caption(at, "miss", "strong"))]
        case ev.Wounded(damage=damage):
            hit = EffectFrame(0.2, here, caption=caption(unit.at, Toll(hit=True, damage=damage)))
            return [hit._replace(lit=(unit.at, "struck")), hit]
        case fate.Pinned():
            return [EffectFrame(0.35, here, caption=caption(unit.at, Toll(pinned=True)))]
        case fate.Fell():
            return _fall(unit)
        case fate.MetFate(fate="captured" | "fled" | "withdrew" as word):
            return [EffectFrame(0.5, here, caption=Caption(unit.at, word, "harm"))]
        case ev.Sighted() | ev.WatchSprung() | fate.Panicked() | fate.Aided():
            return [EffectFrame(0.2, here)]
    return []


def _flight(origin: Square, target: Square, is_thrown: bool) -> list[EffectFrame]:
    """The muzzle flashes, and a streak crosses to the target."""
    mark = "●" if is_thrown else stroke(origin, target)
    first, *rest = (
        EffectFrame(0.07, (origin, target), shot=Shot(origin, target, "tracer", mark, part))
        for part in _TRACER_PARTS
    )
    return [first._replace(lit=(origin, "flash")), *rest]


def _blast(view: View, charge: Charge) -> list[EffectFrame]:
    """A flash, then fire over all that it reaches, and then smoke."""
    reach = footprint(view.board, charge.weapon, charge.at)
    core = reach & view.board.grid.within(charge.at, 5)
    here = (charge.at,)
    return [
        EffectFrame(0.1, here, Tint(core, "spark", "✶")),
        EffectFrame(0.25, here, Tint(reach, "blast", "✶")),
        EffectFrame(0.15, here, Tint(reach, "smoke", "▒")),
    ]


def _breaking(view: View, squares: tuple[Square, ...]) -> list[EffectFrame]:
    broken = view.board.grid.mask(squares)
    return [EffectFrame(0.15, squares, Tint(broken, "debris", shards)) for shards in ("▚▞", "▖▗")]


def _fall(unit: Unit) -> list[EffectFrame]:
    """The unit sinks to the ground."""
    down = EffectFrame(
        0.18, (unit.at,), caption=caption(unit.at, Toll(fell=True, dead=unit.fate == "dead"))
    )
    heaps = (Piece(it * 2, unit.side, name=" ", foot=it * 6, faint=True) for it in "█▄▁")
    return [down._replace(piece=heap) for heap in heaps]
