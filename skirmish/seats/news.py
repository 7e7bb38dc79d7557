"""How two screens in one process wake each other."""

import asyncio
from collections.abc import AsyncIterator, Callable


class News:
    def __init__(self) -> None:
        self._event = asyncio.Event()

    def tell(self) -> None:
        """Something has changed."""
        self._event.set()
        self._event.clear()

    async def until(self, wanted: Callable[[], object]) -> None:
        while not wanted():
            await self._event.wait()

    async def __aiter__(self) -> AsyncIterator[None]:
        """Once now, and again after every change."""
        while True:
            yield
            await self._event.wait()
