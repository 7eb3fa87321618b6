"""A player's action, handed to the rule that it belongs to."""

from rulewright import EVERYONE, Action, Message, NotYet, Refused, Table
from rulewright_mas_arena import Reveal, check_reveal, reveal

from ..actions import Blackout, Pass, Revive, Roll, Sacrifice, Stats, Swap, Turn, Vote
from ..events import Voted
from ..notation.stats import read_stats, written
from ..state import Hero, State
from .arena_logic import check_turn, take_turn
from .checkpoint import check_revive, revive
from .companions import black_out, sacrifice
from .dice_logic import check_roll, pass_event, roll_event
from .order import check_swap, swap


def check_action(state: State, hero: Hero, action: Action) -> None:
    match action:
        case Reveal(part=part) if part in state.companions[hero.companion].skills:
            raise Refused("A companion's skills are public already.", public=True)
        case Reveal(part=part):
            check_reveal(hero, part)
        case Sacrifice() | Blackout():
            if hero.id not in state.falling:
                raise Refused(f"{hero.id} has not just fallen.", public=True)
        case Turn() | Roll() | Pass() | Vote() if state.falling and hero.hp:
            raise NotYet(f"{state.falling[0]} must first sacrifice or black out.", public=True)
        case _ if state.falling:
            raise Refused(f"{state.falling[0]} must first sacrifice or black out.", public=True)
        case Stats(values=values):
            if state.phase != "stats":
                raise Refused("Stats are fixed once the party has set out.", public=True)
            read_stats(values)
        case _ if hero.blacked_out:
            raise Refused(f"{hero.id} is blacked out until a checkpoint.", public=True)
        case Turn():
            check_turn(state, hero, action)
        case Swap(player=other):
            check_swap(state, hero.id, other)
        case Roll(stat=stat):
            check_roll(state, hero.id, stat)
        case Pass() if state.trial:
            check_roll(state, hero.id, None, passing=True)
        case Pass() if state.phase != "checkpoint":
            raise Refused("There is nothing to pass on. In a fight, post: nothing", public=True)
        case Pass():
            check_revive(state, hero.id, None)
        case Revive(name=name):
            check_revive(state, hero.id, name)
        case Vote(floor=floor) if state.phase != "fork" or floor not in state.exits:
            raise Refused("A vote is for one of the exits, once the floor is cleared.", public=True)


def act_for(state: State, hero: Hero, action: Action, table: Table) -> None:
    """For `advance`, which must move the game on even where a house rule forbids the action."""
    if table.allows(hero.id, action):
        table.attempt(hero.id, action, lambda: apply_action(state, hero, action, table))
    else:
        apply_action(state, hero, Pass() if isinstance(action, Roll) else action, table)


def apply_action(state: State, hero: Hero, action: Action, table: Table) -> None:
    match action:
        case Turn() if state.fight:
            take_turn(state, state.fight, hero, action, table)
        case Swap(player=other) if state.fight:
            swap(state.fight, hero.id, other, table)
        case Roll(stat=stat) if state.trial:
            roll_event(state, state.trial, stat, table)
        case Pass() if state.trial:
            pass_event(state.trial, table)
        case Pass():
            revive(state, hero.id, None, table)
        case Revive(name=name):
            revive(state, hero.id, name, table)
        case Sacrifice():
            sacrifice(state, hero, table)
        case Blackout():
            black_out(state, hero, table)
        case Vote(floor=floor):
            state.votes[hero.id] = floor
            table.tell(Voted(hero.id, floor), to=EVERYONE)
        case Stats(values=values):
            hero.stats = read_stats(values)
            table.tell(Message(f"{hero.id} takes {written(hero.stats)}."), to=EVERYONE)
        case Reveal(part=part):
            reveal(hero, part, table)
