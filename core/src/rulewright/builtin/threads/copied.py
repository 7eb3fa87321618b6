"""Text copied from the Discord window: `name — Today at 6:02 PM`, then the post."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from rulewright.threads import ThreadFile, ThreadPost

from .headers import CLOCK, copied, is_copied_time, kind_of
from .typed import entries

last_resort = True

_BADGE = re.compile(r"APP|BOT|OP|Role icon.*")
_LATER_POST = re.compile(rf"^\[{CLOCK}\]", re.M)
_EDITED = re.compile(r"\s*\(edited\)$", re.M)
_LONGEST_HEADER = 6
"""In lines."""


def recognises(file: ThreadFile) -> bool:
    return kind_of(file) == "copied"


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    for line, header, body in entries(file, _with_whole_headers(file.lines()), copied):
        text, edits = _EDITED.subn("", _LATER_POST.sub("", body).strip("\n"))
        place = f"line {line}"
        yield file.post(header.rest, header.time, text, place, edited=edits > 0, unstyled=True)


def _with_whole_headers(lines: Iterable[str]) -> Iterator[str]:
    """A badge puts the name, the dash and the time on lines of their own. They are joined here.

    Empty lines take the places of those that were joined, so that lines keep their numbers.
    """
    held: deque[str] = deque()
    for line in lines:
        joined = 0
        if held and held[-1].rstrip().endswith("—") and is_copied_time(line.strip()):
            line, joined = f"{held.pop().rstrip()} {line}", 1
        header = copied(line)
        while header and not header.rest and held:
            name, joined = held.pop().strip(), joined + 1
            if not _BADGE.fullmatch(name):
                line = f"{name} — {header.time}"
                header = copied(line)
        held.append(line)
        held.extend("" for _ in range(joined))
        while len(held) > _LONGEST_HEADER:
            yield held.popleft()
    yield from held
