"""Warnings about objectives that can't be met, and events that can never fire."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf

from skirmish.board.board import Board
from skirmish.board.paths import half_steps_in, route
from skirmish.board.regions import ground_from
from skirmish.board.squares import Mask
from skirmish.board.terrain import RUBBLE
from skirmish.rules.check.handling import exits
from skirmish.rules.check.objectives import breakable
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.mission import Cue, Objective, SideChange, Terms, TerrainChange, Who
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.percentile.abilities import TICKS_A_HALF_STEP, USUAL_SPEED
from skirmish.rules.rulesets import RULESETS


def mission_flaws(setup: Setup, board: Board, blast: int) -> Iterator[str]:
    """`blast` is the strongest that anyone carries."""
    doubts, cues = _Doubts(setup, board, blast), dict(enumerate(setup.mission.cues, 1))
    # An event may depend on what another brings about, so those that can fire are found in turn.
    while possible := [n for n, cue in cues.items() if not doubts.about_cue(cue)]:
        doubts.fire([cues.pop(n) for n in possible])
    yield from filter(None, map(doubts.about_objective, setup.objectives))
    for number, cue in cues.items():
        yield f"Event {number} can never fire. {doubts.about_cue(cue)}"


def opened(board: Board, setup: Setup, cues: Iterable[Cue]) -> Board:
    """The board with every way that these events, and the objectives, can open."""
    changes = [cue.change_terrain for cue in cues if cue.change_terrain]
    changes += [
        TerrainChange(it.terms.area, RUBBLE) for it in setup.objectives if it.goal == "destroy"
    ]
    for area, glyph in changes:
        if board.kinds[glyph].enter != "no":
            shut = setup.field.squares_of(area) & ~board.walkable
            board = board.redrawn(board.grid.squares(shut), glyph)
    return board


class _Doubts:
    """Each method gives the reason that something can't happen, or an empty string."""

    def __init__(self, setup: Setup, board: Board, blast: int) -> None:
        self._setup, self._field, self._board, self._blast = setup, setup.field, board, blast
        self._rules = RULESETS[setup.rules]
        self.fired: list[Cue] = []
        self.fire([])

    def fire(self, cues: list[Cue]) -> None:
        self.fired += cues
        self._board = opened(self._board, self._setup, cues)

    def about_objective(self, objective: Objective) -> str:
        goal, terms, side = objective.goal, objective.terms, objective.side
        own = Terms(Who(side, side), terms.area, 1)
        if objective.after is not None and self._never_met(self._setup.objectives[objective.after]):
            return f"Objective {objective.id + 1} waits for one that can't be met."
        if goal == "story":
            met = any(cue.meet == objective.id for cue in self.fired)
            return "" if met else f"No event can meet objective {objective.id + 1}."
        if goal == "survive":
            return self._too_late(terms)
        if goal == "rescue":
            return self._absent(terms) or self._no_rescue(objective)
        if goal == "hold":
            return self._no_way(own) or self._too_few_rounds(objective)
        if goal == "destroy":
            return self._nothing_to_destroy(terms) or self._no_way(own, beside=True)
        if goal in ("defeat", "protect"):
            return self._absent(terms)
        if goal == "use":
            return self._absent(terms) or self._no_way(terms._replace(number=1), beside=True)
        return self._absent(terms) or self._no_way(terms, together=goal == "reach")

    def about_cue(self, cue: Cue) -> str:
        terms, one = cue.terms, cue.terms._replace(number=cue.terms.number or 1)
        match cue.when:
            case "time":
                return self._too_late(terms)
            case "met":
                return self._never_met(self._setup.objectives[cue.objective or 0])
            case "destroyed":
                return self._nothing_to_destroy(terms) or self._no_blast(terms)
            case "down":
                return self._absent(terms)
            case "seen":
                return self._absent(one)
        cause = self._absent(one) or self._no_way(one, beside=cue.when == "used")
        return cause or (self._no_exit(terms) if cue.when == "out" else "")

    def _units(self, who: Who) -> list[Unit]:
        """Those who are ever in the battle, and ever among `who`."""
        arrive = {n for cue in self.fired if cue.arrive for n in cue.arrive.units}
        units = [
            self._setup.units[it.id]
            for it in self._setup.placements
            if not it.late or it.id in arrive
        ]
        return [
            it
            for it in units
            if any(who.includes(it._replace(side=side)) for side in self._sides(it))
        ]

    def _sides(self, unit: Unit) -> list[Side]:
        turns = [cue.change_side for cue in self.fired if cue.change_side]
        turns += [
            SideChange(it.terms.who, it.side)
            for it in self._setup.objectives
            if it.goal == "rescue"
        ]
        return [unit.side, *(side for who, side in turns if who.includes(unit))]

    def _absent(self, terms: Terms) -> str:
        named = len(terms.who.units)
        missing = len(self._units(terms.who)) < min(terms.number or named, named)
        return f"Nothing brings {terms.who.words} on." if missing else ""

    def _too_late(self, terms: Terms) -> str:
        time = terms.ticks if self._rules.CLOCKED else terms.round
        late = time > self._rules.time_limit(self._field)
        moment = f"tick {time}" if self._rules.CLOCKED else f"round {time} ends"
        return f"Time runs out before {moment}." if late else ""

    def _too_few_rounds(self, hold: Objective) -> str:
        """If both sides must hold, the one that is ahead wins when time runs out."""
        if sum(each.goal == "hold" for each in self._setup.objectives) > 1:
            return ""
        points, most = hold.terms.number, self._rules.time_limit(self._field) // self._rules.ROUND
        return f"There is time for {most} of the {points} points." if most < points else ""

    def _never_met(self, objective: Objective) -> str:
        if any(cue.meet == objective.id for cue in self.fired):
            return ""
        if objective.goal == "protect":
            return "A protect objective is never met while the battle lasts."
        return self.about_objective(objective)

    def _no_rescue(self, objective: Objective) -> str:
        own = Who(objective.side, objective.side)
        for unit in self._units(objective.terms.who):
            if "neutral" not in self._sides(unit):
                return f"{unit.name} is no bystander, and so can't be freed."
            if cause := self._no_way(Terms(own, Area(unit.name, unit.at, unit.at), 1), beside=True):
                return cause
        return ""

    def _nothing_to_destroy(self, terms: Terms) -> str:
        things = breakable(self._field, terms.area)
        return "" if things else f"There is nothing to destroy in {terms.area.name}."

    def _no_blast(self, terms: Terms) -> str:
        things, board = breakable(self._field, terms.area), self._field.board
        areas = [it.terms.area for it in self._setup.objectives if it.goal == "destroy"]
        areas += [it.change_terrain.area for it in self.fired if it.change_terrain]
        weak = board.where(lambda kind: 0 < kind.toughness <= self._blast)
        for area in areas:
            weak |= self._field.squares_of(area)
        enough = (things & weak).bit_count() >= min(terms.number or inf, things.bit_count())
        return "" if enough else f"Nobody carries a blast that would destroy {terms.area.name}."

    def _no_exit(self, terms: Terms) -> str:
        ways = exits(self._field, "blue") | exits(self._field, "red")
        for each in self._setup.objectives:
            ways |= self._field.squares_of(each.terms.area) * (each.goal == "get-out")
        return (
            ""
            if ways & self._field.squares_of(terms.area)
            else f"Nobody can leave by {terms.area.name}."
        )

    def _no_way(self, terms: Terms, beside: bool = False, together: bool = False) -> str:
        """`beside` is for work done from the next square; `together` for standing at once."""
        board, who, place = self._board, terms.who, terms.area.name
        goal = self._field.squares_of(terms.area)
        goal = board.grid.around(goal) & board.grid.everywhere if beside else goal
        units = [
            unit
            for unit in self._units(who)
            if self._can_move(unit) or board.grid.has(goal, unit.at)
        ]
        leader = who.units and units and units[0].sheet.leader
        name = f"{units[0].side}'s leader" if leader else who.words
        name = name[:1].upper() + name[1:]
        needed = min(terms.number or len(who.units) or 1, len(units))
        room = (ground_from(board, [unit.at for unit in units]) & goal).bit_count()
        if not room:
            return (
                f"{name} has no way to {place}."
                if who.side or who.units
                else f"Nobody can get to {place}."
            )
        if together and room < needed:
            return f"{name} needs {needed} squares of {place}, and can reach {room}."
        if (
            len(list(islice((unit for unit in units if self._arrives(unit, goal)), needed)))
            < needed
        ):
            get_to = f"get {needed} units to" if needed > 1 else "reach"
            return f"{name} can't {get_to} {place} in time."
        return ""

    def _can_move(self, unit: Unit) -> bool:
        flees = any(cue.flee and cue.flee.includes(unit) for cue in self.fired)
        return flees or set(self._sides(unit)) != {"neutral"}

    def _arrives(self, unit: Unit, goal: Mask) -> bool:
        """Whether a unit can get there in time, at full speed and unhindered."""
        speed = unit.sheet.speed_feet
        budget = half_steps_in(2 * speed) * self._field.rounds
        if self._rules.CLOCKED:
            budget = self._field.ticks * speed // (TICKS_A_HALF_STEP * USUAL_SPEED)
        there = self._board.grid.has(goal, unit.at)
        return there or route(self._board, unit.at, goal, budget=budget) is not None
