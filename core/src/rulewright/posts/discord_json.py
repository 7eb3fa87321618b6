"""DiscordChatExporter's JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..kernel.errors import InputError
from .dates import read_date
from .markdown import read_markdown
from .post import Person, ThreadPost

_WRITTEN_BY_PEOPLE = ("Default", "Reply")
_MENTION = re.compile(r"<@!?(\d+)>")
_LIST = re.compile(r'"messages"\s*:\s*\[\s*')
_COMMA = re.compile(r"\s*,?\s*")
PIECE = 2_000_000
"""Characters. No message is as long."""


def read_discord_json(pieces: Iterator[str], name: str) -> list[ThreadPost]:
    posts = []
    for number, message in enumerate(_messages(pieces, name), 1):
        place = f"{name}, message {number}"
        try:
            if message.get("type", "Default") in _WRITTEN_BY_PEOPLE:
                posts.append(_post(message, place))
        except (KeyError, TypeError, AttributeError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else "it is damaged"
            raise InputError(f"{place}: {problem}. Export the channel again.") from error
    return posts


def _messages(pieces: Iterator[str], name: str) -> Iterator[Any]:
    """One at a time: most of an export is avatars, roles and reactions, which need not be kept."""
    count, decode = 0, json.JSONDecoder().raw_decode
    try:
        text = next(pieces)
        if not (start := _LIST.search(text)):
            problem = f'{name}: this JSON has no list of "messages"'
            raise InputError(f"{problem}. Export the channel with DiscordChatExporter.")
        at = start.end()
        while True:
            if len(text) - at < PIECE and (more := next(pieces, "")):
                text, at = text[at:] + more, 0
            at = (_COMMA.match(text, at) or start).end()
            if text.startswith("]", at):
                return
            message, at = decode(text, at)
            count += 1
            yield message
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{name}, message {count + 1}: this JSON is cut off or damaged. Export it again."
        ) from error


def _post(message: dict[str, Any], place: str) -> ThreadPost:
    mentions = tuple(map(_person, message.get("mentions") or ()))
    # An export made without Markdown processing keeps <@123>. Others write @nickname.
    nicknames = {who.account: str(who) for who in mentions}
    content = _MENTION.sub(lambda m: f"@{nicknames.get(m[1], m[1])}", message["content"] or "")
    time = read_date(message["timestamp"], place, None)
    post_id = str(message["id"]) if message.get("id") else None
    author = _person(message["author"])
    edited = bool(message.get("timestampEdited"))
    return ThreadPost(author, time, content, post_id, place, read_markdown, mentions, edited)


def _person(user: dict[str, Any]) -> Person:
    name, nickname, account = (str(user.get(key) or "") for key in ("name", "nickname", "id"))
    return Person(name, nickname, account, bool(user.get("isBot")))
