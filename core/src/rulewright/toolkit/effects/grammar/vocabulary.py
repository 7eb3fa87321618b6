"""The words that every ruleset shares. `words.spellings` explains how phrases are written."""

from functools import partial
from typing import NamedTuple

from ..rules import Side, Status, Unit, Verb


class Entry(NamedTuple):
    """A trigger, a group, a value, a meter or a tag: the ways to write it, and how it is said."""

    words: str
    says: str
    other: str = ""
    """Of a ruleset's trigger: what its other party is called, if it has one."""


class StatusWords(NamedTuple):
    """How a status is spoken of."""

    state: str = ""
    """What its bearer is, such as `stunned`."""
    amount: str = "amount {amount}"
    """What its amount does."""
    unit: Unit = "round"
    """What its durations count."""


def _ban(name: str, words: str, says: str = "", *, hostile: bool = True) -> Verb:
    return Verb(name, words, "{who} " + (says or name), "flag", hostile=hostile, plans=hostile)


def _stat(name: str, words: str, says: str, side: Side = "", *, hostile: bool = False) -> Verb:
    return Verb(name, words, says, "stat", "needed", hostile=hostile, side=side)


_attack = partial(Verb, kind="flag", side="attack")
_defence = partial(Verb, kind="flag", side="defence")

DEEDS = (
    Verb(
        "hurt",
        "hurt|damage|deal|take|suffer, deal|do|does|inflict|take|suffer|hurt|cause damage",
        "{who} take{s} {amount}",
        amount="needed",
        named="optional",
        names="tag",
        hostile=True,
    ),
    Verb(
        "strike",
        "strike|attack|hit|counterattack|counter damage? back|again?",
        "{me} strike{my_s} {whom} for {amount}",
        amount="needed",
        named="optional",
        names="tag",
        hostile=True,
    ),
    Verb("heal", "heal|healed|mend", "{who} regain{s} {amount}", amount="needed", named="optional"),
    Verb(
        "gain",
        "gain|get|give|grant|restore|recover|regain|refund|add|earn|store|build|enter|become",
        "{who} gain{s} {amount}",
        amount="optional",
        named="optional",
    ),
    Verb(
        "inflict",
        "inflict|apply|cause|put|make",
        "{who} get{s} {amount}",
        amount="optional",
        named="needed",
        hostile=True,
    ),
    Verb(
        "lose",
        "lose|spend|pay|cost|consume|sacrifice|reset|expend",
        "{who} lose{s} {amount}",
        amount="optional",
        named="optional",
    ),
    Verb("drain", "drain", "{who} lose{s} {amount}", "deed", "optional", "optional", hostile=True),
    Verb(
        "steal",
        "steal|siphon|leech",
        "{me} steal{my_s} {amount} from {whom}",
        amount="optional",
        named="optional",
        hostile=True,
    ),
    Verb(
        "pass",
        "pass|transfer|donate",
        "{me} pass{my_es} {amount} to {whom}",
        amount="optional",
        named="needed",
    ),
    Verb(
        "set",
        "set|rewind|revert back?",
        "{me} set{my_s} {whose} {name} to {amount}",
        "deed",
        "needed",
        "needed",
    ),
    Verb(
        "swap",
        "swap|exchange|trade|switch",
        "{me} swap{my_s} {name} with {whom}",
        named="needed",
        hostile=True,
    ),
    Verb(
        "cure",
        "cure|cleanse|clear|remove|end|lift|thaw",
        "{who} {is} rid of {amount}",
        amount="optional",
        named="optional",
    ),
    Verb(
        "dispel",
        "dispel|purge|strip",
        "{who} lose{s} {amount}",
        amount="optional",
        named="optional",
        hostile=True,
    ),
    Verb(
        "extend",
        "extend|prolong round?",
        "{whose} {name} lasts {amount} longer",
        amount="needed",
        named="needed",
    ),
    Verb("kill", "kill|execute|eliminate|die instantly?", "{who} fall{s} at once", hostile=True),
    Verb(
        "revive",
        "revive|resurrect|rise|rebirth again?, come back",
        "{who} rise{s} again with {amount}",
        amount="optional",
        named="optional",
    ),
    Verb(
        "summon",
        "summon|spawn|conjure",
        "{me} summon{my_s} {name}",
        amount="optional",
        named="needed",
        names="creature",
    ),
    Verb("note", "note", "for the GM to carry out: {name}", named="rest"),
)

