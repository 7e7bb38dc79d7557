"""The two small battles that teach the game."""

from typing import Any, NamedTuple

from skirmish.content.library import make_setup, open_loadout
from skirmish.content.maps import make_map
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.setup import Setup


class Lesson(NamedTuple):
    name: str
    teaches: str
    story: str
    grid: str
    fog: bool
    keys: dict[str, Any]
    """The rest of its map, as a map file would give it."""

    def setup(self) -> Setup:
        place = {"name": self.name, "description": self.story, "grid": self.grid}
        map_ = make_map(place | {"objective": "eliminate", "quiet_markers": False} | self.keys)
        ours, theirs = open_loadout(map_, "blue", None), open_loadout(map_, "red", None)
        return make_setup(map_, ours, theirs, fog=self.fog, seed=6)


def _soldier(name: str, weapon: str, at: list[int], **more: Any) -> dict[str, Any]:
    figures = {"level": 5, "dexterity": 16, "morale": 11, "hit_points": 32}
    return {"name": name, "weapons": [weapon], "at": at} | figures | more


def _guard(name: str, at: list[int], hit_points: int) -> dict[str, Any]:
    """So slow that the soldiers nearly always act first, and so jumpy that a bluff always works."""
    figures = {"level": 1, "dexterity": 3, "morale": 5, "hit_points": hit_points}
    return _soldier(name, "webley-38", at, unaware=True, **figures)


# The doors make each guard come into sight at close range, whichever way the squad goes.
FIRST_STEPS = Lesson(
    "First Steps",
    "In rounds: move the squad, flank one guard and trick another out of cover.",
    "Two smugglers guard the way to the quay. Neither has heard you coming.",
    """
    ...#....#########..=~~~~=...
    ...#....#.......#..=~~~~=...
    ...#..=.#.......#..=~~~~=...
    ...#....#.......#.*=~~~~=...
    ........+..=....+.*=~~~~=...
    .T......#.......#.*=~~~~=...
    ......=.#.......#..=~~~~=...
    %%......#.......#..=~~~~=...
    %%%.....#########..=~~~~=...
    """,
    fog=True,
    keys={
        "rules": "d20",
        "blue": {
            "units": [
                _soldier("Ada", "colt-1911", [1, 1], level=7, dexterity=10, traits=["grenadier"]),
                _soldier("Ben", "lee-enfield", [1, 2], dexterity=18),
            ],
            "ending": "The quay is yours. Cover keeps a soldier alive, and a flank takes it away.",
        },
        "red": {"units": [_guard("Moe", [12, 4], 18), _guard("Nick", [25, 4], 20)]},
        # The first gives the squad move somewhere to go.
        "objectives": [
            {"side": "blue", "goal": "reach", "count": 1, "text": "Reach the quay"},
            {"side": "blue", "goal": "defeat"},
        ],
    },
)
# Each door flanks one guard, and the crates between them shelter the other.
AGAINST_THE_CLOCK = Lesson(
    "Against the Clock",
    "On the clock: plan for two soldiers, and burst in by two doors at once.",
    "Two gunmen watch from the windows of a hut. Nobody watches its doors.",
    """
    ..T..................
    .........*.........T.
    .......##+####.......
    ..%%...#.....#.......
    ..%....#...=.|.......
    .......#=====#.......
    .......#...=.|.......
    ....T..#.....#.....%%
    .......##+####......%
    .........*...........
    ~~...................
    """,
    fog=False,
    keys={
        "rules": "percentile",
        "blue": {
            "units": [
                _soldier("Cal", "military-shotgun", [5, 1], level=7, hit_points=48),
                _soldier("Dee", "military-shotgun", [2, 9], level=7, hit_points=48),
            ],
            "ending": "The hut is yours. On the clock, soldiers who go together fire first.",
        },
        "red": {"units": [_guard("Rat", [10, 4], 10), _guard("Sid", [10, 6], 10)]},
    },
)
LESSONS = FIRST_STEPS, AGAINST_THE_CLOCK
FIRST_CAMPAIGN = "kings-shilling"
"""The short one, which the lessons lead on to."""


def lesson_on(field: Battlefield) -> Lesson | None:
    """The lesson that a battle is, if it is one."""
    drawn = field.name, field.description, list(field.rows)
    return next((it for it in LESSONS if (it.name, it.story, it.grid.split()) == drawn), None)
