"""What must hold between the values of a state, after the GM has changed one."""

from collections.abc import Iterator

from rulewright import Refused, require_known

from .notation.stats import STATS
from .setup.map import flaws
from .state import State


def check_state(state: State) -> None:
    for problem in _problems(state):
        raise Refused(problem)


def _problems(state: State) -> Iterator[str]:
    if not state.path:
        yield "the party must be on a floor."
    yield from _content(state)
    yield from _progress(state)
    for holder in state.now_and_at_camp:
        if holder.players.keys() != state.players.keys():
            yield "the party is fixed. To change a player, use: act GAME gm replace OLD NEW"
        for name, fighter in (
            *holder.players.items(),
            *holder.companions.items(),
            *state.enemies.items(),
        ):
            if fighter.id != name:
                yield "a name is fixed here."
            yield from fighter.problems()
        for seat, hero in holder.players.items():
            companion = holder.companions.get(hero.companion)
            if not companion or companion.owner != seat or companion.keeper not in holder.players:
                yield f"{seat} keeps the companion that they began with."
            if len(hero.stats) != len(STATS) and (hero.stats or state.phase != "stats"):
                yield f"{seat} must have all six stats."


def _content(state: State) -> Iterator[str]:
    floors = state.floors.values()
    exits = (way for floor in floors for way in floor.exits)
    require_known([*state.path, *exits], state.floors, "floor")
    for floor, flaw in flaws({name: floor.exits for name, floor in state.floors.items()}):
        yield f"{floor}: {flaw}"
    events = [*state.ahead, *(event for floor in floors for event in floor.events)]
    require_known(events + ([state.trial.event] if state.trial else []), state.events, "event")
    enemies = [*state.lurking, *(enemy for floor in floors for enemy in floor.enemies)]
    enemies += (scene.against for scene in state.events.values() if scene.against)
    require_known(enemies, state.bestiary, "enemy")


def _progress(state: State) -> Iterator[str]:
    named = [*state.falling, *state.reviving, *state.votes]
    if trial := state.trial:
        named += [*trial.waiting, *trial.totals]
    if fight := state.fight:
        if sorted(fight.order) != sorted(state.players):
            yield "a fight's order must have each player once."
        named += [*fight.offers, *fight.offers.values()]
    require_known(named, state.players, "player")
    if (trial and state.phase != "event") or (fight and state.phase != "fight") or state.attempt:
        yield "the event or the fight that is under way must end first."
    if state.camp and state.camp.floor not in state.path:
        yield f"the path must go through the last checkpoint, {state.camp.floor}."
    if state.phase == "fork" and not state.exits:
        yield f"the party is voting, so {state.floor} must have an exit."
