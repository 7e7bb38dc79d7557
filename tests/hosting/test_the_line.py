"""The line that a guest joins by: its address, who holds it, and what a restart makes of it.

Only 127.0.0.1 is ever listened on. Other addresses go no further than a mock.
"""

import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import asyncssh
import ifaddr
import pytest

from skirmish.cli import main
from skirmish.hosting.addresses import EVERY_ADDRESS, THIS_MACHINE
from skirmish.hosting.invitation import Invitation, battle_mark, last_invitation, remember
from skirmish.match.game import hide_the_dice, new_game
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import save_as
from skirmish.tui.hosting import launch
from tests.hosting.guests import duel, host_sees, hosting, until
from tests.screens import app_for, click, driven, press, screen_text, settle

LOOPBACK = "lo", "127.0.0.1", "::1"
DOCKER = "docker0", "172.17.0.1"
BOTH_KINDS = "eth0", "fe80::5", "192.0.2.7", "2001:db8::7"
IPV6_ONLY = "eth0", "fe80::5", "2001:db8::7"
WITH_ARRANGING = "1....2\n1....2\n1....2"


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    def have(*cards):
        def adapter(name, *addresses):
            ips = [ifaddr.IP((it, 0, 0) if ":" in it else it, 24, name) for it in addresses]
            return ifaddr.Adapter(name, name, ips)

        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*it) for it in cards])

    have(LOOPBACK, BOTH_KINDS)
    return have


@pytest.fixture
def resume(monkeypatch):
    """Runs `host --resume`, and gives the invitation that a server would be opened with."""
    open_server = Mock()
    monkeypatch.setattr("skirmish.tui.hosting.launch.open_server", open_server)
    for name in "require_terminal", "show":
        monkeypatch.setattr(f"skirmish.cli.host.{name}", Mock())

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["host", "--resume", *arguments])
        return None if stop.value.code else open_server.call_args.args[0]

    return run


def hosted_before():
    """A battle's autosave, and what is remembered of its hosting."""
    hide_the_dice(game := new_game(*duel()))
    path = Autosaver(game, pytest.fail).close()
    invitation = Invitation(listen=THIS_MACHINE, save=str(path), battle=battle_mark(game))
    remember(invitation)
    return invitation


@pytest.mark.parametrize(
    ("cards", "listen", "listens_on", "address"),
    [
        ((LOOPBACK, DOCKER, BOTH_KINDS), None, "0.0.0.0", "192.0.2.7"),
        ((LOOPBACK, DOCKER, IPV6_ONLY), None, "::", "2001:db8::7"),
        ((LOOPBACK, DOCKER), None, "0.0.0.0", "127.0.0.1"),
        ((LOOPBACK, DOCKER, BOTH_KINDS), "::", "::", "2001:db8::7"),
        ((LOOPBACK, DOCKER), "::", "::", "::1"),
        ((LOOPBACK, DOCKER, BOTH_KINDS), "172.17.0.1", "172.17.0.1", "172.17.0.1"),
    ],
)
def test_the_line_has_an_address_that_answers(cards, listen, listens_on, address, adapters):
    adapters(*cards)
    invitation = Invitation(listen=listen) if listen else Invitation()
    assert (invitation.listen, invitation.address()) == (listens_on, address)


@driven
async def test_the_host_can_pick_another_address_which_lasts_while_the_machine_has_it(adapters):
    adapters(LOOPBACK, DOCKER, BOTH_KINDS)
    async with hosting(new_game(*duel())) as host:
        host.server.invitation.listen = EVERY_ADDRESS  # Its socket stays where it is.
        await press(host.pilot, "G", "up", "enter", "down", "down", "enter", "escape")
        assert "@172.17.0.1" in screen_text(host.app)
    assert last_invitation().address() == "172.17.0.1"
    adapters(LOOPBACK, BOTH_KINDS)
    assert last_invitation().address() == "192.0.2.7"


@driven
async def test_each_host_key_has_an_alias_and_the_tunnel_has_the_real_port(home):
    aliases = []
    for new_key in False, False, True:
        if new_key:
            shutil.rmtree(home / "hosting")
        async with hosting() as host:
            port, line = host.server.invitation.port, host.server.line()
            assert line in screen_text(host.app)
            assert f"ExitOnForwardFailure=yes -R {port}:127.0.0.1:{port} " in screen_text(host.app)
            aliases += [word for word in line.split() if word.startswith("HostKeyAlias=")]
    assert aliases[0] == aliases[1] != aliases[2]


