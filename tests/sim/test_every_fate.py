from typing import get_args

from skirmish.rules.model.units import Fate
from skirmish.sim.unit_stats import ENDS


def test_every_fate_is_counted_under_some_heading():
    assert set(ENDS) == set(get_args(Fate))
