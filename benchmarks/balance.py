"""Whether the generated maps and squads are fair, between veterans.

    python -m benchmarks.balance [maps] [points] [--jobs N] [--scale 0.1]

Every figure follows from fixed seeds. It exits with 1 if any misses its target.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

from benchmarks.tables import print_heading, print_row
from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import BUDGETS
from skirmish.content.library import make_setup
from skirmish.content.points import squad_points
from skirmish.rules.model.scene import Outcome, RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import simulate

MAPS_A_STYLE = 100
BATTLES_A_MAP = 2
PAIRS = 12
MAPS_A_PAIR = 16


class Row(NamedTuple):
    cells: list[object]
    on_target: bool = True


class Trial(NamedTuple):
    pool: ProcessPoolExecutor | None
    """With None, battles are fought in this process, which reuses what is cached about units."""
    scale: float
    """The share of the full number of battles to fight."""

    def scaled_range(self, full: int) -> range:
        return range(max(1, round(full * self.scale)))

    def fight(self, setups: Iterable[Setup]) -> list[Outcome]:
        if self.pool:
            return list(self.pool.map(_outcome, setups, chunksize=8))
        return [_outcome(setup) for setup in setups]


def _outcome(setup: Setup) -> Outcome:
    return next(simulate(setup, 1, "veteran", "veteran")).outcome


def _wins(outcomes: list[Outcome]) -> list[float]:
    """The shares won by blue, won by red and drawn."""
    return [float(mean(each.winner == side for each in outcomes)) for side in ("blue", "red", None)]


def _share_at_limit(outcomes: list[Outcome]) -> float:
    return float(mean(each.how == "limit" for each in outcomes))


def maps(trial: Trial) -> Iterator[Row]:
    """One squad against itself. Making a map reads and checks its text as `skirmish check` does."""
    yield Row(["style", "battles", "blue", "red", "drawn", "at limit"])
    for style in STYLES:
        setups = []
        for seed in trial.scaled_range(MAPS_A_STYLE):
            map_ = generate_map(seed, style)
            era = ERAS[seed % len(ERAS)]
            squad = make_squad(era, BUDGETS[era], seed)
            setups += [
                make_setup(map_, squad, squad, rules, seed=seed * BATTLES_A_MAP + number)
                for rules in RULESETS
                for number in range(BATTLES_A_MAP)
            ]
        outcomes = trial.fight(setups)
        blue, red, drawn = _wins(outcomes)
        even = min(blue, red) >= 0.45 and max(blue, red) <= 0.55
        yield Row([style, len(outcomes), blue, red, drawn, _share_at_limit(outcomes)], even)


def points(trial: Trial) -> Iterator[Row]:
    """Squads of equal points against each other, and then one with half as many points again."""
    yield Row(["rules", "stronger, median pair", "worst pair", "1.5 x the points"])
    for rules in RULESETS:
        pairs = trial.scaled_range(PAIRS)
        equal = [_duel(trial, pair, rules, 1, MAPS_A_PAIR) for pair in pairs]
        stronger = [max(share, 1 - share) for share in equal]
        richer = mean(_duel(trial, pair, rules, 1.5, 3) for pair in pairs)
        yield Row(
            [rules, median(stronger), max(stronger), richer],
            median(stronger) < 0.7 and richer > 0.5,
        )


def _duel(trial: Trial, pair: int, rules: RulesId, ratio: float, maps: int) -> float:
    """The share that the squad with `ratio` times the points wins, from both ends of each map.

    A draw counts as half a win. Every other pair is of two different eras.
    """
    eras = Rng(pair, "eras").shuffled(ERAS)
    era = eras[0]
    other_era = eras[pair % 2]
    other = make_squad(
        other_era, (BUDGETS[era] + BUDGETS[other_era]) // 2, pair, "red", rules=rules
    )
    squad = make_squad(
        era, round(ratio * squad_points(other.sheets, rules)), pair, "blue", rules=rules
    )
    grounds = {seed: generate_map(seed) for seed in range(pair * maps, (pair + 1) * maps)}
    as_blue = [make_setup(map_, squad, other, rules, seed=seed) for seed, map_ in grounds.items()]
    as_red = [make_setup(map_, other, squad, rules, seed=seed) for seed, map_ in grounds.items()]
    won_as_blue, _, drawn_as_blue = _wins(trial.fight(as_blue))
    _, won_as_red, drawn_as_red = _wins(trial.fight(as_red))
    return (won_as_blue + won_as_red + (drawn_as_blue + drawn_as_red) / 2) / 2


PARTS: dict[str, Callable[[Trial], Iterator[Row]]] = {
    "maps": maps,
    "points": points,
}


def _print_table(rows: Iterator[Row]) -> bool:
    """The first row is the heading. Returns whether every row is on target."""
    heading = next(rows).cells
    on_target = True
    print()
    print_heading(heading)
    for row in rows:
        cells = [f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in row.cells]
        print_row(cells, missed=not row.on_target)
        if not row.on_target:
            on_target = False
    return on_target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--scale", type=float, default=1, help="the share of the battles to fight")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    with ProcessPoolExecutor(options.jobs) as pool:
        trial = Trial(None if options.jobs == 1 else pool, options.scale)
        met = [_print_table(PARTS[name](trial)) for name in options.parts or PARTS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
