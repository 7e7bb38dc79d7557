"""Fits the points to battles between veterans, and searches for squads that beat their price.

    python -m benchmarks.points gather FILE [--battles 3000]   add random pairs' results to FILE
    python -m benchmarks.points fit FILE                       print the best rates (needs scipy)
    python -m benchmarks.points search FILE                    print the best cheats, adding to FILE
    python -m benchmarks.points check [--battles 120]          try the cheats on new seeds

`check` exits with 1 if a cheat wins 70% or more.
"""

import argparse
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from math import log, tanh
from pathlib import Path
from pickle import dump, load
from random import Random
from statistics import fmean

from benchmarks.point_squads import KNOWN_CHEATS, changed, random_design, squad_of
from skirmish.ai.levels import LEVELS
from skirmish.content.generate import ERAS, generate_map, make_squad
from skirmish.content.library import make_setup
from skirmish.content.points import RATES, price, squad_points
from skirmish.match.match import Match, state_after
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out

FOUND = Path(__file__).with_name("point_cheats.json")
"""The designs that `search` found, by name."""
MOST_WINS = 0.7
CHECK_SEEDS = 2 * 10**9
"""Nothing is fitted to the seeds from here on."""


@cache
def _map(seed):
    return generate_map(seed, kind=("hold", "eliminate")[seed % 2])


def fight(squad, other, seed):
    """Both squads, how the first fared from 0 to 1, and its lead in hit points from -1 to 1.

    Each four seeds in a row play a map from both ends under both rulesets.
    """
    side, rules = SIDES[seed % 2], list(RULESETS)[seed // 2 % 2]
    sides = (squad, other) if side == "blue" else (other, squad)
    match = Match(make_setup(_map(seed // 4 % 101), *sides, rules, seed=seed))
    play_out(match, dict.fromkeys(SIDES, LEVELS["veteran"]()))
    state = state_after(match.setup, match.steps)
    left = {
        each: sum(it.hp / it.max_hp for it in state.fighting(each)) / len(loadout.sheets)
        for each, loadout in zip(SIDES, sides, strict=True)
    }
    won = 0.5 if match.outcome.winner is None else float(match.outcome.winner == side)
    return squad.sheets, other.sheets, won, 2 * left[side] - sum(left.values())


def field(budget, seed):
    """A generated squad of any era, which comes within 5% of the budget if any does."""
    eras = Random(seed // 4).sample(ERAS, len(ERAS))
    squads = (make_squad(era, budget, seed // 4 + more) for more in range(3) for era in eras)
    return min(squads, key=lambda it: max(0.05, abs(squad_points(it.sheets) / budget - 1)))


def against_field(squad, seed):
    return fight(squad, field(squad_points(squad.sheets), seed), seed)


def random_pair(seed):
    rng = Random(seed)
    while True:
        squad = squad_of(random_design(rng), rng.randint(100, 350), size=rng.randint(3, 10))
        budget = round(squad_points(squad.sheets) * rng.uniform(0.8, 1.25))
        other = (
            field(budget, seed * 4) if rng.random() < 0.4 else squad_of(random_design(rng), budget)
        )
        if abs(log(squad_points(other.sheets) / budget)) < 0.3 and len(other.sheets) <= 12:
            return fight(squad, other, seed)


def gather(pool, options):
    seeds = range(options.seed, options.seed + options.battles)
    _keep(options.file, pool.map(random_pair, seeds, chunksize=10))


def _keep(path, results):
    kept = []
    with path.open("ab") as file:
        for result in results:
            dump(result, file)
            kept.append(result)
    return kept


def _kept(path):
    with path.open("rb") as file:
        while file.peek(1):
            yield load(file)


def fit(_, options):
    from scipy.optimize import least_squares

    battles = list(_kept(options.file))
    kinds = [
        [Counter(replace(it, name="") for it in side) for side in each[:2]] for each in battles
    ]

    def misses(figures):
        rates = dict(zip(RATES, figures, strict=False))
        *_, slope = figures
        totals = [
            [sum(n * price(it, rates) for it, n in side.items()) for side in each] for each in kinds
        ]
        wrong = [
            tanh(slope * log(ours / theirs)) - (won - 0.5 + lead / 2)
            for (ours, theirs), (*_, won, lead) in zip(totals, battles, strict=True)
        ]
        # A rate that the battles say little about stays near where it is.
        return wrong + [log(rates[name] / RATES[name]) for name in RATES]

    best = least_squares(
        misses, [*RATES.values(), 1.5], bounds=(1e-3, 100), x_scale="jac", ftol=1e-4
    )
    print({name: float(f"{rate:.2g}") for name, rate in zip(RATES, best.x, strict=False)})


def _score(pool, path, design, seeds):
    results = pool.map(partial(against_field, squad_of(design, 250, size=12)), seeds)
    return fmean(won + lead / 2 for *_, won, lead in _keep(path, results))


def search(pool, options):
    """Each round gives the better half more battles, and adds a changed copy of the very best."""
    rng = Random(options.seed)
    designs = [random_design(rng) for _ in range(50)] + [[it] for it in KNOWN_CHEATS.values()]
    tried = [(design, []) for design in designs]
    for round_ in range(6):
        for design, scores in tried:
            first = rng.randrange(10**6) * 4
            scores.append(
                _score(pool, options.file, design, range(first, first + 4 + 4 * (round_ > 2)))
            )
        tried.sort(key=lambda each: -sum(each[1]) / (len(each[1]) + 1))
        tried = tried[: max(5, len(tried) * 2 // 5)]
        best = [design for design, _ in tried[:5]]
        tried += [([changed(kind, rng) for kind in it], []) for it in best * 2]
    print(json.dumps(best[:3], indent=1))


def check(pool, options):
    squads = {name: squad_of([kind]) for name, kind in KNOWN_CHEATS.items()}
    squads |= {
        name: squad_of(it, 250, size=12) for name, it in json.loads(FOUND.read_text()).items()
    }
    seeds, missed = range(CHECK_SEEDS, CHECK_SEEDS + options.battles), False
    print("| squad | points | wins | d20 | percentile |\n" + "|---" * 5 + "|")
    for name, squad in squads.items():
        wins = [won for *_, won, _ in pool.map(partial(against_field, squad), seeds)]
        shares = [wins, wins[::4] + wins[1::4], wins[2::4] + wins[3::4]]
        cells = [name, str(squad_points(squad.sheets)), *(f"{fmean(it):.0%}" for it in shares)]
        miss = fmean(wins) >= MOST_WINS
        print("|", " | ".join(cells), "|" + " MISSED" * miss, flush=True)
        missed |= miss
    sys.exit(int(missed))


def main():
    jobs = {job.__name__: job for job in (gather, fit, search, check)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=jobs)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--battles", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        jobs[options.job](pool, options)


if __name__ == "__main__":
    main()
