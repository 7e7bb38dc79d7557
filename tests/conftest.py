from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("SKIRMISH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def terminal(monkeypatch):
    """And the same terminal, whichever one it is run from."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """And the same "secret" seeds at every run, so that no test turns on its luck."""
    monkeypatch.setattr("skirmish.seeds.secrets", SimpleNamespace(randbelow=Random(0).randrange))
