"""Players' names on a page: each in its own colour, and unable to turn the text round it."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

COLOURS = 12
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc]+"
"""A word in Hebrew, Arabic or a script like them."""


class PlayerColours:
    def __init__(self, players: Sequence[str]) -> None:
        self._colours = {name: f"p{n % COLOURS}" for n, name in enumerate(players)}
        longest_first = sorted(players, key=len, reverse=True)
        any_name = "|".join(map(re.escape, longest_first))
        names = [rf"(?<!\w)(?:{any_name})(?!\w)"] if players else []
        phrase = f"{_RIGHT_TO_LEFT}(?: {_RIGHT_TO_LEFT})*"
        self._marked = re.compile(f"({'|'.join([*names, phrase])})")

    def colour(self, name: str) -> str:
        """The class that gives a player's colour, or nothing for any other name."""
        return self._colours.get(name, "")

    def __call__(self, text: object) -> Markup:
        """The text as HTML."""
        parts = self._marked.split(str(text))
        html = [str(escape(part)) for part in parts]
        for at in range(1, len(parts), 2):
            html[at] = f'<bdi class="{self.colour(parts[at])}">{html[at]}</bdi>'
        return Markup("".join(html))
