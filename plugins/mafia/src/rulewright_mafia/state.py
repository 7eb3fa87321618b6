"""All that a game of Mafia remembers."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Final, Literal, TypeAlias

from rulewright import Seat
from rulewright.toolkit.references import Refers

from .traits import Trait

Phase: TypeAlias = Literal["day", "post-trial", "night", "over"]
Goal: TypeAlias = Literal["alone", "executed", "killed", "alive"]
Nights: TypeAlias = Literal["odd", "even"]
Ties: TypeAlias = Literal["nobody", "first", "random"]
Cause: TypeAlias = Literal[
    "executed", "killed at night", "killed by day", "dead of grief", "removed"
]
PlayerSeat: TypeAlias = Annotated[Seat, Refers("players", "player")]

DAY: Final = "day"
POST_TRIAL: Final = "post-trial"
NIGHT: Final = "night"
OVER: Final = "over"

TOWN, MAFIA, CULT, WEREWOLVES, NEUTRAL = "town", "mafia", "cult", "werewolves", "neutral"
FACTION_KILLS = {MAFIA: "kill", WEREWOLVES: "maul"}
ABSTAIN = "abstain"


@dataclass(slots=True)
class Modifier:
    """When one ability or trait works, and how often."""

    shots: int | None = None
    nights: Nights | None = None
    repeat_target: bool = True
    first_night: int = 0
    last_night: int | None = None
    consecutive: bool = True


@dataclass(slots=True)
class RoleCard:
    """A player's role as it stands, which is their secret."""

    role: str
    """Its id. Several roles in one are joined by a plus sign."""
    side: str
    """Its name among the winners: a faction, or a lone player's role."""
    goal: Goal | None = None
    """How a side that is no faction wins."""
    leader: PlayerSeat | None = None
    """Whose convert this is. Two lone players of one role are not on one side."""
    abilities: list[str] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    develops: list[Trait] = field(default_factory=list)
    shots: int | None = None
    nights: Nights | None = None
    repeat_target: bool = True
    modifiers: dict[str, Modifier] = field(default_factory=dict)
    """Those of single abilities and traits. The three fields above hold for the whole card."""
    label: str = ""
    """The role as the host wrote it, where that says more than its id."""
    message: str = ""
    """The host's own role message."""
    group: str = ""
    """Masons, neighbours and lovers know only those of their own group."""
    backs_up: str = ""
    """The role that a backup waits for. With none, it is any of their side."""

    @property
    def faction_kill(self) -> str | None:
        """The verb of the kill that comes with its side."""
        return FACTION_KILLS.get(self.side)

    def modifier(self, power: str) -> Modifier:
        """The whole card's modifiers limit its abilities, or its traits if it has no ability."""
        own = self.modifiers.get(power) or Modifier()
        unlimited = self.shots is None and self.nights is None and self.repeat_target
        if unlimited or (self.abilities and power not in self.abilities):
            return own
        return replace(
            own,
            shots=own.shots if self.shots is None else self.shots,
            nights=self.nights or own.nights,
            repeat_target=self.repeat_target and own.repeat_target,
        )


@dataclass(slots=True)
class Past:
    """What the nights have left on a player."""

    uses: dict[str, int] = field(default_factory=dict)
    last_target: PlayerSeat | None = None
    results: list[str] = field(default_factory=list)
    checks: dict[PlayerSeat, bool] = field(default_factory=dict)
    """Whether each player whom they investigated appeared to be Mafia."""
    learnt: list[Seat] = field(default_factory=list)
    """The players whose role a result has told them."""
    # The rest is not known even to the player.
    personalities_spent: list[str] = field(default_factory=list)
    aimed: bool = False
    primed: bool = False
    tried_to_kill: bool = False
    vests_spent: int = 0
    last_used: dict[str, int] = field(default_factory=dict)
    """The latest night of each power that cannot be used two nights running."""


@dataclass(slots=True)
class Conduct:
    last_post: datetime | None = None
    last_doubt: datetime | None = None
    """No rule reads it. It stays because saved games hold it."""
    last_penalty: datetime | None = None
    away_since: datetime | None = None
    present_since: datetime | None = None
    """When a substitute took the seat, or the player came back to life."""
    penalties: int = 0
    edits: list[datetime] = field(default_factory=list)
    posts_when_dead: int = 0


