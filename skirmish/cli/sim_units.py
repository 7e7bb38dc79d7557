"""Each unit's survival and kills, in the report of `skirmish sim`."""

from typing import Any

from skirmish.cli.output import print_table
from skirmish.cli.unit_names import numbered
from skirmish.rules.model.setup import Setup
from skirmish.sim.tally import Tally
from skirmish.sim.unit_stats import UnitTally
from skirmish.wording import percent

_ALIVE = "standing", "wounded", "captured", "fled", "escaped"


def unit_figures(setup: Setup, tally: Tally) -> list[dict[str, Any]]:
    return [
        {"side": unit.side, "number": n, "name": unit.name} | _figures(tally.units[unit.id])
        for n, unit in numbered(setup)
    ]


def _figures(totals: UnitTally) -> dict[str, Any]:
    means = {"survival": totals.survival, "mean_kills": totals.mean_kills}
    rounded = {key: mean and round(mean, 6) for key, mean in means.items()}
    return rounded | {"battles": totals.battles, "kills": totals.kills, "ends": totals.ends}


def print_units(setup: Setup, tally: Tally) -> None:
    late = any(tally.units[unit].battles < tally.games for unit in setup.units)
    rows = [["side", "", "unit", *["battles"] * late, "survived", *_ALIVE, "kills"]]
    for n, unit in numbered(setup):
        totals = tally.units[unit.id]
        rows.append([unit.side, str(n), unit.name, *[str(totals.battles)] * late, *_cells(totals)])
    print("\nEach unit, in the battles that it came to:" if late else "\nEach unit:")
    print_table(rows, right=(1, *range(3, len(rows[0]))))
    print("All but the dead have survived. Kills are the enemies put down in the mean battle.")


def _cells(totals: UnitTally) -> list[str]:
    if totals.survival is None:
        return ["-"] * (len(_ALIVE) + 2)
    shares = [totals.survival, *(totals.ends[end] / totals.battles for end in _ALIVE)]
    return [*map(percent, shares), f"{totals.mean_kills:.2f}"]
