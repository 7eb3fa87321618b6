"""The time beside an action in a post: `6s`, `0:06`, `(5-13)`, `at 5 seconds`."""

import re
from typing import NamedTuple

from rulewright import Refused

_UNIT = r"\s*(?:seconds?|secs?|s|minutes?|mins?)\b"
_MOMENT = rf"(?:\d{{1,4}}:)?\d{{1,6}}(?:\.\d+)?(?:{_UNIT})?"
_UNTIL = r"\s*(?:->|[-–—~→]|to|until)\s*"
_NOT_A_TIME = r"\w|\.\d|\s*(?:vp|ap|hp|dmg|damage|turn|chapter|left|%)"
_TIME = re.compile(
    rf"(?<![\w.:])(at |from )?({_MOMENT})(?:{_UNTIL}({_MOMENT}))?(?!{_NOT_A_TIME})", re.I
)
ONLY_A_LENGTH = re.compile(rf"\W*{_MOMENT}\W*", re.I)


class Timestamp(NamedTuple):
    start: int | None = None
    length: int | None = None


def timestamp_in(text: str) -> Timestamp:
    time = _TIME.search(text)
    if time is None:
        return Timestamp()
    first = _seconds(time[2])
    if time[3]:
        return Timestamp(first, _seconds(time[3]) - first)
    return Timestamp(start=first) if time[1] else Timestamp(length=first)


def _seconds(moment: str) -> int:
    minutes, _, rest = re.sub(_UNIT, "", moment, flags=re.I).rpartition(":")
    seconds = 60 * int(minutes or 0) + float(rest)
    if "min" in moment.lower():
        seconds *= 60
    if not seconds.is_integer():
        raise Refused(f'Times are whole seconds, and "{moment}" is not.', public=True)
    return int(seconds)
