"""Dice notation, a roller and exact odds, all reading one parse tree.

>>> str(roll("2d10 + 30", source=Entered([3, 7])))
'2d10 (3, 7) + 30 = 40'
>>> odds("4d6kh3")[18]
Fraction(7, 432)
"""

from rulewright.dice.chances import odds
from rulewright.dice.distribution import Contest, Odds
from rulewright.dice.errors import DiceError
from rulewright.dice.expression import Expression, Roll
from rulewright.dice.notation import parse
from rulewright.dice.rolling import roll
from rulewright.dice.sources import Entered, Keyed, Seeded, Source, read_faces

__all__ = [
    "Contest",
    "DiceError",
    "Entered",
    "Expression",
    "Keyed",
    "Odds",
    "Roll",
    "Seeded",
    "Source",
    "odds",
    "parse",
    "read_faces",
    "roll",
]
