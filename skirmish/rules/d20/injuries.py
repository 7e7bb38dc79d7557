"""Pins and blasts under d20."""

from functools import lru_cache
from math import comb

from skirmish.rules.blast import FRAGMENT, FRAGMENTS_STOPPED, Exposure
from skirmish.rules.dice import Dice, totals
from skirmish.rules.events import Pinned, Wounded
from skirmish.rules.explosions import fragments_through
from skirmish.rules.harm import Harm
from skirmish.rules.referee import Referee
from skirmish.rules.units import Sheet

D20 = Dice((20,))


def pin(ref: Referee, number: int) -> None:
    """It lasts to the end of the unit's next turn, so a turn in progress doesn't count."""
    ref.emit(Pinned(number, turns=2 if ref.state.actor == number else 1))


def suffer_blast(ref: Referee, number: int, reaches: Exposure, by: int) -> None:
    dice = _dice(reaches, fragments_through(ref, reaches))
    if dice.sides:
        rolled = dice.thrown(ref.roll)
        dodged = ref.check(number, "dodge", D20, ref.units[number].sheet.dexterity)
        ref.emit(Wounded(number, by, "blast", str(dice), rolled, _after_dodge(rolled, dodged)))


@lru_cache(maxsize=1024)
def blast_harms(sheet: Sheet, reaches: Exposure) -> tuple[Harm, ...]:
    count, stopped = reaches.fragments, FRAGMENTS_STOPPED[reaches.cover] / 100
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
        for rolled, chance in totals(_dice(reaches, through)).items()
        for dodged in (True, False)
        if rolled or reaches.stuns
    )
    return (harm,)


def _dice(reaches: Exposure, fragments: int) -> Dice:
    return Dice() if reaches.stuns else Dice(reaches.blast.sides + FRAGMENT.sides * fragments)


def _after_dodge(rolled: int, dodged: bool) -> int:
    return rolled // 2 if dodged else rolled
