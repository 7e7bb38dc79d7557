"""The odds of one unit's shot at another as a battle starts, for `odds` and `weapons`."""

from typing import Any

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.cli.unit_choice import pair_of
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Streak, Unit
from skirmish.rules.ruleset import RULESETS


def first_shot_odds(
    setup: Setup, aim: int = 0, hurried: bool = False, pair: tuple[Unit, Unit] | None = None
) -> dict[str, Any]:
    """`pair` is the shooter and the target; by default the first blue unit and the first red."""
    shooter, target = pair or pair_of(setup)
    scene = setup.first_state().with_units(shooter, target)
    rules = RULESETS[setup.rules]
    unit = _ready_to_fire(shooter, target, aim, hurried)
    modes = {}
    for offer in rules.attacks(scene, unit, target):
        if not isinstance(offer, Fire) or offer.slot is not None or offer.hurried != hurried:
            continue
        fire = Fire(target.id, offer.mode, hurried=hurried)
        if rules.refusal(scene, unit, fire):
            continue
        odds = rules.odds(scene, unit, fire)
        mode: dict[str, Any] = {"hit": odds.hit, "ammo": odds.rounds}
        if timing := rules.timing(scene, unit, fire):
            mode["ticks"] = timing.free
        else:
            mode["damage"] = round(odds.damage, 6)
        extras = rules.extras(scene, unit, fire)
        if extras is not None:
            mode["others"] = sorted(list(scene.units[each].at) for each in extras)
        modes[fire.mode] = mode
    return {
        "feet": feet(unit.at, target.at),
        "sight": sees(scene.board, unit.at, target.at),
        "cover": cover(scene.board, target.at, unit.at).word,
        "modes": modes,
    }


def _ready_to_fire(unit: Unit, target: Unit, aim: int, hurried: bool) -> Unit:
    """The shooter with its first weapon drawn, its aim taken, and a shot to repeat."""
    if unit.arms and not unit.hands:
        unit = unit._replace(hands=(0,), drew_late=not unit.arms[0].weapon.always_ready)
    if unit.arms and hurried:
        unit = unit.with_arm(unit.arms[0]._replace(loaded=0))
    return unit._replace(aim=aim, aim_at=target.id, streak=Streak("fire", target.id, 1))
