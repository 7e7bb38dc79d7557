"""The d20 ruleset, played in rounds. After the firearm rules of The OSR Library."""

from skirmish.rules.d20.cards import defense_card, house_figures, weapon_card
from skirmish.rules.d20.chances import out_of_range, zone
from skirmish.rules.d20.combat import shoot, strike, watch_shot
from skirmish.rules.d20.combat import spring_watches as draw_watches
from skirmish.rules.d20.figures import hit_points, pace
from skirmish.rules.d20.fire_modes import can_resume, reloading
from skirmish.rules.d20.injuries import blast_harms, pin, suffer_blast
from skirmish.rules.d20.legality import (
    MOST_EXTRAS,
    attacks,
    extras,
    is_automatic,
    is_braced,
    refusal,
)
from skirmish.rules.d20.preview import after_firing, as_it_lands, odds, risks, timing
from skirmish.rules.d20.turns import advance, go, order_of_play, resolve, time_limit
from skirmish.rules.ruleset import FullAutoLimits

CLOCKED = False
ROUND = 1
SMOKE_LASTS = 3
FUSE = PIN_DELAY = 0
FULL_AUTO_LIMITS = FullAutoLimits(MOST_EXTRAS)

__all__ = [
    "CLOCKED", "FULL_AUTO_LIMITS", "FUSE", "PIN_DELAY", "ROUND", "SMOKE_LASTS", "advance",
    "after_firing", "as_it_lands", "attacks", "blast_harms", "can_resume", "defense_card",
    "draw_watches", "extras", "go", "hit_points", "house_figures", "is_automatic", "is_braced",
    "odds", "order_of_play", "out_of_range", "pace", "pin", "refusal", "reloading", "resolve",
    "risks", "shoot", "strike", "suffer_blast", "time_limit", "timing", "watch_shot",
    "weapon_card", "zone",
]  # fmt: skip
