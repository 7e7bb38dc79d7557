"""A whole battle from an era and a seed."""

from skirmish.content.generate.maps import Style, generate_map
from skirmish.content.generate.squads import make_squad
from skirmish.content.generate.start_squares import START_SQUARES
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.rules.model.equipment import Era

BUDGETS: dict[Era, int] = {"colonial": 110, "victorian": 160, "pulp": 220, "modern": 280}
"""What four or five of an era's units cost."""


def quick_battle(era: Era, seed: int, style: Style | None = None) -> tuple[Map, Loadout, Loadout]:
    """A map, and blue and red squads that are even in points."""
    blue = make_squad(era, BUDGETS[era], seed, "blue", START_SQUARES)
    red = make_squad(era, squad_points(blue.sheets), seed, "red", START_SQUARES)
    return generate_map(seed, style), blue, red
