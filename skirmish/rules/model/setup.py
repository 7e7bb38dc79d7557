"""All that a battle starts from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from annotated_types import Interval

from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.mission import Mission, Objective
from skirmish.rules.model.plain_objectives import plain_objectives
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Placement, Unit

NO_MISSION = Mission()


class Reseed(NamedTuple):
    """A new seed for the rolls that follow the first `rolls`."""

    rolls: int
    seed: int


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
    mission: Mission = NO_MISSION
    scenario: str = ""
    """The map's file name, if the battle is fought with the map's own squads."""
    reseeds: tuple[Reseed, ...] = ()
    as_written: bool = False
    """Whether the house rules that override either text are turned off."""

    @cached_property
    def units(self) -> dict[int, Unit]:
        """Each unit as it enters the battle, by id."""
        return {it.id: it.unit()._replace(as_written=self.as_written) for it in self.placements}

    @cached_property
    def objectives(self) -> tuple[Objective, ...]:
        """The mission's own, and then those that the map's one word stands for."""
        own = self.mission.objectives
        plain = plain_objectives(self.field, self.placements)
        return (*own, *(Objective(n, *each) for n, each in enumerate(plain, len(own))))

    @property
    def has_secrets(self) -> bool:
        """Whether either side is shown anything that the other must not see."""
        return bool(self.fog or self.stretch or self.mission.has_secrets)

    def first_state(self) -> State:
        state = State.empty(self.rules, self.fog, self.field, self.stretch)
        state.as_written = self.as_written
        state.objectives = self.objectives
        state.loot = self.mission.loot
        state.briefings = {side: self.mission.story(side).briefing for side in SIDES}
        state.await_cues(dict(enumerate(self.mission.cues)))
        for each in self.placements:
            if each.late:
                state.reserves[each.id] = each
            else:
                state.add(self.units[each.id], announced=True)
        return state
