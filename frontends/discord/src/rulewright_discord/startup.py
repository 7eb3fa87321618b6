"""Starting the bot, with a remedy for each way in which that goes wrong."""

import logging
import os
from pathlib import Path

import aiohttp
import discord

from rulewright import InputError

from .bot import Bot

PORTAL = "https://discord.com/developers/applications"
_WHERE_THE_TOKEN_IS = f"At {PORTAL}, open your application, then Bot, and press Reset Token."


def run(folder: Path) -> None:
    token = os.environ.pop("DISCORD_TOKEN", "").strip().strip("\"'")
    if not token:
        raise InputError(
            f"The bot has no token. {_WHERE_THE_TOKEN_IS} "
            "Put it in the environment variable DISCORD_TOKEN."
        )
    if not token.isascii() or len(token.split()) > 1:
        raise InputError(f"DISCORD_TOKEN holds more than a token. {_WHERE_THE_TOKEN_IS}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot keep games there: {error.strerror}.") from error
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    # The bot has no use for voice, so the warnings about its libraries would only worry a GM.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        Bot(folder.resolve()).run(token, log_handler=None)
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise InputError(remedy_for(error)) from None


def remedy_for(error: Exception) -> str:
    """It never quotes the error, which might quote the token."""
    if isinstance(error, discord.LoginFailure):
        return f"Discord does not accept the token in DISCORD_TOKEN. {_WHERE_THE_TOKEN_IS}"
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return (
            f"The bot may not read what players write. At {PORTAL}, open your application, "
            "then Bot, turn on Message Content Intent, and save."
        )
    return f"The bot cannot reach Discord ({type(error).__name__}). Check your connection."
