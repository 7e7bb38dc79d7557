"""The two small battles that teach the game."""

from dataclasses import replace
from typing import Any, NamedTuple

from skirmish.content.library import make_setup
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup


class Lesson(NamedTuple):
    name: str
    teaches: str
    story: str
    grid: str
    rules: RulesId
    ours: list[dict[str, Any]]
    theirs: list[dict[str, Any]]
    casualty: str = ""
    """The name of one of ours who is down at the start."""

    def setup(self) -> Setup:
        place = {"name": self.name, "description": self.story, "grid": self.grid, "legend": _LEGEND}
        ours, theirs = (make_loadout({"units": units}) for units in (self.ours, self.theirs))
        setup = make_setup(make_map(place), ours, theirs, self.rules, not self.casualty, seed=6)
        placements = (
            replace(each, damage=each.hit_points) if each.sheet.name == self.casualty else each
            for each in setup.placements
        )
        return replace(setup, placements=tuple(placements))


def _soldier(name: str, *weapons: str, **more: Any) -> dict[str, Any]:
    figures = {"level": 4, "dexterity": 15, "morale": 11, "hit_points": 40}
    return {"name": name, "weapons": list(weapons), **figures, **more}


def _hoodlum(name: str, **more: Any) -> dict[str, Any]:
    return _soldier(name, "webley-38", **{"level": 1, "dexterity": 6, "morale": 7} | more)


_LEGEND = {"x": {"name": "wire", "enter": "no"}}
FIRST_STEPS = Lesson(
    "First Steps",
    "A guided battle in rounds: watch, pin and flank. About five minutes.",
    "Two hoodlums hold the yard from behind a low wall, and a third is coming for you.",
    """
    ..1=.........#2.......
    ..1=.........#........
    ...######.............
    ......................
    .....=...........xxx..
    .....=...........=2x..
    .....=....T......=2x..
    ..%%.............xxx..
    ~~~.......==..........
    """,
    "d20",
    [_soldier("Ada", "thompson", "colt-1911", dexterity=17), _soldier("Ben", "lee-enfield")],
    [_hoodlum("Moe", hit_points=12), *(_hoodlum(name, hit_points=24) for name in ("Nick", "Otto"))],
)
AGAINST_THE_CLOCK = Lesson(
    "Against the Clock",
    "A guided battle on the clock: plan, lob, give aid and withdraw.",
    "Eve is down, a gunman lurks beyond the wall, and his friends are coming. Bring her home.",
    """
    .1..........................
    .1.......#.xxx.......#......
    .........#.x2x.......#......
    ....=....#.xxx.......#......
    .........#...........#..2.2.
    .......1.#...........#...2..
    ..T..................#..2.2.
    ......%%.............#......
    ~~~..................#######
    """,
    "percentile",
    [
        _soldier("Cal", "m1-carbine", traits=["medic"]),
        _soldier("Dee", "m1-carbine", "vk40", traits=["grenadier"], dexterity=16),
        _soldier("Eve", "m1-carbine"),
    ],
    [
        _hoodlum("Rat", hit_points=8),
        *(
            _soldier(name, "ak-47", speed_feet=10)
            for name in ("Gorin", "Janek", "Kovac", "Lenz", "Novak")
        ),
    ],
    casualty="Eve",
)
LESSONS = FIRST_STEPS, AGAINST_THE_CLOCK


def lesson_on(field: Battlefield) -> Lesson | None:
    """The lesson that a battle is, if it is one."""
    drawn = field.name, field.description, list(field.rows)
    return next((it for it in LESSONS if (it.name, it.story, it.grid.split()) == drawn), None)
