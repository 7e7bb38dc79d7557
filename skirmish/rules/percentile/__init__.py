"""The percentile ruleset, played on a clock. After Myk Dormer's firearm rules."""

from skirmish.rules.percentile.abilities import hit_points, pace
from skirmish.rules.percentile.chances import zone
from skirmish.rules.percentile.clock import ROUND, advance, order_of_play, time_limit
from skirmish.rules.percentile.injuries import pin, suffer_blast
from skirmish.rules.percentile.legality import attacks, extras, options, refusal
from skirmish.rules.percentile.orders import resolve
from skirmish.rules.percentile.preview import odds, risks
from skirmish.rules.percentile.speeds import timing

CLOCKED = True
SMOKE_LASTS = 100

__all__ = [
    "CLOCKED", "ROUND", "SMOKE_LASTS", "advance", "attacks", "extras", "hit_points", "odds",
    "options", "order_of_play", "pace", "pin", "refusal", "resolve", "risks", "suffer_blast",
    "time_limit", "timing", "zone",
]  # fmt: skip
