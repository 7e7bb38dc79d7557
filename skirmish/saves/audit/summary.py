"""A save's summary, which the list of saves shows before the rest is read."""

from skirmish.ai.levels import LEVELS
from skirmish.content.problems import quoted
from skirmish.rules.units import SIDES
from skirmish.saves.audit.values import LARGEST_NUMBER, check_name
from skirmish.saves.damage import require
from skirmish.saves.game import HUMAN
from skirmish.saves.summary import Summary


def check_summary(summary: Summary) -> None:
    check_name(summary.map_name, "summary")
    require(0 <= summary.time <= LARGEST_NUMBER, "summary", "its time is out of range")
    require(summary.players.keys() == set(SIDES), "summary", "a side has no player")
    for player in summary.players.values():
        check_name(player, "summary")
        # A finished battle may have been played by anyone's bot.
        can_play = summary.finished or player == HUMAN or player in LEVELS
        require(can_play, "summary", f"there is no AI level {quoted(player)} to play on with")
