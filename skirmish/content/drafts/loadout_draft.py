"""A loadout while it is edited."""

from pathlib import Path

from skirmish.content.drafts.draft import Draft, Version
from skirmish.content.drafts.squad_edits import SquadEdits, loadout_in


class LoadoutDraft(Draft, SquadEdits):
    """The loadout is valid after every edit."""

    SHELF = "loadouts"
    BLANK = '[[units]]\nname = "Abel"\n'

    def __init__(self, path: Path | None = None, text: str = "") -> None:
        SquadEdits.__init__(self, self, ("units",))
        Draft.__init__(self, path, text)

    def _check(self, version: Version) -> None:
        loadout_in(version.source, self.keys, self.place)
