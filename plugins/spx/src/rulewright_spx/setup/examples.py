"""The sheet of effects to copy, which `template` writes after the tables."""

from rulewright import Grid

from ..language import LANGUAGE, as_passive
from .aims import used_words

SUPPORT, ATTACK = "effect, of a support skill", "effect, of a skill that strikes"
ITEM, MOD, PASSIVE = "effects, of an item", "effect, of a weapon's mod", "passive"

EXAMPLES = {
    SUPPORT: (
        ("I make a friend stronger", "+10 strength for 3"),
        ("I rally the party", "allies get +20% damage for 2"),
        ("I slow an enemy", "-10 quickness for 3"),
        ("I ward a friend", "absorb 30"),
        ("I mend over time", "heal 10 each turn for 3"),
        ("I draw its anger", "taunt target; you get +15% armor for 2"),
        ("I call a wolf", "summon Lamp Wolf for 3"),
        ("I lay a mine", "when a foe enters: hurt them 30, once, hidden"),
        ("The GM must rule on it", "note the target drops its weapon"),
    ),
    ATTACK: (
        ("I finish the weak", "double damage if target hp below 30%"),
        ("I drink what I spill", "heal half of the damage dealt"),
        ("It may daze", "30% chance to stun"),
        ("It pierces any shield", "ignore armor"),
        ("It knocks them back", "push target"),
    ),
    ITEM: (
        ("A grenade", "deal 30 fire damage to the row"),
        ("A potion", "heal 40"),
        ("An antidote", "cure poison"),
    ),
    MOD: (
        ("A keener edge", "+10 damage"),
        ("It hates demons", "+25% damage against demons"),
        ("It sets fire on a critical", "inflict burning"),
        ("It feeds my spells", "on hit: gain 2 energy"),
    ),
    PASSIVE: (
        ("Thorns", "when hit by melee: hurt attacker 5"),
        ("Fury", "+30% damage while hp below 25%"),
        ("Fireproof", "+40% fire armor; immune to burning"),
        ("I rise once", "rise with 20% hp once"),
    ),
}


def example_sheet() -> Grid:
    rows = [
        (ability, column, cell, _meaning(column, cell))
        for column, examples in EXAMPLES.items()
        for ability, cell in examples
    ]
    header = ("The ability", "Its column", "The cell", "What the sheet says")
    return Grid(header, rows, "Effects to copy")


def _meaning(column: str, cell: str) -> str:
    if column in (SUPPORT, ITEM):
        return used_words(cell)
    if column == ATTACK:
        return LANGUAGE.describe(cell, attack=True)
    return LANGUAGE.describe(as_passive(cell, "weapon") if column == MOD else cell, passive=True)
