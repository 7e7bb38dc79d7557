import gc

import pytest


@pytest.fixture(autouse=True)
def seldom_collect():
    """Each frame makes thousands of objects, and sweeping up after them is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)
