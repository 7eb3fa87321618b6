"""A bot that goes by the odds."""

from collections.abc import Sequence
from random import Random

from rulewright import Action, Seat

from .actions import Attack, Deed, Move, Turn, Use
from .rules.deeds import HELPING
from .sheets.codes import DieCode, chance
from .views import FightView, View


def tactician(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """Takes the turn that is expected to do most, and leans toward finishing the wounded."""
    fight = next((fight for fight in view.fights if fight.up == seat), None)
    if fight is None:
        return moves[0]

    def worth(move: Action) -> float:
        deeds = move.deeds if isinstance(move, Turn) else ()
        return sum(_worth(fight, deed, len(deeds) - 1) for deed in deeds) + rng.random() / 1000

    return max(moves, key=worth)


def _worth(fight: FightView, deed: Deed, dice_lost: int) -> float:
    if not isinstance(deed, Attack | Use):
        return 0.01 if isinstance(deed, Move) and not deed.away else 0
    fighters = {fighter.name: fighter for fighter in fight.fighters}
    target = fighters[deed.target or fight.up]
    means = fight.means[deed.talent if isinstance(deed, Use) else deed.with_ or ""]
    code = DieCode.read(means.roll).with_dice(-dice_lost)
    if target.side == fighters[fight.up].side:
        return float(chance(code, HELPING)) * min(means.healing, target.hit_points - target.hp)
    left = target.hp + target.hull
    hits = float(chance(code, target.defenses.get(means.skill, target.defenses["Ranged"])))
    return hits * max(0, means.damage - target.resistance) * (1 + 10 / left)
