"""Tune the elite's weights by self-play: python -m benchmarks.ai_tune RULES PAIRS [NAME=VALUE ...]

Each step nudges every weight up or down at once, plays the nudge against its opposite, and moves
toward whichever did better (SPSA).
It prints the weights as it goes, to be copied into skirmish/ai/weights.py.
"""

import random
import sys
from collections import Counter
from dataclasses import asdict, replace
from math import exp

from benchmarks.ai_arena import TUNING, mirrors, with_kinds
from benchmarks.depth import count_decision
from skirmish.ai.player import Player
from skirmish.ai.tactician import Tactician
from skirmish.ai.weights import ELITE, Weights
from skirmish.match.match import Match
from skirmish.rules.model.dice import parse_dice, totals
from skirmish.rules.model.events import Rolled, Wounded
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Side

OBJECTIVES = "hold", "eliminate", "hold", "breakthrough", "hold", "eliminate", "leader"
NUDGE = 0.7
"""In the logarithm of a weight."""
RATE = 0.03
DECIDED = 0.6
LUCK_TELLS = 1.0
A_HIT = 8
IN_THE_OPEN, AFTER_A_WALK = 1.0, 0.3
"""What it costs a side to be shot at with no cover, and to shoot after a walk, every time."""
FIXED = ("patience", "advance_pull", "contact_pull", "bandage_worth")
"""Waiting longer, or leaving friends to bleed, always wins more and makes a duller game."""
SHARES = (
    "self_preservation",
    "marker_trust",
    "enemy_move_chance",
    "unseen_enemy_fear",
    "unseen_watch_chance",
)


def nudged(weights: Weights, way: dict[str, int], size: float) -> Weights:
    moved = {name: getattr(weights, name) * exp(size * sign) for name, sign in way.items()}
    return replace(weights, **moved | {name: min(1, moved[name]) for name in SHARES})


def lead(setup: Setup, player: Player, rival: Player) -> float:
    """How far ahead in hit points a player ends, on each side in turn, with its luck taken out."""
    total = 0.0
    for side in SIDES:
        match, players = Match(setup), {side: player, OTHER[side]: rival}
        counts = {each: Counter[str]() for each in SIDES}
        while not match.outcome and abs(_ahead(match, side)) < DECIDED:
            view = match.view()
            action = players[view.side].choose(view)
            count_decision(view, action, counts[view.side])
            match.play(action)
        total += _ahead(match, side) - LUCK_TELLS * _luck(match, side)
        total += _style(counts[side]) - _style(counts[OTHER[side]])
    return total


def _style(counts: Counter[str]) -> float:
    """A side's shots at the uncovered count against its enemy, and its hasty ones against it."""
    score = IN_THE_OPEN * counts["no cover"] - AFTER_A_WALK * counts["after a walk"]
    return (score + IN_THE_OPEN) / (counts["shots"] + 2)


def _ahead(match: Match, side: Side) -> float:
    """From -1 to 1."""
    if match.outcome:
        return DECIDED * {side: 1, OTHER[side]: -1, None: 0}[match.outcome.winner]
    ours, theirs = (
        sum(1 + unit.hp / unit.max_hp for unit in match.view(each).friends)
        for each in (side, OTHER[side])
    )
    return (ours - theirs) / (ours + theirs or 1)


def _luck(match: Match, side: Side) -> float:
    """The hits beyond the odds, for each unit. Its mean is 0, so taking it out adds no bias."""
    units, hits = match.setup.units, 0.0
    for step in match.steps:
        for event, _ in step.records:
            if isinstance(event, Rolled) and event.chance.target is not None:
                surplus = min(event.hits, 3) - sum(event.chance.hit[:3])
                hits += surplus if units[event.unit].side == side else -surplus
            elif isinstance(event, Wounded) and event.cause in ("shot", "blow"):
                surplus = (event.rolled - _mean(event.dice)) / A_HIT
                hits += surplus if units[event.by].side == side else -surplus
    return hits / len(units)


def _mean(dice: str) -> float:
    return sum(total * chance for total, chance in totals(parse_dice(dice)).items())


def tune(rules: RulesId, pairs: int, weights: Weights) -> None:
    luck = random.Random(repr(weights))
    for step, setup in enumerate(
        mirrors(rules, TUNING, pairs, luck.randrange(10**9), OBJECTIVES, with_kinds), 1
    ):
        way = {name: luck.choice((-1, 1)) for name in asdict(weights) if name not in FIXED}
        up, down = (Tactician({rules: nudged(weights, way, size)}) for size in (NUDGE, -NUDGE))
        weights = nudged(weights, way, RATE * lead(setup, up, down))
        if step % 100 == 0 or step == pairs:
            listed = " ".join(f"{name}={value:.3g}" for name, value in asdict(weights).items())
            print(step, listed, flush=True)


if __name__ == "__main__":
    rules, pairs, *settings = sys.argv[1:]
    changes = {name: float(value) for name, value in (each.split("=") for each in settings)}
    tune(rules, int(pairs), replace(ELITE[rules], **changes))
