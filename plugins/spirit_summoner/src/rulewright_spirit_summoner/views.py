"""What each seat may know."""

from dataclasses import dataclass

from rulewright import GM, Seat, Viewer

from .cards import Card, DeckName
from .rules.battle import attack_of, choices, sides
from .rules.checks import what_is_awaited
from .rules.odds import best
from .state import Battle, Defence, Piece, Player, StandingOrder, State


@dataclass(slots=True)
class PieceView:
    name: str
    card: str
    hp: int
    max_hp: int
    attack: int
    ward: int
    overdrive: bool
    uses: int | None


@dataclass(slots=True)
class PlayerView:
    name: Seat
    hp: int
    max_hp: int
    ward: int
    order: StandingOrder
    active: PieceView | None
    assists: list[PieceView]
    items: list[PieceView]
    cards_in_hand: int
    cards_due: int
    seen: list[str]
    """Those of them that everybody saw come back from the board."""
    hand: list[str] | None
    """For its player and the GM, as is `due`."""
    due: list[str] | None

    @property
    def fighters(self) -> list[PieceView]:
        return [self.active, *self.assists] if self.active else self.assists


@dataclass(slots=True)
class DefenceView:
    chance: float
    expected_damage: float


@dataclass(slots=True)
class BattleView:
    striker: str
    defender: str
    attack: int
    roll: int
    defences: dict[Defence, DefenceView]
    best: Defence


@dataclass(slots=True)
class DeckView:
    size: int
    discards: int
    order: list[str] | None
    """From the top, for the GM."""


@dataclass(slots=True, kw_only=True)
class View:
    turn: int
    up: Seat
    phase: str
    awaited: str | None
    spent: list[str]
    battle: BattleView | None
    host: PieceView | None
    hosts_fallen: int
    hosts_to_win: int
    players: list[PlayerView]
    decks: dict[DeckName, DeckView]
    cards: dict[str, Card]
    """What is printed on the cards that the viewer can see."""


def view_of(state: State, viewer: Viewer) -> View:
    players = [_player(player, viewer in (GM, seat)) for seat, player in state.players.items()]
    host, battle, over = _piece(state.host) if state.host else None, state.battle, state.winners
    seen = [piece.card for p in players for piece in (*p.fighters, *p.items)]
    seen += [name for p in players for name in (p.hand or []) + (p.due or [])]
    seen += [host.card] if host else []
    return View(
        turn=state.turn,
        up=state.up,
        phase=state.phase if over is None else "over",
        awaited=what_is_awaited(state) if over is None else None,
        spent=list(state.spent),
        battle=_battle(state, battle) if battle and not battle.over else None,
        host=host,
        hosts_fallen=state.hosts_fallen,
        hosts_to_win=state.hosts_to_win,
        players=players,
        decks={
            name: DeckView(len(d.cards), len(d.discards), d.cards[::-1] if viewer == GM else None)
            for name, d in state.decks.items()
        },
        cards={name: state.cards[name] for name in seen},
    )


def _piece(piece: Piece) -> PieceView:
    return PieceView(
        piece.name,
        piece.face,
        piece.hp,
        piece.max_hp,
        piece.attack + piece.boost,
        piece.ward,
        piece.overdrive,
        piece.uses,
    )


def _player(player: Player, own: bool) -> PlayerView:
    return PlayerView(
        name=player.owner,
        hp=player.hp,
        max_hp=player.max_hp,
        ward=player.ward,
        order=player.order,
        active=_piece(player.active) if player.active else None,
        assists=list(map(_piece, player.assists)),
        items=list(map(_piece, player.items)),
        cards_in_hand=len(player.hand),
        cards_due=len(player.due),
        seen=sorted(copy.name for copy in player.hand + player.due if copy.seen),
        hand=[copy.name for copy in player.hand] if own else None,
        due=[copy.name for copy in player.due] if own else None,
    )


def _battle(state: State, battle: Battle) -> BattleView | None:
    if battle.roll is None:
        return None
    (striker, defender), worth = sides(state, battle), choices(state, battle)
    defences = {name: DefenceView(*map(float, odds)) for name, odds in worth.items()}
    attack = attack_of(striker)
    return BattleView(striker.title, defender.title, attack, battle.roll, defences, best(worth))
