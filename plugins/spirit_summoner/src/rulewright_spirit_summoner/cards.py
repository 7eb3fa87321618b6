"""What is printed on a card."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rulewright import Fixed, counted

from .language import LANGUAGE

Kind = Literal["character", "character/assist", "assist", "active item", "passive item", "host"]
DeckName = Literal["character", "assist", "item", "fusion", "host"]
When = Literal[
    "played",
    "turn starts",
    "turn ends",
    "strikes",
    "hit",
    "blocks",
    "dodges",
    "damaged",
    "healed",
    "defeated",
]
Natural = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]

OWN_DECK: dict[Kind, DeckName] = {
    "character": "character",
    "character/assist": "character",
    "assist": "assist",
    "active item": "item",
    "passive item": "item",
    "host": "host",
}

# How each trigger is said, and what its `foe` is called.
_MOMENTS: dict[When, tuple[str, str]] = {
    "played": ("When {who} is played", "foe"),
    "turn starts": ("As {whose} turn starts", "foe"),
    "turn ends": ("As {whose} turn ends", "foe"),
    "strikes": ("When {who} deals battle damage", "defender"),
    "hit": ("When {who} takes battle damage", "attacker"),
    "blocks": ("When {who} blocks", "attacker"),
    "dodges": ("When {who} dodges", "attacker"),
    "damaged": ("When {who} takes damage", "attacker"),
    "healed": ("When {who} is healed", "healer"),
    "defeated": ("When {who} is defeated", "attacker"),
}


@dataclass(frozen=True, kw_only=True)
class Card(Fixed):
    """The columns are described in `setup.CardRow`."""

    name: str
    kind: Kind
    hp: Natural = 0
    attack: Natural = 0
    becomes: str | None = None
    overdrive: str = ""
    active: str = ""
    passive: str = ""
    when: When | None = None
    effect: str = ""
    uses: Positive | None = None

    @property
    def is_character(self) -> bool:
        return self.kind in ("character", "character/assist")

    @property
    def is_assist(self) -> bool:
        return self.kind in ("assist", "character/assist")

    @property
    def is_item(self) -> bool:
        return self.kind in ("active item", "passive item")

    @cached_property
    def about_others(self) -> set[str]:
        """The verbs and triggers of its passive that are about anybody but the card itself."""
        return LANGUAGE.read(self.passive).about_others

    @property
    def abilities(self) -> dict[str, str]:
        """What it does in whole sentences, each under the word that sets it off."""
        abilities = {}
        if self.overdrive:
            abilities["overdrive"] = f"Overdrive: {self.in_words(self.overdrive)}"
        if self.active:
            cue = "tap" if self.is_item else "use"
            abilities[cue] = f"{cue.title()}: {self.in_words(self.active)}"
        if self.passive:
            abilities["always"] = self._passive_in_words()
        if self.when:
            abilities[f"when {self.when}"] = self._trigger_in_words(self.when)
        return abilities

    def in_words(self, cell: str, *, passive: bool = False) -> str:
        return LANGUAGE.describe(cell, me="you" if self.is_item else "this card", passive=passive)

    def _passive_in_words(self) -> str:
        words = f"Always: {self.in_words(self.passive, passive=True)}"
        the_player = ("player", "self") if self.is_item else ("player",)
        for effect in LANGUAGE.read(self.passive).effects:
            if effect.verb.kind == "stat" and effect.who.group in the_player:
                return f"{words} (“You” is the player in a battle, and not their cards.)"
        return words

    def _trigger_in_words(self, when: When) -> str:
        moment, foe = _MOMENTS[when]
        subject = "anybody on your side" if self.is_item and when != "played" else "this card"
        moment = moment.format(who=subject, whose="each" if self.kind == "host" else "your")
        effects = self.in_words(self.effect).replace("he target", f"he {foe}")
        if self.kind == "host" and "you" in effects.lower():
            moment += ", for the player who sets it off"
        return f"{moment}: {effects}"

    def __str__(self) -> str:
        facts: list[str] = [self.kind]
        if not self.is_item:
            facts.append(f"{self.hp} HP, attack {self.attack}")
        if self.becomes:
            facts.append(f"becomes {self.becomes}")
        if self.uses:
            facts.append(counted(self.uses, "use"))
        return " ".join([f"{self.name} ({', '.join(facts)}).", *self.abilities.values()])
