"""What must hold between the values of a state, besides what its marks say."""

from collections.abc import Iterator

from rulewright import Refused
from rulewright.toolkit.references import check_marks, refuse_first

from .notation.stats import STATS
from .setup.map import flaws
from .state import State


def check_state(state: State) -> None:
    if not state.path:
        raise Refused("the party must be on a floor.")
    check_marks(state)
    refuse_first(_problems(state))


def _problems(state: State) -> Iterator[str]:
    for floor, flaw in flaws({name: floor.exits for name, floor in state.floors.items()}):
        yield f"{floor}: {flaw}"
    trial, fight = state.trial, state.fight
    if fight and sorted(fight.order) != sorted(state.players):
        yield "a fight's order must have each player once."
    if (trial and state.phase != "event") or (fight and state.phase != "fight") or state.attempt:
        yield "the event or the fight that is under way must end first."
    if state.camp and state.camp.floor not in state.path:
        yield f"the path must go through the last checkpoint, {state.camp.floor}."
    if state.phase == "fork" and not state.exits:
        yield f"the party is voting, so {state.floor} must have an exit."
    for holder in state.now_and_at_camp:
        if holder.players.keys() != state.players.keys():
            yield "the party is fixed. To change a player, use: act GAME gm replace OLD NEW"
        for fighters in (holder.players, holder.companions, state.enemies, state.allies):
            for fighter in fighters.values():
                yield from fighter.problems()
        for seat, hero in holder.players.items():
            companion = holder.companions.get(hero.companion)
            if not companion or companion.owner != seat:
                yield f"{seat} keeps the companion that they began with."
            if len(hero.stats) != len(STATS) and (hero.stats or state.phase != "stats"):
                yield f"{seat} must have all six stats."
