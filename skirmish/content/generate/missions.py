"""The objectives and events of each kind of generated mission, as the keys of a map file."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, get_args

from skirmish.board.squares import compass
from skirmish.content.generate.places import Places
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.stations import CHIEF, GUN, HELP, WAVES, in_waves, on_guard
from skirmish.content.validation import Entry
from skirmish.rules.model.battlefield import Battlefield

MissionKind = Literal[
    "hold", "eliminate", "breakthrough", "leader", "rescue", "destroy", "survive", "get-out"
]
MISSION_KINDS: tuple[MissionKind, ...] = get_args(MissionKind)
MEETINGS: tuple[MissionKind, ...] = "hold", "eliminate"
"""Both sides march on from their start squares, so these maps place nobody."""

Tables = dict[str, Any]
POWDER_STORE = "Ω"
POWDER_STORE_TERRAIN = {"name": "powder store", "enter": "no", "cover": "heavy"}
_ROUNDS = 24
"""Enough to go round by the back, and to wait for a guard to pass."""
ROUNDS_TO_SURVIVE = 8
_ROUNDS_BETWEEN_WAVES = 2
_FULL_ALARM = 3
_FULL_WITH_A_BELL = 5
"""Gunfire alone is slow to fill this, so it pays to stop the runner."""
POINTS_TO_HOLD = 3
"""Fewer than usual, so that holding the place can win before a rout does."""
CAPTIVES = "Agnes Basil Edda Felix Irma Lars Mina Oscar Rita Tomas"
_BY_THE_BACK = "The gate is watched. Slip in by the back door when the round has passed"
_ADVICE: dict[MissionKind, tuple[str, str]] = {
    "breakthrough": (
        "They will see anyone in the open street, however far off. The side ways lead round them.",
        "Keep the street under fire, and shoot whoever sets to work.",
    ),
    "leader": (
        f"{_BY_THE_BACK}, and make for the back room. They won't give their leader up.",
        "Once you are alerted, keep them from your leader's door.",
    ),
    "rescue": (
        f"{_BY_THE_BACK}, and knock out anyone in the house.",
        "Once you are alerted, cover the cell. Drop whoever leads the captive away.",
    ),
    "destroy": (
        f"{_BY_THE_BACK}, and knock out anyone in the house.",
        "Once you are alerted, cover the powder. A wound breaks their work off.",
    ),
    "survive": (
        "Find cover, stand on watch, and turn to meet each wave.",
        "Time is against you. Pin them, and go round their cover.",
    ),
    "get-out": (
        "Get close before the first shot. The box is heavy, so cover whoever carries it.",
        "Once you are alerted, cover the wagon. Drop whoever carries the box away.",
    ),
}
"""Advice for blue and for red, in the missions where their tasks differ."""


class Ground(NamedTuple):
    rows: tuple[str, ...]
    places: Places
    extra_rounds: int
    """What a long march adds to the time limit."""
    rng: Rng
    stations: list[Entry]
    """Where each of red's units begins."""

    @property
    def landmark(self) -> str:
        return self.places.landmark

    def labels(self, room: str = "") -> Tables:
        """The shape's labels, and any name for the room with the prize."""
        boxes = self.places.labels | ({room: self.places.room} if room else {})
        return {name: list(box) for name, box in boxes.items()}

    def has(self, group: str) -> bool:
        """A small force may have nobody for a group, and then no event can name it."""
        return any(station.get("group") == group for station in self.stations)


def stations_for(kind: MissionKind, places: Places, roles: Sequence[str]) -> list[Entry]:
    if kind in MEETINGS:
        return []
    if kind == "survive":
        return in_waves(places, roles)
    return on_guard(places, roles, chief=kind == "leader")


def hold_tables(landmark: str, extra_rounds: int) -> Tables:
    return {
        "description": f"Both sides have orders to take {landmark} and hold it.",
        "points": POINTS_TO_HOLD,
        "rounds": Battlefield.rounds + extra_rounds if extra_rounds else None,
    }


def mission_tables(kind: MissionKind, ground: Ground) -> Tables:
    mission: Tables = {"rounds": _ROUNDS + 2 * ground.extra_rounds, "labels": ground.labels()}
    if ground.places.help:
        mission |= _alarm(ground)
    mission |= _MISSIONS[kind](ground)
    if kind in _ADVICE:
        blue, red = _ADVICE[kind]
        mission["description"] += f"\nBlue: {blue}\nRed: {red}"
    return mission


def stakes(kind: MissionKind, tables: Tables) -> Tables:
    """What a mission asks beyond its goal when it stands alone. A campaign sets its own terms."""
    more: Tables = {}
    if kind not in ("leader", "survive"):
        more["blue"] = tables.get("blue", {}) | {"must_finish": True}
    if "bell" in tables.get("alarm", {}):
        *first, last = tables["objectives"]
        last = {"name": "done"} | last
        quiet = {"side": "blue", "name": "quiet", "goal": "story", "optional": True}
        more["objectives"] = [*first, last, quiet | {"text": "Do it before the alarm is full"}]
        more["events"] = [
            *tables.get("events", ()),
            {"when": "alarm", "fail": "quiet"},
            {"when": "met", "objective": last["name"], "meet": "quiet"},
        ]
    return more


