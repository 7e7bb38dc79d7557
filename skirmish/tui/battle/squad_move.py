"""One order that takes the whole squad somewhere, as the ordinary orders that carry it out."""

from itertools import pairwise

from skirmish.board.paths import route
from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.narration.stops import why_stopped
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.targeting import barred, enemies_in_sight
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Move, Wait
from skirmish.rules.model.events import Event, Halted, Sighted
from skirmish.rules.model.plans import CallOff, Decision, FireOnContact, PlanChange, Queue
from skirmish.rules.model.units import IDLING, Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import firm_agenda
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import perils, signs
from skirmish.tui.battle.on_the_way import watch_risk
from skirmish.tui.battle.spent_turns import slots_to_reload
from skirmish.tui.battle.squad_places import (
    half_steps_between,
    nearest,
    next_bound,
    places_at,
    squad,
)

_MOST_LEAD = 10
"""A unit that is more half-steps than this ahead of the hindmost waits for it."""


class SquadMove:
    def __init__(self, view: View, goal: Square) -> None:
        self.places = places_at(view, goal)
        self._center = nearest(self.places.values(), goal)
        self._sign = ""
        self._set_off: dict[int, int] = {}
        """When each unit last began a bound."""
        self._began = view.time
        self._known_perils = _perils(view)
        self.unattended = False
        """Whether its player is away from the keyboard, and so can't stop it."""

    def preparations(self, view: View) -> list[PlanChange]:
        """The changes of plan that come before the first bound."""
        units = self._units(view)
        changes: list[PlanChange] = [CallOff(it.id) for it in units if _has_orders(view, it)]
        if view.stretch:  # Nobody can be asked between stops, so the units must stop themselves.
            changes += [FireOnContact(unit.id) for unit in units]
        return changes

    def notice(self, event: Event, view: View) -> None:
        self._sign = self._sign or _sign_in(event, view)

    def why_stop(self, view: View) -> str:
        """The sentence that says why the squad goes no further. Empty while it should go on."""
        if sign := self._sign or signs.enemy_near(view) or self._watch_on_plans(view):
            return f"The squad stops. {sign}"
        if view.plan(view.me).alarms and view.time > self._began:
            return f"The squad stops. {why_stopped(view, names_in(view))}"
        if self._has_set_off(view) or self._can_go_on(view):
            why = self._why_ask(view)
            return f"The squad stops. {why}" if why else ""
        if self.has_arrived(view):
            return "The squad has arrived."
        for unit in self._units(view):
            to = self._next_stop(view, unit._replace(walked=0))
            if to and (watch := _watch_on(view, unit, _heading(view, unit), to)):
                return f"The squad stops. {watch}"
        return "The squad can get no nearer."

    def has_arrived(self, view: View) -> bool:
        return all(unit.at == self.places[unit.id] for unit in self._units(view))

    def next_decision(self, view: View) -> Decision | None:
        """None once the plans are full, when both sides plan at once."""
        if view.clocked and (queue := self._plan_a_bound(view)):
            return queue
        if view.stretch:
            return None
        move = None if self._has_set_off(view) else self._bound(view, view.me)
        if move and not refusal(view, move):
            self._set_off[view.me.id] = view.time
            return move
        return _spare_action(view)

    def cut_short(self, view: View) -> list[PlanChange]:
        """The changes of plan that stop the squad. A walker finishes its bound, to reach cover."""
        changes: list[PlanChange] = []
        for unit in self._units(view):
            plan = view.plan(unit)
            if view.stretch and plan.on_contact:
                changes.append(FireOnContact(unit.id, on=False))
            if plan.actions and not plan.paused:
                changes.append(CallOff(unit.id))
                if unit.task == "walk":
                    changes.append(Queue(unit.id, view.orders[unit.id].action))
            elif unit.task in IDLING and view.enemies and not enemies_in_sight(view, unit):
                changes.append(CallOff(unit.id))  # Or it would sit out the fight's first seconds.
        return changes

    def _units(self, view: View) -> list[Unit]:
        return [unit for unit in squad(view) if unit.id in self.places]

    def _why_ask(self, view: View) -> str:
        """Why the player should be asked, though the way is clear. Empty if there is no need."""
        if view.stretch:  # There the player is asked at each stop, or else a `Lull` decides.
            return ""
        rounds = (view.time - self._began) // RULESETS[view.rules].ROUND
        for peril in _perils(view):
            if rounds or peril not in self._known_perils:
                return peril
        if self.unattended and rounds >= signs.QUIET_ROUNDS:
            return "It has gone a while without orders."
        return ""

    def _watch_on_plans(self, view: View) -> str:
        """An enemy may have begun to watch since a bound was planned."""
        for unit in self._units(view):
            for start, to in pairwise([unit.at, *_stops(view, unit)]):
                if watch := _watch_on(view, unit, start, to):
                    return watch
        return ""

    def _has_set_off(self, view: View) -> bool:
        return self._set_off.get(view.me.id) == view.time

    def _can_go_on(self, view: View) -> bool:
        for unit in self._units(view):
            if _heading(view, unit) != unit.at or self._bound(view, unit._replace(walked=0)):
                return True
        return False

    def _plan_a_bound(self, view: View) -> Queue | None:
        """An order for a unit that the clock is not going to ask about in time."""
        for unit in self._units(view):
            if self._needs_a_plan(view, unit) and (move := self._bound(view, unit)):
                queue = Queue(unit.id, move)
                if not refusal(view, queue):
                    return queue
        return None

    def _needs_a_plan(self, view: View, unit: Unit) -> bool:
        if view.stretch:
            planned = half_steps_between(view.board, unit.at, _heading(view, unit))
            return planned < RULESETS[view.rules].pace(unit).run
        return unit.task in IDLING and not view.plan(unit).actions

    def _bound(self, view: View, unit: Unit) -> Move | None:
        """The unit's next walk, after any that it has been given. None if it should stay."""
        to = self._next_stop(view, unit)
        if to is None or _watch_on(view, unit, _heading(view, unit), to):
            return None
        return Move(to)

    def _next_stop(self, view: View, unit: Unit) -> Square | None:
        if unit.id not in self.places or self._lead(view, unit) > _MOST_LEAD:
            return None
        taken = set()
        for other in view.everyone():
            if other.id != unit.id:
                taken |= {other.at, self.places.get(other.id, other.at), *_stops(view, other)}
        start = unit._replace(at=_heading(view, unit))
        return next_bound(view, start, self.places[unit.id], taken)

    def _lead(self, view: View, unit: Unit) -> int:
        """How far it is ahead of the hindmost unit that has yet to arrive."""
        coming = [it for it in self._units(view) if _reached(view, it) != self.places[it.id]]
        hindmost = max((self._left(view, each) for each in coming), default=0)
        return hindmost - self._left(view, unit)

    def _left(self, view: View, unit: Unit) -> int:
        return half_steps_between(view.board, _reached(view, unit), self._center)


