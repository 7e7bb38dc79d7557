"""Warnings about objectives that can't be met, and events that can never fire."""

from collections.abc import Iterable, Iterator
from copy import copy
from math import inf

from skirmish.board.board import Board
from skirmish.board.paths import half_steps_in, route
from skirmish.board.regions import ground_from
from skirmish.board.squares import Mask
from skirmish.board.terrain import RUBBLE
from skirmish.content.objective_clashes import awaited_by, clash
from skirmish.rules.check.exits import exits
from skirmish.rules.check.objectives import breakable
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.mission import Cue, Objective, SideChange, Terms, TerrainChange, Who
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Side, Unit
from skirmish.rules.percentile.figures import TICKS_A_HALF_STEP, USUAL_SPEED
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import capital


def mission_flaws(setup: Setup, board: Board, blast: int) -> Iterator[str]:
    """`blast` is the strength of the strongest explosive that any unit carries."""
    check = _MissionCheck(setup, board, blast)
    cues = dict(enumerate(setup.mission.cues, 1))
    # An event may depend on what another brings about, so those that can fire are found in turn.
    while True:
        possible = [number for number, cue in cues.items() if not check.about_cue(cue)]
        if not possible:
            break
        check.fire([cues.pop(number) for number in possible])
    for objective in setup.objectives:
        if flaw := check.about_objective(objective):
            yield flaw
    for number, cue in cues.items():
        yield f"Event {number} can never fire. {check.about_cue(cue)}"


def opened(board: Board, setup: Setup, cues: Iterable[Cue]) -> Board:
    """The board with every way that these events, and the objectives, can open."""
    return _opened_by(board, setup, cues, setup.objectives)


def _opened_by(
    board: Board, setup: Setup, cues: Iterable[Cue], objectives: Iterable[Objective]
) -> Board:
    changes = [cue.change_terrain for cue in cues if cue.change_terrain]
    changes += [TerrainChange(it.terms.area, RUBBLE) for it in objectives if it.goal == "destroy"]
    for area, glyph in changes:
        if board.kinds[glyph].enter != "no":
            shut = setup.field.squares_of(area) & ~board.walkable
            board = board.redrawn(board.grid.squares(shut), glyph)
    return board


def _half_steps_a_round(unit: Unit) -> int:
    """How far a unit gets in a round if it does nothing but move."""
    return half_steps_in(2 * unit.sheet.speed_feet)


def _too_few_able(causes: list[str], terms: Terms) -> str:
    """`causes` holds, for each unit, why it can't do its part, or an empty string if it can.

    Rechanges the first such reason if too few units can.
    """
    needed = min(terms.number or len(terms.who.units) or 1, len(causes))
    reasons = [cause for cause in causes if cause]
    able = len(causes) - len(reasons)
    return reasons[0] if able < needed else ""


