"""All that one decision starts from, worked out from the view and from nothing else."""

from functools import cached_property

from skirmish.ai.foes import foes_of, nearest_friends
from skirmish.ai.judgment import Judgment
from skirmish.ai.mission import mission_of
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
        self.in_sight = [foe for foe in self.foes if foe.seen and foe.lines[self.me.at]]
        """The enemies that the deciding unit sees itself."""
        self.stride = max(2, self.rules.pace(self.me._replace(walked=0)).walk)
        """The half-steps that it walks in a beat."""

    @cached_property
    def quarry(self) -> Mask:
        """Where to look for the enemy: those in sight, else where they were, else their start."""
        view = self.view
        known = view.enemies or [marker.unit for marker in view.markers.values()]
        return (
            self.board.grid.mask(each.at for each in known) or view.field.starts[OTHER[view.side]]
        )
