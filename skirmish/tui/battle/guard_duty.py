"""Guards on the map and in the side panel: where they look, where they walk, and the alarm."""

from functools import lru_cache, reduce
from operator import or_

from skirmish import wording
from skirmish.board.board import Board
from skirmish.board.paths import Route, route
from skirmish.board.squares import BEARINGS, Mask, Square, feet
from skirmish.narration.names import UnitNames
from skirmish.narration.warnings import cry, when_due
from skirmish.rules.abilities import KnockOut
from skirmish.rules.abilities.ring import way_to_the_bell
from skirmish.rules.check.noticing import coming_steps, noticed_squares
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import HEARD_FEET, View
from skirmish.tui.kit.text import Row, Span, meter, row, wrap
from skirmish.tui.map.picture import Picture, Piece, Tint, arrow, outline

GAZE_MARK = "?"
LATER_MARK = ":"
ROUND_MARK = "·"
BELL = Piece("♪♪", "title", name=" ♪♪", foot="bell")


def known_guards(view: View) -> list[Unit]:
    """Those in sight, and those who were on a post when last seen, and so should be there still."""
    guards = [unit for unit in view.everyone() if unit.on_guard]
    if view.alarm_has_reached():
        return guards
    remembered = (marker.unit for marker in view.markers.values())
    return guards + [unit for unit in remembered if unit.on_guard and not unit.patrol]


def _enemy_guards(view: View) -> list[Unit]:
    return [guard for guard in known_guards(view) if guard.side != view.side]


@lru_cache(maxsize=64)
def noticed_later(board: Board, guard: Unit) -> Mask:
    """Where the guard will look on the next round of its walk."""
    squares = 0
    for later in coming_steps(board, guard):
        squares |= noticed_squares(board, later)
    return squares


def guards_would_hear(view: View) -> bool:
    """Whether a shot by the deciding unit would alert a guard that its side knows of."""
    guards = _enemy_guards(view)
    return any(feet(guard.at, view.me.at) <= HEARD_FEET["gunfire"] for guard in guards)


def draw_guards(picture: Picture, view: View) -> None:
    board = view.board
    guards = known_guards(view)
    picture.tints += [Tint(noticed_later(board, it), "gaze-later", LATER_MARK) for it in guards]
    gazes = reduce(or_, (noticed_squares(board, it) for it in guards), 0)
    if gazes:
        picture.tints.append(Tint(gazes, "gaze", GAZE_MARK))
        picture.tints += outline(board.grid, gazes, board.walkable, "gaze")
    for unit in (*view.everyone(), *(marker.unit for marker in view.markers.values())):
        if unit.on_guard and unit.patrol:
            picture.tints.append(Tint(_round_of(view, unit), f"{unit.side}-strong", ROUND_MARK))
    for guard in guards:
        for later in coming_steps(board, guard):
            mark = arrow((0, 0), BEARINGS[later.facing]) if later.facing else ROUND_MARK
            picture.tints.append(Tint(board.grid.bit(later.at), f"{guard.side}-strong", mark))
    for runner in _runners(view):
        picture.tints.append(Tint(board.grid.mask(way_to_the_bell(view, runner)), "danger", "»"))
    alarm = view.field.alarm
    if alarm and alarm.bell and alarm.bell.at:
        picture.pieces[alarm.bell.at] = BELL


def _round_of(view: View, guard: Unit) -> Mask:
    grid = view.board.grid
    squares = 0
    for corner, onward in zip(guard.patrol, (*guard.patrol[1:], guard.patrol[0]), strict=True):
        if way := route(view.board, corner, grid.bit(onward)):
            squares |= grid.mask(way.squares)
    return squares


def _runners(view: View) -> list[Unit]:
    """The enemies in sight who are making for the bell."""
    runners = (enemy for enemy in view.enemies if enemy.sheet.kind == "runner")
    return [it for it in runners if it.fighting and not it.unaware and way_to_the_bell(view, it)]


def alarm_meter(view: View) -> Row:
    alarm = view.field.alarm
    if alarm is None:
        return ()
    if view.alarm_has_reached():
        return row(Span(" ALARM", "bad"))
    bar = meter(view.alarm / alarm.full, alarm.full, "bad")
    return row(Span(" Alarm ", "bad" if view.alarm else "dim"), *bar, f" {view.alarm}/{alarm.full}")


def alarm_rows(view: View, names: UnitNames, width: int) -> list[Row]:
    """Who is about to raise the alarm, and so must be stopped."""
    texts = []
    for enemy in view.enemies:
        if enemy.warning and enemy.warning.of == "shout":
            texts.append(f"{names.full[enemy.id]} will {cry(enemy)} {when_due(view, enemy)}.")
    for runner in _runners(view):
        away = 5 * len(way_to_the_bell(view, runner))
        texts.append(f"{names.full[runner.id]} will make for the bell, {away}' away.")
    return [each for text in texts for each in wrap(text, width, "bad", indent=1)]


def noticing_rows(view: View, names: UnitNames, at: Square, width: int) -> list[Row]:
    """Whether the guards that the side knows of would notice someone on a square."""
    guards = _enemy_guards(view)
    has = view.board.grid.has
    for guard in guards:
        if has(noticed_squares(view.board, guard), at):
            return wrap(f"{names.full[guard.id]} notices you here.", width, "bad")
    for guard in guards:
        if has(noticed_later(view.board, guard), at):
            when = "within 4 seconds" if view.clocked else "as the round ends"
            return wrap(f"{names.full[guard.id]} will notice you here {when}.", width, "bad")
    if not guards or any(not enemy.unaware for enemy in view.enemies):
        return []  # An enemy who is awake needs no gaze to see you.
    return wrap("No known guard notices you here.", width, "good")


def noticed_on(view: View, names: UnitNames, way: Route) -> str:
    """A sentence on the first guard that would notice a walk. Empty if none would."""
    path = view.board.grid.mask(way.squares)
    for guard in _enemy_guards(view):
        if noticed_squares(view.board, guard) & path:
            return f"{names.full[guard.id]} would notice you on the way."
    return ""


def knock_out_from(view: View, names: UnitNames, at: Square) -> str:
    """A sentence on a guard who could be knocked out from a square. Empty if none could."""
    there = view.me._replace(at=at)
    for knock in KnockOut.offers(view, there):
        chance = knock.chance(view, there)
        odds = "" if chance == 1 else f": {wording.percent(chance)}"
        text = f"Then you can knock out {names.full[knock.target]}{odds}."
        return f"{text} {_body_found(view, names, view.units[knock.target])}".rstrip()
    return ""


def _body_found(view: View, names: UnitNames, fallen: Unit) -> str:
    for guard in known_guards(view):
        squares = noticed_squares(view.board, guard) | noticed_later(view.board, guard)
        is_other = guard.side == fallen.side and guard.id != fallen.id
        if is_other and view.board.grid.has(squares, fallen.at):
            return f"{names.full[guard.id]} would see the body."
    return ""
