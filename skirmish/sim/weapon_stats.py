"""What each weapon did, and for whom, read from a battle's events."""

from collections import Counter, defaultdict
from dataclasses import astuple, dataclass
from typing import NamedTuple

from skirmish.match.match import Match
from skirmish.rules.abilities.warned.bomb import BOMB
from skirmish.rules.model.events import Event, Exploded, Fired, Rolled, Struck, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Side
from skirmish.sim.mission_stats import MissionResult, mission_result
from skirmish.sim.unit_stats import UnitResult


class WeaponMode(NamedTuple):
    side: Side
    weapon: str
    mode: str


@dataclass
class WeaponStats:
    attacks: int = 0
    rounds: int = 0
    hits: int = 0
    """The attacks whose roll hit."""
    damage: int = 0
    drops: int = 0
    friendly_damage: int = 0

    def __add__(self, other: "WeaponStats") -> "WeaponStats":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return WeaponStats(*(mine + theirs for mine, theirs in pairs))


class Counts(NamedTuple):
    uses: dict[WeaponMode, WeaponStats]
    units: dict[int, UnitResult]
    """By id. A unit that never arrived is left out."""
    mission: MissionResult


def counts_in(match: Match) -> Counts:
    # The events are applied as they are counted, since units may arrive or change arms or side.
    state = match.setup.first_state()
    counter = _WeaponCounter(state)
    for step in match.steps:
        for record in step.records:
            counter.add(record.event)
            record.event.apply(state)
    units = {n: UnitResult(unit.fate, counter.kills[n]) for n, unit in state.units.items()}
    return Counts(dict(counter.uses), units, mission_result(match.setup.mission, state))


class _WeaponCounter:
    def __init__(self, state: State) -> None:
        self.uses: dict[WeaponMode, WeaponStats] = defaultdict(WeaponStats)
        self.kills: Counter[int] = Counter()
        self._state = state
        self._last: dict[tuple[int, str], WeaponStats] = {}
        """By unit and weapon, since a grenade may go off after its thrower's next shot."""
        self._current = WeaponStats()
        self._has_hit = False

    def add(self, event: Event) -> None:
        units = self._state.units
        use = self._current
        match event:
            case Fired(unit, slot, mode, rounds):
                self._attack(unit, units[unit].arms[slot].weapon.name, mode, rounds)
            case Struck(unit, _, profile):
                self._attack(unit, profile, "strike", 0)
            case Exploded(charge) if charge.weapon == BOMB:  # It comes from no slot.
                self._attack(charge.by, BOMB.name, "throw", 1)
            case Exploded(charge):
                self._current = self._last[charge.by, charge.weapon.name]
            case Rolled() if event.hits and not self._has_hit:
                use.hits += 1
                self._has_hit = True
            case Wounded(unit, by) if units[unit].side == units[by].side:
                use.friendly_damage += event.damage
            case Wounded():
                use.damage += event.damage
            case Fell(unit, by) if units[unit].side != units[by].side:
                use.drops += 1
                self.kills[by] += 1

    def _attack(self, unit: int, weapon: str, mode: str, rounds: int) -> None:
        use = self.uses[WeaponMode(self._state.units[unit].side, weapon, mode)]
        use.attacks += 1
        use.rounds += rounds
        self._current = use
        self._last[unit, weapon] = use
        self._has_hit = False
