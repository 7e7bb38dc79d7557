"""Playing battles with no screen, on one core or on all."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from errno import EEXIST
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from skirmish.ai.levels import DEFAULT_LEVEL
from skirmish.ai.player import Player
from skirmish.arguments import expect
from skirmish.content.library import files_in
from skirmish.content.validation import LONGEST_NAME, key_of
from skirmish.match.game import Game
from skirmish.match.match import Match
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side
from skirmish.saves.store import write_save
from skirmish.sim.bots import BotError, player_named
from skirmish.sim.mission_stats import MissionResult
from skirmish.sim.unit_stats import UnitResult
from skirmish.sim.weapon_stats import WeaponMode, WeaponStats, counts_in
from skirmish.sim.workers import play_all, seeds_from

_LARGEST_BATCH = 4
_BATCHES_PER_JOB = 8
"""Batches are kept small enough for each worker to get this many, so that all finish together."""


class BattleResult(NamedTuple):
    seed: int
    outcome: Outcome
    time: int
    """The round or tick at which it ended."""
    thinking: list[float]
    """The seconds that each decision took."""
    uses: dict[WeaponMode, WeaponStats]
    units: dict[int, UnitResult]
    mission: MissionResult = MissionResult()


class Matchup(NamedTuple):
    """Battles that differ only in their dice."""

    setup: Setup
    players: dict[Side, str]
    save_dir: Path | None

    def play(self, seed: int) -> BattleResult:
        match = Match(replace(self.setup, seed=seed))
        try:
            players = {side: player_named(name, seed) for side, name in self.players.items()}
            thinking = play_out(match, players)
        except BotError as error:
            raise BotError(f"In the battle with seed {seed}, {error}") from None
        if self.save_dir:
            names = {side: _shortened(name) for side, name in self.players.items()}
            write_save(Game(match, names), save_path(self.save_dir, seed))
        assert match.outcome
        return BattleResult(seed, match.outcome, match.time, thinking, *counts_in(match))


def _shortened(name: str) -> str:
    """Cut a name to fit in a save. The end is kept, since it names a bot's class."""
    if len(name) <= LONGEST_NAME:
        return name
    room = LONGEST_NAME - len("...")
    return "..." + name[-room:]


def play_out(match: Match, players: Mapping[Side, Player]) -> list[float]:
    """Play a battle to its end. Returns the seconds that each decision took."""
    thinking = []
    while not match.outcome:
        view = match.view()
        began = perf_counter()
        action = players[view.side].choose(view)
        thinking.append(perf_counter() - began)
        match.play(action)
    return thinking


def save_path(folder: Path, seed: int) -> Path:
    return folder / f"battle-{seed}.json"


def simulate(
    setup: Setup,
    games: int,
    blue: str = DEFAULT_LEVEL,
    red: str = DEFAULT_LEVEL,
    jobs: int = 1,
    save_dir: Path | None = None,
) -> Iterator[BattleResult]:
    """Each battle's result, in order. They follow from `setup.seed` alone, whatever `jobs` is."""
    expect("setup", setup, Setup, "what prepare() gives")
    expect("games", games, int, "a whole number")
    matchup = Matchup(setup, {"blue": blue, "red": red}, save_dir)
    for side, name in matchup.players.items():
        expect(side, name, str, "a level's name, or module:Class")
    seeds = seeds_from(setup.seed, games)
    jobs = min(jobs, games)
    if save_dir:
        _refuse_taken(save_dir, seeds_from(setup.seed, games))
    batch = max(1, min(_LARGEST_BATCH, games // (_BATCHES_PER_JOB * max(1, jobs))))
    yield from play_all(matchup.play, seeds, jobs, batch)


def _refuse_taken(folder: Path, seeds: Iterable[int]) -> None:
    """Raise FileExistsError if a battle's save name is taken, in any letter case."""
    taken = {key_of(path.name): path for path in files_in(folder, "saves")}
    if not taken:
        return
    for seed in seeds:
        if path := taken.get(save_path(folder, seed).name):
            raise FileExistsError(EEXIST, "A battle is saved there already", str(path))
