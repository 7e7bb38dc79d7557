"""Playing battles with no screen, on one core or on all."""

import signal
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from errno import EEXIST
from os.path import lexists
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from skirmish.ai.levels import DEFAULT_LEVEL
from skirmish.ai.player import Player
from skirmish.match.match import Match
from skirmish.rules.scene import Outcome
from skirmish.rules.setup import Setup
from skirmish.rules.units import Side
from skirmish.saves.game import Game
from skirmish.saves.store import write_save
from skirmish.sim.bots import BotError, player_named
from skirmish.sim.weapons import Means, Use, uses_in

_SEEDS_APART = 1_000_000
"""Runs from neighboring seeds share no battle."""
_LARGEST_BATCH = 4


class Result(NamedTuple):
    seed: int
    outcome: Outcome
    time: int
    """The round or tick at which it ended."""
    thinking: list[float]
    """The seconds that each decision took."""
    uses: dict[Means, Use]


class Series(NamedTuple):
    """Battles that differ only in their dice."""

    setup: Setup
    players: dict[Side, str]
    save_dir: Path | None

    def play(self, seed: int) -> Result:
        match = Match(replace(self.setup, seed=seed))
        try:
            players = {side: player_named(name, seed) for side, name in self.players.items()}
            thinking = play_out(match, players)
        except BotError as error:
            raise BotError(f"In the battle with seed {seed}, {error}") from None
        if self.save_dir:
            write_save(Game(match, self.players), save_path(self.save_dir, seed))
        assert match.outcome
        return Result(seed, match.outcome, match.time, thinking, uses_in(match))


def play_out(match: Match, players: Mapping[Side, Player]) -> list[float]:
    """Play a battle to its end. Returns the seconds that each decision took."""
    thinking = []
    while not match.outcome:
        view, began = match.view(), perf_counter()
        action = players[view.side].choose(view)
        thinking.append(perf_counter() - began)
        match.play(action)
    return thinking


def seeds_of(setup: Setup, games: int) -> list[int]:
    return [(setup.seed * _SEEDS_APART + number) % 2**63 for number in range(games)]


def save_path(folder: Path, seed: int) -> Path:
    return folder / f"battle-{seed}.json"


def simulate(
    setup: Setup,
    games: int,
    blue: str = DEFAULT_LEVEL,
    red: str = DEFAULT_LEVEL,
    jobs: int = 1,
    save_dir: Path | None = None,
) -> Iterator[Result]:
    """Each battle's result, in order. They follow from `setup.seed` alone, whatever `jobs` is."""
    series = Series(setup, {"blue": blue, "red": red}, save_dir)
    seeds, jobs = seeds_of(setup, games), min(jobs, games)
    for path in [save_path(save_dir, seed) for seed in seeds] if save_dir else []:
        if lexists(path):
            raise FileExistsError(EEXIST, "A battle is saved there already", str(path))
    if jobs <= 1:
        yield from map(series.play, seeds)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_enlist, initargs=(series,))
    try:
        batch = max(1, min(_LARGEST_BATCH, games // (8 * jobs)))
        yield from pool.map(_play, seeds, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


# A worker is sent the series once, so that what it has worked out about the units stays of use.
_series: Series


def _enlist(series: Series) -> None:
    global _series
    _series = series
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer.


def _play(seed: int) -> Result:
    return _series.play(seed)
