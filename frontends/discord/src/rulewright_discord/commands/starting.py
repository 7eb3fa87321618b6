"""Opening a game in a channel, joining it, and closing it."""

import asyncio
import shlex
from pathlib import PurePath

import discord
from discord import app_commands

from rulewright import InputError, Refused, SavedGame
from rulewright.commands import options_in

from .. import buttons, permissions
from ..answering import answered, say
from ..hall import Hall, Interaction
from ..lobby import Lobby, lobby_folder
from ..notes import KEY
from ..sending import view_of
from ..table import ChannelTable
from . import choices

_MOST_SETUP_BYTES = 10_000_000


@app_commands.command()
@app_commands.guild_only()
@app_commands.default_permissions(manage_channels=True)
@app_commands.autocomplete(ruleset=choices.rulesets)
@answered
async def start(
    interaction: Interaction,
    ruleset: str,
    setup: discord.Attachment | None = None,
    options: str = "",
    house_rules: str = "",
) -> None:
    """Open the sign-up for a game in this channel, with you as its GM.

    Args:
        ruleset: The game to play.
        setup: Your own players and content, as a workbook or TOML.
        options: Such as: timezone=Europe/Oslo proxies=true
        house_rules: Their ids, with spaces between them.
    """
    hall = interaction.client
    try:
        settings = options_in(shlex.split(options))
    except ValueError:
        raise InputError("The options have a quotation mark that is not closed.") from None
    lobby = Lobby(
        channel=interaction.channel_id or 0,
        gm=interaction.user.id,
        title=ruleset,
        options=settings,
        house_rules=house_rules.replace(",", " ").split(),
    )
    async with hall.lobby_lock:
        await _check_free(interaction)
        if setup:
            if setup.size > _MOST_SETUP_BYTES:
                raise InputError("A setup may be 10 MB at most.")
            ending = "".join(filter(str.isalnum, PurePath(setup.filename).suffix))[:8]
            lobby.setup = lobby_folder(hall.folder) / f"{lobby.channel}.setup.{ending}"
            await asyncio.to_thread(lobby.setup.write_bytes, await setup.read())
        try:
            await _open(interaction, lobby)
        except InputError as error:
            words = str(error).replace(str(lobby.setup), setup.filename) if setup else str(error)
            raise InputError(words) from None


@app_commands.command()
@app_commands.guild_only()
@app_commands.default_permissions(manage_channels=True)
@answered
async def host(interaction: Interaction, game: str) -> None:
    """Play a game that is in the bot's folder already. Only the bot's owner can.

    Args:
        game: The name of its file, such as town.game.
    """
    hall = interaction.client
    # Its GM sees every secret, so nobody may take on a game but the one who has its file anyway.
    if interaction.user.id not in _owners(hall):
        raise Refused("Only the owner of the bot can use /host.")
    saves = [path for path in hall.folder.glob("*.game") if game in (path.name, path.stem)]
    if not saves or any(table.path == saves[0] for table in hall.tables.values()):
        raise Refused(f"The bot's folder has no such game, or it is in a channel already: {game}")
    channel, gm = interaction.channel_id or 0, interaction.user.id
    async with hall.lobby_lock:
        await _check_free(interaction)
        await _open(interaction, Lobby(channel=channel, gm=gm, title=saves[0].stem, save=saves[0]))


def _owners(hall: Hall) -> list[int]:
    assert hall.application
    team = hall.application.team
    return [member.id for member in team.members] if team else [hall.application.owner.id]


async def _check_free(interaction: Interaction) -> None:
    hall, channel = interaction.client, interaction.channel_id or 0
    if not interaction.permissions.manage_channels:
        raise Refused("To open a game here, you need the permission Manage Channel.")
    if problem := permissions.problem_in(hall.get_channel(channel)):
        raise Refused(problem)
    if table := hall.tables.get(channel):
        if not table.is_over:
            raise Refused("This channel has a game already. Its GM can end that with /close.")
        await _close(hall, table)
    if old := await asyncio.to_thread(Lobby.of, hall.folder, channel):
        await asyncio.to_thread(old.discard, hall.folder)


async def _open(interaction: Interaction, lobby: Lobby) -> None:
    hall = interaction.client
    await asyncio.to_thread(lobby.find_seats)
    channel = hall.get_partial_messageable(lobby.channel)
    message = await channel.send(lobby.text(), view=view_of(["join", "leave", "begin"]))
    lobby.message = message.id
    await asyncio.to_thread(lobby.keep, hall.folder)
    await say(interaction, ["The sign-up is open. Press Begin when everybody has joined."])


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(name=choices.free_seats)
@answered
async def join(interaction: Interaction, name: str) -> None:
    """Join the sign-up, under a name or in a seat that you choose.

    Args:
        name: What you are called in the game.
    """
    await buttons.join(interaction, name)


@app_commands.command()
@app_commands.guild_only()
@answered
async def close(interaction: Interaction) -> None:
    """GM: stop running this channel's game. Its save is kept."""
    table = interaction.client.table_for(interaction)
    if interaction.user.id not in (table.notes.gm, *_owners(interaction.client)):
        raise Refused("That command is for the GM.")
    await _close(interaction.client, table)
    await say(interaction, [f"The game is closed. It is saved as `{table.path.name}`."])


async def _close(hall: Hall, table: ChannelTable) -> None:
    def forget() -> None:
        if table.path.exists():
            with SavedGame.open(table.path, write=True) as saved:
                saved.remember(KEY, None)

    async with table.lock:
        await asyncio.to_thread(forget)
        hall.tables.pop(table.notes.channel, None)
