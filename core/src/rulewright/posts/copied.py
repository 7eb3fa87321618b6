"""Text copied from the Discord window: `name — Today at 6:02 PM`, then the post."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from .dates import LOOKS_LIKE_A_DATE, read_dates
from .post import Person, ThreadPost
from .typed import places_of

_CLOCK = r"\d\d?[:.]\d\d(?:\s?[ap]\.?m\.?)?"
# A badge or a role's icon puts the name on a line of its own.
_HEADER = re.compile(
    r"^(\S[^\n]{0,80}?)(?:\n(?:APP|BOT|OP|Role icon[^\n]*)|\n(?=[^\S\n]*—))*"
    r"\n?[^\S\n]+—\s+(\S[^\n]{3,50}?)[^\S\n]*$",
    re.M,
)
_RELATIVE = re.compile(rf"(?:(today|yesterday),?\s(?:at\s)?)?({_CLOCK})", re.I)
_LATER_POST = re.compile(rf"^\[{_CLOCK}\]", re.M | re.I)
_EDITED = re.compile(r"\s*\(edited\)$", re.M)


def headers_in(text: str) -> Iterator[re.Match[str]]:
    found = _HEADER.finditer(text) if "—" in text else ()
    return (m for m in found if _RELATIVE.fullmatch(m[2]) or LOOKS_LIKE_A_DATE.match(m[2]))


def read_copied(text: str, name: str, day_first: bool | None, today: date) -> list[ThreadPost]:
    """`today` is the day on which it was copied."""
    headers = list(headers_in(text))
    places = places_of(headers, name)
    times = read_dates([_dated(header[2], today) for header in headers], places, day_first)
    ends = [*(header.start() for header in headers[1:]), len(text)]
    posts = []
    for header, end, time, place in zip(headers, ends, times, places, strict=True):
        body, edits = _EDITED.subn("", _LATER_POST.sub("", text[header.end() : end]).strip("\n"))
        post = ThreadPost(Person(header[1].strip()), time, body, None, place)
        posts.append(post._replace(edited=bool(edits), unstyled=True))
    return posts


def _dated(time: str, today: date) -> str:
    if not (relative := _RELATIVE.fullmatch(time)):
        return time
    yesterday = (relative[1] or "").lower() == "yesterday"
    return f"{today - timedelta(days=yesterday)} {relative[2]}"
