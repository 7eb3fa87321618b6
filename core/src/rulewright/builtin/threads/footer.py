"""The zone that a forum states at the foot of its page, as in "All times are GMT +2"."""

import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from rulewright.threads import StatedZone

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_IN_ANY_SKIN = ':is(li, p, div, span, td):lexbor-contains("All times are")'
_OFFSET = re.compile(
    r"(?<!\d )\b(?:UTC|GMT|WEZ)\b"  # After a number it is a deadline, as in "20:00 UTC".
    r"(?: ?(?P<sign>[-+]) ?(?P<hours>\d\d?(?:\.\d+)?)(?::(?P<minutes>\d\d))?)?"
)
_AS_PHPBB_3_1 = re.compile(r"UTC[-+]\d\d:\d\d")
_DAYLIGHT_SAVING = re.compile(r"[^\[]{0,12}\[")
"""phpBB 3.0 writes "UTC - 5 hours [ DST ]" for what is in fact four hours."""
_FARTHEST = timedelta(hours=14)
_REGIONS = ("Europe", "America", "Asia", "Australia", "Africa", "Pacific", "Atlantic")


def stated_zone(root: "LexborNode", places: str) -> StatedZone | None:
    """`places` selects where the forum program writes it, in any language."""
    for node in reversed(root.css(f"{places}, {_IN_ANY_SKIN}")):
        if zone := _zone_in(node):
            return zone
    return None


def _zone_in(node: "LexborNode") -> StatedZone | None:
    text = " ".join(node.text().replace("\N{MINUS SIGN}", "-").split())
    found = _OFFSET.search(text)
    if not found:
        return None
    offset = timedelta(hours=float(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    if offset > _FARTHEST:
        return None
    if found["sign"] == "-":
        offset = -offset
    # Since 3.1, phpBB shows each post with the daylight saving of its own day. The offset is only
    # today's, and its title names the zone. Older forums add one offset to every post.
    for titled in node.css(":is(span, abbr)[title]"):
        if titled.text(strip=True) == found[0]:
            named = _named(titled.attributes["title"] or "")
            return StatedZone(named or timezone(offset), is_exact=named is not None)
    if _DAYLIGHT_SAVING.match(text, found.end()):
        offset += timedelta(hours=1)
    return StatedZone(timezone(offset), is_exact=not _AS_PHPBB_3_1.fullmatch(found[0]))


def _named(title: str) -> tzinfo | None:
    """The title may be translated, as in Europa/Berlin."""
    name = title.strip().replace(" ", "_")
    city = name.partition("/")[2]
    for key in (name, *(f"{region}/{city}" for region in _REGIONS)):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(key)
    return None
