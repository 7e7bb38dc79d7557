"""Guards' gazes and rounds, and the bell, on the editor's map. They look as in a battle."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from skirmish.board.board import Board
from skirmish.board.squares import Mask, compass
from skirmish.content.drafts.draft import Version
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.people import Member, members
from skirmish.content.guard_posts import lap
from skirmish.rules.check.noticing import noticed_squares
from skirmish.rules.deployment import Part, deploy
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.view import View
from skirmish.tui.battle.guard_duty import LATER_MARK, draw_guards
from skirmish.tui.map.picture import Picture, Tint


def show_guards(picture: Picture, draft: MapDraft, chosen: Member | None) -> None:
    """For the chosen guard, this also shows all that it sees on its whole round."""
    drawn = _drawn(draft, draft.version)
    tints = drawn.tints
    if chosen and chosen.person.part.patrol and _can_be_drawn(draft.field.board, chosen):
        swept = _seen_on_round(draft.field, chosen.person.part)
        tints = [Tint(swept, "gaze-later", LATER_MARK), *tints]
    picture.tints[:0] = tints
    picture.pieces = drawn.pieces | picture.pieces
    picture.labels += drawn.labels


@lru_cache(maxsize=1)
def _drawn(draft: MapDraft, version: Version) -> Picture:
    """`version` is for the cache, so that moving the cursor works nothing out again."""
    field = draft.field
    picture = Picture(field.board)
    guards = [it for it in members(draft) if _can_be_drawn(field.board, it)]
    if guards or field.alarm:
        blue = [it.person.part for it in guards if it.side == "blue"]
        red = [it.person.part for it in guards if it.side == "red"]
        draw_guards(picture, _view_of(field, blue, red))
    return picture


def _can_be_drawn(board: Board, member: Member) -> bool:
    """A draft may have a guard in a wall, or a corner off the map. The status line says so."""
    part = member.person.part
    if not (part.at and (part.facing or part.patrol)) or member.late or part.down:
        return False
    squares = part.at, *part.patrol
    return all(board.grid.holds(at) and board.grid.has(board.walkable, at) for at in squares)


def _view_of(field: Battlefield, blue: list[Part], red: list[Part]) -> View:
    """A battle of these guards alone, since the whole map may not be playable yet."""
    alarm = field.alarm
    if alarm and alarm.bell and alarm.bell.to and not field.board.grid.holds(alarm.bell.to):
        alarm = None
    field = replace(field, objective="eliminate", alarm=alarm)
    return deploy(field, blue, red, fog=False).first_state().view("red")


@lru_cache(maxsize=8)
def _seen_on_round(field: Battlefield, part: Part) -> Mask:
    (guard,) = _view_of(field, [], [part]).units.values()
    squares = 0
    for at, onward in pairwise([guard.at, *lap(field.board, guard)]):
        squares |= noticed_squares(field.board, guard._replace(at=at, facing=compass(at, onward)))
    return squares
