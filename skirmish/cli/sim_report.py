"""The results of `skirmish sim` for battles, as text and as JSON."""

from dataclasses import asdict
from typing import Any

from skirmish.cli.output import print_table
from skirmish.cli.sim_mission_report import (
    event_figures,
    objective_figures,
    print_events,
    print_objectives,
)
from skirmish.cli.unit_choice import numbered
from skirmish.content.problems import printable
from skirmish.content.rules_names import rules_name
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.tally import Tally, interval, percentile
from skirmish.sim.unit_stats import UnitTally
from skirmish.wording import count, percent

_WAYS_TO_SURVIVE = "standing", "wounded", "captured", "fled", "escaped"


def battle_figures(setup: Setup, tally: Tally, seconds: float) -> dict[str, Any]:
    return {
        "games": tally.games,
        "blue": tally.wins("blue"),
        "red": tally.wins("red"),
        "draws": tally.wins(None),
        "at_limit": tally.at_limit,
        "seconds": round(seconds, 2),
        "think_ms": {
            f"p{share}": round(1000 * percentile(tally.thinking, share / 100), 2)
            for share in (50, 95)
        },
        "seed": setup.seed,
        "rules": setup.rules,
        "as_written": setup.as_written,
        "intervals": {side: rounded_interval(tally.wins(side), tally.games) for side in SIDES},
        "endings": {
            "blue": tally.endings("blue"),
            "red": tally.endings("red"),
            "draws": tally.endings(None),
        },
        "length": {f"p{share}": percentile(tally.lengths, share / 100) for share in (5, 50, 95)},
        "weapons": [weapon._asdict() | asdict(stats) for weapon, stats in tally.by_damage()],
        "units": unit_figures(numbered(setup), tally),
        "bystanders": unit_figures(_bystanders(setup), tally),
        "objectives": objective_figures(setup, tally),
        "events": event_figures(setup, tally),
    }


def _bystanders(setup: Setup) -> list[tuple[int, Unit]]:
    """Each with its place in the file, from 1."""
    return list(enumerate((unit for unit in setup.units.values() if unit.side not in SIDES), 1))


def unit_figures(units: list[tuple[int, Unit]], tally: Tally) -> list[dict[str, Any]]:
    figures = []
    for number, unit in units:
        totals = tally.units[unit.id]
        figures.append(
            {
                "side": unit.side,
                "number": number,
                "name": unit.name,
                "survival": _rounded(totals.survival),
                "mean_kills": _rounded(totals.mean_kills),
                "battles": totals.battles,
                "kills": totals.kills,
                "ends": totals.ends,
            }
        )
    return figures


def _rounded(mean: float | None) -> float | None:
    return None if mean is None else round(mean, 6)


def rounded_interval(wins: int, games: int) -> list[float]:
    return [round(end, 3) for end in interval(wins, games)]


def print_battles(setup: Setup, players: dict[Side, str], tally: Tally, seconds: float) -> None:
    print(printable(f"{setup.field.name}, {rules_name(setup)}, seed {setup.seed}"))
    print(f"{count(tally.games, 'battle')} in {seconds:.1f} s\n")
    _print_wins(players, tally)
    short, usual, long = (percentile(tally.lengths, share) for share in (0.05, 0.5, 0.95))
    unit = "ticks" if RULESETS[setup.rules].CLOCKED else "rounds"
    print(f"\nLength in {unit}: median {usual}, and nine in ten from {short} to {long}.")
    print(f"At the time limit: {tally.at_limit} ({percent(tally.at_limit / tally.games)}).")
    if setup.objectives:
        print_objectives(setup, tally)
    if setup.mission.cues:
        print_events(setup, tally)
    print_units(setup, tally)
    if tally.uses:
        _print_weapons(tally)


def _print_wins(players: dict[Side, str], tally: Tally) -> None:
    rows: list[list[object]] = [["", "wins", "rate", "95% interval", "by"]]
    for side in (*players, None):
        wins = tally.wins(side)
        low, high = map(percent, interval(wins, tally.games))
        endings = ", ".join(f"{how} {times}" for how, times in tally.endings(side).items())
        name = f"{side} ({players[side]})" if side else "draws"
        rows.append([name, wins, percent(wins / tally.games), f"{low} to {high}", endings])
    print_table(rows, right=(1, 2, 3))


def print_units(setup: Setup, tally: Tally) -> None:
    some_missed_battles = any(tally.units[unit].battles < tally.games for unit in setup.units)
    headings = ["side", "", "unit"]
    if some_missed_battles:
        print("\nEach unit, in the battles that it came to:")
        headings.append("battles")
    else:
        print("\nEach unit:")
    headings += ["survived", *_WAYS_TO_SURVIVE, "kills"]
    rows = [headings]
    for number, unit in numbered(setup) + _bystanders(setup):
        totals = tally.units[unit.id]
        row = [unit.side if unit.side in SIDES else "bystander", str(number), unit.name]
        if some_missed_battles:
            row.append(str(totals.battles))
        rows.append(row + _survival_and_kills(totals))
    print_table(rows, right=(1, *range(3, len(headings))))
    print("A unit survived unless it died. Kills are the enemies put down in an average battle.")


def _survival_and_kills(totals: UnitTally) -> list[str]:
    if totals.survival is None:
        return ["-"] * (len(_WAYS_TO_SURVIVE) + 2)
    shares = [totals.ends[end] / totals.battles for end in _WAYS_TO_SURVIVE]
    return [percent(totals.survival), *map(percent, shares), f"{totals.mean_kills:.2f}"]


def _print_weapons(tally: Tally) -> None:
    def mean(total: int) -> str:
        return f"{total / tally.games:.2f}"

    rows = [["side", "weapon", "mode", "attacks", "hit", "rounds", "damage", "drops", "to friends"]]
    for weapon, stats in tally.by_damage():
        row = [*weapon, mean(stats.attacks), percent(stats.hits / stats.attacks)]
        row += map(mean, (stats.rounds, stats.damage, stats.drops, stats.friendly_damage))
        rows.append(row)
    print("\nEach weapon, in an average battle:")
    print_table(rows, right=range(3, 9))
