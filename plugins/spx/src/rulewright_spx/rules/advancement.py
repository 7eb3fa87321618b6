"""Character Advancement: spending what fights have earned."""

from dataclasses import replace

from rulewright import Refused, Seat, Table, counted

from ..actions import Learn, Raise, Ready, Resist, Train
from ..choices import lessons
from ..events import tally
from ..setup.recruits import check_resistances
from ..sheets import Character
from ..state import State
from ..vocabulary import spaced

TRAINING_PER_SKILL_POINT = 5


def check_raise(state: State, player: Character, action: Raise) -> None:
    points = sum(part.points for part in (action, *action.more))
    if points > player.attribute_points:
        has = counted(player.attribute_points, "attribute point")
        raise Refused(f"{player.name} has {has}, and cannot spend {points}.", public=True)


def raise_attributes(state: State, player: Character, action: Raise, table: Table) -> None:
    """A meter rises with its maximum."""
    health, energy = player.max_health, player.max_energy
    raised = []
    for part in (action, *action.more):
        player.attribute_points -= part.points
        player.attributes[part.attribute] += part.points
        total = player.attributes[part.attribute]
        raised.append(f"{spaced(part.attribute)} by {part.points}, to {total}")
    player.health += player.max_health - health
    player.energy += player.max_energy - energy
    tally(table, f"{player.name} raises {'; '.join(raised)}.")


def check_resist(state: State, player: Character, action: Resist) -> None:
    percent = player.resistances.get(action.type, 0) + action.percent
    check_resistances(replace(player, resistances=player.resistances | {action.type: percent}))


def resist(state: State, player: Character, action: Resist, table: Table) -> None:
    player.resistances[action.type] = player.resistances.get(action.type, 0) + action.percent
    tally(table, f"{player.name} now resists {action.type} by {player.resistances[action.type]}%.")


def check_train(state: State, player: Character, action: Train) -> None:
    if player.training_points < TRAINING_PER_SKILL_POINT:
        raise Refused(
            f"A skill point costs {TRAINING_PER_SKILL_POINT} training points, "
            f"and {player.name} has {player.training_points}.",
            public=True,
        )


def train(state: State, player: Character, action: Train, table: Table) -> None:
    """Skill points: 5 training points buy one."""
    player.training_points -= TRAINING_PER_SKILL_POINT
    player.skill_points += 1
    tally(
        table, f"{player.name} trades {TRAINING_PER_SKILL_POINT} training points for a skill point."
    )


def check_learn(state: State, player: Character, action: Learn) -> None:
    if not player.skill_points:
        raise Refused(
            f"{player.name} has no skill point. {TRAINING_PER_SKILL_POINT} training points "
            f"buy one (train), and they have {player.training_points}.",
            public=True,
        )
    if action.skill in player.training:
        raise Refused(f"{player.name} is already trained with {action.skill}.", public=True)
    untaught = action.skill in state.catalogue.kinds and not state.rules.specialisation
    if untaught or action.skill not in lessons(state, Seat(player.name)):
        raise Refused(f"{action.skill} cannot be learnt.", public=True)


def learn(state: State, player: Character, action: Learn, table: Table) -> None:
    player.skill_points -= 1
    if action.skill in state.catalogue.items:
        player.training.append(action.skill)
        tally(table, f"{player.name} is now trained with {action.skill}.")
    else:
        ranks = player.skills if action.skill in state.catalogue.skills else player.specialisations
        rank = ranks[action.skill] = ranks.get(action.skill, 0) + 1
        tally(table, f"{player.name} has {action.skill} at rank {rank}.")


def ready(state: State, player: Character, action: Ready, table: Table) -> None:
    player.ready = True
    tally(table, f"{player.name} is ready.")
