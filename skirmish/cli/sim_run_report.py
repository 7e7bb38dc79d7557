"""The results of `skirmish sim` for whole runs of a campaign, as text and as JSON."""

from statistics import median
from typing import Any

from skirmish.campaign.run import terms_of
from skirmish.cli.output import print_table
from skirmish.cli.sim_report import rounded_interval
from skirmish.content.problems import printable
from skirmish.sim.runs import Runs, RunTally
from skirmish.sim.tally import interval
from skirmish.wording import count, percent


def run_figures(runs: Runs, seed: int, tally: RunTally) -> dict[str, Any]:
    return {
        "games": tally.games,
        "blue": tally.wins,
        "red": tally.games - tally.wins,
        "seed": seed,
        "difficulty": runs.difficulty,
        "as_written": tally.as_written,
        "interval": rounded_interval(tally.wins, tally.games),
        "buried": median(tally.deaths_in_wins) if tally.wins else None,
        "battles": [
            {"won": tally.battles_won[battle], "lost": tally.battles_lost[battle]}
            for battle in range(1, runs.campaign.battles + 1)
        ],
        "choose": runs.policy,
        "missions": _mission_figures(runs, tally),
    }


def print_runs(runs: Runs, seed: int, tally: RunTally) -> None:
    terms = terms_of(runs.difficulty, tally.as_written)
    if runs.policy != "any":
        terms += f", taking the {runs.policy} missions"
    print(printable(f"{runs.campaign.table.name}, {terms}, seed {seed}"))
    low, high = interval(tally.wins, tally.games)
    rate = f"{percent(tally.wins / tally.games)} ({percent(low)} to {percent(high)})"
    print(printable(f"{runs.player} won {tally.wins} of {count(tally.games, 'run')}: {rate}."))
    if tally.wins:
        print(f"Soldiers killed in a winning run: median {median(tally.deaths_in_wins):g}.")
    print()
    rows: list[list[object]] = [["battle", "won", "lost"]]
    for battle in range(1, runs.campaign.battles + 1):
        results = tally.battles_won[battle], tally.battles_lost[battle]
        if any(results):
            rows.append([battle, *results])
    print_table(rows, right=(0, 1, 2))
    _print_missions(runs, tally)


def _mission_figures(runs: Runs, tally: RunTally) -> list[dict[str, Any]]:
    return [
        {
            "number": n + 1,
            "name": mission.name,
            "offered": tally.offered[n],
            "fought": tally.fought[n],
            "won": tally.won[n],
            "dead": tally.dead[n],
        }
        for n, mission in enumerate(runs.campaign.table.missions)
    ]


def _print_missions(runs: Runs, tally: RunTally) -> None:
    rows: list[list[object]] = [["", "mission", "offered", "fought", "won", "rate", "dead"]]
    for each in _mission_figures(runs, tally):
        rate = percent(each["won"] / each["fought"]) if each["fought"] else "-"
        counts = [each[key] for key in ("number", "name", "offered", "fought", "won")]
        rows.append([*counts, rate, each["dead"]])
    print()
    print_table(rows, right=(0, *range(2, 7)))
    print("A mission that is fought again counts each time. The dead are soldiers, in all runs.")
