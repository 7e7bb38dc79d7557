"""What the things on the map stand for."""

from collections.abc import Iterable
from functools import lru_cache

from skirmish import wording
from skirmish.board.board import Board, board_of
from skirmish.board.terrain import TERRAIN, Cover
from skirmish.narration import labels
from skirmish.narration.warnings import kind_name
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.tui.battle import guard_duty, planned_paths
from skirmish.tui.battle.map_picture import LOOT
from skirmish.tui.battle.reach import FLANK_MARK
from skirmish.tui.battle.unit_pieces import BADGES, FALLEN, KIND_SIGNS
from skirmish.tui.battle.warned_attacks import WARNED_MARK
from skirmish.tui.kit.look import Look
from skirmish.tui.kit.text import Row, Span, row, rule, width_of
from skirmish.tui.map.land import Land
from skirmish.tui.map.picture import EAST_EDGE, Picture
from skirmish.tui.map.samples import ground_sample, terrain_sample

# Each entry is what is drawn, its color role, and what it means.
_UNITS = [
    ("Do", "blue-unit", "blue unit"),
    ("IK", "red-unit", "red unit, in capitals"),
    ("be", "neutral-unit", "bystander, in small letters"),
    ("Do", "blue-active", "the unit whose turn it is"),
    ("Do", "blue-strong", "where a unit is going to be"),
]
_SIGNS = [
    ("I?", "red", "an enemy's last known place"),
    ("♪?", "red", "a noise came from near here"),
    ("× ", "red", "a fallen unit"),
    *((sign, "red", fate) for fate, sign in FALLEN.items()),
    (LOOT.text, "title", "loot"),
    (guard_duty.BELL.text, "title", "the alarm bell"),
    ("✶?", "red-strong", "where a grenade is aimed"),
]
_STATES = [
    *((f"{badge} ", "title", state) for state, badge in BADGES.items()),
    *((f"{each.badge} ", "title", each.name) for each in CONDITIONS.values() if each.badge),
]
_KINDS = [(f"{sign} ", "strong", kind_name(kind)) for kind, (sign, _) in KIND_SIGNS.items()]
_LINES = [
    ("→ ", "red", "a shot since you last acted"),
    ("-7", "harm", "the damage that it did"),
    ("•→", "red-strong", "an attack that is coming"),
    (f"{planned_paths.SOON_MARK} ", "blue-strong", "a planned walk"),
    (f"{planned_paths.LATER_MARK} ", "blue", "a planned shot, or a later step"),
    (f"{guard_duty.ROUND_MARK} ", "red-strong", "a guard's round"),
]
# Each entry is a tint's role, its mark, and what it means.
_TINTS = [
    ("walk", EAST_EDGE, "you can walk this far"),
    ("run", EAST_EDGE, "you can run this far"),
    ("flank", FLANK_MARK, "you can flank from here"),
    ("later-mark", "◇", "an objective for later"),
    ("their-mark", "◇", "the enemy's objective"),
    ("danger", "!", "an enemy is watching here"),
    ("warned", WARNED_MARK, "a lit bomb will reach here"),
    ("warned", "←", "a gun's lane, or a charge"),
    ("gaze", guard_duty.GAZE_MARK, "a guard notices you here"),
    ("gaze-later", guard_duty.LATER_MARK, "a guard will soon look here"),
    ("slight", "1", "under 10% risk of going down"),
    ("danger", "2", "under 30% risk of going down"),
    ("deadly", "3", "30%+ risk of going down"),
    ("area", "^", "area of a blast or full auto"),
    ("smoke", "▒", "smoke"),
]


def ground_rows(look: Look) -> list[Row]:
    """Every built-in terrain, the fog and the tints, as a map with no setting has them."""
    land = Land()
    board = board_of((".",))
    rows = []
    for glyph, terrain in TERRAIN.items():
        notes = Span(wording.listed(*labels.traits(terrain)), "dim")
        if terrain is TERRAIN["."] or terrain != TERRAIN["."]:  # Start squares are open ground.
            rows.append(row(*terrain_sample(board, glyph, land, look), f" {terrain.name} ", notes))
    rows.append(row(*ground_sample(land, look, sight="remembered"), " seen before, but not now"))
    rows.append(row(*ground_sample(land, look, sight="unseen"), " not seen yet"))
    for role, mark, meaning in _TINTS:
        rows.append(row(*ground_sample(land, look, (role, mark)), f" {meaning}"))
    return rows


def piece_rows() -> list[Row]:
    return _rows([*_UNITS, *_STATES, *_KINDS, *_SIGNS, *_LINES])


def sign_rows(picture: Picture, look: Look, width: int) -> list[Row]:
    """A short legend of the signs that one picture has on it."""
    pieces = picture.pieces.values()
    badges = {piece.badge for piece in pieces}
    kinds = {piece.kind[0] for piece in pieces}
    signs = {piece.text for piece in pieces}
    entries = [
        *(each for each in _STATES if each[0][0] in badges),
        *(each for each in _KINDS if each[0][0] in kinds),
        *(each for each in _SIGNS if each[0] in signs),
    ]
    tints = {(tint.role, tint.mark) for tint in picture.tints if tint.squares}
    ground = [
        row(*ground_sample(picture.land, look, (role, mark)), Span(f" {meaning}", "dim"))
        for role, mark, meaning in _TINTS
        if (role, mark) in tints and role not in ("walk", "run")
    ]
    return _flowed([*ground, *_rows(entries)], width, "Signs")


@lru_cache(maxsize=2)
def cover_rows(board: Board, land: Land, look: Look, width: int) -> list[Row]:
    drawn = set("".join(board.rows))
    rows = []
    for cover in Cover.HEAVY, Cover.LIGHT:
        entries = [
            row(*terrain_sample(board, glyph, land, look), Span(f" {terrain.name}", "dim"))
            for glyph, terrain in board.kinds.items()
            if glyph in drawn and terrain.cover is cover
        ]
        rows += _flowed(entries, width, f"{cover.word.title()} cover")
    return rows


def _flowed(entries: list[Row], width: int, title: str) -> list[Row]:
    """As many entries to a row as fit, under a heading."""
    rows: list[Row] = []
    for entry in entries:
        if rows and width_of(rows[-1]) + 2 + width_of(entry) <= width:
            rows[-1] = row(*rows[-1], "  ", *entry)
        else:
            rows.append(entry)
    return [rule(width, title), *rows] if rows else []


def _rows(entries: Iterable[tuple[str, str, str]]) -> list[Row]:
    return [row(Span(text, role), Span(f" {meaning}", "dim")) for text, role, meaning in entries]
