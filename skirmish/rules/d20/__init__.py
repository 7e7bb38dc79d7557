"""The d20 ruleset, played in rounds. After the firearm rules of The OSR Library."""

from skirmish.rules.d20.abilities import hit_points, pace
from skirmish.rules.d20.cards import defense_card, explain, house_figures, weapon_card
from skirmish.rules.d20.chances import zone
from skirmish.rules.d20.fire_modes import can_resume, reloading
from skirmish.rules.d20.injuries import blast_harms, pin, suffer_blast
from skirmish.rules.d20.legality import MOST_EXTRAS, attacks, extras, options, refusal
from skirmish.rules.d20.preview import after_firing, odds, risks, timing
from skirmish.rules.d20.rounds import advance, order_of_play, time_limit
from skirmish.rules.d20.turns import go, resolve
from skirmish.rules.d20.watchers import watch_shot
from skirmish.rules.ruleset import FullAutoLimits

CLOCKED = False
ROUND = 1
SMOKE_LASTS = 3
FUSE = PIN_DELAY = 0
FULL_AUTO_LIMITS = FullAutoLimits(MOST_EXTRAS)

__all__ = [
    "CLOCKED", "FULL_AUTO_LIMITS", "FUSE", "PIN_DELAY", "ROUND", "SMOKE_LASTS", "advance",
    "after_firing", "attacks", "blast_harms", "can_resume", "defense_card", "explain", "extras",
    "go", "hit_points", "house_figures", "odds", "options", "order_of_play", "pace", "pin",
    "refusal", "reloading", "resolve", "risks", "suffer_blast", "time_limit", "timing",
    "watch_shot", "weapon_card", "zone",
]  # fmt: skip
