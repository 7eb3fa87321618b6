"""All the games that the bot runs, and which of them a command is for."""

import asyncio
from pathlib import Path

import discord

from rulewright import Refused

from .lobby import Lobby
from .notes import Notes
from .table import ChannelTable


class Hall(discord.Client):
    def __init__(self, folder: Path) -> None:
        intents = discord.Intents(guilds=True, messages=True, message_content=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        self.folder = folder
        self.tables: dict[int, ChannelTable] = {}
        """By channel."""
        self.lobby_lock = asyncio.Lock()

    async def open_table(self, path: Path, notes: Notes) -> ChannelTable:
        table = ChannelTable(self, path, notes, lambda account: len(self.tables_of(account)))
        await table.at_desk(lambda desk: None)
        self.tables[notes.channel] = table
        return table

    def tables_of(self, account: int) -> list[ChannelTable]:
        """The running games in which an account has a seat."""
        tables = list(self.tables.values())
        return [table for table in tables if account in table.players and not table.is_over]

    def table_for(self, interaction: discord.Interaction) -> ChannelTable:
        """That of the channel; or in a direct message, the player's one game."""
        if table := self.tables.get(interaction.channel_id or 0):
            return table
        if interaction.guild_id:
            raise Refused("No game is running in this channel. A GM opens one with /start.")
        if len(tables := self.tables_of(interaction.user.id)) != 1:
            raise Refused("Use this command in your game's channel.")
        return tables[0]

    async def lobby_in(self, channel: int | None) -> Lobby:
        if lobby := await asyncio.to_thread(Lobby.of, self.folder, channel or 0):
            return lobby
        raise Refused("No sign-up is open in this channel.")

    async def show_lobby(self, lobby: Lobby) -> None:
        await asyncio.to_thread(lobby.keep, self.folder)
        message = self.get_partial_messageable(lobby.channel).get_partial_message(lobby.message)
        await message.edit(content=lobby.text(), allowed_mentions=discord.AllowedMentions.none())


Interaction = discord.Interaction[Hall]
