"""Fits the points to battles between veterans, and searches for squads that beat their price.

    python -m benchmarks.points gather FILE [--battles 120]    add random pairs' results to FILE
    python -m benchmarks.points fit FILE                       print the best rates (needs scipy)
    python -m benchmarks.points search FILE [--battles 120]    print the best cheats, adding to FILE
    python -m benchmarks.points check [FILE] [--battles 120]   try the cheats on new seeds

Each does both rulesets, unless `--rules` names one. `check` exits with 1 if a cheat wins 70% or
more. If its results are added to a FILE and fitted, give the next check another `--seed`.
"""

import argparse
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from math import exp, log, tanh
from pathlib import Path
from pickle import dump, load
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.point_squads import (
    KNOWN_CHEATS,
    changed,
    from_the_field,
    random_design,
    scale_of,
    squad_of,
)
from benchmarks.tables import print_heading, print_row
from skirmish.ai.levels import LEVELS
from skirmish.content.generate import generate_map
from skirmish.content.library import make_setup
from skirmish.content.points import RATES, price, squad_points
from skirmish.match.match import Match, state_after
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out

FOUND = Path(__file__).with_name("point_cheats.json")
"""The designs that `search` found, by ruleset and name."""
BUDGET = 200
MOST_WINS = 0.7
CHECK_SEEDS = 2 * 10**9
"""Only `check` plays the seeds from here on."""
IN_POINTS = "body", "both", "fire alone", "toughness alone"
"""The rates that set the scale."""


class Result(NamedTuple):
    rules: str
    ours: tuple
    theirs: tuple
    won: float
    """1 for a win, and a half for a draw."""
    lead: float
    """How much more of our squad is left than of theirs, from -1 to 1."""

    @property
    def score(self):
        """From -1 to 1. It tells a rout from a narrow win, so fewer battles are needed."""
        return self.won - 0.5 + self.lead / 2


@cache
def _map(seed):
    return generate_map(seed, kind="eliminate" if seed % 2 else "hold")


