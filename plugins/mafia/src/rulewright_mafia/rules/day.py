"""The day: votes, the majority, the deadline, and abilities used in the open (Handbook 3.1)."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from rulewright import EVERYONE, Message, Refused, Seat, Table, listed

from ..abilities import Aimed, Avenge, ByDay, Decree, Execute, Reveal, Trait
from ..events import Noted, Result, Verdict, Voted
from ..state import ABSTAIN, DAY, NIGHT, POST_TRIAL, Count, Death, State
from .deaths import die, end_if_won, shrugs_off
from .roles import role_name

COUNTS_KEPT = 200


def majority(state: State) -> int:
    """Half of the living, rounded down, and one more."""
    return len(state.living) // 2 + 1


def votes_on(state: State, target: str) -> int:
    return sum(state.players[v].weight for v, chosen in state.votes.items() if chosen == target)


def note_count(state: State, time: datetime) -> None:
    votes: dict[str, int] = {}
    for voter, target in state.votes.items():
        votes[target] = votes.get(target, 0) + state.players[voter].weight
    if votes != (state.counts[-1].votes if state.counts else {}):
        state.counts.append(Count(time, votes))
        del state.counts[:-COUNTS_KEPT]


def deadline(state: State) -> datetime:
    hours = state.limits.day_hours + state.extended * state.limits.extension_hours
    return state.dawn.astimezone(UTC) + timedelta(hours=hours)


def in_words(time: datetime, zone: str) -> str:
    return f"{time.astimezone(ZoneInfo(zone)):%a %d %b %Y, %H:%M %Z}"


def check_open(state: State) -> None:
    """From the deciding vote on, no vote changes."""
    if state.phase == NIGHT:
        raise Refused("It is night. Wait for the day to begin.", public=True)
    if state.phase == POST_TRIAL:
        verdict = f"{state.condemned} is condemned" if state.condemned else "nobody is executed"
        raise Refused(f"The day is decided: {verdict}.", public=True)


def vote(state: State, seat: Seat, target: str, table: Table) -> None:
    """A vote cast again keeps its place in the wagon."""
    needed = majority(state)
    if state.votes.get(seat) != target:
        deciding = votes_on(state, target) + state.players[seat].weight >= needed
        if state.has(seat, Trait.HAMMER_ONLY) and not deciding:
            _leave_out(state, seat, table)
            return
        _withdraw(state, seat)
        state.votes[seat] = target
        if table.now > deadline(state):
            state.late.append(seat)
        note_count(state, table.now)
    elif seat in state.doubted:
        state.doubted.remove(seat)
    count = votes_on(state, target)
    table.tell(Voted(seat, target, count, needed, seat in state.late), to=EVERYONE)
    if count >= needed:
        count_again(state, table)


def _leave_out(state: State, seat: Seat, table: Table) -> None:
    if seat not in state.done:
        state.done.append(seat)
    table.tell(Result("Your vote is not the deciding one, so it is left out."), to=seat)


def unvote(state: State, seat: Seat, table: Table) -> None:
    _withdraw(state, seat)
    note_count(state, table.now)
    table.tell(Noted(f"{seat} unvotes."), to=EVERYONE)


def _withdraw(state: State, seat: Seat) -> None:
    state.votes.pop(seat, None)
    if seat in state.late:
        state.late.remove(seat)
    if seat in state.doubted:
        state.doubted.remove(seat)


def doubt(state: State, seat: Seat, table: Table) -> None:
    """The vote stands, but it cannot condemn anybody before the GM has had a look."""
    state.players[seat].conduct.last_doubt = table.now
    if state.phase == DAY and seat in state.votes and seat not in state.doubted:
        state.doubted.append(seat)


def holding_up(state: State) -> list[Seat]:
    """The voters in doubt, without whom a majority would be none."""
    doubted = state.doubted if state.phase == DAY else ()
    return [seat for seat in doubted if votes_on(state, state.votes[seat]) >= majority(state)]


def ask_to_extend(state: State, seat: Seat, table: Table) -> None:
    if seat not in state.extenders:
        state.extenders.append(seat)
    asking = f"{len(state.extenders)} of {majority(state)}"
    table.tell(Noted(f"{seat} asks to extend the day: {asking}."), to=EVERYONE)
    count_again(state, table)


def count_again(state: State, table: Table) -> None:
    """Follows up a majority, which a death or a second vote can bring as well as a new voter."""
    if state.phase != DAY:
        return
    note_count(state, table.now)
    needed = majority(state)
    if not state.extended and len(state.extenders) >= needed:
        state.extended = True
        until = in_words(deadline(state), state.limits.timezone)
        table.tell(Message(f"The day is extended until {until}."), to=EVERYONE)
    for target in dict.fromkeys(state.votes.values()):
        if (count := votes_on(state, target)) >= needed:
            unsure = [seat for seat in state.doubted if state.votes[seat] == target]
            if count - sum(state.players[seat].weight for seat in unsure) < needed:
                table.tell(Message(held_up(unsure)), to=EVERYONE)
                continue
            _decide(state, None if target == ABSTAIN else Seat(target), f"{count} votes", table)
            return


def held_up(voters: list[Seat]) -> str:
    return f"The majority needs {listed(voters)}, whose latest vote is unclear. The GM will rule."


def _decide(state: State, condemned: Seat | None, by: str, table: Table) -> None:
    state.phase, state.condemned, state.done = POST_TRIAL, condemned, []
    verdict = f"{condemned} is condemned" if condemned else "The day ends with no execution"
    table.tell(Verdict(f"{verdict}, by {by}."), to=EVERYONE)


def check_day_ability(state: State, seat: Seat, ability: ByDay) -> None:
    """What each asks for beyond being held. The reasons would betray the role, so are private."""
    match ability:
        case Reveal() if state.players[seat].weight > 1:
            raise Refused("You have revealed already.")
        case Avenge() if state.condemned != seat:
            raise Refused("You can avenge only when you have been condemned.")
        case Avenge() if state.players[seat].past.uses.get(Avenge.verb):
            raise Refused("You have had your revenge.")
        case Execute(target=target) if 2 * votes_on(state, target) < majority(state):
            held, half = votes_on(state, target), (majority(state) + 1) // 2
            raise Refused(f"To execute {target} you need {half} votes on them. They have {held}.")


def use_day_ability(state: State, seat: Seat, ability: ByDay, table: Table) -> None:
    """Only `reveal` and `avenge` tell the public who has the role."""
    player = state.players[seat]
    player.past.uses[ability.verb] = player.past.uses.get(ability.verb, 0) + 1
    match ability:
        case Reveal():
            player.revealed, player.weight = True, 2
            role = role_name(player.card.role)
            table.tell(Message(f"{seat} is the {role}, and now has two votes."), to=EVERYONE)
            count_again(state, table)
        case Decree(target=target):
            _decide(state, target, "decree", table)
        case Execute(target=target):
            _decide(state, target, "an executioner's word", table)
        case Aimed(target=target):
            player.past.tried_to_kill = True
            player.revealed |= isinstance(ability, Avenge)
            who = f"{seat} takes revenge on" if isinstance(ability, Avenge) else "An assassin hits"
            table.tell(Message(f"{who} {target}."), to=EVERYONE)
            if shrugs_off(state, target, table):
                table.tell(Message(f"{target} survives."), to=EVERYONE)
            else:
                die_by_day(state, target, Death("killed by day", state.day, table.now), table)


def die_by_day(state: State, seat: Seat, death: Death, table: Table) -> None:
    die(state, seat, death, table)
    if not end_if_won(state, table):
        count_again(state, table)
