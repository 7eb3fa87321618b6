"""One small language for what skills, cards, gear and statuses do.

docs/effects.md shows it to GMs, and docs/effects-for-rulesets.md to the authors of rulesets.
"""

from .cast import Blow, Cast, Modifier, Passive
from .grammar.vocabulary import Entry, StatusWords
from .grammar.words import name_key
from .heeded import Heeded, Heeding
from .hooks import EffectHooks, was_stopped
from .language import Language, StatusRow, statuses_in
from .load import Held, Load
from .orders import GM_CAUSE, Cure, Inflict, apply_order, check_order
from .rules import Amount, Cell, Condition, Effect, Rule, Span, Status, Verb, Who, is_for_the_attack
from .stage import Stage
from .standing import changed

__all__ = [
    "GM_CAUSE",
    "Amount",
    "Blow",
    "Cast",
    "Cell",
    "Condition",
    "Cure",
    "Effect",
    "EffectHooks",
    "Entry",
    "Heeded",
    "Heeding",
    "Held",
    "Inflict",
    "Language",
    "Load",
    "Modifier",
    "Passive",
    "Rule",
    "Span",
    "Stage",
    "Status",
    "StatusRow",
    "StatusWords",
    "Verb",
    "Who",
    "apply_order",
    "changed",
    "check_order",
    "is_for_the_attack",
    "name_key",
    "statuses_in",
    "was_stopped",
]
