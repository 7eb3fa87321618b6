"""Carrying out one errand, so that it arrives once even if an earlier try was cut short."""

from collections.abc import AsyncIterator
from contextlib import suppress

import discord

from .notes import Errand, Notes

LABELS = {
    "accept": ("Confirm", discord.ButtonStyle.success),
    "ignore": ("Ignore", discord.ButtonStyle.secondary),
    "join": ("Join", discord.ButtonStyle.primary),
    "leave": ("Leave", discord.ButtonStyle.secondary),
    "begin": ("Begin (GM)", discord.ButtonStyle.success),
}


def view_of(buttons: list[str]) -> discord.ui.View:
    """A button's id says all that it means, so it still works after a restart."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        label, style = LABELS[button.partition(":")[0]]
        view.add_item(discord.ui.Button(label=label, style=style, custom_id=button))
    view.stop()  # Presses come to `Bot.on_interaction`, so discord.py need not keep the view.
    return view


def texts_of(errand: Errand, game_channel: int) -> list[str]:
    """A direct message names its game, since a player may be in several."""
    if errand.to is None or not errand.parts:
        return errand.parts
    heading, first = f"-# <#{game_channel}>", errand.parts[0]
    if len(f"{heading}\n{first}".encode("utf-16-le")) // 2 > 2000:
        return [heading, *errand.parts]
    return [f"{heading}\n{first}", *errand.parts[1:]]


async def react(channel: discord.PartialMessageable, errand: Errand) -> None:
    # The post may be gone, or its author may have blocked the bot.
    with suppress(discord.NotFound, discord.Forbidden):
        await channel.get_partial_message(errand.about or 0).add_reaction(errand.emoji)


def history(channel: discord.PartialMessageable, after: int) -> AsyncIterator[discord.Message]:
    """Every message after an id, the newest first. By default discord.py stops at 100."""
    return channel.history(after=discord.Object(after), limit=None, oldest_first=False)


async def sent_since(channel: discord.PartialMessageable, after: int, me: int) -> dict[str, int]:
    """The bot's own messages, by their text. Discord honours a nonce for only a few minutes."""
    return {
        message.content: message.id
        async for message in history(channel, after)
        if message.author.id == me and message.interaction_metadata is None
    }


async def send(
    channel: discord.PartialMessageable, errand: Errand, notes: Notes, there: dict[str, int]
) -> int:
    """Sends the parts that are not `there` yet, and returns the id of the last."""
    texts, last = texts_of(errand, notes.channel), 0
    pings = discord.AllowedMentions.none()
    pings.users = [discord.Object(account) for account in errand.pings]
    for number, text in enumerate(texts, 1):
        if text in there:
            last = there.pop(text)
            continue
        reply = None
        if errand.about and number == 1:
            post = channel.get_partial_message(errand.about)
            reply = post.to_reference(fail_if_not_exists=False)
        message = await channel.send(
            text,
            # At most 25 characters, and unlike those of an earlier game in the same channel.
            nonce=f"{notes.began % 10**12}.{errand.number}.{number}",
            allowed_mentions=pings,
            suppress_embeds=not errand.is_board,
            view=view_of(errand.buttons if number == len(texts) else []),
            reference=reply,  # type: ignore[arg-type]
        )
        last = message.id
    return last
