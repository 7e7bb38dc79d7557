"""The guest gets a seat and nothing else, and a stranger gets nothing."""

import asyncio
import subprocess
import sys
from functools import partial
from random import Random
from time import monotonic

import asyncssh
import pytest

from skirmish.content.problems import BadFile
from skirmish.hosting import limits
from skirmish.hosting.addresses import THIS_MACHINE
from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.hosting.host_key import host_key
from skirmish.hosting.invitation import Invitation, new_code
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.plans import Go
from skirmish.seats.seat import Turn
from skirmish.tui.hosting.launch import open_server
from tests.hosting.guests import (
    LEFT,
    RIGHT,
    Guest,
    duel,
    hosting,
    random_input,
    until,
)
from tests.screens import driven, press, screen_text

REFUSED = (asyncssh.ChannelOpenError, asyncssh.ChannelListenError)
ASKS = {
    "a command": lambda link, _: link.run("id"),
    "a command on a terminal": lambda link, _: link.run("sh", term_type="xterm"),
    "files": lambda link, _: link.start_sftp_client(),
    "scp": lambda link, _: link.run("scp -f settings.toml"),
    "a way in": lambda link, port: link.open_connection(THIS_MACHINE, port),
    "a way out": lambda link, _: link.forward_remote_port(THIS_MACHINE, 0, THIS_MACHINE, 1),
    "a socket": lambda link, _: link.open_unix_connection("nowhere"),
    "a socket of its own": lambda link, _: link.start_unix_server(print, "nowhere"),
    "a tunnel": lambda link, _: link.open_tun(),
}


@pytest.mark.parametrize("ask", ASKS)
@driven
async def test_nothing_but_a_terminal_is_given(ask):
    async with hosting() as host:
        guest = await host.join()
        with pytest.raises(REFUSED):
            await ASKS[ask](await host.connect(), host.server.invitation.port)
        assert not guest.closed


@driven
async def test_a_connection_gets_one_terminal_and_must_ask_for_it():
    async with hosting() as host:
        assert "needs a terminal" in (await (await host.connect()).run()).stdout
        guest = await host.join()
        with pytest.raises(REFUSED):
            await host.links[-1].create_session(partial(Guest, (80, 24)), term_type="xterm")
        options = host.server._options
        assert not (guest.closed or options.agent_forwarding or options.x11_forwarding)


