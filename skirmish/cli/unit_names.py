"""A battle's units as a command names them: Doc, red:Doc or red:2."""

from collections.abc import Iterable

import typer

from skirmish.content.problems import quoted, suggestion
from skirmish.content.validation import key_of
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Unit


def numbered(setup: Setup) -> list[tuple[int, Unit]]:
    """Blue's units and then red's, each with its place in its squad, from 1."""
    squads = ([unit for unit in setup.units.values() if unit.side == side] for side in SIDES)
    return [each for squad in squads for each in enumerate(squad, 1)]


def units_called(setup: Setup, typed: str, option: str) -> list[Unit]:
    """Every unit that a name may mean. Raises BadParameter if there is none."""
    units = numbered(setup)
    wanted = key_of(typed)
    side, _, rest = (part.strip() for part in wanted.partition(":"))
    # A side and a number come first, so that they pick one unit whatever the others are called.
    found = (
        [unit for n, unit in units if (unit.side, str(n)) == (side, rest)]
        or [unit for _, unit in units if key_of(unit.name) == wanted]
        or [unit for _, unit in units if (unit.side, key_of(unit.name)) == (side, rest)]
        or [unit for n, unit in units if str(n) == wanted]
    )
    if found:
        return found
    near = [unit for _, unit in units if unit.side == side or side not in SIDES]
    likely = suggestion(rest if side in SIDES else typed, (unit.name for unit in near))
    hint = likely or f" Use {choices(setup, near)}."
    raise typer.BadParameter(f"{quoted(typed)} is not in this battle.{hint}", param_hint=option)


def choices(setup: Setup, units: Iterable[Unit]) -> str:
    """The one sure way to name each of some units: blue:1 (Doc), red:2 (Doc)."""
    ids = {unit.id for unit in units}
    return ", ".join(f"{it.side}:{n} ({it.name})" for n, it in numbered(setup) if it.id in ids)
