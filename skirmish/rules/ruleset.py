"""What a ruleset is. `d20` and `percentile` are packages that each provide these names.

The questions take the unit apart from the scene, so they can be asked of any unit, anywhere.
"""

from typing import Protocol

from skirmish.rules.actions import Action, Attack, Fire, Strike
from skirmish.rules.battlefield import Battlefield
from skirmish.rules.blast import Exposure
from skirmish.rules.gear import Gear
from skirmish.rules.harm import Risk
from skirmish.rules.odds import Odds
from skirmish.rules.referee import Referee
from skirmish.rules.refusals import Refusal
from skirmish.rules.scene import Scene
from skirmish.rules.schedule import Pace, Slot, Timing, Zone
from skirmish.rules.units import Sheet, Unit


class Ruleset(Protocol):
    CLOCKED: bool
    """Whether actions take time, rather than turns."""
    ROUND: int
    """How much of `Scene.time` makes a round."""
    SMOKE_LASTS: int

    def hit_points(self, sheet: Sheet) -> int: ...

    def time_limit(self, field: Battlefield) -> int: ...

    def order_of_play(self, scene: Scene) -> list[Slot]:
        """Who is still to act, soonest first."""

    def pace(self, unit: Unit) -> Pace: ...

    def zone(self, gear: Gear, distance: int) -> Zone | None:
        """None where the weapon can't be used."""

    def attacks(self, scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
        """The attacks on a target that are worth listing. Some may be refused."""

    def options(self, scene: Scene, unit: Unit) -> list[Action]:
        """The actions with no target that are worth listing. Some may be refused."""

    def extras(self, scene: Scene, unit: Unit, fire: Fire) -> list[int] | None:
        """The enemies that could be added to `fire.others`; None unless it is full auto."""

    def refusal(self, scene: Scene, unit: Unit, action: Action) -> Refusal | None:
        """The one legality check."""

    def odds(self, scene: Scene, unit: Unit, attack: Attack) -> Odds:
        """The rolls that an allowed attack makes."""

    def risks(self, scene: Scene, unit: Unit, attack: Attack) -> list[Risk]:
        """What an allowed attack may do to everyone whom it can reach, its target first."""

    def timing(self, scene: Scene, unit: Unit, action: Action) -> Timing | None:
        """How long an allowed action takes; None where there is no clock."""

    def advance(self, ref: Referee) -> None:
        """Play on until a unit must decide or the battle is over."""

    def resolve(self, ref: Referee, unit: Unit, action: Action) -> None:
        """Carry out, or begin, an allowed action."""

    def pin(self, ref: Referee, number: int) -> None: ...

    def suffer_blast(self, ref: Referee, number: int, reaches: Exposure, by: int) -> None: ...
