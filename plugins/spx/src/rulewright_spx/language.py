"""SPX's words in the shared language of effects, and the cells that are written in it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from rulewright import Names, read_by
from rulewright.toolkit.effects import Entry, Language, Rule, StatusWords, Verb

from .vocabulary import ATTRIBUTE_SPELLINGS, DAMAGE_TYPES, TYPE_SPELLINGS

BOOSTABLE = ("aim", "strength", "spirit", "quickness", "dexterity", "speed", "jump")
"""The attributes that an effect can change. For the other two, it changes the meter's maximum."""
_SPELT = {"strength": "strength|str", "dexterity": "dexterity|dex", "jump": "jump height?"}


def _stat(name: str, words: str, unit: str = "", *, hostile: bool = False) -> Verb:
    says = "{who} {has} {change} " + name
    return Verb(name, words, says, "stat", "needed", unit=unit, hostile=hostile)


_STATS = (
    *(_stat(name, _SPELT.get(name, name)) for name in BOOSTABLE),
    Verb(
        "critical chance",
        "critical|crit chance|rate?",
        "{who} {has} {change} critical chance",
        "stat",
        "needed",
        side="attack",
        unit="%",
    ),
    _stat("chance to dodge", "dodge|evade chance, evasion", "%"),
    Verb(
        "armor",
        "armour|defence|resistance",
        "{who} {has} {change} armor",
        "stat",
        "needed",
        side="defence",
        unit="%",
    ),
    Verb(
        "cost",
        "energy cost",
        "{whose} skills cost {change}",
        "stat",
        "needed",
        hostile=True,
        unit="energy",
    ),
)
_IN_A_FIGHT = (
    Verb("cannot aim", "cannot aim", "{who} can act only on themselves", "flag", hostile=True),
    Verb("taunt", "taunt|provoke", "{who} tag{s} {me}", hostile=True),
    Verb("untag", "untag, break|drop|lose tag", "every tag on {whom} is broken"),
    Verb("phase", "phase|teleport", "{who} {is} thrown to another row, which breaks every tag"),
    Verb(
        "push",
        "push|knock|shove back?, knockback",
        "{who} {is} pushed to their back row",
        hostile=True,
    ),
    Verb("pull", "pull|drag", "{who} {is} pulled to the front row", hostile=True),
    Verb("again", "act again, haste", "{who} act{s} again at once"),
)
_OF_GEAR = (
    Verb(
        "slay",
        "slay",
        "a critical can kill a {name} for good",
        "flag",
        named="needed",
        names="race",
    ),
    Verb("enhance", "enhance", "it adds to an attribute", "flag"),
    Verb(
        "stretch",
        "stretch",
        "only a were can wear it, and in were form it keeps {amount} of its armor",
        "flag",
        "needed",
        unit="%",
    ),
    Verb(
        "gel",
        "gel",
        "{whose} weapon does {name} damage, until it is wiped",
        named="needed",
        names="type",
    ),
    Verb("unlock", "unlock", "it opens a locked chest"),
    Verb(
        "chip",
        "chip",
        "it goes into an armor, and adds {amount} to {name}",
        "deed",
        "needed",
        "needed",
        "attribute",
    ),
    Verb("hold", "hold", "it holds {amount} lb", amount="needed"),
    Verb(
        "weigh",
        "weigh",
        "what is in it counts for {amount} of its weight",
        amount="needed",
        unit="%",
    ),
)
_SHORT_FORMS = {
    # A number that comes last is a percent, as the book gives it.
    "restore hp {number}": "heal {number}%",
    "restore energy|en {number}": "restore {number}% energy",
    "steal hp {number}": "steal {number}% hp",
    "steal energy|en {number}": "steal {number}% energy",
    "revive {number}": "revive target {number}%",
    "stretch {number}": "stretch {number}%",
    "bane {name} {number} %?": '+{number}% damage against "{name}"',
    "kill {who}": "execute {who}",
    "kill {name}": 'slay "{name}"',
    "earn {name}": "when you kill: gain (amount) {name}",
    "contain {amount} {number} %?": "hold {amount}, weigh {number}%",
    "chip hp {number}": 'chip {number} "Hit Points"',
    "chip {name} {number}": 'chip {number} "{name}"',
    "{number} %? to hit": "{number} attack rolls",
    "is|always|guaranteed critical|crit hit?": "+100% critical chance",
    "extra action|round": "act again",
}

