"""What the things on the map stand for."""

from collections.abc import Iterable

from skirmish import wording
from skirmish.board.board import Legend
from skirmish.narration import labels
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.tui.battle.guard_duty import GAZE_MARK, LATER_MARK, ROUND_MARK
from skirmish.tui.battle.map_picture import BADGES, FALLEN
from skirmish.tui.battle.reach import FLANK_MARK
from skirmish.tui.battle.warned_attacks import WARNED_MARK
from skirmish.tui.kit.text import Row, Span, row
from skirmish.tui.map.tiles import sample

# Each entry is what is drawn, its color role, and what it means.
_UNITS = [
    ("Do", "blue-unit", "blue unit"),
    ("IK", "red-unit", "red unit, in capitals"),
    ("be", "neutral-unit", "bystander, in small letters"),
    ("Do", "blue-active", "the unit whose turn it is"),
    ("()", "blue", "where a unit will end up"),
]
_SIGNS = [
    ("I?", "red", "an enemy's last known place"),
    ("♪?", "red", "a noise came from near here"),
    ("× ", "red", "a fallen unit"),
    *((sign, "red", fate) for fate, sign in FALLEN.items()),
    *((f"{badge} ", "title", state) for state, badge in BADGES.items()),
    *((f"{each.badge} ", "title", each.name) for each in CONDITIONS.values() if each.badge),
    ("→ ", "red-strong", "a shot since you last acted"),
    ("-7", "chosen", "the damage that it did"),
    ("• ", "walk", "you can walk here"),
    ("◦ ", "run", "you can run here"),
    (f"{FLANK_MARK} ", "flank", "you can flank from here"),
    ("· ", "plan", "a planned walk or shot"),
    ("✶?", "red-strong", "where a grenade is aimed"),
    ("! ", "danger", "an enemy is watching here"),
    (f"{WARNED_MARK} ", "warned", "a lit bomb will reach here"),
    ("← ", "warned", "a gun will sweep this lane"),
    ("─ ", "warned", "a sniper's mark, or a charge"),
    (f"{GAZE_MARK} ", "gaze", "a guard notices you here"),
    (f"{LATER_MARK} ", "gaze-later", "a guard will soon look here"),
    (f"{ROUND_MARK} ", "red-strong", "a guard's round"),
    ("♪♪", "title", "the alarm bell"),
    ("1 ", "slight", "under 10% risk of going down"),
    ("2 ", "danger", "under 30% risk of going down"),
    ("3 ", "deadly", "30%+ risk of going down"),
    ("^ ", "area", "area of a blast or full auto"),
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
    return list(dict.fromkeys(rows))  # Two glyphs may look the same.
