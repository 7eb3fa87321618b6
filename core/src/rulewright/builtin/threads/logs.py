"""The log of a MUSH or a chat, with a post on each line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import chain, islice, pairwise

from rulewright.threads import InputError, ThreadFile, ThreadPost

from .headers import (
    DATE,
    LOG_BANNER,
    Stamped,
    kind_of,
    looks_like_a_log,
    stamped,
    without_colours,
)
from .speakers import COMMAND, Speech, speech_in
from .typed import TypedPost, entries, name_in

last_resort = True

_ONLY_A_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?[.,\d]*\s?(?:([ap])\.?m\.?)?", re.I)
_AFTER_A_BANNER = re.compile(r"\w*:? (?:(?:at|on):? )?(.*\w)")
_LAST_BANNER = re.compile(r"\W*(?:log|session)\w* (?:\w+ )?(?:stop|end|clos)", re.I)
_LINES_LOOKED_AT = 200
_ONE_GO = timedelta(minutes=1)
_DAY = timedelta(days=1)
_SLIP = timedelta(hours=1)
"""A clock that goes back by more than this has passed midnight."""


def recognises(file: ThreadFile) -> bool:
    return looks_like_a_log(_lines(file)) if file.page else kind_of(file) == "log"


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    """One turn may be typed as several commands in a row."""
    for post, following in pairwise(chain(_post_of_each_line(file), [None])):
        if post:
            yield post._replace(goes_on=True) if following and _is_one_go(post, following) else post


def _is_one_go(post: ThreadPost, following: ThreadPost) -> bool:
    are_commands = post.text.startswith(COMMAND) and following.text.startswith(COMMAND)
    if not are_commands or post.author != following.author or "\n" in post.text:
        return False
    return following.time.replace(tzinfo=None) - post.time.replace(tzinfo=None) <= _ONE_GO


def _post_of_each_line(file: ThreadFile) -> Iterator[ThreadPost | None]:
    """None for a pose, or a line of the server's own."""
    calendar = _Calendar(file)
    for entry in _entries(file):
        place = f"line {entry.line}"
        if _is_banner(entry.header.rest):
            calendar.begin(entry.header.rest, place)
            continue
        when = calendar.time_of(entry.header.time)
        if speech := _speech_of(entry):
            is_guess = isinstance(when, datetime) and calendar.is_guess
            fields = {"relative_day": True} if is_guess else {}
            yield file.post(speech.speaker, when, speech.text, place, **fields)
        else:
            yield None


def _is_banner(line: str) -> bool:
    """The client's own note that it began or ended the log. It has a date, or nothing more."""
    found = LOG_BANNER.match(line) or _LAST_BANNER.match(line)
    return bool(found and (DATE.search(line) or len(line.split()) <= 3))


def _lines(file: ThreadFile) -> Iterator[str]:
    if not (file.page and file.page.body):
        return without_colours(file.lines())
    body = file.page.body.clone()
    for element in body.css("br, p, div, tr"):
        element.insert_after("\n")
    return without_colours(body.text().replace("\xa0", " ").split("\n"))


def _entries(file: ThreadFile) -> Iterator[TypedPost]:
    """Where lines have stamps, one that has none goes on from the line before it."""
    first = [line for line in islice(_lines(file), _LINES_LOOKED_AT) if line.strip()]
    has_stamps = 4 * sum(bool(stamped(line)) for line in first) >= len(first)

    def header_in(line: str) -> Stamped | None:
        stands_alone = not has_stamps or _is_banner(line)
        return stamped(line) or (Stamped("", line.strip()) if stands_alone else None)

    return entries(file, _lines(file), header_in)


def _speech_of(entry: TypedPost) -> Speech | None:
    body = entry.body.strip("\n")
    if speech := speech_in(entry.header.rest):
        return speech._replace(text=f"{speech.text}\n{body}") if body else speech
    is_name = len(entry.header.rest.split()) <= 4 and not entry.header.rest.endswith((".", '"'))
    return Speech(name_in(entry.header), body) if body and is_name else None


class _Calendar:
    """The day of lines that give only a clock, or no time at all."""

    def __init__(self, file: ThreadFile) -> None:
        self.file = file
        self.latest: datetime | None = None
        self.is_guess = False
        """The log names no day, so it is taken to end on the day on which it was saved."""

    def begin(self, banner: str, place: str) -> None:
        found = LOG_BANNER.match(banner)
        if found and (words := _AFTER_A_BANNER.match(banner, found.end())):
            with suppress(InputError):  # A banner need not have a date.
                self.latest, self.is_guess = self.file.post("", words[1], "", place).time, False

    def time_of(self, stamp: str) -> datetime | str:
        clock = _clock_in(stamp)
        if stamp and clock is None:
            return stamp
        if self.latest is None:
            self.latest, self.is_guess = self._first_moment(), True
        if clock is not None:
            self.latest = _next_moment(self.latest, clock)
        return self.latest

    def _first_moment(self) -> datetime:
        """Counts back from when the file was saved, by the midnights that the log passes."""
        saved = self.file.saved.replace(microsecond=0)
        stamps = (_clock_in(entry.header.time) for entry in _entries(self.file))
        first = last = None
        for clock in (clock for clock in stamps if clock is not None):
            last = _next_moment(last, clock) if last else datetime.combine(saved, clock)
            first = first or last
        if first is None or last is None:
            return saved
        return first - _DAY * ((last - saved - _SLIP) // _DAY + 1)


def _clock_in(stamp: str) -> time | None:
    if not (found := _ONLY_A_CLOCK.fullmatch(stamp)):
        return None
    hour, minute, second = (int(number or 0) for number in found.groups()[:3])
    if half := found[4]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def _next_moment(before: datetime, clock: time) -> datetime:
    moment = datetime.combine(before, clock, before.tzinfo)
    return moment + _DAY if moment < before - _SLIP else moment
