"""Finding a post's time among the other words of its heading."""

import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_DIVIDER = re.compile("[»«•·|]")
_CLOCK = re.compile(r"\d(?::|h| h )\d\d|\d{4},? \d\d?\.\d\d")
_YEAR = re.compile(r"\d{4}")
_SECONDS_DIGITS = (9, 10)
_MILLISECONDS_DIGITS = (12, 13)


def time_of(attribute: str) -> datetime | str:
    """An attribute may count seconds or milliseconds from 1970."""
    if attribute.isdecimal() and len(attribute) in _SECONDS_DIGITS:
        return datetime.fromtimestamp(int(attribute), UTC)
    if attribute.isdecimal() and len(attribute) in _MILLISECONDS_DIGITS:
        return datetime.fromtimestamp(int(attribute) // 1000, UTC)
    return attribute


def time_in(byline: "LexborNode", author: str) -> str:
    """The words of the time, or nothing. An exact time that a tag holds is taken first."""
    if exact := byline.css_first("time[datetime], :is(abbr, span)[title]"):
        given = exact.attributes.get("datetime") or exact.attributes.get("title") or ""
        # A title may instead say when the post was last edited, after a label.
        if _CLOCK.search(given) and ": " not in given:
            return given
    sections = _DIVIDER.split(byline.text(separator="\0"))
    for section in sections:
        if _CLOCK.search(section) and (words := _around_the_clock(_pieces(section), author)):
            return words
    vague = [piece for piece in _pieces("\0".join(sections)) if piece.lower().endswith(" ago")]
    if not vague and "»" in byline.text():
        vague = _pieces(sections[-1])
    return vague[0] if vague else ""


def _pieces(section: str) -> list[str]:
    """The runs of text between tags."""
    return [" ".join(piece.split()) for piece in section.split("\0") if piece.strip()]


def _around_the_clock(pieces: list[str], author: str) -> str:
    """The piece with the clock. The day may be in the one before, as in <b>Today</b> at 6:02."""
    day = ""
    for piece in pieces:
        if piece == author or piece.endswith(":"):
            day = ""
        elif not _CLOCK.search(piece):
            day = piece
        else:
            words = piece.rpartition(": ")[2]
            return words if _YEAR.search(words) else f"{day} {words}".strip()
    return ""