STATS = (
    _stat(
        "dealt",
        "damage|deal|power, deal|do|does|dealt|outgoing damage",
        "{who} deal{s} {change} damage",
        "attack",
    ),
    _stat(
        "taken",
        "take|taken, take|taken|receive|received|suffer|incoming damage",
        "{who} take{s} {change} damage{hits}",
        "defence",
        hostile=True,
    ),
    _stat("healing given", "healing|heal given|done|dealt?", "{who} give{s} {change} healing"),
    _stat(
        "healing received",
        "healing received|receive|taken|incoming",
        "{who} receive{s} {change} healing",
    ),
    _stat("attack rolls", "attack roll, accuracy", "{who} {adds} attack rolls"),
    _stat("defence rolls", "defence roll", "{who} {adds} defence rolls"),
    _stat("damage rolls", "damage roll", "{who} {adds} damage rolls"),
    _stat("healing rolls", "healing roll", "{who} {adds} healing rolls"),
    _stat("check rolls", "check roll?", "{who} {adds} checks"),
    _stat("initiative rolls", "initiative roll?", "{who} {adds} initiative"),
    _stat("rolls", "roll", "{who} {adds} all rolls"),
)

FLAGS = (
    _attack(
        "lifesteal",
        "lifesteal|vampiric, life steal",
        "{who} regain{s} {amount} of the damage dealt as HP",
        amount="needed",
        unit="%",
    ),
    _attack("ceiling", "ceiling", "{whose} attack deals at most {amount} damage", amount="needed"),
    _attack("miss", "miss", "{whose} attack misses", hostile=True),
    _attack(
        "undodgeable",
        "undodgeable|unavoidable, cannot dodged|miss|evaded, ignore dodge, never miss, always hit",
        "{whose} attack cannot be dodged",
    ),
    _attack(
        "pierce",
        "pierce|piercing|unblockable, cannot blocked, ignore|pierce block|guard",
        "{whose} attack cannot be blocked",
    ),
    _attack(
        "true damage",
        "true damage, ignore|pierce|bypass shield|barrier|defence|armour",
        "{whose} attack passes shields, barriers and all else that lessens damage",
    ),
    _defence(
        "absorb",
        "absorb|barrier|wall damage|hp?, shield hp|point, temporary|temp hp",
        "a barrier on {whom} absorbs the next {amount} damage",
        amount="needed",
    ),
    _defence(
        "cancel",
        "cancel|negate|nullify|parry|avoid|evade|dodge|block|ignore damage?, "
        "invulnerable|invincible, take no damage",
        "{who} take{s} no damage{hits}",
    ),
    _defence(
        "reflect",
        "reflect|return damage? back?",
        "{who} send{s} {amount} of a hit back to the attacker",
        amount="optional",
        unit="%",
    ),
    _defence(
        "cap",
        "cap|limit damage? taken?",
        "{who} take{s} at most {amount} damage at a time{hits}",
        amount="needed",
    ),
    _defence(
        "survive",
        "survive|endure killing|lethal|fatal? blow|damage? hp?, cannot die|fall",
        "{who} survive{s} a killing hit with {amount} HP",
        amount="optional",
    ),
    _defence(
        "convert",
        "convert damage? healing?, heal|healed instead",
        "{who} {is} healed for {amount} of the damage instead",
        amount="optional",
        unit="%",
    ),
    _defence(
        "protect",
        "protect|cover|bodyguard",
        "{me} take{my_s} {amount} of each hit on {whom} in their place",
        amount="optional",
        unit="%",
    ),
    _defence(
        "redirect",
        "redirect|share|divert damage? taken?",
        "{who} take{s} {amount} of each hit on {me} instead",
        amount="optional",
        unit="%",
        hostile=True,
        points=True,
    ),
    _defence(
        "buffer",
        "redirect|divert|convert|absorb damage? taken?, damage? taken? come|go off instead?",
        "{whose} {name}, as far as it goes, takes {amount} of the damage to {whom}",
        amount="optional",
        named="needed",
        names="meter",
        unit="%",
    ),
    Verb(
        "immune",
        "immune|immunity",
        "{who} {is} immune to {name}",
        "flag",
        named="needed",
        names="tag",
    ),
    _ban("cannot act", "cannot act, skip|lose round|action"),
    _ban("cannot move", "cannot move|leave"),
    _ban("cannot attack", "cannot attack"),
    _ban("cannot use skills", "cannot use|cast skill|spell, cannot cast"),
    _ban("cannot block", "cannot block"),
    _ban("cannot dodge", "cannot dodge"),
    Verb(
        "cannot be healed",
        "cannot heal|healed, no healing",
        "{who} cannot be healed",
        "flag",
        hostile=True,
    ),
    _ban("cannot be targeted", "cannot targeted|attacked, untargetable", hostile=False),
)

