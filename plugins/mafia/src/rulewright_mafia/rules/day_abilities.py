"""Abilities that are used by day, in the open."""

from rulewright import EVERYONE, Message, Refused, Seat, Table

from ..abilities import Attack, Avenge, ByDay, Decree, Execute, Reveal
from ..state import State
from ..traits import Trait
from .count import majority, votes_on
from .day import count_again, decide, follow_damage
from .deaths import shrugs_off, strike
from .modifiers import spend, use_trait
from .roles import role_name

MAYORS_VOTES = 2


def check_day_ability(state: State, seat: Seat, ability: ByDay) -> None:
    """What each asks for beyond being held. The reasons would betray the role, so are private."""
    used = ability.verb in state.players[seat].past.uses
    match ability:
        case Reveal() if used:
            raise Refused("You have revealed already.")
        case Avenge() if state.condemned != seat:
            raise Refused("You can avenge only when you have been condemned.")
        case Avenge() if used:
            raise Refused("You have had your revenge.")
        case Execute(target=target) if 2 * votes_on(state, target) < majority(state):
            held, half = votes_on(state, target), (majority(state) + 1) // 2
            raise Refused(f"To execute {target} you need {half} votes on them. They have {held}.")


def use_day_ability(state: State, seat: Seat, ability: ByDay, table: Table) -> None:
    """Only `reveal` and `avenge` tell the public who has the role."""
    spend(state, seat, ability.verb)
    match ability:
        case Reveal():
            player = state.players[seat]
            player.revealed, player.weight = True, MAYORS_VOTES
            words = f"{seat} is the {role_name(player.card)}, and now has two votes."
            table.tell(Message(words), to=EVERYONE)
            count_again(state, table)
        case Decree(target=target):
            decide(state, target, "decree", table)
        case Execute(target=target):
            decide(state, target, "an executioner's word", table)
        case Attack():
            _kill(state, seat, ability, table)
        case _:
            ability.resolve(state, seat, table)


def _kill(state: State, seat: Seat, attack: Attack, table: Table) -> None:
    player, target = state.players[seat], attack.target
    player.past.tried_to_kill = True
    if isinstance(attack, Avenge):
        player.revealed = True
        table.tell(Message(f"{seat} takes revenge on {target}."), to=EVERYONE)
    else:
        table.tell(Message(f"An assassin hits {target}."), to=EVERYONE)
    shrugged = not use_trait(state, seat, Trait.STRONG) and shrugs_off(state, target, table)
    if shrugged or not strike(state, seat, attack.verb, target, table):
        table.tell(Message(f"{target} survives."), to=EVERYONE)
    follow_damage(state, table)
