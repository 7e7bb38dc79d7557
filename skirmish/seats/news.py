"""How two screens in one process wake each other."""

import asyncio
from collections.abc import Callable


class News:
    def __init__(self) -> None:
        self._event = asyncio.Event()

    def tell(self) -> None:
        """Wake everything that is waiting, since something has changed."""
        self._event.set()
        self._event.clear()

    async def until(self, wanted: Callable[[], object]) -> None:
        """Wait until a condition holds. It is tested again after every change."""
        while not wanted():
            await self._event.wait()

    async def follow(self, react: Callable[[], object]) -> None:
        """React once now, and again after every change."""
        while True:
            react()
            await self._event.wait()
