"""What the things on the map stand for."""

from collections.abc import Iterable

from skirmish.board.board import Legend, board_of
from skirmish.tui.battle.scenery import BADGES
from skirmish.tui.drawing.terrain import tile_at
from skirmish.tui.text import Row, Span, row

_PIECES = [
    ("Do", "blue-unit", "blue unit"),
    ("IK", "red-unit", "red unit, in capitals"),
    ("Do", "blue-active", "the unit that is deciding"),
    ("Do", "blue", "where it is walking to"),
    ("I?", "red", "where an enemy was last seen"),
    ("× ", "red", "a fallen unit"),
    *((f"{badge} ", "title", state) for state, badge in BADGES.items()),
    ("• ", "walk", "within a walk"),
    ("◦ ", "run", "within a run"),
    ("! ", "danger", "watched, or under fire"),
    ("^ ", "area", "a blast, or full auto's area"),
    ("░ ", "smoke", "smoke"),
    ("  ", "text", "no dot: out of sight"),
]


def piece_rows() -> list[Row]:
    return [row(Span(text, role), f" {meaning}") for text, role, meaning in _PIECES]


def terrain_rows(glyphs: Iterable[str], legend: Legend, ascii_only: bool) -> list[Row]:
    rows = []
    for glyph in glyphs:
        sample = board_of(("...", f"#{glyph}#", "..."), legend)
        terrain, tile = sample.kinds[glyph], tile_at(sample, 1, 1, ascii_only, False)
        cover = f"{terrain.cover.word} cover" * bool(terrain.cover)
        notes = filter(
            None, (cover, "hides" * terrain.opaque, "slow" * (terrain.enter == "double"))
        )
        rows.append(
            row(Span(tile.text, tile.role), f" {terrain.name} ", Span(", ".join(notes), "dim"))
        )
    return list(dict.fromkeys(rows))
