"""The maps and squads that a lobby lists. Files with errors are left out."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from skirmish.content import library
from skirmish.content.drafts.protected_files import shipped_names
from skirmish.content.loadouts import Loadout, read_loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.problems import BadFile
from skirmish.content.reading import read_text
from skirmish.home import shipped


class ListedSquad(NamedTuple):
    loadout: Loadout
    text: str


def listed_squad(path: Path) -> ListedSquad:
    """Raises BadFile."""
    return ListedSquad(read_loadout(path), read_text(path))


class Shelves:
    def __init__(self, with_home: bool) -> None:
        """Without `with_home`, they hold only what came with the game."""
        self._with_home = with_home

    @cached_property
    def maps(self) -> list[Map]:
        maps = []
        for path in self._paths("maps"):
            with suppress(BadFile):
                maps.append(read_map(path))
        return maps

    @cached_property
    def squads(self) -> list[ListedSquad]:
        squads = []
        for path in self._paths("loadouts"):
            with suppress(BadFile):
                squads.append(listed_squad(path))
        return squads

    def _paths(self, shelf: library.Shelf) -> list[Path]:
        """The player's own come first."""
        games = [shipped() / name for name in shipped_names() if name.startswith(f"{shelf}/")]
        if not self._with_home:
            return games
        return [path for path in library.on_hand(shelf).values() if path not in games] + games
