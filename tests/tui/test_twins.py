"""Fog as a whole: what a side can't see changes nothing that it is shown."""

from collections import Counter

import pytest

from skirmish.match.game import HUMAN, Game
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.events import Checked, Exploded, Rolled
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.units import OTHER
from skirmish.seats.spectator import Spectator
from skirmish.tui.app import Replay
from tests.rules.twins import twins
from tests.scenes import events
from tests.screens import app_for, driven, press, settle
from tests.tui.test_secrets import styled
from tests.tui.yard import RULES

PAIRS, DECISIONS, PAIRS_ON_SCREEN = 60, 14, 2


def undo_refusal(match):
    try:
        match.undo()
    except Refused as refused:
        return refused.refusal
    return None


def news(twin, spectator):
    """All that the battle screen is given between two decisions."""
    return {
        "animation": [(event, spectator.view()) for event in iter(spectator.next_event, None)],
        "log": spectator.log.lines,
        "view": twin.view(),
        "undo": undo_refusal(twin.as_it_stands()),
    }


async def screens(match, side):
    """Real frames of the battle, its whole log and its replay."""
    game, frames = Game(match, {side: HUMAN, OTHER[side]: "recruit"}), []
    for start, keys in (Replay(game), ["home", "right", "right", "end", "left"]), (game, "veu"):
        async with app_for(start).run_test(size=(120, 40)) as pilot:
            await settle(pilot)
            for key in keys:
                await press(pilot, key)
                frames.append(styled(pilot.app))
    return frames


def lurkers_down(twin):
    return {fall.unit for fall in events(twin, Fell)} & set(twin.lurkers)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_battles_that_differ_only_out_of_sight_look_the_same(rules):
    met, telling = Counter(), []
    for seed in range(PAIRS):
        spectators, last = [], None
        for one, other in twins(rules, seed, DECISIONS):
            spectators = spectators or [Spectator(twin, twin.viewer) for twin in (one, other)]
            assert news(one, spectators[0]) == news(other, spectators[1]), f"seed {seed}"
            met["decisions"] += 1
            if lurkers_down(one) != lurkers_down(other):
                last = [(twin.as_it_stands(), twin.viewer) for twin in (one, other)]
        if last:
            telling.append(last)
            (one, _), (other, _) = last
            met["unlike checks"] += events(one, Checked) != events(other, Checked)
            met["rolls and blasts"] += len(events(one, Rolled | Exploded))
    # `telling` holds the pairs in which a lurker fell unseen in just one of the two battles.
    assert len(telling) >= 20 and met["unlike checks"] >= 20, met
    assert met["decisions"] >= 400 and met["rolls and blasts"] >= 150, met
    for one, other in telling[:PAIRS_ON_SCREEN]:
        assert await screens(*one) == await screens(*other)
