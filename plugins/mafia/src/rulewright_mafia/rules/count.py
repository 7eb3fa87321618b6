"""Counting the votes."""

from datetime import datetime

from rulewright import Seat

from ..state import Count, CountedVoter, CountedWagon, FinalCount, State

COUNTS_KEPT = 200
WAGONS_KEPT = 12


def majority(state: State) -> int:
    """Half of the living, rounded down, and one more (Handbook 3.1)."""
    return len(state.living) // 2 + 1


def votes_on(state: State, target: str) -> int:
    return sum(state.players[v].weight for v, chosen in state.votes.items() if chosen == target)


def tally(state: State) -> dict[str, int]:
    """The votes on each target, the most first. A wagon passes another only by outgrowing it."""
    votes = dict.fromkeys(state.counts[-1].votes, 0) if state.counts else {}
    for voter, target in state.votes.items():
        votes[target] = votes.get(target, 0) + state.players[voter].weight
    in_order = sorted(votes, key=votes.__getitem__, reverse=True)
    return {target: votes[target] for target in in_order if votes[target]}


def note_count(state: State, time: datetime) -> None:
    """A long day keeps every other count of its past, so that a save stays small."""
    leading = dict(list(tally(state).items())[:WAGONS_KEPT])
    if leading != (state.counts[-1].votes if state.counts else {}):
        if len(state.counts) >= COUNTS_KEPT:
            del state.counts[1::2]
        state.counts.append(Count(time, leading))


def wagons(state: State) -> list[CountedWagon]:
    found = {target: CountedWagon(target, votes, []) for target, votes in tally(state).items()}
    late = set(state.late)
    for seat, target in state.votes.items():
        link = state.ballots[seat].link if seat in state.ballots else ""
        voter = CountedVoter(seat, state.players[seat].weight, seat in late, link)
        found.setdefault(target, CountedWagon(target, 0, [])).voters.append(voter)
    return list(found.values())


def not_voting(state: State) -> list[Seat]:
    return [seat for seat in state.living if seat not in state.votes]


def todays_final_count(state: State) -> FinalCount | None:
    latest = state.final_counts[-1] if state.final_counts else None
    return latest if latest and latest.day == state.day else None


def drop_final_count(state: State) -> None:
    if todays_final_count(state):
        state.final_counts.pop()


def keep_final_count(state: State) -> None:
    """It is taken when the day is decided, before any death changes the votes."""
    drop_final_count(state)
    count = FinalCount(
        state.day, wagons(state), not_voting(state), state.condemned, state.decided_by
    )
    state.final_counts.append(count)
