"""Finding and drawing the people, areas and labels on the editor's map."""

from skirmish.board.board import Board
from skirmish.board.squares import Grid, Mask, Square
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member, members
from skirmish.content.drafts.places import Place, coordinates, corner_squares, places
from skirmish.narration.names import UnitNames
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.map.picture import Caption, Picture, Piece, Tint


def member_at(draft: MapDraft, square: Square) -> Member | None:
    """The person on a square. If there are several, it is the one who is there from the start."""
    there = (each for each in members(draft) if each.at == square)
    return min(there, key=lambda each: each.late, default=None)


def places_at(draft: MapDraft, square: Square) -> list[Place]:
    """The places that cover a square, smallest first."""
    grid = draft.field.board.grid
    there = [each for each in places(draft) if grid.has(_squares(grid, each.corners), square)]
    return sorted(there, key=lambda each: _squares(grid, each.corners).bit_count())


def name_at(draft: MapDraft, square: Square) -> str:
    """The name of the person on a square, or else of the smallest place there."""
    if member := member_at(draft, square):
        return member.name
    there = places_at(draft, square)
    return there[0].name if there else ""


def show_people_and_places(picture: Picture, tools: DrawingTools, carried: Member | None) -> None:
    """Draw them on a picture. Only the area tool shows labels' squares."""
    draft = tools.draft
    grid = picture.board.grid
    area_tool = tools.tool == "area"
    _show_people(picture, members(draft), carried)
    picture.labels = () if area_tool else draft.field.labels
    for _, keys, corners in coordinates(draft):
        if keys[0] == "labels" and area_tool:
            picture.tints.insert(0, Tint(_squares(grid, corners), "far", "'"))
        elif keys[0] in ("areas", "objectives", "events"):
            picture.tints.append(Tint(_squares(grid, corners), "near", ":"))
    if area_tool and tools.anchor:
        picture.tints.append(Tint(_squares(grid, [*tools.anchor, *tools.cursor]), "area", "^"))
    for place in places(draft):
        if area_tool or place.table == "areas":
            right = max(x for x, _ in corner_squares(place.corners))
            picture.captions.append(Caption((right, place.corners[1]), place.name, "dim"))


def _squares(grid: Grid, corners: list[int]) -> Mask:
    xs = corners[::2]
    ys = corners[1::2]
    return grid.box(min(xs), min(ys), max(xs), max(ys))


def _show_people(picture: Picture, people: list[Member], carried: Member | None) -> None:
    board = picture.board
    names = UnitNames(tuple((n, it.side, it.person.part.sheet) for n, it in enumerate(people)))
    # Late arrivals are drawn first, so that someone who is there from the start covers them.
    for n, member in sorted(enumerate(people), key=lambda pair: not pair[1].late):
        at = picture.cursor if member == carried else member.at
        if at and board.grid.holds(at):
            tag = names.tags[n]
            badge, word = _badge(board, member, at)
            role = member.side if member.late else f"{member.side}-unit"
            picture.pieces[at] = Piece(tag, role, foot=word)
            if badge:
                picture.footnotes.append(Caption(at, badge, "title"))


def _badge(board: Board, member: Member, at: Square) -> tuple[str, str]:
    """The sign that a small square shows for a person's state, and the word for a large one."""
    if not board.grid.has(board.passable, at):
        return "!", "stuck"
    if member.late:
        return ">", "late"
    if member.person.part.down:
        return "×", "down"
    if member.person.part.unaware:
        return "z", "zzz"
    if member.person.copies > 1:
        return "*", f"x{member.person.copies}"
    return "", ""
