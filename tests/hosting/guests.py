"""A host with no terminal, and real SSH connections to it on 127.0.0.1."""

import asyncio
from contextlib import asynccontextmanager, suppress
from functools import partial

import asyncssh
import pyte

from skirmish.hosting.addresses import THIS_MACHINE
from skirmish.hosting.invitation import Invitation
from skirmish.match.game import HUMAN, NewBattle
from skirmish.rules.model.units import SIDES
from skirmish.seats.chat import Chat
from skirmish.seats.news import News
from skirmish.seats.rival import Rival
from skirmish.seats.seat import Turn
from skirmish.tui.battle.phases import Deciding
from skirmish.tui.hosting.launch import open_server, room_screen
from skirmish.tui.kit.settings import Settings
from tests.scenes import setup, unit
from tests.screens import app_for, screen_text, type_ahead

PATIENCE = 30
UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[27u"


def duel(rules="d20", grid="1....2\n1....2", fog=True, **more):
    blue, red = (
        [unit(name, "luger", level=9, hit_points=12, morale=12) for name in it]
        for it in (("Ann", "Bob"), ("Foe", "Gus"))
    )
    return NewBattle(setup(grid, blue, red, rules, fog, **more), dict.fromkeys(SIDES, HUMAN))


def new_chat():
    return Chat(News(), (Rival("blue"), Rival("red")))


def random_input(dice):
    x, y = dice.choice([(dice.randint(1, 80), dice.randint(1, 24))] * 9 + [(0, 99999)])
    click = f"\x1b[<{dice.choice([0, 0, 0, 2, 35, 64])};{x};{y}"
    odd = ["\x1b[1114112u", "\x1b[200~", "\x1b[201~", "\x1b[?2026;1$y", "\x1b[15~", "\x1bq"]
    usual = [UP, DOWN, LEFT, RIGHT, ESCAPE, "\r", " ", "\t", "s", "G"]
    return dice.choice(
        [
            f"{click}M{click}m",
            dice.choice(usual),
            dice.choice(usual + odd),
            chr(dice.randint(4, 126)),
        ]
    )


async def until(wanted, about=lambda: ""):
    try:
        async with asyncio.timeout(PATIENCE):
            while not wanted():
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"It never came.\n{about()}") from None


async def host_sees(host, text):
    await until(lambda: text in screen_text(host.app), lambda: screen_text(host.app))


async def fight(host, guest, decisions=1000):
    """Each fires whenever it can. On the clock they fire at will, and need only say go."""
    table = host.room.table
    keys = [" "] if host.match.setup.stretch else ["f", "f", " "]
    last = len(host.match.steps) + decisions
    for n in range(2000):
        if host.match.outcome or len(host.match.steps) >= last:
            return
        if table.seats[host.room.guest.side].turn is Turn.MINE:
            guest.send(keys[n % len(keys)])
            await guest.falls_quiet()  # Or a key on its way could close the end of the battle.
        if isinstance(getattr(host.app.screen, "phase", None), Deciding):
            type_ahead(host.app, keys[n % len(keys)])
        await asyncio.sleep(0.03)
    raise AssertionError(guest.text)


class Guest(asyncssh.SSHClientSession):
    """What a guest's terminal shows."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self.output, self.closed = "", False

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)

    def connection_lost(self, error):
        self.closed = True
        self.channel.get_connection().close()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, *keys):
        self.channel.write("".join(keys))

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: self.text)

    async def falls_quiet(self):
        sent = None
        while sent != self.output:
            sent = self.output
            for _ in range(10):  # On a busy machine one long sleep may pass with nothing drawn.
                await asyncio.sleep(0.03)

    def drop(self):
        self.channel.get_connection().abort()


class Host:
    def __init__(self, pilot, server):
        self.pilot, self.app, self.server = pilot, pilot.app, server
        room_screen = pilot.app.screen
        room_screen.guest_settings = Settings(speed="instant")
        self.room, self.links = room_screen.room, []

    @property
    def match(self):
        return self.room.table.game.match

    async def connect(self, code=None, **options):
        invitation = self.server.invitation
        link = await asyncssh.connect(
            THIS_MACHINE,
            invitation.port,
            username=code or invitation.code,
            config=None,
            known_hosts=None,
            client_keys=None,
            gss_host=None,
            **{"agent_path": None} | options,
        )
        self.links.append(link)
        return link

    async def join(self, size=(80, 24), term="xterm-256color", env=None, ready="Help"):
        link = await self.connect()
        _, guest = await link.create_session(
            partial(Guest, size), term_type=term, term_size=size, env=env or {}
        )
        await guest.sees(ready)
        return guest


@asynccontextmanager
async def hosting(battle=None, invitation=None):
    server = open_server(invitation or Invitation(listen=THIS_MACHINE, port=0), any_port=False)
    async with app_for(partial(room_screen, battle or duel(), server)).run_test(
        size=(80, 24)
    ) as pilot:
        await pilot.pause()
        host = Host(pilot, server)
        try:
            yield host
        finally:
            for link in host.links:
                with suppress(OSError):
                    link.abort()
