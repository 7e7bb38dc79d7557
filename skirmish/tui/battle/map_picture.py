"""A view as a picture: fog, units, markers, plans and live grenades."""

from rich.cells import cell_len

from skirmish.board.sight import line, obstacle
from skirmish.board.squares import Mask, Square
from skirmish.narration.names import UnitNames
from skirmish.rules.check.objectives import marks
from skirmish.rules.model.actions import Fire, Move, Throw
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.mission import GOALS_WITH_AN_AREA, Loot
from skirmish.rules.model.units import OTHER, Fate, Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import footprint
from skirmish.rules.planning import planned_orders
from skirmish.tui.battle.guard_duty import draw_guards
from skirmish.tui.battle.warned_attacks import draw_warnings
from skirmish.tui.map.picture import Picture, Piece, Tint, area, stroke

BADGES = {
    "fleeing": "»",
    "has given a warning": "*",
    "pinned or stunned": "!",
    "watching": "◎",
    "carrying or leading someone": "&",
    "loot, or its carrier": "$",
    "aiming": "+",
    "unaware": "z",
    "leader, or vital": "★",
    "on marked ground": "◇",
}


FALLEN: dict[Fate, str] = {"bleeding": "×!", "dead": "† ", "captured": "⚐ "}


def picture_of(view: View, names: UnitNames) -> Picture:
    board = view.board
    pieces = dict[Square, Piece]()
    # No enemy can stand in a wall, so fog is not drawn over one.
    visible = (view.visible() | ~board.passable) if view.fog else None
    picture = Picture(board, visible, pieces=pieces)
    picture.marks = mission_squares(view)
    picture.labels = view.field.labels
    picture.tints = [area(footprint(board, each.weapon, each.at)) for each in view.charges]
    for unit in view.everyone():
        if unit.task_square:  # A grenade that is about to be thrown.
            picture.tints.append(area(board.grid.within(unit.task_square, 5)))
            pieces[unit.task_square] = Piece("✶?", f"{unit.side}-strong")
    if board.smoke:
        picture.tints.append(Tint(board.smoke & ~board.opaque, "smoke", "░"))
    draw_guards(picture, view)
    draw_warnings(picture, view)
    for unit in view.units.values():
        if not (unit.standing or unit.gone):
            sign = FALLEN.get(unit.fate, "× ")
            pieces[unit.at] = Piece(sign, unit.side, (f" {sign}", ""))
    for noise in view.noises:
        pieces[noise.at] = Piece("♪?", OTHER[view.side], ("♪?", noise.sound[:4]))
    for marker in view.markers.values():
        tag = names.tags[marker.unit.id]
        side = marker.unit.side
        initial = tag[0] if len(tag) == 2 else "?"  # A wide character leaves no room.
        pieces[marker.unit.at] = Piece(f"{initial}?", side, (f"{tag}? ", "    "))
    pieces.update({it.at: _loot_piece(it) for it in view.loot if it.place != "out"})
    for unit in view.friends:
        _draw_orders(picture, view, names, unit)
        if unit.watching and unit.watch_at:
            pieces.setdefault(unit.watch_at, Piece("◎ ", unit.side))
    for charge in view.charges:
        pieces[charge.at] = Piece("✶ ", "flash")
    for unit in view.everyone():
        pieces[unit.at] = unit_piece(view, names, unit)
    return picture


def _loot_piece(loot: Loot) -> Piece:
    role = f"{loot.keeper}-strong" if loot.place == "carried" else "title"
    return Piece("$$", role, ("$$$$", "loot"))


def mission_places(view: View) -> list[Area]:
    """The areas of the objectives and switches that the side knows of, its own first."""
    objectives = [each for each in view.objectives if each.status == "open"]
    objectives.sort(key=lambda each: (each.side != view.side, not view.has_begun(each)))
    places = [each.terms.area for each in objectives if each.goal in GOALS_WITH_AN_AREA]
    loot = [Area(it.name, it.at, it.at) for it in view.loot if it.place == "ground"]
    return loot + places + [switch.area for switch in view.switches]


