"""All that one decision starts from, worked out from the view and from nothing else."""

from functools import cached_property

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.foes import Foe, foes_of, nearest_friends
from skirmish.ai.habits import habit_of, with_habit
from skirmish.ai.intent import intent_of
from skirmish.ai.roles import role_of
from skirmish.ai.time_in_beats import full_walk
from skirmish.ai.unit_value import DamageValue
from skirmish.ai.weights import Weights
from skirmish.ai.whereabouts import Whereabouts, heard_at, unmet, whereabouts
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS


class Situation:
    def __init__(self, view: View, weights: Weights) -> None:
        self.view = view
        self.role = role_of(view)
        self.level = weights
        """The weights before the unit's habit has scaled them."""
        if view.me.sheet.kind:
            weights = with_habit(weights, habit_of(view.me))
        self.weights = weights
        self.me = view.me
        self.board = view.board
        self.rules = RULESETS[view.rules]
        self.friends = nearest_friends(view)
        self.watched = 0
        """The squares that the unit and its nearest friends see, if any enemy is out of sight."""
        if view.markers or unmet(view):
            for unit in self.me, *self.friends:
                self.watched |= field_of_view(view.board, unit.at)
        self.intent = intent_of(view, weights)
        self.foes = foes_of(view, weights, self.watched, self.intent.protects)
        self.damage_value = DamageValue(view.rules, self.me)
        self.in_sight = [foe for foe in self.foes if foe.seen and foe.lines.out[self.me.at]]
        """The enemies that the deciding unit sees itself."""
        self.walk = full_walk(view, self.me)
        """The half-steps of the deciding unit's whole walk."""

    def best_shot(self, but: Foe | None = None) -> float:
        """The most that the unit could do from where it stands, to any enemy `but` one."""
        return next((shot for shot, foe in self._shots if foe is not but), 0.0)

    @cached_property
    def _shots(self) -> list[tuple[float, Foe]]:
        shots = ((foe.shot_from(self.me.at), foe) for foe in self.in_sight)
        return sorted(shots, key=lambda each: -each[0])

    @cached_property
    def unseen(self) -> Whereabouts:
        return whereabouts(self.view, self.watched)

    @cached_property
    def quarry(self) -> Mask:
        """Where to hunt: an enemy who matters, else any seen, a marker, a noise or their start."""
        view = self.view
        known = known_enemies(self.view)
        seen = [enemy for enemy in known if enemy.id in view.units]
        protects = self.intent.protects
        wanted = [it for it in known if it.vital or self.board.grid.has(protects, it.at)]
        wanted = wanted or seen or known
        squares = [each.at for each in wanted] or heard_at(view)
        return self.board.grid.mask(squares) or view.field.starts[OTHER[view.side]]

    @property
    def wanted_elsewhere(self) -> bool:
        """Whether the objective needs the unit on squares that it has not reached."""
        return bool(self.intent.prize) and not self.board.grid.has(self.intent.goal, self.me.at)
