"""Whose seat a post is for. Never by a near match."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ...kernel.errors import Refused
from ...kernel.post import Line
from ...kernel.roster import Roster
from ...kernel.seats import Seat
from ...posts.post import Person
from ..store import Store
from .inputs import Inputs, Words

_SHORTEST_ACCOUNT_ID = 15


class Authors:
    """The people of a thread, against the roster of one moment of the game."""

    def __init__(self, roster: Roster, accounts: Iterable[Person]) -> None:
        """`accounts` is everybody who has been seen with an account id."""
        self.roster = roster
        self._seats: dict[Person, Seat | None] = {}
        self._with_known_account = {self._by_name(person) for person in accounts} | {
            seat
            for seat, holder in roster.holders.items()
            if any(name.isdigit() and len(name) >= _SHORTEST_ACCOUNT_ID for name in holder.aliases)
        }

    def seat_of(self, person: Person) -> Seat | None:
        """Matches by account id, then by user name, then by nickname.

        Anyone can take any nickname, so one counts only for a seat whose account is not known.
        """
        if person not in self._seats:
            self._seats[person] = self._by_name(person) or self._by_nickname(person)
        return self._seats[person]

    def _by_name(self, person: Person) -> Seat | None:
        if person.is_proxy:
            return self.roster.holder_of(person.name) or self.roster.holder_of(person.nickname)
        by_account = self.roster.holder_of(person.account)
        return by_account or (None if person.is_bot else self.roster.holder_of(person.name))

    def _by_nickname(self, person: Person) -> Seat | None:
        seat = self.roster.holder_of(person.nickname)
        return None if person.is_bot or seat in self._with_known_account else seat

    def lines_of(self, post: Words) -> tuple[Line, ...]:
        """A mention shows a nickname, which the game may not know. It becomes the player's name."""
        names = {}
        for mention, person in mentions_in(post):
            if (seat := self.seat_of(person)) and self.roster.holder_of(mention[1:]) != seat:
                names[mention] = f"@{self.roster.named(seat)}"
        return with_replaced(post.lines, names)


def mentions_in(post: Words) -> list[tuple[str, Person]]:
    """Each way in which a mention may be written, the longest first."""
    ways = [(f"@{name}", person) for person in post.mentions for name in person[:3] if name]
    return sorted(ways, key=lambda way: -len(way[0]))


def with_replaced(lines: tuple[Line, ...], changes: dict[str, str]) -> tuple[Line, ...]:
    for old, new in changes.items():
        lines = tuple(
            Line(tuple(span._replace(text=span.text.replace(old, new)) for span in line.spans))
            for line in lines
        )
    return lines


def note_accounts(store: Store, people: Iterable[Person]) -> bool:
    """Returns whether any was new."""
    rows = [(json.dumps(person),) for person in people if person.account]
    return store.db.executemany("INSERT OR IGNORE INTO people VALUES (?)", rows).rowcount > 0


def known_accounts(store: Store) -> list[Person]:
    return [Person(*json.loads(text)) for (text,) in store.db.execute("SELECT person FROM people")]


def _all_aliases(inputs: Inputs, today: Roster) -> list[tuple[str, str]]:
    """Each name, with another that has been given for it at any time."""
    aliases = inputs.select("id IN (SELECT id FROM inputs WHERE kind = 'alias') AND live")
    given = [(item.words[1], item.words[2]) for item in aliases]
    return given + [(h.name, alias) for h in today.holders.values() for alias in h.aliases]


def with_aliases(roster: Roster, inputs: Inputs, today: Roster) -> Roster:
    """An alias holds for the whole record, so a post is read with those that came later too.

    That of an earlier or a later holder points to the seat, but cannot post for it.
    """
    aliases = _all_aliases(inputs, today)
    lacking = [(name, other) for name, other in aliases if not roster.holder_of(other)]
    if not lacking:
        return roster
    fuller = Roster(dict(roster.holders))
    for name, other in lacking:
        if seat := fuller.holder_of(name):
            with suppress(Refused):
                fuller.alias(seat, other)
        elif (found := today.players.same(name)) and found in fuller.holders:
            holder = fuller.holders[Seat(found)]
            fuller.holders[Seat(found)] = replace(holder, former=(*holder.former, other))
    return fuller
