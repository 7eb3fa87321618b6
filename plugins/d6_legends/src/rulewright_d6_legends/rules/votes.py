"""The votes with which players give each other XP (Character Sheet Terms: XP)."""

from datetime import date

from rulewright import Seat, Table, counted

from ..actions import Unvote, Vote
from ..events import refused
from ..state import CastVote, State
from .ledger import in_play, post
from .weeks import WEEK, spoken, today, week_of


def cast_in_week(state: State, seat: Seat, day: date) -> list[CastVote]:
    book = state.catalogue
    votes = state.players[seat].votes
    return [vote for vote in votes if week_of(vote.day, book) == week_of(day, book)]


def check_vote(state: State, seat: Seat, vote: Vote, day: date) -> None:
    """A player votes for each other character once a week, within the game's weekly limit."""
    cast = cast_in_week(state, seat, day)
    again = f"from {spoken(week_of(day, state.catalogue) + WEEK)}"
    for name in vote.names:
        in_play(state, name)
        if name == seat:
            raise refused(f"{seat} cannot vote for their own character.")
        if any(old.name == name for old in cast):
            raise refused(f"{seat} has voted for {name} this week, and can again {again}.")
    limit = state.catalogue.options.votes_a_week
    if limit is not None and len(cast) + len(set(vote.names)) > limit:
        rule = f"A player has {counted(limit, 'vote')} a week, and {seat} has cast {len(cast)}."
        raise refused(f"{rule} The count begins again {again}.")


def cast_vote(state: State, seat: Seat, vote: Vote, table: Table) -> None:
    voter, day, xp = state.players[seat], today(table), state.catalogue.options.xp_a_vote
    last_week = week_of(day, state.catalogue) - WEEK
    voter.votes = [old for old in voter.votes if old.day >= last_week]
    why = f"vote from {seat} for {vote.for_}" if vote.for_ else f"vote from {seat}"
    for name in dict.fromkeys(vote.names):
        voter.votes.append(CastVote(day, name, xp))
        post(name, state.players[name], "xp", xp, why, table)


def vote_to_take_back(state: State, seat: Seat, name: Seat, day: date) -> CastVote:
    """Refuses unless the vote is this week's, and its XP is still there."""
    for vote in cast_in_week(state, seat, day):
        if vote.name == name:
            if state.players[name].xp < vote.xp:
                raise refused(f"{name} has already spent the XP of that vote.")
            return vote
    raise refused(f"{seat} has not voted for {name} this week.")


def take_back_vote(state: State, seat: Seat, unvote: Unvote, table: Table) -> None:
    vote = vote_to_take_back(state, seat, unvote.name, today(table))
    state.players[seat].votes.remove(vote)
    post(vote.name, state.players[vote.name], "xp", -vote.xp, f"vote taken back by {seat}", table)
