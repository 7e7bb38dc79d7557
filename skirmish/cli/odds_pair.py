"""Who shoots at whom in `skirmish odds`, and where the two stand."""

from collections.abc import Sequence

import typer

from skirmish.cli.unit_names import choices, units_called
from skirmish.content.problems import quoted
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, Side, Unit


def pair_of(
    setup: Setup, shooter: str | None = None, target: str | None = None
) -> tuple[Unit, Unit]:
    """The shooter and the target. One that is not named is the first of the other's enemies."""
    shooters = _standing(setup, shooter, "--shooter")
    targets = _standing(setup, target, "--target")
    if not shooters:
        blue_shoots = not targets or any(unit.side == "red" for unit in targets)
        shooters = [_first(setup, "blue" if blue_shoots else "red")]
    targets = targets or [_first(setup, OTHER[unit.side]) for unit in shooters]
    pairs = [(one, other) for one in shooters for other in targets if one.side != other.side]
    if not pairs:
        cause = f"{quoted(target)} is on the shooter's own side, {shooters[0].side}. Name an enemy."
        raise typer.BadParameter(cause, param_hint="--target")
    one = _only(setup, [pair[0] for pair in pairs], shooter, "--shooter")
    other = _only(setup, [pair[1] for pair in pairs], target, "--target")
    scene = setup.first_state()
    one = _placed(scene, one)
    return one, _placed(scene.imagine(one), other)


def _standing(setup: Setup, typed: str | None, option: str) -> list[Unit]:
    if typed is None:
        return []
    if units := [unit for unit in units_called(setup, typed, option) if unit.standing]:
        return units
    raise typer.BadParameter(f"{quoted(typed)} is down when the battle begins.", param_hint=option)


def _first(setup: Setup, side: Side) -> Unit:
    """A side's first unit on the map, or else its first to arrive later."""
    squad = [unit for unit in setup.units.values() if unit.side == side and unit.standing]
    if not squad:
        raise typer.BadParameter(f"{side} has no unit that is standing.", param_hint="MAP")
    return (setup.first_state().standing(side) or squad)[0]


def _only(setup: Setup, units: Sequence[Unit], typed: str | None, option: str) -> Unit:
    if len({unit.id for unit in units}) > 1:
        cause = f"{quoted(typed)} fits more than one unit. Say which: {choices(setup, units)}."
        raise typer.BadParameter(cause, param_hint=option)
    return units[0]


def _placed(scene: Scene, unit: Unit) -> Unit:
    """A latecomer stands where it would come on: on its own square, or the nearest free one."""
    if unit.id in scene.units:
        return unit
    if at := scene.nearest_free(unit.at):
        return unit._replace(at=at)
    raise typer.BadParameter(f"{quoted(unit.name)} has no room to arrive.", param_hint="MAP")
