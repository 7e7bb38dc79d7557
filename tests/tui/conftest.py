import gc

import pytest


@pytest.fixture(autouse=True)
def seldom_collect():
    """Each frame makes thousands of objects, and sweeping up after them is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture(autouse=True)
def no_key_is_a_repeat(monkeypatch):
    """Tests type faster than a held key repeats. Those about repeats set the times back."""
    monkeypatch.setattr("skirmish.tui.battle.repeats.FIRST_REPEAT", 0)
    monkeypatch.setattr("skirmish.tui.battle.repeats.NEXT_REPEAT", 0)
