"""How each event is shown on the map for a moment."""

from typing import NamedTuple

from skirmish.board.sight import line
from skirmish.board.squares import Square
from skirmish.rules.model import events as ev
from skirmish.rules.model.scene import Charge
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import footprint
from skirmish.tui.battle.map_picture import stroke
from skirmish.tui.map.picture import Picture, Piece


class Effect(NamedTuple):
    seconds: float
    """At normal speed."""
    follow: tuple[Square, ...] = ()
    pieces: tuple[tuple[Square, Piece], ...] = ()

    def paint(self, picture: Picture) -> None:
        picture.pieces.update(self.pieces)


def effect_of(event: ev.Event, view: View) -> Effect | None:
    """`view` is what the viewing side sees just after the event."""
    if isinstance(event, ev.Exploded):
        return _burst(view, event.charge)
    if isinstance(event, ev.Landed):
        return Effect(0.5, (event.charge.at,))
    if not isinstance(event, ev.UnitEvent | ev.Sighted):
        return None
    unit = view.units[event.unit]
    match event:
        case ev.Stepped():
            return Effect(0.04 if unit.side == view.side else 0.09, (unit.at,))
        case ev.Fired(at=at):
            return _tracer(view, unit.at, at)
        case ev.Rolled(chance=chance, hits=0) if chance.target is not None:
            return _flash(0.2, view.units[chance.target].at, "--", "dim", "---")
        case ev.Wounded(damage=damage):
            two_columns = f"-{damage}" if 0 < damage < 10 else f"{min(damage, 99):>2}"
            return _flash(0.4, unit.at, two_columns, "flash", str(-damage))
        case ev.Pinned():
            return _flash(0.35, unit.at, "!!", "chosen", "pin")
        case ev.Fell():
            return _flash(0.55, unit.at, "××", "flash", "×××")
        case ev.Sighted() | ev.Struck() | ev.WatchSprung():
            return Effect(0.2, (unit.at,))
    return None


def _flash(seconds: float, at: Square, text: str, role: str, word: str) -> Effect:
    return Effect(seconds, (at,), ((at, Piece(text, role, (word, "    "))),))


def _burst(view: View, charge: Charge) -> Effect:
    squares = view.board.grid.squares(footprint(view.board, charge.weapon, charge.at))
    spark = Piece("✶✶", "chosen", ("✶ ✶ ", " ✶ ✶"))
    return Effect(0.45, (charge.at,), tuple((at, spark) for at in squares))


def _tracer(view: View, origin: Square, target: Square) -> Effect:
    mark = stroke(origin, target)
    if mark == "─":
        piece = Piece("──", "tracer", ("────", "    "))
    else:
        piece = Piece(f"{mark} ", "tracer", (f" {mark}", f" {mark}"))
    squares = [at for at in line(origin, target)[1:] if not view.unit_at(at)]
    return Effect(0.22, (origin, target), tuple((at, piece) for at in squares))
