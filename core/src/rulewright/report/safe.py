"""Keeping players' text from acting on a terminal."""

import re

UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters but tab and newline, changes of writing direction, and half characters."""
LONGEST_LINK = 300


def safe(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def safe_link(address: str) -> str:
    """A web address with nothing in it that could end a link, or nothing for any other text."""
    if not address.lower().startswith(("http://", "https://")):
        return ""
    from urllib.parse import quote

    quoted = quote(safe(address), safe=":/?#&=%+,;!~")
    return quoted if len(quoted) <= LONGEST_LINK else ""
