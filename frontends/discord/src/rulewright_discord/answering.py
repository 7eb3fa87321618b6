"""Answers to commands and buttons."""

import logging
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, ParamSpec, cast

import discord

from rulewright import InputError, NeedsRewrite, Refused
from rulewright.dice import DiceError

from .drawing import plain
from .sending import view_of

P = ParamSpec("P")
_MOST_MESSAGES = 15
_log = logging.getLogger(__name__)


def answered(
    callback: Callable[P, Coroutine[Any, Any, None]],
) -> Callable[P, Coroutine[Any, Any, None]]:
    """For a command or a button: it defers first, and a refusal becomes the answer."""

    @wraps(callback)
    async def wrapped(*given: P.args, **options: P.kwargs) -> None:
        interaction = cast(discord.Interaction, given[0])
        try:
            await defer(interaction)
            await callback(*given, **options)
        except Exception as error:
            await explain(interaction, error)

    return wrapped


async def defer(interaction: discord.Interaction, *, private: bool = True) -> None:
    """Discord wants an answer in 3 seconds, and whether it is private is fixed by this one."""
    await interaction.response.defer(ephemeral=private, thinking=True)


async def say(
    interaction: discord.Interaction, texts: Iterable[str], buttons: list[str] | None = None
) -> None:
    """Only the one who asked sees it."""
    for text in (parts := list(texts)):
        view = view_of(buttons if buttons and text is parts[-1] else [])
        await interaction.followup.send(text, ephemeral=True, view=view, suppress_embeds=True)


async def explain(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, NeedsRewrite):
        words = (
            "That would change what players have been told, so nothing was done. "
            "The GM can see the change with /rule, and make it by adding rewrite:True."
        )
    elif isinstance(error, Refused | InputError | DiceError):
        words = str(error)
    elif isinstance(error, discord.HTTPException):
        _log.warning("Discord did not take a request: %s", error)
        words = "Discord did not take a request. See with /status whether the command was done."
    else:
        _log.error("A command failed.", exc_info=error)
        words = "There is a fault in Rulewright or a plugin. The bot's own window says more."
    try:
        if not interaction.response.is_done():
            await defer(interaction)
        await say(interaction, plain(words)[:_MOST_MESSAGES])
    except discord.HTTPException as failure:
        _log.warning("An answer could not be sent: %s", failure)
