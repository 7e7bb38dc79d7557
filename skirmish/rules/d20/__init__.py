"""The d20 ruleset, played in rounds. After the firearm rules of The OSR Library."""

from skirmish.rules.d20.abilities import hit_points, pace
from skirmish.rules.d20.chances import zone
from skirmish.rules.d20.injuries import pin, suffer_blast
from skirmish.rules.d20.legality import attacks, extras, options, refusal
from skirmish.rules.d20.preview import odds, risks, timing
from skirmish.rules.d20.rounds import advance, order_of_play, time_limit
from skirmish.rules.d20.turns import resolve

CLOCKED = False
ROUND = 1
SMOKE_LASTS = 3

__all__ = [
    "CLOCKED", "ROUND", "SMOKE_LASTS", "advance", "attacks", "extras", "hit_points", "odds",
    "options", "order_of_play", "pace", "pin", "refusal", "resolve", "risks", "suffer_blast",
    "time_limit", "timing", "zone",
]  # fmt: skip
