"""All that a battle starts from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from annotated_types import Interval

from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Placement, Unit


@dataclass(frozen=True)
class Setup:
    """The same setup and the same actions always give the same battle."""

    rules: RulesId
    fog: bool
    seed: int
    field: Battlefield
    placements: tuple[Placement, ...]
    stretch: Annotated[int, Interval(ge=0)] = 0
    """On the clock, the ticks that both sides plan at a time. See `Scene.stretch`."""

    @cached_property
    def units(self) -> dict[int, Unit]:
        """Each unit as it enters the battle, by id."""
        return {each.id: each.unit() for each in self.placements}

    def first_state(self) -> State:
        state = State.empty(self.rules, self.fog, self.field, self.stretch)
        for each in self.placements:
            if each.after_round:
                state.reserves[each.id] = each
            else:
                state.add(self.units[each.id], announced=True)
        return state