def fight(rules, squad, other, seed):
    """Each two seeds in a row play one map from both ends."""
    side = SIDES[seed % 2]
    sides = (squad, other) if side == "blue" else (other, squad)
    match = Match(make_setup(_map(seed // 2 % 101), *sides, rules, seed=seed))
    play_out(match, dict.fromkeys(SIDES, LEVELS["veteran"]()))
    state = state_after(match.setup, match.steps)
    lead = _health(state, side, squad) - _health(state, OTHER[side], other)
    won = {side: 1.0, None: 0.5, OTHER[side]: 0.0}[match.outcome.winner]
    return Result(rules, squad.sheets, other.sheets, won, lead)


def _health(state, side, squad):
    """How much of a squad is left, from 0 to 1."""
    return sum(unit.hp / unit.max_hp for unit in state.fighting(side)) / len(squad.sheets)


def against_the_field(rules, squad, seed):
    # Every sort of opponent is met from both ends.
    opponent = from_the_field(rules, squad_points(squad.sheets, rules), seed + seed // 4)
    return fight(rules, squad, opponent, seed)


def random_pair(rules, seed):
    """Fight a battle between a random squad and another of about the same points."""
    rng = Random(f"{rules} {seed}")
    while True:
        squad = squad_of(random_design(rng), rules, rng.randint(100, 250))
        budget = round(squad_points(squad.sheets, rules) * rng.uniform(0.8, 1.25))
        if budget > 2 * BUDGET:
            continue
        if rng.random() < 0.4:
            other = from_the_field(rules, budget, rng.randrange(10**6))
        else:
            other = squad_of(random_design(rng), rules, budget)
        if abs(log(squad_points(other.sheets, rules) / budget)) < 0.3:
            return fight(rules, squad, other, seed)


def gather(play, rules, options):
    play(partial(random_pair, rules), range(options.seed, options.seed + options.battles))


def _play(mapper, path, battle, seeds):
    """Fight the battle on each seed, and add the results to the file if there is one."""
    results = []
    for result in mapper(battle, seeds):
        results.append(result)
        if path:
            with path.open("ab") as file:
                dump(tuple(result), file)
    return results


def read_results(path, rules):
    with path.open("rb") as file:
        while file.peek(1):
            result = Result(*load(file))
            if result.rules == rules:
                yield result


def fit(_, rules, options):
    results = list(read_results(options.file, rules))
    rates = best_rates(rules, results, RATES[rules])
    print(f"{rules}, from {len(results)} battles:", json.dumps(rates))


def best_rates(rules, results, usual):
    """The rates with which the ratio of two squads' points best predicts their battle."""
    from scipy.optimize import least_squares

    battles = [(_alike(each.ours), _alike(each.theirs), each.score) for each in results]
    names = [name for name, rate in usual.items() if rate]  # A rate of 0 is for no effect at all.

    def moved(shifts):
        return usual | {name: usual[name] * exp(by) for name, by in zip(names, shifts, strict=True)}

    def errors(figures):
        *shifts, slope = map(float, figures)
        rates = moved(shifts)
        found = []
        for ours, theirs, score in battles:
            ratio = _total_price(ours, rules, rates) / _total_price(theirs, rules, rates)
            found.append(tanh(slope * log(ratio)) - score)
        # A rate that the battles say little about stays near where it is.
        return found + [1.5 * by for by in shifts]

    best = least_squares(errors, [0] * len(names) + [1.5], bounds=(-3, 3), ftol=2e-3)
    rates = {name: float(f"{rate:.2g}") for name, rate in moved(best.x[:-1]).items()}
    scale = scale_of(rules, rates)
    return rates | {name: round(rates[name] / scale, 1) for name in IN_POINTS}


def _alike(sheets):
    """Each different unit of a squad with its number, so that it is priced only once."""
    return list(Counter(replace(sheet, name="") for sheet in sheets).items())


def _total_price(units, rules, rates):
    return sum(count * price(sheet, rules, rates) for sheet, count in units)


def _cheats(rules):
    known = {name: [unit] for name, unit in KNOWN_CHEATS.items()}
    return known | json.loads(FOUND.read_text())[rules]


def search(play, rules, options):
    """Each round keeps the better designs, and adds changed copies of the best four."""
    rng = Random(f"{rules} {options.seed}")
    designs = [*_cheats(rules).values(), *(random_design(rng) for _ in range(15))]
    tried = [(design, []) for design in designs]
    rounds = 5
    for _ in range(rounds):
        battles = max(2, options.battles // rounds // len(tried))
        for design, scores in tried:
            battle = partial(against_the_field, rules, squad_of(design, rules, BUDGET))
            first = rng.randrange(10**6) * 4
            scores += [each.score for each in play(battle, range(first, first + battles))]
        # A few lucky battles count for less than many good ones.
        tried.sort(key=lambda each: -sum(each[1]) / (len(each[1]) + 4))
        tried = tried[: max(5, len(tried) * 2 // 5)]
        best = tried[:4]
        tried += [([changed(unit, rng) for unit in design], []) for design, _ in best * 2]
    for design, scores in best:
        print(f"{rules}, {fmean(scores):+.2f} in {len(scores)} battles:", json.dumps(design))


def check(play, rules, options):
    """Returns whether any cheat is too strong. One that is no better than even is dropped early."""
    first = CHECK_SEEDS + options.seed
    seeds = range(first, first + options.battles)
    early = max(1, options.battles // 3)
    missed = False
    print_heading([f"squad under {rules}", "units", "points", "battles", "wins"])
    for name, design in _cheats(rules).items():
        squad = squad_of(design, rules, BUDGET)
        battle = partial(against_the_field, rules, squad)
        wins = [each.won for each in play(battle, seeds[:early])]
        if fmean(wins) > 0.5:
            wins += [each.won for each in play(battle, seeds[early:])]
        too_strong = fmean(wins) >= MOST_WINS
        size = len(squad.sheets), squad_points(squad.sheets, rules)
        print_row([name, *size, len(wins), f"{fmean(wins):.0%}"], missed=too_strong)
        if too_strong:
            missed = True
    return missed


def main():
    tasks = {task.__name__: task for task in (gather, fit, search, check)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", choices=tasks)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--rules", choices=RULESETS, help="by default both")
    parser.add_argument("--battles", type=int, default=120, help="under each ruleset")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()
    if options.task != "check" and not options.file:
        parser.error(f"{options.task} needs a file")
    with ProcessPoolExecutor(options.jobs) as pool:
        play = partial(_play, map if options.jobs == 1 else pool.map, options.file)
        chosen = [options.rules] if options.rules else RULESETS
        missed = [tasks[options.task](play, rules, options) for rules in chosen]
    sys.exit(1 if any(missed) else 0)


if __name__ == "__main__":
    main()
