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
from benchmarks.tables import print_heading, print_row
from skirmish.ai.levels import LEVELS
from skirmish.content.generate import ERAS, generate_map, make_squad
from skirmish.content.library import make_setup
from skirmish.content.points import RATES, price, squad_points
from skirmish.match.match import Match, state_after
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out

FOUND = Path(__file__).with_name("point_cheats.json")
"""The designs that `search` found, by name."""
MOST_WINS = 0.7
CHECK_SEEDS = 2 * 10**9
"""Nothing is fitted to the seeds from here on."""


@cache
def _map(seed):
    return generate_map(seed, kind="eliminate" if seed % 2 else "hold")


def fight(squad, other, seed):
    """Returns both squads, the first one's result from 0 to 1, and its lead from -1 to 1.

    Each four seeds in a row play a map from both ends under both rulesets.
    """
    side = SIDES[seed % 2]
    rules = list(RULESETS)[seed // 2 % 2]
    sides = (squad, other) if side == "blue" else (other, squad)
    match = Match(make_setup(_map(seed // 4 % 101), *sides, rules, seed=seed))
    play_out(match, dict.fromkeys(SIDES, LEVELS["veteran"]()))
    state = state_after(match.setup, match.steps)
    lead = _health(state, side, squad) - _health(state, OTHER[side], other)
    if match.outcome.winner is None:
        won = 0.5
    elif match.outcome.winner == side:
        won = 1.0
    else:
        won = 0.0
    return squad.sheets, other.sheets, won, lead


def _health(state, side, squad):
    """How much of a squad is left, from 0 to 1."""
    return sum(unit.hp / unit.max_hp for unit in state.fighting(side)) / len(squad.sheets)


def generated_squad(budget, seed):
    """A generated squad of any era, which comes within 5% of the budget if any does."""
    eras = Random(seed // 4).sample(ERAS, len(ERAS))
    squads = (make_squad(era, budget, seed // 4 + more) for more in range(3) for era in eras)
    return min(squads, key=lambda it: max(0.05, abs(squad_points(it.sheets, "d20") / budget - 1)))


def against_generated(squad, seed):
    return fight(squad, generated_squad(squad_points(squad.sheets, "d20"), seed), seed)


def random_pair(seed):
    """Fight a battle between two random squads of about the same points."""
    rng = Random(seed)
    while True:
        squad = squad_of(random_design(rng), rng.randint(100, 350), size=rng.randint(3, 10))
        budget = round(squad_points(squad.sheets, "d20") * rng.uniform(0.8, 1.25))
        if rng.random() < 0.4:
            other = generated_squad(budget, seed * 4)
        else:
            other = squad_of(random_design(rng), budget)
        if abs(log(squad_points(other.sheets, "d20") / budget)) < 0.3 and len(other.sheets) <= 12:
            return fight(squad, other, seed)


def gather(pool, options):
    seeds = range(options.seed, options.seed + options.battles)
    _append_results(options.file, pool.map(random_pair, seeds, chunksize=10))


def _append_results(path, results):
    kept = []
    with path.open("ab") as file:
        for result in results:
            dump(result, file)
            kept.append(result)
    return kept


def _read_results(path):
    with path.open("rb") as file:
        while file.peek(1):
            yield load(file)


def fit(_, options):
    """Find the rates with which the ratio of two squads' points best predicts their battle."""
    from scipy.optimize import least_squares

    battles = [
        (_kinds(ours), _kinds(theirs), won - 0.5 + lead / 2)
        for ours, theirs, won, lead in _read_results(options.file)
    ]

    def errors(figures):
        *values, slope = figures
        rates = dict(zip(RATES, values, strict=True))
        found = []
        for ours, theirs, result in battles:
            ratio = _total_price(ours, rates) / _total_price(theirs, rates)
            found.append(tanh(slope * log(ratio)) - result)
        # A rate that the battles say little about stays near where it is.
        return found + [log(rates[name] / RATES[name]) for name in RATES]

    first_guess = [*RATES.values(), 1.5]
    best = least_squares(errors, first_guess, bounds=(1e-3, 100), x_scale="jac", ftol=1e-4)
    print({name: float(f"{rate:.2g}") for name, rate in zip(RATES, best.x, strict=False)})


def _kinds(sheets):
    """How many units a squad has of each kind, so that each kind is priced only once."""
    return Counter(replace(sheet, name="") for sheet in sheets)


def _total_price(kinds, rates):
    return sum(count * price(sheet, rates) for sheet, count in kinds.items())


def _score(pool, path, design, seeds):
    results = pool.map(partial(against_generated, squad_of(design, 250, size=12)), seeds)
    return fmean(won + lead / 2 for *_, won, lead in _append_results(path, results))


def search(pool, options):
    """Each round keeps the better designs, and adds changed copies of the best five."""
    rng = Random(options.seed)
    designs = [random_design(rng) for _ in range(50)] + [[it] for it in KNOWN_CHEATS.values()]
    tried = [(design, []) for design in designs]
    for battles in 4, 4, 4, 8, 8, 8:
        for design, scores in tried:
            first = rng.randrange(10**6) * 4
            scores.append(_score(pool, options.file, design, range(first, first + battles)))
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
    seeds = range(CHECK_SEEDS, CHECK_SEEDS + options.battles)
    missed = False
    print_heading(["squad", "points", "wins", "d20", "percentile"])
    for name, squad in squads.items():
        wins = [won for *_, won, _ in pool.map(partial(against_generated, squad), seeds)]
        d20_wins = wins[0::4] + wins[1::4]
        percentile_wins = wins[2::4] + wins[3::4]
        shares = [wins, d20_wins, percentile_wins]
        cells = [
            name,
            str(squad_points(squad.sheets, "d20")),
            *(f"{fmean(it):.0%}" for it in shares),
        ]
        too_strong = fmean(wins) >= MOST_WINS
        print_row(cells, missed=too_strong)
        if too_strong:
            missed = True
    sys.exit(1 if missed else 0)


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
