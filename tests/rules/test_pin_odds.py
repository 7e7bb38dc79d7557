"""The chance to pin that is shown is the one rolled."""

from math import sqrt

import pytest

from skirmish.rules.model.actions import Fire, Throw, Wait
from skirmish.rules.model.events import Exploded, Fired
from skirmish.rules.model.fate_events import Fell, Pinned
from tests.rules.table import BOTH, Table, duel, fitted
from tests.scenes import unit

TRIALS = 300
FIELD = "\n".join(["." * 11] * 2 + ["1.......2.."] + ["." * 11] * 2)


def scenes():
    for rules in BOTH:
        auto = Fire(1, "full-auto")
        yield f"{rules} full auto", duel(rules, 60, "thompson", red={"hit_points": 25}), auto
        yield (
            f"{rules} stun",
            Table(FIELD, [unit("A", "stun-grenade")], [unit("B")], rules),
            Throw(0, (6, 2)),
        )
    jammer = fitted("uzi", ammo="improvised")
    yield "jams", duel("d20", 30, jammer, red={"hit_points": 500, "morale": 10}), auto


@pytest.mark.parametrize(
    ("table", "attack"), [pytest.param(*rest, id=name) for name, *rest in scenes()]
)
def test_pins_come_as_often_as_the_preview_said(table, attack):
    chance, pins = table.preview(attack).risks[0].pin, 0
    for number in range(TRIALS):
        table.lay(table.match.setup, rolls=1000 * number).play(attack)
        while not table.events(Exploded if isinstance(attack, Throw) else Fired):
            table.play(Wait(keep=True))
        pins += any(pin.unit == 1 for pin in table.events(Pinned)) and not table.events(Fell)
    assert 0.1 < chance < 0.99
    spread = sqrt(TRIALS * chance * (1 - chance))
    assert pins == pytest.approx(TRIALS * chance, abs=3 * spread)


@pytest.mark.parametrize("rules", BOTH)
def test_full_auto_pins_on_a_failed_morale_check_and_a_single_shot_never(rules):
    table = duel(rules, 60, "thompson", red={"hit_points": 500, "morale": 8})
    assert table.preview(Fire(1, "full-auto")).risks[0].pin == pytest.approx(26 / 36)
    assert table.preview(Fire(1)).risks[0].pin == 0
