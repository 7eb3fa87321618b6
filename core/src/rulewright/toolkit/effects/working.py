"""The working of an amount in words: `the target's HP (400) / 4`, and not `target.hp`."""

import re
from collections.abc import Mapping

from ... import dice
from .describing import Describer
from .grammar.amounts import VALUE_PATH, value_at
from .grammar.lexicon import Lexicon

_BOUNDED = re.compile(r"\{([^{}]*?)(?: dropped)?, (\d+)(?: dropped)?\}k([lh])1")


class InWords(dice.Expression):
    """It rolls as the expression does. Only the text of its working differs."""

    def __init__(self, expression: dice.Expression, lexicon: Lexicon) -> None:
        self.expression, self.lexicon = expression, lexicon
        self.names, self.comment = expression.names, expression.comment

    def evaluate(self, roll: dice.Roll) -> int:
        total = self.expression.evaluate(roll)
        if roll.working:
            roll.working = [self._worded("".join(roll.working))]
        return total

    def odds(self, values: Mapping[str, int]) -> dice.Odds:
        return self.expression.odds(values)

    def __str__(self) -> str:
        return str(self.expression)

    def _worded(self, working: str) -> str:
        describer = Describer(self.lexicon, "the user")
        while bound := _BOUNDED.search(working):
            end = "most" if bound[3] == "l" else "least"
            working = working.replace(bound[0], f"({bound[1]}, at {end} {bound[2]})")
        working = working.replace(" * 1 / ", " / ").replace(" * ", " × ")
        return VALUE_PATH.sub(
            lambda path: describer.amount(value_at(path[0], self.lexicon).amount()), working
        )
