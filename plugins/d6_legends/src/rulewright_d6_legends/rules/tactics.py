"""What a foe does when the staff leave it to itself."""

from rulewright import Table
from rulewright.toolkit.moves import move

from ..actions import Attack, Deed, Move, Use
from ..state import Fight, Fighter, State
from .arms import attack_dice, gap_after_move, hardest_first, ready_talents, weapons_of
from .stage import FightStage

DICE_FOR_TWO_ATTACKS = 3


def foe_deeds(state: State, fight: Fight, table: Table) -> tuple[Deed, ...]:
    """A talent, or else its best weapon that reaches, on whoever the dice pick. Or it closes in."""
    foe, stage = fight.fighters[fight.up], FightStage(state)
    sheet = state.sheet_of(foe)
    enemies = [other for other in fight.standing if other.side != foe.side]
    if stage.heeds("cannot be targeted"):
        enemies = [other for other in enemies if not stage.has(other, "cannot be targeted")]
    if not enemies:
        return ()

    def gap(other: Fighter) -> int:
        return abs(other.position - foe.position)

    def within(reach: int) -> list[str]:
        return [other.name for other in enemies if gap(other) <= reach]

    for talent in ready_talents(state, foe, fight.round):
        can_use = talent.aim == "enemy" and not stage.has(foe, "cannot use skills")
        if can_use and (targets := within(talent.range)):
            return (move(Use, talent=talent.name, target=table.pick(targets, by=foe.name)),)
    nearest = min(enemies, key=gap)
    for weapon in hardest_first(sheet, weapons_of(state, foe)):
        dice = attack_dice(sheet, state.catalogue, weapon)
        if dice and (targets := within(weapon.reach)):
            attack = move(Attack, target=table.pick(targets, by=foe.name), with_=weapon.name)
            return (attack, attack) if dice >= DICE_FOR_TWO_ATTACKS else (attack,)
        if dice > 1 and gap_after_move(state, foe, nearest) <= weapon.reach:
            attack = move(Attack, target=nearest.name, with_=weapon.name)
            return move(Move, target=nearest.name), attack
    return (move(Move, target=nearest.name),)
