"""What it costs to refuse a file past a limit: `python -m benchmarks.limits`.

Each is a whole run of `skirmish check`, beside one on a small good map.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from skirmish.content.reading import MOST_VALUES
from tests.content.samples import PAST_THE_LIMITS

NEARLY_A_MEGABYTE = 100_000


def check(path):
    """The exit status, CPU seconds and peak megabytes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = subprocess.Popen([sys.executable, "-m", "skirmish", "check", path], **quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def bad_files(folder):
    for case, (text, _) in PAST_THE_LIMITS.items():
        (path := folder / "vast.toml").write_text(text(NEARLY_A_MEGABYTE))
        yield case, path
    path.write_text(PAST_THE_LIMITS["unknown terrain"][0](MOST_VALUES - 10))
    yield "most problems", path
    (path := folder / "vast.json").write_text("[" * 10_000_000)
    yield "nested save", path
    os.truncate(path, 2**30)
    yield "save of 1 GB", path


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        (good := Path(folder, "good.toml")).write_text("grid = '1.2'")
        _, seconds, memory = check(good)
        print(f"{'a good map':18} {seconds:5.2f} s {memory:12.0f} MB")
        for case, path in bad_files(Path(folder)):
            status, spent, held = check(path)
            assert status == 1 and not Path(folder, "reports").exists(), case
            print(f"{case:18} {spent:5.2f} s {spent / seconds:4.1f}x", end=" ")
            print(f"{held:6.0f} MB {held / memory:4.1f}x")


if __name__ == "__main__":
    main()