@driven
async def test_the_host_is_told_of_a_second_holder_and_a_new_line_ends_the_old():
    async with hosting() as host:
        await host.join()
        await host_sees(host, "Red is here")
        second, old = await host.join(), host.server.invitation.code
        second.send("/", "h", "i", "\r")
        await host_sees(host, "A new connection took Red's seat. G says more. Red says: hi")
        half_in = await host.connect()
        await press(host.pilot, "G")
        assert "came from 127.0.0.1" in screen_text(host.app)
        await press(host.pilot, "up", "enter")
        await until(lambda: second.closed and half_in.is_closed())
        new = last_invitation().code
        assert new != old and new in screen_text(host.app) and new not in second.output
        with pytest.raises(asyncssh.DisconnectError):
            await host.connect(old)
        await press(host.pilot, "enter")
        friend = await host.join()
        await until(lambda: host.room.chat.present == {host.room.host, host.room.guest})
        assert not host.room.chat.seat_news
        friend.drop()
        await host_sees(host, "Red is not connected")
        await host.join()
        await host_sees(host, "Red has joined again")


@driven
async def test_the_guest_key_works_before_the_battle_and_leaving_then_promises_nothing():
    async with hosting(duel(grid=WITH_ARRANGING)) as host:
        await click(host.pilot, "G shows")
        assert "Make a new invitation" in screen_text(host.app)
        await press(host.pilot, "escape")
        guest = await host.join(ready="Begin")
        await host_sees(host, "Begin")
        await press(host.pilot, "G")
        assert "Make a new invitation" in screen_text(host.app) and "Hand" not in screen_text(
            host.app
        )
        await press(host.pilot, "escape", "escape")
        assert "nothing of it is saved" in screen_text(host.app)
        await press(host.pilot, "down", "enter")
        await until(lambda: guest.closed)
    assert "will need a new invitation" in guest.output and "same invitation" not in guest.output


def test_a_save_is_hosted_no_more_widely_than_the_last_battle_unless_asked(resume, home):
    save_as(new_game(*duel()), "other")
    assert resume("other").listen == EVERY_ADDRESS
    last = hosted_before()
    assert resume("other").listen == THIS_MACHINE and resume("other").code != last.code
    assert resume("other", "--listen", EVERY_ADDRESS).listen == EVERY_ADDRESS
    for path in (home / "hosting").glob("*.json"):
        path.write_text("{")
    assert resume("other").listen == THIS_MACHINE


def test_a_hosting_that_never_began_counts_as_last_time_and_spares_the_last_battle(resume):
    @driven
    async def open_the_lobby():
        async with hosting():
            pass

    save_as(new_game(*duel()), "other")
    remember(last := hosted_before().model_copy(update={"listen": EVERY_ADDRESS}))
    open_the_lobby()
    assert resume("other").listen == THIS_MACHINE and last_invitation() == last
    assert resume().listen == THIS_MACHINE and resume().code == last.code


def test_what_an_earlier_release_remembered_still_opens(resume, home):
    last = hosted_before()
    shutil.rmtree(home / "hosting")
    (home / "hosting").mkdir()
    kept = {"format": 1, "code": "hk6w-s3au-8khj-6gky", "listen": THIS_MACHINE, "port": 2458}
    kept |= {"side": "red", "save": last.save, "battle": last.battle}
    (home / "hosting" / "last.json").write_text(json.dumps(kept))
    assert resume().model_dump(include=set(kept)) == kept
    save_as(new_game(*duel()), "other")
    assert resume("other").listen == THIS_MACHINE


def test_a_deleted_battle_is_gone_even_if_another_has_its_name(resume, capsys):
    path = Path(hosted_before().save)
    path.unlink()
    assert resume() is None and "is gone" in capsys.readouterr().err
    assert Autosaver(new_game(*duel()), pytest.fail).close() == path
    assert resume() is None and "is gone" in capsys.readouterr().err


def test_the_help_says_what_the_seed_fixes(capsys):
    with pytest.raises(SystemExit):
        main(["host", "--help"])
    said = capsys.readouterr().out
    assert "opening" in said and "every roll" not in said


@driven
async def test_the_menu_asks_before_it_listens_more_widely_than_last_time(monkeypatch):
    hosted = []
    monkeypatch.setattr(launch, "host_battle", lambda app, battle, it: hosted.append(it))
    remember(last := hosted_before().model_copy(update={"listen": EVERY_ADDRESS}))
    remember(Invitation(listen=THIS_MACHINE))
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter", "enter")
        assert "Who will join?" in screen_text(pilot.app) and not hosted
        await press(pilot, "enter")
        assert hosted == [last]
