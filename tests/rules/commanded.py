"""A battle on the clock in which a person commands blue."""

from skirmish.narration.names import names_in
from skirmish.narration.stops import why_stopped
from skirmish.rules.choices import legal_actions, refusal
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.plans import TOGETHER, CallOff, FireAtWill, FireOnContact, Go, Queue
from skirmish.rules.planning import after_plans
from tests.rules.table import Table


class Commanded(Table):
    def play(self, *actions, **faces):
        self.dice.load(**faces)
        for action in actions:
            self.match.play(action, commanders=("blue",))
        return self

    def blue_asked(self):
        """Red waits until blue must decide."""
        while self.match.side != "blue":
            self.play(Wait())
        return self

    @property
    def alarms(self):
        return self.view.plan(self.view.me).alarms

    @property
    def why(self):
        return why_stopped(self.view, names_in(self.view))


def any_decision(view, rng):
    """A decision of any kind, or None if the one that was drawn is refused."""
    some = rng.choice(view.friends).id
    action = rng.choice(legal_actions(after_plans(view, some)))
    rules = [kind(some, rng.random() < 0.7) for kind in (FireAtWill, FireOnContact)]
    others = [Queue(some, TOGETHER), CallOff(some), Go(), Go(), rng.choice(legal_actions(view))]
    decision = rng.choice([Queue(some, action)] * 4 + rules + others)
    return None if refusal(view, decision) else decision
