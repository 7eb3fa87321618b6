"""The course of the game: the deal, each turn, and the time between turns (Handbook 6.1, 6.2)."""

from rulewright import EVERYONE, Message, Seat, Table

from ..events import Drew, Ended, Got, Hit, TurnBegan
from ..state import DEAL, HAND_LIMIT, TURN, Player, State
from .abilities import age_effects, settle, start_effects
from .battle import chooser, go_on
from .board import must_fill, raise_host, summon
from .decks import draw, take_several
from .triggers import set_off_by_turn

DEALT = 3
EMPTY_SLOT_DAMAGE = 4


def deal(state: State, table: Table) -> None:
    """Three Fusion cards each. Whoever gets no character draws one from the Character deck."""
    raise_host(state, table)
    for seat, player in state.players.items():
        player.hand += take_several(state, "fusion", DEALT, table)
        table.tell(Drew(seat, "fusion", len(player.hand)), to=EVERYONE)
        for copy in player.hand:
            table.tell(Got(state.cards[copy.name]), to=seat)
    for player in state.players.values():
        if not must_fill(state, player):
            summon(state, player, table)
    table.tell(Message(f"{state.up} will go first."), to=EVERYONE)
    carry_on(state, table)


def unfilled(state: State) -> list[Seat]:
    """Who must fill an active slot before anything else happens."""
    seats = []
    for player in state.players.values():
        if not player.active and player.hp and must_fill(state, player):
            seats.append(player.owner)
    return seats


def is_free_to_act(state: State) -> bool:
    """Whether it is simply somebody's turn, with no other choice in the way."""
    return state.phase == "turn" and not state.battle and not unfilled(state)


def waiting_on(state: State) -> list[Seat]:
    if seats := unfilled(state):
        return seats
    if state.battle:
        return [seat] if (seat := chooser(state, state.battle)) else []
    if state.phase == "turn":
        return [state.up] if state.players[state.up].active else []
    return [s for s, player in state.players.items() if len(player.hand) > HAND_LIMIT and player.hp]


def carry_on(state: State, table: Table) -> None:
    """Plays on until somebody has a choice to make, or the game is over."""
    while True:
        settle(state, table)
        if (winners := state.winners) is not None:
            _end_game(state, winners, table)
            return
        if waiting_on(state):
            return
        if state.battle and not state.battle.over:
            go_on(state, state.battle, table)
        elif state.phase == "turn":
            _end_turn(state, table)
        else:
            _begin_turn(state, table)


def _end_game(state: State, winners: list[Seat], table: Table) -> None:
    if state.phase != "over":
        state.battle, state.phase = None, "over"
        table.tell(Ended(winners, state.hosts_fallen >= state.hosts_to_win), to=EVERYONE)


def _begin_turn(state: State, table: Table) -> None:
    """A turn starts with a draw from the Fusion deck, unless it has no character to start with."""
    # Turns that need no choice follow one another, so they count towards the limit too.
    table.trigger("a new turn")
    if not state.turn:
        table.end_turn(DEAL, 0)
    if state.turn or not state.players[state.up].hp:
        state.up = _next_alive(state)
    state.turn += 1
    state.phase = "turn"
    player = state.players[state.up]
    table.tell(TurnBegan(state.turn, state.up), to=EVERYONE)
    table.turn(TURN, state.turn, state.up)
    start_effects(state, player, table)
    set_off_by_turn(state, player, "turn starts")
    for other in state.alive:
        if other.hp and not other.active and other is not player:
            _suffer_empty_slot(other, table)
    if player.active and state.winners is None:
        draw(state, player, "fusion", 1, table)


def _suffer_empty_slot(player: Player, table: Table) -> None:
    """A player who cannot fill the active slot takes 4 damage at each other player's turn."""
    table.tell(Message(f"{player.owner} has no active character."), to=EVERYONE)
    base, cause = EMPTY_SLOT_DAMAGE, "an empty slot"
    hit = Hit(source=None, target=player.owner, base=base, cause=cause, body=player)
    table.damage(hit, to=EVERYONE)


def _end_turn(state: State, table: Table) -> None:
    """A turn ends with its battle; or at once, when its player has to summon a character."""
    player = state.players[state.up]
    if player.hp and not state.battle:
        summon(state, player, table)
    age_effects(state, player, table)
    state.battle, state.phase = None, "between turns"
    state.spent.clear()
    for piece in state.pieces:
        piece.used = False
    table.end_turn(TURN, state.turn, state.up)
    set_off_by_turn(state, player, "turn ends")


def _next_alive(state: State) -> Seat:
    seats = list(state.players)
    after = seats.index(state.up) + 1
    return next(seat for seat in seats[after:] + seats[:after] if state.players[seat].hp)
