"""What `check` says of timed work, loot, captives and wanted enemies."""

import pytest

from skirmish.content.flaws import flaws
from skirmish.content.maps import make_map
from tests.rules.test_jobs import ALIVE, AREAS, CARRY, GOLD, GRID, KIN, OPEN, RESCUE
from tests.scenes import unit

BOLTS = [{"when": "seen", "who": "blue", "flee": "Xa"}]


def flaws_of(*objectives, grid=GRID, blue=(), **keys):
    sides = {"blue": {"units": [unit("Al", "luger")], **dict(blue)}, "red": {"units": [unit("Xa")]}}
    return flaws(
        make_map({"grid": grid, "areas": AREAS, "objectives": list(objectives), **sides, **keys})
    )


def test_sound_jobs_have_none():
    assert flaws_of(OPEN, CARRY, *RESCUE, ALIVE, loot=GOLD, bystanders=KIN, events=BOLTS) == []


@pytest.mark.parametrize(
    ("objectives", "keys", "flaw"),
    [
        ([OPEN | {"work": 50}], {}, "Time runs out before the work"),
        ([], {"loot": GOLD}, 'Nobody can pick up "the gold"'),
        (
            [CARRY],
            {"loot": [{"name": "the gold", "at": [12, 1]}], "grid": GRID.replace("+", "|")},
            "no way to the gold",
        ),
        (RESCUE, {"bystanders": [KIN[0] | {"down": True}]}, "can't be led"),
        ([ALIVE | {"who": "Kid"}], {"bystanders": KIN}, "can't be seized"),
        ([{"side": "blue", "goal": "defeat", "who": "Xa"}], {"events": BOLTS}, "runs away"),
        ([], {"blue": {"must_finish": True}}, "`must_finish` does nothing"),
    ],
)
def test_a_job_that_makes_no_sense_is_named(objectives, keys, flaw):
    assert flaw in " ".join(flaws_of(*objectives, **keys))
