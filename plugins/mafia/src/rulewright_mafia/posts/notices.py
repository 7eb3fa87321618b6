"""What a post asks of the GM: more time, or leave of absence (V/LA)."""

import re
from collections.abc import Iterable

from rulewright import Found

from ..actions import Back, Extend, Vla

VLA = r"v[/\\.]? ?la\b"
_TO_THE_GM = r"^\W*(?:@?\w+\s*[:,]\s*)?"
_I_AM = r"\bi(?:['’]?m|['’]?ll| am| will| shall)(?: (?:also|be|going|to|gonna|go|on|now))* "
_GOING = (
    rf"{_TO_THE_GM}(?:declaring |going |on )*{VLA}(?!\s*(?:\?|is\b|noted))",
    rf"{_I_AM}{VLA}",
    rf"(?<!n't )(?<!not )\b(?:put|mark|set|list) me (?:down )?(?:as |on |for |to )?{VLA}",
)
_RETURNING = (
    rf"(?:{_TO_THE_GM}|{_I_AM})(?:back from|off|no longer(?: on)?) (?:my )?{VLA}",
    rf"{_TO_THE_GM}(?:my )?{VLA} (?:is )?(?:over|ended)\W*$",
)
_EXTEND = frozenset({"extend", "extension", "extention"})
_ROUND_EXTEND = frozenset("i request requesting please a an the deadline day".split())


def extension_in(texts: Iterable[str]) -> list[Found]:
    """`Extend`, `Mod: requesting a deadline extension`."""
    for text in (text.lower() for text in texts if "?" not in text):
        for request in (text, re.sub(_TO_THE_GM, "", text)):
            words = set(re.findall(r"\w+", request)) - _ROUND_EXTEND
            if words and words <= _EXTEND:
                return [Extend()]
    return []


def absence_in(lines: Iterable[str], *, away: bool) -> list[Found]:
    """V/LA need not be bold, but must be the poster's own."""
    for line in lines:
        if any(re.search(pattern, line, re.I) for pattern in _RETURNING):
            return [Back()] if away else []
        if any(re.search(pattern, line, re.I) for pattern in _GOING):
            return [] if away else [Vla()]
    return []
