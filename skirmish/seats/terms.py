"""What two friends agree on before a battle: the map, the rules, the fog and the budget."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil
from pathlib import Path
from typing import TypeVar

from skirmish.content import library
from skirmish.content.drafts.protected_files import is_shipped
from skirmish.content.generate.battles import even_map
from skirmish.content.library import DEFAULT_LOADOUTS
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile
from skirmish.home import shipped
from skirmish.match.game import Game, with_new_dice
from skirmish.rules.deployment import arranged
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Sheet, Side
from skirmish.seeds import secret_seed, short_seed

BUDGET_STEP = 10

T = TypeVar("T")


@dataclass(frozen=True)
class BattleTerms:
    scenario: Setup
    """The battle as it would be if neither player brought a squad."""
    map: Map | None
    """None if the scenario can only be fought again as it is, since no map at hand gives it."""
    squads: dict[Side, Loadout] = field(default_factory=dict)
    """The map's own, if there is a map."""
    chosen_budget: int | None = None
    chosen_rules: RulesId | None = field(default=None, compare=False)
    chosen_as_written: bool | None = field(default=None, compare=False)
    """These two are None while the players leave them to the map."""

    @property
    def budget(self) -> int:
        """Unless the players chose one, it is enough for either of the scenario's squads."""
        dearer = max(self.scenario_points(side) for side in SIDES)
        return self.chosen_budget or ceil(dearer / BUDGET_STEP) * BUDGET_STEP

    @property
    def map_name(self) -> str:
        """What a save finds the map by. The game's own maps may move when it is upgraded."""
        if self.map is None:
            return ""
        path = self.map.path
        name = path.stem if is_shipped(path) or is_fresh(self.map) else str(path.absolute())
        return name if name.isprintable() else ""

    def scenario_points(self, side: Side) -> int:
        sheets = (it.sheet for it in self.scenario.placements if it.side == side and not it.late)
        return squad_points(sheets, self.scenario.rules)

    def late_sheets(self, side: Side) -> list[Sheet]:
        """Those whom the scenario may send a side later, whatever squad it brings."""
        return [it.sheet for it in self.scenario.placements if it.side == side and it.late]

    def on(self, map_: Map) -> "BattleTerms":
        """Another map. It brings its rules, unless the players chose others. Raises BadFile."""
        fog = self.scenario.fog
        return terms_for(map_, self.chosen_rules, self.chosen_as_written, fog, self.chosen_budget)

    def under(self, rules: RulesId, as_written: bool) -> "BattleTerms":
        """A change counts as a choice, unless it is back to the map's own. Raises BadFile."""
        assert self.map
        chosen = self
        if rules != self.scenario.rules:
            chosen = replace(chosen, chosen_rules=_unless_usual(rules, self.map.rules))
        if as_written != self.scenario.as_written:
            usual = self.map.table.as_written
            chosen = replace(chosen, chosen_as_written=_unless_usual(as_written, usual))
        return chosen.on(self.map)

    def with_fog(self, fog: bool) -> "BattleTerms":
        return replace(self, scenario=replace(self.scenario, fog=fog))

    def setup(self, brought: dict[Side, Loadout]) -> Setup:
        """A new battle, with the scenario's squad for a side that brought none. Raises BadFile."""
        scenario = self.scenario
        if not (self.map and brought):
            return with_new_dice(scenario)
        squads = self.squads | {it: _armed_like(brought[it], self.squads[it]) for it in brought}
        blue, red = (squads[side] for side in SIDES)
        return library.make_setup(
            self.map,
            blue,
            red,
            scenario.rules,
            scenario.fog,
            secret_seed(),
            scenario.as_written,
            keep_late=True,
        )


def _unless_usual(value: T, usual: T) -> T | None:
    return None if value == usual else value


def _armed_like(squad: Loadout, usual: Loadout) -> Loadout:
    """In a scenario that begins with the draw, a gun in hand would win at once."""
    holstered = [sheet for sheet in usual.sheets if sheet.gear and not sheet.ready]
    if 2 * len(holstered) <= len(usual.sheets):
        return squad
    return replace(squad, sheets=tuple(replace(sheet, ready=0) for sheet in squad.sheets))


def terms_for(
    map_: Map,
    rules: RulesId | None = None,
    as_written: bool | None = None,
    fog: bool = True,
    budget: int | None = None,
) -> BattleTerms:
    """The map chooses `rules` and `as_written` if they are None. Raises BadFile."""
    blue, red = (library.open_loadout(map_, side) for side in SIDES)
    scenario = library.make_setup(map_, blue, red, rules, fog, 0, as_written)
    return BattleTerms(scenario, map_, {"blue": blue, "red": red}, budget, rules, as_written)


def fresh_map(seed: int | None = None) -> Map:
    """An even map that is drawn from a seed. It has the game's own squads, and no file."""
    if seed is None:
        seed = short_seed()
    map_ = even_map(seed)
    sides = {
        side: it._replace(table=it.table.model_copy(update={"loadout": DEFAULT_LOADOUTS[side]}))
        for side, it in map_.sides.items()
    }
    return replace(map_, path=shipped() / "maps" / f"fresh-{seed}", sides=sides)


def is_fresh(map_: Map) -> bool:
    return map_.path.parent == shipped() / "maps" and not map_.path.suffix


def _saved_map(name: str) -> Map:
    """A bare name is the game's own map, and never a player's namesake. Raises BadFile."""
    if fresh := re.fullmatch(r"fresh-(\d{1,9})", name):
        return fresh_map(int(fresh[1]))
    path = Path(name)
    return read_map(path if path.is_absolute() else shipped() / "maps" / f"{name}.toml")


def terms_of(game: Game) -> BattleTerms:
    """The terms on which a battle was fought."""
    setup = game.match.setup
    budget = game.series.budget if game.series else None
    with suppress(BadFile):
        map_ = _saved_map(game.series.map) if game.series else library.open_map(setup.scenario)
        if map_.field == setup.field:
            rules = _unless_usual(setup.rules, map_.rules)
            as_written = _unless_usual(setup.as_written, map_.table.as_written)
            return terms_for(map_, rules, as_written, setup.fog, budget)
    for side in SIDES:
        setup = arranged(setup, side)
    return BattleTerms(setup, None, chosen_budget=budget)
