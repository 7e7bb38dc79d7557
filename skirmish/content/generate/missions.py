"""Turning a generated map, which is drawn for holding its middle, into each kind of mission."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, get_args

from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square, feet
from skirmish.board.terrain import MARKED, OPEN
from skirmish.content.generate.rng import Rng
from skirmish.content.maps import make_map
from skirmish.rules.model.battlefield import Battlefield

MissionKind = Literal[
    "hold", "eliminate", "breakthrough", "leader", "rescue", "destroy", "survive", "get-out"
]
KINDS: tuple[MissionKind, ...] = get_args(MissionKind)
RED_SHARE: dict[MissionKind, float] = {
    "breakthrough": 1.3,
    "rescue": 0.9,
    "destroy": 1.15,
    "survive": 1.2,
}
"""Red's points for each of blue's, where even squads would not make an even battle."""

Tables = dict[str, Any]
_POWDER_STORE = "Ω"
_ROUNDS = 16
_ROUNDS_TO_SURVIVE = 8
_SITE_HALF_STEPS = 10
"""How far from red's start the thing that it guards is."""
_CAPTIVES = "Agnes Basil Edda Felix Irma Lars Mina Oscar Rita Tomas"
_ADVICE: dict[MissionKind, tuple[str, str]] = {
    "breakthrough": (
        "Pin those who bar the way, and send two round them.",
        "Watch the ways to your rear, and don't be drawn off them.",
    ),
    "rescue": (
        "Get close before the first shot, and keep the way home clear.",
        "Once the alarm is raised, get between the captive and their way home.",
    ),
    "destroy": (
        "Get close before the first shot, and clear the yard.",
        "Once the alarm is raised, keep someone in the yard.",
    ),
    "survive": (
        "Find cover, stand on watch, and let them come to you.",
        "Time is against you. Pin them, and go round their cover.",
    ),
    "get-out": (
        "Get there first, and leave as soon as the message is planted.",
        "They can't plant it while one of you stands there.",
    ),
}
"""Advice for blue and for red, in the missions where their tasks differ."""


class _Ground(NamedTuple):
    field: Battlefield
    landmark: str
    """What is in the middle of the map."""
    rng: Rng

    def corners(self, squares: Mask) -> list[int]:
        """The rectangle round some squares, as a map file writes an area."""
        xs, ys = zip(*self.field.board.grid.squares(squares), strict=True)
        return [min(xs), min(ys), max(xs), max(ys)]

    def guarded_square(self) -> Square:
        """An open square in front of red's start, where something can stand and bar no way."""
        board = self.field.board
        starts = self.field.starts["red"]
        crowded = board.grid.around(board.grid.everywhere & ~board.passable | starts)
        open_ = board.easy & board.passable & ~self.field.marked & ~starts
        squares = 0
        for cost, ring in rings(board, starts):
            if cost <= _SITE_HALF_STEPS:
                squares |= ring & open_
        roomy = squares & ~crowded
        middle = next(board.grid.squares(self.field.marked))
        return min(board.grid.squares(roomy or squares), key=lambda at: feet(at, middle))

    def rows(self, drawn: dict[Square, str] | None = None) -> tuple[str, ...]:
        """The grid with no marked squares, and with any glyphs in `drawn` added."""
        rows = [list(row.replace(MARKED, OPEN)) for row in self.field.rows]
        for (x, y), glyph in (drawn or {}).items():
            rows[y][x] = glyph
        return tuple("".join(row) for row in rows)


def with_mission(tables: Tables, kind: MissionKind, landmark: str, rng: Rng) -> Tables:
    if kind == "hold":
        return tables
    kept = {key: value for key, value in tables.items() if key != "points" and value}
    ground = _Ground(make_map(kept | {"grid": "\n".join(tables["grid"])}).field, landmark, rng)
    extra_rounds = ground.field.rounds - Battlefield.rounds
    mission: Tables = {"grid": ground.rows(), "rounds": _ROUNDS + 2 * extra_rounds}
    mission |= _MISSIONS[kind](ground)
    if kind in _ADVICE:
        blue, red = _ADVICE[kind]
        mission["description"] += f"\nBlue: {blue}\nRed: {red}"
    return kept | mission | {"legend": tables["legend"] | mission.get("legend", {})}


def _eliminate(ground: _Ground) -> Tables:
    return {
        "description": f"Two patrols are about to meet near {ground.landmark}.",
        "rounds": ground.field.rounds,
    }


def _breakthrough(ground: _Ground) -> Tables:
    return {
        "description": f"Blue must get past {ground.landmark} and into red's rear.",
        "areas": {"red's rear": ground.corners(ground.field.starts["red"])},
        "objectives": [{"side": "blue", "goal": "reach", "area": "red's rear", "count": 2}],
    }


def _leader(ground: _Ground) -> Tables:
    return {
        "description": f"Each side's leader has sworn to bury the other at {ground.landmark}.",
        "objective": "leader",
        "rounds": ground.field.rounds,
    }


def _rescue(ground: _Ground) -> Tables:
    name = ground.rng.pick(_CAPTIVES.split())
    return {
        "description": f"Red holds {name} beyond {ground.landmark}, and expects no visitors.",
        "red": {"unaware": True},
        "areas": {"the way home": ground.corners(ground.field.starts["blue"])},
        "bystanders": [{"name": name, "at": list(ground.guarded_square()), "morale": 11}],
        "objectives": [
            {"side": "blue", "name": "free", "goal": "rescue", "who": name},
            {
                "side": "blue",
                "goal": "get-out",
                "who": name,
                "area": "the way home",
                "after": "free",
            },
        ],
    }


def _destroy(ground: _Ground) -> Tables:
    """The charges take time to lay. Otherwise one runner would win before anyone could fire."""
    site = ground.guarded_square()
    yard = ground.corners(ground.field.board.grid.within(site, 5))
    return {
        "description": f"Red keeps its powder beyond {ground.landmark}, and expects no visitors.",
        "red": {"unaware": True},
        "grid": ground.rows({site: _POWDER_STORE}),
        "legend": {_POWDER_STORE: {"name": "powder store", "enter": "no", "cover": "heavy"}},
        "areas": {"the powder store": list(site), "the powder yard": yard},
        "objectives": [
            {"side": "blue", "name": "lay", "goal": "hold", "area": "the powder yard", "count": 2},
            {"side": "blue", "goal": "destroy", "area": "the powder store", "after": "lay"},
        ],
    }


def _survive(ground: _Ground) -> Tables:
    last = _ROUNDS_TO_SURVIVE + ground.field.rounds - Battlefield.rounds
    return {
        "description": f"Blue is cut off short of {ground.landmark}, and help is a while away.",
        "objectives": [{"side": "blue", "goal": "survive", "round": last}],
    }


def _get_out(ground: _Ground) -> Tables:
    return {
        "description": f"Blue must leave a false message at {ground.landmark}, and get clear.",
        "areas": {
            "the hiding place": ground.corners(ground.field.marked),
            "the way home": ground.corners(ground.field.starts["blue"]),
        },
        "objectives": [
            {
                "side": "blue",
                "name": "plant",
                "goal": "hold",
                "area": "the hiding place",
                "count": 1,
            },
            {
                "side": "blue",
                "goal": "get-out",
                "area": "the way home",
                "after": "plant",
            },
        ],
    }


_MISSIONS: dict[MissionKind, Callable[[_Ground], Tables]] = {
    "eliminate": _eliminate,
    "breakthrough": _breakthrough,
    "leader": _leader,
    "rescue": _rescue,
    "destroy": _destroy,
    "survive": _survive,
    "get-out": _get_out,
}
