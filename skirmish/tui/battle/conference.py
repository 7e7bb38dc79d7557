"""The phase in which two players have watched a stretch together, and choose who plans next."""

from skirmish.rules.model.units import OTHER, Side
from skirmish.tui.battle.phases import Phase
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import Keymap, cycled
from skirmish.tui.kit.text import Row, Span, rule, wrap


class Conference(Phase):
    def __init__(
        self, names: dict[Side, str], sides: tuple[Side, ...], with_news: tuple[Side, ...]
    ) -> None:
        """`sides` may plan, in that order. Those `with_news` have something to decide."""
        super().__init__()
        self._names = names
        self._sides = sides
        self._is_quiet = not with_news
        self.planners = with_news or sides
        self.runs_on = False

    def choose(self, command: Command) -> bool:
        """False if the command is none of the choices. Space and Enter never are."""
        if command is Do.TAKE_OVER:
            self.done.set()
        elif command is Do.WAIT:
            self.runs_on = True
            self.done.set()
        elif command is Do.PLAN:
            choices = dict.fromkeys([self._sides, *((side,) for side in self._sides)])
            self.planners = cycled(list(choices), self.planners, 1)
        else:
            return False
        return True

    @property
    def _next_name(self) -> str:
        return self._names[self.planners[0]]

    @property
    def _order(self) -> str:
        first, *later = (self._names[side] for side in self.planners)
        return f"{first} plans, then {later[0]}." if later else f"Only {first} plans."

    def status(self) -> Span:
        side = self.planners[0]
        text = f"{self._order} {self._names[OTHER[side]]}, look away."
        return Span(text, f"{side}-strong")

    def reminder(self, keymap: Keymap) -> Span:
        plan = keymap.key(Do.TAKE_OVER)
        run_on = keymap.key(Do.WAIT)
        text = f"{self._next_name} presses {plan} to plan, or {run_on} runs the clock on."
        return Span(text, "bad")

    def offers(self) -> Offers:
        return [
            (Do.TAKE_OVER, f"I am {self._next_name}"),
            (Do.WAIT, "Run on unchanged"),
            (Do.PLAN, "Switch planners") if len(self._sides) > 1 else None,
            (Do.AGAIN, "Again"),
            (Do.LOG, "Log"),
        ]

    def rows(self, width: int) -> list[Row]:
        title = "Nothing is new" if self._is_quiet else "The clock has stopped"
        return [rule(width, title), *wrap(self._order, width, "title")]
