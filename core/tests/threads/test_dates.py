"""Dates in any spelling, and which way round day and month are."""

import time
from datetime import UTC, datetime

import pytest

from rulewright import InputError


@pytest.fixture
def dates(posts_in):
    def read(*texts, day_first=None):
        thread = "".join(f"[{text}] Dan\nhello\n" for text in texts)
        return [post.time for post in posts_in(thread, day_first=day_first)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14 18:02",
        "2027/01/14 18:02",
        "1/14/2027 6:02\u202fPM",
        "14/01/2027 18:02",
        "14.01.2027 18:02",
        "14.1.2027 18.02",
        "14.1.2027 klo 18.02",
        "14. 1. 2027 18:02",
        "2027. 01. 14. 18:02",
        "14-Jan-27 06:02 PM",
        "14/01/27 18:02",
        "Thu Jan 14, 2027 6:02 pm",
        "Thu Jan 14 18:02:00 2027",
        "14th January 2027 at 18:02",
        "14/1/2027 6:02 p. m.",
        "14.01.2027 г. 18:02",
        "14/1/2027 6:02 μ.μ.",
        "2027-01-14 18 h 02",
        "2027. 1. 14. 오후 6:02",
        "2027/1/14 下午6:02",
        "14/1/2570 18:02",  # Thailand counts its years from 543 BC.
    ],
)
def test_a_date_is_read_in_any_spelling(dates, text):
    assert dates(text) == [datetime(2027, 1, 14, 18, 2)]


@pytest.mark.parametrize("text", ["4/2/2027 6:02 μ.μ.", "04.02.2027 г. 18:02", "04/02/2027, 18h02"])
def test_a_language_does_not_turn_day_and_month_round(dates, text):
    assert dates(text, day_first=True) == [datetime(2027, 2, 4, 18, 2)]


@pytest.mark.parametrize("zone", ["+01:00", " +0100", " UTC+1"])
def test_a_zone_is_kept(dates, zone):
    assert dates(f"2027-01-14 18:02{zone}") == [datetime(2027, 1, 14, 17, 2, tzinfo=UTC)]


@pytest.mark.parametrize("text", ["2027-13-01 18:02", "31/02/2027 18:02", "1405/10/24 18:02"])
def test_a_date_that_cannot_be_known_is_named(dates, text):
    with pytest.raises(InputError, match=f'line 1: "{text}" cannot be read'):
        dates(text)


def test_the_rest_of_the_file_settles_day_and_month_and_then_the_option(dates):
    assert dates("04/01/2027 10:00", "13/01/2027 10:00", day_first=False)[0].month == 1
    assert dates("04/01/2027 10:00", "04/13/2027 10:00")[0].month == 4
    assert dates("12/01/2027 10:00", "01/02/2027 10:00")[0].month == 1
    assert dates("04/01/2027 10:00", day_first=True)[0].month == 1
    assert dates("2027/04/01 10:00", day_first=True)[0].month == 4
    with pytest.raises(InputError, match=r"line 1.*day_first"):
        dates("04/01/2027 10:00", "05/01/2027 10:00")
    with pytest.raises(InputError, match="one way"):
        dates("13/01/2027 10:00", "01/14/2027 10:00")


def test_a_reversed_export_is_not_taken_for_one_that_runs_forwards(dates):
    first, *_ = dates("01/02/2027 11:00", "01/02/2027 10:00", "12/01/2027 10:00")
    assert first == datetime(2027, 2, 1, 11)


def test_a_post_says_when_only_the_option_settled_its_date(posts_in):
    posts = posts_in("[04/01/2027 10:00] Dan\na\n[05/05/2027 10:00] Dan\nb", day_first=True)
    assert [post.ambiguous_date for post in posts] == [True, False]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_today_is_the_day_of_saving_in_the_machines_own_zone(posts_in, monkeypatch):
    # At 09:00 on the 5th in New Zealand, it is still the 4th in UTC.
    with monkeypatch.context() as changed:
        changed.setenv("TZ", "NZST-13")
        time.tzset()
        [post] = posts_in("Dan — Today at 8:04 AM\nhello")
    time.tzset()
    assert (post.time, post.relative_day) == (datetime(2027, 1, 5, 8, 4), True)
