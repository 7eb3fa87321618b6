"""Health and energy that come and go without an attack."""

from typing import Literal

from rulewright import EVERYONE, GM, Message, Table, Term

from ..events import HealthChange, say, tally
from ..sheets import Enemy, Fighter
from .hits import share


def part_of(fighter: Fighter, meter: Literal["health", "energy"], percent: int) -> int:
    return share(fighter.max_health if meter == "health" else fighter.max_energy, percent)


def loss(fighter: Fighter, amount: int, means: str, source: str | None) -> HealthChange:
    """It ignores armor, and keeps its size from the players if it is a creature's."""
    hidden = isinstance(fighter, Enemy)
    return HealthChange(
        source=source,
        target=fighter.name,
        base=amount,
        defender=fighter,
        cause=means,
        hidden=hidden,
    )


def heal(
    fighter: Fighter,
    amount: int,
    means: str,
    table: Table,
    source: str | None = None,
    bonus: Term | None = None,
) -> None:
    healing = loss(fighter, amount, means, source)
    healing.healing, healing.terms = True, [bonus] if bonus else []
    table.damage(healing, to=EVERYONE)


def shift_energy(fighter: Fighter, by: int, means: str, table: Table) -> None:
    by = max(-fighter.energy, min(by, fighter.max_energy - fighter.energy))
    fighter.energy += by
    if isinstance(fighter, Enemy):
        say(table, f"{means[0].upper()}{means[1:]} works on {fighter.name}'s energy.")
        table.tell(Message(f"{fighter.name} has {fighter.energy} energy ({by:+})."), to=GM)
    elif by:
        verb = "regains" if by > 0 else "loses"
        tally(table, f"{fighter.name} {verb} {abs(by)} energy ({means}).")
