"""The day: votes, the majority and the verdict (Handbook 3.1)."""

from rulewright import EVERYONE, Refused, Seat, Table, counted, listed

from ..events import Noted, Notice, Verdict, Voted
from ..state import ABSTAIN, DAY, NIGHT, POST_TRIAL, Ballot, Cause, State
from ..traits import Trait
from .chance import draw
from .clock import day_deadline, extend_day
from .count import keep_final_count, majority, note_count, tally, votes_on
from .deaths import die, end_if_won

BY_THE_HOST = "the host's ruling"


def check_open(state: State) -> None:
    """From the deciding vote on, no vote changes."""
    if state.phase == NIGHT:
        raise Refused("It is night. Wait for the day to begin.", public=True)
    if state.phase == POST_TRIAL:
        verdict = f"{state.condemned} is condemned" if state.condemned else "nobody is executed"
        raise Refused(f"The day is decided: {verdict}.", public=True)


def vote(state: State, seat: Seat, target: str, table: Table) -> None:
    """A vote cast again keeps its place in the wagon."""
    needed, count = majority(state), votes_on(state, target)
    if state.votes.get(seat) != target:
        count += state.players[seat].weight
        if state.has(seat, Trait.HAMMER_ONLY) and count < needed:
            _leave_out(state, seat, table)
            return
        _withdraw(state, seat)
        state.votes[seat], state.ballots[seat] = target, Ballot(table.now)
        if table.now > day_deadline(state):
            state.late.append(seat)
        note_count(state, table.now)
    elif seat in state.doubted:
        state.doubted.remove(seat)
    shown = needed if state.limits.majority else None
    table.tell(Voted(seat, target, count, shown, seat in state.late), to=EVERYONE)
    if count >= needed:
        count_again(state, table)


def _leave_out(state: State, seat: Seat, table: Table) -> None:
    if seat not in state.done:
        state.done.append(seat)
    table.tell(Notice("Your vote is not the deciding one, so it is left out."), to=seat)


def unvote(state: State, seat: Seat, table: Table) -> None:
    _withdraw(state, seat)
    note_count(state, table.now)
    table.tell(Noted(f"{seat} unvotes."), to=EVERYONE)


def _withdraw(state: State, seat: Seat) -> None:
    state.votes.pop(seat, None)
    state.ballots.pop(seat, None)
    if seat in state.late:
        state.late.remove(seat)
    if seat in state.doubted:
        state.doubted.remove(seat)


def link_vote(state: State, seat: Seat, address: str, table: Table) -> None:
    """If the post's vote was refused, or was cast before, the earlier vote keeps its own link."""
    ballot = state.ballots.get(seat)
    if ballot and ballot.time == table.now:
        ballot.link = address
        if state.phase == POST_TRIAL:
            keep_final_count(state)


def doubt(state: State, seat: Seat, table: Table) -> None:
    """The vote stands, but it cannot condemn anybody before the GM has had a look."""
    state.players[seat].conduct.last_doubt = table.now
    if state.phase == DAY and seat in state.votes and seat not in state.doubted:
        state.doubted.append(seat)


def holding_up(state: State) -> list[Seat]:
    """The voters in doubt, without whom a majority would be none."""
    if state.phase != DAY or not state.limits.majority or not state.doubted:
        return []
    votes, needed = tally(state), majority(state)
    return [seat for seat in state.doubted if votes.get(state.votes[seat], 0) >= needed]


def held_up(voters: list[Seat]) -> str:
    return f"The majority needs {listed(voters)}, whose latest vote is unclear. The GM will rule."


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
        extend_day(state, table)
    if not state.limits.majority:
        return
    for target, count in tally(state).items():
        if count < needed:
            return
        unsure = [seat for seat in state.doubted if state.votes[seat] == target]
        if count - sum(state.players[seat].weight for seat in unsure) >= needed:
            decide(state, target, f"{count} votes", table)
            return
        table.tell(Notice(held_up(unsure)), to=EVERYONE)


def decide_at_deadline(state: State, table: Table) -> None:
    """The most votes decide, if they are a majority or the game is played by plurality."""
    votes = tally(state)
    most = max(votes.values(), default=0)
    if not most or (state.limits.at_deadline != "plurality" and most < majority(state)):
        return
    leaders = [target for target, count in votes.items() if count == most]
    if len(leaders) == 1:
        decide(state, leaders[0], f"{counted(most, 'vote')} at the deadline", table)
        return
    table.tell(Notice(f"{listed(leaders)} are tied on {counted(most, 'vote')}."), to=EVERYONE)
    if state.limits.ties == "first":
        decide(state, leaders[0], f"being first to {counted(most, 'vote')}", table)
    elif state.limits.ties == "random":
        chosen = draw(leaders, f"the tie of {listed(leaders)}", table, to=EVERYONE)
        decide(state, chosen, "the dice", table)


def decide(state: State, target: str, by: str, table: Table) -> None:
    """`target` is a seat or ABSTAIN."""
    condemned = None if target == ABSTAIN else Seat(target)
    state.phase, state.condemned, state.decided_by, state.done = POST_TRIAL, condemned, by, []
    state.decided_at = table.now
    keep_final_count(state)
    table.tell(Verdict(verdict_in_words(condemned, by)), to=EVERYONE)


def verdict_in_words(condemned: Seat | None, by: str) -> str:
    verdict = f"{condemned} is condemned" if condemned else "The day ends with no execution"
    return f"{verdict}, by {by}." if by else f"{verdict}."


def die_at_once(state: State, seats: list[Seat], how: Cause, table: Table) -> None:
    """A death that does not wait for the dusk or the dawn."""
    die(state, seats, how, table)
    if not end_if_won(state, table):
        count_again(state, table)


def follow_damage(state: State, table: Table) -> None:
    if state.dying:
        how: Cause = "killed at night" if state.phase == NIGHT else "killed by day"
        die_at_once(state, list(state.dying), how, table)
