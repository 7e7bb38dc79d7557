"""Warnings of what, besides a shot, can lose a soldier or the battle."""

from collections.abc import Iterator

from skirmish import wording
from skirmish.board.squares import feet
from skirmish.narration import jobs, labels, objectives
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities import PinDown
from skirmish.rules.abilities.suppress import SUPPRESSED
from skirmish.rules.check import morale
from skirmish.rules.check.exits import is_for
from skirmish.rules.check.gear_checks import of_use
from skirmish.rules.check.jobs import worker_on
from skirmish.rules.check.objectives import marks
from skirmish.rules.check.victory import winner_at_limit
from skirmish.rules.imagining import battle_hangs_on
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import threats
from skirmish.tui.battle.firing_spots import Walk
from skirmish.tui.battle.pointing import with_markers
from skirmish.tui.battle.specials import ready_specials

_LAST_ROUNDS = 3
"""How long before the time limit a side that would lose by it is told."""


class Perils:
    """The warnings for one view. Only a few change with the deciding unit's square."""

    def __init__(self, view: View, names: UnitNames) -> None:
        self._view = view
        self._names = names.full
        self._vital = [unit for unit in view.friends if battle_hangs_on(view, unit)]
        self._to_the_battle = to_the_battle(view, names)
        self._to_soldiers = [*self._bleeding(), *self._fleeing(), *self._brittle()]
        self._near_to_wavering = list(_one_loss_from_wavering(view))
        if self._near_to_wavering or _rout_chance(view):
            self._near_to_wavering += _against_wavering(view)

    def with_unit_as(self, me: Unit) -> list[str]:
        """The warnings once the deciding unit has moved, the gravest first."""
        view = self._view.with_units(me)
        return [
            *self._vital_in_danger(view),
            *self._off_balance(),
            *self._to_the_battle,
            *self._giving_up(view),
            *self._to_soldiers,
            *self._near_to_wavering,
        ]

    def _vital_in_danger(self, view: View) -> Iterator[str]:
        for each in self._vital:
            if threats.can_be_dropped(view, view.units[each.id]):
                yield f"If {self._names[each.id]} falls, you lose."

    def _off_balance(self) -> Iterator[str]:
        so = "cover is no help" if self._view.as_written else "any shot is a flank"
        for unit in self._view.friends:
            if unit.held_condition(OFF_BALANCE):
                yield f"{self._names[unit.id]} is off balance: {so}."

    def _giving_up(self, view: View) -> Iterator[str]:
        for unit in view.friends:
            chance = morale.may_give_up(view, unit) and morale.fail_chance(
                unit.sheet, morale.CORNERED
            )
            if chance:
                odds = f"{wording.percent(chance)} to give up if cornered"
                yield f"{self._names[unit.id]} is beaten and alone: {odds}."

    def _bleeding(self) -> Iterator[str]:
        view = self._view
        ours = (unit for unit in view.units.values() if unit.side == view.side)
        bleeding = (unit for unit in ours if unit.fate == "bleeding" and not unit.gone)
        for unit in sorted(bleeding, key=lambda unit: unit.dies_at):
            yield f"{self._names[unit.id]} {labels.dies(view, unit)}."

    def _fleeing(self) -> Iterator[str]:
        for unit in self._view.friends:
            if not unit.fleeing:
                continue
            name = self._names[unit.id]
            way = morale.way_out(self._view, unit)
            if way is None:
                yield f"{name} is cut off, and will give up."
            elif way:
                yield f"{name} flees: {feet(unit.at, way[-1])}' to the edge."
            else:
                yield f"{name} is about to flee the map."

    def _brittle(self) -> Iterator[str]:
        view = self._view
        me = view.me
        if not (morale.badly_hurt(me) and view.enemies) or me.side in view.field.to_the_last:
            return
        plain, worst = (morale.fail_chance(me.sheet, each) for each in (0, SUPPRESSED))
        text = f"{self._names[me.id]} flees if shaken: {wording.percent(plain)}"
        gunner = next((enemy for enemy in view.enemies if _can_suppress(view, enemy)), None)
        if gunner and worst > plain:
            yield f"{text}, or up to {wording.percent(worst)} if {self._names[gunner.id]} fires."
        elif plain:
            yield f"{text}."


def to_the_battle(view: View, names: UnitNames) -> list[str]:
    """The warnings that the battle is about to be lost, wherever the deciding unit goes."""
    return [*_enemy_goals(view, names), *_time_limit(view), *wavering(view)]


