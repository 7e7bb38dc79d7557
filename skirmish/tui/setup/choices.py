"""What has been chosen for a new battle, and what else there is to choose from."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from skirmish.ai.levels import LEVELS
from skirmish.content import library
from skirmish.content.loadouts import Loadout, read_loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, NewBattle
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.seeds import secret_seed
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.settings import HOT_SEAT

T = TypeVar("T")


class BattleChoices:
    def __init__(self, first_map: Map | None, given: dict[Side, Loadout], opponent: str) -> None:
        """The given squads stay whichever map is chosen. They and the map may be unsaved drafts."""
        self._given = given
        self.maps = _read_all("maps", read_map)
        self._loadouts = _read_all("loadouts", read_loadout)
        if first_map and first_map not in self.maps.values():
            self.maps[Path()] = first_map  # It has no file, so it goes under an empty path.
        self.opponent = HUMAN if opponent == HOT_SEAT else opponent
        """An AI level, or HUMAN for hot-seat."""
        self.side: Side = "blue"
        self.fog = self.opponent != HUMAN
        self.take_map(first_map or self._usual_map())

    @property
    def opponent_name(self) -> str:
        return HOT_SEAT if self.opponent == HUMAN else self.opponent

    def take_map(self, map_: Map) -> None:
        """Choose a map, and with it the map's own rules and squads."""
        self.map = map_
        self.rules = map_.rules
        self.as_written = map_.table.as_written
        self.squads = {side: self._usual_squad(side) for side in SIDES}

    def open_map(self, name: str) -> str | None:
        """Choose a map by its path, as typed or dragged in. Returns what is wrong, if anything."""
        try:
            map_ = library.open_map(library.typed_path(name))
        except BadFile as error:
            return str(error)
        self.maps[map_.path] = map_
        self.take_map(map_)
        return None

    def squads_for(self, side: Side) -> dict[Path, Loadout | BadFile]:
        """The loadouts on hand. If the side's usual squad has no file, it is listed first."""
        usual = self._usual_squad(side)
        if usual in self._loadouts.values():
            return self._loadouts
        return {Path(side): usual, **self._loadouts}

    def take_squad(self, side: Side, squad: Loadout) -> None:
        self.squads[side] = squad

    def step_map(self, by: int) -> None:
        self.take_map(cycled(_without_errors(self.maps), self.map, by))

    def step_rules(self, by: int) -> None:
        self.rules = cycled(list(RULESETS), self.rules, by)

    def step_squad(self, side: Side, by: int) -> None:
        self.squads[side] = cycled(_without_errors(self.squads_for(side)), self.squads[side], by)

    def step_opponent(self, by: int) -> None:
        """Fog is usual against the AI, and not between two players."""
        was = self.opponent
        self.opponent = cycled([*LEVELS, HUMAN], self.opponent, by)
        if HUMAN in (was, self.opponent):
            self.fog = self.opponent != HUMAN

    def battle(self) -> NewBattle:
        """A new battle from these choices. Raises BadFile."""
        blue = self._squad("blue")
        red = self._squad("red")
        setup = library.make_setup(
            self.map, blue, red, self.rules, self.fog, secret_seed(), self.as_written
        )
        players = {side: HUMAN if side == self.side else self.opponent for side in SIDES}
        return NewBattle(setup, players)

    def _squad(self, side: Side) -> Loadout:
        squad = self.squads[side]
        if isinstance(squad, BadFile):
            raise squad
        return squad

    def _usual_map(self) -> Map:
        maps = _without_errors(self.maps)
        for map_ in maps:
            if map_.path.stem == library.DEFAULT_MAP:
                return map_
        return maps[0]

    def _usual_squad(self, side: Side) -> Loadout | BadFile:
        try:
            return self._given.get(side) or library.open_loadout(self.map, side)
        except BadFile as error:
            return error


def _read_all(shelf: library.Shelf, read: Callable[[Path], T]) -> dict[Path, T | BadFile]:
    """Every file on hand. A bad one is listed with what is wrong, and hides none of the others."""
    found: dict[Path, T | BadFile] = {}
    for path in library.on_hand(shelf).values():
        try:
            found[path] = read(path)
        except BadFile as error:
            found[path] = error
    return found


def _without_errors(files: dict[Path, T | BadFile]) -> list[T]:
    return [each for each in files.values() if not isinstance(each, BadFile)]
