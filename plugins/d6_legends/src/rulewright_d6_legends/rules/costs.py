"""What one step costs, in XP."""

from ..sheets.codes import PIPS_TO_A_DIE
from ..sheets.traits import Kind

NEW_TALENT = 5


def attribute_cost(pips: int) -> int:
    """Ten times the number before the D, for the next pip (Attribute Advancement)."""
    return 10 * (pips // PIPS_TO_A_DIE)


def new_skill_cost(attribute_dice: int) -> int:
    """Five less the attribute's whole dice, and one at least (Learning New Skills)."""
    return max(1, 5 - attribute_dice)


def specialization_cost(level: int) -> int:
    """Half the next level, rounded up (Improving Specializations)."""
    return (level + 2) // 2


def step_cost(kind: Kind, level: int, attribute_dice: int = 0) -> int:
    """From `level` to the next. A trained skill or a biotic talent costs its next level."""
    if kind == "attribute":
        return attribute_cost(level)
    if kind == "specialization":
        return specialization_cost(level)
    if level:
        return level + 1
    return new_skill_cost(attribute_dice) if kind == "skill" else NEW_TALENT
