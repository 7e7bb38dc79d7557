"""The game for programs: make a battle, take a side's view, list and preview actions, and play.

docs/bots.md describes these names, and they stay as they are from one version to the next.
"""

from pathlib import Path

from skirmish.ai.hint import Hint, hint
from skirmish.ai.levels import LEVELS
from skirmish.ai.player import Player
from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import Cover
from skirmish.content.library import DEFAULT_MAP, prepare
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.rules.actions import (
    Action,
    Aim,
    Attack,
    CloseDoor,
    Concede,
    Draw,
    Fire,
    Move,
    Reload,
    Strike,
    SwapHands,
    Throw,
    Unhook,
    Wait,
    Watch,
)
from skirmish.rules.choices import Preview, legal_actions, preview, refusal
from skirmish.rules.refusals import Refusal, Refused
from skirmish.rules.scene import RulesId
from skirmish.rules.units import Unit
from skirmish.rules.view import View

__all__ = [
    "LEVELS", "Action", "Aim", "Attack", "BadFile", "CloseDoor", "Concede", "Cover", "Draw", "Fire",
    "Hint", "Match", "Move", "Player", "Preview", "Refusal", "Refused", "Reload", "Square",
    "Strike", "SwapHands", "Throw", "Unhook", "Unit", "View", "Wait", "Watch", "cover", "feet",
    "hint", "legal_actions", "new_battle", "preview", "refusal", "sees",
]  # fmt: skip


def new_battle(
    map_name: str | Path = DEFAULT_MAP,
    blue: str | Path | None = None,
    red: str | Path | None = None,
    *,
    rules: RulesId | None = None,
    fog: bool = True,
    seed: int = 0,
) -> Match:
    """A battle at its first decision. Files go by name or path, and what is left out comes from
    the map. Raises BadFile."""
    return Match(prepare(map_name, blue, red, rules, fog, seed))
