"""Pins and blasts under d20."""

from functools import lru_cache
from math import comb

from skirmish.rules.model.dice import Dice, totals
from skirmish.rules.model.events import Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.model.units import Sheet
from skirmish.rules.odds.blast import FRAGMENT, FRAGMENTS_STOPPED, Exposure
from skirmish.rules.odds.harm import Harm
from skirmish.rules.resolve.explosions import fragments_through
from skirmish.rules.resolve.referee import Referee

D20 = Dice((20,))


def pin(ref: Referee, unit_id: int, rounds: int = 1) -> None:
    """A pin lasts to the end of the unit's next turn, so a turn in progress doesn't count."""
    unit = ref.units[unit_id]
    if ref.state.actor == unit_id:
        rounds += 1
    if unit.fighting:
        ref.emit(Pinned(unit_id, turns=max(unit.pinned, rounds)))


def suffer_blast(ref: Referee, unit_id: int, blast_effect: Exposure, by: int) -> None:
    dice = _dice(blast_effect, fragments_through(ref, blast_effect))
    if dice.sides:
        rolled = dice.thrown(ref.roll)
        dodged = ref.check(unit_id, "dodge", D20, ref.units[unit_id].sheet.dexterity)
        ref.emit(Wounded(unit_id, by, "blast", str(dice), rolled, _after_dodge(rolled, dodged)))


@lru_cache(maxsize=1024)
def blast_harms(sheet: Sheet, blast_effect: Exposure) -> tuple[Harm, ...]:
    count = blast_effect.fragments
    stopped = FRAGMENTS_STOPPED[blast_effect.cover] / 100
    dodge = sheet.dexterity / 20
    harm = Harm.of(
        (
            (_after_dodge(rolled, dodged), 0),
            comb(count, through)
            * (1 - stopped) ** through
            * stopped ** (count - through)
            * chance
            * (dodge if dodged else 1 - dodge),
        )
        for through in range(count + 1)
        for rolled, chance in totals(_dice(blast_effect, through)).items()
        for dodged in (True, False)
        if rolled or blast_effect.stuns
    )
    return (harm,)


def _dice(blast_effect: Exposure, fragments: int) -> Dice:
    return (
        Dice()
        if blast_effect.stuns
        else Dice(blast_effect.blast.sides + FRAGMENT.sides * fragments)
    )


def _after_dodge(rolled: int, dodged: bool) -> int:
    return rolled // 2 if dodged else rolled
