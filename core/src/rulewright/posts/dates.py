"""One date, as a site or a person writes it, in any language."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..kernel.errors import InputError

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?")
_DOTTED_CLOCK = re.compile(r"(?<![\d.])(\d\d?)(?:\.| ?h ?)(\d\d)(?:\.(\d\d))?(?=\D*$)")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)(?!\d)\.?")
YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])\.?")
_YEAR = re.compile(r"(?<![\d+-])\d{4}(?!\d)")
_SHORT_YEAR = re.compile(r"(?<!\d)(\d\d?)[- ]([^\W\d]{3,9})[- ](\d\d)(?=,? \D{0,4}\d\d?:)")
"""As in 14-Jan-27 18:02."""
_MONTH_FIRST = re.compile(r"[^\W\d]+\.? \d\d?(?:st|nd|rd|th)?,? (?:\d{4}|\d\d?:)")
_DIGIT = re.compile(r"\d")
_HALF_OF_THE_DAY = re.compile(r"\b([ap])\. ?m\b\.?", re.I)

_USUAL_FORMS = (
    "%b %d, %Y %I:%M %p",
    "%Y-%m-%d %I:%M %p",
    "%Y-%m-%d %H:%M",
    "%Y-%m-%d, %I:%M %p",
    "%Y-%m-%d, %H:%M",
)
"""The defaults of forums and of Discord, which are not worth the 0.2 s of loading dateparser."""
_BUDDHIST_YEARS = range(2500, 2700)
_BUDDHIST_ERA = 543
_USABLE_YEARS = range(1900, 9000)
_ANOTHER_DAY = timedelta(days=400)


class WrittenDate(NamedTuple):
    time: datetime
    is_relative: bool = False
    """It depends on the day on which it was written, as "Today" does."""


class DayAndMonth(NamedTuple):
    """The first two numbers of a date such as 04/01/2027."""

    first: int
    separator: str
    second: int

    @property
    def day_first(self) -> bool | None:
        """The order, if this date alone shows it."""
        return self.first > 12 if max(self.first, self.second) > 12 else None


def day_and_month(words: str) -> DayAndMonth | None:
    found = _year_last(words)
    return DayAndMonth(int(found[1]), found[2], int(found[3])) if found else None


def _year_last(words: str) -> re.Match[str] | None:
    found = YEAR_LAST.search(words)
    # After a year, three numbers with dots are a clock: 4 Jan 2027 18.02.33.
    return found if found and not _YEAR.search(words, 0, found.start()) else None


def read_date(words: str, place: str, day_first: bool | None) -> datetime:
    """A date that stands alone, as on the command line."""
    numbers = day_and_month(words)
    if numbers and numbers.day_first is not None:
        day_first = numbers.day_first
    elif numbers and day_first is None:
        if numbers.first != numbers.second and numbers.separator != ".":
            raise either_way(words, place)
        day_first = True
    return reading_of(words, place, bool(day_first), datetime.now()).time


def reading_of(words: str, place: str, day_first: bool, now: datetime) -> WrittenDate:
    """`now` is when the words were written, by the clock of this machine."""
    try:
        reading = _read(words, day_first, now)
        reading.time.utcoffset()  # This raises for a zone that is a day or more from UTC.
        if reading.time.year in _BUDDHIST_YEARS:
            year = reading.time.year - _BUDDHIST_ERA
            reading = reading._replace(time=reading.time.replace(year=year))
        if reading.time.year not in _USABLE_YEARS:
            raise ValueError(words)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f'{place}: "{words[:80]}" cannot be read as a time. Write it like 2027-01-04 18:02, '
            "or with its zone like 2027-01-04 18:02+01:00."
        ) from error
    return reading


def either_way(words: str, place: str) -> InputError:
    return InputError(
        f'{place}: in "{words}", day and month could be either way round. Set the option '
        "day_first to true or false: rulewright edit GAME options.day_first true"
    )


def _read(words: str, day_first: bool, now: datetime) -> WrittenDate:
    """A library takes longer than all the rest of a post, so it is asked once for each hour."""
    words = " ".join(words.split())
    if words[4:5] == "-":
        with suppress(ValueError):
            return WrittenDate(datetime.fromisoformat(words))
    clock = _CLOCK.search(words)
    if not clock:
        words = _with_year_first(words, day_first)
        clock = _DOTTED_CLOCK.search(words)
    if not clock:
        time, is_relative = _dated(words, day_first) or _undated(words, now)
        # "5 minutes ago" is a moment, whatever the game's zone is.
        is_moment = is_relative and _DIGIT.search(words)
        return WrittenDate(time.astimezone() if is_moment else time, is_relative)
    hour = f"{words[: clock.start()]}{clock[1]}:00{words[clock.end() :]}"
    time, is_relative = _dated(hour, day_first) or _undated(hour, now)
    return WrittenDate(time.replace(minute=int(clock[2]), second=int(clock[3] or 0)), is_relative)


@lru_cache(maxsize=4096)
def _dated(words: str, day_first: bool) -> WrittenDate | None:
    """The time, if the words have a full year."""
    words = _SHORT_YEAR.sub(r"\1 \2 20\3", words)
    words = _without_label(_with_year_first(words, day_first))
    if not _YEAR.search(words):
        return None
    for form in _USUAL_FORMS:
        with suppress(ValueError):
            return WrittenDate(datetime.strptime(words, form))
    return WrittenDate(_ask(_parser(None), words))


@lru_cache(maxsize=256)
def _undated(words: str, now: datetime) -> WrittenDate:
    time = _ask(_parser(now), words)
    return WrittenDate(time, is_relative=time != _ask(_parser(now - _ANOTHER_DAY), words))


def _with_year_first(words: str, day_first: bool) -> str:
    """A date in numbers becomes 2027-01-04, so that no library guesses at its order."""
    if found := _YEAR_FIRST.search(words):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
    elif found := _year_last(words):
        year, month, day = int(found[4]), int(found[1]), int(found[3])
        if day_first:
            month, day = day, month
        if year < 100:
            year += 2000 if year < 70 else 1900
    else:
        return words
    if month > 12:
        raise ValueError(words)
    return f"{words[: found.start()]}{year}-{month:02}-{day:02}{words[found.end() :]}"


def _without_label(words: str) -> str:
    """Drops what comes before a date with a year, such as "Posted on" and the day of the week."""
    digit = _DIGIT.search(words)
    if not digit or _CLOCK.match(words, digit.start()):
        return words
    month = _MONTH_FIRST.search(words)
    return words[min(digit.start(), month.start()) if month else digit.start() :]


@cache
def _parser(now: datetime | None) -> "DateDataParser":
    from dateparser.date import DateDataParser

    if now is None:
        return DateDataParser(try_previous_locales=True, settings={"STRICT_PARSING": True})
    return DateDataParser(settings={"RELATIVE_BASE": now, "PREFER_DATES_FROM": "past"})


def _ask(parser: "DateDataParser", words: str) -> datetime:
    found = parser.get_date_data(_HALF_OF_THE_DAY.sub(r"\1m", words[:100]))
    time: datetime | None = found.date_obj
    if time is None or (found.period in ("month", "year") and not _DIGIT.search(words)):
        raise ValueError(words)
    offset = time.utcoffset()
    return time if offset is None else time.replace(tzinfo=timezone(offset))
