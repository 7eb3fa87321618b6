"""Saying what a lasting thing does, with the numbers that it was given."""

from dataclasses import replace
from functools import lru_cache

from .describing import Describer
from .language import Language
from .rules import SELF, Amount, Rule, Span


@lru_cache(maxsize=4096)  # Without it, random play in the Dungeon is a tenth slower.
def explained(
    language: Language,
    me: str,
    target: str,
    giver: str,
    cell: str,
    kind: str,
    number: int,
    part: int,
    amount: int,
    subject: str,
    uses: int | None,
) -> str:
    """The three names are a `Describer`'s, and the arguments after them a `Held`'s."""
    describer = Describer(language, me, target=target, giver=giver)
    rules, as_passive = language.read(cell).rules, replace(describer, passive=True)
    if kind == "status":
        said = as_passive.sentences(rules) or "It does nothing by itself."
        said = said.replace("damage equal to its amount", f"{amount} damage")
        hp = language.meter_said("hp")
        said = said.replace(f"{hp} equal to its amount", f"{amount} {hp}")
        return said.replace("its amount", str(amount))
    rule = rules[number]
    if kind != "effect":
        return replace(describer, held=True).sentences((replace(rule, delay=None),))
    effect = rule.effects[part]
    if effect.amount:
        is_share = effect.amount.form != "plain" and (
            effect.verb.kind == "stat" or effect.verb.unit == "%"
        )
        size = amount * effect.sign
        words = f"{size}%" if is_share else str(size)
        effect = replace(effect, amount=Amount(str(size), words), most=None)
    who = effect.who if effect.verb.points else SELF
    span = Span(uses=uses) if uses else None
    effect = replace(effect, who=who, span=span, name=subject or effect.name)
    conditions = tuple(
        each._replace(words=each.words.replace("{target.", "{self.")) if each.of_bearer else each
        for each in rule.conditions
        if each.ongoing and not rule.trigger
    )
    return as_passive.sentences((Rule((effect,), conditions=conditions),))