LANGUAGE = Language(
    round="turn",
    counts_actions=True,
    meters={"hp": Entry("hp|life", "health"), "energy": Entry("energy|en|mana|mp|vp", "energy")},
    verbs=(*_STATS, *_IN_A_FIGHT, *_OF_GEAR),
    triggers={
        "crits": Entry(
            "land|score? critical|crit hit|strike?", "{who} land{s} a critical", "the target"
        ),
        "critted": Entry(
            "is? critically hit, take|suffer critical|crit hit?, "
            "is? hit with|by critical|crit hit?",
            "{who} take{s} a critical",
            "the attacker",
        ),
    },
    groups={
        "row": Entry(
            "target|its|their|that|same? whole|entire? row, "
            "everyone in target|its|their|that|same? row",
            "everyone in the target's row",
        ),
        "own row": Entry(
            "my|your|own own? row, allies in my|your row", "each ally in the same row"
        ),
        "front row": Entry("whole|entire? enemy|foe? front row|line", "everyone in the front row"),
        "back row": Entry("whole|entire? enemy|foe? back row|line", "everyone in the back row"),
    },
    values={
        **{name: Entry(_SPELT.get(name, name), "{whose} " + name) for name in BOOSTABLE},
        "rank": Entry("skill? rank", "the skill's rank"),
    },
    tags={
        **{name: Entry(name, name) for name in (*DAMAGE_TYPES, "melee", "unarmed")},
        "ranged": Entry("ranged|range", "a ranged attack"),
        "cold": Entry("cold|ice|frost", "cold"),
        "spell": Entry("spell|magic", "spells"),
        "boss": Entry("boss|bosses", "a boss"),
        "were": Entry("weres|werewolf|werewolves", "a were"),
        "shifted": Entry("shifted, were form", "in were form"),
    },
    statuses_said={
        "poison": StatusWords("poisoned", "{amount} damage each action", "action"),
        "burn": StatusWords("burning", "{amount} fire damage each action", "action"),
        "malaise": StatusWords("", "{amount} energy lost each action", "action"),
        "freeze": StatusWords("frozen", unit="action"),
        "blind": StatusWords("blinded", unit="action"),
        "root": StatusWords("snared", unit="action"),
    },
    shorthands=_SHORT_FORMS,
    without=(
        "pierce",
        "cannot block",
        "blocks",
        "defence rolls",
        "check rolls",
        "initiative rolls",
    ),
    of_the_skill=("hold", "weigh"),
)

Cell = Annotated[str, read_by(LANGUAGE.read)]
_ITEM_VERBS = ("restore", "revive", "cure", "gel", "unlock", "chip", "contain")
_WORDS_AFTER: dict[str, Iterable[str] | Mapping[str, str]] = {
    "restore": ("health", "energy"),
    "steal": ("health", "energy"),
    "earn": ("experience", "credits"),
    "gel": TYPE_SPELLINGS,
    "chip": ATTRIBUTE_SPELLINGS,
}
_MOMENTS = {
    "weapon": ("when you hit", "when you land a critical"),
    "armor": ("when you are hit", "when you take a critical"),
}


def _spelt_out(typed: Any) -> Any:
    """A short form may abbreviate its word, as in `chip quick 2`, and its number is a percent."""
    short = re.fullmatch(r"(\w+) ([a-z_ ]+?)( \d+)?%?", str(typed).lower())
    if short and short[1] in _WORDS_AFTER:
        meant = Names(_WORDS_AFTER[short[1]])
        if len(found := meant.exact(short[2]) or meant.starting(short[2])) == 1:
            return f"{short[1]} {found[0]}{short[3] or ''}"
    return re.sub(r"(?i)^(revive \d+)%$", r"\1", typed) if isinstance(typed, str) else typed


def _item_cells(typed: Any) -> Any:
    """A list of short forms is a cell each. Any other text is one cell, commas and all."""
    if not isinstance(typed, str):
        return typed
    parts = [part.strip() for part in re.split("[,;/]", typed) if part.strip()]
    return parts if all(part.lower().startswith(_ITEM_VERBS) for part in parts) else [typed]


GearCell = Annotated[Cell, BeforeValidator(_spelt_out)]
ItemCells = Annotated[tuple[GearCell, ...], BeforeValidator(_item_cells)]


def as_passive(text: str, on: str) -> str:
    """Item Mods: what names no moment happens on a critical, or with a chance, on any hit."""
    passages = []
    for passage in text.split(";"):
        is_else = passage.strip().lower().startswith(("otherwise", "else"))
        rules = () if is_else else LANGUAGE.read(passage).rules
        if rules and _waits_for_a_moment(rules[0]):
            any_hit, critical = _MOMENTS[on]
            passage = f"{any_hit if rules[0].chance else critical}: {passage}"
        passages.append(passage)
    return ";".join(passages)


def _waits_for_a_moment(rule: Rule) -> bool:
    raises_a_maximum = any(effect.name.startswith("max_") for effect in rule.effects)
    is_barrier = any(effect.verb.name == "absorb" for effect in rule.effects)
    return not (rule.stands or rule.trigger or raises_a_maximum or is_barrier)


@lru_cache(maxsize=1024)
def in_words(cell: str, me: str = "you", *, passive: bool = False, attack: bool = False) -> str:
    """A cell in plain words. A bot is shown every sheet at every move, so they are kept."""
    return LANGUAGE.describe(cell, me=me, passive=passive, attack=attack)


def number_in(cell: str, verb: str) -> int | None:
    """The number that a fact about gear has, such as the pounds that a container holds."""
    amounts = (effect.amount for effect in LANGUAGE.read(cell).effects if effect.verb.name == verb)
    return next((amount.number for amount in amounts if amount), None)
