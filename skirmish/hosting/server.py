"""Listening for the guest: it lets in whoever has the code, and the newest of them has the seat."""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from hmac import compare_digest
from typing import Any

import asyncssh

from skirmish.hosting import limits
from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.hosting.host_key import host_key
from skirmish.hosting.invitation import Invitation, new_code
from skirmish.hosting.throttle import throttled


class Server:
    def __init__(self, invitation: Invitation) -> None:
        """Takes the port, and writes it in the invitation. Raises BadFile or OSError."""
        self.invitation = invitation
        key = host_key()
        self.fingerprint = key.get_fingerprint()
        self._options = _options(key)
        family = socket.AF_INET6 if ":" in invitation.listen else socket.AF_INET
        self._socket = socket.create_server((invitation.listen, invitation.port), family=family)
        invitation.port = self._socket.getsockname()[1]
        self._listener: asyncio.Server | None = None
        self._strangers: dict[asyncio.StreamWriter, str] = {}
        """The connections that have not had the seat, oldest first, with their addresses."""
        self._visits: dict[asyncio.StreamWriter, asyncio.Task[None]] = {}
        self._handshakes = asyncio.Lock()
        self._seat = asyncio.Lock()
        self._guest: GuestTerminal | None = None

    def line(self) -> str:
        """The ssh command that the guest joins with."""
        # Without an alias, ssh files the key under the address, which another host may have had.
        alias = f"game-{sha256(self.fingerprint.encode()).hexdigest()[:6]}"
        login = f"{self.invitation.code}@{self.invitation.address()}"
        return f"ssh -p {self.invitation.port} -o HostKeyAlias={alias} {login}"

    async def start(self, play: Callable[[GuestTerminal], Awaitable[None]]) -> None:
        """`play` runs the game on a terminal until that has ended. One runs at a time."""
        self._play = play
        self._listener = await asyncio.start_server(self._accept, sock=self._socket)

    async def stop(self, farewell: str) -> None:
        if self._listener:
            self._listener.close()
        else:
            self._socket.close()
        self._send_everyone_away(farewell)
        await asyncio.gather(*self._visits.values(), return_exceptions=True)

    def change_code(self) -> None:
        """Anyone who used the old code is disconnected, even in the middle of joining."""
        self.invitation.code = new_code()
        self._send_everyone_away("The host has made a new invitation. Ask them for it.")

    def _send_everyone_away(self, farewell: str) -> None:
        for writer in self._strangers:
            self._visits[writer].cancel()
        if self._guest:
            self._guest.end(farewell)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def closed(_: object) -> None:
            writer.transport.abort()
            self._strangers.pop(writer, None)
            del self._visits[writer]

        peer = writer.get_extra_info("peername")
        self._strangers[writer] = peer[0] if peer else "?"
        self._visits[writer] = asyncio.create_task(self._visit(reader, writer))
        self._visits[writer].add_done_callback(closed)
        if len(self._strangers) > limits.MOST_CONNECTIONS:
            self._drop_a_stranger()

    def _drop_a_stranger(self) -> None:
        """Drop the busiest address's oldest connection, so that idle ones can't bar the guest."""
        busiest, _ = Counter(self._strangers.values()).most_common(1)[0]
        writers = [writer for writer, address in self._strangers.items() if address == busiest]
        oldest = writers[0]
        del self._strangers[oldest]
        self._visits[oldest].cancel()

    async def _visit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async with self._handshakes:  # This also paces the tries of those who hang up on a refusal.
            await asyncio.sleep(1 / limits.HANDSHAKES_A_SECOND)
        visitor = _Visitor(self.invitation.code)
        async with throttled(reader, writer) as sock:
            with suppress(asyncssh.Error, OSError, ValueError):
                async with asyncio.timeout(limits.SECONDS_TO_JOIN):
                    link = await asyncssh.run_server(
                        sock, config=None, options=self._options, server_factory=lambda: visitor
                    )
                    await visitor.terminal.answered.wait()
                if not visitor.terminal.ended.is_set():
                    visitor.terminal.address = self._strangers.pop(writer)
                    await self._give_seat(visitor.terminal)
                await visitor.terminal.hang_up()
                link.close()

    async def _give_seat(self, terminal: GuestTerminal) -> None:
        if self._guest and not self._guest.ended.is_set():
            terminal.took_over = True
            self._guest.end("A newer connection has taken your seat.")
        self._guest = terminal
        async with self._seat:
            if not terminal.ended.is_set():
                await self._play(terminal)


class _Visitor(asyncssh.SSHServer):
    """One connection. It gets one try at the code, and then one terminal."""

    def __init__(self, code: str) -> None:
        self.terminal = GuestTerminal()
        self._code = code.encode()
        self._tried = False
        self._has_terminal = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self.terminal.end()

    async def begin_auth(self, username: str) -> bool:
        """The user name is the code. Returning False tells asyncssh to let the guest in."""
        tried_before = self._tried
        self._tried = True
        if tried_before or not compare_digest(username.lower().encode(), self._code):
            await asyncio.sleep(limits.SECONDS_AFTER_WRONG_CODE)
            self._link.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, "That is not the code.")
            return True
        return False

    def session_requested(self) -> Any:
        if self._has_terminal:
            return False
        self._has_terminal = True
        return self.terminal


def _options(key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_host_keys=[key],
        gss_host=None,  # Otherwise it looks up this machine's name.
        # The others take long enough to stall the host's screen, and so could inflating a packet.
        kex_algs="*25519*,ecdh-sha2-nistp256",
        compression_algs=["none"],
        agent_forwarding=False,
        line_editor=False,
        errors="replace",
        keepalive_interval=limits.SECONDS_OF_SILENCE / 3,
        keepalive_count_max=2,
    )
