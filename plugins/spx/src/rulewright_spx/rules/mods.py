"""Item Mods."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright import Audience, Table, Term

from ..events import Blow, say
from ..setup.catalogue import Catalogue
from ..setup.effects import Bane, Earn, Inflict, Kill, Phase, Restore, Steal
from ..sheets import PLACES, Character
from ..state import State
from .conditions import inflict
from .meters import drain, gain, part_of


def bane_terms(blow: Blow, catalogue: Catalogue, to: Audience) -> Iterator[Term]:
    """Silver laced."""
    for mod, bane in catalogue.effects(blow.weapon, Bane):
        if bane.race == blow.defender.race:
            yield Term.times(Fraction(100 + bane.percent, 100), mod.name, to=to)


def can_kill(blow: Blow, catalogue: Catalogue) -> bool:
    """Character deaths: by the weapon's mods, by the skill, or by what the race cannot bear."""
    race = catalogue.races[blow.defender.race]
    return (
        blow.type in race.killed_by
        or (blow.skill is not None and race.name in blow.skill.kills)
        or any(kill.race == race.name for _, kill in catalogue.effects(blow.weapon, Kill))
    )


def on_critical(state: State, blow: Blow, table: Table) -> None:
    """The weapon's mods go first, and then the armor's if its wearer still stands."""
    attacker, defender, catalogue = blow.attacker, blow.defender, state.catalogue
    for _, dose in catalogue.effects(blow.weapon, Inflict):
        inflict(state, defender, dose.condition, attacker, table)
    for mod, theft in catalogue.effects(blow.weapon, Steal):
        if defender.health:
            stolen = drain(defender, theft.meter, theft.percent, mod.name, table, attacker.name)
            gain(attacker, theft.meter, stolen, mod.name, table)
    if not defender.health:
        return
    for mod, cure in catalogue.effects(defender.armor, Restore):
        gain(defender, cure.meter, part_of(defender, cure.meter, cure.percent), mod.name, table)
    for mod, _ in catalogue.effects(defender.armor, Phase):
        defender.place = table.pick(
            [place for place in PLACES if place != defender.place], by=defender.name
        )
        state.break_tags(defender)
        where = defender.place.replace("back", "back row")
        say(table, f"{mod.name} throws {defender.name} to the {where}, and breaks their tags.")


def on_kill(victor: Character, catalogue: Catalogue, table: Table) -> None:
    """Wise and Merchant."""
    for mod, prize in catalogue.effects(victor.armor, Earn):
        setattr(victor, prize.meter, getattr(victor, prize.meter) + mod.amount)
        say(table, f"{victor.name} gains {mod.amount} {prize.meter} ({mod.name}).")
