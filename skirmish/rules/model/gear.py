"""A weapon as one unit carries it: with its accessories and ammunition."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval

from skirmish.rules.model.dice import Dice, parse_dice
from skirmish.rules.model.equipment import Profile, Weapon

AccessoryId = Literal[
    "short-barrel", "long-barrel", "flap-holster", "swivel-rig", "spring-sleeve",
    "scope-2", "scope-3", "scope-4", "bipod", "bayonet",
]  # fmt: skip
AmmoId = Literal["ordinary", "explosive", "expanding", "improvised"]
Rounds = Annotated[int, Interval(ge=0, le=10_000)]


class Fit(NamedTuple):
    """The weapons that take an accessory."""

    words: str
    test: Callable[[Weapon], bool]


class Accessory(NamedTuple):
    mount: str
    """A weapon takes one accessory on each mount."""
    fit: Fit
    draw: int = 0
    scope: int = 0


class Ammo(NamedTuple):
    damage: Dice = Dice()
    pen: int = 0
    shock: int = 0
    blunting: int = 0
    """How much less armor it ignores under d20."""


_GUNS = Fit("guns", lambda weapon: weapon.is_gun)
_HANDGUNS = Fit("pistols and derringers", lambda weapon: weapon.kind in ("pistol", "derringer"))
_TAKES_SCOPE = Fit(
    "guns and crossbows",
    lambda weapon: weapon.is_gun or (weapon.kind == "bow" and not weapon.always_ready),
)
_TAKES_BIPOD = Fit(
    "two-handed guns with no mount",
    lambda weapon: weapon.is_gun and weapon.hands == "2" and not weapon.mount,
)
_TAKES_BAYONET = Fit(
    "rifles, carbines, assault rifles and two-handed SMGs",
    lambda weapon: (
        weapon.kind in ("rifle", "carbine", "assault-rifle")
        or (weapon.kind == "smg" and weapon.hands == "2")
    ),
)

ACCESSORIES: dict[AccessoryId, Accessory] = {
    "short-barrel": Accessory("barrel", _GUNS, draw=1),
    "long-barrel": Accessory("barrel", _GUNS, draw=-1),
    "flap-holster": Accessory("holster", _HANDGUNS, draw=-1),
    "swivel-rig": Accessory("holster", _HANDGUNS, draw=1),
    "spring-sleeve": Accessory("holster", _HANDGUNS, draw=1),
    "scope-2": Accessory("scope", _TAKES_SCOPE, scope=2),
    "scope-3": Accessory("scope", _TAKES_SCOPE, scope=3),
    "scope-4": Accessory("scope", _TAKES_SCOPE, scope=4),
    "bipod": Accessory("bipod", _TAKES_BIPOD),
    "bayonet": Accessory("bayonet", _TAKES_BAYONET),
}

AMMO: dict[AmmoId, Ammo] = {
    "ordinary": Ammo(),
    "explosive": Ammo(Dice((6,)), pen=-15, shock=4, blunting=3),
    "expanding": Ammo(Dice(bonus=2), pen=-10, shock=4, blunting=2),
    "improvised": Ammo(Dice(bonus=1), pen=-15, shock=2, blunting=3),
}

JAM_PERCENT = 25


@dataclass(frozen=True)
class Gear:
    """A weapon with its accessories and ammunition, as a loadout gives it."""

    weapon: Weapon
    loaded: Rounds
    """Rounds in it at the start. A weapon that needs no reloading has its whole supply here."""
    spare: Rounds = 0
    accessories: tuple[AccessoryId, ...] = ()
    ammo: AmmoId = "ordinary"
    strikes: tuple[Profile, ...] = ()
    """The ways to strike with it. The first is also the one that it parries with."""

    def __hash__(self) -> int:
        return hash(self.weapon.id)

    @cached_property
    def own_damage(self) -> Dice:
        """The weapon's dice. A shell that lists none does one d10 times its blast."""
        weapon = self.weapon
        if weapon.effect == "shell" and not weapon.damage:
            return Dice((10,) * weapon.blast, tied=weapon.blast)
        return parse_dice(weapon.damage)

    @cached_property
    def damage(self) -> Dice:
        return self.own_damage.plus(AMMO[self.ammo].damage)

    @cached_property
    def scope(self) -> int:
        return sum(ACCESSORIES[accessory].scope for accessory in self.accessories)

    @cached_property
    def draw(self) -> int:
        return self.weapon.d20_draw + sum(ACCESSORIES[each].draw for each in self.accessories)

    @cached_property
    def rests(self) -> bool:
        """Whether it has a bipod or tripod to be braced on."""
        return bool(self.weapon.mount) or "bipod" in self.accessories

    @property
    def hooks(self) -> bool:
        """Whether it is hooked to a rig whenever it is stowed."""
        return "swivel-rig" in self.accessories

    def jams(self, clocked: bool) -> bool:
        """Whether improvised rounds can jam it. Each ruleset defines a self-loader its own way."""
        weapon = self.weapon
        self_loader = (
            weapon.rof_class in ("a", "b") if clocked else weapon.d20_action in ("semi", "auto")
        )
        return self_loader and self.ammo == "improvised"
