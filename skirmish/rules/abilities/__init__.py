"""The abilities, one to a file. docs/architecture.md says how to add one."""

from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import CloseDoor, OpenDoor
from skirmish.rules.abilities.draw import Draw, SwapHands, Unhook
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.take import Take
from skirmish.rules.abilities.use import Use
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.modifiers import can_use
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit

__all__ = [
    "Aid", "Aim", "CloseDoor", "Draw", "Leave", "OpenDoor", "Reload", "Suppress", "SwapHands",
    "Take", "Unhook", "Use", "Watch",
]  # fmt: skip
"""The names that `skirmish.api` offers to bots."""

ABILITIES: tuple[type[Ability], ...] = (
    Reload,
    Draw,
    SwapHands,
    Unhook,
    CloseDoor,
    OpenDoor,
    Aid,
    Take,
    Use,
    Leave,
    Watch,
    Aim,
    Suppress,
)
"""In the order that the screen lists them."""


def offered_abilities(scene: Scene, unit: Unit) -> list[Ability]:
    """The uses of abilities that are worth listing for a unit. Some may be refused."""
    known = (kind for kind in ABILITIES if can_use(unit.sheet, kind.kind))
    return [ability for kind in known for ability in kind.offers(scene, unit)]
