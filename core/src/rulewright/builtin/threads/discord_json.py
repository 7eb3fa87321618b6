"""A Discord channel, exported as JSON by DiscordChatExporter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rulewright.threads import InputError, Person, ThreadFile, ThreadPost

from .discord import NO_DISCRIMINATOR, proxy

_WRITTEN_BY_PEOPLE = ("default", "reply", "0", "19")
_OBJECT = re.compile(r'\{\s*["}]')
_MENTION = re.compile(r"<@!?(\d+)>")
_PIECE = 16_000
_MOST_NESTING = 12_000
"""More brackets than messages hold. The parser's memory grows with the square of the depth."""


def recognises(file: ThreadFile) -> bool:
    return bool(_OBJECT.match(file.start))


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    channel = None
    for number, message in enumerate(_messages(file), 1):
        place = f"message {number}"
        if channel is None:
            channel = _address_of_the_channel(file)
        try:
            if str(message.get("type", "Default")).strip().lower() in _WRITTEN_BY_PEOPLE:
                yield _post(file, message, place, channel)
        except (KeyError, TypeError, AttributeError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else "it is damaged"
            raise InputError(f"{file.name}, {place}: {problem}. Export it again.") from error
    if channel is None and '"messages"' not in file.start:
        problem = f'{file.name}: this JSON has no list of "messages"'
        raise InputError(f"{problem}. Export the channel with DiscordChatExporter.")


def _messages(file: ThreadFile) -> Iterator[Any]:
    import ijson

    parsed = ijson.sendable_list()
    parser = ijson.items_coro(parsed, "messages.item")
    count = depth = 0
    try:
        with file.open() as stream:
            while piece := stream.read(_PIECE):
                depth += sum(map(piece.count, "[{")) - sum(map(piece.count, "]}"))
                if depth > _MOST_NESTING:
                    raise ValueError(depth)
                parser.send(piece.encode())
                if parsed:
                    count, depth = count + len(parsed), 0
                    yield from parsed
                    parsed.clear()
        parser.close()
    except (ijson.JSONError, ValueError) as error:
        place = f"{file.name}, message {count + len(parsed) + 1}"
        raise InputError(f"{place}: this JSON is cut off or damaged. Export it again.") from error
    finally:
        with suppress(ijson.JSONError):  # The reader may stop before the end of the file.
            parser.close()


def _address_of_the_channel(file: ThreadFile) -> str:
    import ijson

    ids = {}
    with suppress(ijson.JSONError, ValueError):
        for path, _, value in ijson.parse(file.start[:_PIECE].encode()):
            if path == "messages":
                break
            ids[path] = str(value)
    guild, channel = ids.get("guild.id", ""), ids.get("channel.id", "")
    if not (guild.isdigit() and channel.isdigit()):
        return ""
    return f"https://discord.com/channels/{'@me' if guild == '0' else guild}/{channel}"


def _post(file: ThreadFile, message: dict[str, Any], place: str, channel: str) -> ThreadPost:
    mentions = tuple(map(_person, message.get("mentions") or ()))
    # An export made without Markdown processing keeps <@123>. Others write @nickname.
    nicknames = {who.account: str(who) for who in mentions}
    text = _MENTION.sub(lambda m: f"@{nicknames.get(m[1], m[1])}", message["content"] or "")
    post_id = str(message["id"]) if message.get("id") else None
    return file.post(
        _person(message["author"]),
        str(message["timestamp"]),
        text,
        place,
        id=post_id,
        mentions=mentions,
        edited=bool(message.get("timestampEdited")),
        link=f"{channel}/{post_id}" if channel and str(post_id).isdigit() else "",
    )


def _person(user: dict[str, Any]) -> Person:
    name, is_bot = str(user.get("name") or ""), bool(user.get("isBot"))
    if is_bot and user.get("discriminator") in NO_DISCRIMINATOR:
        return proxy(name)
    return Person(name, str(user.get("nickname") or ""), str(user.get("id") or ""), is_bot)
