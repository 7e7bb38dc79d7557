"""The objectives of each kind of generated mission, as the keys of a map file."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, get_args

from skirmish.content.generate.places import Places
from skirmish.content.generate.rng import Rng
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
_POINTS = 3
"""Fewer than usual, so that holding the place can win before a rout does."""
_CAPTIVES = "Agnes Basil Edda Felix Irma Lars Mina Oscar Rita Tomas"
_ADVICE: dict[MissionKind, tuple[str, str]] = {
    "breakthrough": (
        "Pin those who bar the way, and send two round them.",
        "Watch the ways to your rear, and don't be drawn off them.",
    ),
    "leader": (
        "The gate is watched. Try the back door, and keep your own leader safe.",
        "Once the alarm is raised, stay close to your leader, and look for theirs.",
    ),
    "rescue": (
        "Get close before the first shot, and keep the way home clear.",
        "Once the alarm is raised, get between the captive and their way home.",
    ),
    "destroy": (
        "Get close before the first shot, and clear the house.",
        "Once the alarm is raised, keep someone by the powder.",
    ),
    "survive": (
        "Find cover, stand on watch, and let them come to you.",
        "Time is against you. Pin them, and go round their cover.",
    ),
    "get-out": (
        "Drive off the escort, plant the message, and leave by the track.",
        "They can't plant it while one of you stands there.",
    ),
}
"""Advice for blue and for red, in the missions where their tasks differ."""


class Ground(NamedTuple):
    rows: tuple[str, ...]
    places: Places
    extra_rounds: int
    """What a long march adds to the time limit."""
    rng: Rng

    @property
    def landmark(self) -> str:
        return self.places.landmark

    def labels(self, room: str = "") -> Tables:
        """The shape's labels, and any name for the room with the prize."""
        boxes = self.places.labels | ({room: self.places.room} if room else {})
        return {name: list(box) for name, box in boxes.items()}


def hold_tables(landmark: str, extra_rounds: int) -> Tables:
    return {
        "description": f"Both sides have orders to take {landmark} and hold it.",
        "points": _POINTS,
        "rounds": Battlefield.rounds + extra_rounds if extra_rounds else None,
    }


def mission_tables(kind: MissionKind, ground: Ground) -> Tables:
    mission: Tables = {"rounds": _ROUNDS + 2 * ground.extra_rounds, "labels": ground.labels()}
    if not ground.places.camps:
        mission["red"] = {"unaware": True}
    mission |= _MISSIONS[kind](ground)
    if kind in _ADVICE:
        blue, red = _ADVICE[kind]
        mission["description"] += f"\nBlue: {blue}\nRed: {red}"
    return mission


def _eliminate(ground: Ground) -> Tables:
    return {
        "description": f"Two patrols are about to meet in {ground.landmark}.",
        "rounds": Battlefield.rounds + ground.extra_rounds,
    }


def _breakthrough(ground: Ground) -> Tables:
    return {
        "description": f"Blue must force {ground.landmark} and get into red's rear.",
        "areas": {"red's rear": list(ground.places.way_out)},
        "objectives": [{"side": "blue", "goal": "reach", "area": "red's rear", "count": 2}],
    }


def _leader(ground: Ground) -> Tables:
    return {
        "description": f"Blue's leader has come to {ground.landmark} to settle with red's.",
        "objective": "leader",
        "rounds": Battlefield.rounds + ground.extra_rounds,
    }


def _rescue(ground: Ground) -> Tables:
    name = ground.rng.pick(_CAPTIVES.split())
    return {
        "description": f"Red holds {name} in {ground.landmark}, and expects no visitors.",
        "labels": ground.labels("the cell"),
        "areas": {"the way home": list(ground.places.way_out)},
        "bystanders": [{"name": name, "at": list(ground.places.prize), "morale": 11}],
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


def _destroy(ground: Ground) -> Tables:
    """The charges take time to lay. Otherwise one runner would win before anyone could fire."""
    x, y = ground.places.prize
    rows = list(ground.rows)
    rows[y] = rows[y][:x] + _POWDER_STORE + rows[y][x + 1 :]
    return {
        "description": f"Red keeps its powder in {ground.landmark}, and expects no visitors.",
        "grid": tuple(rows),
        "legend": {_POWDER_STORE: {"name": "powder store", "enter": "no", "cover": "heavy"}},
        "areas": {"the powder store": [x, y], "the powder yard": list(ground.places.room)},
        "objectives": [
            {"side": "blue", "name": "lay", "goal": "hold", "area": "the powder yard", "count": 2},
            {"side": "blue", "goal": "destroy", "area": "the powder store", "after": "lay"},
        ],
    }


def _survive(ground: Ground) -> Tables:
    last = _ROUNDS_TO_SURVIVE + ground.extra_rounds
    return {
        "description": f"Blue is cut off at {ground.landmark}, and help is a while away.",
        "objectives": [{"side": "blue", "goal": "survive", "round": last}],
    }


def _get_out(ground: Ground) -> Tables:
    return {
        "description": f"Blue must leave a false message in {ground.landmark}, and get clear.",
        "areas": {
            "the hiding place": list(ground.places.room),
            "the way home": list(ground.places.way_out),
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


_MISSIONS: dict[MissionKind, Callable[[Ground], Tables]] = {
    "eliminate": _eliminate,
    "breakthrough": _breakthrough,
    "leader": _leader,
    "rescue": _rescue,
    "destroy": _destroy,
    "survive": _survive,
    "get-out": _get_out,
}
