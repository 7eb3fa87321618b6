"""What a foe does when the staff leave it to itself."""

from rulewright import Table
from rulewright.toolkit.moves import move

from ..actions import Attack, Deed, Move, Use
from ..state import Fight, State
from .arms import attack_code, average_damage, moved, range_of, ready_talents, weapons_of
from .stage import FightStage

DICE_FOR_TWO_ATTACKS = 3


def foe_deeds(state: State, fight: Fight, table: Table) -> tuple[Deed, ...]:
    """A talent, or else its best weapon that reaches, on whoever the dice pick. Or it closes in."""
    foe = fight.fighters[fight.up]
    sheet = state.sheet_of(foe)
    stage = FightStage(state)
    enemies = [other for other in fight.standing if other.side != foe.side]
    if stage.heeds("cannot be targeted"):
        enemies = [other for other in enemies if not stage.has(other, "cannot be targeted")]
    if not enemies:
        return ()
    gaps = {other.name: abs(other.position - foe.position) for other in enemies}

    def within(reach: int) -> list[str]:
        return [name for name, gap in gaps.items() if gap <= reach]

    silenced = stage.has(foe, "cannot use skills")
    for talent in [] if silenced else ready_talents(state, foe, fight.round):
        if talent.aim == "enemy" and (targets := within(talent.range)):
            return (Use(talent=talent.name, target=table.pick(targets, by=foe.name)),)
    nearest = fight.fighters[min(gaps, key=gaps.__getitem__)]
    gap_after_move = abs(nearest.position - moved(state, foe, foe.position, nearest))
    for weapon in sorted(weapons_of(state, foe), key=lambda w: -average_damage(sheet, w)):
        dice = attack_code(sheet, state.catalogue, weapon).count
        if dice and (targets := within(range_of(weapon))):
            attack = move(Attack, target=table.pick(targets, by=foe.name), with_=weapon.name)
            return (attack, attack) if dice >= DICE_FOR_TWO_ATTACKS else (attack,)
        if dice > 1 and gap_after_move <= range_of(weapon):
            return Move(target=nearest.name), Attack(target=nearest.name, with_=weapon.name)
    return (Move(target=nearest.name),)
