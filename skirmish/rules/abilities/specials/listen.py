"""The listener's move: finding the enemy through walls and darkness."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.squares import feet
from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.model.events import Located
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.resolve.referee import Referee

LISTENS_FEET = 80


@dataclass(frozen=True)
class Listen(Special):
    """Put a marker on every unseen enemy within 80'."""

    kind: Literal["listen"] = field(default="listen", repr=False)

    name = "Listen"
    doing = "listening"
    does = "stops to listen"
    about = f"Marks every hidden enemy within {LISTENS_FEET}', through walls and darkness."
    wait = 2

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=5, ends_turn=False, skips_combat_speed=True)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        for enemy in ref.state.standing(OTHER[unit.side]):
            hidden = enemy.id not in ref.state.known[unit.side]
            if hidden and feet(unit.at, enemy.at) <= LISTENS_FEET:
                ref.emit(Located(enemy.id))
