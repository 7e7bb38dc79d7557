"""The questions that anyone may ask of a ruleset. The screen and the AI know no more of either.

`d20` and `percentile` are packages that each provide these names, and those of `Resolver`.
The unit is passed separately from the scene, so one can ask about any unit on any square.
"""

from typing import NamedTuple, Protocol

from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Action, Attack, Fire, Strike
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId, Scene
from skirmish.rules.model.units import CarriedWeapon, Sheet, Unit
from skirmish.rules.odds.blast import Exposure
from skirmish.rules.odds.harm import Harm, Risk


class Timing(NamedTuple):
    """Ticks from an order until it takes effect, and until the unit is free."""

    lands: int
    free: int


class Pace(NamedTuple):
    """Half-steps left for a walk and for a run. On the clock they are a guide, not a limit."""

    walk: int
    run: int
    steady: int = 10**6
    """Those that it can walk and still make all its attacks. Less than 0 once it can't."""


class Upcoming(NamedTuple):
    """A place in the order of play: a unit with its initiative, or the tick when it next acts."""

    unit: Unit
    when: int


class Zone(NamedTuple):
    """A weapon's range increment or band at some distance."""

    mark: str
    """One character, for the map."""
    name: str


class Reloading(NamedTuple):
    """One reload of a weapon."""

    rounds: int
    """The most rounds that one reload puts in."""
    actions: int = 1


class FullAutoLimits(NamedTuple):
    most_others: int
    """How many enemies full auto can cover besides its target."""
    least_bullets: int = 0
    """The fewest bullets for each target, in a ruleset where the player chooses how many."""
    lag: int = 0
    """The extra bullets that the gun fires after the last one ordered."""


Card = list[tuple[str, str]]
"""Figures for the player to read, each with a label."""


class Ruleset(Protocol):
    CLOCKED: bool
    """Whether actions take time, rather than turns. `Scene.clocked` says the same of a battle."""
    ROUND: int
    """How much of `Scene.time` makes a round."""
    FUSE: int
    """How long a grenade lies before it goes off."""
    PIN_DELAY: int
    """How long a pin puts off what a unit is doing."""
    FULL_AUTO_LIMITS: FullAutoLimits

    def hit_points(self, sheet: Sheet) -> int: ...

    def time_limit(self, field: Battlefield) -> int: ...

    def order_of_play(self, scene: Scene) -> list[Upcoming]:
        """Who is still to act, soonest first."""

    def pace(self, unit: Unit) -> Pace: ...

    def zone(self, gear: Gear, distance: int) -> Zone | None:
        """None where the weapon can't be used."""

    def out_of_range(self, gear: Gear, distance: int) -> Refusal | None: ...

    def is_automatic(self, weapon: Weapon) -> bool: ...

    def is_braced(self, scene: Scene, unit: Unit, attack: Action) -> bool:
        """Whether the unit has stood still for long enough to make the attack from a tripod."""

    def attacks(self, scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
        """The attacks on a target that are worth listing. Some may be refused."""

    def extras(self, scene: Scene, unit: Unit, fire: Fire) -> list[int] | None:
        """The enemies that could be added to `fire.others`; None unless it is full auto."""

    def refusal(self, scene: Scene, unit: Unit, action: Action) -> Refusal | None:
        """The one legality check."""

    def as_it_lands(self, scene: Scene, unit: Unit, attack: Attack) -> tuple[Scene, Unit]:
        """The scene and the attacker, less any conditions that end before the attack is made."""

    def odds(self, scene: Scene, unit: Unit, attack: Attack) -> Odds:
        """The rolls that an allowed attack makes."""

    def risks(self, scene: Scene, unit: Unit, attack: Attack) -> list[Risk]:
        """What an allowed attack may do to everyone whom it can reach, its target first."""

    def timing(self, scene: Scene, unit: Unit, action: Action) -> Timing | None:
        """How long an allowed action takes; None where there is no clock."""

    def blast_harms(self, sheet: Sheet, blast_effect: Exposure) -> tuple[Harm, ...]:
        """What the part of an explosion that reaches a unit may do to it."""

    def watch_shot(self, scene: Scene, watcher: Unit, enemy: Unit) -> Fire | None:
        """The attack that a watcher makes, if any, on an enemy that has stepped to its square."""

    def reloading(self, unit: Unit, arm: CarriedWeapon) -> Reloading: ...

    def after_firing(self, scene: Scene, unit: Unit, fire: Fire) -> Unit:
        """The unit with the rounds that it would have left after an allowed order."""

    def weapon_card(self, gear: Gear) -> Card:
        """What matters in these rules about a weapon that shoots or is thrown."""

    def house_figures(self, gear: Gear) -> list[str]:
        """The figures on the weapon's card that are house rules, not from the published text."""

    def defense_card(self, sheet: Sheet) -> Card: ...


RULESETS: dict[RulesId, Ruleset] = {}
"""The rulesets by name. `rules/__init__.py` fills it in, so that an ability can ask either one."""
