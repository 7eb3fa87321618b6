"""The sheet of examples in the template: abilities in a player's words, and cells to copy."""

from rulewright import Grid

from ..combat.language import LANGUAGE

EXAMPLES = {
    "damage": (
        ("It hits harder, the more hurt I am", "40 + 20% of missing hp"),
        ("It gives back what I took last chapter", "damage taken last chapter"),
        ("A quarter of their HP, but 200 at most", "25% of target hp, up to 200"),
        ("It grows with my charges", "20 + 40 per charge"),
    ),
    "effect": (
        ("It hits everybody here, and hurts me", "hits everyone in the area; recoil 50"),
        ("Three quick hits", "hits 3 times"),
        ("A shot at any area", "range any area"),
        ("A jump to any area", "move to any area"),
        ("It knocks them away", "push the target"),
        ("It steals VP", "steal 30 vp"),
        ("It heals me for half of its damage", "heal half of the damage"),
        ("It finishes off the weak", "double damage if target hp below 30%"),
        ("It sometimes lands a critical hit", "20% chance to deal double damage"),
        ("It cannot be blocked or dodged", "cannot be blocked or dodged"),
        ("I charge up", "gain 1 charge, up to 3"),
        ("It uses my charges up", "spend all charges"),
        ("It poisons", "poison 15 for 3"),
        ("Its poison gets worse", "poison 10, rising by 10, for 3"),
        ("It may stun", "30% chance to stun"),
        ("It seals their last skill", "seal last skill for 2"),
        ("It weakens them", "target deals 25% less damage for 2"),
        ("It slows their next action", "delay the target by 5 seconds"),
        ("It goes off later", "in 2 chapters: hurt target 120"),
        ("A wall", "absorb the next 100 damage"),
        ("A stance that I switch on and off", "+20% damage dealt and taken until switched off"),
        ("A parry", "for 6 seconds, when hit by Blade or Blunt: cancel the hit and reflect 150%"),
        ("I change my element", "become Fire for 3"),
        ("A hidden mine", "trap: hurt 80"),
        ("I shake off what ails me", "cure"),
        ("I cannot use it twice running", "cooldown 1"),
        ("Something that no cell can say", "note the floor turns to ice"),
    ),
    "passive": (
        ("Thorns", "when hit: hurt attacker 10"),
        ("I fight best when cornered", "+30% damage while hp below 25%"),
        ("I dodge well", "dodge chance is 65%"),
        ("I learn from what hits me", "take 25% less damage from a skill that has hit before"),
        ("I feed on death", "when anybody falls: heal 50"),
        ("I get up once", "rise once at 20% hp"),
        ("Poison does nothing to me", "immune to poison"),
    ),
    "overdrive": (
        ("I am twice as fast", "half action time"),
        ("My skills are cheaper", "half vp cost"),
        ("Half of my damage comes off my VP", "redirect 50% damage to vp"),
        ("I drink what I spill", "lifesteal 25%"),
        ("I mend", "each chapter: heal 40"),
        ("I refuse to fall", "survive one killing hit at 1 hp"),
    ),
}


def example_sheet() -> Grid:
    rows = [
        (ability, column, cell, _meaning(column, cell))
        for column, examples in EXAMPLES.items()
        for ability, cell in examples
    ]
    return Grid(
        ("The ability", "Its column", "The cell", "What the sheet says"), rows, "Effects to copy"
    )


def _meaning(column: str, cell: str) -> str:
    if column == "damage":
        return f"Its damage is {LANGUAGE.describe_amount(cell)}."
    return LANGUAGE.describe(cell, passive=column != "effect", attack=column == "effect")
