"""Set phrases that stand for longer ones, such as `thorns 10`. A ruleset may add its own."""

from collections.abc import Sequence

from .amounts import AmountReader, read_who
from .lexicon import Lexicon
from .words import CellWord, Cursor, as_typed

SHARED = {
    "thorns {amount}": "when hit: hurt attacker {amount}",
    "attackers take {amount} damage?": "when hit: hurt attacker {amount}",
    "recoil {amount}": "hurt self {amount}",
    "{amount} recoil damage?": "hurt self {amount}",
    "{number} hit|strike|attack of|for {amount} damage? each?": "strike {amount} {number} times",
    "resist {name} {amount}": "take {amount} less damage from {name}",
    "resist {amount} {name}": "take {amount} less damage from {name}",
    "shield {who} {number} %": "{who} take {number}% less damage",
    "shield {number} %": "take {number}% less damage",
    "boost {who} {number} %": "{who} deal {number}% more damage",
    "boost {number} %": "deal {number}% more damage",
    "weaken {who} by? {number} %": "{who} deal {number}% less damage",
    "weaken by? {number} %": "target deal {number}% less damage",
    "take at most {amount} damage?": "cap {amount} damage",
    "take at most {amount} damage? from|per|in each|any|1? hit|attack": "cap {amount}",
    "take no more than {amount} damage?": "cap {amount} damage",
    "take no more than {amount} damage? from|per|in each|any|1? hit|attack": "cap {amount}",
    "cannot take more than {amount} damage? from|per|in each|any|1? hit|attack": "cap {amount}",
    "deal at most {amount} damage?": "ceiling {amount}",
    "{amount} of? damage dealt? heal me|you?": "lifesteal {amount}",
    "regen {amount} hp?": "each round: heal {amount}",
    "gain {name} equal to damage": "gain (damage) {name}",
    "gain|grant|get {amount} hp|point? shield|barrier": "absorb {amount}",
    "gain|grant|get shield|barrier of {amount} hp|point?": "absorb {amount}",
    "give|grant {who} {amount} hp|point? shield|barrier": "{who} absorb {amount}",
    "reflect|return {number} % of all damage taken? back?": "reflect {number}%",
    "start|begin with {amount} {name}": "gain {amount} {name}",
    "interrupt {who}": "{who} cannot act this round",
    "interrupt": "target cannot act this round",
    "deal|does no damage": "-100% damage",
    "{who} deal|does no damage": "{who} -100% damage",
    "{who} can only attack|hit me": "taunt {who}",
    "{who} must attack me": "taunt {who}",
    "attack go to source|giver": "taunt",
    "crit|critical hit?": "double damage",
    "immune to? all? damage": "invulnerable",
    "immune to? all? attack|hit": "cancel hits",
}


def rewritten(words: Sequence[CellWord], lexicon: Lexicon, *, whole: bool = False) -> str | None:
    """The longer phrase that a clause stands for, if it is a shorthand.

    A `whole` sentence still has its triggers and durations, which an open slot would swallow.
    """
    for table in (lexicon.shorthands, SHARED):
        for pattern, meaning in table.items():
            if whole and ("{name}" in pattern or "{amount}" in pattern):
                continue
            slots = _match(pattern.split(), words, lexicon)
            if slots is not None:
                return meaning.format(**slots)
    return None


def _match(
    pattern: list[str], words: Sequence[CellWord], lexicon: Lexicon
) -> dict[str, str] | None:
    if not pattern:
        return None if words else {}
    first, rest = pattern[0], pattern[1:]
    if not first.startswith("{"):
        is_there = words and Cursor(words[:1]).sees(first)
        if is_there and (slots := _match(rest, words[1:], lexicon)) is not None:
            return slots
        return _match(rest, words, lexicon) if first.endswith("?") else None
    slot = first.strip("{}")
    for end in range(min(len(words), 24), 0, -1):
        slots = _match(rest, words[end:], lexicon)
        if slots is not None and (text := _filling(slot, words[:end], lexicon)):
            return slots | {slot: text}
    return None


def _filling(slot: str, words: Sequence[CellWord], lexicon: Lexicon) -> str | None:
    """The text of a slot, if these words can fill it."""
    cursor, typed = Cursor(words), as_typed(words)
    if slot == "name":
        return typed if all(word.kind in ("word", "quoted") for word in words) else None
    if slot == "number":
        cursor.take("+|-")
        sign = "-" if words[0].key == "-" else ""
        number = cursor.whole_number()
        return f"{sign}{number}" if number is not None and cursor.done else None
    if slot == "amount":
        is_numeric = words[0].kind != "word" or cursor.sees("half|third|quarter|fifth|amount")
        return typed if is_numeric and AmountReader(cursor, lexicon).sum() and cursor.done else None
    if read_who(cursor, lexicon):
        return typed if cursor.done else None
    own = ["self", "target", *lexicon.groups]
    begun = {group for group in own if group.startswith(typed.lower())}
    return begun.pop() if len(begun) == 1 else None
