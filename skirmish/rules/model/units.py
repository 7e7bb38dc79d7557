"""Units: the sheet that a loadout writes, and the unit that it becomes in a battle."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval, MaxLen

from skirmish.board.arcs import gaze
from skirmish.board.board import Board
from skirmish.board.sight import sees
from skirmish.board.squares import Compass, Square
from skirmish.rules.model.conditions import PINNED, Condition, HeldCondition
from skirmish.rules.model.equipment import Armor, Profile, Speed, Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.kinds import KINDS, KindId
from skirmish.rules.model.traits import TRAITS, Perk, Trait, TraitId

Side = Literal["blue", "red", "neutral"]
"""Bystanders are neutral. They have no view and no enemies, and are not among `SIDES`."""
SIDES: tuple[Side, Side] = ("blue", "red")
OTHER: dict[Side, Side] = {"blue": "red", "red": "blue"}

MOST_UNITS = 40
MOST_WEAPONS = 12
BARE_ARMOR_CLASS = 10
HIGHEST_LEVEL = 10

Level = Annotated[int, Interval(ge=1, le=HIGHEST_LEVEL)]
AbilityScore = Annotated[int, Interval(ge=3, le=18)]
Morale = Annotated[int, Interval(ge=2, le=12)]
NaturalArmor = Annotated[int, Interval(ge=0, le=20)]
ArmorClass = Annotated[int, Interval(ge=1, le=40)]
HitPoints = Annotated[int, Interval(ge=1, le=500)]
Ready = Annotated[int, Interval(ge=0, le=2)]

Task = str
"""What a unit on the clock is in the middle of: an action's `kind`, "walk", "watching" or ""."""
Fate = Literal["", "bleeding", "wounded", "dead", "captured", "fled", "withdrew", "escaped"]
IDLING: tuple[Task, ...] = ("wait", "watch", "watching")


@dataclass(frozen=True)
class Sheet:
    """The facts about a unit that no battle changes."""

    name: str
    fist: Profile
    level: Level = 2
    strength: AbilityScore = 10
    dexterity: AbilityScore = 10
    morale: Morale = 8
    armor: Armor | None = None
    shield: bool = False
    natural_armor: NaturalArmor = 0
    armor_class: ArmorClass | None = None
    hit_points: HitPoints | None = None
    """None leaves it to the ruleset."""
    speed_feet: Speed = 30
    traits: tuple[TraitId, ...] = ()
    leader: bool = False
    ready: Ready = 1
    gear: Annotated[tuple[Gear, ...], MaxLen(MOST_WEAPONS)] = ()
    kind: KindId | None = None

    def __post_init__(self) -> None:
        # A stated armor class includes natural armor, so piercing that can't take it below bare.
        if self.armor_class:
            most = max(0, self.armor_class - BARE_ARMOR_CLASS)
            object.__setattr__(self, "natural_armor", min(self.natural_armor, most))

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def talents(self) -> tuple[Trait, ...]:
        """The rows of its traits, and the rule of its kind."""
        traits = tuple(TRAITS[trait] for trait in self.traits)
        return (*traits, KINDS[self.kind].rule) if self.kind else traits

    @cached_property
    def perks(self) -> frozenset[Perk]:
        return frozenset(perk for talent in self.talents for perk in talent.perks)

    @cached_property
    def abilities(self) -> frozenset[str]:
        """The kinds of ability that it has and others lack."""
        return frozenset(ability for talent in self.talents for ability in talent.abilities)


class CarriedWeapon(NamedTuple):
    """A carried weapon and the state that it is in. Its slot is its place in the unit's list."""

    slot: int
    gear: Gear
    loaded: int
    spare: int
    hooked: bool = False
    """Whether it hangs on a swivel rig."""
    jammed: bool = False
    broken: bool = False
    half_loaded: bool = False
    """Between the two turns that a d20 muzzle loader takes."""
    taken: bool = False
    """Whether another unit has it now. It then counts as broken for this one."""

    @property
    def weapon(self) -> Weapon:
        return self.gear.weapon

    @property
    def room(self) -> int:
        """How many rounds a reload could put in."""
        return min(self.gear.weapon.capacity - self.loaded, self.spare)

    def reloaded(self, rounds: int) -> "CarriedWeapon":
        loaded = self.loaded + rounds
        spare = self.spare - rounds
        return self._replace(loaded=loaded, spare=spare, half_loaded=False)

    def fired(self, rounds: int) -> "CarriedWeapon":
        return self._replace(loaded=self.loaded - rounds)

    def unjammed(self) -> "CarriedWeapon":
        return self._replace(jammed=False, half_loaded=False)


class Streak(NamedTuple):
    """A run of the same action on the clock: shots at one target, or rounds into one gun."""

    task: Task
    subject: int
    length: int