def _alarm(ground: Ground) -> Tables:
    bell = ground.places.bell
    tables: Tables = {
        "red": {"unaware": True},
        "alarm": {"full": _FULL_WITH_A_BELL, "bell": list(bell)} if bell else {"full": _FULL_ALARM},
    }
    if ground.has(HELP):
        side = _side_of(ground, HELP)
        tables["blue"] = {"briefing": f"If the alarm is raised, help will come from the {side}."}
        say = f"Help for the guards comes from the {side}."
        tables["events"] = [{"when": "alarm", "arrive": HELP, "say": say}]
    return tables


def _side_of(ground: Ground, group: str) -> str:
    x, y = next(it["at"] for it in ground.stations if it.get("group") == group)
    return compass((len(ground.rows[0]) // 2, len(ground.rows) // 2), (x, y))


# A campaign's events may name these areas and objectives, so the names must not change.


def _eliminate(ground: Ground) -> Tables:
    return {
        "description": f"Two patrols are about to meet in {ground.landmark}.",
        "rounds": Battlefield.rounds + ground.extra_rounds,
    }


def _breakthrough(ground: Ground) -> Tables:
    places = ground.places
    assert places.watched
    say = "Someone has been seen in the open street, and a shout goes up from the barricade."
    events: list[Entry] = [
        {"when": "in", "who": "blue", "area": list(places.watched), "wake": "red", "say": say}
    ]
    if ground.has(GUN):
        order = {"who": GUN, "to": "guard", "area": list(places.gun.at)}
        events.append({"when": "time", "round": 0, "order": order})
    return {
        "description": f"Red has barricaded {ground.landmark}, and blue's wagons must get through.",
        "red": {"unaware": True},
        "labels": {},
        "areas": ground.labels() | {"red's rear": list(places.way_out)},
        "objectives": [
            {"side": "blue", "name": "open", "goal": "destroy", "area": "the barricade", "work": 3},
            {"side": "blue", "goal": "reach", "area": "red's rear", "count": 2, "after": "open"},
        ],
        "events": events,
    }


def _leader(ground: Ground) -> Tables:
    return {
        "description": f"Red's leader is wanted dead or alive, and lies low in {ground.landmark}.",
        "labels": ground.labels("the back room"),
        "red": {"unaware": True, "to_the_last": True},
        "objectives": [{"side": "blue", "goal": "defeat", "who": CHIEF, "wanted": "dead"}],
    }


def _rescue(ground: Ground) -> Tables:
    name = ground.rng.pick(CAPTIVES.split())
    home = "the way home"
    return {
        "description": f"Red holds {name} in {ground.landmark}, and expects no visitors.",
        "labels": ground.labels("the cell"),
        "areas": {home: list(ground.places.way_out)},
        "bystanders": [{"name": name, "at": list(ground.places.prize), "morale": 11}],
        "objectives": [
            {"side": "blue", "name": "free", "goal": "rescue", "who": name, "led": True},
            {"side": "blue", "goal": "get-out", "who": name, "area": home, "after": "free"},
        ],
    }


def _destroy(ground: Ground) -> Tables:
    x, y = ground.places.prize
    rows = list(ground.rows)
    rows[y] = rows[y][:x] + POWDER_STORE + rows[y][x + 1 :]
    store = "the powder store"
    return {
        "description": f"Red keeps its powder in {ground.landmark}, and expects no visitors.",
        "grid": tuple(rows),
        "legend": {POWDER_STORE: POWDER_STORE_TERRAIN},
        "areas": {store: [x, y], "the powder yard": list(ground.places.room)},
        "objectives": [
            {"side": "blue", "name": "lay", "goal": "destroy", "area": store, "work": 3}
        ],
    }


def _survive(ground: Ground) -> Tables:
    last = ROUNDS_TO_SURVIVE + ground.extra_rounds
    waves = [wave for wave in WAVES if ground.has(wave)]
    events: list[Entry] = []
    for number, wave in enumerate(waves[1:], 1):
        events.append({"when": "time", "round": number * _ROUNDS_BETWEEN_WAVES, "arrive": wave})
        events.append({"when": "down", "who": waves[:number], "arrive": wave})
    sides = ", and then the ".join(_side_of(ground, wave) for wave in waves)
    return {
        "description": f"Blue is cut off at {ground.landmark}, and help is a while away.",
        "blue": {"briefing": f"They will come from the {sides}."},
        "objectives": [{"side": "blue", "goal": "survive", "round": last}],
        "events": events,
    }


def _get_out(ground: Ground) -> Tables:
    places = ground.places
    box = "the strongbox"
    home = "the way home"
    unchain = {"side": "blue", "name": "plant", "goal": "use", "area": "the wagon", "work": 2}
    return {
        "description": "Red's pay wagon has halted on the road, with a strongbox chained to it.",
        "labels": {},
        "areas": {
            "the wagon": list(places.prize),
            "the hiding place": list(places.room),
            home: list(places.way_out),
        },
        "loot": [{"name": box, "at": list(places.prize)}],
        "objectives": [
            unchain | {"text": "Break the strongbox's chain"},
            {"side": "blue", "goal": "get-out", "loot": box, "area": home, "after": "plant"},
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
