"""What the things on the map stand for."""

from collections.abc import Iterable

from skirmish import wording
from skirmish.board.board import Legend
from skirmish.narration import labels
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.tui.battle.map_picture import BADGES, FALLEN
from skirmish.tui.kit.text import Row, Span, row
from skirmish.tui.map.tiles import sample

_UNITS = [
    ("Do", "blue-unit", "blue unit"),
    ("IK", "red-unit", "red unit, in capitals"),
    ("be", "neutral-unit", "bystander, in small letters"),
    ("Do", "blue-active", "the unit that is deciding"),
    ("()", "blue", "where a unit is to walk"),
]
_SIGNS = [
    ("I?", "red", "where an enemy was last seen"),
    ("♪?", "red", "about where a noise came from"),
    ("× ", "red", "a fallen unit"),
    *((sign, "red", fate) for fate, sign in FALLEN.items()),
    *((f"{badge} ", "title", state) for state, badge in BADGES.items()),
    *((f"{it.badge} ", "title", it.name) for it in CONDITIONS.values() if it.badge),
    ("→ ", "red-strong", "a shot since you last acted"),
    ("-7", "chosen", "the damage that it did"),
    ("• ", "walk", "within a walk"),
    ("◦ ", "run", "within a run"),
    ("· ", "plan", "a planned walk or shot"),
    ("✶?", "red-strong", "where a grenade is to land"),
    ("! ", "danger", "watched"),
    ("1 ", "slight", "under 10% to be dropped"),
    ("2 ", "danger", "under 30% to be dropped"),
    ("3 ", "deadly", "30% or more to be dropped"),
    ("^ ", "area", "a blast, or full auto's area"),
    ("░ ", "smoke", "smoke"),
    ("  ", "text", "no dot: out of sight"),
]


def unit_rows() -> list[Row]:
    return _rows(_UNITS)


def sign_rows() -> list[Row]:
    return _rows(_SIGNS)


def _rows(entries: list[tuple[str, str, str]]) -> list[Row]:
    return [row(Span(text, role), f" {meaning}") for text, role, meaning in entries]


def terrain_rows(glyphs: Iterable[str], legend: Legend, ascii_only: bool) -> list[Row]:
    rows = []
    for glyph in glyphs:
        terrain, tile = sample(glyph, legend, ascii_only)
        notes = Span(wording.listed(*labels.traits(terrain)), "dim")
        rows.append(row(Span(tile.text, tile.role), f" {terrain.name} ", notes))
    return list(dict.fromkeys(rows))
