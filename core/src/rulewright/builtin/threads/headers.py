"""The lines with which a post begins in plain text, and which kind of text a file is."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from rulewright.threads import ThreadFile

_WORD = r"[^\W\d_]{3,10}\.?"
_DATES = [
    r"\d{4}[-/.年년] ?\d\d?[-/.月월] ?\d\d?",  # 2027-01-14
    r"\d\d?[-/.] ?\d\d?[-/.] ?\d{4}",  # 14/01/2027
    r"\d\d?[-/.]\d\d?[-/.]\d\d\b.*\d[:.]\d\d",  # 14/01/27 18:02
    rf"\d\d?(?:st|nd|rd|th)?[-. ]+{_WORD}[-, ]+(?:\d{{4}}|\d\d\b.*\d:\d\d)",  # 14-Jan-27 18:02
    rf"{_WORD} +\d\d?(?:st|nd|rd|th)?,? (?:\d{{4}}|\d\d?:\d\d)",  # Jan 14, 2027
]
DATE = re.compile("|".join(_DATES))
CLOCK = r"\d\d?[:.]\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[aApP]\.?[mM]\.?)?"
_LOG_CLOCK = CLOCK.replace("[:.]", ":", 1)
_ZONE = r"(?:Z| ?[-+]\d\d:?\d\d| UTC)?"

_BRACKETED = re.compile(r"\s*\[([^\[\]]{4,60})\](?!\()\s*(\S.*)")
_LOG_STAMPS = [
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}},?[ T]{_LOG_CLOCK}{_ZONE}",  # 2027-01-06 19:00:01
    rf"(?:{_WORD} ){{1,2}} ?\d\d? {_LOG_CLOCK}(?: \d{{4}})?",  # Wed Jan 06 19:00:01 2027
    _LOG_CLOCK,
]
_LOG_LINE = re.compile(rf"\s*[\[(<]?({'|'.join(_LOG_STAMPS)})[\])>]?(?: ?[-:|>])?\s+(\S.*)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|[\x00-\x08\x1b]")
LOG_BANNER = re.compile(r"\W*(?:log|session)\w* (?:\w+ )?(?:start|open|beg[aiu]n)", re.I)
_MUSH_SPEECH = re.compile(r'.{1,60}(?: says?, "| pages: |: \+\w)')

_TODAY = "today heute aujourd.hui hoy hoje oggi vandaag dziś dzisiaj i.?dag сегодня 今日 今天"
_YESTERDAY = "yesterday gestern hier ayer ontem ieri gisteren wczoraj i.?går вчера 昨日 昨天"
_RELATIVE_WORDS = "|".join(f"{_TODAY} {_YESTERDAY}".split())
_RELATIVE_DAY = re.compile(rf"(?:(?:{_RELATIVE_WORDS})\D{{0,8}})?{CLOCK}(?: Uhr)?", re.I)
EXPORT_RULE = "=" * 10
_LINES_LOOKED_AT = 200


class Stamped(NamedTuple):
    time: str
    rest: str


def dated(line: str) -> Stamped | None:
    """A line such as `[2027-01-04 18:02] Dan`."""
    found = _BRACKETED.match(line)
    return Stamped(found[1], found[2].strip()) if found and DATE.search(found[1]) else None


def stamped(line: str) -> Stamped | None:
    """A line of a log, whose stamp may have no brackets or no date."""
    if header := dated(line):
        return header
    found = _LOG_LINE.match(line)
    return Stamped(found[1], found[2].strip()) if found else None


def is_copied_time(words: str) -> bool:
    return bool(_RELATIVE_DAY.fullmatch(words) or DATE.match(words))


def copied(line: str) -> Stamped | None:
    """A line such as `Dan — Today at 6:02 PM`. The name may be missing, on the line above."""
    name, dash, time = line.rpartition("—")
    is_header = dash and len(name) <= 80 and not name[-1:].strip() and is_copied_time(time.strip())
    return Stamped(time.strip(), name.strip()) if is_header else None


def without_colours(lines: Iterable[str]) -> Iterator[str]:
    return (_COLOUR_CODE.sub("", line) for line in lines)


def kind_of(file: ThreadFile) -> Literal["typed", "log", "copied"] | None:
    """A post may quote a header of another kind, so the first header decides."""
    if file.page:
        return None
    if file.start.startswith(EXPORT_RULE) and "\nGuild:" in file.start[:200]:
        return "typed"
    lines = list(without_colours(file.start.split("\n")))
    for line, following in pairwise([*lines, ""]):
        if dated(line):
            return "log" if _has_a_post_a_line(lines) else "typed"
        if copied(line) or (line.strip() == "—" and is_copied_time(following.strip())):
            return "copied"
        if LOG_BANNER.match(line):
            return "log"
    return "log" if looks_like_a_log(lines) else None


def looks_like_a_log(lines: Iterable[str]) -> bool:
    """Whether many of the first lines have a stamp, or are speech as a MUSH prints it."""
    first = list(islice(filter(str.strip, lines), _LINES_LOOKED_AT))
    signs = [line for line in first if stamped(line) or _MUSH_SPEECH.match(line)]
    return any(map(LOG_BANNER.match, first[:3])) or 5 * len(signs) > len(first)


def _has_a_post_a_line(lines: list[str]) -> bool:
    """Whether most headers are followed by another, and not by the lines of a post."""
    is_header = [bool(dated(line)) for line in lines if line.strip()]
    bare = sum(this and following for this, following in pairwise([*is_header, True]))
    return 2 * bare >= sum(is_header)