WarnedOf = Literal["mark", "sweep", "light", "charge", "shout"]


class Forewarning(NamedTuple):
    """What a unit has shown that it will do next. It is bound by that."""

    of: WarnedOf
    at: Square
    """Where it is aimed."""
    target: int
    """Who stood there as the warning was given."""
    since: int
    origin: Square
    hp: int
    """Where the unit stood, and the hit points that it had."""


class Unit(NamedTuple):
    """A unit at one moment."""

    id: int
    """Fixed for the whole battle. The id says nothing of the unit's side or place in a list."""
    side: Side
    sheet: Sheet
    at: Square
    hp: int
    max_hp: int
    arms: tuple[CarriedWeapon, ...]
    hands: tuple[int, ...]
    """The slots in hand, main hand first."""
    standing: bool = True
    """False once it is out of the battle, and `fate` says how."""
    fate: Fate = ""
    dies_at: int = 0
    """When it dies, if it is bleeding."""
    overkill: int = 0
    """The damage that it took beyond its last hit point."""
    tended: bool = False
    """Whether it has had first aid since it fell."""
    revived: bool = False
    began_down: bool = False
    carried_off: bool = False
    """Whether a friend has carried it off the map."""
    carrying: int | None = None
    """The fallen friend that it carries, who is on its square."""
    loot: int | None = None
    """The loot that it carries, by its place in the scene's."""
    leading: tuple[int, ...] = ()
    """The captives who follow it, in file."""
    keeper: Side | None = None
    """For a captive, the side that last took charge of it."""
    led: bool = False
    """For a captive, whether one of that side is leading it now."""
    fleeing: bool = False
    unaware: bool = False
    facing: Compass | None = None
    """The way that a guard looks, until it is alerted."""
    patrol: tuple[Square, ...] = ()
    """The corners of a guard's round, beginning with the one that it is making for."""
    warning: Forewarning | None = None
    vital: bool = False
    """Whether both sides know that the battle turns on what becomes of it."""
    as_written: bool = False
    """The battle's own `as_written`, for the many rules that are asked about a unit alone."""
    conditions: tuple[HeldCondition, ...] = ()
    ready_at: tuple[tuple[str, int], ...] = ()
    """The kind of each special move that it has used, with the time when it may again."""
    aim: int = 0
    """Turns or actions spent aiming at `aim_at`."""
    aim_at: int | None = None
    watching: bool = False
    watch_at: Square | None = None
    """The place that its watch is aimed at, which makes that an ambush."""
    laid_fire: tuple[Square, int] | None = None
    """The square that it last suppressed, and when."""
    walked: int = 0
    """Half-steps since its d20 turn began."""
    moved_at: int | None = None

    # In rounds
    initiative: int = 0
    roll_off: int = 0
    acted: bool = False
    drew_late: bool = False

    # On the clock
    task: Task = ""
    task_at: int | None = None
    """The unit that the task is aimed at."""
    task_square: Square | None = None
    """Where a grenade is being thrown."""
    sprung: bool = False
    """Whether the task is a watcher's shot, which no step escapes."""
    began: int = 0
    due: int = 0
    """When the task takes effect or, with none, when the unit is free."""
    reeling: int = 0
    """The tick until which shock and pins delay the unit."""
    shock: int = 0
    streak: Streak | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def fighting(self) -> bool:
        """Whether it is standing, on a side, and not fleeing."""
        return self.standing and not self.fleeing and self.side != "neutral"

    @property
    def takes_no_turns(self) -> bool:
        """True of a bystander, and of a guard who has noticed nothing, unless it is fleeing."""
        return (self.unaware or self.side == "neutral") and not self.fleeing

    @property
    def burdened(self) -> bool:
        """Whether it carries loot or leads a captive."""
        return self.loot is not None or bool(self.leading)

    @property
    def on_guard(self) -> bool:
        """Whether it is an unaware guard who notices only what is in its gaze."""
        return self.unaware and self.facing is not None

    def sees(self, board: Board, square: Square) -> bool:
        if self.unaware and self.facing:
            return board.grid.has(gaze(board, self.at, self.facing), square)
        return sees(board, self.at, square)

    @property
    def gone(self) -> bool:
        """Whether it has left the map."""
        return self.carried_off or self.fate in ("fled", "withdrew", "escaped")

    @property
    def lost(self) -> bool:
        """Whether it is out of the fight, other than by getting out as its mission asked."""
        return not (self.standing or self.fate == "escaped" or self.awaits_help)

    def is_given_up(self, time: int) -> bool:
        """Whether it counts as dead only because its side lost the field while it lay bleeding."""
        return self.fate == "dead" and self.dies_at > time

    @property
    def lies_wounded(self) -> bool:
        """Whether it is down but alive, and still on the map."""
        return self.fate in ("bleeding", "wounded") and not self.carried_off

    @property
    def awaits_help(self) -> bool:
        """Whether it still lies where the scenario put it, which counts as no loss."""
        return self.began_down and self.fate == "wounded" and not self.revived

    @property
    def pinned(self) -> int:
        """0 if it is not. In rounds, how many of its turns must end before the pin does."""
        pin = self.held_condition(PINNED) if self.conditions else None
        return pin.turns if pin else 0

    @property
    def pinned_until(self) -> int:
        pin = self.held_condition(PINNED)
        return pin.until if pin else 0

    def has(self, perk: Perk) -> bool:
        if perk in self.sheet.perks:
            return True
        return bool(self.conditions) and any(perk in it.condition.perks for it in self.conditions)

    def held_condition(self, condition: Condition) -> HeldCondition | None:
        for held in self.conditions:
            if held.name == condition.name:
                return held
        return None

    def barred_from(self, kind: str) -> Condition | None:
        """The condition, if any, that keeps the unit from a kind of action."""
        for held in self.conditions:
            if kind in held.condition.bars:
                return held.condition
        return None

    def opposes(self, other: "Unit") -> bool:
        return OTHER.get(self.side) == other.side

    @property
    def held(self) -> list[CarriedWeapon]:
        return [self.arms[slot] for slot in self.hands]

    @property
    def main(self) -> CarriedWeapon | None:
        return self.arms[self.hands[0]] if self.hands else None

    def aim_on(self, target: int | None) -> int:
        return self.aim if self.aim_at == target else 0

    def with_condition(self, name: str, turns: int = 0, until: int = 0, since: int = 0) -> "Unit":
        others = self.without_condition(name).conditions
        held = HeldCondition(name, turns, until, since)
        return self._replace(conditions=tuple(sorted((*others, held))))

    def without_condition(self, name: str) -> "Unit":
        return self._replace(conditions=tuple(it for it in self.conditions if it.name != name))

    def without_aim(self) -> "Unit":
        return self._replace(aim=0, aim_at=None) if self.aim_at is not None else self

    def without_task(self) -> "Unit":
        return self._replace(task="", task_at=None, task_square=None, watching=False, sprung=False)

    def with_arm(self, arm: CarriedWeapon) -> "Unit":
        return self._replace(arms=(*self.arms[: arm.slot], arm, *self.arms[arm.slot + 1 :]))

    def with_taken(self, arm: CarriedWeapon) -> "Unit":
        """The unit with another's weapon in a new last slot, and off any rig."""
        return self.with_arm(arm._replace(slot=len(self.arms), hooked=False))

    def apart_from_the_moment(self) -> "Unit":
        """The unit with only what lasts: its sheet, its weapons, and conditions that don't run out.

        The AI asks the rules about units in this form, and remembers the answers.
        """
        arms = tuple(
            arm.unjammed()._replace(loaded=arm.gear.loaded, spare=arm.gear.spare, broken=False)
            for arm in self.arms
        )
        lasting = tuple(HeldCondition(held.name) for held in self.conditions if not held.runs_out)
        unit = Unit(0, self.side, self.sheet, (0, 0), self.max_hp, self.max_hp, arms, self.hands)
        return unit._replace(conditions=lasting, as_written=self.as_written)


