"""A connection with its traffic limited. That is done below SSH, to cover every packet."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from skirmish.hosting import limits

_SECONDS_TO_FLUSH = 1


@asynccontextmanager
async def throttled(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> AsyncIterator[socket.socket]:
    """A socket that stands in for the connection. It closes when the connection is lost."""
    ours, theirs = socket.socketpair()
    inner_reader, inner_writer = await asyncio.open_connection(sock=ours)
    inward = asyncio.create_task(_inward(reader, inner_writer))
    outward = asyncio.create_task(_outward(inner_reader, writer))
    try:
        yield theirs
        await asyncio.wait([outward], timeout=_SECONDS_TO_FLUSH)
    finally:
        inward.cancel()
        outward.cancel()
        inner_writer.transport.abort()


async def _inward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(1024):
            writer.write(data)
            await writer.drain()
            await asyncio.sleep(len(data) / limits.BYTES_A_SECOND)
    writer.transport.abort()


async def _outward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """This never waits for the guest, who is dropped if too far behind."""
    with suppress(OSError):
        while (data := await reader.read(1 << 16)) and not writer.is_closing():
            writer.write(data)
            if writer.transport.get_write_buffer_size() > limits.MOST_UNSENT_BYTES:
                writer.transport.abort()
