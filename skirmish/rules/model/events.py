"""Events: the facts of a battle that both rulesets share. Only applying one changes the state.

A save holds each event by its class's name and its fields' names, so renaming either needs a
migration, and a new field needs a default. An event carries its whole outcome: `apply` consults no
rule and no figure, or a change to the rules would change old saves.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple, Self, dataclass_transform

from skirmish.board.squares import Square
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.conditions import ARM_HURT, LEG_HURT
from skirmish.rules.model.equipment import BodyPart
from skirmish.rules.model.plans import Plan
from skirmish.rules.model.scene import Charge, Outcome
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES, Placement, Side, Unit
from skirmish.rules.model.view import Marker

EVENTS: dict[str, type["Event"]] = {}
"""Every kind of event, by the name that saves know it by."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Event:
    """Something that happened. Each subclass is made a dataclass, and is registered."""

    def __init_subclass__(cls, family: bool = False) -> None:
        """`family` marks a base class for several kinds of event, which is never saved itself."""
        # Generating more for every subclass would slow the game's start. mypy keeps them frozen.
        dataclass(eq=False, repr=False)(cls)
        if not family and EVENTS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"There is an event named {cls.__name__} already.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def apply(self, state: State) -> None:
        """Change the state. Some facts, such as a roll, change nothing."""

    def seen_by(self, state: State, side: Side) -> bool:
        """Whether a side witnesses the event. Called just before the event is applied."""
        return True

    def as_told(self, state: State, side: Side) -> Self:
        """The event without what a side that witnessed it could not know."""
        return self


class Record(NamedTuple):
    event: Event
    witnesses: tuple[Side, ...]


class UnitEvent(Event, family=True):
    """Something that one unit does or suffers. It is seen by each side that has it in view."""

    told: ClassVar[str] = ""
    """The log's sentence, where a fixed one will do. It may hold {unit}, and {weapon} or {target}
    if the event has a `slot` or a `target`."""
    unit: int

    def apply(self, state: State) -> None:
        state.put(self.after(state.units[self.unit]))

    def after(self, unit: Unit) -> Unit:
        """The unit as the event leaves it. Override `apply` to change anything else."""
        return unit

    def seen_by(self, state: State, side: Side) -> bool:
        return self.unit in state.known[side]


class Private(UnitEvent, family=True):
    """Seen only by the unit's own side."""

    def seen_by(self, state: State, side: Side) -> bool:
        return state.units[self.unit].side == side


class Noticed(Event, family=True):
    """Something that happens at a place, and is known only to some sides."""

    noticed_by: tuple[Side, ...] = field(default=SIDES, kw_only=True)

    def seen_by(self, state: State, side: Side) -> bool:
        return side in self.noticed_by

    def as_told(self, state: State, side: Side) -> Self:
        return replace(self, noticed_by=(side,))


class Joined(Event):
    """A unit entered the battle after its start."""

    placement: Placement

    def seen_by(self, state: State, side: Side) -> bool:
        return side in state.told_of(self.placement.side)

    def apply(self, state: State) -> None:
        state.reserves.pop(self.placement.id, None)
        state.add(self.placement.unit(), announced=False)


class Stepped(UnitEvent):
    """A unit moved one square, at a cost in half-steps."""

    to: Square
    cost: int

    def after(self, unit: Unit) -> Unit:
        return unit._replace(at=self.to, walked=unit.walked + self.cost).without_aim()

    def apply(self, state: State) -> None:
        state.put(self.after(state.units[self.unit])._replace(moved_at=state.time))


class Gained(UnitEvent):
    """A unit came into a condition. `turns` and `until` are those of a `HeldCondition`."""

    condition: str
    turns: int = 0
    until: int = 0

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        state.put(unit.with_condition(self.condition, self.turns, self.until, since=state.time))


class Lost(UnitEvent):
    """A unit's condition ended."""

    condition: str

    def after(self, unit: Unit) -> Unit:
        return unit.without_condition(self.condition)


class Halted(Private):
    """A walk stopped short."""

    why: Literal["sighting", "blocked", "grenade", "pinned"]


class Planned(Private):
    """The unit has a new plan."""

    plan: Plan

    def apply(self, state: State) -> None:
        state.plans[self.unit] = self.plan


class Intelligence(Event, family=True):
    """A change in what a side knows of one enemy."""

    unit: int

    def seen_by(self, state: State, side: Side) -> bool:
        return state.units[self.unit].side != side