def mission_squares(view: View) -> Mask:
    squares = 0
    for place in mission_places(view):
        squares |= view.field.squares_of(place)
    return squares


def _draw_orders(picture: Picture, view: View, names: UnitNames, unit: Unit) -> None:
    """Draw where a unit is to go and to throw, and whom its queued attacks are meant for."""
    grid = view.board.grid
    orders = planned_orders(view, unit)
    first_queued = len(orders) - len(view.plan(unit).actions)
    for number, (action, at, way) in enumerate(orders):
        match action:
            case Move(to):
                if way:
                    picture.tints.append(Tint(grid.mask(way.squares), "plan", "·"))
                role = f"{unit.side}-strong" if unit.id == view.actor else unit.side
                picture.pieces[to] = Piece("()", role, ("( )", names.tags[unit.id].lower()))
            case Fire(target) if number >= first_queued and target in view.units:
                to = view.units[target].at
                picture.tints.append(Tint(grid.mask(line(at, to)[1:]), "plan", stroke(at, to)))
            case Throw(_, square):
                picture.pieces[square] = Piece("✶?", f"{unit.side}-strong")


def unit_piece(view: View, names: UnitNames, unit: Unit) -> Piece:
    role = f"{unit.side}-active" if unit.id == view.actor else f"{unit.side}-unit"
    tag = names.tags[unit.id]
    return Piece(tag, role, (_zoomed_name(unit, tag), f"{unit.hp:>2}"), _badge(view, unit))


def _zoomed_name(unit: Unit, tag: str) -> str:
    """What a large square calls a unit: four letters of its name, if they fit and match its tag."""
    name = unit.name
    has_wide_letters = cell_len(name[:4]) != len(name[:4])
    if has_wide_letters or name[:2].casefold() != tag.casefold():
        return tag
    if unit.side == "red":
        return name.upper()[:4]
    if unit.side == "neutral":
        return name.lower()[:4]
    return name[:4]


def _badge(view: View, unit: Unit) -> str:
    """The sign for what matters most about the unit."""
    if unit.fleeing:
        return BADGES["fleeing"]
    if unit.warning:
        return BADGES["has given a warning"]
    if unit.loot is not None:
        return BADGES["loot, or its carrier"]
    if unit.held_condition(OFF_BALANCE):
        return OFF_BALANCE.badge
    if unit.pinned or unit.reeling > view.time:
        return BADGES["pinned or stunned"]
    if unit.watching:
        return BADGES["watching"]
    for held in unit.conditions:
        if held.condition.badge:
            return held.condition.badge
    if unit.carrying is not None or unit.leading:
        return BADGES["carrying or leading someone"]
    return _lesser_badge(view, unit)


def _lesser_badge(view: View, unit: Unit) -> str:
    if unit.aim:
        return BADGES["aiming"]
    if unit.unaware:
        return BADGES["unaware"]
    if unit.vital:
        return BADGES["leader, or vital"]
    if view.board.grid.has(marks(view), unit.at):
        return BADGES["on marked ground"]
    return ""


def draw_line_of_fire(picture: Picture, origin: Square, target: Square) -> None:
    """Draw the line up to whatever blocks it, and mark the obstacle."""
    board = picture.board
    squares = line(origin, target)[1:]
    if blocker := obstacle(board, origin, target):
        squares = [at for at in squares if _steps(origin, at) < _steps(origin, blocker)]
        picture.pieces.setdefault(blocker, Piece("><", "flash"))
    role = "danger" if blocker else "path"
    picture.tints.append(Tint(board.grid.mask(squares), role, stroke(origin, target)))


def _steps(origin: Square, to: Square) -> int:
    return max(abs(to[0] - origin[0]), abs(to[1] - origin[1]))
