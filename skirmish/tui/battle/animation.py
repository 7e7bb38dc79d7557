"""How each event is shown on the map for a moment."""

from typing import NamedTuple

from skirmish.board.sight import line
from skirmish.board.squares import Square
from skirmish.narration.traces import Toll
from skirmish.rules.model import events as ev
from skirmish.rules.model import fate_events as fate
from skirmish.rules.model.scene import Charge
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.odds.blast import footprint
from skirmish.tui.battle.aftermath import caption
from skirmish.tui.map.captions import Caption
from skirmish.tui.map.picture import Picture, Piece, stroke


class Effect(NamedTuple):
    seconds: float
    """How long it is shown at normal speed."""
    follow: tuple[Square, ...] = ()
    """The squares that the map scrolls to show."""
    pieces: tuple[tuple[Square, Piece], ...] = ()
    caption: Caption | None = None

    def paint(self, picture: Picture) -> None:
        """Draw the pieces on empty squares only, and light up the unit that the caption is for."""
        for at, piece in self.pieces:
            picture.pieces.setdefault(at, piece)
        if self.caption and (struck := picture.pieces.get(self.caption.at)):
            picture.pieces[self.caption.at] = struck._replace(role="flash")


def effect_of(event: ev.Event, view: View) -> Effect | None:
    """`view` is what the viewing side sees just after the event."""
    if isinstance(event, ev.Exploded):
        return _explosion(view, event.charge)
    if isinstance(event, ev.Landed | Warned):
        return Effect(0.5, (event.at if isinstance(event, Warned) else event.charge.at,))
    if not isinstance(event, ev.UnitEvent | ev.Sighted):
        return None
    unit = view.units[event.unit]
    match event:
        case ev.Stepped():
            return Effect(0.04 if unit.side == view.side else 0.09, (unit.at,))
        case ev.Fired(at=at):
            return _tracer(view, unit.at, at)
        case ev.Rolled(chance=chance, hits=0) if chance.target is not None:
            at = view.units[chance.target].at
            return _tracer(view, unit.at, at)._replace(caption=caption(at, Toll(hit=False)))
        case ev.Wounded(damage=damage):
            return _flash(0.4, unit.at, Toll(hit=True, damage=damage))
        case fate.Pinned():
            return _flash(0.35, unit.at, Toll(pinned=True))
        case fate.Fell():
            return _flash(0.55, unit.at, Toll(fell=True))
        case fate.MetFate(fate="captured" | "fled" | "withdrew" as word):
            return Effect(0.5, (unit.at,), caption=Caption(unit.at, word, "chosen"))
        case ev.Sighted() | ev.Struck() | ev.WatchSprung() | fate.Panicked() | fate.Aided():
            return Effect(0.2, (unit.at,))
    return None


def _flash(seconds: float, at: Square, toll: Toll) -> Effect:
    return Effect(seconds, (at,), caption=caption(at, toll))


def _explosion(view: View, charge: Charge) -> Effect:
    squares = view.board.grid.squares(footprint(view.board, charge.weapon, charge.at))
    spark = Piece("✶✶", "chosen", large=("✶ ✶ ", " ✶ ✶"))
    return Effect(0.45, (charge.at,), tuple((at, spark) for at in squares))


def _tracer(view: View, origin: Square, target: Square) -> Effect:
    mark = stroke(origin, target)
    if mark == "─":
        piece = Piece("──", "tracer", large=("────", "    "))
    else:
        piece = Piece(f"{mark} ", "tracer", large=(f" {mark}", f" {mark}"))
    squares = [at for at in line(origin, target)[1:] if not view.unit_at(at)]
    return Effect(0.22, (origin, target), tuple((at, piece) for at in squares))
