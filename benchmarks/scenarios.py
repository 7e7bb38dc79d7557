"""Whether each scenario and each kind of quick battle is even, and has to be fought.

    python -m benchmarks.scenarios [NAME...] [--battles 100] [--jobs N] [--bots veteran,runner]

Blue is played by the veteran, and then by each bot of `shortcuts.py` that has a use in the mission.
Red is always the veteran. Every figure follows from fixed seeds. It exits with 1 on a miss.
"""

import argparse
import os
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from benchmarks.shortcuts import Parker, Runner
from benchmarks.tables import print_heading, print_row
from skirmish.content.generate import ERAS
from skirmish.content.generate.battles import quick_battle
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.library import make_setup, prepare
from skirmish.content.problems import BadFile
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import Matchup
from skirmish.sim.workers import play_all
from skirmish.wording import count, percent, seconds

SCENARIOS = sorted(path.stem for path in (Path(__file__).parents[1] / "maps").glob("*.toml"))
RACES = {"last-train"}
"""The missions whose story is a race, so that running may well beat fighting."""
SHORTCUTS = {"runner": Runner, "parker": Parker}
BOTS = "veteran", *SHORTCUTS
LEAST_WINS = 25
"""The percentage that each side must win between veterans. Neither can then win over 75."""
MOST_GAIN = 15
"""The percentage points by which a shortcut may beat the veteran."""
FIRST_SEED = 1000
"""Missions are tuned on lower seeds."""

_prepared = cache(prepare)


class Battle(NamedTuple):
    outcome: Outcome
    clocked: bool
    time: int
    blue_attacked: bool


def setup_of(name, rules, seed):
    """Quick battles go through every era, under each ruleset in turn."""
    if name not in MISSION_KINDS:
        return _prepared(name, rules=rules)
    era = ERAS[seed // 2 % len(ERAS)]
    return make_setup(*quick_battle(era, seed, kind=name), rules or list(RULESETS)[seed % 2])


def fight(name, rules, bot, seed):
    setup = setup_of(name, rules, seed)
    if bot in SHORTCUTS:
        bot = f"{SHORTCUTS[bot].__module__}:{SHORTCUTS[bot].__name__}"
    result = Matchup(setup, {"blue": bot, "red": "veteran"}, save_dir=None).play(seed)
    attacked = any(weapon.side == "blue" for weapon in result.uses)
    return Battle(result.outcome, RULESETS[setup.rules].CLOCKED, result.time, attacked)


def bots_for(setup):
    """The veteran, and the shortcuts that could play this mission differently."""
    view = setup.first_state().view("blue")
    return ["veteran", *(name for name, bot in SHORTCUTS.items() if bot.has_a_use(view))]


def wins(battles, side):
    return sum(each.outcome.winner == side for each in battles)


def is_uneven(battles):
    return any(100 * wins(battles, side) < LEAST_WINS * len(battles) for side in SIDES)


def pays_too_well(battles, veterans):
    return 100 * (wins(battles, "blue") - wins(veterans, "blue")) > MOST_GAIN * len(battles)


def figures(battles):
    shares = [percent(wins(battles, side) / len(battles)) for side in SIDES]
    return [*shares, _wins_with_no_shot(battles), _median_length(battles), _endings(battles)]


def _wins_with_no_shot(battles):
    """The share of blue's wins in which it did not fire, throw or strike."""
    won = [each for each in battles if each.outcome.winner == "blue"]
    return percent(sum(not each.blue_attacked for each in won) / len(won)) if won else "-"


def _median_length(battles):
    lengths = []
    if rounds := [each.time for each in battles if not each.clocked]:
        lengths.append(count(median_low(rounds), "round"))
    if ticks := [each.time for each in battles if each.clocked]:
        lengths.append(seconds(median_low(ticks)))
    return ", ".join(lengths)


def _endings(battles):
    outcomes = Counter(each.outcome for each in battles).most_common()
    return ", ".join(f"{it.winner or 'drawn'} {it.how} {times}" for it, times in outcomes)


def measure(name, options):
    """Print a row for each bot. Returns whether any of them missed."""
    seeds = range(options.first_seed, options.first_seed + options.battles)
    veterans = None
    misses = []
    for bot in bots_for(setup_of(name, options.rules, seeds[0])):
        if bot not in options.bots:
            continue
        play = partial(fight, name, options.rules, bot)
        battles = list(play_all(play, iter(seeds), options.jobs, batch=1))
        if bot == "veteran":
            veterans = battles
            missed = is_uneven(battles)
        else:
            missed = bool(veterans) and name not in RACES and pays_too_well(battles, veterans)
        print_row([name, bot, *figures(battles)], missed)
        misses.append(missed)
    return any(misses)


def read_options(arguments):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "names",
        nargs="*",
        default=[*SCENARIOS, *MISSION_KINDS],
        help="maps or kinds; by default all",
    )
    parser.add_argument("--battles", type=int, default=100, help="for each row; by default 100")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="by default one a core")
    parser.add_argument(
        "--bots",
        type=lambda text: text.split(","),
        default=BOTS,
        help=f"by default {','.join(BOTS)}; without the veteran, nothing is judged",
    )
    parser.add_argument("--rules", choices=RULESETS, help="by default a map's own, or both in turn")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args(arguments)
    if min(options.battles, options.jobs) < 1:
        parser.error("--battles and --jobs must be at least 1")
    if unknown := set(options.bots) - set(BOTS):
        parser.error(f"there is no bot named {unknown.pop()!r}; use {', '.join(BOTS)}")
    for name in options.names:  # A slip in the last name should not cost the whole wait.
        try:
            setup_of(name, options.rules, options.first_seed)
        except BadFile as error:
            parser.error(str(error))
    return options


def main(arguments=None):
    options = read_options(arguments)
    print_heading(["mission", "bot", "blue", "red", "wins with no shot", "median", "endings"])
    misses = [measure(name, options) for name in options.names]
    sys.exit(1 if any(misses) else 0)


if __name__ == "__main__":
    main()
