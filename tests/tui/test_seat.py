"""A seat gives its own side's knowledge and moves, and nothing else."""

import asyncio
import gc
from types import FunctionType, MethodType, ModuleType

import pytest
from textual.message_pump import MessagePump

from skirmish.match.match import Match
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.saves.autosave import Autosaver
from skirmish.seats.seat import Turn
from skirmish.seats.table import GameTable
from tests.scenes import unit
from tests.screens import app_for, driven, press, settle
from tests.tui.yard import HOT_SEAT, RULES, SOLO, scene

pytestmark = pytest.mark.parametrize("rules", RULES)


def walled(rules, players):
    return scene("1.#.2", [unit("Doc", "luger")], [unit("Ike")], rules, players, fog=True)


def reachable(roots):
    """All the data that these hold, however deep."""
    found, waiting = {}, list(roots)
    while waiting:
        each = waiting.pop()
        code = isinstance(each, type | FunctionType | MethodType | ModuleType | MessagePump)
        if id(each) not in found and not code and not type(each).__module__.startswith(OPAQUE):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return found.values()


OPAQUE = "textual", "asyncio", "_asyncio", "_contextvars"


@pytest.mark.parametrize("players", [SOLO, HOT_SEAT], ids=["solo", "hot-seat"])
@driven
async def test_beyond_its_seat_the_screen_holds_nothing_of_the_battle(rules, players):
    async with app_for(walled(rules, players)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "space", "y", "v", "right")
        screen, seat = pilot.app.screen, pilot.app.screen.seat
        own = [it for name, it in vars(screen).items() if name not in ("seat", "_saver")]
        held = list(reachable([*own, *vars(screen.panes).values(), seat.log, seat.view()]))
        assert not [it for it in held if isinstance(it, Match | Setup | State)]
        assert {it.side for it in held if isinstance(it, View | Unit)} == {seat.side}


def test_a_seat_plays_for_no_other_side(rules):
    game = walled(rules, SOLO)
    seat = GameTable(game, saver := Autosaver(game, pytest.fail)).first_seat()
    for out_of_turn in seat.hand_over, lambda: asyncio.run(seat.wait()):
        with pytest.raises(Refused):
            out_of_turn()
    seat.play(Wait())
    assert seat.turn is Turn.OPPONENTS
    for out_of_turn in seat.hand_over, seat.undo, lambda: seat.play(Wait()):
        with pytest.raises(Refused, match="other side"):
            out_of_turn()
    saver.close()
