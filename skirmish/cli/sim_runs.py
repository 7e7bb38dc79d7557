"""`skirmish sim --campaign`: whole runs, and the report of them."""

from statistics import median

from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.run import Difficulty
from skirmish.cli.output import print_json, print_table
from skirmish.content.campaigns import read_campaign
from skirmish.content.library import find
from skirmish.content.problems import printable
from skirmish.sim.runs import Runs, simulate_runs
from skirmish.sim.tally import interval
from skirmish.wording import count, percent


def sim_runs(
    name: str, difficulty: Difficulty, player: str, games: int, seed: int, jobs: int, as_json: bool
) -> None:
    campaign = read_campaign(find("campaigns", name))
    campaign_flaws(campaign)
    stages = [[0, 0] for _ in range(campaign.battles)]
    buried = []
    for run, battles in simulate_runs(Runs(campaign, difficulty, player), seed, games, jobs):
        buried += [len(run.fallen)] * (run.ending == "victory")
        for each in battles:
            stages[each.battle - 1][not each.won] += 1
    wins = len(buried)
    low, high = interval(wins, games)
    if as_json:
        figures = {
            "games": games,
            "blue": wins,
            "red": games - wins,
            "seed": seed,
            "difficulty": difficulty,
        }
        more = {
            "interval": [round(low, 3), round(high, 3)],
            "buried": median(buried) if buried else None,
        }
        print_json(
            figures | more | {"battles": [{"won": won, "lost": lost} for won, lost in stages]}
        )
        return
    print(printable(f"{campaign.table.name}, {difficulty}, seed {seed}"))
    rate = f"{percent(wins / games)} ({percent(low)} to {percent(high)})"
    print(printable(f"{player} won {wins} of {count(games, 'run')}: {rate}."))
    if buried:
        print(f"The median winning run buried {median(buried):g}.")
    print()
    print_table(
        [["battle", "won", "lost"], *([n, *it] for n, it in enumerate(stages, 1))], right=(0, 1, 2)
    )