@dataclass(frozen=True)
class Placement:
    """How a unit enters a battle."""

    id: int
    side: Side
    sheet: Sheet
    at: Square
    hit_points: HitPoints
    damage: Annotated[int, Interval(ge=0)] = 0
    """The hit points that it has lost already. With none left, it starts down."""
    rounds: Annotated[int, Interval(ge=0)] | None = None
    """What its first weapon is loaded with, if that is less than usual."""
    late: bool = False
    """Whether it waits for one of the mission's cues to bring it on."""
    placed: bool = False
    """Whether the scenario chose its square, so that its player may not."""
    unaware: bool = False
    facing: Compass | None = None
    patrol: tuple[Square, ...] = ()

    def unit(self) -> Unit:
        arms = tuple(
            CarriedWeapon(slot, gear, gear.loaded, gear.spare, hooked=gear.hooks)
            for slot, gear in enumerate(self.sheet.gear)
        )
        hands = tuple(range(min(self.sheet.ready, len(arms))))
        hp = self.hit_points - self.damage
        unit = Unit(self.id, self.side, self.sheet, self.at, hp, self.hit_points, arms, hands)
        if arms and self.rounds is not None:
            unit = unit.with_arm(arms[0]._replace(loaded=min(self.rounds, arms[0].loaded)))
        if self.unaware and self.side in SIDES:
            unit = unit._replace(unaware=True, facing=self.facing, patrol=self.patrol)
        return unit if hp else unit._replace(standing=False, fate="wounded", began_down=True)