@driven
async def test_a_wrong_code_is_refused_slowly(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_AFTER_WRONG_CODE", 0.4)
    async with hosting() as host:
        began = monotonic()
        tries = await asyncio.gather(
            *(host.connect(new_code()) for _ in range(3)), return_exceptions=True
        )
        assert all(isinstance(each, asyncssh.DisconnectError) for each in tries)
        assert (
            monotonic() - began >= 0.4 + 3 / limits.HANDSHAKES_A_SECOND
            and not host.room.chat.present
        )
        await host.join()


@driven
async def test_idle_connections_are_limited_and_cannot_bar_the_guest(monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKES_A_SECOND", 1000)
    async with hosting() as host:
        idle = [
            await asyncio.open_connection(THIS_MACHINE, host.server.invitation.port)
            for _ in range(40)
        ]
        await host.join()
        assert len(host.server._visits) <= limits.MOST_CONNECTIONS
        for _, writer in idle:
            writer.close()


@driven
async def test_a_connection_that_never_joins_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_JOIN", 0.2)
    async with hosting() as host:
        reader, writer = await asyncio.open_connection(THIS_MACHINE, host.server.invitation.port)
        assert (await reader.read()).startswith(b"SSH-2.0")
        writer.close()


@driven
async def test_a_silent_guest_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_OF_SILENCE", 1.5)
    async with hosting() as host:
        await host.join()
        host.links[0]._transport.pause_reading()
        await until(lambda: "Red is not connected" in screen_text(host.app))


@driven
async def test_a_guest_who_takes_nothing_in_is_dropped(monkeypatch):
    async with hosting() as host:
        guest = await host.join()
        guest.channel.pause_reading()
        for _ in range(8):
            host.server._guest.write("x" * 1_000_000)
        await until(lambda: "Red is not connected" in screen_text(host.app))


@driven
async def test_a_flood_is_cut_down_and_the_host_plays_on(guest_apps):
    async with hosting() as host:
        guest = await host.join()
        guest.send((LEFT + RIGHT) * 50_000)
        waiting = guest_apps[0]._driver._waiting
        await until(lambda: len(waiting) > limits.MOST_WAITING_INPUTS / 2)
        await press(host.pilot, "?")
        assert "Legend" in screen_text(host.app) and len(waiting) <= limits.MOST_WAITING_INPUTS


@driven
async def test_the_size_has_a_limit_however_it_is_given(guest_apps):
    async with hosting() as host:
        guest = await host.join()
        guest.channel.change_terminal_size(60_000, 60_000)
        guest.send("\x1b[48;5000;5000;9;9t", "?")
        await until(lambda: len(guest_apps[0].screen_stack) == 4)
        assert guest_apps[0].size == (limits.MOST_COLUMNS, limits.MOST_ROWS)
    terminal = GuestTerminal()
    terminal.terminal_size_changed(0, 0, 0, 0)
    assert terminal.size == (80, 24)


SEATS_SCREENS = {
    "Screen", "RoomScreen", "LinkedDeployScreen", "LinkedScreen", "LinkedResultScreen",
    "ReplayScreen", "AgainScreen", "_GameMenu",
    "ChoiceDialog", "PageDialog", "OverviewDialog", "HelpDialog", "SettingsDialog", "ChatDialog",
}  # fmt: skip


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@driven
async def test_random_keys_and_clicks_reach_nothing_outside_the_seat(
    rules, home, guest_apps, guest_screens, seed=0, inputs=300
):
    dice = Random(seed)
    async with hosting(duel(rules, "1#...2\n1#...2")) as host:
        guests, settings = [await host.join()], (home / "settings.toml").read_text()
        for _ in range(inputs):
            if guests[-1].closed:
                guests.append(await host.join())
            guests[-1].send(random_input(dice))
            await asyncio.sleep(0.015)
            if (blue := host.room.table.seats["blue"]).turn is Turn.MINE:
                blue.play(Go() if rules == "percentile" else Wait())
        sent = "".join(each.output for each in guests)
        assert [app.failure for app in guest_apps if app.failure] == []
    assert len(guest_screens) > 3 and guest_screens <= SEATS_SCREENS
    assert not any(
        word in sent for word in (home.parent.name, "auto-", "Save", host.server.invitation.code)
    )
    assert str(host.match.setup.reseeds[0].seed) not in sent
    assert (home / "settings.toml").read_text() == settings
    assert [
        path.name for path in (home / "saves").glob("*.json") if not path.name.startswith("auto-")
    ] == []


def test_a_port_in_use_is_named_or_else_another_is_taken():
    first = open_server(Invitation(listen=THIS_MACHINE, port=0), any_port=False)
    with pytest.raises(OSError, match=f"127.0.0.1, port {first.invitation.port}"):
        open_server(first.invitation, any_port=False)
    second = open_server(first.invitation, any_port=True)
    assert second.invitation.port != first.invitation.port
    for server in first, second:
        asyncio.run(server.stop(""))


def test_a_damaged_key_is_named_and_kept(home):
    host_key()
    (path := home / "hosting" / "host_key").write_text("junk")
    with pytest.raises(BadFile, match="host_key: is not a key"):
        host_key()
    assert path.read_text() == "junk"


def test_ssh_is_loaded_only_for_hosting():
    screens = "skirmish.cli, skirmish.tui.app, skirmish.tui.menus.title, skirmish.tui.menus.load"
    code = f"import sys, {screens}; sys.exit('asyncssh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
