"""The rows of creatures, which both of this package's rulesets have."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rulewright import Fault, Name, Seat, Several, fold

from ..combat.language import Amount
from ..combat.rows import SkillRow
from ..combat.script import FoeRow, script_faults, script_of
from ..state import Instinct, Player


class CreatureRow(FoeRow):
    damage: Amount | None = Field(
        default=None, description="The damage of its plain attack. Rows of skills give it more."
    )
    script: Several[Name] = Field(
        default=(), description="Its skills, block, dodge or nothing, in turn; else every skill."
    )

    def kit(self, skills: Sequence[SkillRow]) -> list[SkillRow]:
        own = [skill for skill in skills if fold(skill.owner) == fold(self.name)]
        if self.damage is None:
            return own
        attack = SkillRow(
            owner=self.name,
            name="Attack",
            kind="primary",
            damage=self.damage,
            properties=self.properties,
        )
        return [attack, *own]


def creatures_of(rows: Sequence[CreatureRow], skills: Sequence[SkillRow]) -> dict[str, Player]:
    """Each as it comes into the fight."""
    return {
        row.name: Player(
            **row.sheet(Seat(row.name), row.kit(skills)),
            area="",
            colour=0,
            creature=Instinct(
                script_of(row.script, row.kit(skills)) or ("nothing",), row.aim, row.text
            ),
        )
        for row in rows
    }


def creature_faults(rows: Sequence[CreatureRow], skills: Sequence[SkillRow]) -> Iterator[Fault]:
    for number, row in enumerate(rows):
        if row.script:
            yield from script_faults(row.script, row.kit(skills), ("creatures", number, "script"))
