"""The words that cards add to the shared language of effects."""

from typing import Literal

from rulewright.toolkit.effects import Effect, Entry, Language, Status, Verb

Sort = Literal["player", "active", "assist", "item", "host"]
"""What an effect can land on: a player, the card in one of their slots, or the Host."""

DRAWN_DECKS = ("fusion", "character", "assist", "item")
MOST_DRAWN = 10

_VERBS = (
    Verb(
        "ward", "ward", "the next damage that {who} take{s} is reduced by {amount}", amount="needed"
    ),
    Verb("grow", "grow", "{who} gain{s} {amount} attack for good", amount="needed"),
    Verb(
        "weaken", "weaken", "{who} lose{s} {amount} attack for good", "deed", "needed", hostile=True
    ),
    Verb("restore overdrive", "restore|recharge overdrive?", "{who} regain{s} its Overdrive"),
    Verb("kill", "destroy|kill|execute|eliminate", "{who} {is} destroyed", hostile=True),
    Verb(
        "finish",
        "destroy upto hp?",
        "{who} {is} destroyed if it has at most {amount} HP left",
        amount="needed",
        hostile=True,
    ),
    Verb("smash", "smash item?", "{who}, an item, {is} discarded", hostile=True),
    Verb("smash this", "smash|discard this card|item?", "this item is discarded"),
    Verb("return", "return|bounce hand?", "{who} return{s} to its player's hand", hostile=True),
    Verb("return this", "return this card? hand?", "this card returns to your hand"),
    Verb("rob", "steal|rob card?", "you take a random card from {whose} hand", hostile=True),
    Verb(
        "draw",
        "draw card? deck?",
        "you draw {amount} card{plural} from the {name} deck",
        "deed",
        "optional",
        "optional",
        "deck",
    ),
    Verb(
        "summon",
        "summon|spawn|conjure",
        "a copy of {name} joins your board",
        named="needed",
        names="card",
    ),
    Verb("attack", "attack", "{who} {has} {change} attack", "stat", "needed"),
    Verb("block rolls", "block roll", "{who} {adds} block rolls", "stat", "needed"),
    Verb("dodge rolls", "dodge roll", "{who} {adds} dodge rolls", "stat", "needed"),
)

LANGUAGE = Language(
    round="turn",
    verbs=_VERBS,
    groups={
        "active": Entry("my|your? active character?", "your active character"),
        "allies": Entry(
            "all|each|every? my|your? allies, each|every ally", "each of your characters"
        ),
        "player": Entry("my|your|its? player", "you"),
        "foes": Entry(
            "all|each|every? foes|enemies, each|every foe|enemy", "each other active character"
        ),
        "opponents": Entry(
            "all? opponents, each|every opponent, all? other players", "each opponent"
        ),
        "host": Entry("host", "the Host"),
    },
    statuses=[Status("marked", "take 2 more damage from hits", lasts=2)],
    values={"cards": Entry("card in? hand, hand size", "the cards in {whose} hand")},
    shorthands={
        "boost {who} {number}": "{who} {number} more attack",
        "power {who} {number}": "{who} deal {number} more damage",
        "armour {who} {number}": "{who} take {number} less damage from hits",
        "aim {who} {number}": "{who} {number} more attack roll",
        "guard {who} {number}": "{who} {number} more block roll",
        "evade {who} {number}": "{who} {number} more dodge roll",
        "smash self": "smash this",
        "return self": "return this",
        "draw": "draw 1 Fusion",
        "draw {number} card?": "draw {number} Fusion",
    },
    without=("moves", "enters", "check rolls", "initiative rolls"),
)

_CHARACTERS: frozenset[Sort] = frozenset({"active", "assist", "host"})
_WITH_HP: frozenset[Sort] = _CHARACTERS | {"player"}
_LANDS_ON: dict[str, frozenset[Sort]] = {
    "grow": _CHARACTERS,
    "weaken": _CHARACTERS,
    "attack": _CHARACTERS,
    "restore overdrive": frozenset({"active"}),
    "kill": frozenset({"active", "assist"}),
    "finish": frozenset({"active", "assist"}),
    "smash": frozenset({"item"}),
    "return": frozenset({"active", "assist", "item"}),
    "rob": frozenset({"player"}),
}


def lands_on(effect: Effect) -> frozenset[Sort]:
    """Most effects are for anything that has HP."""
    return _LANDS_ON.get(effect.verb.name, _WITH_HP)


def aimed_at(group: str, cell: str) -> list[Effect]:
    """The effects of a cell that land on a group, such as `target`, as the cell is used."""
    rules = LANGUAGE.read(cell).rules
    if group == "target":
        rules = tuple(rule for rule in rules if rule.on_target)
    return [effect for rule in rules for effect in rule.effects if effect.who.group == group]
