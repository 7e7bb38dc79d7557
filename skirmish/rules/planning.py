"""Planning on the clock: where a unit's orders would leave it, and which changes are allowed."""

from dataclasses import replace

from skirmish.board.squares import Square, feet
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.check.gear_checks import hands_after, hooked_again
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.suppression import barrage
from skirmish.rules.model.actions import (
    Action,
    Aim,
    CloseDoor,
    Draw,
    Fire,
    GiveUp,
    Leave,
    Move,
    OpenDoor,
    Reload,
    Suppress,
    SwapHands,
    Take,
    Throw,
    Unhook,
)
from skirmish.rules.model.plans import MOST_QUEUED, CallOff, FireAtWill, Go, Plan, PlanChange, Queue
from skirmish.rules.model.units import IDLING, Unit
from skirmish.rules.model.view import View
from skirmish.rules.rulesets import RULESETS


def planning_refusal(view: View, decision: PlanChange | Go) -> Refusal | None:
    rules = RULESETS[view.rules]
    if not rules.CLOCKED:
        return Refusal.NOT_IN_THESE_RULES
    if isinstance(decision, Go):
        return None
    unit = view.units.get(decision.unit)
    if unit is None or unit not in view.friends:
        return Refusal.NOT_YOURS
    if unit.fleeing or unit.unaware:
        return Refusal.FLEEING if unit.fleeing else Refusal.UNAWARE
    if isinstance(decision, CallOff):
        busy = view.agenda(unit) or _between_repeats(view, unit)
        return None if busy else Refusal.NOTHING_TO_CALL_OFF
    if not isinstance(decision, Queue):
        return None
    if len(changed(view, decision).actions) > MOST_QUEUED:
        return Refusal.PLAN_FULL
    if isinstance(decision.action, GiveUp):
        return Refusal.NOT_IN_THESE_RULES
    if Leave() in firm_agenda(view, unit):
        return Refusal.LEAVING
    later = after_plans(view, unit.id)
    refused = rules.refusal(later, later.me, decision.action)
    slot = getattr(decision.action, "slot", None)
    if slot is not None and slot >= len(unit.arms):  # A weapon has no slot until it is taken.
        return Refusal.NO_WEAPON
    if isinstance(decision.action, Move) and not (refused or firm_agenda(view, unit)):
        return rules.refusal(view, unit, decision.action)  # It sets off before the others are done.
    return refused


def _between_repeats(view: View, unit: Unit) -> bool:
    """Whether a standing order will go on when the unit is next free."""
    order, asked = view.orders.get(unit.id), unit.id == view.actor and not view.stretch
    standing = order is not None and order.keep and not isinstance(order.action, Move)
    return standing and not (asked or view.plan(unit).call_off)


def firm_agenda(view: View, unit: Unit) -> tuple[Action, ...]:
    """The orders that a new one would follow. An interrupted plan is not among them."""
    agenda, plan = view.agenda(unit), view.plan(unit)
    return agenda[: len(agenda) - len(plan.actions)] if plan.paused else agenda


def bound_for(view: View, square: Square, but: Unit) -> list[Unit]:
    """The side's other units that have orders to walk to a square."""
    others = (unit for unit in view.fighting(view.side) if unit.id != but.id)
    return [unit for unit in others if Move(square) in view.agenda(unit)]


def changed(view: View, change: PlanChange) -> Plan:
    unit = view.units[change.unit]
    plan = view.plan(unit)
    match change:
        case Queue(action=action):
            # A wait or a watch only fills the time, so it gives way to the first new order.
            kept = () if plan.paused else plan.actions
            call_off = plan.call_off or (unit.task in IDLING and not kept)
            return Plan((*kept, action), plan.at_will, call_off=call_off)
        case CallOff():
            return Plan(at_will=plan.at_will, call_off=True)
        case FireAtWill(on=on):
            return plan._replace(at_will=on)


def with_change(view: View, change: PlanChange) -> View:
    """The view as it will be once a change of plan is played."""
    return replace(view, plans=view.plans | {change.unit: changed(view, change)})


