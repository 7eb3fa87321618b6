"""Blocks as Discord's messages."""

from collections.abc import Iterable
from datetime import datetime

import discord

from rulewright import Block, Text, extension
from rulewright.schedule import Nudge

_BOARD_PAGES = 2
"""The embeds of one message may have 6,000 characters in all."""
_MOST_PINGS = 50


def messages(blocks: Iterable[Block]) -> list[str]:
    """Each fits in a message, and shows the players' words as they were typed."""
    texts: list[str] = extension("output_formats", "markdown").messages(blocks)
    return [text.strip() for text in texts if text.strip()]


def plain(text: str) -> list[str]:
    return messages([Text(text)])


def board_pages(blocks: Iterable[Block], deadline: datetime | None) -> list[str]:
    pages = messages(blocks)
    notes = [f"Next deadline: {moment(deadline)}"] if deadline else []
    if len(pages) > _BOARD_PAGES:
        notes.insert(0, "There is more: use /status to see all of the board.")
    return [*pages[:_BOARD_PAGES], "\n".join(notes)] if notes else pages


def embeds(pages: list[str]) -> list[discord.Embed]:
    return [discord.Embed(description=page) for page in pages]


def moment(time: datetime) -> str:
    """Discord shows it by each reader's own clock."""
    return f"{discord.utils.format_dt(time, 'f')} ({discord.utils.format_dt(time, 'R')})"


def nudge_text(nudge: Nudge) -> str:
    if nudge.has_passed:
        return "The deadline has passed. The GM can now use /advance."
    return f"The deadline is {moment(nudge.deadline)}."


def with_pings(text: str, accounts: list[int]) -> list[str]:
    groups = discord.utils.as_chunks(accounts, _MOST_PINGS)
    first, *more = [" ".join(f"<@{account}>" for account in group) for group in groups] or [""]
    return [f"{text} {first}".strip(), *more]
