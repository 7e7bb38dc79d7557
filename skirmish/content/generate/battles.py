"""A whole battle from an era and a seed."""

from skirmish.board.landscapes import LandscapeId
from skirmish.content.generate.maps import DEFAULT_ERA, Style, generate_map, style_of
from skirmish.content.generate.missions import MEETINGS, MISSION_KINDS, MissionKind
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import BUDGETS, make_squad
from skirmish.content.generate.start_squares import opens_under_fire, starts_sheltered
from skirmish.content.generate.troops import raise_troops
from skirmish.content.library import make_setup, open_loadout
from skirmish.content.loadouts import Loadout, make_loadout
from skirmish.content.maps import Map
from skirmish.rules.model.equipment import Era
from skirmish.rules.model.units import SIDES

_SETTINGS: dict[Style, tuple[LandscapeId, ...]] = {
    "town": ("city", "desert", "farmland", "snow"),
    "countryside": ("desert", "farmland", "forest", "snow"),
    "interior": ("city", "desert", "forest", "snow"),
}
"""The settings that suit each style in any era."""
_ERA_OF_TRENCHES: Era = "pulp"


def quick_battle(
    era: Era,
    seed: int,
    style: Style | None = None,
    kind: MissionKind | None = None,
    setting: LandscapeId | None = None,
) -> tuple[Map, Loadout, Loadout]:
    """A mission, by default of any kind, with a squad for blue and the troops that it meets.

    With no setting, the seed chooses one that suits the era and the style.
    """
    kind = kind or Rng(seed, "mission").pick(MISSION_KINDS)
    blue = make_squad(era, BUDGETS[era], seed, "blue", least=4, most=5)
    map_ = _map_in_a_setting(seed, style, kind, era, setting)
    if kind not in MEETINGS:
        return map_, blue, open_loadout(map_, "red")
    red = make_loadout(raise_troops(kind, era, seed))
    red = Loadout(red.name, red.description, red.sheets)  # It has no file.
    rng = Rng(seed, "another map")
    while not _is_sheltered(map_, blue, red):
        map_ = _map_in_a_setting(rng.between(0, 999_999), style, kind, era, setting)
    return map_, blue, red


def even_map(seed: int) -> Map:
    """Ground to hold between two starts, with no guards and nobody to come later."""
    return _map_in_a_setting(seed, None, "hold", DEFAULT_ERA, None)


def _map_in_a_setting(
    seed: int, style: Style | None, kind: MissionKind, era: Era, setting: LandscapeId | None
) -> Map:
    style = style or style_of(seed)
    setting = setting or _suitable_setting(seed, style, era)
    return generate_map(seed, style, kind=kind, era=era, setting=setting)


def _suitable_setting(seed: int, style: Style, era: Era) -> LandscapeId:
    settings = list(_SETTINGS[style])
    if era == _ERA_OF_TRENCHES and style == "countryside":
        settings.append("trenches")
    return Rng(seed, "setting").pick(settings)


def _is_sheltered(map_: Map, blue: Loadout, red: Loadout) -> bool:
    """Whether neither side can fire first, though red may spill out of its start squares."""
    if not starts_sheltered(map_.field.board):
        return False
    setup = make_setup(map_, blue, red)
    return not any(opens_under_fire(setup, side) for side in SIDES)
