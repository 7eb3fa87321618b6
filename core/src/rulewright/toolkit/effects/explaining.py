"""Saying what a lasting thing does, with the numbers that it was given."""

from dataclasses import replace
from functools import lru_cache

from .describing import Describer
from .language import Language
from .rules import Amount, Rule, Who


@lru_cache(maxsize=4096)  # Without it, random play in the Dungeon is a tenth slower.
def explained(
    language: Language,
    cell: str,
    kind: str,
    number: int,
    part: int,
    amount: int,
    subject: str,
    me: str,
) -> str:
    """The arguments from `cell` to `subject` are those of a `Held`."""
    describer, rules = Describer(language, me, passive=True), language.read(cell).rules
    if kind == "status":
        said = describer.sentences(rules)
        said = said.replace("damage equal to its amount", f"{amount} damage")
        said = said.replace("HP equal to its amount", f"{amount} HP")
        return said.replace("its amount", str(amount))
    rule = rules[number]
    if kind != "effect":
        return Describer(language, me).sentences((replace(rule, span=None, delay=None),))
    effect = rule.effects[part]
    if effect.amount:
        is_share = effect.amount.form != "plain" and (
            effect.verb.kind == "stat" or effect.verb.unit == "%"
        )
        size = amount * effect.sign
        words = f"{size}%" if is_share else str(size)
        effect = replace(effect, amount=Amount(str(size), words), most=None)
    who = effect.who if effect.verb.points else Who("self")
    effect = replace(effect, who=who, span=None, name=subject or effect.name)
    conditions = tuple(each for each in rule.conditions if each.ongoing and not rule.trigger)
    return describer.sentences((Rule((effect,), conditions=conditions),))
