"""Choosing a shooter and a target by the names that are typed: Doc, red:Doc or red:2."""

from collections.abc import Iterable, Sequence

import typer

from skirmish.content.problems import quoted, suggestion
from skirmish.content.validation import key_of
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit


def numbered(setup: Setup) -> list[tuple[int, Unit]]:
    """Blue's units and then red's, each with its place in its squad, from 1."""
    units: list[tuple[int, Unit]] = []
    for side in SIDES:
        squad = [unit for unit in setup.units.values() if unit.side == side]
        units += enumerate(squad, 1)
    return units


def pair_of(
    setup: Setup, shooter_name: str | None = None, target_name: str | None = None
) -> tuple[Unit, Unit]:
    """The shooter and the target. One that is not named is the first of the other's enemies."""
    shooters = _standing_units_called(setup, shooter_name, "--shooter")
    targets = _standing_units_called(setup, target_name, "--target")
    if not shooters:
        blue_shoots = not targets or any(unit.side == "red" for unit in targets)
        shooters = [_first_unit(setup, "blue" if blue_shoots else "red")]
    if not targets:
        targets = [_first_unit(setup, OTHER[unit.side]) for unit in shooters]
    pairs = [(one, other) for one in shooters for other in targets if one.side != other.side]
    if not pairs:
        side = shooters[0].side
        cause = f"{quoted(target_name)} is on the shooter's own side, {side}. Name an enemy."
        raise typer.BadParameter(cause, param_hint="--target")
    shooter = _only_one(setup, [one for one, _ in pairs], shooter_name, "--shooter")
    target = _only_one(setup, [other for _, other in pairs], target_name, "--target")
    scene = setup.first_state()
    shooter = _on_the_map(scene, shooter)
    return shooter, _on_the_map(scene.with_units(shooter), target)


def _standing_units_called(setup: Setup, typed: str | None, option: str) -> list[Unit]:
    if typed is None:
        return []
    units = [unit for unit in _units_called(setup, typed, option) if unit.standing]
    if not units:
        cause = f"{quoted(typed)} is down when the battle begins."
        raise typer.BadParameter(cause, param_hint=option)
    return units


def _units_called(setup: Setup, typed: str, option: str) -> list[Unit]:
    """Every unit that a name may mean. Raises BadParameter if there is none."""
    units = numbered(setup)
    wanted = key_of(typed)
    side, _, rest = (part.strip() for part in wanted.partition(":"))
    # A side and a number come first, so that they pick one unit whatever the others are called.
    found = (
        [unit for n, unit in units if unit.side == side and str(n) == rest]
        or [unit for _, unit in units if key_of(unit.name) == wanted]
        or [unit for _, unit in units if unit.side == side and key_of(unit.name) == rest]
        or [unit for n, unit in units if str(n) == wanted]
    )
    if found:
        return found
    candidates = [unit for _, unit in units if unit.side == side or side not in SIDES]
    name = rest if side in SIDES else typed
    hint = suggestion(name, [unit.name for unit in candidates])
    if not hint:
        hint = f" Use {_exact_names(setup, candidates)}."
    raise typer.BadParameter(f"{quoted(typed)} is not in this battle.{hint}", param_hint=option)


def _exact_names(setup: Setup, units: Iterable[Unit]) -> str:
    """Names that can each mean only one unit, such as: blue:1 (Doc), red:2 (Doc)."""
    ids = {unit.id for unit in units}
    return ", ".join(f"{it.side}:{n} ({it.name})" for n, it in numbered(setup) if it.id in ids)


def _first_unit(setup: Setup, side: Side) -> Unit:
    """A side's first unit on the map, or else its first to arrive later."""
    squad = [unit for unit in setup.units.values() if unit.side == side and unit.standing]
    if not squad:
        raise typer.BadParameter(f"{side} has no unit that is standing.", param_hint="MAP")
    on_the_map = setup.first_state().standing(side)
    return on_the_map[0] if on_the_map else squad[0]


def _only_one(setup: Setup, units: Sequence[Unit], typed: str | None, option: str) -> Unit:
    if len({unit.id for unit in units}) > 1:
        cause = f"{quoted(typed)} fits more than one unit. Say which: {_exact_names(setup, units)}."
        raise typer.BadParameter(cause, param_hint=option)
    return units[0]


def _on_the_map(scene: Scene, unit: Unit) -> Unit:
    """A unit that arrives late is put on its own square, or on the nearest free one."""
    if unit.id in scene.units:
        return unit
    if at := scene.nearest_free(unit.at):
        return unit._replace(at=at)
    raise typer.BadParameter(f"{quoted(unit.name)} has no room to arrive.", param_hint="MAP")
