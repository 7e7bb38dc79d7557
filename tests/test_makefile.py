"""Which `.venv` make keeps, and which it replaces."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="it needs make")
MAKEFILE = Path(__file__).parents[1] / "Makefile"


def make_venv(folder, python):
    command = ["make", "-f", MAKEFILE, ".venv/.made", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_an_old_python_is_named_and_its_venv_replaced_and_a_good_one_kept(tmp_path):
    # It fails the check of its version, as an old Python does.
    (old := tmp_path / ".venv" / "bin" / "python").parent.mkdir(parents=True)
    old.symlink_to(shutil.which("false"))
    refused = make_venv(tmp_path, old)
    assert refused.returncode
    assert "needs Python 3.11 or later" in refused.stderr

    assert make_venv(tmp_path, sys.executable).returncode == 0
    (tmp_path / ".venv" / ".made").unlink()
    (mine := tmp_path / ".venv" / "mine").touch()
    assert make_venv(tmp_path, "false").returncode == 0
    assert mine.exists()
