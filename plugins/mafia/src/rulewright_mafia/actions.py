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


class _Ruling(Action):
    by = "gm"


class Penalty(_Ruling):
    """Give a player a penalty."""

    player: Seat


class Pardon(_Ruling):
    """Lift one of a player's penalties."""

    player: Seat


class Remove(_Ruling):
    """Take a player out of the game at once."""

    player: Seat


class Condemn(_Ruling):
    """Decide the day for a player's execution, or for nobody's. `advance` carries it out."""

    verb = "execute"
    player: PlayerOrNobody


class Revive(_Ruling):
    """Bring a dead player back into the game."""

    player: Seat


class Deadline(_Ruling):
    """Move the deadline to a time such as 2027-01-06T18:00, or by a span such as +12h."""

    when: FreeText


class Link(_Ruling):
    """Note the address of the post that holds a vote cast just now. `read` does this for you."""

    player: Seat
    address: FreeText


class Doubt(_Ruling):
    """Note that a player may have moved their vote. `read` does this for you."""

    player: Seat


class Seen(_Ruling):
    """Note that somebody has posted, now or --at a time. `read` does this for you."""

    player: PlayerOrGm
    edited: bool = False
