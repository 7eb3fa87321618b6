"""What each seat may know."""

from dataclasses import dataclass, field

from rulewright import GM, Action, Seat, Viewer

from .actions import Overdrive, Play, Promote, Switch, Tap, Use
from .cards import Card, DeckName
from .rules.battle import attack_of, choices, sides
from .rules.checks import what_is_awaited
from .rules.moves import Duty, duty_of, moves_for
from .rules.odds import best
from .rules.stage import CardStage
from .rules.turns import waiting_on
from .state import HAND_LIMIT, Battle, Body, Defence, Piece, Player, StandingOrder, State

_PROMPTS: dict[Duty, str] = {
    "fill": "Fill your active slot: play a character, or promote an assist.",
    "defend": "You are attacked: block or dodge.",
    "turn": "It is your turn. Play and use your cards, and then attack to end it.",
    "trim": f"Play or discard cards until you hold {HAND_LIMIT}.",
}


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
    spent: str = ""
    """Why its ability cannot be used for now."""
    effects: dict[str, str] = field(default_factory=dict)
    """The statuses and other lasting things on it, each with what it does."""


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
    effects: dict[str, str]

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
    you: Seat | None
    prompt: str | None
    """What the viewer must do now."""
    playable: list[str]
    """The cards in the viewer's hand that they can play now."""
    usable: list[str]
    """The cards on the viewer's board whose abilities they can use now."""


def view_of(state: State, viewer: Viewer) -> View:
    players = [_player(state, player, viewer) for player in state.players.values()]
    host, battle, over = (
        _piece(state, state.host, viewer) if state.host else None,
        state.battle,
        state.winners,
    )
    seen = [piece.card for p in players for piece in (*p.fighters, *p.items)]
    seen += [name for p in players for name in (p.hand or []) + (p.due or [])]
    seen += [host.card] if host else []
    you = state.players.get(viewer) if viewer else None
    awaited = you is not None and over is None and you.owner in waiting_on(state)
    moves = moves_for(state, you.owner) if you and awaited else []
    return View(
        you=you.owner if you else None,
        prompt=_PROMPTS[duty_of(state, you)] if you and awaited else None,
        playable=[move.card for move in moves if isinstance(move, Play)],
        usable=_usable(you, moves) if you else [],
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


def _usable(player: Player, moves: list[Action]) -> list[str]:
    names = []
    for move in moves:
        if isinstance(move, Tap):
            names.append(move.item)
        elif isinstance(move, Use | Promote | Switch):
            names.append(move.assist)
        elif isinstance(move, Overdrive) and player.active:
            names.append(player.active.name)
    return list(dict.fromkeys(names))


def _spent(state: State, piece: Piece) -> str:
    card = state.cards[piece.face]
    if piece.owner and state.players[piece.owner].active is piece:
        return "no Overdrive left" if card.overdrive and not piece.overdrive else ""
    if card.kind == "active item" and piece.owner == state.up and "tap" in state.spent:
        return "an item was tapped this turn"
    return "used this turn" if piece.used else ""


def _effects(state: State, body: Body, viewer: Viewer) -> dict[str, str]:
    if not (body.load.held or body.load.counters):
        return {}
    stage, me = CardStage(state), "the player" if isinstance(body, Player) else "this card"
    known = body.load.known_to(viewer)
    effects = {stage.tag_of(held): stage.explain(held, me=me) for held in known}
    counters = body.load.counters.items()
    return effects | {f"{name.replace('_', ' ')} {count}": "" for name, count in counters}


def _piece(state: State, piece: Piece, viewer: Viewer) -> PieceView:
    return PieceView(
        piece.name,
        piece.face,
        piece.hp,
        piece.max_hp,
        attack_of(state, piece),
        piece.ward,
        piece.overdrive,
        piece.uses,
        _spent(state, piece),
        _effects(state, piece, viewer),
    )


def _player(state: State, player: Player, viewer: Viewer) -> PlayerView:
    own = viewer in (GM, player.owner)
    return PlayerView(
        name=player.owner,
        hp=player.hp,
        max_hp=player.max_hp,
        ward=player.ward,
        order=player.order,
        active=_piece(state, player.active, viewer) if player.active else None,
        assists=[_piece(state, piece, viewer) for piece in player.assists],
        items=[_piece(state, piece, viewer) for piece in player.items],
        cards_in_hand=len(player.hand),
        cards_due=len(player.due),
        seen=sorted(copy.name for copy in player.hand + player.due if copy.seen),
        hand=[copy.name for copy in player.hand] if own else None,
        due=[copy.name for copy in player.due] if own else None,
        effects=_effects(state, player, viewer),
    )


def _battle(state: State, battle: Battle) -> BattleView | None:
    if battle.roll is None:
        return None
    (striker, defender), worth = sides(state, battle), choices(state, battle)
    defences = {name: DefenceView(*map(float, odds)) for name, odds in worth.items()}
    attack = attack_of(state, striker)
    return BattleView(striker.title, defender.title, attack, battle.roll, defences, best(worth))
