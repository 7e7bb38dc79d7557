"""Whether the generated maps, missions and squads are fair, between veterans.

    python -m benchmarks.balance [maps] [missions] [points] [--jobs N] [--scale 0.1]

Every figure follows from fixed seeds. It exits with 1 if any misses its target.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad
from skirmish.content.generate.battles import BUDGETS, quick_battle
from skirmish.content.generate.missions import KINDS
from skirmish.content.generate.rng import Rng
from skirmish.content.library import make_setup
from skirmish.content.points import squad_points
from skirmish.rules.model.scene import Outcome, RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import simulate

BATTLES_A_MISSION = 200
MAPS_A_STYLE, BATTLES_A_MAP = 100, 2
PAIRS, MAPS_A_PAIR = 12, 16


class Row(NamedTuple):
    cells: list[object]
    on_target: bool = True


class Trial(NamedTuple):
    pool: ProcessPoolExecutor | None
    """None fights in this process, where what is cached about the units stays of use."""
    scale: float

    def some(self, full: int) -> range:
        return range(max(1, round(full * self.scale)))

    def fight(self, setups: Iterable[Setup]) -> list[Outcome]:
        return list(
            self.pool.map(_outcome, setups, chunksize=8) if self.pool else map(_outcome, setups)
        )


def _outcome(setup: Setup) -> Outcome:
    return next(simulate(setup, 1, "veteran", "veteran")).outcome


def _wins(outcomes: list[Outcome]) -> list[float]:
    """The shares won by blue, won by red and drawn."""
    return [float(mean(each.winner == side for each in outcomes)) for side in ("blue", "red", None)]


def _ended(outcomes: list[Outcome], *ways: str) -> float:
    return float(mean(each.how in ways for each in outcomes))


def maps(trial: Trial) -> Iterator[Row]:
    """One squad against itself. Making a map reads and checks its text as `skirmish check` does."""
    yield Row(["style", "battles", "blue", "red", "drawn", "at limit"])
    for style in STYLES:
        setups = []
        for seed in trial.some(MAPS_A_STYLE):
            map_, era = generate_map(seed, style), ERAS[seed % len(ERAS)]
            squad = make_squad(era, BUDGETS[era], seed)
            setups += [
                make_setup(map_, squad, squad, rules, seed=seed * BATTLES_A_MAP + number)
                for rules in RULESETS
                for number in range(BATTLES_A_MAP)
            ]
        outcomes = trial.fight(setups)
        blue, red, drawn = _wins(outcomes)
        even = min(blue, red) >= 0.45 and max(blue, red) <= 0.55
        yield Row([style, len(outcomes), blue, red, drawn, _ended(outcomes, "limit")], even)


def missions(trial: Trial) -> Iterator[Row]:
    """Quick battles of every era, under each ruleset in turn."""
    yield Row(["mission", "blue", "red", "drawn"])
    for kind in KINDS:
        battles = (
            make_setup(
                *quick_battle(ERAS[n // 2 % len(ERAS)], n, kind=kind), [*RULESETS][n % 2], seed=n
            )
            for n in trial.some(BATTLES_A_MISSION)
        )
        blue, red, drawn = _wins(trial.fight(battles))
        yield Row([kind, blue, red, drawn], min(blue, red) >= 0.35)


def points(trial: Trial) -> Iterator[Row]:
    yield Row(["rules", "stronger, median pair", "worst pair", "1.5 x the points"])
    for rules in RULESETS:
        pairs = trial.some(PAIRS)
        equal = [_duel(trial, pair, rules, 1, MAPS_A_PAIR) for pair in pairs]
        stronger = [max(share, 1 - share) for share in equal]
        richer = mean(_duel(trial, pair, rules, 1.5, 3) for pair in pairs)
        yield Row(
            [rules, median(stronger), max(stronger), richer],
            median(stronger) < 0.7 and richer > 0.5,
        )


def _duel(trial: Trial, pair: int, rules: RulesId, ratio: float, maps: int) -> float:
    """The share that the squad with `ratio` times the points wins, from both ends of each map.

    Every other pair is of two different eras.
    """
    eras = Rng(pair, "eras").shuffled(ERAS)
    era, other_era = eras[0], eras[pair % 2]
    other = make_squad(other_era, (BUDGETS[era] + BUDGETS[other_era]) // 2, pair, "red")
    squad = make_squad(era, round(ratio * squad_points(other.sheets)), pair, "blue")
    grounds = {seed: generate_map(seed) for seed in range(pair * maps, (pair + 1) * maps)}
    as_blue, as_red = (
        _wins(trial.fight(make_setup(map_, *sides, rules, seed=n) for n, map_ in grounds.items()))
        for sides in ((squad, other), (other, squad))
    )
    return (as_blue[0] + as_red[1] + (as_blue[2] + as_red[2]) / 2) / 2


PARTS: dict[str, Callable[[Trial], Iterator[Row]]] = {
    "maps": maps,
    "missions": missions,
    "points": points,
}


def _print_table(rows: Iterator[Row]) -> bool:
    """As Markdown. True if every row is on target."""
    heading, on_target = next(rows).cells, True
    print("\n|", " | ".join(map(str, heading)), "|\n|" + "---|" * len(heading))
    for row in rows:
        cells = [f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in row.cells]
        print("|", " | ".join(cells), "|" + " MISSED" * (not row.on_target), flush=True)
        on_target &= row.on_target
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
