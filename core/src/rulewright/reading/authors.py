"""Whose seat a post is for. Never by a near match."""

from collections.abc import Iterable

from ..kernel.roster import Roster
from ..kernel.seats import Seat
from ..posts.post import Person

_SHORTEST_ACCOUNT_ID = 15


def seats_of(people: Iterable[Person], roster: Roster) -> dict[Person, Seat]:
    """Matches by account id, then by user name, then by nickname.

    Anyone can take any nickname, so one counts only for a seat whose account is not known, from
    an alias or from this thread.
    """
    people = list(dict.fromkeys(people))
    seats: dict[Person, Seat] = {}
    for person in people:
        by_name = None if person.is_bot else roster.holder_of(person.name)
        if seat := roster.holder_of(person.account) or by_name:
            seats[person] = seat
    known = {seat for person, seat in seats.items() if person.account}
    known |= {
        seat
        for seat, holder in roster.holders.items()
        if any(alias.isdigit() and len(alias) >= _SHORTEST_ACCOUNT_ID for alias in holder.aliases)
    }
    for person in people:
        seat = roster.holder_of(person.nickname)
        if seat and seat not in known and not person.is_bot:
            seats.setdefault(person, seat)
    return seats
