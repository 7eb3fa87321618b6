"""A thread typed by hand, or DiscordChatExporter's text: `[date] name`, then the post.

A MUSH's or a chat's log has the post on the same line: `[date] name: post`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..kernel.errors import InputError
from .dates import LOOKS_LIKE_A_DATE, read_dates
from .post import Person, ThreadPost

_HEADER = re.compile(r"^[ \t]*\[([^\[\]\n]{5,60})\](?!\()[^\S\n]*(\S[^\n]*)", re.M)
_SPOKEN = re.compile(
    r"(?:<(?!(?:ooc|ic|public)>)([^<>]{1,100})>|(?:<\w+> )?([^:]{1,100}):(?=[\s+]))\s*(?=\S)", re.I
)
_LONGEST_NAME = 200
_AFTER_NAME = re.compile(r"(?:#\d{4})?:?(?:\s*\(pinned\))?$", re.I)
_NOT_THE_AUTHORS = re.compile(
    r"^(?:\{(?:Attachments|Embed|Stickers|Reactions|Components|Forwarded Message)\}[ \t]*$"
    r"|={10,}[ \t]*\n(?:Exported [^\n]* message|Guild:))",
    re.M,
)


def headers_in(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _HEADER.finditer(text) if LOOKS_LIKE_A_DATE.search(match[1]))


def places_of(headers: Iterable[re.Match[str]], name: str) -> list[str]:
    places, line, position = [], 1, 0
    for header in headers:
        line += header.string.count("\n", position, header.start())
        position = header.start()
        places.append(f"{name}, line {line}")
    return places


def read_typed(text: str, name: str, day_first: bool | None) -> list[ThreadPost]:
    headers = list(headers_in(text))
    if not headers and not re.search(r"^Exported 0 message", text, re.M):
        raise InputError(
            f"{name}: no posts found. A thread is a saved forum page, an export or a copy of a "
            "Discord channel, or posts that each begin with a line such as: [2027-01-04 18:02] Dan"
        )
    places = places_of(headers, name)
    times = read_dates([header[1] for header in headers], places, day_first)
    ends = [*(header.start() for header in headers[1:]), len(text)]
    is_log = _is_log(headers)
    posts = []
    for header, end, time, place in zip(headers, ends, times, places, strict=False):
        author, start = header[2].strip(), header.end()
        extras = _NOT_THE_AUTHORS.search(text, start, end)
        end = extras.start() if extras else end
        spoken = _SPOKEN.match(text, *header.span(2))
        if spoken and (is_log or not text[start:end].strip()):
            author, start = spoken[1] or spoken[2], spoken.end()
        elif is_log and not text[start:end].strip():
            continue  # A pose, or the server's own line.
        who = Person(_AFTER_NAME.sub("", author.strip()[:_LONGEST_NAME]))
        posts.append(ThreadPost(who, time, text[start:end].strip("\n"), None, place))
    return posts


def _is_log(headers: list[re.Match[str]]) -> bool:
    """Whether the next post mostly begins on the very next line. A name may have a colon in it."""
    one_liners = sum(after.start() == this.end() + 1 for this, after in pairwise(headers))
    return 2 * one_liners >= len(headers)
