"""Finding a post's time among the other words of its heading."""

import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_DIVIDER = re.compile("[»«•·|]")
_CLOCK = re.compile(r"\d(?::|h| h )\d\d|\d{4},? \d\d?\.\d\d")
_YEAR = re.compile(r"\d{4}")
_ONLY_A_DAY = re.compile(r"(?:\w+\.?,?[-./ ]){2,4}\d{4}|\d{4}-\d\d-\d\d")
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
    """The words of the time, or nothing."""
    text = byline.text(separator="\0")
    words = _time_among(text, author)
    is_whole = _YEAR.search(words) and _CLOCK.search(words)
    if not is_whole and (exact := byline.css_first(":is(abbr, span)[title]")):
        # A forum that shows "Today" may give the date in a title. One with a label is an edit's.
        title = exact.attributes["title"] or ""
        if _CLOCK.search(title) and ": " not in title:
            return title
    return words


def _time_among(text: str, author: str) -> str:
    sections = _DIVIDER.split(text)
    for section in sections:
        if _CLOCK.search(section) and (words := _around_the_clock(_pieces(section), author)):
            return words
    vague = [piece for piece in _pieces("\0".join(sections)) if piece.lower().endswith(" ago")]
    if not vague and ("»" in text or _ONLY_A_DAY.fullmatch(text.strip("\0 \t\n"))):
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
