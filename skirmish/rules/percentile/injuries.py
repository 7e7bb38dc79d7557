"""Hits, blasts and pins on the clock."""

from typing import Literal

from skirmish.rules.model.clock_events import Delayed, Finished
from skirmish.rules.model.events import Broke, Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.odds.blast import Exposure
from skirmish.rules.percentile import impacts
from skirmish.rules.percentile.impacts import FRAGMENT_IMPACT, PLACES, Impact
from skirmish.rules.resolve.explosions import fragments_through
from skirmish.rules.resolve.referee import Referee

PIN_DELAY = 10
SUPPRESSION = 3
"""What full auto adds to the morale roll of each of its targets."""


def pin(ref: Referee, unit_id: int, rounds: int = 1) -> None:
    unit = ref.units[unit_id]
    until = ref.state.time + rounds * ref.ruleset.ROUND
    if unit.fighting:
        ref.emit(Pinned(unit_id, turns=1, until=max(until, unit.pinned_until)))
    if unit.task in ("watch", "watching"):
        ref.emit(Finished(unit_id, max(ref.state.time, unit.reeling)))
    ref.emit(Delayed(unit_id, PIN_DELAY))


def suffer_hit(
    ref: Referee,
    unit_id: int,
    impact: Impact,
    by: int,
    cause: Literal["shot", "stray", "blow", "fragment"],
) -> None:
    unit = ref.units[unit_id]
    place = PLACES[ref.roll(10) - 1]
    stop = impacts.stop_percent(unit.sheet, place, impact)
    stopped = stop > 0 and ref.roll(100) <= stop
    rolled = impact.dice.thrown(ref.roll)
    damage, shock = impacts.hurt(impact, rolled, place, stopped)
    _wound(
        ref, Wounded(unit_id, by, cause, str(impact.dice), rolled, damage, shock, place, stopped)
    )
    main = unit.main
    in_hand = main and main.weapon.hands != "0" and (main.loaded or not main.weapon.is_thrown)
    if place == "arms" and main and in_hand and 0 < main.weapon.break_ < damage:
        ref.emit(Broke(unit_id, main.slot))


def suffer_blast(ref: Referee, unit_id: int, blast_effect: Exposure, by: int) -> None:
    if blast_effect.blast.sides:
        rolled = blast_effect.blast.thrown(ref.roll)
        damage, shock = impacts.blast_hurt(blast_effect, rolled)
        _wound(ref, Wounded(unit_id, by, "blast", str(blast_effect.blast), rolled, damage, shock))
    for _ in range(fragments_through(ref, blast_effect)):
        suffer_hit(ref, unit_id, FRAGMENT_IMPACT, by, "fragment")


def _wound(ref: Referee, wound: Wounded) -> None:
    ref.emit(wound)
    if wound.shock:
        ref.emit(Delayed(wound.unit, wound.shock))
