"""The percentile ruleset, played on a clock. After Myk Dormer's firearm rules."""

from skirmish.rules.percentile.action_times import FUSE, reloading, timing
from skirmish.rules.percentile.cards import defense_card, house_figures, weapon_card
from skirmish.rules.percentile.chances import out_of_range, zone
from skirmish.rules.percentile.clock import ROUND, advance, order_of_play, time_limit
from skirmish.rules.percentile.combat import fire as shoot
from skirmish.rules.percentile.combat import strike
from skirmish.rules.percentile.command import go, resolve
from skirmish.rules.percentile.figures import hit_points, pace
from skirmish.rules.percentile.fire_modes import LAG, LEAST_BULLETS, MOST_BULLETS
from skirmish.rules.percentile.impacts import blast_harms
from skirmish.rules.percentile.injuries import PIN_DELAY, pin, suffer_blast
from skirmish.rules.percentile.legality import attacks, extras, is_automatic, is_braced, refusal
from skirmish.rules.percentile.orders import can_resume
from skirmish.rules.percentile.preview import after_firing, as_it_lands, odds, risks
from skirmish.rules.percentile.watchers import draw_watches, watch_shot
from skirmish.rules.ruleset import FullAutoLimits

CLOCKED = True
SMOKE_LASTS = 100
FULL_AUTO_LIMITS = FullAutoLimits(MOST_BULLETS // LEAST_BULLETS - 1, LEAST_BULLETS, LAG)

__all__ = [
    "CLOCKED", "FULL_AUTO_LIMITS", "FUSE", "PIN_DELAY", "ROUND", "SMOKE_LASTS", "advance",
    "after_firing", "as_it_lands", "attacks", "blast_harms", "can_resume", "defense_card",
    "draw_watches", "extras", "go", "hit_points", "house_figures", "is_automatic", "is_braced",
    "odds", "order_of_play", "out_of_range", "pace", "pin", "refusal", "reloading", "resolve",
    "risks", "shoot", "strike", "suffer_blast", "time_limit", "timing", "watch_shot",
    "weapon_card", "zone",
]  # fmt: skip