class _MissionCheck:
    """Each method gives the reason that something can't happen, or an empty string."""

    def __init__(self, setup: Setup, board: Board, blast: int) -> None:
        self._setup = setup
        self._field = setup.field
        self._board = board
        self._blast = blast
        self._rules = RULESETS[setup.rules]
        self._first_board = board
        self._objectives = setup.objectives
        self.fired: list[Cue] = []
        self.fire([])

    def fire(self, cues: list[Cue]) -> None:
        """Take it that these events can happen."""
        self.fired += cues
        self._board = opened(self._board, self._setup, cues)

    def about_objective(self, objective: Objective) -> str:
        if objective.after is not None and self._never_met(self._setup.objectives[objective.after]):
            return f"Objective {objective.id + 1} waits for one that can't be met."
        cause = self._before(objective)._about_goal(objective) or clash(self._setup, objective)
        return cause or self._too_much_work(objective)

    def _too_much_work(self, objective: Objective) -> str:
        work = sum(it.terms.work for it in (objective, *awaited_by(self._setup, objective)))
        if objective.terms.work and work * self._rules.ROUND >= self._rules.time_limit(self._field):
            return f"Time runs out before the work of objective {objective.id + 1} can be done."
        return ""

    def _no_loot(self, objective: Objective) -> str:
        side = objective.side
        wanted = [self._setup.mission.loot[number] for number in objective.terms.loot]
        needed = min(objective.terms.number or len(wanted), len(wanted))
        if len(self._units(Who(side, side))) < needed:
            return f"{side.title()} has too few units to carry {needed} pieces of loot out."
        places = (Terms(Who(side, side), Area(it.name, it.at, it.at), 1) for it in wanted)
        causes = [self._no_way(place, beside=True) for place in places]
        return _too_few_able(causes, Terms(number=needed))

    def _before(self, objective: Objective) -> "_MissionCheck":
        """A copy of this check that leaves out the objectives that wait for this one."""
        setup = self._setup
        check = copy(self)
        check._objectives = tuple(
            each for each in setup.objectives if objective not in awaited_by(setup, each)
        )
        check._board = _opened_by(self._first_board, setup, self.fired, check._objectives)
        return check

    def _about_goal(self, objective: Objective) -> str:
        goal = objective.goal
        terms = objective.terms
        side = objective.side
        any_of_the_side = Terms(Who(side, side), terms.area, 1)
        if goal == "story":
            met = any(cue.meet == objective.id for cue in self.fired)
            return "" if met else f"No event can meet objective {objective.id + 1}."
        if goal == "survive":
            return self._too_late(terms)
        if goal == "rescue":
            return self._absent(terms) or self._no_rescue(objective)
        if goal == "hold":
            return self._no_way(any_of_the_side) or self._too_few_rounds(objective)
        if goal == "destroy":
            return self._nothing_to_destroy(terms) or self._no_way(any_of_the_side, beside=True)
        if goal == "protect":
            return self._absent(terms)
        if goal == "defeat" and terms.wanted == "alive":
            return self._absent(terms) or self._never_seized(objective)
        if goal == "defeat":
            return self._absent(terms) or self._unbeatable(terms)
        if terms.loot:
            return self._no_loot(objective) or self._no_way(any_of_the_side)
        if goal == "use":
            terms = terms._replace(number=1)
        cause = self._absent(terms) or self._unable(objective._replace(terms=terms))
        return cause or self._no_way(terms, beside=goal == "use", together=goal == "reach")

    def about_cue(self, cue: Cue) -> str:
        terms = cue.terms
        at_least_one = terms._replace(number=terms.number or 1)
        match cue.when:
            case "time":
                return self._too_late(terms)
            case "met":
                return self._never_met(self._setup.objectives[cue.objective or 0])
            case "destroyed":
                return self._nothing_to_destroy(terms) or self._no_blast(terms)
            case "down":
                return self._absent(terms) or self._all_stay_down(terms.who)
            case "seen" | "hurt" | "dead":
                return self._absent(at_least_one)
            case "alarm":  # `guard_flaws` tells of an alarm that can't be raised.
                return ""
        cause = self._absent(at_least_one) or self._no_way(at_least_one, beside=cue.when == "used")
        if not cause and cue.when == "out":
            return self._no_exit(terms)
        return cause

    def _units(self, who: Who) -> list[Unit]:
        """The units that can be in the battle and, on some side that they can be on, fit `who`."""
        arriving: set[int] = set()
        for cue in self.fired:
            if cue.arrive:
                arriving.update(cue.arrive.units)
        units = []
        for placement in self._setup.placements:
            if placement.late and placement.id not in arriving:
                continue
            unit = self._setup.units[placement.id]
            if any(who.includes(unit._replace(side=side)) for side in self._sides(unit)):
                units.append(unit)
        return units

    def _sides(self, unit: Unit) -> list[Side]:
        """The side that a unit begins on, and every side that it may change to."""
        changes = [cue.change_side for cue in self.fired if cue.change_side]
        changes += [
            SideChange(it.terms.who, it.side)
            for it in self._objectives
            if it.goal == "rescue" and not it.terms.led
        ]
        return [unit.side, *(side for who, side in changes if who.includes(unit))]

    def _is_led(self, unit: Unit) -> bool:
        return any(it.terms.led and it.terms.who.includes(unit) for it in self._objectives)

    def _absent(self, terms: Terms) -> str:
        named = len(terms.who.units)
        missing = len(self._units(terms.who)) < min(terms.number or named, named)
        return f"No event brings {terms.who.words} into the battle." if missing else ""

    def _stays_down(self, unit: Unit) -> str:
        if unit.standing:
            return ""
        friends = (it for side in self._sides(unit) for it in self._units(Who(side, side)))
        medics = (it for it in friends if it.standing and it.has(Perk.REVIVES))
        if any(set(self._sides(medic)) != {"neutral"} for medic in medics):
            return ""
        return f"{unit.name} begins down, and has no medic on its side."

    def _all_stay_down(self, who: Who) -> str:
        causes = [self._stays_down(unit) for unit in self._units(who)]
        return causes[0] if causes and all(causes) else ""

    def _unbeatable(self, terms: Terms) -> str:
        def safe(unit: Unit) -> str:
            if self._blast or not unit.standing or set(self._sides(unit)) != {"neutral"}:
                return ""
            return f"{unit.name} is a bystander, whom nobody can attack, and nobody has a blast."

        causes = [safe(unit) for unit in self._units(terms.who)]
        return self._all_stay_down(terms.who) or _too_few_able(causes, terms)

    def _never_seized(self, objective: Objective) -> str:
        def cause(unit: Unit) -> str:
            if OTHER[objective.side] not in self._sides(unit):
                return f"{unit.name} is never an enemy, and so can't be seized."
            return ""

        return _too_few_able(
            [cause(it) for it in self._units(objective.terms.who)], objective.terms
        )

    def _unable(self, objective: Objective) -> str:
        """For a goal that its people must carry out themselves."""
        units = self._units(objective.terms.who)
        causes = [self._stays_down(it) or self._not_its_job(it, objective) for it in units]
        return _too_few_able(causes, objective.terms)

    def _not_its_job(self, unit: Unit, objective: Objective) -> str:
        sides = self._sides(unit)
        goal = objective.goal
        enemy = OTHER[objective.side]
        if objective.side in sides:
            return ""
        if enemy not in sides:
            runs_out = goal == "get-out" and self._can_move(unit)
            if runs_out:
                return ""
            if self._is_led(unit):
                return f"{unit.name} is a captive who is led, and can only be got out."
            return f"{unit.name} is a bystander, and would have to be freed first."
        # The enemy may do the same thing for reasons of its own.
        theirs = any((it.side, it.goal) == (enemy, goal) for it in self._objectives)
        switch = goal == "use" and any(cue.when == "used" for cue in self.fired)
        if goal == "reach" or theirs or switch:
            return ""
        return f"{unit.name} is never on {objective.side}'s side, so it can't do the job."

    def _too_late(self, terms: Terms) -> str:
        time = terms.ticks if self._rules.CLOCKED else terms.round
        late = time > self._rules.time_limit(self._field)
        moment = f"tick {time}" if self._rules.CLOCKED else f"round {time} ends"
        return f"Time runs out before {moment}." if late else ""

    def _too_few_rounds(self, hold: Objective) -> str:
        """If both sides must hold, the one that is ahead wins when time runs out."""
        holds = [each for each in self._setup.objectives if each.goal == "hold"]
        if len(holds) > 1:
            return ""
        points = hold.terms.number
        most = self._rules.time_limit(self._field) // self._rules.ROUND
        return (
            f"There is only time to score {most} of the {points} points." if most < points else ""
        )

    def _never_met(self, objective: Objective) -> str:
        if any(cue.meet == objective.id for cue in self.fired):
            return ""
        if objective.goal == "protect":
            return "A protect objective is never met while the battle lasts."
        return self.about_objective(objective)

    def _no_rescue(self, objective: Objective) -> str:
        causes = [self._not_freed(it, objective.side) for it in self._units(objective.terms.who)]
        return _too_few_able(causes, objective.terms)

    def _not_freed(self, unit: Unit, side: Side) -> str:
        if "neutral" not in self._sides(unit):
            return f"{unit.name} is not a bystander, and so can't be freed."
        if self._is_led(unit) and not unit.standing:
            return f"{unit.name} begins down, and so can't be led."
        if self._flees_before_rescue(unit, side):
            return f"{unit.name} runs off the map at the start, before anyone can get there."
        square = Area(unit.name, unit.at, unit.at)
        return self._no_way(Terms(Who(side, side), square, 1), beside=True)

    def _flees_before_rescue(self, captive: Unit, side: Side) -> bool:
        """Whether an event makes it flee at once, and it is gone before the side can reach it."""
        opening = (it for it in self.fired if it.when == "time" and not it.terms.ticks)
        if not (captive.standing and any(it.flee and it.flee.includes(captive) for it in opening)):
            return False
        board = self._first_board
        grid = self._first_board.grid
        way = route(
            board, captive.at, exits(self._field, "neutral"), budget=_half_steps_a_round(captive)
        )
        if way is None:
            return False
        start = grid.within(captive.at, 5)
        on_the_way = grid.around(grid.mask(way.squares)) & grid.everywhere
        return not any(
            route(board, it.at, start, budget=_half_steps_a_round(it)) is not None
            or route(board, it.at, on_the_way, budget=way.cost) is not None
            for it in self._units(Who(side, side))
            if it.id != captive.id
        )

    def _nothing_to_destroy(self, terms: Terms) -> str:
        things = breakable(self._field, terms.area)
        return "" if things else f"There is nothing to destroy in {terms.area.name}."

    def _no_blast(self, terms: Terms) -> str:
        things = breakable(self._field, terms.area)
        board = self._field.board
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
            if each.goal == "get-out":
                ways |= self._field.squares_of(each.terms.area)
        if ways & self._field.squares_of(terms.area):
            return ""
        return f"Nobody can leave by {terms.area.name}."

    def _no_way(self, terms: Terms, beside: bool = False, together: bool = False) -> str:
        """With `beside`, it is enough to get next to the area. With `together`, all the units
        must stand in it at one time."""
        board = self._board
        who = terms.who
        place = terms.area.name
        goal = self._field.squares_of(terms.area)
        if beside:
            goal = board.grid.around(goal) & board.grid.everywhere
        else:  # A bystander whom nothing moves keeps its square.
            others = (it for it in self._units(Who("", "neutral")) if not who.includes(it))
            goal &= ~board.grid.mask(it.at for it in others if self._keeps_square(it))
        units = [
            unit
            for unit in self._units(who)
            if self._can_move(unit) or board.grid.has(goal, unit.at)
        ]
        leader = who.units and units and units[0].sheet.leader
        name = f"{units[0].side}'s leader" if leader else who.words
        name = capital(name)
        needed = min(terms.number or len(who.units) or 1, len(units))
        room = (ground_from(board, [unit.at for unit in units]) & goal).bit_count()
        if not room and (who.side or who.units):
            return f"{name} has no way to {place}."
        if not room:
            return f"Nobody can get to {place}."
        if together and room < needed:
            return f"{name} needs {needed} squares of {place}, and can reach {room}."
        if not self._enough_arrive(units, goal, needed):
            get_to = f"get {needed} units to" if needed > 1 else "reach"
            return f"{name} can't {get_to} {place} in time."
        return ""

    def _keeps_square(self, unit: Unit) -> bool:
        return unit.standing and not (self._blast or self._can_move(unit))

    def _can_move(self, unit: Unit) -> bool:
        if self._stays_down(unit):
            return False
        flees = any(cue.flee and cue.flee.includes(unit) for cue in self.fired)
        return flees or self._is_led(unit) or set(self._sides(unit)) != {"neutral"}

    def _enough_arrive(self, units: list[Unit], goal: Mask, needed: int) -> bool:
        """Finding a route is slow, so this stops as soon as there are enough."""
        for unit in units:
            if self._arrives(unit, goal):
                needed -= 1
            if needed <= 0:
                return True
        return False

    def _arrives(self, unit: Unit, goal: Mask) -> bool:
        """Whether a unit can get there in time, at full speed and unhindered."""
        speed = unit.sheet.speed_feet
        budget = _half_steps_a_round(unit) * self._field.rounds
        if self._rules.CLOCKED:
            budget = self._field.ticks * speed // (TICKS_A_HALF_STEP * USUAL_SPEED)
        there = self._board.grid.has(goal, unit.at)
        return there or route(self._board, unit.at, goal, budget=budget) is not None
