"""All that one decision starts from, worked out from the view and from nothing else."""

from functools import cached_property

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.foes import foes_of, nearest_friends
from skirmish.ai.mission import mission_of
from skirmish.ai.time_in_beats import full_walk
from skirmish.ai.unit_value import DamageValue
from skirmish.ai.weights import Weights
from skirmish.board.squares import Mask
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.rulesets import RULESETS


class Situation:
    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.me, self.board, self.rules = view.me, view.board, RULESETS[view.rules]
        self.friends = nearest_friends(view)
        self.foes = foes_of(view, weights, self.friends)
        self.mission = mission_of(view, weights)
        self.damage_value = DamageValue(view.rules, self.me)
        self.in_sight = [foe for foe in self.foes if foe.seen and foe.lines.out[self.me.at]]
        """The enemies that the deciding unit sees itself."""
        self.walk = full_walk(view, self.me)
        """The half-steps of the deciding unit's whole walk."""

    @cached_property
    def quarry(self) -> Mask:
        """Where to hunt: a leader, else seen enemies, else markers, else their start."""
        view, known = self.view, known_enemies(self.view)
        wanted = [enemy for enemy in known if enemy.sheet.leader] or view.enemies or known
        return (
            self.board.grid.mask(each.at for each in wanted) or view.field.starts[OTHER[view.side]]
        )

    @property
    def wanted_elsewhere(self) -> bool:
        """Whether the objective needs the unit on squares that it has not reached."""
        return bool(self.mission.prize) and not self.board.grid.has(self.mission.goal, self.me.at)