def overruled(plan: Plan, action: Action) -> Plan:
    """An order given directly replaces the plan, unless it is the plan's own next order."""
    rest = plan.actions[1:] if plan.actions[:1] == (action,) else ()
    return Plan(rest, plan.at_will)


def after_plans(view: View, unit_id: int) -> View:
    """The view from which a unit's next order is chosen: the squad has done all it was told.

    Each unit's `due` is about when it would be free. Enemies stay as they are now.
    """
    # A friend in mid-throw stays as it is, so that its grenade counts as a danger.
    done = (unit for unit in view.friends if unit.id == unit_id or not unit.task_square)
    units = {unit.id: _after_agenda(view, unit) for unit in done}
    board = view.board
    for action in firm_agenda(view, view.units[unit_id]):
        if isinstance(action, OpenDoor | CloseDoor):
            board = board.redrawn([action.at], OPEN_DOOR if action.kind == "open" else CLOSED_DOOR)
    return replace(view, board=board, units=view.units | units, actor=unit_id, orders={}, plans={})


def _after_agenda(view: View, unit: Unit) -> Unit:
    agenda, called_off = firm_agenda(view, unit), unit.task and view.plan(unit).call_off
    free = max(view.time, unit.reeling if called_off else unit.due)
    begun = bool(unit.task) and not called_off
    for action in agenda:
        free += _ticks_left(view, unit, action, begun)
        unit, begun = _after(view, unit._replace(streak=None), action), False
    pinned = unit.pinned * (free < unit.pinned_until)
    return unit._replace(
        pinned=pinned, task="", task_at=None, task_square=None, watching=False, due=free
    )


def _ticks_left(view: View, unit: Unit, action: Action, begun: bool) -> int:
    """How long an action keeps the unit busy, beyond any task for it that is under way."""
    rules = RULESETS[view.rules]
    timing = None if rules.refusal(view, unit, action) else rules.timing(view, unit, action)
    if timing is None:
        return 0
    if isinstance(action, Move):  # Only its first step is under way.
        return timing.free - begun * timing.free * 5 // max(5, feet(unit.at, action.to))
    return timing.free - begun * timing.lands


def _after(view: View, unit: Unit, action: Action) -> Unit:
    rules = RULESETS[view.rules]
    match action:
        case Move(to):
            return unit._replace(at=to, moved_at=view.time, aim=0, aim_at=None)
        case Fire() if not rules.refusal(view, unit, action):
            return rules.after_firing(view, unit, action)._replace(aim=0, aim_at=None)
        case Throw(slot):
            return unit.with_arm(unit.arms[slot].fired(1))
        case Suppress() if not rules.refusal(view, unit, action):
            return unit.with_arm(unit.held[0].fired(barrage(unit).rounds))
        case Reload(slot, keep):
            arm = unit.arms[slot]
            rounds = arm.room if keep else min(arm.room, rules.reloading(unit, arm).rounds)
            return unit.with_arm(arm.unjammed() if arm.jammed else arm.reloaded(rounds))
        case Aim(target):
            return unit._replace(aim=unit.aim_on(target) + 1, aim_at=target)
        case Draw() if unit.hands or not action.off_hand:
            return _holding(unit, hands_after(unit, action))
        case Take(target, slot) if not rules.refusal(view, unit, action):
            arm = view.units[target].arms[slot]
            armed = unit.with_taken(arm)
            return armed if arm.weapon.at_hand else _holding(armed, (len(unit.arms),))
        case SwapHands():
            return _holding(unit, unit.hands[::-1])
        case Unhook(slot):
            return unit.with_arm(unit.arms[slot]._replace(hooked=False))
    return unit


def _holding(unit: Unit, hands: tuple[int, ...]) -> Unit:
    for slot in hooked_again(unit, hands):
        unit = unit.with_arm(unit.arms[slot]._replace(hooked=True))
    return unit._replace(hands=hands, aim=0, aim_at=None)