def _enemy_goals(view: View, names: UnitNames) -> Iterator[str]:
    enemy = OTHER[view.side]
    for job in view.open_objectives(enemy):
        if job.terms.work and not job.optional and (job.done or worker_on(view, job)):
            yield f"{jobs.work_news(view, job, began=False)} A hit or a pin stops the worker."
    goal = _last_goal(view)
    if goal is None:
        return
    if goal.goal == "hold" and view.points[enemy] + 1 >= goal.terms.number:
        when = labels.moment(view.rules, _round_ends(view))
        yield f"{enemy.title()} is one point from winning, after {when}."
    elif goal.goal in ("reach", "get-out") and (runners := _about_to_arrive(view, goal)):
        who = names.full[runners[0].id] if len(runners) == 1 else enemy.title()
        yield f"{who} can reach ◇ and win."


def _can_suppress(view: View, enemy: Unit) -> bool:
    """Whether its fire can force the hardest morale check, by a barrage, a move or a watch."""
    guns = (arm.weapon for arm in enemy.held if arm.weapon.is_gun and of_use(arm))
    automatic = any(map(RULESETS[view.rules].is_automatic, guns))
    pins = PinDown in ready_specials(view, enemy) or enemy.has(Perk.KEEN_WATCH)
    return enemy.fighting and (automatic or pins)


def _last_goal(view: View) -> Objective | None:
    """The one objective that the enemy has yet to meet, if there is just one."""
    theirs = (each for each in view.objectives if each.side == OTHER[view.side])
    left = [each for each in theirs if not (each.optional or each.achieved)]
    return left[0] if len(left) == 1 and left[0].status == "open" else None


def _about_to_arrive(view: View, goal: Objective) -> list[Unit]:
    """The seen enemies who are within a run of their goal, if they are enough to meet it."""
    terms = goal.terms
    squares = view.field.squares_of(terms.area)
    near = []
    for enemy in view.fighting(goal.side):
        run = RULESETS[view.rules].pace(enemy._replace(walked=0)).run
        if is_for(terms, enemy) and Walk(view.board, enemy.at, run).squares & squares:
            near.append(enemy)
    if terms.loot:
        out = sum(view.loot[each].place == "out" for each in terms.loot)
        return (
            near if len(near) + out >= min(terms.number or len(terms.loot), len(terms.loot)) else []
        )
    led = sum(each in terms.who.units for enemy in near for each in enemy.leading)
    out = sum(unit.fate == "escaped" for unit in view.members(terms.who))
    everyone = len(terms.who.units) or morale.enemies_left(view) + out
    return near if (led or len(near)) + out >= min(terms.number or everyone, everyone) else []


def _time_limit(view: View) -> Iterator[str]:
    limit, winner = objectives.deadline(view)
    if limit - view.time >= _LAST_ROUNDS * RULESETS[view.rules].ROUND:
        return
    when = labels.moment(view.rules, limit)
    if winner == OTHER[view.side]:
        yield f"You lose on time after {when}."
    elif winner is None and winner_at_limit(_at_worst(view)) == OTHER[view.side]:
        yield f"You may lose on time after {when}."


def _at_worst(view: View) -> View:
    """The view with the hidden enemies in it: as they were last seen, or else unhurt."""
    view = with_markers(view)
    for unit_id, sheet in view.roster.items():
        if unit_id not in view.units:
            hp = RULESETS[view.rules].hit_points(sheet)
            view = view.with_units(Unit(unit_id, OTHER[view.side], sheet, (0, 0), hp, hp, (), ()))
    return view


def _rout_chance(view: View) -> float:
    unit = morale.steadiest(view)
    return morale.fail_chance(unit.sheet, morale.WAVERING) if unit else 0.0


def wavering(view: View) -> Iterator[str]:
    """A side rolls for a rout only as the second round ends in which it wavers."""
    chance = _rout_chance(view)
    if not chance:
        return
    roll = _round_ends(view)
    if view.side not in view.wavering:
        roll += RULESETS[view.rules].ROUND
    when = labels.moment(view.rules, roll)
    yield f"Wavering: {wording.percent(chance)} that your side flees after {when}."
    if any(unit.side == view.side and unit.fate == "bleeding" for unit in view.units.values()):
        yield "Those left bleeding would die."


def _round_ends(view: View) -> int:
    if not view.clocked:
        return view.time
    length = RULESETS[view.rules].ROUND
    return (view.time // length + 1) * length


def _against_wavering(view: View) -> Iterator[str]:
    ours = (unit for unit in view.units.values() if unit.side == view.side)
    if any(unit.lies_wounded and not unit.tended for unit in ours):
        yield "First aid takes back a loss."
    if marks(view):
        yield "Stand on ◇, and you won't waver."


def _one_loss_from_wavering(view: View) -> Iterator[str]:
    if morale.steadiest(view) or not view.enemies:
        return
    fallen = (unit._replace(standing=False, fate="dead") for unit in view.fighting(view.side))
    if any(_rout_chance(view.with_units(unit)) for unit in fallen):
        yield "One more loss and you waver."