@dataclass(slots=True)
class DeathRecord:
    how: Cause
    day: int
    time: datetime
    cleaned: bool = False
    """No role was shown."""


@dataclass(slots=True)
class Player:
    card: RoleCard
    alive: bool = True
    revealed: bool = False
    """The role is public, though they live."""
    weight: int = 1
    death: DeathRecord | None = None
    past: Past = field(default_factory=Past)
    conduct: Conduct = field(default_factory=Conduct)


@dataclass(slots=True)
class Order:
    """An ability chosen for tonight."""

    actor: PlayerSeat
    verb: str
    targets: tuple[PlayerSeat, ...]
    sender: PlayerSeat | None = None
    """The member who named the actor to make a faction's kill."""

    @property
    def sent_by(self) -> Seat:
        return self.sender or self.actor

    @property
    def for_faction(self) -> bool:
        return self.verb in FACTION_KILLS.values()

    @property
    def words(self) -> str:
        return " ".join([self.verb, *self.targets])


@dataclass(slots=True)
class Ballot:
    """When and where a vote was cast."""

    time: datetime
    link: str = ""


@dataclass(slots=True)
class CountedVoter:
    name: Seat
    weight: int
    late: bool
    link: str


@dataclass(slots=True)
class CountedWagon:
    target: str
    votes: int
    voters: list[CountedVoter]
    """In the order in which they joined."""


@dataclass(slots=True)
class FinalCount:
    day: int
    wagons: list[CountedWagon]
    not_voting: list[Seat]
    condemned: Seat | None
    decided_by: str


@dataclass(slots=True)
class Count:
    """The leading wagons at one moment. Of two equals, the first got there first."""

    time: datetime
    votes: dict[str, int]


@dataclass(slots=True)
class Limits:
    """The options in force."""

    penalties: int
    day_hours: int
    extension_hours: int
    timezone: str
    night_hours: int | None = None
    twilight_hours: int = 1
    prod_hours: int = 24
    hard_deadlines: bool = False
    majority: bool = True
    at_deadline: Literal["nobody", "plurality"] = "nobody"
    ties: Ties = "nobody"
    flips: bool = True
    block_before_jail: bool = False


@dataclass(slots=True)
class State:
    limits: Limits
    players: dict[Seat, Player]
    dawn: datetime
    clock: datetime
    """The latest time that the game has heard of."""
    phase: Phase = DAY
    day: int = 1
    votes: dict[PlayerSeat, str] = field(default_factory=dict)
    """Voter to target or ABSTAIN, in the order cast."""
    counts: list[Count] = field(default_factory=list)
    """How the wagons of the latest day have moved."""
    late: list[PlayerSeat] = field(default_factory=list)
    doubted: list[Seat] = field(default_factory=list)
    """Voters who have since tried to vote again, in words that could not be read."""
    extenders: list[PlayerSeat] = field(default_factory=list)
    extended: bool = False
    condemned: PlayerSeat | None = None
    orders: list[Order] = field(default_factory=list)
    done: list[PlayerSeat] = field(default_factory=list)
    """Those who have passed or cast a vote that is left out, and so are not waited on."""
    winners: list[str] | None = None
    dusk: datetime | None = None
    """When the latest night began."""
    due: datetime | None = None
    """The deadline of this day or night, if the GM has moved it."""
    ballots: dict[Seat, Ballot] = field(default_factory=dict)
    decided_by: str = ""
    """What has decided the day, such as `5 votes`."""
    decided_at: datetime | None = None
    final_counts: list[FinalCount] = field(default_factory=list)
    dying: list[PlayerSeat] = field(default_factory=list)
    """Those who have taken damage in this step, and will be dead when it ends."""
    last_revival: int = 0

    @property
    def living(self) -> list[Seat]:
        return [seat for seat, player in self.players.items() if player.alive]

    def card(self, seat: Seat) -> RoleCard:
        return self.players[seat].card

    def has(self, seat: Seat, trait: Trait) -> bool:
        return trait in self.players[seat].card.traits