def _sign_in(event: Event, view: View) -> str:
    if isinstance(event, Sighted) and view.units[event.unit].standing:
        return f"{names_in(view).full[event.unit]} is sighted."
    if isinstance(event, Halted) and event.why == "blocked":
        return f"{names_in(view).full[event.unit]}'s way is blocked."
    for friend in view.friends:
        if friend.id == signs.attacked(event):
            return f"{names_in(view).full[friend.id]} is under attack."
    return signs.squad_news(event, view)


def _perils(view: View) -> list[str]:
    found = perils.to_the_battle(view, names_in(view))
    if late := signs.time_running_out(view):
        found.append(late)
    return found


def _watch_on(view: View, unit: Unit, start: Square, to: Square) -> str:
    """A sentence that names a seen enemy who would fire on a walk. Empty if none would."""
    for enemy in view.enemies:
        if not enemy.watching:
            continue
        way = route(view.board, start, view.board.grid.bit(to), barred(view, unit))
        if way and any(watch_risk(view, enemy, unit, at) for at in way.squares):
            return f"{names_in(view).full[enemy.id]} is watching the way ahead."
    return ""


def _has_orders(view: View, unit: Unit) -> bool:
    return view.clocked and (unit.task == "walk" or bool(view.plan(unit).actions))


def _stops(view: View, unit: Unit) -> list[Square]:
    """Where each walk that a unit has been given ends."""
    return [action.to for action in firm_agenda(view, unit) if isinstance(action, Move)]


def _heading(view: View, unit: Unit) -> Square:
    return [unit.at, *_stops(view, unit)][-1]


def _reached(view: View, unit: Unit) -> Square:
    """Several bounds are planned at once in stretches, so there the plans are what must keep up."""
    return _heading(view, unit) if view.stretch else unit.at


def _spare_action(view: View) -> Action:
    reloads = [Reload(slot, keep=view.clocked) for slot in slots_to_reload(view.me)]
    for action in (*reloads, Watch()):
        if not refusal(view, action):
            return action
    return Wait()
