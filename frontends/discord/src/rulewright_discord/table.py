"""One game in one channel. Everything that touches it waits its turn here."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiohttp
import discord
from discord.utils import utcnow

from rulewright import InputError

from . import permissions, reading, sending
from .drawing import embeds
from .notes import Desk, Errand, Notes, Source, desk_at
from .planning import plan

T = TypeVar("T")
Heard = discord.Message | reading.Deletion
PASSING_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_CLOSED_TO_US = (50007, 50278, 40003)
_WAIT_WHEN_CLOSED = timedelta(minutes=30)
_log = logging.getLogger(__name__)


class ChannelTable:
    def __init__(
        self, client: discord.Client, path: Path, notes: Notes, games_of: Callable[[int], int]
    ) -> None:
        """`games_of` counts the running games that an account plays in."""
        self.client, self.path, self.games_of = client, path, games_of
        self.notes = notes
        """As they were last saved."""
        self.players: dict[int, str] = {}
        self.is_over = self.allows_proxies = False
        self.is_behind = True
        """Posts may have been missed, so the history must be read before anything else."""
        self.lock = asyncio.Lock()
        self._next_check: datetime | None = None
        self._file_stamp = 0
        self._sure_of: set[int] = set()
        """The channels in which no errand can be half done."""
        self._closed_until: dict[int | None, datetime] = {}
        self._problem = ""

    async def at_desk(self, job: Callable[[Desk], T]) -> T:
        """Runs a job on the save, off the event loop. The caller holds the lock."""

        def run() -> T:
            with desk_at(self.path) as desk:
                result = job(desk)
                game, players = desk.saved.game, desk.players()
            self.notes, self.players, self.is_over = desk.notes, players, bool(game.outcome)
            self.allows_proxies = game.table.record.options.proxies
            return result

        return await asyncio.to_thread(run)

    async def do(self, job: Callable[[Desk], T]) -> T:
        """Runs a command's job, after every post that came before it."""
        async with self.lock:
            if self.is_behind:
                await self._catch_up()
            return await self.at_desk(job)

    async def hear(self, event: Heard) -> None:
        async with self.lock:
            if not self.is_behind:
                with self._logging_faults(), self._behind_if_it_fails():
                    await self.at_desk(partial(self._take, [event]))
        await self.update()

    def needs_update(self) -> bool:
        is_due = self._next_check is not None and self._next_check <= utcnow()
        return self.is_behind or is_due or self._stamp() != self._file_stamp

    async def update(self) -> None:
        """Brings Discord into step with the save. What fails is tried again later."""
        async with self.lock:
            self._next_check = utcnow()
            with self._logging_faults():
                if self.is_behind:
                    await self._catch_up()
                await self._send_all()

    def _stamp(self) -> int:
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    @contextmanager
    def _logging_faults(self) -> Iterator[None]:
        try:
            yield
        except (InputError, *PASSING_FAULTS) as error:
            if str(error) != self._problem:
                _log.warning("%s: %s (The bot will try again.)", self.path.name, error)
            self._problem = str(error)

    # Reading.

    def _take(self, events: list[Heard], desk: Desk) -> None:
        for event in events:
            if isinstance(event, reading.Deletion):
                reading.take_deletion(desk, event)
            else:
                reading.take(desk, event, in_many_games=self.games_of(event.author.id) > 1)

    @contextmanager
    def _behind_if_it_fails(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.is_behind = True
            raise

    async def _catch_up(self) -> None:
        self.is_behind = False
        with self._behind_if_it_fails():
            # Without the permission, Discord gives an empty history and no error.
            channel = await self._usable_channel()
            await self.at_desk(lambda desk: None)  # The seats may have changed hands.
            events = await self._missed_in(channel)
            for account in [] if self.is_over else self.players:
                with suppress(discord.Forbidden, discord.NotFound):
                    events += await self._missed_in(await self._channel_to(account))
            await self.at_desk(partial(self._take, sorted(events, key=lambda event: event.id)))

    async def _missed_in(self, channel: discord.PartialMessageable) -> list[Heard]:
        source = self.notes.sources.get(channel.id, Source())
        missed: list[Heard] = []
        gone = set(source.actions)
        async for message in sending.history(channel, self.notes.began):
            gone.discard(message.id)
            if reading.is_a_post(message) and reading.is_news(message, source):
                missed.append(message)
        return [*missed, *(reading.Deletion(post, channel.id) for post in gone)]

    async def _usable_channel(self) -> discord.PartialMessageable:
        """It knows its server, without which the posts in its history would have no link."""
        channel: Any = self.client.get_channel(self.notes.channel)
        if channel is None:
            with suppress(discord.Forbidden, discord.NotFound):
                channel = await self.client.fetch_channel(self.notes.channel)
        if problem := permissions.problem_in(channel):
            self.is_behind = True
            if problem != self._problem:
                with suppress(*PASSING_FAULTS):
                    await (await self._channel_to(self.notes.gm)).send(problem)
            raise InputError(problem)
        return self.client.get_partial_messageable(channel.id, guild_id=channel.guild.id)

    # Sending.

    async def _send_all(self) -> None:
        await self._usable_channel()
        failed: set[int | None] = {to for to, end in self._closed_until.items() if end > utcnow()}
        while True:
            stamp = self._stamp()
            errands, board, next_check = await self.at_desk(partial(plan, now=utcnow()))
            if all(errand.to in failed for errand in errands):
                break
            for errand in errands:
                if errand.to not in failed and not await self._try(errand):
                    failed.add(errand.to)  # Its later messages wait, so that they keep their order.
        await self._draw_board(board)
        retries = [self._closed_until.get(errand.to, utcnow()) for errand in errands]
        self._next_check = min([*retries, next_check] if next_check else retries, default=None)
        self._file_stamp, self._problem = stamp, self._problem if errands else ""

    async def _try(self, errand: Errand) -> bool:
        with self._logging_faults():
            try:
                await self._carry_out(errand)
            except discord.HTTPException as error:
                if errand.to is not None and error.code in _CLOSED_TO_US:
                    self._closed_until[errand.to] = utcnow() + _WAIT_WHEN_CLOSED
                    await self.at_desk(partial(_note_closed, errand.to))
                elif error.status == 400 and not errand.letters:
                    # Discord will never take it, as when a server's filter blocks one of its words.
                    await self.at_desk(lambda desk: desk.done(errand))
                raise
            return True
        return False

    async def _carry_out(self, errand: Errand) -> None:
        channel = await self._channel_to(errand.to)
        if errand.emoji:
            await sending.react(channel, errand)
            await self.at_desk(lambda desk: desk.done(errand))
            return
        there = {}
        if channel.id not in self._sure_of:
            assert self.client.user
            after = self.notes.last_sent.get(channel.id, self.notes.began)
            there = await sending.sent_since(channel, after, self.client.user.id)
        self._sure_of.discard(channel.id)
        last = await sending.send(channel, errand, self.notes, there)
        await self.at_desk(partial(_note_sent, errand, channel.id, last))
        self._sure_of.add(channel.id)
        self._closed_until.pop(errand.to, None)
        if errand.is_board:
            with suppress(discord.HTTPException):  # The game does not depend on the pin.
                await channel.get_partial_message(last).pin()

    async def _channel_to(self, account: int | None) -> discord.PartialMessageable:
        if account is None:
            return self.client.get_partial_messageable(self.notes.channel)
        # Discord limits how fast a bot opens these, so each is opened once in a game.
        if account not in self.notes.direct_channels:
            opened = await self.client.create_dm(discord.Object(account))
            await self.at_desk(lambda desk: desk.notes.direct_channels.update({account: opened.id}))
        return self.client.get_partial_messageable(self.notes.direct_channels[account])

    async def _draw_board(self, pages: list[str]) -> None:
        message = self.notes.board_message
        if message is None or pages == self.notes.board:
            return
        try:
            channel = await self._channel_to(None)
            await channel.get_partial_message(message).edit(embeds=embeds(pages))
        except discord.NotFound:
            message, pages = None, []  # Somebody deleted it, and the next update posts another.
        await self.at_desk(partial(_note_board, message, pages))


def _note_sent(errand: Errand, channel: int, message: int, desk: Desk) -> None:
    desk.done(errand)
    notes = desk.notes
    notes.last_sent[channel] = max(message, notes.last_sent.get(channel, notes.began))
    notes.closed = [account for account in notes.closed if account != errand.to]
    if errand.is_board:
        notes.board_message = message


def _note_closed(account: int, desk: Desk) -> None:
    desk.notes.closed = sorted({*desk.notes.closed, account})


def _note_board(message: int | None, pages: list[str], desk: Desk) -> None:
    desk.notes.board_message, desk.notes.board = message, pages
