"""A save with bad values for guards, warnings or the alarm is refused with the cause."""

import shutil
from pathlib import Path

import pytest

from tests.saves.test_damage import edit, refusal

FIXTURE = Path(__file__).parent / "fixtures" / "format-2-d20-guards.json"
ALARM = "setup", "field", "alarm"
GUARD = "setup", "placements", -2


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        ((*GUARD, "facing"), "up", "facing"),
        ((*GUARD, "patrol"), [[99, 0]], "off the map"),
        ((*GUARD, "patrol"), [[1]], "patrol"),
        ((*GUARD, "sheet", "kind"), "wizard", "kind"),
        (ALARM, None, "the map has no alarm"),
        ((*ALARM, "side"), "neutral", "the alarm is no side's"),
        ((*ALARM, "full"), 0, "full"),
        ((*ALARM, "bell", "to"), [99, 0], "off the map"),
        (("AlarmRose", 2, "level"), -1, "level is out of range"),
        (("AlarmRose", 2, "level"), 6, "level is out of range"),
        (("Faced", 2, "facing"), None, "facing"),
        (("Faced", 2, "patrol"), [[0, -1]], "off the map"),
        (("Warned", 2, "of"), "sneeze", "of: is damaged"),
        (("Warned", 2, "at"), [99, 0], "off the map"),
        (("Warned", 2, "target"), 99, "a unit that the battle lacks"),
        (("Warned", 2, "target"), 4, "aims at itself"),
    ],
)
def test_it_is_refused(tmp_path, keys, value, cause):
    path = Path(shutil.copy(FIXTURE, tmp_path / "save.json"))
    assert cause in refusal(edit(path, keys, value)).removeprefix(str(path))
