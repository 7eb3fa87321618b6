"""All that the Dungeon changes in a roll or a hit (Handbook 4.1 and 4.2)."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright import EVERYONE, Damage, Roll, Table, Term, dice, hook
from rulewright_mas_arena import CHART, Hit

from ..notation.abilities import Hinder, Steady, Ward, aid
from ..state import Hero, State
from .scaling import scaled_force

WEAKNESSES = {pair: worth for pair, worth in CHART.items() if worth > 0}
"""The Arena's chart, in which resistant and immune pairs count 0."""

NATURAL, NATURAL_RESULT = 15, 25
ALONE_ON_ROLLS, BLESSING = -1, 1
ALONE_IN_FIGHTS = Fraction(95, 100)
CRITICAL_DIE, CRITICAL = 64, Fraction(3, 2)


@hook
def before_roll(state: State | None, roll: Roll) -> None:
    if state is None or roll.kind != "check" or (attempt := state.attempt) is None:
        return
    hero, stat = state.players[attempt.player], attempt.stat
    ability = state.ability_of(hero)
    if attempt.enemy:
        roll.add(state.bestiary[attempt.enemy].bonus, attempt.enemy)
        if isinstance(ability, Hinder):
            roll.add(-ability.amount, hero.companion)
    else:
        if stat:
            roll.add(hero.stats[stat], stat)
        if stat in hero.blessed:
            roll.add(BLESSING, "checkpoint")
        if bonus := aid(ability, stat):
            roll.add(bonus, hero.companion)
    if ability is None:
        roll.add(-ALONE_ON_ROLLS if attempt.enemy else ALONE_ON_ROLLS, "no companion")


@hook
def after_roll(state: State | None, roll: Roll) -> int | None:
    """A natural 15 is a set 25, whoever rolls it and whatever would be added."""
    if state is None or roll.kind != "check" or (attempt := state.attempt) is None:
        return None
    if _has_natural(roll.result):
        return NATURAL_RESULT
    ability = state.ability_of(state.players[attempt.player])
    if isinstance(ability, Steady) and not attempt.enemy and roll.result.total < ability.amount:
        lift = ability.amount - roll.result.total
        roll.add(lift, state.players[attempt.player].companion)
        return roll.total + lift
    return None


@hook
def adjust_damage(state: State, table: Table, damage: Damage) -> Iterator[Term]:
    if not isinstance(damage, Hit):
        return
    attacker, harmful = damage.attacker, not damage.healing
    ability = state.ability_of(attacker) if isinstance(attacker, Hero) else None
    if damage.source is None:
        if harmful and isinstance(ability, Ward) and isinstance(attacker, Hero):
            yield Term.times(Fraction(100 - ability.amount, 100), attacker.companion, to=EVERYONE)
        return
    if not isinstance(attacker, Hero):
        if len(state.players) != state.options.written_for and attacker.id not in state.allies:
            yield Term.times(scaled_force(state, damage.skill), f"party of {len(state.players)}")
    elif ability is None and not (harmful and attacker is damage.defender):
        yield Term.times(ALONE_IN_FIGHTS, "no companion", to=EVERYONE)
    if harmful and damage.skill and _is_critical(damage, table):
        yield Term.times(CRITICAL, "critical hit", to=EVERYONE)


def _is_critical(hit: Hit, table: Table) -> bool:
    purpose = f"a critical hit ({CRITICAL_DIE})"
    return (
        table.roll(f"1d{CRITICAL_DIE}", purpose, kind="chance", by=hit.source).total >= CRITICAL_DIE
    )


class _Rethrow(dice.Entered):
    """The same faces again, to learn which die each of them came from."""

    natural = False

    def face(self, sides: int) -> int:
        face = super().face(sides)
        self.natural |= sides == face == NATURAL
        return face


def _has_natural(rolled: dice.Roll) -> bool:
    if NATURAL not in rolled.faces:
        return False
    rethrow = _Rethrow(rolled.faces)
    dice.roll(rolled.expression, rolled.values, rethrow)
    return rethrow.natural
