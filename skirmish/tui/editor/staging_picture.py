"""People, areas and labels on the editor's map."""

from skirmish.board.squares import Grid, Mask, Square
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member, members
from skirmish.content.drafts.places import Place, coordinates, places
from skirmish.narration.names import UnitNames
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.map.captions import Caption
from skirmish.tui.map.picture import Picture, Piece, Tint


def member_at(draft: MapDraft, square: Square) -> Member | None:
    """Of several on one square, the one who is there from the start."""
    there = (each for each in members(draft) if each.at == square)
    return min(there, key=lambda each: each.late, default=None)


def places_at(draft: MapDraft, square: Square) -> list[Place]:
    """The smallest comes first."""
    grid = draft.field.board.grid
    there = [each for each in places(draft) if grid.has(_squares(grid, each.corners), square)]
    return sorted(there, key=lambda each: _squares(grid, each.corners).bit_count())


def name_at(draft: MapDraft, square: Square) -> str:
    member = member_at(draft, square)
    return member.name if member else next((it.name for it in places_at(draft, square)), "")


def show_staging(picture: Picture, tools: DrawingTools, carried: Member | None) -> list[Caption]:
    """Add to a picture, and give its captions. A label's squares show with the area tool alone."""
    draft = tools.draft
    grid = picture.board.grid
    naming = tools.tool == "area"
    _show_people(picture, members(draft), carried)
    picture.labels = () if naming else draft.field.labels
    for _, keys, corners in coordinates(draft):
        if keys[0] == "labels" and naming:
            picture.tints.insert(0, Tint(_squares(grid, corners), "far", "'"))
        elif keys[0] in ("areas", "objectives", "events"):
            picture.tints.append(Tint(_squares(grid, corners), "near", ":"))
    if naming and tools.anchor:
        picture.tints.append(Tint(_squares(grid, [*tools.anchor, *tools.cursor]), "area", "^"))
    named = (each for each in places(draft) if naming or each.table == "areas")
    return [Caption((max(it.corners[::2]), it.corners[1]), it.name, "dim") for it in named]


def _squares(grid: Grid, corners: list[int]) -> Mask:
    xs = corners[::2]
    ys = corners[1::2]
    return grid.box(min(xs), min(ys), max(xs), max(ys))


def _show_people(picture: Picture, people: list[Member], carried: Member | None) -> None:
    board = picture.board
    names = UnitNames(tuple((n, it.side, it.person.part.sheet) for n, it in enumerate(people)))
    for n, member in sorted(enumerate(people), key=lambda pair: not pair[1].late):
        at = picture.cursor if member == carried else member.at
        if at and board.grid.holds(at):
            part = member.person.part
            tag = names.tags[n]
            states = {
                ("!", "stuck"): not board.grid.has(board.passable, at),
                (">", "late"): member.late,
                ("×", "down"): part.down,
                ("z", "zzz"): part.unaware,
            }
            badge, word = next((signs for signs, holds in states.items() if holds), ("", ""))
            role = member.side if member.late else f"{member.side}-unit"
            picture.pieces[at] = Piece(tag, role, (tag, word), badge)
