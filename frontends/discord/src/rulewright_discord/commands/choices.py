"""What Discord offers while somebody types an option."""

import asyncio
from collections.abc import Callable, Iterable

from discord.app_commands import Choice

from rulewright import GM, InputError, Refused, SavedGame, extensions, fold

from ..hall import Interaction
from ..table import ChannelTable

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


def _matching(options: Iterable[str], typed: str) -> list[Choice[str]]:
    words = [fold(word) for word in typed.split()]
    fitting = [
        option
        for option in dict.fromkeys(options)
        if len(option) <= _LONGEST_CHOICE and all(word in fold(option) for word in words)
    ]
    return [Choice(name=option, value=option) for option in fitting[:_MOST_CHOICES]]


async def rulesets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _matching(extensions("rulesets"), typed)


async def free_seats(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        lobby = await interaction.client.lobby_in(interaction.channel_id)
    except Refused:
        return []
    return _matching((seat for seat in lobby.seats if seat not in lobby.joined.values()), typed)


async def seats(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _from_the_save(interaction, typed, lambda table, saved: saved.game.players)


async def moves(interaction: Interaction, typed: str) -> list[Choice[str]]:
    def options(table: ChannelTable, saved: SavedGame) -> list[str]:
        name = table.players.get(interaction.user.id)
        if interaction.user.id == table.notes.gm:
            name = interaction.namespace.player or GM
        return [str(move) for move in saved.moves(name).moves] if name else []

    return await _from_the_save(interaction, typed, options)


async def _from_the_save(
    interaction: Interaction, typed: str, options: Callable[[ChannelTable, SavedGame], list[str]]
) -> list[Choice[str]]:
    """Completion cannot be deferred, so it only reads the save and waits for no lock."""

    def look() -> list[str]:
        table = interaction.client.table_for(interaction)
        with SavedGame.open(table.path) as saved:
            return options(table, saved)

    try:
        return _matching(await asyncio.to_thread(look), typed)
    except (InputError, Refused):
        return []
