"""Health and energy that come and go without an attack."""

from rulewright import EVERYONE, Table, Term

from ..events import HealthChange, say, tally
from ..setup.effects import Meter
from ..sheets import Enemy, Fighter
from ..vocabulary import DamageType
from .hits import share


def part_of(fighter: Fighter, meter: Meter, percent: int) -> int:
    return share(fighter.max_health if meter == "health" else fighter.max_energy, percent)


def gain(
    fighter: Fighter,
    meter: Meter,
    amount: int,
    means: str,
    table: Table,
    source: str | None = None,
    bonus: Term | None = None,
) -> None:
    if meter == "energy":
        _shift_energy(fighter, min(amount, fighter.max_energy - fighter.energy), means, table)
        return
    healing = _change(fighter, amount, means, source)
    healing.healing, healing.terms = True, [bonus] if bonus else []
    table.damage(healing, to=EVERYONE)


def drain(
    fighter: Fighter,
    meter: Meter,
    percent: int,
    means: str,
    table: Table,
    source: str,
    damage_type: DamageType | None = None,
) -> int:
    """Takes a percent of the maximum, whatever the armor. Returns how much there was to take."""
    amount = part_of(fighter, meter, percent)
    if meter == "energy":
        return -_shift_energy(fighter, -min(amount, fighter.energy), means, table)
    loss = _change(fighter, amount, means, source)
    loss.type = damage_type
    return table.damage(loss, to=EVERYONE).moved


def _change(fighter: Fighter, amount: int, means: str, source: str | None) -> HealthChange:
    hidden = isinstance(fighter, Enemy)
    return HealthChange(
        source=source,
        target=fighter.name,
        base=amount,
        defender=fighter,
        cause=means,
        hidden=hidden,
    )


def _shift_energy(fighter: Fighter, by: int, means: str, table: Table) -> int:
    fighter.energy += by
    if isinstance(fighter, Enemy):
        say(table, f"{means.capitalize()} works on {fighter.name}'s energy.")
    elif by:
        tally(
            table, f"{fighter.name} {'regains' if by > 0 else 'loses'} {abs(by)} energy ({means})."
        )
    return by
