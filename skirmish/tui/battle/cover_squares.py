"""Where a unit could take cover: the squares that one key steps the cursor through."""

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import Square
from skirmish.rules.choices import in_reach, refusal
from skirmish.rules.model.actions import Move
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.warned_attacks import warned_risks


def cover_squares(view: View) -> list[Square]:
    """Squares within a run that have cover from a threat, the least exposed and nearest first."""
    board = view.board
    likely = threats(view)
    reachable = in_reach(view, view.me, RULESETS[view.rules].pace(view.me).run)
    covered = [at for at in reachable if any(cover(board, at, threat) for threat in likely)]

    def exposure(at: Square) -> tuple[bool, int]:
        """Whether a warned attack would land there, and how many threats have a clear shot."""
        seeing = [threat for threat in likely if sees(board, threat, at)]
        is_warned = bool(warned_risks(view, view.me._replace(at=at)))
        return is_warned, len([threat for threat in seeing if not cover(board, at, threat)])

    return sorted((at for at in covered if not refusal(view, Move(at))), key=exposure)


def threats(view: View) -> list[Square]:
    """Where enemies are or were last seen. If none has been seen, a square that they start on."""
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    if known:
        return [unit.at for unit in known]
    starts = view.board.grid.squares(view.field.starts[OTHER[view.side]])
    return list(starts)[:1]
