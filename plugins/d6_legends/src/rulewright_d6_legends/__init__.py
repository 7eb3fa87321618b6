"""D6 Legends for Rulewright. The Wild Die and the events are exported, for house rules."""

from .events import Hit, Ledger
from .ruleset import Legends
from .sheets.codes import DIFFICULTIES, DieCode

__all__ = ["DIFFICULTIES", "DieCode", "Hit", "Ledger", "Legends"]
