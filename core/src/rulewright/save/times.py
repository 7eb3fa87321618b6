"""Times, as a save holds them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

MINUTE = 60_000_000
"""In the microseconds of a moment."""
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def moment_of(time: datetime) -> int:
    """A number to sort by."""
    return (time - _EPOCH) // _MICROSECOND


def time_to_text(time: datetime) -> str:
    """A named zone is kept, because a day added in it is not always 24 hours."""
    zone = getattr(time.tzinfo, "key", None)
    return f"{time.isoformat()}[{zone}]" if zone else time.isoformat()


def time_from_text(text: str) -> datetime:
    stamp, _, zone = text.removesuffix("]").partition("[")
    time = datetime.fromisoformat(stamp)
    return time.astimezone(ZoneInfo(zone)) if zone else time


def when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"
