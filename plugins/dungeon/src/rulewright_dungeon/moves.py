"""A fair choice of what each player may do."""

from rulewright import Action, Seat
from rulewright.toolkit.moves import move
from rulewright_mas_arena import Menu, Nothing, options_of

from .actions import Blackout, Blow, Pass, Revive, Roll, Sacrifice, Stats, Swap, Turn, Vote
from .notation.stats import STATS, VALUES, written
from .rules.checkpoint import revivable
from .rules.order import waiting_on
from .state import Hero, State

_SPREADS = [
    Stats(values=written(dict(zip(STATS, VALUES[turn:] + VALUES[:turn], strict=True))))
    for turn in range(len(STATS))
]
# These are listed at every turn of a fight, so each is built once.
_MENU = Menu(Turn, Blow)
_OVERDRIVE = Turn(overdrive=True)


def moves_for(state: State, hero: Hero) -> list[Action]:
    up = hero.id in waiting_on(state)
    if state.falling:
        return [move(Sacrifice), move(Blackout)] if up else []
    if state.phase == "stats":
        return list(_SPREADS)
    if hero.blacked_out:
        return []
    if state.fight:
        offered = (hero.id, state.fight.offers.get(hero.id))
        swaps = [move(Swap, player=other.id) for other in state.party if other.id not in offered]
        return [*(_turns(state, hero) if up else ()), *swaps]
    if state.phase == "fork":
        return [move(Vote, floor=floor) for floor in state.exits]
    if up and state.trial:
        scene = state.events[state.trial.event]
        choices = [move(Roll, stat=stat) for stat in scene.stats if len(scene.stats) > 1]
        return [move(Roll), *choices, move(Pass)] if scene.optional else [move(Roll), *choices]
    return [*(Revive(name=name) for name in revivable(state, hero.id)), move(Pass)] if up else []


def default_move(state: State, seat: Seat) -> Action:
    """What `advance` does for a player who has not posted."""
    if state.falling:
        return Blackout()
    if state.fight:
        return Turn(first=Blow(action=Nothing()))
    if state.phase == "stats":
        return _SPREADS[state.players[seat].saved % len(_SPREADS)]
    return Roll() if state.trial and not state.events[state.trial.event].optional else Pass()


def _turns(state: State, hero: Hero) -> list[Turn]:
    options = options_of(state, hero)
    turns = _MENU.posts(state, hero, options, second=hero.overdrive == "on")
    can_declare = hero.overdrive == "ready" and "cannot overdrive" not in options[-1].flags
    return [*turns, _OVERDRIVE] if can_declare else turns