class Sighted(Intelligence):
    """The enemy came into view. That is no news if it was seen just now, or about there."""

    news: bool = True

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        state.announce(unit)
        state.known[OTHER[unit.side]].add(unit.id)
        state.markers[OTHER[unit.side]].pop(unit.id, None)
        state.bodies[OTHER[unit.side]].pop(unit.id, None)
        if unit.standing:
            state.contact = state.time


class LostSight(Intelligence):
    """The enemy went out of view, and left a marker."""

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        state.known[OTHER[unit.side]].remove(unit.id)
        # The friend that it carries may drop out of the side's view, so the marker names none.
        state.markers[OTHER[unit.side]][unit.id] = Marker(unit._replace(carrying=None), state.time)
        state.contact = state.time


class Searched(Intelligence):
    """Someone came next to the enemy's marker, or saw where it had lain, and found nobody."""

    def apply(self, state: State) -> None:
        side = OTHER[state.units[self.unit].side]
        if not state.bodies[side].pop(self.unit, None):
            del state.markers[side][self.unit]


class Remembered(Intelligence):
    """A fallen enemy is about to change out of sight, so the side keeps it as it was."""

    def seen_by(self, state: State, side: Side) -> bool:
        return False

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        state.known[OTHER[unit.side]].remove(unit.id)
        state.bodies[OTHER[unit.side]][unit.id] = unit


class Revealed(Event):
    """After a long quiet each side learns where its enemies are, and nothing else about them."""

    def apply(self, state: State) -> None:
        for side in SIDES:
            enemies = state.standing(OTHER[side])
            for enemy in enemies:
                _mark(state, enemy)
            state.markers[side] = {enemy.id: state.markers[side][enemy.id] for enemy in enemies}
        state.contact = state.time


class Located(Intelligence):
    """An enemy out of sight was heard, so the side learns where it is, and nothing else."""

    def apply(self, state: State) -> None:
        _mark(state, state.units[self.unit])


def _mark(state: State, enemy: Unit) -> None:
    side = OTHER[enemy.side]
    old = state.markers[side].get(enemy.id)
    as_known = old.unit if old else state.as_entered[enemy.id]
    as_known = as_known._replace(facing=None, patrol=(), warning=None)
    state.announce(enemy)
    state.bodies[side].pop(enemy.id, None)
    state.markers[side][enemy.id] = Marker(as_known._replace(at=enemy.at), state.time)


class Fired(UnitEvent):
    """A weapon was fired or thrown; the rolls follow."""

    slot: int
    mode: str
    rounds: int
    at: Square

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot].fired(self.rounds)).without_aim()

    def apply(self, state: State) -> None:
        unit = self.after(state.units[self.unit])
        if self.mode == "suppress":
            unit = unit._replace(laid_fire=(self.at, state.time))
        state.put(unit)


class Struck(UnitEvent):
    """A blow was swung; the roll follows."""

    target: int
    profile: str
    """The profile's name as the player reads it."""

    def after(self, unit: Unit) -> Unit:
        return unit.without_aim()


class Rolled(UnitEvent):
    """An attack's roll, and its result for one target."""

    chance: Chance
    face: int
    hits: int

    def seen_by(self, state: State, side: Side) -> bool:
        known = state.known[side]
        target = self.chance.target
        return self.unit in known and (target is None or target in known)


Test = str
"""What a check is of: "morale", "surrender", "rout", "reload", "dodge", "parry" or an ability's."""


class Checked(UnitEvent):
    """A check: a roll that passes if it is no more than `needs`."""

    test: Test
    face: int
    modifier: int
    needs: int

    @property
    def passed(self) -> bool:
        return self.face + self.modifier <= self.needs


class Suffered(UnitEvent, family=True):
    """Harm came to a unit. `by` is the unit that caused it."""

    by: int

    def as_told(self, state: State, side: Side) -> Self:
        return replace(self, by=state.blamed(self.by, side))


