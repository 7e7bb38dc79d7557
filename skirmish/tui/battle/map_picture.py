"""A view as a picture: fog, units, markers, plans and live grenades."""

from dataclasses import replace

from skirmish.board.sight import obstacle
from skirmish.board.squares import Mask, Square
from skirmish.narration.names import UnitNames
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.mission import GOALS_WITH_AN_AREA, Loot
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import footprint
from skirmish.tui.battle.guard_duty import draw_guards
from skirmish.tui.battle.planned_paths import draw_plans
from skirmish.tui.battle.unit_pieces import fallen_piece, marker_piece, unit_piece
from skirmish.tui.battle.warned_attacks import draw_aim, draw_peril, draw_warnings, grenade_aimed
from skirmish.tui.map.land import land_of
from skirmish.tui.map.picture import Caption, Picture, Piece, Shot, Tint, area, outline

LOOT = Piece("$$", "chosen", name=" $$", foot="loot")


def picture_of(view: View, names: UnitNames, explored: Mask = 0, for_both: bool = False) -> Picture:
    """`explored` is the ground that the side has seen before. `for_both` sides watch at once."""
    board = view.board
    picture = Picture(board, land_of(view.field), labels=view.field.labels)
    if view.fog:
        visible = view.visible()
        picture.visible = _with_walls(view, visible)
        picture.explored = _with_walls(view, visible | explored)
    _draw_mission(picture, view)
    _draw_grenades(picture, view)
    draw_guards(picture, view)
    draw_warnings(picture, view)
    _draw_attacks_under_way(picture, view)
    if for_both:
        _draw_attacks_under_way(picture, replace(view, side=OTHER[view.side]))
    _draw_signs(picture, view, names)
    draw_plans(picture, view, names)
    for charge in view.charges:
        picture.pieces[charge.at] = Piece("✶ ", "flash", name=" ✶")
    for unit in view.everyone():
        picture.pieces[unit.at] = unit_piece(view, names, unit)
    _point_out_units(picture, view, names)
    _point_out_objective(picture, view)
    return picture


def _with_walls(view: View, ground: Mask) -> Mask:
    """Whatever stands beside ground that is in sight is lit with it. No enemy can be in a wall."""
    return ground | view.board.grid.around(ground & view.board.walkable) & ~view.board.walkable


def _draw_mission(picture: Picture, view: View) -> None:
    """The places that matter to the side now are gold, and the others are fainter."""
    roles = {}
    # Where two objectives share a place, the more pressing one gives it its color.
    for each in sorted(view.objectives, key=lambda it: (it.side == view.side, view.has_begun(it))):
        if each.status != "open" or each.goal not in GOALS_WITH_AN_AREA:
            continue
        if each.side != view.side:
            roles[each.terms.area] = "their-mark"
        else:
            roles[each.terms.area] = "" if view.has_begun(each) else "later-mark"
    for place in mission_places(view):
        squares = view.field.squares_of(place)
        if role := roles.get(place):
            picture.tints.append(Tint(squares, role, "◇"))
        else:
            picture.marks |= squares
    # The line still shows where an overlay or a warning covers the gold.
    picture.tints += outline(view.board.grid, picture.marks, view.board.walkable, "later-mark")


def _point_out_units(picture: Picture, view: View, names: UnitNames) -> None:
    """A friend who is dying gets a caption. At the window's edge, those in danger come first."""
    dying = [it for it in view.units.values() if it.side == view.side and it.fate == "bleeding"]
    dying = [it for it in dying if not (it.gone or view.unit_at(it.at))]
    for unit in dying:
        draw_peril(picture, unit.at, "dying")
    perils = {each.at: each.text for each in picture.captions if each.role == "peril"}
    for unit in sorted([*dying, *view.everyone()], key=lambda it: it.at not in perils):
        name = names.on_the_map[unit.id]
        tag = names.tags[unit.id]
        if unit.at in perils:
            picture.beacons.append(
                Caption(unit.at, f"{name} {perils[unit.at]}", "peril", f"{tag}!")
            )
        elif unit.side != "neutral":
            picture.beacons.append(Caption(unit.at, name, unit.side, tag))


def _point_out_objective(picture: Picture, view: View) -> None:
    """Name the first of the places that are gold."""
    places = {it: view.field.squares_of(it) & picture.marks for it in mission_places(view)}
    place = next((it for it, squares in places.items() if squares), None)
    if place is None:
        return
    squares = list(view.board.grid.squares(places[place]))
    name = place_name(view.field, place)
    picture.beacons.append(Caption(squares[len(squares) // 2], f"◇ {name}", "title", brief="◇"))
    corner = max(squares)
    if picture.pieces.get(corner, LOOT) == LOOT:
        picture.captions.append(Caption(corner, name, "title", brief="◇" if view.enemies else ""))


def _draw_grenades(picture: Picture, view: View) -> None:
    board = view.board
    picture.tints += [area(footprint(board, each.weapon, each.at)) for each in view.charges]
    for unit in view.everyone():
        if unit.task_square:  # A grenade that is about to be thrown.
            picture.tints.append(area(board.grid.within(unit.task_square, 5)))
            picture.pieces[unit.task_square] = grenade_aimed(unit.side)
    if board.smoke:
        picture.tints.append(Tint(board.smoke & ~board.opaque, "smoke", "▒"))


def _draw_attacks_under_way(picture: Picture, view: View) -> None:
    """A line from each enemy to the soldier whom it is firing or aiming at."""
    friends = {unit.id: unit for unit in view.friends}
    for enemy in view.enemies:
        whom = enemy.aim_at if enemy.task_at is None else enemy.task_at
        if whom in friends and not enemy.warning:
            draw_aim(picture, enemy.side, enemy.at, friends[whom].at)
            draw_peril(picture, friends[whom].at, "targeted")


def _draw_signs(picture: Picture, view: View, names: UnitNames) -> None:
    """The fallen, noises, markers and loot. Later ones cover earlier ones."""
    pieces = picture.pieces
    for unit in sorted(view.units.values(), key=lambda it: it.fate != "dead"):  # The living on top.
        if not (unit.standing or unit.gone):
            pieces[unit.at] = fallen_piece(view, names, unit)
    for noise in view.noises:
        pieces[noise.at] = Piece("♪?", OTHER[view.side], name=" ♪?")
    for marker in view.markers.values():
        pieces[marker.unit.at] = marker_piece(names, marker.unit)
    pieces.update({it.at: _loot_piece(it) for it in view.loot if it.place != "out"})


def _loot_piece(loot: Loot) -> Piece:
    return LOOT._replace(role=f"{loot.keeper}-strong") if loot.place == "carried" else LOOT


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


def draw_line_of_fire(picture: Picture, origin: Square, target: Square) -> None:
    """Draw the line up to whatever blocks it, and mark the obstacle."""
    if blocker := obstacle(picture.board, origin, target):
        picture.pieces.setdefault(blocker, Piece("><", "flash", name=" ><"))
    picture.shots.append(Shot(origin, blocker or target, "danger" if blocker else "path", "•"))
