"""What a role is, as against what it does. Each comes with the words that its holder is told."""

from enum import StrEnum

TOUGH_PERCENT = 25
ERRATIC_PERCENT = 75
AIMED_AT_OTHERS_PERCENT = 25


class Trait(StrEnum):
    INNOCENT = "innocent"
    GUILTY = "guilty"
    CONFIRMED = "confirmed"
    UNSEEN = "unseen"
    UNWATCHED = "unwatched"
    UNBLOCKABLE = "unblockable"
    STRONG = "strong"
    BULLETPROOF = "bulletproof"
    VEST = "vest"
    TOUGH = "tough"
    ERRATIC = "erratic"
    HAMMER_ONLY = "hammer_only"
    DREAMS = "dreams"
    ABSORBS = "absorbs"
    BACKUP = "backup"
    SELF_TARGET = "self_target"
    MASON = "mason"
    NEIGHBOUR = "neighbour"
    LOVER = "lover"


TRAITS = {
    Trait.INNOCENT: "You appear not to be Mafia.",
    Trait.GUILTY: "You appear to be Mafia.",
    Trait.CONFIRMED: "Everybody is told your role and your side when the game begins.",
    Trait.UNSEEN: "No ability sees your kills or your visits.",
    Trait.UNWATCHED: "No watcher sees you.",
    Trait.UNBLOCKABLE: "You cannot be blocked.",
    Trait.STRONG: "No block or protection stops a kill that you make.",
    Trait.BULLETPROOF: "You survive kills.",
    Trait.VEST: "You survive one kill.",
    Trait.TOUGH: f"You survive a kill {TOUGH_PERCENT}% of the time.",
    Trait.ERRATIC: f"Your shot works {ERRATIC_PERCENT}% of the time.",
    Trait.HAMMER_ONLY: "You may cast only the deciding vote. Any other is left out of the count.",
    Trait.DREAMS: (
        "On a night with no visitor you dream of three names with a Mafia member among them, "
        "or of one name that is town."
    ),
    Trait.ABSORBS: "You keep a copy of each personal ability aimed at you. Use one a night.",
    Trait.BACKUP: "When a player of your side who has powers dies, you take them over, once.",
    Trait.SELF_TARGET: "You may target yourself.",
    Trait.MASON: "You may talk in private with your fellow masons, who are town.",
    Trait.NEIGHBOUR: "You may talk in private with your neighbours, who may be of any side.",
    Trait.LOVER: "If your lover dies, so do you.",
}

MODIFIABLE = (Trait.BULLETPROOF, Trait.STRONG, Trait.UNSEEN)
"""The traits that a modifier, such as a number of shots, can limit."""
BONDS = {Trait.MASON: "fellow mason", Trait.NEIGHBOUR: "neighbour", Trait.LOVER: "lover"}
"""The traits whose holders know each other, with what they are to each other."""
NOT_POWERS = (*BONDS, Trait.GUILTY, Trait.CONFIRMED, Trait.HAMMER_ONLY, Trait.BACKUP)
"""A backup does not inherit these."""
