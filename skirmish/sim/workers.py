"""Playing many seeds in order, on one core or on several."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_SEEDS_APART = 1_000_000
"""Keeps simulations with neighboring seeds, such as 1 and 2, from sharing any battle."""
_BATCHES_AHEAD = 8
"""Batches queued per worker: enough that one long battle leaves no other worker idle."""


def seeds_from(seed: int, games: int) -> Iterator[int]:
    return ((seed * _SEEDS_APART + game) % 2**63 for game in range(games))


def play_all(play: Callable[[int], T], seeds: Iterator[int], jobs: int, batch: int) -> Iterator[T]:
    if jobs <= 1:
        return map(play, seeds)
    return _play_in_parallel(play, seeds, jobs, batch)


def _play_in_parallel(
    play: Callable[[int], T], seeds: Iterator[int], jobs: int, size: int
) -> Iterator[T]:
    """Play in worker processes, a few batches at a time. `pool.map` would queue every batch."""
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(play,))
    waiting: deque[Future[list[T]]] = deque()
    try:
        while batch := list(islice(seeds, size)):
            waiting.append(pool.submit(_play, batch))
            if len(waiting) == _BATCHES_AHEAD * jobs:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()
    finally:
        pool.shutdown(cancel_futures=True)


# Each worker is sent its work once, so that its caches stay valid from battle to battle.
_play_one: Callable[[int], Any]


def _start_worker(play: Callable[[int], Any]) -> None:
    global _play_one
    _play_one = play
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Exit when the parent does, since a killed parent can't shut down its workers."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _play(seeds: list[int]) -> list[Any]:
    return [_play_one(seed) for seed in seeds]
