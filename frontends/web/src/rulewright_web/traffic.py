"""Moves go before pages.

Each move makes every open page of its game fetch itself again. Python runs one thread at a time,
so a move that arrived among those pages would be as slow as all of them together.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

_MOST_WAIT_SECONDS = 0.2
"""After this a page goes ahead anyway, so that a game that is stuck holds up no other."""


class Traffic:
    def __init__(self) -> None:
        self._moves = 0
        self._no_moves = asyncio.Event()
        self._no_moves.set()
        self._drawing = asyncio.Lock()

    @contextmanager
    def move(self) -> Iterator[None]:
        self._moves += 1
        self._no_moves.clear()
        try:
            yield
        finally:
            self._moves -= 1
            if not self._moves:
                self._no_moves.set()

    @asynccontextmanager
    async def page(self) -> AsyncIterator[None]:
        """Pages are drawn one at a time, and between moves."""
        has_turn = False
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_MOST_WAIT_SECONDS):
                    has_turn = await self._drawing.acquire()
                    await self._no_moves.wait()
            yield
        finally:
            if has_turn:
                self._drawing.release()
