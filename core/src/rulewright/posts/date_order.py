"""Whether a file writes the day or the month first. It is never guessed."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from ..kernel.errors import InputError
from .dates import YEAR_LAST, DayAndMonth, day_and_month, either_way, reading_of


class DateOrder(NamedTuple):
    day_first: bool
    shown_by: str = ""
    """A date of the file that can be read in only this way, if it has one."""
    is_option: bool = False
    """Nothing in the file shows it, so the option `day_first` was taken."""

    def check(self, words: str, numbers: DayAndMonth, place: str) -> None:
        if numbers.day_first not in (None, self.day_first):
            day, month = (self.shown_by, words) if self.day_first else (words, self.shown_by)
            raise InputError(
                f'{place}: "{day}" has the day first, and "{month}" has the month first. '
                "Write them all one way."
            )


class Survey:
    """Looks through the dates of a file's posts, in the file's order."""

    def __init__(self) -> None:
        self.shown: DateOrder | None = None
        self._separator = ""
        self._last: dict[bool, datetime] = {}
        self._rises = {True: True, False: True}
        self._falls = {True: True, False: True}
        self._steps_within_a_day = 0

    def see(self, words: str, place: str) -> None:
        if self.shown or not (numbers := day_and_month(words)):
            return
        self._separator = numbers.separator
        if numbers.day_first is not None:
            self.shown = DateOrder(numbers.day_first, words)
            return
        for day_first in (True, False):
            time = reading_of(words, place, day_first, datetime.min).time.replace(tzinfo=None)
            last = self._last.get(day_first, time)
            self._rises[day_first] &= last.date() <= time.date()
            self._falls[day_first] &= last.date() >= time.date()
            if last.date() == time.date() and last != time:
                self._steps_within_a_day += 1 if time > last else -1
            self._last[day_first] = time

    def see_page(self, texts: Iterable[str]) -> None:
        """The forum's other dates, such as when somebody joined, are written as its posts' are."""
        found = (date for text in texts for date in YEAR_LAST.finditer(text))
        dates = [date[0] for date in found if date[2] == self._separator and len(date[4]) == 4]
        orders = {numbers.day_first: date for date in dates if (numbers := day_and_month(date))}
        if (True in orders) != (False in orders):
            self.shown = DateOrder(True in orders, orders[True in orders])

    def order(self, option: bool | None, words: str, place: str) -> DateOrder:
        """`words` is the date that raised the question, for the error if there is no answer."""
        if self.shown:
            return self.shown
        if option is not None:
            return DateOrder(option, is_option=True)
        if self._separator == ".":  # No country writes month.day.year.
            return DateOrder(True)
        in_order = self._falls if self._steps_within_a_day < 0 else self._rises
        if in_order[True] == in_order[False]:
            raise either_way(words, place)
        return DateOrder(in_order[True])
