"""All that one decision starts from, worked out from the view and from nothing else."""

from functools import cached_property

from skirmish.ai.foes import foes_of, nearest_friends
from skirmish.ai.guesses import known_enemies
from skirmish.ai.judgment import Judgment
from skirmish.ai.mission import mission_of
from skirmish.ai.tempo import walk_of
from skirmish.ai.worth import Toll
from skirmish.board.squares import Mask
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import OTHER
from skirmish.rules.view import View


class Situation:
    def __init__(self, view: View, judgment: Judgment) -> None:
        self.view, self.judgment = view, judgment
        self.me, self.board, self.rules = view.me, view.board, RULESETS[view.rules]
        self.friends = nearest_friends(view)
        self.foes = foes_of(view, judgment, self.friends)
        self.mission = mission_of(view, judgment)
        self.toll = Toll(view.rules, self.me)
        self.in_sight = [foe for foe in self.foes if foe.seen and foe.lines.out[self.me.at]]
        """The enemies that the deciding unit sees itself."""
        self.stride = walk_of(view, self.me)
        """The half-steps of its whole walk."""

    @cached_property
    def quarry(self) -> Mask:
        """Where to look: a leader, else those in sight, else where they were, else their start."""
        view, known = self.view, known_enemies(self.view)
        wanted = [enemy for enemy in known if enemy.sheet.leader] or view.enemies or known
        return (
            self.board.grid.mask(each.at for each in wanted) or view.field.starts[OTHER[view.side]]
        )

    @property
    def wanted_elsewhere(self) -> bool:
        """Whether the objective calls it to squares that it is not on."""
        return bool(self.mission.prize) and not self.board.grid.has(self.mission.goal, self.me.at)
