"""What a newcomer is told in a first battle on two screens."""

from contextlib import asynccontextmanager

import pytest

from skirmish.match.game import new_game
from skirmish.match.series import Series
from skirmish.rules.model.actions import Wait
from skirmish.saves.autosave import Autosaver
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.battle import primer
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.battle.phases import Deciding, Waiting
from skirmish.tui.battle.primer import Primer
from skirmish.tui.kit.keys import Keymap
from tests.hosting.guests import duel, new_chat, until
from tests.screens import app_for, click, driven, press, screen_text, settle


@pytest.fixture(autouse=True)
def no_reaction_time(monkeypatch):
    monkeypatch.setattr("skirmish.tui.battle.screen._REACTION_SECONDS", 0)


@pytest.fixture
def table_for():
    savers = []

    def table(rules):
        game = new_game(*duel(rules, "1.......2\n1.......2"))
        game.series = Series({"blue": "Pat", "red": "Sam"}, {"blue": 0, "red": 0}, {}, "", None)
        savers.append(Autosaver(game, pytest.fail))
        return TwoScreenTable(game, savers[-1], new_chat())

    yield table
    for saver in savers:
        saver.close()


@asynccontextmanager
async def seated(table, side, hints, **settings):
    async with app_for(**settings).run_test(size=(80, 24)) as pilot:
        screen = LinkedScreen(table.sit_down(side), None, table.chat, True, hints)
        await pilot.app.push_screen(screen)
        await until(lambda: isinstance(screen.phase, Deciding | Waiting))
        await settle(pilot)
        yield pilot


def hint(pilot):
    pane = pilot.app.screen.panes.primer
    text = " ".join(span.text for each in pane.rows for span in each) if pane.display else ""
    return " ".join(text.split())


@driven
async def test_on_the_clock_each_thing_is_told_when_it_is_needed(table_for):
    async with seated(table_for("percentile"), "red", Primer()) as pilot:
        assert screen_text(pilot.app).startswith(" Sam (red) ")
        assert "space Ready" in screen_text(pilot.app) and "space: Ready" in screen_text(pilot.app)
        assert "You are red" in hint(pilot) and "Put every enemy down" in hint(pilot)
        for key, told in [
            ("left", "To move Foe"),
            ("enter", "Foe has a shot. Press f"),
            ("f", '"drop" to put the target down'),
            ("enter", "Keep cover"),
            ("w", ". picks the next one"),
            (".", "Press space when your plans are made"),
            ("space", "p goes back to your plans"),
            ("p", "/ chats with Pat"),
        ]:
            await press(pilot, key)
            assert told in hint(pilot), key
        await press(pilot, "space")
        assert "Pat is still planning" in screen_text(pilot.app)


@driven
async def test_in_rounds_it_tells_of_waiting_and_of_ending_a_turn(table_for, monkeypatch):
    monkeypatch.setattr(primer, "READING_SECONDS", 0)
    table = table_for("d20")
    other = table.game.match.side
    side = "red" if other == "blue" else "blue"
    async with seated(table, side, Primer(), keys={"end": "Z"}) as pilot:
        assert f"You are {side}" in hint(pilot)
        await press(pilot, "down")
        assert "A bell marks your turn" in hint(pilot)

        async def next_turn():
            while table.game.match.side == other:
                table.seats[other].play(Wait())
            await until(lambda: isinstance(pilot.app.screen.phase, Deciding))
            await settle(pilot)

        await next_turn()
        step = "left" if side == "red" else "right"
        await press(pilot, step, "enter")
        for _ in range(3):
            assert "has a shot" in hint(pilot), "it stays for a few orders, and then gives way"
            await press(pilot, "u", step, "enter")
        assert "Keep cover" in hint(pilot)
        await press(pilot, "u", step, "enter")
        assert "and so does Z" in hint(pilot)
        while table.game.match.side == side:
            await press(pilot, "Z")
        assert isinstance(pilot.app.screen.phase, Waiting)
        assert not hint(pilot)


@driven
async def test_a_guest_who_comes_back_is_not_told_again(table_for):
    table = table_for("percentile")
    hints = Primer()
    async with seated(table, "red", hints) as pilot:
        await press(pilot, "left", "enter")
    async with seated(table, "red", hints) as pilot:
        await press(pilot, ",", ",")
        assert "has a shot" in hint(pilot)


@driven
async def test_a_key_or_the_menu_turns_hints_off_and_the_map_gets_its_row_back(table_for):
    hints = Primer()
    async with seated(table_for("percentile"), "red", hints) as pilot:
        board = pilot.app.screen.panes.board
        height = board.size.height
        await press(pilot, "!")
        assert not hints.on and not hint(pilot)
        assert board.size.height == height + 1
        await press(pilot, "!")
        assert "You are red" in hint(pilot)
        await press(pilot, "escape", "up")
        await click(pilot, "Turn hints off")
        assert not hints.on


@driven
async def test_with_the_primer_off_there_are_no_hints(table_for):
    async with seated(table_for("percentile"), "red", Primer(on=False)) as pilot:
        assert not hint(pilot)


@pytest.mark.parametrize("topic", primer.Topic)
def test_every_hint_fits_two_rows_of_the_narrowest_screen(topic, table_for):
    keymap = Keymap(LinkedScreen.KEYS, {})
    words = primer._words(table_for("percentile").game.match.view(), keymap) | {"me": "M" * 16}
    keys = {name.value: keymap.key(name) for name in keymap.commands}
    text = primer._TEXTS[topic].format(other="W" * 12, **words, **keys)
    assert "…" not in str(primer._laid_out(text, keymap, 78))
