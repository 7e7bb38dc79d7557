"""Who may work, carry loot, lead a captive or seize a wanted enemy, and where."""

from skirmish.board.squares import Mask, Square
from skirmish.rules.check.exits import ways_out
from skirmish.rules.check.objectives import intact
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.job_events import AT_WORK
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Side, Unit


def work_squares(scene: Scene, objective: Objective) -> Mask:
    area = objective.terms.area
    return intact(scene, area) if objective.goal == "destroy" else scene.field.squares_of(area)


def work_square(scene: Scene, unit: Unit, objective: Objective) -> Square | None:
    """A square of the objective's that the unit can lay hands on."""
    grid = scene.board.grid
    near = grid.squares(work_squares(scene, objective) & grid.within(unit.at, 5))
    return next((at for at in near if within_reach(scene, unit, at)), None)


def work_for(scene: Scene, unit: Unit) -> Objective | None:
    """The timed work that a unit could do where it stands."""
    for each in scene.open_objectives(unit.side):
        if each.terms.work and each.terms.who.includes(unit) and work_square(scene, unit, each):
            return each
    return None


def worker_on(scene: Scene, objective: Objective) -> Unit | None:
    for unit in scene.standing(objective.side):
        busy = unit.task == "work" or unit.held_condition(AT_WORK)
        if busy and work_for(scene, unit) == objective:
            return unit
    return None


def may_take_loot(scene: Scene, side: Side, number: int) -> bool:
    """A side may take what it came for, and take back what the enemy has laid hands on."""
    loot = scene.loot[number]
    if loot.place != "ground":
        return False
    return bool(loot.keeper) or any(number in it.terms.loot for it in scene.open_objectives(side))


def rescuers_of(scene: Scene, captive: Unit) -> list[Side]:
    """The sides whose mission it is to lead this captive away."""
    rescues = (it for it in scene.objectives if it.terms.led and scene.has_begun(it))
    return [it.side for it in rescues if it.terms.who.includes(captive)]


def may_lead(scene: Scene, side: Side, captive: Unit) -> bool:
    """Its rescuers may, and so may their enemy once it has been freed, unless the other has it."""
    if captive.side != "neutral" or not captive.standing or captive.fleeing:
        return False
    if captive.led and captive.keeper == OTHER[side]:
        return False
    return bool(captive.keeper) or side in rescuers_of(scene, captive)


def brings_loot_out(scene: Scene, unit: Unit) -> bool:
    """Whether the unit's loot is wanted where the unit stands."""
    return any(unit.loot in each.terms.loot for each in ways_out(scene, unit))


def brings_captive_out(scene: Scene, unit: Unit, captive: Unit) -> bool:
    """A captive that has a way out of its own must go by that. Any other goes with its rescuer."""
    ours = (it for it in scene.objectives if it.goal == "get-out" and it.side == unit.side)
    own_ways = [it for it in ours if captive.id in it.terms.who.units]
    if own_ways:
        return any(each in own_ways for each in ways_out(scene, unit))
    return unit.side in rescuers_of(scene, captive) and bool(ways_out(scene, unit))


def wanted_alive(scene: Scene, side: Side) -> list[Unit]:
    """The enemies whom a side has yet to take, and still could."""
    wanted = [it.terms.who for it in scene.open_objectives(side) if it.terms.wanted == "alive"]
    named = (unit for who in wanted for unit in scene.members(who))
    return [it for it in named if it.side == OTHER[side] and (it.standing or it.lies_wounded)]


def can_be_seized(unit: Unit) -> bool:
    """Whether it is in no state to resist."""
    off_its_guard = unit.fleeing or unit.pinned or unit.unaware
    return bool(unit.lies_wounded or off_its_guard or 2 * unit.hp <= unit.max_hp)
