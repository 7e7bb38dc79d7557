"""A whole battle from an era and a seed."""

from skirmish.content.generate.maps import Style, generate_map
from skirmish.content.generate.missions import KINDS, RED_SHARE, MissionKind
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import make_squad
from skirmish.content.generate.start_squares import START_SQUARES, starts_sheltered
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.rules.model.equipment import Era

BUDGETS: dict[Era, int] = {"colonial": 135, "victorian": 175, "pulp": 240, "modern": 275}
"""What four or five of an era's units cost."""


def quick_battle(
    era: Era, seed: int, style: Style | None = None, kind: MissionKind | None = None
) -> tuple[Map, Loadout, Loadout]:
    """A mission, by default of any kind, and blue and red squads that are even for it."""
    kind = kind or Rng(seed, "mission").pick(KINDS)
    map_ = generate_map(seed, style, kind=kind)
    rng = Rng(seed, "another map")
    while kind == "hold" and not starts_sheltered(map_.field.board):
        map_ = generate_map(rng.between(0, 999_999), style)
    rules = map_.table.rules
    blue = make_squad(era, BUDGETS[era], seed, "blue", START_SQUARES, rules)
    red_budget = round(squad_points(blue.sheets, rules) * RED_SHARE.get(kind, 1))
    red = make_squad(era, red_budget, seed, "red", START_SQUARES, rules)
    return map_, blue, red
