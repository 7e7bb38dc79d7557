"""A new player, who does what a lesson's advice on the screen says."""

import random
import re
from dataclasses import replace

from skirmish.board.squares import feet
from skirmish.match.game import new_game
from skirmish.rules.choices import in_reach
from skirmish.rules.model.battlefield import MARKS
from skirmish.tui.battle import coach
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.reach import Reach
from tests.screens import app_for, game_on, press, screen_text, settle

_MOST_STEPS = 150
_IMPULSES = (["f", "enter"], ["space"], ["C", "enter"], ["E", "enter"], ["w"], ["."], ["u"])


def advice_on(app):
    """The advice, once it is known to be on the screen in full."""
    screen = app.screen
    text = coach.advice(screen.seat.actions, screen.mode, screen.keymap)
    assert text in " ".join(screen_text(app).split()), screen_text(app)
    return text


async def play(lesson, seed, whims=0.0):
    """Play to the end, and return the match and all the advice.

    `whims` is how often the player does something else instead.
    """
    game = new_game(replace(lesson.setup(), seed=seed), {"blue": "human", "red": "recruit"})
    dice = random.Random(seed)
    read = []
    async with app_for(game).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        match = game_on(pilot.app).match
        while not match.outcome:
            assert len(read) < _MOST_STEPS, screen_text(pilot.app)
            if not hasattr(pilot.app.screen, "mode"):  # It asks before a shot that risks a friend.
                await press(pilot, "y")
                read.append("")
                continue
            read.append(advice_on(pilot.app))
            if dice.random() < whims and isinstance(pilot.app.screen.mode, Moving):
                await _on_impulse(pilot, dice.choice(_IMPULSES))
            else:
                await obey(pilot, read[-1], dice)
    return match, read


async def _on_impulse(pilot, keys):
    screen = pilot.app.screen
    for key in keys:
        await press(pilot, key)
        if pilot.app.screen is not screen or screen.note:  # It was refused.
            return


async def obey(pilot, text, dice):
    """Where the advice leaves a choice of squares, any of them may be taken."""
    screen = pilot.app.screen
    if "ove the cursor" in text:
        screen.go_to(dice.choice(_squares_meant(screen.mode.view, text)))
        await press(pilot, "enter")
    elif "point at one" in text or ("point at the best" in text and dice.random() < 0.5):
        view = screen.mode.view
        screen.go_to(dice.choice(list(view.board.grid.squares(Reach(view).flanks))))
        await settle(pilot)
    else:
        first, then = re.search(r"Press ([\w.]+?)[., ](?:and then (\w+))?", text).groups()
        await press(pilot, *filter(None, (first, then)))
    if "to point at" in text:
        assert "This square flanks" in advice_on(pilot.app), screen_text(pilot.app)


def _squares_meant(view, text):
    gold = list(view.board.grid.squares(view.field.squares_of(MARKS)))
    if "upper door" in text:
        return gold[:1]
    if "lower door" in text:
        return gold[1:]
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    goals = gold if "◇" in text or not known else [unit.at for unit in known]
    budget = max(2, 12 - view.me.walked)
    squares = [at for at in in_reach(view, view.me, budget) if at != view.me.at] or gold
    return sorted(squares, key=lambda at: min(feet(at, goal) for goal in goals))[:3]
