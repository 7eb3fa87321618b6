"""What players and the GM can do, apart from a role's abilities."""

from typing import Annotated

from rulewright import GM, Action, FreeText, Pick, Seat

PlayerOrGm = Annotated[Seat, Pick("player", lambda state, seat: [GM], seats=True)]
NOBODY = "nobody"
PlayerOrNobody = Annotated[Seat, Pick("player", lambda state, seat: [NOBODY], seats=True)]


class Vote(Action):
    """Vote to execute a player."""

    target: Seat


class Unvote(Action):
    """Take your vote back."""


class Abstain(Action):
    """Vote to end the day with no execution."""


class Extend(Action):
    """Ask for a longer day."""

    timeless = True


class Vla(Action):
    """Declare V/LA: you are not pinged until you are back."""

    timeless = True


class Back(Action):
    """End your V/LA."""

    timeless = True


class Pass(Action):
    """Use no ability tonight, or take back the one that you chose."""

    secret = True
    joins_queue = True


class Penalty(Action):
    """Give a player a penalty."""

    by = "gm"
    player: Seat


class Pardon(Action):
    """Lift one of a player's penalties."""

    by = "gm"
    player: Seat


class Remove(Action):
    """Take a player out of the game at once."""

    by = "gm"
    player: Seat


class Condemn(Action):
    """Decide the day for a player's execution, or for nobody's. `advance` carries it out."""

    verb = "execute"
    by = "gm"
    player: PlayerOrNobody


class Revive(Action):
    """Bring a dead player back into the game."""

    by = "gm"
    player: Seat


class Deadline(Action):
    """Move the deadline to a time such as 2027-01-06T18:00, or by a span such as +12h."""

    by = "gm"
    when: FreeText


class Link(Action):
    """Note the address of the post that holds a vote cast just now. `read` does this for you."""

    by = "gm"
    player: Seat
    address: FreeText


class Doubt(Action):
    """Note that a player may have moved their vote. `read` does this for you."""

    by = "gm"
    player: Seat


class Seen(Action):
    """Note that somebody has posted, now or --at a time. `read` does this for you."""

    by = "gm"
    player: PlayerOrGm
    edited: bool = False