class Wounded(Suffered):
    """A hit took effect."""

    cause: Literal["shot", "stray", "blow", "blast", "fragment"]
    dice: str
    rolled: int
    damage: int
    shock: int = 0
    place: BodyPart | None = None
    stopped: bool = False
    """Whether armor stopped it."""

    def after(self, unit: Unit) -> Unit:
        if self.damage or self.shock:
            unit = unit.without_aim()
        if self.damage and self.place == "arms":
            unit = unit.with_condition(ARM_HURT.name)
        if self.damage and self.place == "legs":
            unit = unit.with_condition(LEG_HURT.name)
        return unit._replace(
            hp=max(0, unit.hp - self.damage),
            overkill=unit.overkill + max(0, self.damage - unit.hp),
            shock=unit.shock + self.shock,
        )


class Aimed(UnitEvent):
    """A unit aimed. `aim` counts the actions that it has spent aiming so far."""

    target: int
    aim: int

    def after(self, unit: Unit) -> Unit:
        return unit._replace(aim=self.aim, aim_at=self.target)


class AimLost(UnitEvent):
    """A unit lost its aim, because the target fell or went out of sight."""

    def after(self, unit: Unit) -> Unit:
        return unit.without_aim()


class WatchSet(UnitEvent):
    """A unit began to watch, or to lie in ambush for a place."""

    at: Square | None = None

    def after(self, unit: Unit) -> Unit:
        return unit._replace(watching=True, watch_at=self.at)


class WatchSprung(UnitEvent):
    """A watcher caught its target. `aim` is how well aimed its shot is."""

    target: int
    aim: int = 0

    def after(self, unit: Unit) -> Unit:
        if self.aim:
            unit = unit._replace(aim=self.aim, aim_at=self.target)
        return unit._replace(watching=False, sprung=unit.task == "watching")


class Drew(UnitEvent):
    """A unit changed weapons. `hands` is the slots that it now holds, main hand first."""

    hands: tuple[int, ...]
    hooked: tuple[int, ...] = ()
    """The slots of the stowed guns that hang on a rig."""

    def after(self, unit: Unit) -> Unit:
        for slot in self.hooked:
            unit = unit.with_arm(unit.arms[slot]._replace(hooked=True))
        return unit._replace(hands=self.hands).without_aim()


class WeaponEvent(UnitEvent, family=True):
    """An event about one of the unit's weapons."""

    slot: int


class Reloaded(WeaponEvent):
    """The weapon was loaded with `rounds` of the spare rounds."""

    rounds: int
    hurried: bool = False

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot].reloaded(self.rounds))


class Jammed(WeaponEvent):
    """The gun can't fire until it is cleared."""

    told: ClassVar[str] = "{unit}'s {weapon} jams."

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot]._replace(jammed=True))


class JamCleared(WeaponEvent):
    """The gun can fire again."""

    told: ClassVar[str] = "{unit} clears the {weapon}."

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot].unjammed())


class Unhooked(WeaponEvent):
    """The gun came off its rig."""

    told: ClassVar[str] = "{unit} unhooks the {weapon}."

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot]._replace(hooked=False))


class Broke(WeaponEvent):
    """The weapon broke and was dropped. From a stack of thrown weapons, only one is lost."""

    told: ClassVar[str] = "{unit}'s {weapon} breaks."

    def after(self, unit: Unit) -> Unit:
        arm = unit.arms[self.slot]
        if arm.weapon.is_thrown:
            return unit.with_arm(arm._replace(loaded=arm.loaded - 1))
        hands = tuple(slot for slot in unit.hands if slot != self.slot)
        return unit.with_arm(arm._replace(broken=True))._replace(hands=hands, streak=None)


class ChargeEvent(Noticed, family=True):
    """An event about a grenade or a shell."""

    charge: Charge

    def as_told(self, state: State, side: Side) -> Self:
        charge = self.charge._replace(by=state.blamed(self.charge.by, side))
        return replace(self, charge=charge, noticed_by=(side,))


class Landed(ChargeEvent):
    """A grenade came down, with its fuse burning."""

    def apply(self, state: State) -> None:
        state.charges += (self.charge,)
        for side in self.noticed_by:
            state.noticed[side] += (self.charge,)


class Exploded(ChargeEvent):
    """A grenade or shell went off."""

    def apply(self, state: State) -> None:
        state.charges = tuple(charge for charge in state.charges if charge != self.charge)


class Scored(Event):
    """A side scored. `points` is its new total."""

    side: Side
    points: int

    def apply(self, state: State) -> None:
        state.points[self.side] = self.points


class Ended(Event):
    """The battle is over."""

    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome = self.outcome
        state.actor = None
        state.volley = None