VERBS = (*DEEDS, *STATS, *FLAGS)

DIRECTIONS = {
    "more|extra|bonus|additional|increase|increased|raise|boost|higher|longer|slower": 1,
    "less|fewer|reduce|reduced|reduction|decrease|decreased|lower|lowered|shorter|faster": -1,
}
FILLERS = (
    "to|by|of|on|at|for|from|with|in|into|as|is|has|that|all|each|every|any|also|will|can|next|"
    "point|attack|hit|this|own|amount|now|immediately|equal|much|but|only|worth|flat|=|(|)|!|get|gain"
)
"""Words that may be left over in a clause, where they are not its verb."""

GROUPS = {
    "self": Entry(
        "self|me|myself|my|i|you|your|yourself|user|caster|bearer|holder|wearer|wielder", "you"
    ),
    "target": Entry(
        "target|foe|enemy|opponent|victim|attacker|attackers|killer|ally|friend|"
        "it|its|them|they|their",
        "the target",
    ),
    "foes": Entry("all|each|every? foes|enemies|opponents, each|every foe|enemy", "each foe"),
    "allies": Entry("all|each|every? allies|party|team, each|every ally", "each ally"),
    "other foes": Entry("all? other foes|enemies, each|every other foe|enemy", "each other foe"),
    "other allies": Entry("all? other allies, each|every other ally", "each other ally"),
    "others": Entry(
        "all? others, everyone|everybody else, all? other players|fighter, "
        "each|every other player|fighter, everyone|everybody but|except me|you|self",
        "everyone else",
    ),
    "other others": Entry(
        "all? bystander, everyone|everybody else? but|except target, "
        "everyone|everybody else? but|except target and me, "
        "everyone|everybody else? but|except me and target",
        "everyone but you and the target",
    ),
    "everyone": Entry("everyone|everybody|players, all players", "everyone"),
    "source": Entry("source|giver|inflicter", "whoever gave it"),
}
ONE_OF = {
    "foe|enemy|opponent|target|foes|enemies|opponents": "foes",
    "ally|friend|allies": "allies",
    "player|fighter|character|players": "others",
}
"""The group that a single one is picked from, as in `a random foe`."""

VALUES = {
    "damage": Entry("damage dealt|done|taken?, that damage", "the damage"),
    "amount": Entry("amount|potency", "its amount"),
    "stacks": Entry("stack", "its stacks"),
    "spent": Entry("spent, amount|hp|vp spent|drained|lost", "the points just spent or drained"),
    "round": Entry("round number|count, current round, round", "the {round}s so far"),
    "taken_now": Entry("damage taken|took this round", "the damage that {who} took this {round}"),
    "taken_last": Entry(
        "damage that? i|you|user? taken|took in? last|previous round",
        "the damage that {who} took last {round}",
    ),
    "taken_ever": Entry(
        "total damage taken, damage taken so far, damage taken in total",
        "all the damage that {who} {has} taken",
    ),
    "dealt_now": Entry("damage dealt this round", "the damage that {who} dealt this {round}"),
    "dealt_last": Entry(
        "damage that? i|you|user? dealt in? last|previous round",
        "the damage that {who} dealt last {round}",
    ),
    "dealt_ever": Entry(
        "total damage dealt, damage dealt so far, damage dealt in total",
        "all the damage that {who} {has} dealt",
    ),
    "last_hit": Entry("last hit taken?", "the last hit that {who} took"),
    "hp_now": Entry("hp at start of this? round", "{whose} HP as this {round} began"),
    "hp_last": Entry(
        "hp last round, hp 1? round ago, what it is 1? round ago",
        "{whose} HP as the last {round} began",
    ),
    "kills": Entry("kill|kills|elimination", "{whose} kills"),
    "uses": Entry("previous|earlier? use, time|times used", "the earlier uses of this skill"),
    "streak": Entry(
        "streak, consecutive use, use in row", "the earlier uses of this skill in a row"
    ),
    "foes": Entry("number? of? foes|enemies|foe|enemy here|nearby?", "the foes near {whom}"),
    "allies": Entry("number? of? other? allies|ally here|nearby?", "the allies near {whom}"),
    "others": Entry(
        "other player|players|character|fighter here|nearby?", "the others near {whom}"
    ),
    "debuffs": Entry("debuff", "the harmful effects on {whom}"),
    "buffs": Entry("buff", "the helpful effects on {whom}"),
}

