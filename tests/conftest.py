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
