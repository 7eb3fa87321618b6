"""The client: it passes each of Discord's events to the game that it is for."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import tasks

from rulewright import InputError, SavedGame

from . import buttons, permissions
from .commands import COMMANDS
from .hall import Hall
from .notes import Notes, notes_in
from .reading import Deletion, is_a_post
from .table import ChannelTable

CHECK_SECONDS = 20
"""How soon the bot notices a deadline, or a change that another program has made."""
PROXY_SECONDS = 3
_log = logging.getLogger(__name__)


class Bot(Hall):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.tree = app_commands.CommandTree(self)
        for command in COMMANDS:
            self.tree.add_command(command)
        self._checks = tasks.loop(seconds=CHECK_SECONDS)(self._check_tables)
        self._just_deleted: deque[int] = deque(maxlen=100)

    async def setup_hook(self) -> None:
        assert self.application_id
        link = permissions.invitation(self.application_id)
        print(f"To add the bot to a server, open: {link}", flush=True)
        await self.tree.sync()
        for path, notes in await asyncio.to_thread(list, _games_in(self.folder)):
            await self.open_table(path, notes)

    async def on_ready(self) -> None:
        print(f"The bot is running, with its games in {self.folder}. Ctrl+C stops it.", flush=True)
        await self.on_disconnect()
        if not self._checks.is_running():
            self._checks.start()

    async def on_disconnect(self) -> None:
        for table in self.tables.values():
            table.is_behind = True

    async def close(self) -> None:
        self._checks.cancel()
        await super().close()

    async def _check_tables(self) -> None:
        for table in list(self.tables.values()):
            try:
                if table.needs_update():
                    await table.update()
            except Exception:  # A fault in one game's ruleset must not stop the others.
                _log.exception("%s could not be brought up to date.", table.path.name)

    async def on_message(self, message: discord.Message) -> None:
        for table in self._tables_for(message):
            if table.allows_proxies and message.guild:
                # A proxy deletes the player's own post and makes another, and only one may count.
                await asyncio.sleep(PROXY_SECONDS)
            if message.id not in self._just_deleted:
                await table.hear(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # Otherwise Discord has only added a link's preview.
            for table in self._tables_for(event.message):
                await table.hear(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(Deletion(event.message_id, event.channel_id))

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in sorted(event.message_ids):
            await self._deleted(Deletion(message, event.channel_id))

    async def on_interaction(self, interaction: discord.Interaction[Hall]) -> None:
        if interaction.type is discord.InteractionType.component:
            await buttons.press(interaction)

    async def _deleted(self, deletion: Deletion) -> None:
        self._just_deleted.append(deletion.id)
        for table in list(self.tables.values()):
            if deletion.channel == table.notes.channel or deletion.channel in table.notes.sources:
                await table.hear(deletion)

    def _tables_for(self, message: discord.Message) -> list[ChannelTable]:
        if not is_a_post(message):
            return []
        if message.guild is None:
            return self.tables_of(message.author.id)
        return [table] if (table := self.tables.get(message.channel.id)) else []


def _games_in(folder: Path) -> Iterator[tuple[Path, Notes]]:
    for path in sorted(folder.glob("*.game")):
        try:
            with SavedGame.open(path) as saved:
                notes = notes_in(saved)
        except InputError as error:
            _log.warning("%s", error)
            continue
        # A backup has the same notes under another name, and must not run as well.
        if notes and notes.file == path.name:
            yield path, notes
