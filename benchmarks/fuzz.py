"""Fuzz the readers for longer than the tests do: `python -m benchmarks.fuzz [ROUNDS] [SEED]`."""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.saves.fuzzing import FUZZERS


def main(rounds: int = 2000, first_seed: int = 0) -> int:
    faults: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        for fuzzer in FUZZERS:
            counts: Counter[str] = Counter()
            for seed in range(first_seed, first_seed + rounds):
                try:
                    played = fuzzer(seed, Path(folder))
                    counts["played" if played else "refused"] += 1
                except Exception as error:
                    counts["FAILED"] += 1
                    frame = traceback.extract_tb(error.__traceback__)[-1]
                    where = f"{frame.filename}:{frame.lineno}"
                    faults.setdefault(where, f"{fuzzer.__name__}({seed}): {error!r:.200}")
            print(f"{fuzzer.__name__:12}", *(f"{n} {what}" for what, n in sorted(counts.items())))
    for where, fault in faults.items():
        print(where, fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
