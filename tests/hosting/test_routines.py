"""A guest's squad move, through a real SSH connection."""

import pytest

from skirmish.rules.model.actions import Wait
from skirmish.rules.model.plans import Go
from skirmish.seats.seat import Turn
from tests.hosting.guests import duel, host_sees, hosting, until
from tests.screens import driven

FAR_APART = "\n".join(
    ["1#" + "." * 30 + "2", "1#" + "." * 30 + "2", ".#" + "#" * 29 + "..", "." * 33]
)


@pytest.fixture(autouse=True)
def no_reaction_time(monkeypatch):
    monkeypatch.setattr("skirmish.tui.battle.screen._REACTION_SECONDS", 0)


async def pass_until(host, wanted):
    """Blue gives no orders."""
    blue = host.room.table.seats["blue"]
    while not wanted():
        await until(lambda: wanted() or blue.turn is Turn.MINE)
        if not wanted():
            blue.play(Go() if host.match.setup.stretch else Wait())


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@driven
async def test_a_guest_moves_the_whole_squad(rules):
    async with hosting(duel(rules, FAR_APART, quiet_markers=False)) as host:
        guest = await host.join()
        await host_sees(host, "Red is here")
        await pass_until(host, lambda: host.room.table.seats["red"].turn is Turn.MINE)
        await guest.sees("M Move squad")
        guest.send("M")
        await guest.sees("Move the whole squad here")
        guest.send("\r")
        if rules == "percentile":
            await guest.sees("The squad's next moves are planned.")
            guest.send(" ")
        await pass_until(host, lambda: all(it.at[0] < 32 for it in host.match.view("red").friends))
