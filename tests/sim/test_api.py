import re
from pathlib import Path

from skirmish import api

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/bots.md").read_text(encoding="utf-8")


def test_the_manuals_examples_run(capsys):
    for code in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(code, {})
    assert capsys.readouterr().out.count("Outcome(") >= 2


def test_the_manual_names_everything():
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []
