"""A match through a real SSH connection: the lobby, secret squads, the score and the swap."""

import asyncio
import shutil
from random import Random

import pytest

from skirmish.content.library import open_map
from skirmish.home import shipped
from skirmish.hosting.invitation import last_invitation
from skirmish.match.game import new_game
from skirmish.rules.model.actions import Concede
from skirmish.saves.store import list_saves, read_save, save_as
from skirmish.seats.terms import terms_for
from tests.hosting.guests import (
    DOWN,
    ESCAPE,
    RIGHT,
    UP,
    duel,
    fight,
    host_sees,
    hosting,
    random_input,
    until,
)
from tests.screens import driven, press, screen_text, type_ahead

YARD = """
name = "The Yard"
grid = '''
1.=..=.2
1.=..=.2
'''
[[blue.units]]
name = "Stock"
weapons = ["luger"]
[[red.units]]
name = "Spare"
weapons = ["webley-455"]
"""
TO_THE_SQUADS = DOWN, DOWN, "\r"
LOBBYS_SCREENS = {
    "RoomScreen", "LinkedLobbyScreen", "SquadPickerScreen", "MatchBuilderScreen", "WeaponPicker",
    "AccessoriesDialog", "FormDialog", "ChoiceDialog", "PageDialog", "TextPrompt", "HelpDialog",
    "ChatDialog",
}  # fmt: skip


@pytest.fixture(autouse=True)
def no_reaction_time(monkeypatch):
    monkeypatch.setattr("skirmish.tui.battle.screen._REACTION_SECONDS", 0)


@pytest.fixture
def yard(home):
    """The terms of a small map of the host's own, beside files that the host has not offered."""
    for shelf, text in ("maps", "high-noon"), ("loadouts", "posse"):
        (home / shelf).mkdir()
        original = (shipped() / shelf / f"{text}.toml").read_text()
        private = original.replace('name = "', 'name = "Hushed ', 1)
        (home / shelf / "unshared.toml").write_text(private)
    (home / "maps" / "yard.toml").write_text(YARD)
    return terms_for(open_map("yard"), budget=200)


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


async def meet(host):
    guest = await host.join(ready="Your name")
    guest.send("Bob\r")
    await host_sees(host, "Your name")
    await press(host.pilot, *"Ann", "enter")
    await guest.sees("Ann (blue)")
    await host_sees(host, "Bob (red)")
    return guest


async def guest_builds(guest, name):
    """Two soldiers, of whom the first has this name."""
    guest.send(*TO_THE_SQUADS)
    await guest.sees("Build a new squad")
    guest.send(DOWN, "\r")
    await guest.sees("to spend")
    guest.send(UP, UP, "\r", name, "\r", "c")
    await guest.sees("2 Blaise")
    await guest.falls_quiet()


async def host_builds(host, name):
    await press(host.pilot, "down", "down", "enter", "down", "enter")
    await press(host.pilot, "up", "up", "enter", *name, "enter", "c", "c", "escape")
    await host_sees(host, "Ann's squad")


async def begin(host, guest):
    await guest.sees("I am ready")
    await host_sees(host, "I am ready")
    guest.send(" ")
    type_ahead(host.app, " ")
    for _ in range(300):  # Space also leaves a squad as it is arranged.
        await asyncio.sleep(0.1)
        if host.room.table:
            return
        if "Begin" in guest.text:
            guest.send(" ")
        if "Begin" in screen_text(host.app):
            type_ahead(host.app, " ")
    raise AssertionError(guest.text)


async def to_the_results(host, guest):
    await guest.sees("The battle is over")
    await host_sees(host, "The battle is over")
    guest.send("\r")
    await press(host.pilot, "enter")
    await guest.sees("Rematch")
    await host_sees(host, "Rematch")


def first_names(host):
    placements = host.match.setup.placements
    return {
        side: [it.sheet.name for it in placements if it.side == side] for side in ("blue", "red")
    }


@driven
async def test_a_match_of_two_battles_with_built_squads_and_two_drops(yard, home):
    async with hosting(yard) as host:
        guest = await meet(host)
        await guest_builds(guest, "Zorro")
        guest.drop()
        await host_sees(host, "Bob is not connected")
        await host_builds(host, "Quill")
        sent = guest.output
        guest = await host.join(ready="Bob's squad")
        await guest.falls_quiet()
        assert not any(word in sent + guest.output for word in ("Quill", "Ann's"))
        assert not any(b"Zorro" in text for text in files_in(home).values())

        await begin(host, guest)
        await guest.sees("no hints")
        assert "no hints" not in screen_text(host.app)
        squads = first_names(host)
        assert [(it[0], len(it)) for it in squads.values()] == [("Quill", 3), ("Zorro", 2)]
        await fight(host, guest)
        first_winner = host.room.table.game.names[host.match.outcome.winner]
        await to_the_results(host, guest)
        assert f"{first_winner.upper()} WINS AS {host.match.outcome.winner.upper()}" in guest.text
        guest.drop()
        await host_sees(host, "Bob is not connected")
        await press(host.pilot, "r")
        await host_sees(host, "you are red")
        guest = await host.join(ready="you are blue")
        assert f"{first_winner} 1, " in guest.text

        await begin(host, guest)
        assert first_names(host) == {"blue": squads["red"], "red": squads["blue"]}
        await fight(host, guest)
        second_winner = host.room.table.game.names[host.match.outcome.winner]
        await to_the_results(host, guest)
    score = {name: [first_winner, second_winner].count(name) for name in ("Ann", "Bob")}
    assert [sum(it.summary.score.values()) for it in list_saves()] == [2, 1]
    assert read_save(list_saves()[0].path).score == score
    holders = [path.parent.name for path, text in files_in(home).items() if b"Zorro" in text]
    assert holders == ["saves", "saves"]


@driven
async def test_no_old_message_comes_back_when_a_notice_is_dropped(yard):
    async with hosting(yard) as host:
        guest = await meet(host)
        guest.send("/", "hi", "\r", " ")
        await host_sees(host, "Bob (red) is ready")
        await press(host.pilot, "down", "down", "down", "right")
        await guest.sees("Ann swapped the sides, so Bob must agree again.")
        await begin(host, guest)
        await host_sees(host, "to say something")
        assert [text for _, text in host.room.chat.lines] == ["hi"]


@pytest.mark.parametrize("builder", ["host", "guest"])
@driven
async def test_what_one_chooses_changes_nothing_on_the_others_screen(yard, builder):
    async with hosting(yard) as host:
        guest = await meet(host)
        await guest.falls_quiet()
        sent, shown = guest.output, screen_text(host.app)
        if builder == "host":
            await host_builds(host, "Quill")
            await guest.falls_quiet()
            assert guest.output == sent
        else:
            await guest_builds(guest, "Zorro")
            guest.send(ESCAPE)
            await guest.sees("I am ready")
            assert screen_text(host.app) == shown
        assert len(host.room.lobby.bringing) == 1


@driven
async def test_a_change_of_terms_is_told_and_takes_back_being_ready(yard):
    async with hosting(yard) as host:
        guest = await meet(host)
        await press(host.pilot, " ")
        await guest.sees("Ann (blue) is ready")
        guest.send(UP, "\r", "10\r")
        await host_sees(host, "Bob set the budget to 10, so Ann must agree again.")
        assert not host.room.lobby.ready
        await press(host.pilot, " ")
        assert "Your squad is over the budget" in screen_text(host.app)
        assert not host.room.lobby.ready


@driven
async def test_a_ready_player_who_opens_the_squads_is_no_longer_ready(yard):
    async with hosting(yard) as host:
        guest = await meet(host)
        guest.send(" ", *TO_THE_SQUADS)
        await guest.sees("Build a new squad")
        await press(host.pilot, " ")
        assert host.room.is_in_lobby and host.room.lobby.ready == {host.room.host}


@driven
async def test_the_guest_is_listed_the_hosts_files_only_once_they_are_offered(yard):
    async def lists():
        guest.output = ""
        guest.send(*TO_THE_SQUADS, *[DOWN] * 40, ESCAPE, DOWN, DOWN, "\r")
        await guest.sees("The Iron Men")
        guest.send(ESCAPE, *[UP] * 4)
        await guest.falls_quiet()
        return guest.output

    async with hosting(yard) as host:
        guest = await meet(host)
        await press(host.pilot, *["down"] * 4, "right", "right", "left", "left", *["up"] * 4)
        assert "Hushed" not in guest.output
        listed = await lists()
        assert "The Yard" in listed and "Hushed" not in listed and "Open a file" not in listed
        await press(host.pilot, "up", "right")
        listed = await lists()
        assert "Hushed High Noon" in listed and "Hushed The posse" in listed


@pytest.mark.parametrize("start", ["lobby", "builder"])
@driven
async def test_random_keys_in_the_lobby_and_the_builder_reach_nothing_of_the_hosts(
    start, yard, home, guest_apps, guest_screens, seed=0, inputs=250
):
    dice = Random(seed)
    async with hosting(yard) as host:
        guests = [await meet(host)]
        before = files_in(home)
        for number in range(inputs):
            if guests[-1].closed:
                guests.append(await host.join(ready="esc"))
            if start == "builder" and number % 50 == 0:
                guests[-1].drop()
                guests.append(await host.join(ready="I am ready"))
                guests[-1].send(*TO_THE_SQUADS, DOWN, DOWN, "e")
            guests[-1].send(dice.choice([random_input(dice), dice.choice("sSopmwe\r"), RIGHT]))
            await asyncio.sleep(0.02)
        await guests[-1].falls_quiet()
        assert [app.failure for app in guest_apps if app.failure] == []
        assert files_in(home) == before
        assert not host.room.shares_files
    assert len(guest_screens) > 3 and guest_screens <= LOBBYS_SCREENS
    assert start == "lobby" or "MatchBuilderScreen" in guest_screens
    sent = "".join(each.output for each in guests)
    hidden = home.parent.name, str(shipped()), ".toml", "Hushed", "unshared"
    assert [word for word in hidden if word in sent] == []


@pytest.mark.parametrize("map_is_gone", [False, True])
@driven
async def test_after_a_restart_between_battles_the_match_goes_on(yard, home, map_is_gone):
    async with hosting(yard) as host:
        guest = await meet(host)
        await guest_builds(guest, "Zorro")
        guest.send(ESCAPE)
        await begin(host, guest)
        host.room.table.seats["blue"].play(Concede())
        await to_the_results(host, guest)
        await press(host.pilot, "r")
        await host_sees(host, "I am ready")
        await press(host.pilot, "escape", "down", "enter")
        await until(lambda: guest.closed)
    assert "use the same invitation" in guest.output
    if map_is_gone:
        shutil.rmtree(home / "maps")
    invitation = last_invitation()
    async with hosting(read_save(list_saves()[0].path), invitation) as again:
        guest = await again.join(ready="Bob 1, Ann 0")
        await begin(again, guest)
        game = again.room.table.game
        assert (game.names, game.score) == ({"blue": "Bob", "red": "Ann"}, {"Ann": 0, "Bob": 1})
        assert first_names(again)["red" if map_is_gone else "blue"][0] == "Zorro"
        await host_sees(again, "Help")
    assert last_invitation().side == "red"


@driven
async def test_a_battle_with_no_lobby_can_be_the_first_of_a_match_after_a_restart():
    game = new_game(*duel())
    game.match.give_up("red", Concede())
    async with hosting(read_save(save_as(game, "first"))) as host:
        await host_sees(host, "Waiting for them")
        guest = await host.join(ready="Your name")
        guest.send("Bob\r")
        await guest.sees("1, Bob 0")
        assert "you are blue" in guest.text


@driven
async def test_the_host_may_keep_the_guests_squad_once_it_has_fought(yard, home):
    async with hosting(yard) as host:
        guest = await meet(host)
        await guest_builds(guest, "Zorro")
        guest.send(ESCAPE)
        assert "Keep a squad" not in screen_text(host.app)
        await begin(host, guest)
        host.room.table.seats["red"].play(Concede())
        await to_the_results(host, guest)
        guest.send("r")
        await guest.sees("I am ready")
        assert "Keep a squad" not in guest.text
        await press(host.pilot, "r")
        await host_sees(host, "Keep a squad")
        await press(host.pilot, "up", "enter", "enter")
    assert "Zorro" in (home / "loadouts" / "Bob's squad.toml").read_text()