TRIGGERS = {
    "hit": Entry(
        "is|get hit|struck|attacked, struck|attacked, take hit, is|get? hit by attack|foe|enemy",
        "{who} {is} hit",
    ),
    "damaged": Entry("is|get? damaged|hurt, take damage, lose hp", "{who} take{s} damage"),
    "hits": Entry("hit|strike|attack, land hit|attack, deal damage", "{who} hit{s}"),
    "misses": Entry("miss, is? dodged", "{who} miss{es}"),
    "blocks": Entry("successful|successfully? block hit|attack?", "{who} block{s} a hit"),
    "dodges": Entry("successful|successfully? dodge hit|attack?", "{who} dodge{s} a hit"),
    "healed": Entry("is|get? healed", "{who} {is} healed"),
    "heals": Entry("heal", "{who} heal{s} somebody"),
    "kills": Entry(
        "kill|eliminate|defeat, get kill, knock somebody|someone|foe|enemy? out",
        "{who} defeat{s} somebody",
    ),
    "falls": Entry(
        "fall|die|dies|death, is? killed|defeated|eliminated|destroyed, is? knocked out",
        "{who} fall{s}",
    ),
    "would fall": Entry("would fall|die", "{who} would fall"),
    "acts": Entry("act|action, use skill", "{who} act{s}"),
    "moves": Entry("move|moving|leave area?", "{who} move{s}"),
    "enters": Entry("enter|arrive this|my|your? area|here?", "{who} enter{s} the area"),
    "afflicted": Entry("is? afflicted, get|gain status", "{who} get{s} a status"),
    "expires": Entry("expire, wear off, run out", "it runs out"),
    "cured": Entry("is? cured|removed|dispelled|cleansed", "it is cured"),
    "ends": Entry("end", "it runs out or is cured"),
    "breaks": Entry("barrier|wall|shield? break", "{whose} barrier breaks"),
    "round starts": Entry("round start|begin", "a {round} starts"),
    "round ends": Entry("round end", "a {round} ends"),
}

TAGS = {
    "repeated": Entry(
        "repeated, same skill, skill that has hit me|you? before", "a skill that has hit before"
    ),
    "near": Entry("still? in my|your|same? area, still? near|nearby|here", "in the same area"),
    "alone": Entry("alone", "alone"),
    "damaged": Entry("damaged|hit|hurt this round", "has been damaged this {round}"),
}

KINDS = {
    "debuff": Entry(
        "all|any? debuff|status|ailment|condition effect?, all? harmful|bad effect|status",
        "every harmful effect",
    ),
    "buff": Entry("all|any? buff, all? helpful|good effect|status", "every helpful effect"),
    "everything": Entry("everything, all effect", "every lasting effect"),
}
"""Kinds of lasting effect, to cure, steal or be immune to."""

_HURTS = "{amount} damage each {unit}"
STATUSES_SAID = {
    "poison": StatusWords("poisoned", _HURTS),
    "burn": StatusWords("burning", _HURTS),
    "bleed": StatusWords("bleeding", _HURTS),
    "regeneration": StatusWords("regenerating", "{amount} HP back each {unit}"),
    "stun": StatusWords("stunned"),
    "freeze": StatusWords("frozen"),
    "sleep": StatusWords("asleep"),
    "root": StatusWords("rooted"),
    "silence": StatusWords("silenced"),
    "blind": StatusWords("blinded"),
    "invisible": StatusWords("invisible"),
}
_OVER_TIME = "5% of max hp"
STATUSES = (
    Status("poison", "each round: hurt self amount", 3, _OVER_TIME, aliases=("poisoned",)),
    Status("burn", "each round: hurt self amount", 3, _OVER_TIME, aliases=("burning", "burned")),
    Status("bleed", "each round: hurt self amount", 3, _OVER_TIME, 5, aliases=("bleeding",)),
    Status("regeneration", "each round: heal amount", 3, _OVER_TIME, aliases=("regenerate",)),
    Status("stun", "cannot act", 1, aliases=("stunned", "paralyse", "paralyze", "paralysed")),
    Status("freeze", "cannot act; when hit by fire: end freeze", 1, aliases=("frozen",)),
    Status("sleep", "cannot act; when damaged: end sleep", 2, aliases=("asleep",)),
    Status("root", "cannot move", 1, aliases=("rooted", "snare", "snared")),
    Status("silence", "cannot use skills", 1, aliases=("silenced",)),
    Status("blind", "50% chance to miss", 2, aliases=("blinded",)),
    Status("invisible", "cannot be targeted; when you hit: end invisible", 2, aliases=("stealth",)),
)
