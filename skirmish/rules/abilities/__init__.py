"""The abilities, one to a file. docs/architecture.md says how to add one."""

from functools import lru_cache

from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.carry import Carry, PutDown
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.doors import CloseDoor, OpenDoor
from skirmish.rules.abilities.draw import Draw, SwapHands, Unhook
from skirmish.rules.abilities.free import Free
from skirmish.rules.abilities.knock_out import KnockOut
from skirmish.rules.abilities.lead import Lead, LetGo
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.loot import DropLoot, TakeLoot
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.ring import Ring
from skirmish.rules.abilities.seize import Seize
from skirmish.rules.abilities.specials.called_shot import CalledShot
from skirmish.rules.abilities.specials.dare import Dare
from skirmish.rules.abilities.specials.flush import Flush
from skirmish.rules.abilities.specials.hit_and_run import HitAndRun
from skirmish.rules.abilities.specials.hurl import Hurl
from skirmish.rules.abilities.specials.listen import Listen
from skirmish.rules.abilities.specials.pin_down import PinDown
from skirmish.rules.abilities.specials.rush import Rush
from skirmish.rules.abilities.specials.snap_shot import SnapShot
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.abilities.specials.speed_load import SpeedLoad
from skirmish.rules.abilities.specials.spur import Spur
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.take import Take
from skirmish.rules.abilities.use import Use
from skirmish.rules.abilities.warned import ChargeAt, LightBomb, Mark, Sweep
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.abilities.work import Work
from skirmish.rules.check.modifiers import can_use
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit

__all__ = [
    "Aid", "Aim", "CalledShot", "Carry", "ChargeAt", "CloseDoor", "Dare", "Defer", "Draw",
    "DropLoot", "Flush", "Free", "HitAndRun", "Hurl", "KnockOut", "Lead", "Leave", "LetGo",
    "LightBomb", "Listen", "Mark", "OpenDoor", "PinDown", "PutDown", "Reload", "Ring", "Rush",
    "Seize", "SnapShot", "SpeedLoad", "Spur", "Suppress", "SwapHands", "Sweep", "Take", "TakeLoot",
    "Unhook", "Use", "Watch", "Work",
]  # fmt: skip
"""The names that `skirmish.api` offers to bots."""

SPECIALS: tuple[type[Special], ...] = (
    CalledShot,
    Dare,
    Flush,
    HitAndRun,
    Hurl,
    Listen,
    PinDown,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
    Mark,
    Sweep,
    LightBomb,
    ChargeAt,
)
JOBS: tuple[type[Ability], ...] = Work, TakeLoot, Lead, Seize, DropLoot, LetGo
"""Those that only a mission has any use for."""
ABILITIES: tuple[type[Ability], ...] = (
    KnockOut,
    Ring,
    *SPECIALS,
    Reload,
    Draw,
    SwapHands,
    Unhook,
    CloseDoor,
    OpenDoor,
    Aid,
    Free,
    Carry,
    PutDown,
    Take,
    Use,
    *JOBS,
    Leave,
    Watch,
    Aim,
    Suppress,
    Defer,
)
"""In the order that the screen lists them."""


def offered_abilities(scene: Scene, unit: Unit) -> list[Ability]:
    """The uses of abilities that are worth listing for a unit. Some may be refused."""
    return [
        ability for kind in known_abilities(scene, unit) for ability in kind.offers(scene, unit)
    ]


def known_abilities(scene: Scene, unit: Unit) -> list[type[Ability]]:
    """The kinds of ability that the unit could have a use for in this battle."""
    return _known(unit.sheet.abilities, bool(scene.objectives))


def specials_of(unit: Unit) -> list[type[Special]]:
    """The special moves that a unit has in this battle, ready or not."""
    specials = (kind for kind in SPECIALS if can_use(unit.sheet.abilities, kind.kind))
    return [kind for kind in specials if not (kind.overrides_text and unit.as_written)]


@lru_cache(maxsize=256)
def _known(granted: frozenset[str], has_mission: bool) -> list[type[Ability]]:
    kinds = (kind for kind in ABILITIES if has_mission or kind not in JOBS)
    return [kind for kind in kinds if can_use(granted, kind.kind)]
