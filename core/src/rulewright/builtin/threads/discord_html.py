"""A Discord channel, exported as HTML by DiscordChatExporter."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from rulewright.threads import InputError, Person, ThreadFile, ThreadPost, read_html

from .discord import NO_DISCRIMINATOR, proxy, without_discriminator

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Where two selectors are given, the second is for exports from before 2022.
_GROUP = ".chatlog__message-group"
_AUTHOR = ".chatlog__author, .chatlog__author-name"
_BOT = ".chatlog__author-tag, .chatlog__bot-tag, .chatlog__bot-label"
_TIME = ".chatlog__timestamp"
_MESSAGE = "[data-message-id]"
_CONTENT = ".chatlog__content"
_WITH_LINE_ENDS = ".chatlog__markdown-preserve, .preserve-whitespace"
_EDITED = ".chatlog__edited-timestamp"
_MENTION = ".chatlog__markdown-mention[title], .mention[title]"
_EMOJI = "img.chatlog__emoji, img.emoji"
_NOT_THE_AUTHORS = ".chatlog__forwarded, .chatlog__embed, .chatlog__reply, .chatlog__reference"

_FIRST_MOMENT = datetime(2015, 1, 1, tzinfo=UTC)
_BITS_AFTER_THE_TIME = 22
_MINUTES = re.compile(r"\d:(\d\d)")
_ZONE_STEP = 15


def recognises(file: ThreadFile) -> bool:
    return bool(file.page and file.page.css_first(f".chatlog, {_GROUP}"))


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    assert file.page
    for extra in file.page.css(_NOT_THE_AUTHORS):
        extra.decompose(recursive=False)
    for count, group in enumerate(file.page.css(_GROUP), 1):
        # A notice, such as that of a pinned message, has no author of this kind.
        if author := _author_of(group):
            yield from _group(file, group, author, count)


def _author_of(group: "LexborNode") -> Person | None:
    if not (shown := group.css_first(_AUTHOR)):
        return None
    nickname = shown.text(strip=True)
    name, number = without_discriminator(shown.attributes.get("title") or nickname)
    is_bot = group.css_first(_BOT) is not None
    if is_bot and number in NO_DISCRIMINATOR:
        return proxy(name)
    return Person(name, nickname, shown.attributes.get("data-user-id") or "", is_bot)


def _group(
    file: ThreadFile, group: "LexborNode", author: Person, count: int
) -> Iterator[ThreadPost]:
    """The messages that one author sent in a row, under one heading."""
    if not (stamp := group.css_first(_TIME)):
        raise InputError(f"{file.name}, group {count}: its time is missing. Export it again.")
    shown = stamp.text(strip=True)
    messages = group.css(_MESSAGE) or group.css(_CONTENT)
    ids = [message.attributes.get("data-message-id") or "" for message in messages]
    is_exact = bool(ids) and _agrees(_time_in_id(ids[0]), shown)
    for message, post_id in zip(messages, ids, strict=True):
        later = message.css_first(".chatlog__short-timestamp[title]")
        words = (later.attributes["title"] if later else None) or shown
        exact = _time_in_id(post_id) if is_exact else None
        edited = message.css_first(_EDITED)
        if edited:
            edited.decompose(recursive=False)
        content = message.css_first(_CONTENT)
        yield file.post(
            author,
            exact or words,
            _html_of(content) if content else "",
            f"message {post_id or count}",
            id=post_id or None,
            markup=read_html,
            mentions=tuple(map(_mentioned, message.css(_MENTION))),
            edited=edited is not None,
        )


def _time_in_id(post_id: str) -> datetime | None:
    """Discord's ids hold the exact time, which the page shows with no zone and no seconds."""
    if not post_id.isdecimal() or len(post_id) > 20:
        return None
    return _FIRST_MOMENT + timedelta(milliseconds=int(post_id) >> _BITS_AFTER_THE_TIME)


def _agrees(time: datetime | None, shown: str) -> bool:
    """Whether the page could be showing this time, in some zone."""
    minutes = _MINUTES.search(shown)
    if not time or not minutes or f"{time:%y}" not in shown:
        return False
    return (int(minutes[1]) - time.minute) % _ZONE_STEP == 0


def _html_of(content: "LexborNode") -> str:
    for emoji in content.css(_EMOJI):
        name = emoji.attributes.get("alt") or ""
        emoji.replace_with(f":{name}:" if name.isascii() else name)
    if typed := content.css_first(_WITH_LINE_ENDS):
        return (typed.inner_html or "").replace("\n", "<br>")
    return (content.inner_html or "").strip().replace("\n", "<br>")


def _mentioned(mention: "LexborNode") -> Person:
    name, _ = without_discriminator(mention.attributes["title"] or "")
    return Person(name, mention.text(strip=True).removeprefix("@"))
