"""What the editor reports about a map: whether it can be played, and what a square can see."""

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import rings, walk_feet
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import Cover
from skirmish.content import library
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.flaws import flaws
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import NEED_MARKS, Map
from skirmish.content.problems import BadFile, Keys
from skirmish.rules.model.battlefield import START_GLYPHS, Battlefield
from skirmish.rules.model.units import SIDES, Side
from skirmish.tui.kit.text import Row, Span, row
from skirmish.tui.map.picture import Picture, Tint
from skirmish.wording import count

_COVER_TINTS = {Cover.LIGHT: ("slight", "◦"), Cover.HEAVY: ("near", "•")}
_ON_SCREEN = 60
"""More squares than any terminal shows to one side of the cursor."""


def sight_key() -> Row:
    """The line that explains the marks of `show_sight`."""
    key = row(" Cover on the lit ground:  ")
    for shelter, (role, mark) in _COVER_TINTS.items():
        key += row(Span(f"{mark} ", role), f" {shelter.word}  ")
    return key


def verdict(draft: MapDraft) -> Row:
    """The first reason that the map can't be played, or else how far each side has to go."""
    try:
        map_ = draft.finished()
        found = flaws(map_)
    except BadFile as error:
        return row(Span(f" ! {_first_problem(draft, error)}", "bad"))
    if found:
        return row(Span(f" ! {found[0]}", "bad"))
    remark = _unused_starts(map_) or _mission_size(map_) or _distances(map_.field)
    return row(Span(" Ready to play. ", "good"), Span(remark, "dim"))


def _first_problem(draft: MapDraft, error: BadFile) -> str:
    if error.file != draft.place:  # The problem is in a loadout, so its file is named.
        return str(error)
    problem = error.problems[0]
    return f"The map {problem.cause}" if problem.cause.startswith("has ") else str(problem)


def fault_in(draft: MapDraft, keys: Keys) -> str:
    """The first thing that is still wrong with one person, objective or event."""
    map_ = draft.unfinished
    try:
        library.make_setup(draft.finished(), *_squads(map_))
    except BadFile as error:
        for problem in error.problems:
            if problem.keys[: len(keys)] == keys:
                return str(problem)
    return ""


def _squads(map_: Map) -> tuple[Loadout, Loadout]:
    return library.open_loadout(map_, "blue"), library.open_loadout(map_, "red")


def _unused_starts(map_: Map) -> str:
    for side, (table, people) in map_.sides.items():
        all_placed = people and not table.loadout and all(it.part.at for it in people)
        if all_placed and START_GLYPHS[side] in "".join(map_.field.rows):
            return f"Nobody uses {side}'s start squares."
    return ""


def _mission_size(map_: Map) -> str:
    objectives = len(map_.table.objectives)
    events = len(map_.table.events)
    if not objectives:
        return ""
    return f"It has {count(objectives, 'objective')} and {count(events, 'event')}."


def _distances(field: Battlefield) -> str:
    if field.objective in NEED_MARKS:
        walks = (f"{side} {_walk(field, side, field.marked) or 'blocked'}" for side in SIDES)
        return f"Walk to the * squares: {', '.join(walks)}."
    apart = _walk(field, "blue", field.starts["red"])
    return f"The starts are {apart} apart." if apart else "The sides can shoot, but can't meet."


def _walk(field: Battlefield, side: Side, goal: Mask) -> str | None:
    """How far a side has to walk from its start to the goal, or None if there is no way."""
    for cost, ring in rings(field.board, field.starts[side]):
        if ring & goal:
            return f"{walk_feet(cost)}'"
    return None


def show_sight(picture: Picture, eye: Square) -> None:
    """Shade what can't be seen from a square, and mark the cover that a unit would have from it."""
    board = picture.board
    x, y = eye
    picture.visible = field_of_view(board, eye)
    near = board.grid.box(x - _ON_SCREEN, y - _ON_SCREEN, x + _ON_SCREEN, y + _ON_SCREEN)
    places = board.grid.squares(picture.visible & near & board.walkable & _by_shelter(board))
    covers = {square: cover(board, square, eye) for square in places}
    for shelter, tint in _COVER_TINTS.items():
        squares = (square for square, found in covers.items() if found is shelter)
        picture.tints.append(Tint(board.grid.mask(squares), *tint))


def _by_shelter(board: Board) -> Mask:
    """The squares on or beside something that gives cover. No others need be checked."""
    shelter = board.shelter[Cover.LIGHT]
    wide = shelter | shelter << 1 | shelter >> 1
    return wide | wide << board.stride | wide >> board.stride
