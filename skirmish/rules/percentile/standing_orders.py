"""Standing orders: what a unit does next without being asked."""

from dataclasses import replace

from skirmish.rules.abilities.draw import Draw, Unhook
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.work import Work
from skirmish.rules.check.gear_checks import of_use
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.model.actions import Action, Fire, Move, Strike, Wait
from skirmish.rules.model.job_events import AT_WORK
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile.action_times import timing
from skirmish.rules.percentile.fire_modes import FULL_AUTO, REPEAT, SINGLE, arm_for
from skirmish.rules.percentile.legality import attacks, refusal
from skirmish.rules.percentile.preview import odds, risks

LONGEST_WAIT = 100
"""A unit that waits for something to change is asked again after this many ticks."""
LEAST_CHANCE = 0.1
"""A unit that fires at will keeps its rounds when its chance to hit is less than this."""


def in_force(scene: Scene, unit: Unit) -> bool:
    """Whether the unit has a standing order. Only reloading and work go on past a queued one."""
    order = scene.orders.get(unit.id)
    if order is None or not order.keep or isinstance(order.action, Move):
        return False
    return isinstance(order.action, Reload | Work) or not scene.plan(unit).actions


def next_action(scene: Scene, unit: Unit, order: Order) -> Action | None:
    """None if the order is done, or the unit now sees something that its player should judge."""
    enemies = enemies_in_sight(scene, unit)
    if any(enemy.id not in order.in_sight for enemy in enemies):
        return None
    match order.action:
        case Fire() as fire:
            return _next_shot(scene, unit, fire)
        case Strike() as strike:
            return None if refusal(scene, unit, strike) else strike
        case Reload(slot) as reload if not unit.arms[slot].weapon.loads_whole:
            return None if refusal(scene, unit, reload) else reload
        case Work() as work if unit.held_condition(AT_WORK):
            return None if refusal(scene, unit, work) else work
        case Wait() as wait if scene.time - order.given < LONGEST_WAIT:
            if scene.plan(unit).at_will:
                return None if at_will(scene, unit) else wait
            walks = not wait.ignores_walkers and any(enemy.task == "walk" for enemy in enemies)
            aims = any(enemy.task_at == unit.id for enemy in enemies)
            return None if walks or aims or on_contact(scene, unit) else wait
    return None


def _next_shot(scene: Scene, unit: Unit, fire: Fire) -> Fire | None:
    """The next shot, unless it risks a friend. Single or repeat, whichever hits more per tick."""
    modes = (SINGLE, REPEAT) if fire.mode in (SINGLE, REPEAT) else (fire.mode,)
    shots = [shot for mode in modes if not refusal(scene, unit, shot := replace(fire, mode=mode))]
    if not shots or _risks_a_friend(scene, unit, shots[0]):
        return None
    return max(
        shots, key=lambda shot: odds(scene, unit, shot).hit[0] / timing(scene, unit, shot).free
    )


def at_will(scene: Scene, unit: Unit) -> Action | None:
    """What a unit that fires at will does: its best attack, or else it readies a weapon."""
    attack = _best_attack(scene, unit)
    bare_handed = isinstance(attack, Strike) and attack.profile == unit.sheet.fist.id
    if attack and not bare_handed:
        return attack
    return _reload(scene, unit) or _draw(scene, unit) or attack


def on_contact(scene: Scene, unit: Unit) -> Action | None:
    """What a unit that fires on contact does now, rather than walk or stand idle."""
    plan = scene.plan(unit)
    if not (plan.on_contact and enemies_in_sight(scene, unit)):
        return None
    if plan.actions and unit.task != "walk" and not isinstance(plan.actions[0], Move):
        return None
    return at_will(scene, unit)


def _best_attack(scene: Scene, unit: Unit) -> Fire | Strike | None:
    """The most damaging attack per tick.

    It uses no full auto, shell or thrown weapon, and takes no long shot or one that risks a friend.
    """
    rates = {
        attack: risks(scene, unit, attack)[0].damage / timing(scene, unit, attack).free
        for enemy in enemies_in_sight(scene, unit)
        if not enemy.on_guard  # To begin the fight is a decision.
        for attack in attacks(scene, unit, enemy)
        if not refusal(scene, unit, attack) and _routine(unit, attack)
        if odds(scene, unit, attack).hit[0] >= LEAST_CHANCE
        if not _risks_a_friend(scene, unit, attack)
    }
    return max(rates, key=rates.__getitem__, default=None)


def _reload(scene: Scene, unit: Unit) -> Reload | Unhook | None:
    main = unit.main
    if main is None or (main.loaded and not main.jammed) or not of_use(main):
        return None
    action = Unhook(main.slot) if main.hooked else Reload(main.slot, keep=True)
    return None if refusal(scene, unit, action) else action


def _draw(scene: Scene, unit: Unit) -> Draw | None:
    """Draw a weapon that has a shot now or, with nothing of use in hand, the first that is."""
    stowed = [
        arm
        for arm in unit.arms
        if arm != unit.main and of_use(arm) and not refusal(scene, unit, Draw(arm.slot))
    ]
    for arm in stowed:
        if isinstance(_best_attack(scene, unit._replace(hands=(arm.slot,))), Fire):
            return Draw(arm.slot)
    if stowed and not (unit.main and of_use(unit.main)):
        return Draw(stowed[0].slot)
    return None


def _routine(unit: Unit, attack: Fire | Strike) -> bool:
    if isinstance(attack, Strike):
        return True
    weapon = arm_for(unit, attack).weapon
    return attack.mode != FULL_AUTO and weapon.effect != "shell" and not weapon.is_thrown


def _risks_a_friend(scene: Scene, unit: Unit, attack: Fire | Strike) -> bool:
    return any(not risk.unit.opposes(unit) for risk in risks(scene, unit, attack))
