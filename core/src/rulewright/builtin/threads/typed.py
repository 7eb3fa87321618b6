"""Posts typed by hand, or DiscordChatExporter's text: a line `[date] name`, then the post."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rulewright.threads import InputError, ThreadFile, ThreadPost

from .headers import EXPORT_RULE, Stamped, dated, kind_of
from .speakers import speech_in

last_resort = True

_LONGEST_NAME = 200
_MOST_CHARACTERS = 1_000_000
_AFTER_NAME = re.compile(r"(?:#\d{4})?:?(?:\s*\(pinned\))?$", re.I)
_CHANNEL = re.compile(rf"{EXPORT_RULE}=*\s*Guild:.*\s*Channel:(.*)")
_EXTRAS = ("Attachments", "Embed", "Stickers", "Reactions", "Components", "Forwarded Message")
_NOT_THE_AUTHORS = re.compile(
    rf"^(?:\{{(?:{'|'.join(_EXTRAS)})\}}[ \t]*$|{EXPORT_RULE}=*\s*\n(?:Exported |Guild:))", re.M
)


class TypedPost(NamedTuple):
    line: int
    header: Stamped
    body: str


def recognises(file: ThreadFile) -> bool:
    return kind_of(file) == "typed"


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    named = _CHANNEL.match(file.start)
    channel = named[1].strip() if named else ""
    for entry in entries(file, file.lines(), dated):
        extras = _NOT_THE_AUTHORS.search(entry.body)
        text = entry.body[: extras.start()] if extras else entry.body
        author = name_in(entry.header)
        if not entry.body.strip() and (speech := speech_in(entry.header.rest)):
            author, text = speech
        place = f"line {entry.line}"
        yield file.post(author, entry.header.time, text.strip("\n"), place, channel=channel)


def name_in(header: Stamped) -> str:
    return _AFTER_NAME.sub("", header.rest[:_LONGEST_NAME])


def entries(
    file: ThreadFile, lines: Iterable[str], header_in: Callable[[str], Stamped | None]
) -> Iterator[TypedPost]:
    """Each header, with the lines up to the next."""
    header, first, size = None, 0, 0
    body: list[str] = []
    for number, line in enumerate(lines, 1):
        if following := header_in(line):
            if header:
                yield TypedPost(first, header, "\n".join(body))
            header, first, size, body = following, number, 0, []
        elif header:
            body.append(line)
            size += len(line) + 1
            if size > _MOST_CHARACTERS:
                problem = f"this post has over {_MOST_CHARACTERS:,} characters"
                raise InputError(f"{file.name}, line {first}: {problem}. Shorten it in the file.")
    if header:
        yield TypedPost(first, header, "\n".join(body))
